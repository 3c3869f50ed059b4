"""Gives each content word of a text its sense, by how common the sense is and how related to the words around it."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import UsageError
from wordwalk.io.collecting import without_collecting
from wordwalk.io.progress import progress_bar
from wordwalk.measures.measure import BLEND, DEFAULT_MEASURE, Scores
from wordwalk.text.dictionary import Dictionary, Entry, Ranking, Word, ranking_of
from wordwalk.text.mentions import Mention, tagged_mentions, tagged_passages, text_mentions, text_passages
from wordwalk.vectors.context import BlockCache, context_products
from wordwalk.vectors.vector import Vector, gathered_sum
from wordwalk.walk.term_walks import walks_of
from wordwalk.warehouse.store import Store

# A word counts for the sum of the windows that hold it: about 1 / (distance + 2). Sliding sums make that cheap.
WINDOWS = {4: 0.16, 24: 0.047, 128: 0.013}
# The weights of ln(count + 1), ln rank, ln relatedness to the context, and ln relatedness to common words.
COUNT, RANK, CONTEXT, COMMONNESS = 0.6, -0.25, 4.0, -2.0
# A context of this weight, about two near words, counts half. A full one weighs about 7.
DOUBT = 0.4
_FLOOR = 0.004
_COMMON_VECTORS = 2048
_CACHED_ENTRIES, _CACHED_VECTORS = 100_000_000, 20_000
_CHUNK = 20_000
# Importing numba takes as long as it saves on this many mentions.
_COMPILED_MENTIONS = 3000
MAX_TEXT = 200_000_000
RUNNERS_UP = 3


class SenseRanker:
    def __init__(self, store: Store) -> None:
        self._dictionary = store.shared(Dictionary)
        self._walks = walks = walks_of(store, DEFAULT_MEASURE)
        walks.require_stored()
        count = store.snapshot.part(f"walks-{DEFAULT_MEASURE}").facts["vectors"]
        self._cache = BlockCache(walks.shards.block, walks.vectors, _CACHED_ENTRIES, walks.dimensions)
        self._common = np.zeros(walks.dimensions)
        # Vectors are stored commonest first. A sense that is close to them all is close to any context.
        if count := min(count, _COMMON_VECTORS):
            common = walks.shards.block(range(count))
            weights = common.values * common.scales.repeat(np.diff(common.offsets)) / count
            self._common += np.bincount(common.dimensions, weights, walks.dimensions)
        self._senses = lru_cache(maxsize=100_000)(self._find_senses)
        self._vector = lru_cache(maxsize=_CACHED_VECTORS)(self._find_vector)
        self._commonness = lru_cache(maxsize=200_000)(self._find_commonness)
        self._ranked = 0

    def rank(self, mentions: Iterable[Mention]) -> Iterator[tuple[Mention, Ranking]]:
        """Streams: only a chunk of mentions is held, with the widest window's on either side."""
        stream, reach = iter(mentions), max(WINDOWS)
        held, done = list(islice(stream, _CHUNK)), 0
        while len(held) > done:
            held += (ahead := list(islice(stream, reach)))
            end = len(held) - len(ahead)
            yield from zip(held[done:end], self._rankings(held, range(done, end)), strict=True)
            held, done = held[end - reach :] + list(islice(stream, _CHUNK)) if ahead else [], reach

    def _find_senses(self, words: tuple[Word, ...]) -> _Senses:
        entries = [entry for word in words for entry in self._dictionary.entries(word.node)]
        word, *vectors = map(self._walks.stored.number, [words[0].node, *(entry.synset for entry in entries)])
        return _Senses(
            entries, _priors(entries, COUNT), word, vectors if len(vectors) > 1 and min(vectors) >= 0 else []
        )

    def _rankings(self, mentions: Sequence[Mention], wanted: range) -> Iterator[Ranking]:
        senses = [self._senses(mention.words) for mention in mentions]
        evidence = iter(self._evidence(mentions, senses, wanted).tolist())
        for entries, priors, _, vectors in senses[wanted.start : wanted.stop]:
            yield ranking_of(entries, [prior + next(evidence) for prior in priors] if vectors else priors)

    def topic(self, words: Iterable[Word] | Mapping[Word, float]) -> Topic:
        """Words in no order, as those of a query are. Unless they have weights, each counts as an adjacent one."""
        weights = words if isinstance(words, Mapping) else dict.fromkeys(words, sum(WINDOWS.values()))
        return Topic(weights, self._vector, self._walks.dimensions)

    def rank_in(self, words: tuple[Word, ...], topic: Topic, doubt: float, count: float) -> Ranking:
        """The senses of one mention, in a topic that may hold its word. `count` takes the place of COUNT."""
        entries, _, _, numbers = self._senses(words)
        priors = _priors(entries, count)
        if not numbers:
            return ranking_of(entries, priors)
        context, weight = topic.without(words[0])
        vectors = [vector for entry in entries if (vector := self._vector(entry.synset))]
        related = np.array([gathered_sum(context, *vector[:2]) for vector in vectors])
        commonness = np.array([self._commonness(entry.synset) for entry in entries])
        return ranking_of(entries, (priors + _weighed(related, commonness, np.array(weight), doubt)).tolist())

    def _find_vector(self, node: int) -> Vector | None:
        if (number := self._walks.stored.number(node)) < 0:
            return None
        [vector] = self._walks.shards.fetch([number])
        return Vector(vector.dimensions, vector.weights.astype(np.float32))

    def _find_commonness(self, node: int) -> float:
        return gathered_sum(self._common, *vector[:2]) if (vector := self._vector(node)) else 0

    def _evidence(self, mentions: Sequence[Mention], senses: Sequence[_Senses], wanted: range) -> Scores:
        """What the context adds to the score of each sense that has a vector to be judged by."""
        sizes = np.zeros(len(mentions), int)
        sizes[wanted.start : wanted.stop] = [len(senses[place].vectors) for place in wanted]
        if not sizes.any():
            return np.zeros(0)
        words = [
            sense.word_vector if mention.informative else -1 for mention, sense in zip(mentions, senses, strict=True)
        ]
        rows = np.fromiter(chain(words, *(senses[place].vectors for place in wanted)), int)
        block, rows[rows >= 0] = self._cache.fetch(rows[rows >= 0])
        _, names = np.unique([mention.words[0].node for mention in mentions], return_inverse=True)
        multiply = context_products
        self._ranked += len(wanted)
        if self._ranked >= _COMPILED_MENTIONS:
            from wordwalk.vectors.kernels import compiled_context_products as multiply
        (related, commonness), others = multiply(
            block,
            (rows[: len(words)], names),
            (np.append(0, sizes.cumsum()), rows[len(words) :]),
            (tuple(min(reach, len(words)) for reach in WINDOWS), tuple(WINDOWS.values())),
            self._common,
        )
        return _weighed(related, commonness, others.repeat(sizes), DOUBT)


