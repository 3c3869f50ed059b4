"""Ranks each mention's senses by how common they are, and how related to the words around them."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, repeat

import numpy as np

from wordwalk.measures import DEFAULT_MEASURE
from wordwalk.query.terms import Reading
from wordwalk.session import Session
from wordwalk.text.dictionary import Dictionary, Entry
from wordwalk.text.tokens import Mention
from wordwalk.vector import Vector
from wordwalk.warehouse.layout import SHARD_SIZE

# A word counts for the sum of the windows that hold it: about 1 / (distance + 2). Sliding sums make that cheap.
WINDOWS = {4: 0.16, 24: 0.047, 128: 0.013}
# The weights of ln(count + 1), ln rank, ln relatedness to the context, and ln relatedness to common words.
COUNT, RANK, CONTEXT, COMMONNESS = 0.6, -0.25, 5.0, -2.5
# A context of this weight, about two near words, counts half. A full one weighs about 7.
DOUBT = 0.4
_FLOOR = 0.001
_CACHED_ENTRIES = 80_000_000
# A sense's entry with its probability. The likeliest comes first.
Ranking = list[tuple[Entry, float]]


class SenseRanker:
    def __init__(self, session: Session, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._walks = walks = session.scorers.walks(DEFAULT_MEASURE, False)
        part = f"walks-{DEFAULT_MEASURE}"
        # Vectors are stored commonest first. A sense that is close to them all is close to any context.
        count = min(session.store.snapshot.part(part).facts["vectors"], SHARD_SIZE)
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
                own = weights[centre.words[0].node]
                yield centre, self._ranking(centre, context, own, total - own, doubt)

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
        return sorted(((entry, own / whole) for entry, own in zip(entries, odds, strict=True)), key=lambda own: -own[1])

    def _fetch(self, node: int) -> Vector | None:
        """None outside the vocabulary that was walked."""
        reading = Reading.of_node(node)
        return self._walks.of([reading])[0] if self._walks.is_stored(reading) else None

    def _fixed_terms(self, synset: int, word: int) -> tuple[float, float]:
        """A sense's cosine with its word, and its mean cosine with common words."""
        sense, own = self._vector(synset), self._vector(word)
        assert sense is not None
        commonness = float(self._common.take(sense.nodes) @ sense.weights)
        if own is None:
            return 0, commonness
        places = own.nodes.searchsorted(sense.nodes).clip(max=len(own.nodes) - 1)
        shared = own.nodes[places] == sense.nodes
        return float(own.weights[places[shared]].astype(float) @ sense.weights[shared]), commonness
