"""The measures of what glosses share, and of chains of links: lesk, extended_lesk, vector and hso."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.explaining.evidence import SHARED, TOLD, Evidence, Shared, Step
from wordwalk.lexicon.reading import Reading
from wordwalk.measures.measure import SCORE_PLACES, Measure, Places, Scores, Settings
from wordwalk.measures.sense_scorer import BestSenses, SenseScorer
from wordwalk.warehouse.snapshot import Part
from wordwalk.warehouse.store import Store, as_numpy

PLACE = 3
# These two measures join far more rows for each pair, so fewer pairs go into one query.
_SMALLER_TILES = {"extended_lesk": 8000, "hso": 20_000}


class _Sharing(NamedTuple):
    """What two senses share: its heading, its sentence, and the query that finds it from the tables _a and _b."""

    heading: str
    finding: str
    query: str


_SHARINGS = {
    "lesk": _Sharing(
        "Words in both definitions",
        "Both definitions use {}.",
        "select word, 1 / count(*) over () from (from lesk_words('_a')) join lesk_words('_b') using (word) order by 1",
    ),
    "extended_lesk": _Sharing(
        "Overlapping phrases",
        "The descriptions of the two senses, and of the senses next to them, overlap in {}.",
        "select phrase, null from shared_phrases('_a', '_b')",
    ),
    "vector": _Sharing(
        "Words behind both vectors",
        "The descriptions of the two senses, and of the senses next to them, both use {}.",
        "select word, null from vector_words('_a') join vector_words('_b') using (token) join tokens using (token) "
        "order by count desc, word",
    ),
}
_STRONG, _NO_LINKS = 16, ("derivation", "topic", "region", "usage", "verb_group")
_INDIRECT = "The score compares the company that the words of the two descriptions keep, in all other definitions."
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
        row("hso", "0 to 16", "Hirst and St-Onge: a short route with few turns", ChainScorer),
    ]


class GlossScorer(SenseScorer):
    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        super().__init__(store, measure, settings)
        self.tile_pairs = _SMALLER_TILES.get(measure.name, self.tile_pairs)

    def explain_senses(self, terms: Sequence[Reading], best: BestSenses, into: Evidence) -> None:
        into.shared_kind, finding, query = _SHARINGS[self.measure.name]
        tables = {"_a": pa.table({"synset": [best.first]}), "_b": pa.table({"synset": [best.second]})}
        into.shared = [Shared(*row) for row in self.store.database.rows(query, **tables)[:SHARED]]
        if into.shared:
            into.findings.append(finding.format(into.quoted([item.name for item in into.shared[:TOLD]])))


class ChainScorer(GlossScorer):
    nothing_found = "No chain of five links or fewer, with the turns that are allowed, joins their senses."

    def explain_senses(self, terms: Sequence[Reading], best: BestSenses, into: Evidence) -> None:
        """The measure's SQL says which way each link of the best chain goes, and any such chain is as good."""
        [(is_from_first, node, near_ups, ups, sides, late_ups, turns)] = self.store.database.rows(
            "select is_from_first, node, near_ups, ups, sides, late_ups, turns from hso_chains('_pairs', '_senses') "
            "where synset1 = ? and synset2 = ? order by score desc, 1, 2, 3, 4, 5 limit 1",
            [best.first, best.second],
            _pairs=pa.table({"id1": [0], "id2": [1]}),
            _senses=self.sense_table(terms),
        )
        near, far = (best.first, best.second) if is_from_first else (best.second, best.first)
        rising = self._chain(near, ["up"] * near_ups, node)
        turning = self._chain(far, ["up"] * ups + ["horizontal"] * sides + ["up"] * late_ups, node)
        synsets = [*rising, *reversed(turning[:-1])][:: 1 if is_from_first else -1]
        for a, b in pairwise(synsets):
            kinds = (row["relation"] for row in self.store.table("relations", "source").rows(a) if row["target"] == b)
            # Two senses may also share a root or a field, which is no link for this measure.
            kind = min(kinds, key=lambda kind: (not kind.endswith("nym"), kind.startswith(_NO_LINKS), kind))
            into.path.append(Step(into.name(self.store, a), kind, into.name(self.store, b)))
        strong = "That is a strong relation, which has the highest score."
        counted = f"The score is 8, less {len(into.path)} for the links and {turns} for changes of direction."
        into.findings.append(strong if best.score == _STRONG else counted)

    def _chain(self, start: int, directions: Sequence[str], end: int) -> list[int]:
        links, chains = self.store.table("gloss_links", "source", self.measure.part), {start: [start]}
        for direction in directions:
            rows = ((chain, row) for synset, chain in chains.items() for row in links.rows(synset))
            chains = {row["target"]: [*chain, row["target"]] for chain, row in rows if row["direction"] == direction}
        return chains[end]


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

    def explain_senses(self, terms: Sequence[Reading], best: BestSenses, into: Evidence) -> None:
        super().explain_senses(terms, best, into)
        into.findings.append(_INDIRECT)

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
