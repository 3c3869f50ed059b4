"""The closest words of an added language, and its words for a sense. The macro `foreign_choices` is the SQL form."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wordwalk.io.hurry import may_wait
from wordwalk.lexicon.foreign import Language
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.scripts import lowered
from wordwalk.lexicon.tokens import Tokens
from wordwalk.measures.familiarity import familiarity_power
from wordwalk.measures.measure import DEFAULT_MEASURE, SCORE_PLACES, Scorer, Scores
from wordwalk.measures.neighbors import Choices, Neighbor, Question, closeness_by_rank, closest_words
from wordwalk.walk.term_walks import walks_of
from wordwalk.warehouse.store import Store, as_numpy

# A sense with less of a term than this leads to no candidates.
_LEAST_SHARE = 0.03
# Three times k candidates are scored, and this many more.
_SPARE = 40
_STAND_INS = 5


def words_of(store: Store, language: Language) -> ForeignWords:
    return store.once((ForeignWords, language.code), lambda: ForeignWords(store, language))


class _SenseShares:
    """The array form of the view `sense_shares`."""

    def __init__(self, store: Store) -> None:
        table = store.read("senses", columns=["token", "word", "synset", "count", "sense_number"])
        self.tokens, self.words, self.synsets, counts, numbers = map(as_numpy, table.columns)
        weights = counts + 1 / np.sqrt(numbers, dtype=float)
        self.shares: Scores = weights / np.bincount(self.tokens, weights)[self.tokens]


class ForeignWords:
    """A language's words, with a row for each sense, in the order of their synsets."""

    def __init__(self, store: Store, language: Language) -> None:
        self._store, self._code = store, language.code
        table = store.read("words", language.part)
        self._synsets, self._shares, self._familiarities = (
            as_numpy(table[name]) for name in ("synset", "share", "familiarity")
        )
        encoded = table["word"].combine_chunks().dictionary_encode()
        self._words, self._ids = encoded.dictionary, as_numpy(encoded.indices)
        self._pos, self._is_main = table["pos"], table["is_main"]

    def of_synset(self, synset: int, count: int) -> list[str]:
        """The words for a sense, first those that people know and that mostly mean it. A slur is left out."""
        rows = np.arange(*self._synsets.searchsorted([synset, synset + 1]))
        merits = self._familiarities[rows] * np.sqrt(self._shares[rows])
        rows = rows[np.argsort(-merits, kind="stable")[: min(count, np.count_nonzero(merits))]]
        return [self._words[word].as_py() for word in self._ids[rows].tolist()]

    def closest(self, scorer: Scorer, question: Question) -> list[Neighbor]:
        may_wait()
        own, estimates = self._synset_scores(scorer, [_with_nodes(scorer, term) for term in question.near])
        rows = np.flatnonzero(estimates.take(self._synsets))
        if question.pos:
            rows = rows[[pos == question.pos for pos in self._pos.take(rows).to_pylist()]]
        ids, firsts, places = np.unique(self._ids[rows], return_index=True, return_inverse=True)
        is_familiar = question.rank == "familiar"
        weights = self._familiarities[rows[firsts]].astype(float) ** (familiarity_power(scorer.measure) * is_familiar)
        merits = np.bincount(places, self._shares[rows] * estimates[self._synsets[rows]], len(ids)) * weights
        opposites = [
            row[1] for synset in own.tolist() for row in self._store.table("opposites", "synset").tuples(synset)
        ]
        opposed = {
            int(self._ids[row])
            for row in rows[np.isin(self._synsets[rows], opposites)].tolist()
            if self._is_main[row].as_py()
        }
        typed = {lowered(term.key or "") for term in (*question.near, *question.away)}
        candidates: dict[str, tuple[float, bool]] = {}
        for place in np.argsort(-merits, kind="stable").tolist():
            if len(candidates) == 3 * question.k + _SPARE or not weights[place]:
                break
            word, is_opposed = self._words[ids[place]].as_py(), ids[place] in opposed
            if lowered(f"{word}@{self._code}") not in typed and (question.antonyms or not is_opposed):
                candidates[word] = weights[place], is_opposed
        return _ranked(scorer, question, candidates) if candidates else []

    def _synset_scores(self, scorer: Scorer, terms: Sequence[Reading]) -> tuple[NDArray[np.integer], Scores]:
        """The terms' own synsets, and how close each synset is likely to be, going by stored English neighbours."""
        walks, senses = walks_of(self._store, scorer.measure.model or DEFAULT_MEASURE), self._store.shared(_SenseShares)
        self._store.snapshot.part(f"neighbors-{walks.model}")
        near, own = np.zeros((2, self._store.own_nodes.end))
        for term in terms:
            for node, share in (
                (node, share) for node, share in zip(term.nodes, term.shares, strict=True) if share >= _LEAST_SHARE
            ):
                own[node] += share
                if walks.is_stored(sense := Reading.of_node(node)) and (listed := walks.neighbor_list(sense)):
                    near[listed.tokens] += share * listed.billionths / 1e9
        rows = np.flatnonzero(own[senses.tokens] + own[senses.words])
        np.add.at(own, senses.synsets[rows], (own[senses.tokens[rows]] + own[senses.words[rows]]) * senses.shares[rows])
        estimates, rows = np.sqrt(own), np.flatnonzero(near[senses.tokens])
        np.maximum.at(estimates, senses.synsets[rows], near[senses.tokens[rows]] * np.sqrt(senses.shares[rows]))
        return np.flatnonzero(own), estimates


def _with_nodes(scorer: Scorer, term: Reading) -> Reading:
    """A term that only an embedding knows leads to candidates through its closest English words."""
    if term.nodes:
        return term
    words = [neighbor.word for neighbor in closest_words(scorer, Question([term], _STAND_INS))]
    return term._replace(
        nodes=tuple(map(scorer.store.shared(Tokens).find, words)), shares=(1 / _STAND_INS,) * len(words)
    )


def _ranked(scorer: Scorer, question: Question, candidates: dict[str, tuple[float, bool]]) -> list[Neighbor]:
    """The first k candidates by their true scores. Each has its weight, and whether it is an antonym."""
    choices = Choices(scorer, list(candidates), question.language, is_quiet=True)
    found = closest_words(scorer, replace(question, k=len(candidates), pos=None, antonyms=True, within=choices))
    scores = np.array([neighbor.score for neighbor in found])
    weights = np.array([candidates[neighbor.word][0] for neighbor in found])
    merits = ((scores if scorer.measure.model else closeness_by_rank(scores)) * weights).round(SCORE_PLACES)
    order = np.argsort(-merits, kind="stable") if question.rank == "familiar" else np.arange(len(found))
    best = (found[place] for place in order[: question.k].tolist())
    return [Neighbor(word, score, candidates[word][1]) for word, score, _ in best]
