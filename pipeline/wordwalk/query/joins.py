"""Walk measures by their SQL: the KL family, and every measure on whole vectors."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa

from wordwalk.errors import NoScore
from wordwalk.measures import Measure
from wordwalk.query.scorer import Places, Scorer, Scores
from wordwalk.query.store import Store
from wordwalk.query.terms import Reading
from wordwalk.query.tiles import tile_scores
from wordwalk.query.walks import Walks
from wordwalk.vector import Vector

# The most entries that one query joins.
_TILE_ENTRIES = 3_000_000
Settings = Mapping[str, float | str]


class JoinScorer(Scorer):
    def __init__(self, store: Store, walks: Walks, measure: Measure, settings: Settings) -> None:
        self._store = store
        self.walks = walks
        self._variant = (measure, settings)
        self.nothing_shared = measure.nothing_shared

    def refusal(self, reading: Reading) -> NoScore | None:
        return self.walks.refusal(reading)

    def holds(self, reading: Reading) -> bool:
        return self.walks.is_stored(reading)

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        return self.variant_scores(readings, firsts, seconds, [self._variant]).ravel()

    def variant_scores(
        self,
        readings: Sequence[Reading],
        firsts: Places,
        seconds: Places,
        variants: Sequence[tuple[Measure, Settings]],
    ) -> Scores:
        """A row of scores for each measure and settings, from one walk or fetch of each tile's terms."""
        scores = np.empty((len(variants), len(firsts)))
        entries_each = self.walks.dimensions // 3 if self.walks.exact else self.walks.settings["keep"]
        for tile in _tiles(firsts, seconds, max(_TILE_ENTRIES // entries_each, 2)):
            places = np.union1d(firsts[tile], seconds[tile])
            entries = _entries(places, self.walks.of([readings[place] for place in places]))
            for row, (measure, settings) in enumerate(variants):
                call = measure.call(settings)
                scores[row, tile] = tile_scores(self._store, call, firsts[tile], seconds[tile], _entries=entries)
        return scores


def _tiles(firsts: Places, seconds: Places, room: int) -> Iterator[Places]:
    """Groups of at most `room` pairs that use at most `room` terms between them."""
    tile: list[int] = []
    terms: set[int] = set()
    order = np.lexsort((seconds, firsts))
    for pair, first, second in zip(order.tolist(), firsts[order].tolist(), seconds[order].tolist(), strict=True):
        if len(tile) == room or len(terms) + (first not in terms) + (second not in terms) > room:
            yield np.array(tile)
            tile, terms = [], set()
        tile.append(pair)
        terms.update((first, second))
    if tile:
        yield np.array(tile)


def _entries(ids: Places, vectors: Sequence[Vector]) -> pa.Table:
    """Vectors in the shape that `term_entries` gives."""
    ids32 = ids.astype(np.int32)
    dropped = np.array([vector.dropped for vector in vectors], np.float32)
    table = pa.table(
        {
            "id": np.concatenate([ids32, ids32.repeat([len(vector.nodes) for vector in vectors])]),
            "node": np.concatenate([np.full_like(ids32, -1), *(vector.nodes for vector in vectors)]),
            "weight": np.concatenate([dropped, *(vector.weights for vector in vectors)]),
        }
    )
    # DuckDB gives each batch to one thread.
    return pa.Table.from_batches(table.to_batches(max_chunksize=122_880))
