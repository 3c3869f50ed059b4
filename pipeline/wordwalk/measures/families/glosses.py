"""The measures of what glosses share, and of chains of links: lesk, extended_lesk, vector and hso."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.lexicon.reading import Reading
from wordwalk.measures.explanation import SHARED, Explanation, Shared
from wordwalk.measures.measure import SCORE_PLACES, Measure, Places, Scores, Settings
from wordwalk.measures.sense_scorer import BestSenses, SenseScorer
from wordwalk.warehouse.snapshot import Part
from wordwalk.warehouse.store import Store, as_numpy

PLACE = 3
# These two measures join far more rows for each pair, so fewer pairs go into one query.
_SMALLER_TILES = {"extended_lesk": 8000, "hso": 20_000}
# Each measure has a heading for what two senses share, and a query that finds it from the tables _a and _b.
_SHARED_QUERIES = {
    "lesk": (
        "Words in both definitions",
        "select word, 1 / count(*) over () from (from lesk_words('_a')) join lesk_words('_b') using (word) order by 1",
    ),
    "extended_lesk": ("Overlapping phrases", "select phrase, null from shared_phrases('_a', '_b')"),
    "vector": (
        "Words behind both vectors",
        "select word, null from vector_words('_a') join vector_words('_b') using (token) join tokens using (token) "
        "order by count desc, word",
    ),
}
# A sense's vector is nearly dense, so only about this many bytes of them are held at once.
_HELD_BYTES = 800_000_000
_Integers = NDArray[np.int32]
_Counts = NDArray[np.float32]


def measures(parts: Mapping[str, Part]) -> list[Measure]:
    def row(name: str, range: str, description: str, scorer: type[GlossScorer] = GlossScorer) -> Measure:
        formula = f"walks.{name}_senses('_pairs', '_senses')"
        return Measure(name, range, description, "glosses", scorer, "measures/glosses", formula)

    return [
        row("lesk", "0 or more", "The content words that two definitions share"),
        row("extended_lesk", "0 or more", "Banerjee and Pedersen: phrases shared by the glosses of relatives"),
        row("vector", "0 to 1", "Patwardhan and Pedersen: the cosine of second-order gloss vectors", GlossVectorScorer),
        row("hso", "0 to 16", "Hirst and St-Onge: a short route with few turns"),
    ]


class GlossScorer(SenseScorer):
    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        super().__init__(store, measure, settings)
        self.tile_pairs = _SMALLER_TILES.get(measure.name, self.tile_pairs)

    def explain_senses(self, first: int, second: int, into: Explanation) -> None:
        if self.measure.name in _SHARED_QUERIES:
            into.shared_kind, query = _SHARED_QUERIES[self.measure.name]
            rows = self.store.database.rows(query, _a=pa.table({"synset": [first]}), _b=pa.table({"synset": [second]}))
            into.shared = [Shared(*row) for row in rows[:SHARED]]


class GlossVectorScorer(GlossScorer):
    """The array form of the `vector_senses` macro."""

    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        super().__init__(store, measure, settings)
        table = store.read("cooccurrences", measure.part)
        tokens, contexts, counts = (column.combine_chunks() for column in table.columns)
        self._size = len(tokens)
        self._row_of_token = np.full(store.own_nodes.end, -1, np.int32)
        self._row_of_token[as_numpy(tokens)] = np.arange(self._size)
        columns = self._row_of_token[as_numpy(contexts.values)]
        self._word_vectors = as_numpy(contexts.offsets), columns, as_numpy(counts.values)

    def best(self, first: Reading, second: Reading) -> BestSenses:
        senses = [self.senses.of(first), self.senses.of(second)]
        cosines = _cosines(*(self._vectors(words) for words in self._words(senses)))
        row, column = np.unravel_index(cosines.argmax(), cosines.shape)
        return BestSenses(float(cosines.max()), senses[0][row], senses[1][column])

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        """The vectors of a block of terms are held in memory, while those of their partners are made in turn."""
        words = self._words([self.senses.of(reading) for reading in readings])
        firsts, seconds = np.minimum(firsts, seconds), np.maximum(firsts, seconds)
        blocks = (np.cumsum(list(map(len, words))) * 4 * self._size // _HELD_BYTES)[firsts]
        scores = np.empty(len(firsts))
        block, streamed = -1, -1
        held: dict[int, tuple[_Counts, Scores]] = {}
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

    def _words(self, senses: Sequence[Sequence[int]]) -> list[list[_Integers]]:
        """For each term and each of its senses, the rows of the word vectors to sum."""
        meant = pa.table({"synset": np.array([synset for synsets in senses for synset in synsets], np.int32)})
        rows = self.store.database.arrow("from vector_words('_meant') order by synset", _meant=meant)
        synsets, places = rows["synset"].to_numpy(), self._row_of_token[rows["token"].to_numpy()]
        synsets, places = synsets[places >= 0].astype(int), places[places >= 0]
        return [[places[slice(*synsets.searchsorted([synset, synset + 1]))] for synset in term] for term in senses]

    def _vectors(self, words: Sequence[_Integers]) -> tuple[_Counts, Scores]:
        """A row for each sense, and one over its length. The sums are whole numbers, which float32 holds exactly."""
        from wordwalk.vectors.kernels import sum_rows

        vectors = np.zeros((len(words), self._size), np.float32)
        squares = [sum_rows(rows, self._word_vectors, vector) for rows, vector in zip(words, vectors, strict=True)]
        return vectors, 1 / np.sqrt(np.maximum(squares, 1))


def _cosines(first: tuple[_Counts, Scores], second: tuple[_Counts, Scores]) -> Scores:
    from wordwalk.vectors.kernels import dense_products

    return dense_products(first[0], second[0]) * first[1][:, None] * second[1]
