"""The words closest to some terms: the array form of the `neighbors` macro."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import InputError, UsageError
from wordwalk.io.hurry import may_wait
from wordwalk.io.progress import note, printable
from wordwalk.lexicon.languages import in_language
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.terms import Terms
from wordwalk.lexicon.tokens import Tokens, lemma_of
from wordwalk.measures.familiarity import Familiarities, Weigher, is_among
from wordwalk.measures.measure import SCORE_PLACES, Candidates, Scorer, Scores, Search, geometric_mean
from wordwalk.vectors.joined import OWN_NEIGHBORS

MAX_NEIGHBORS = 1_000_000
MAX_TERMS = 100
# No model stores more neighbours for a word.
MAX_STORED = 100
RANKS = ("familiar", "score")
# By a cosine, a word is too near a term to keep away from if it scores this share of its score with the query.
# By any other measure, whose scores do not fall off so, it is too near if it scores as much.
AWAY_RATIO = 0.35
# So many of a description's words count one by one.
_DESCRIBING_WORDS = 8


class Neighbor(NamedTuple):
    word: str
    score: float
    antonym: bool


class SenseNeighbor(NamedTuple):
    word: str
    score: float
    antonym: bool
    synset: str
    gloss: str


class Choices:
    """The user's own words or tags to choose from. Those that have no score are left out."""

    def __init__(
        self, scorer: Scorer, listed: Sequence[str], language: str | None = None, *, is_quiet: bool = False
    ) -> None:
        self.language, typed = language, {in_language(word, language): word for word in listed if word}
        readings = scorer.store.shared(Terms).read_many(list(typed))
        self.readings = [reading for reading in readings if scorer.refusal(reading) is None]
        if readings and not self.readings and not is_quiet:
            raise InputError("No term of the list to choose from has a score. List one word or phrase on each line.")
        if (lacking := len(readings) - len(self.readings)) and not is_quiet:
            example = next(reading.term for reading in readings if scorer.refusal(reading))
            note(
                printable(
                    f"Left out {lacking:,} of {len(readings):,} terms that have no score, such as {example[:40]!r}."
                )
            )
        self.words = [typed[reading.term] for reading in self.readings]
        self.lowered = np.array([reading.term.lower() for reading in self.readings], object)
        # A phrase has the parts of speech of its main word, but is no antonym.
        find = scorer.store.shared(Tokens).find
        self.tokens = np.array([find(lemma_of(term.names[0])) if term.names else -1 for term in self.readings], int)
        self.is_word = np.array([not reading.composed for reading in self.readings], bool)


@dataclass(frozen=True)
class Question:
    near: Sequence[Reading]
    k: int
    pos: str | None = None
    antonyms: bool = True
    rank: str = "familiar"
    away: Sequence[Reading] = ()
    within: Choices | None = None
    # The language of the answer. None is English.
    language: str | None = None

    def __post_init__(self) -> None:
        check_k(self.k)
        if not isinstance(self.antonyms, bool | np.bool_):
            raise UsageError(f"antonyms must be True or False, not {self.antonyms!r}.")
        check_rank(self.rank)


def check_k(k: int) -> None:
    if not isinstance(k, int | np.integer) or isinstance(k, bool) or not 0 <= k <= MAX_NEIGHBORS:
        raise UsageError(f"k must be a whole number from 0 to {MAX_NEIGHBORS:,}, not {k}.")


def check_rank(rank: str) -> None:
    if not isinstance(rank, str) or rank not in RANKS:
        raise UsageError(f"rank must be familiar or score, not {rank!r}.")


def closest_words(scorer: Scorer, question: Question, *, search: bool = True) -> list[Neighbor]:
    """From the stored list where that is enough. Without `search`, there are only as many as are stored."""
    ranker, terms = _Ranker(scorer, question), [*question.near, *question.away]
    if (within := question.within) is not None:
        return ranker.best(Candidates(within.tokens, scorer.among(terms, within.readings), within.words))[0]
    may_be_stored = len(terms) == 1 and question.k <= MAX_STORED
    if may_be_stored and (stored := scorer.stored_neighbors(terms[0], ranker.weigher is not None)):
        found, removed = ranker.best(stored[0])
        if (question.k + removed <= stored[1] and ranker.has_all_own_terms) or not search:
            return found
    may_wait()
    pulls = [1] * len(question.near) + [-1] * len(question.away) + [0] * len(ranker.described)
    wanted = Search(pulls, question.k, question.pos, ranker.weigher.priors if ranker.weigher else None)
    return ranker.best(scorer.candidates([*terms, *map(Reading.of_node, ranker.described)], wanted))[0]


