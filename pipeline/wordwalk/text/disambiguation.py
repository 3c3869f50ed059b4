"""Gives each content word of a text its sense, by how common the sense is and how related to the words around it."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from wordwalk.errors import UsageError
from wordwalk.io.progress import progress_bar
from wordwalk.lexicon.terms import Reading
from wordwalk.measures.measure import DEFAULT_MEASURE
from wordwalk.text.dictionary import Dictionary, Entry
from wordwalk.text.mentions import Mention, tagged_mentions, text_mentions
from wordwalk.vectors.shards import Vector
from wordwalk.walk.term_walks import walks_of
from wordwalk.warehouse.store import Store

# A word counts for the sum of the windows that hold it: about 1 / (distance + 2). Sliding sums make that cheap.
WINDOWS = {4: 0.16, 24: 0.047, 128: 0.013}
# The weights of ln(count + 1), ln rank, ln relatedness to the context, and ln relatedness to common words.
COUNT, RANK, CONTEXT, COMMONNESS = 0.6, -0.25, 5.0, -2.5
# A context of this weight, about two near words, counts half. A full one weighs about 7.
DOUBT = 0.4
_FLOOR = 0.001
_COMMON_VECTORS = 2048
_CACHED_ENTRIES = 80_000_000
# A sense's entry with its probability. The likeliest comes first.
Ranking = list[tuple[Entry, float]]
MAX_TEXT = 200_000_000
RUNNERS_UP = 3


class SenseRanker:
    def __init__(self, store: Store, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._walks = walks = walks_of(store, DEFAULT_MEASURE)
        part = f"walks-{DEFAULT_MEASURE}"
        # Vectors are stored commonest first. A sense that is close to them all is close to any context.
        count = min(store.snapshot.part(part).facts["vectors"], _COMMON_VECTORS)
        self._common = np.zeros(walks.dimensions)
        for nodes, weights, _ in walks.shards.fetch(range(count)):
            self._common[nodes] += weights / count
        self._vector = lru_cache(_CACHED_ENTRIES // walks.settings["keep"])(self._fetch)
        self._fixed = lru_cache(maxsize=300_000)(self._fixed_terms)

    def rank(self, mentions: Iterable[Mention], doubt: float = DOUBT) -> Iterator[tuple[Mention, Ranking]]:
        """Streams: only the widest window's mentions are held."""
        reach = max(WINDOWS)
        window: deque[Mention | None] = deque([None] * (2 * reach + 2), maxlen=2 * reach + 2)
        context = np.zeros(self._walks.dimensions)
        weights: dict[int, float] = defaultdict(float)
        total = 0.0
        for arriving in chain(mentions, repeat(None, reach)):
            window.append(arriving)
            for size, weight in WINDOWS.items():
                for mention, change in ((window[reach + 1 + size], weight), (window[reach - size], -weight)):
                    if mention and mention.informative and (vector := self._vector(mention.words[0].node)):
                        np.add.at(context, vector.nodes, vector.weights * np.float64(change))
                        weights[mention.words[0].node] += change
                        total += change
            if centre := window[reach + 1]:
                own_weight = weights[centre.words[0].node]
                yield centre, self._ranking(centre, context, own_weight, total - own_weight, doubt)

    def _ranking(
        self, mention: Mention, context: np.ndarray, own_weight: float, others_weight: float, doubt: float
    ) -> Ranking:
        """A word is no evidence about itself, so its own part of the context is taken out again."""
        entries = [entry for word in mention.words for entry in self._dictionary.entries(word.node)]
        if len(entries) == 1:
            return [(entries[0], 1.0)]
        informed = others_weight > 1e-6 and all(self._vector(entry.synset) for entry in entries)
        scores = []
        for entry in entries:
            score = COUNT * math.log(entry.tagged + 1) + RANK * math.log(entry.number)
            if informed and (vector := self._vector(entry.synset)):
                with_own, commonness = self._fixed(entry.synset, mention.words[0].node)
                related = (context.take(vector.nodes) @ vector.weights - own_weight * with_own) / others_weight
                evidence = CONTEXT * math.log(_FLOOR + max(related, 0)) + COMMONNESS * math.log(_FLOOR + commonness)
                score += evidence * others_weight / (others_weight + doubt)
            scores.append(score)
        odds = [math.exp(score - max(scores)) for score in scores]
        whole = sum(odds)
        return sorted(((entry, odd / whole) for entry, odd in zip(entries, odds, strict=True)), key=lambda row: -row[1])

    def _fetch(self, node: int) -> Vector | None:
        """None outside the vocabulary that was walked."""
        reading = Reading.of_node(node)
        return self._walks.of([reading])[0] if self._walks.is_stored(reading) else None

    def _fixed_terms(self, synset: int, word: int) -> tuple[float, float]:
        """A sense's cosine with its word, and its mean cosine with common words."""
        sense, whole = self._vector(synset), self._vector(word)
        assert sense is not None
        commonness = float(self._common.take(sense.nodes) @ sense.weights)
        if whole is None:
            return 0, commonness
        places = whole.nodes.searchsorted(sense.nodes).clip(max=len(whole.nodes) - 1)
        shared = whole.nodes[places] == sense.nodes
        return float(whole.weights[places[shared]].astype(float) @ sense.weights[shared]), commonness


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

    def annotate_with_progress(self, text: str) -> Iterator[Annotation]:
        with progress_bar("Disambiguating", "characters", len(text)) as bar:
            for annotation in self.annotate(text):
                yield annotation
                bar.update(annotation.end - bar.n)
            bar.update(len(text) - bar.n)
