"""The window and dependency measures. SQL does the work."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa

from wordwalk.errors import NoScore, UnknownWord, WarehouseError
from wordwalk.measures import MAX_TERM_LENGTH, NOT_PARSED, REASONS, Measure
from wordwalk.query.scorer import Places, Scorer, Scores
from wordwalk.query.store import Store
from wordwalk.query.terms import Reading, Terms, unknown
from wordwalk.query.tiles import tiled_scores


class CorpusScorer(Scorer):
    def __init__(self, store: Store, measure: Measure, settings: Mapping[str, float | str]) -> None:
        self.store, self.measure, self.settings, self.gap = store, measure, settings, measure.gap
        part = f"corpus-{settings['corpus']}"
        if measure.name == "dependency" and not store.snapshot.part(part).facts["triples"]:
            raise WarehouseError(NOT_PARSED.format(settings["corpus"]))
        forms = store.read("forms", part)
        self._ids = dict(zip(forms["form"].to_pylist(), forms["id"].to_pylist(), strict=True))
        self._terms = Terms(store)
        # As the macros for neighbours and shared contexts take them.
        self.arguments = [settings["corpus"], measure.name, settings.get("weighting", "ppmi")]

    def _id(self, reading: Reading) -> int | None:
        if len(reading.term) > MAX_TERM_LENGTH:
            return None
        return self._ids.get(self._terms.corpus_key(reading.term))

    def refusal(self, reading: Reading) -> NoScore | None:
        if self._id(reading) is not None:
            return None
        if not reading.term.strip() or len(reading.term) > MAX_TERM_LENGTH:
            return unknown(reading)
        return UnknownWord(REASONS["uncounted"].format(reading.term), "Add more text, or lower --min-count.")

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        ids = np.array([self._id(reading) for reading in readings], np.int64)
        return tiled_scores(self.store, self.measure.call(self.settings), ids[firsts], ids[seconds])

    def ranked(self, reading: Reading) -> Iterator[tuple[str, float]]:
        query = "from corpus_ranking('_asked', ?, ?, ?) order by score desc, word"
        return iter(self.store.database.rows(query, self.arguments, _asked=pa.table({"term": [reading.term]})))