def _priors(entries: Sequence[Entry], count: float) -> list[float]:
    return [count * math.log(entry.tagged + 1) + RANK * math.log(entry.number) for entry in entries]


def _weighed(related: Scores, commonness: Scores, weight: Scores, doubt: float) -> Scores:
    """What a context of this weight adds to senses' scores, given their products with it and with common words."""
    weight = np.where(weight > 1e-6, weight, 0)
    mean = (related / weight.clip(1e-6)).clip(0)
    evidence = CONTEXT * np.log(_FLOOR + mean) + COMMONNESS * np.log(_FLOOR + commonness)
    weighed: Scores = evidence * weight / (weight + doubt).clip(1e-6)
    return weighed


class Topic:
    """The weighted sum of some words' vectors."""

    def __init__(
        self, weights: Mapping[Word, float], vector_of: Callable[[int], Vector | None], dimensions: int
    ) -> None:
        self._vector_of, self._sum = vector_of, np.zeros(dimensions, np.float32)
        self._weights = {word.node: weight for word, weight in weights.items() if vector_of(word.node)}
        for node, weight in self._weights.items():
            self._add(self._sum, node, weight)

    def _add(self, dense: NDArray[np.float32], node: int, weight: float) -> None:
        if vector := self._vector_of(node):
            np.add.at(dense, vector.dimensions, vector.weights * np.float32(weight))

    def without(self, word: Word) -> tuple[NDArray[Any], float]:
        """The sum of the other words, and their weight. A word is no evidence about itself."""
        others, weight = self._sum.copy(), self._weights.get(word.node, 0)
        self._add(others, word.node, -weight)
        return others, sum(self._weights.values()) - weight

    def cosines(self, words: Sequence[Word | None]) -> Scores:
        """NaN for a word that has no vector."""
        unit: NDArray[Any] = self._sum / max(math.sqrt(np.square(self._sum).sum()), 1e-9)
        vectors = (word and self._vector_of(word.node) for word in words)
        return np.array([gathered_sum(unit, *vector[:2]) if vector else np.nan for vector in vectors])


