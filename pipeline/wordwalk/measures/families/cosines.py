"""relatedness, similarity and the user's own models with `lift`: the cosine of two stored vectors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from wordwalk.io.database import literal
from wordwalk.io.progress import advance
from wordwalk.lexicon.terms import Reading, Tokens
from wordwalk.measures.measure import SCORE_PLACES, Measure, Places, Ranked, Scorer, Scores, Settings
from wordwalk.measures.walk_scorers import JoinScorer, Powers, ProductScorer
from wordwalk.vectors.nearest import Nearest
from wordwalk.vectors.vector import pair_products
from wordwalk.walk.term_walks import PENDING
from wordwalk.warehouse.snapshot import Part, named_parts
from wordwalk.warehouse.store import Store, as_numpy, each_in_parallel

PLACE = 0
_DESCRIPTIONS = {
    "relatedness": "Association, as of coffee and cup",
    "similarity": "Interchangeability, as of cup and mug",
}
# Importing numba takes as long as it saves on this many pairs of vectors.
_COMPILED_PAIRS = 40_000
# A batch holds two blocks at a time, each of at most this many entries.
_BLOCK_ENTRIES = 50_000_000
_PAIRS_AT_ONCE = 50_000


def measures(parts: Mapping[str, Part]) -> list[Measure]:
    models = {model: part for model, part in named_parts(parts, "walks").items() if part.settings["lift"]}
    return [_measure(model, models.get(model)) for model in _DESCRIPTIONS | models]


def _measure(model: str, part: Part | None) -> Measure:
    pending = literal(PENDING.format(model)) if part and part.facts.get("pending") else "null"
    return Measure(
        model, "0 to 1", _DESCRIPTIONS.get(model, f"Cosine in your model {model}"), f"walks-{model}", _scorer,
        "measures/cosines", "walks.walk_cosine('_pairs', '_entries')", model=model, has_exact=True,
        sql_values={"model": literal(model), "pending": pending},
        sql_checks={} if part else {"false": f"The warehouse lacks {model}. Run `wordwalk build --model {model}`."},
    )  # fmt: skip


def cosine_scorer(store: Store, model: str) -> Scorer:
    return store.once((CosineScorer, model), lambda: CosineScorer(store, _measure(model, None), {}, Powers()))


def _scorer(store: Store, measure: Measure, settings: Settings) -> Scorer:
    return JoinScorer(store, measure, settings) if "exact" in settings else cosine_scorer(store, measure.name)


class CosineScorer(ProductScorer):
    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        """The array form of this family's MEASURE_scores.

        A term is a sum of stored vectors, so the product of two terms is a sum of products of those, and so is a term's
        length. No phrase's own vector is ever made.
        """
        if self.walks.is_pending or not self.walks.has_levels or not len(firsts):
            return super().scores(readings, firsts, seconds)
        sizes = np.array([len(reading.nodes) for reading in readings])
        numbers = self.walks.stored.numbers(
            np.fromiter(chain.from_iterable(reading.nodes for reading in readings), int)
        )
        shares = np.fromiter(chain.from_iterable(reading.shares for reading in readings), float)
        pooled = np.flatnonzero(sizes > 1)
        lefts, rights = np.concatenate([firsts, pooled]), np.concatenate([seconds, pooled])
        # Each pair of terms becomes a run of pairs of their nodes.
        runs = sizes[lefts] * sizes[rights]
        pair = np.arange(len(runs)).repeat(runs)
        left, right = np.divmod(np.arange(len(pair)) - (runs.cumsum() - runs)[pair], sizes[rights][pair])
        starts = sizes.cumsum() - sizes
        left, right = left + starts[lefts][pair], right + starts[rights][pair]
        cosines = self._stored_cosines(numbers[left], numbers[right], len(firsts))
        products = np.bincount(pair, cosines * shares[left] * shares[right])
        lengths = np.ones(len(readings))
        lengths[pooled] = np.sqrt(products[len(firsts) :])
        scores: Scores = (products[: len(firsts)] / (lengths[firsts] * lengths[seconds])).clip(0).round(SCORE_PLACES)
        return scores

    def _stored_cosines(self, firsts: NDArray[np.integer], seconds: NDArray[np.integer], steps: int) -> Scores:
        """The cosines of pairs of stored vectors. Each distinct pair is scored once, and memory stays bounded."""
        codes = (np.maximum(firsts, seconds).astype(np.int64) << 32) + np.minimum(firsts, seconds)
        codes, repeats = np.unique(codes, return_inverse=True)
        numbers, rows = np.unique(np.concatenate([codes & 0xFFFFFFFF, codes >> 32]), return_inverse=True)
        lefts, rights = rows.reshape(2, -1)
        multiply = pair_products
        if len(codes) >= _COMPILED_PAIRS:
            from wordwalk.vectors.kernels import compiled_pair_products as multiply
        size = _BLOCK_ENTRIES // self.walks.settings["keep"]
        cosines = np.empty(len(codes))
        for first in range(0, len(numbers), size):
            held = self.walks.shards.block(numbers[first : first + size])
            for second in range(first, len(numbers), size):
                pairs = np.flatnonzero((lefts // size == first // size) & (rights // size == second // size))
                if second == first:
                    other, places = held, rights[pairs] - first
                else:
                    used, places = np.unique(rights[pairs], return_inverse=True)
                    other = self.walks.shards.block(numbers[used]) if len(pairs) else held

                def score(span: slice) -> None:
                    dense = np.zeros(self.walks.dimensions)
                    cosines[pairs[span]] = multiply(held, other, lefts[pairs[span]] - first, places[span], dense)  # noqa: B023

                each_in_parallel(score, [slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(pairs), _PAIRS_AT_ONCE)])
                advance(steps * len(pairs) // len(codes))
        return cosines[repeats]

    def stored_neighbors(self, reading: Reading) -> tuple[Iterable[Ranked], bool]:
        self.walks.require_stored()
        if (listed := self.walks.neighbor_list(reading)) is None:
            return (), False
        words, scores = self.store.shared(Tokens), (billionths / 1e9 for billionths in listed.billionths)
        return (
            Ranked(words.word(token), score, token) for token, score in zip(listed.tokens, scores, strict=True)
        ), listed.whole

    def neighbors(self, reading: Reading, k: int, pos: str | None) -> Iterator[Ranked]:
        """The array form of the `searched_neighbors` macro."""
        nearest, tokens, rows = self.store.once((Nearest, self.walks.model), self._open_search)
        words = self.store.shared(Tokens)
        allowed = (
            None
            if pos is None
            else self.store.once((self, pos), lambda: np.bincount(rows, words.have(tokens, pos)) > 0)
        )
        found, cosines = nearest.search(self.walks.of([reading])[0], k, allowed)
        # Synonyms may share a vector. The tokens are in the order of their rows.
        starts, ends = rows.searchsorted(found), rows.searchsorted(found, "right")
        counts = ends - starts
        listed = tokens[np.arange(counts.sum()) + (ends - counts.cumsum()).repeat(counts)]
        scores = cosines.round(SCORE_PLACES).repeat(counts)
        best = np.lexsort((listed, -scores))[: np.count_nonzero(scores > 0)]
        return map(Ranked, words.all(listed[best]), scores[best].tolist(), listed[best].tolist())

    def _open_search(self) -> tuple[Nearest, NDArray[np.int32], Places]:
        """The search among the vectors of the words that may be listed, those words' tokens, and each one's row."""
        part, postings = f"neighbors-{self.walks.model}", None
        if self.walks.has_levels and part in self.store.snapshot.parts:
            listed, postings = self.store.read("listed", part), self.store.read("postings", part)
        else:
            query = "select token, vector from listed_tokens join starts on node = token where model = ? order by 2, 1"
            listed = self.store.database.arrow(query, [self.walks.model])
        numbers, rows = np.unique(as_numpy(listed["vector"]), return_inverse=True)
        return (
            Nearest(self.walks.shards.block, numbers, postings, self.walks.dimensions),
            as_numpy(listed["token"]),
            rows,
        )

    def listed_words(self) -> list[Reading]:
        self.walks.require_stored()
        return super().listed_words()
