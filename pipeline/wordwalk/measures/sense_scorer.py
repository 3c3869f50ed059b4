"""What the classic measures share: a word's score is that of its best pair of senses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordwalk.errors import NoScore, UnknownWord
from wordwalk.explaining.evidence import Evidence
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.terms import Senses, unknown
from wordwalk.measures.measure import TILE_PAIRS, Measure, Places, Scorer, Scores, Settings, rounded
from wordwalk.warehouse.store import Store


class BestSenses(NamedTuple):
    score: float
    first: int
    second: int


class SenseScorer(Scorer):
    """Scores by the measure's SQL, unless a subclass has a quicker way."""

    tile_pairs = TILE_PAIRS
    nothing_found = "No sense of the one has anything in common with a sense of the other."

    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        super().__init__(store, measure, settings)
        store.snapshot.part(measure.part)
        self.senses = store.shared(Senses)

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
        return pa.table([[row[column] for row in rows] for column in range(3)], schema)

    def refusal(self, reading: Reading) -> NoScore | None:
        if reading.composed:
            return UnknownWord(unknown(reading).reason, "Only the walk measures compose a phrase from its words.")
        return None if reading.nodes else unknown(reading)

    def score(self, first: Reading, second: Reading) -> float:
        if (best := self.best(first, second)) is None:
            raise NoScore(self.measure.gap, "The walk and gloss measures cross parts of speech.")
        return rounded(best.score)

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        senses = self.sense_table(readings)
        ids = senses["id"].to_numpy()
        return self.tiled_scores(
            firsts, seconds, self.tile_pairs, lambda used: {"_senses": senses.filter(np.isin(ids, used))}
        )

    def explain(self, terms: Sequence[Reading], into: Evidence) -> None:
        if (best := self.best(*terms)) and best.score:
            into.add_senses(self.store, (best.first, best.second), [term.names for term in terms])
            self.explain_senses(terms, best, into)
        else:
            into.findings.append(self.nothing_found)

    def explain_senses(self, terms: Sequence[Reading], best: BestSenses, into: Evidence) -> None:
        """Say what the best pair of senses has in common."""
