"""Gives each content word of a text its sense, by how common the sense is and how related to the words around it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from wordwalk.errors import UsageError
from wordwalk.io.collecting import without_collecting
from wordwalk.io.progress import progress_bar
from wordwalk.measures.measure import DEFAULT_MEASURE, Scores
from wordwalk.text.dictionary import Dictionary, Entry, Word
from wordwalk.text.mentions import Mention, tagged_mentions, text_mentions
from wordwalk.vectors.context import BlockCache, context_products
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
_CACHED_ENTRIES = 100_000_000
_CHUNK = 20_000
# Importing numba takes as long as it saves on this many mentions.
_COMPILED_MENTIONS = 3000
# A sense's entry with its probability. The likeliest comes first.
Ranking = list[tuple[Entry, float]]
MAX_TEXT = 200_000_000
RUNNERS_UP = 3


class SenseRanker:
    def __init__(self, store: Store, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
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
        self._ranked = 0

    def rank(self, mentions: Iterable[Mention], doubt: float = DOUBT) -> Iterator[tuple[Mention, Ranking]]:
        """Streams: only a chunk of mentions is held, with the widest window's on either side."""
        stream, reach = iter(mentions), max(WINDOWS)
        held, done = list(islice(stream, _CHUNK)), 0
        while len(held) > done:
            held += (ahead := list(islice(stream, reach)))
            end = len(held) - len(ahead)
            yield from zip(held[done:end], self._rankings(held, range(done, end), doubt), strict=True)
            held, done = held[end - reach :] + list(islice(stream, _CHUNK)) if ahead else [], reach

    def _find_senses(self, words: tuple[Word, ...]) -> _Senses:
        entries = [entry for word in words for entry in self._dictionary.entries(word.node)]
        priors = [COUNT * math.log(entry.tagged + 1) + RANK * math.log(entry.number) for entry in entries]
        word, *vectors = map(self._walks.stored.number, [words[0].node, *(entry.synset for entry in entries)])
        return _Senses(entries, priors, word, vectors if len(vectors) > 1 and min(vectors) >= 0 else [])

    def _rankings(self, mentions: Sequence[Mention], wanted: range, doubt: float) -> Iterator[Ranking]:
        senses = [self._senses(mention.words) for mention in mentions]
        evidence = iter(self._evidence(mentions, senses, wanted, doubt).tolist())
        for entries, priors, _, vectors in senses[wanted.start : wanted.stop]:
            scores = [prior + next(evidence) for prior in priors] if vectors else priors
            best = max(scores)
            odds = [math.exp(score - best) for score in scores]
            whole = sum(odds)
            yield sorted(zip(entries, [odd / whole for odd in odds], strict=True), key=itemgetter(1), reverse=True)

    def _evidence(self, mentions: Sequence[Mention], senses: Sequence[_Senses], wanted: range, doubt: float) -> Scores:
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
        others = np.where(others > 1e-6, others, 0).repeat(sizes)
        evidence = CONTEXT * np.log(_FLOOR + (related / others.clip(1e-6)).clip(0)) + COMMONNESS * np.log(
            _FLOOR + commonness
        )
        weighed: Scores = evidence * others / (others + doubt).clip(1e-6)
        return weighed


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


class Disambiguator:
    def __init__(self, store: Store) -> None:
        self.dictionary = Dictionary(store)
        self.ranker = SenseRanker(store, self.dictionary)

    def annotate(self, text: str | Iterable[Any]) -> Iterator[Annotation]:
        if isinstance(text, bytes) or not isinstance(text, Iterable):
            raise UsageError("Pass text as a str, or a list of (text, tag) tokens.")
        if isinstance(text, str) and len(text) > MAX_TEXT:
            raise UsageError(f"A text has at most {MAX_TEXT:,} characters. Split it into several.")
        dictionary = self.dictionary
        mentions = text_mentions(text, dictionary) if isinstance(text, str) else tagged_mentions(text, dictionary)
        describe = self.dictionary.describe
        for mention, [(best, confidence), *others] in self.ranker.rank(mentions):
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
