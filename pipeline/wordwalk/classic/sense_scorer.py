"""What the classic measures share: a word's score is that of its best pair of senses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordwalk.errors import NoScore, UnknownWord
from wordwalk.measures import Measure, rounded
from wordwalk.query.scorer import Places, Scorer, Scores
from wordwalk.query.senses import Senses
from wordwalk.query.store import Store
from wordwalk.query.terms import Reading, unknown
from wordwalk.query.tiles import TILE_PAIRS, tiled_scores

# These join far more rows for each pair.
_SMALLER_TILES = {"extended_lesk": 8000, "hso": 20_000}


class BestSenses(NamedTuple):
    score: float
    first: int
    second: int


class SenseScorer(Scorer):
    """Scores by the measure's SQL, unless a subclass has a quicker way."""

    def __init__(self, store: Store, measure: Measure, settings: Mapping[str, float | str]) -> None:
        store.snapshot.part(measure.part)
        self.store, self.measure, self.settings = store, measure, settings
        self.senses = Senses(store)
        self.gap = measure.gap

    def best(self, first: Reading, second: Reading) -> BestSenses | None:
        """The pair of senses that scores highest, or None if no pair has a score."""
        query = f"select score, synsets from {self.measure.call(self.settings)}"
        pair = pa.table({"id1": [0], "id2": [1]})
        [(score, synsets)] = self.store.database.rows(query, _pairs=pair, _senses=self.sense_table([first, second]))
        return BestSenses(score, *(synsets or [self.senses.of(first)[0], self.senses.of(second)[0]]))

    def sense_table(self, readings: Sequence[Reading]) -> pa.Table:
        """Terms in the shape that the macros take, numbered by their place."""
        rows = [
            (place, synset, name.partition("#")[0])
            for place, reading in enumerate(readings)
            for node, name in zip(reading.nodes, reading.names, strict=True)
            for synset in self.senses.of_node(node)
        ]
        schema = pa.schema({"id": pa.int32(), "synset": pa.int32(), "lemma": pa.string()})
        return pa.table([[row[at] for row in rows] for at in range(3)], schema)

    def refusal(self, reading: Reading) -> NoScore | None:
        if reading.composed:
            return UnknownWord(unknown(reading).reason, "Only the walk measures compose a phrase from its words.")
        return None if reading.nodes else unknown(reading)

    def score(self, first: Reading, second: Reading) -> float:
        if (best := self.best(first, second)) is None:
            raise NoScore(self.gap, "The walk and gloss measures cross parts of speech.")
        return rounded(best.score)

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        senses = self.sense_table(readings)
        ids = senses["id"].to_numpy()
        size = _SMALLER_TILES.get(self.measure.name, TILE_PAIRS)
        call = self.measure.call(self.settings)
        return tiled_scores(
            self.store, call, firsts, seconds, size, lambda used: {"_senses": senses.filter(np.isin(ids, used))}
        )
