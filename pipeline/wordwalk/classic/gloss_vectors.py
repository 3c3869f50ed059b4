"""The vector measure in arrays: the fast twin of the `vector_senses` macro."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.classic.sense_scorer import BestSenses, SenseScorer
from wordwalk.compiling import kernel
from wordwalk.measures import SCORE_PLACES, Measure
from wordwalk.query.scorer import Places, Scores
from wordwalk.query.store import Store
from wordwalk.query.terms import Reading
from wordwalk.warehouse.parts import LEXICON
from wordwalk.warehouse.reading import as_numpy

# A sense's vector is nearly dense, so only about this many bytes of them are held at once.
_HELD_BYTES = 800_000_000
Integers = NDArray[np.int32]
Counts = NDArray[np.float32]


class GlossVectorScorer(SenseScorer):
    def __init__(self, store: Store, measure: Measure, settings: Mapping[str, float | str]) -> None:
        super().__init__(store, measure, settings)
        table = store.read("cooccurrences", measure.part)
        tokens, contexts, counts = (column.combine_chunks() for column in table.columns)
        self._size = len(tokens)
        self._place = np.full(store.snapshot.part(LEXICON).facts["nodes"], -1, np.int32)
        self._place[as_numpy(tokens)] = np.arange(self._size)
        self._word_vectors = (
            as_numpy(contexts.offsets),
            self._place[as_numpy(contexts.values)],
            as_numpy(counts.values),
        )

    def best(self, first: Reading, second: Reading) -> BestSenses:
        senses = [self.senses.of(first), self.senses.of(second)]
        cosines = _cosines(*(self._vectors(words) for words in self._words(senses)))
        row, column = np.unravel_index(cosines.argmax(), cosines.shape)
        return BestSenses(float(cosines.max()), senses[0][row], senses[1][column])

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        """Holds a block of terms while their partners stream past."""
        words = self._words([self.senses.of(reading) for reading in readings])
        firsts, seconds = np.minimum(firsts, seconds), np.maximum(firsts, seconds)
        blocks = (np.cumsum([len(own) for own in words]) * 4 * self._size // _HELD_BYTES)[firsts]
        scores = np.empty(len(firsts))
        block, streamed = -1, -1
        held: dict[int, tuple[Counts, Scores]] = {}
        for pair in np.lexsort((seconds, blocks)).tolist():
            first, second = int(firsts[pair]), int(seconds[pair])
            if blocks[pair] != block:
                block, held = blocks[pair], {}
            if second != streamed:
                streamed, partner = second, self._vectors(words[second])
            if first not in held:
                held[first] = self._vectors(words[first])
            scores[pair] = _cosines(held[first], partner).max()
        return scores.round(SCORE_PLACES)

    def _words(self, senses: Sequence[Sequence[int]]) -> list[list[Integers]]:
        """For each term and each of its senses, the rows of the word vectors to sum."""
        meant = pa.table({"synset": np.array([synset for own in senses for synset in own], np.int32)})
        rows = self.store.database.arrow("from vector_words('_meant') order by synset", _meant=meant)
        synsets, places = rows["synset"].to_numpy(), self._place[rows["token"].to_numpy()]
        synsets, places = synsets[places >= 0].astype(int), places[places >= 0]
        return [[places[slice(*synsets.searchsorted([synset, synset + 1]))] for synset in own] for own in senses]

    def _vectors(self, words: Sequence[Integers]) -> tuple[Counts, Scores]:
        """A row for each sense, and one over its length. The sums are whole numbers, which float32 holds exactly."""
        vectors = np.zeros((len(words), self._size), np.float32)
        squares = [_sum_rows(own, self._word_vectors, vector) for own, vector in zip(words, vectors, strict=True)]
        return vectors, 1 / np.sqrt(np.maximum(squares, 1))


def _cosines(first: tuple[Counts, Scores], second: tuple[Counts, Scores]) -> Scores:
    return _products(first[0], second[0]) * first[1][:, None] * second[1]


@kernel
def _sum_rows(rows: Integers, matrix: tuple[Integers, Integers, Integers], total: Counts) -> float:
    """Adds rows of a CSR matrix to `total`, and returns its sum of squares."""
    starts, columns, values = matrix
    for row in rows:
        for entry in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            total[np.uint32(columns[entry])] += np.float32(values[entry])
    squares = 0.0
    for place in range(len(total)):
        squares += np.float64(total[place]) * np.float64(total[place])
    return squares


@kernel
def _products(firsts: Counts, seconds: Counts) -> Scores:
    """firsts @ seconds.T, summed in float64 so that it is exact."""
    products = np.empty((len(firsts), len(seconds)))
    for row in range(len(firsts)):
        for column in range(len(seconds)):
            total = 0.0
            for place in range(firsts.shape[1]):
                total += np.float64(firsts[row, place]) * np.float64(seconds[column, place])
            products[row, column] = total
    return products