class _Senses(NamedTuple):
    """A mention's senses, with their scores before any context."""

    entries: list[Entry]
    priors: list[float]
    # The stored vector of its word, or -1, and those of its senses if there is a choice and each has one.
    word_vector: int
    vectors: list[int]


class Candidate(NamedTuple):
    synset: str
    sense_key: str
    gloss: str
    confidence: float


class Annotation(NamedTuple):
    text: str
    # A span counts the characters of plain text, or else tagged tokens. Its end is exclusive.
    start: int
    end: int
    lemma: str
    pos: str
    synset: str
    sense_key: str
    gloss: str
    confidence: float
    runners_up: list[Candidate]

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"runners_up": [candidate._asdict() for candidate in self.runners_up]}

    def as_row(self) -> dict[str, Any]:
        row = {name: getattr(self, name) for name in ("text", "start", "end", "synset", "sense_key", "confidence")}
        return row | {"runners_up": [rival.synset for rival in self.runners_up], "gloss": self.gloss}


def disambiguator_of(store: Store, measure: str) -> Disambiguator:
    if measure not in (DEFAULT_MEASURE, BLEND):
        raise UsageError(f"Disambiguation goes by {DEFAULT_MEASURE} or {BLEND}, not {measure}. Choose one of those.")
    return store.once((Disambiguator, measure), lambda: Disambiguator(store, measure == BLEND))


class Disambiguator:
    def __init__(self, store: Store, is_blended: bool = False) -> None:
        self._store, self._is_blended = store, is_blended
        self.dictionary, self.ranker = store.shared(Dictionary), store.shared(SenseRanker)

    def _ranked(self, text: str | Iterable[Any]) -> Iterator[tuple[Mention, Ranking]]:
        if isinstance(text, bytes) or not isinstance(text, Iterable):
            raise UsageError("Pass text as a str, or a list of (text, tag) tokens.")
        if isinstance(text, str) and len(text) > MAX_TEXT:
            raise UsageError(f"A text has at most {MAX_TEXT:,} characters. Split it into several.")
        text = list(text) if self._is_blended and not isinstance(text, str) else text
        ranked = self.ranker.rank(
            text_mentions(text, self.dictionary) if isinstance(text, str) else tagged_mentions(text, self.dictionary)
        )
        if not self._is_blended:
            return ranked
        from wordwalk.text.in_context import reranked

        return reranked(self._store, ranked, text_passages(text) if isinstance(text, str) else tagged_passages(text))

    def annotate(self, text: str | Iterable[Any]) -> Iterator[Annotation]:
        describe = self.dictionary.describe
        for mention, [(best, confidence), *others] in self._ranked(text):
            runners_up = [Candidate(*describe(entry)[2:], round(chance, 4)) for entry, chance in others[:RUNNERS_UP]]
            yield Annotation(*mention[:3], *describe(best), round(confidence, 4), runners_up)

    def annotations(self, text: str | Iterable[Any]) -> list[Annotation]:
        with without_collecting():
            return list(self.annotate(text))

    def annotate_with_progress(self, text: str) -> Iterator[Annotation]:
        with progress_bar("Disambiguating", "characters", len(text)) as bar:
            for annotation in self.annotate(text):
                yield annotation
                bar.update(annotation.end - bar.n)
            bar.update(len(text) - bar.n)