class _Ranker:
    def __init__(self, scorer: Scorer, question: Question) -> None:
        self._measure, self._question, store = scorer.measure, question, scorer.store
        self._first_own, self.has_all_own_terms = store.own_nodes.first if store.own else None, True
        self._tokens, near = store.shared(Tokens), question.near
        rows = (row for term in near for node in term.nodes for row in store.table("antonyms", "node").tuples(node))
        self._opposed = [token for _, tokens in rows for token in tokens]
        self._typed = {term.term.lower() for term in (*near, *question.away)}
        self._own_words = set(self._typed)
        # A foreign term's English words are its translations.
        for term in (term for term in (*near, *question.away) if not term.language):
            self._own_words.update(map(lemma_of, term.names))
            # A description never returns its own words.
            if not term.term.isalnum() and " " in (key := store.shared(Terms).key(term.term)) and key != term.key:
                self._own_words.update(re.findall(r"[^\W_]+", key))
        # The words that a user lists are all familiar to that user.
        is_familiar = question.rank == "familiar" and question.within is None
        self.weigher = Weigher(store.shared(Familiarities), scorer.measure, near) if is_familiar else None
        # In the familiar order, the words that fit a description are those close to all its words.
        is_described = is_familiar and scorer.measure.model and len(near) == 1 and near[0].composed
        self.described = near[0].nodes[:_DESCRIBING_WORDS] if is_described else ()

    def best(self, found: Candidates) -> tuple[list[Neighbor], int]:
        """The first k, and how many words the options removed."""
        question, measure = self._question, self._measure
        antonyms = is_among(found.tokens, self._opposed)
        if question.within is not None:
            antonyms &= question.within.is_word
        weights = self.weigher.weights(found.tokens, antonyms) if self.weigher else None
        allowed = self._allowed(found, antonyms, weights)
        near, rest = found.scores[: len(question.near)], found.scores[len(question.near) :]
        scores = near[0]
        if len(near) > 1:
            scores = near.mean(axis=0) if measure.nothing_shared else geometric_mean(near, [1] * len(near))
            scores = scores.round(SCORE_PLACES)
        kept = allowed & (scores > measure.nothing_shared)
        for away in rest[: len(question.away)]:
            kept &= ~(away >= scores * (AWAY_RATIO if measure.model else 1))
        places = np.flatnonzero(kept)
        scores, merits = scores[places], np.zeros(len(places))
        if weights is not None and measure.reads_lexicon:
            described = rest[len(question.away) :, places]
            closeness = self._closeness(scores, described) if found.closeness is None else found.closeness[places]
            merits = (closeness * weights[places]).round(SCORE_PLACES)
        order = self._order(found, places, scores, merits)
        chosen = places[order]
        if self._first_own and len(allowed) >= OWN_NEIGHBORS and found.tokens[-OWN_NEIGHBORS] >= self._first_own:
            # A stored list ends with only the closest own terms. The others matter if none of those was outdone.
            listed_own = np.count_nonzero(chosen >= len(allowed) - OWN_NEIGHBORS)
            self.has_all_own_terms = bool(np.count_nonzero(allowed[-OWN_NEIGHBORS:]) > listed_own)
        words = self._tokens.words(found.tokens[chosen]) if found.words is None else [found.words[at] for at in chosen]
        listed = list(map(Neighbor, words, scores[order].tolist(), antonyms[chosen].tolist(), strict=True))
        return listed, len(allowed) - int(np.count_nonzero(allowed))

    def _allowed(self, found: Candidates, antonyms: NDArray[np.bool_], weights: Scores | None) -> NDArray[np.bool_]:
        question = self._question
        if question.within is not None:
            allowed = np.logical_and.reduce([question.within.lowered != typed for typed in self._typed])
        elif found.words is not None:
            allowed = np.array([word not in self._own_words for word in found.words], bool)
        else:
            allowed = ~is_among(found.tokens, list(map(self._tokens.find, self._own_words)))
            if self._first_own:
                allowed &= ~self._tokens.are_replaced(found.tokens)
        if question.pos:
            allowed &= self._tokens.have(found.tokens, question.pos)
        if not question.antonyms:
            allowed &= ~antonyms
        result: NDArray[np.bool_] = allowed if weights is None else allowed & (weights > 0)
        return result

    def _closeness(self, scores: Scores, of_described: Scores) -> Scores:
        if self.described:
            return geometric_mean(of_described, self._question.near[0].shares[:_DESCRIBING_WORDS])
        return scores if self._measure.model else closeness_by_rank(scores)

    def _order(
        self, found: Candidates, places: NDArray[np.integer], scores: Scores, merits: Scores
    ) -> NDArray[np.intp]:
        """Ties go alphabetically, as tokens do."""
        k = self._question.k
        if found.words is None:
            return np.lexsort((self._tokens.alphabetical(found.tokens[places]), -scores, -merits))[:k]
        leading = np.flatnonzero(scores >= np.partition(scores, -k)[-k]) if 0 < k < len(scores) else range(len(scores))
        words = found.words
        return np.array(
            sorted(leading, key=lambda at: (-scores[at], words[int(places[at])].replace(" ", "_")))[:k], np.intp
        )


def closeness_by_rank(scores: Scores) -> Scores:
    """A measure that is no cosine has a scale of its own, so its ranks are made to fall off as cosines do."""
    return np.power(10 + np.sort(-scores).searchsorted(-scores), -0.6, dtype=float)
