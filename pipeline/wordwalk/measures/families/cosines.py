"""relatedness, similarity and the user's own models with `lift`: the cosine of two stored vectors."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.explaining.evidence import Evidence
from wordwalk.io.collecting import without_collecting
from wordwalk.io.database import literal
from wordwalk.io.progress import advance
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.tokens import Tokens
from wordwalk.measures.familiarity import Familiarities, familiarity_power
from wordwalk.measures.measure import (
    DEFAULT_MEASURE,
    SCORE_PLACES,
    Candidates,
    Measure,
    Places,
    Scorer,
    Scores,
    Search,
    Settings,
)
from wordwalk.measures.narrowing import Narrower, all_pairs
from wordwalk.measures.walk_scorers import JoinScorer, Operand, Powers, ProductScorer
from wordwalk.vectors.dense import Dense
from wordwalk.vectors.joined import OWN_NEIGHBORS
from wordwalk.vectors.nearest import Nearest, row_priors
from wordwalk.vectors.priors import Priors
from wordwalk.vectors.vector import Block, Vector, pair_products, weighted_sum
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
# Adding a vector to a sum takes as long as so many products.
_SUMMING_COST = 5
_PHRASES_AT_ONCE = 100_000
# Up to this many vectors are quickest fetched one by one.
_FEW_VECTORS = 200
_HELD_WORDS = 30_000


def measures(parts: Mapping[str, Part]) -> list[Measure]:
    models = {model: part for model, part in named_parts(parts, "walks").items() if part.settings["lift"]}
    return [_measure(model, models.get(model), parts.get(f"neighbors-{model}")) for model in _DESCRIPTIONS | models]


def _list_lengths(lists: Part | None) -> dict[str, int]:
    """How many first words a list holds: by score, and in the familiar order for a word and for a single sense.

    Format 1 listed by score alone, with three to spare.
    """
    facts, length = (lists.facts, lists.settings["length"] + 3) if lists else ({}, 0)
    places = facts.get("places", 0)
    return {"by_score": places or length, "of_word": places, "of_sense": facts.get("sense_places", 0)}


def _measure(model: str, part: Part | None, lists: Part | None = None) -> Measure:
    pending = literal(PENDING.format(model)) if part and part.facts.get("pending") else "null"
    return Measure(
        model, "0 to 1", _DESCRIPTIONS.get(model, f"Cosine in your model {model}"), f"walks-{model}", _scorer,
        "measures/cosines", "walks.walk_cosine('_pairs', '_entries')", model=model, has_exact=True,
        is_association=model == DEFAULT_MEASURE,
        sql_values={"model": literal(model), "pending": pending, "own_places": str(OWN_NEIGHBORS)}
        | {name: str(length) for name, length in _list_lengths(lists).items()},
        sql_checks={} if part else {"false": f"The warehouse lacks {model}. Run `wordwalk build --model {model}`."},
    )  # fmt: skip


def cosine_scorer(store: Store, model: str) -> CosineScorer:
    return store.once((CosineScorer, model), lambda: CosineScorer(store, _measure(model, None), {}, Powers()))


def _scorer(store: Store, measure: Measure, settings: Settings) -> Scorer:
    return ExactScorer(store, measure, settings) if "exact" in settings else cosine_scorer(store, measure.name)


class _Listing(NamedTuple):
    """A search among the vectors of some words that may be listed, those words' tokens, and each one's row."""

    nearest: Nearest
    tokens: NDArray[np.int32]
    rows: Places


class ExactScorer(JoinScorer):
    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        """Phrases are narrowed as they are in the stored model, where that has their words."""
        stored = cosine_scorer(self.store, self.measure.name)
        readings = [stored.narrowed([term])[0] if term.composed and stored.holds(term) else term for term in readings]
        return super().scores(readings, firsts, seconds)


class CosineScorer(ProductScorer):
    _last_among: tuple[Sequence[Reading], Any] = (), None

    def narrowed(self, readings: Sequence[Reading]) -> list[Reading]:
        """The terms, with each phrase's words leaning to the senses that suit each other."""
        readings, places = list(readings), [at for at, term in enumerate(readings) if term.composed]
        for first in range(0, len(places), _PHRASES_AT_ONCE):
            chunk = places[first : first + _PHRASES_AT_ONCE]
            with without_collecting():
                phrases = self.store.shared(Narrower).narrowed([readings[at] for at in chunk], self._node_cosines)
            for at, phrase in zip(chunk, phrases, strict=True):
                readings[at] = phrase
        return readings

    def operands(self, readings: Sequence[Reading], power: float = 1) -> list[Operand]:
        return super().operands(self.narrowed(readings), power)

    def explain(self, terms: Sequence[Reading], into: Evidence) -> None:
        super().explain(self.narrowed(terms), into)

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        """The array form of this family's MEASURE_scores.

        A term is a sum of stored vectors, so the product of two terms is a sum of products of those, and so is a term's
        length. The sums themselves are made only where terms have many parts and recur, as common foreign words do.
        """
        readings = self.narrowed(readings)
        if self.walks.is_pending or not self.walks.has_levels or not len(firsts):
            return super().scores(readings, firsts, seconds)
        sizes = np.array([len(reading.nodes) for reading in readings])
        numbers = self.walks.stored.numbers(np.fromiter(chain.from_iterable(term.nodes for term in readings), int))
        shares = np.fromiter(chain.from_iterable(reading.shares for reading in readings), float)
        pooled = np.flatnonzero(sizes > 1)
        lefts, rights = np.concatenate([firsts, pooled]), np.concatenate([seconds, pooled])
        crossed, size = sizes[lefts] @ sizes[rights], self._block_size(sizes.mean())
        # Each term is summed once, and again for each earlier block that it is paired with.
        summed = len(sizes) + min(len(firsts), len(sizes) // size * len(sizes) // 2)
        if crossed > max(_COMPILED_PAIRS, 1.5 * sizes[firsts].sum() + _SUMMING_COST * summed * sizes.mean()):
            sums = partial(self._summed_terms, sizes, numbers, shares)
            return self._cosines(sums, size, firsts, seconds, len(firsts), True).clip(0).round(SCORE_PLACES)
        pair, left, right = all_pairs(sizes[lefts], sizes[rights])
        starts = sizes.cumsum() - sizes
        left, right = left + starts[lefts][pair], right + starts[rights][pair]
        cosines = self._stored_cosines(numbers[left], numbers[right], len(firsts))
        products = np.bincount(pair, cosines * shares[left] * shares[right])
        lengths = np.ones(len(readings))
        lengths[pooled] = np.sqrt(products[len(firsts) :])
        scores: Scores = (products[: len(firsts)] / (lengths[firsts] * lengths[seconds])).clip(0).round(SCORE_PLACES)
        return scores

    def _node_cosines(self, firsts: NDArray[np.integer], seconds: NDArray[np.integer]) -> Scores:
        if self.walks.has_levels and not self.walks.is_pending:
            return self._stored_cosines(self.walks.stored.numbers(firsts), self.walks.stored.numbers(seconds), 0)
        nodes, places = np.unique(np.concatenate([firsts, seconds]), return_inverse=True)
        block = Block.of(self.walks.of(list(map(Reading.of_node, nodes.tolist()))))
        return pair_products(
            block, block, places[: len(firsts)], places[len(firsts) :], np.zeros(self.walks.dimensions)
        )

    def _summed_terms(self, sizes: Places, numbers: NDArray[np.integer], shares: Scores, terms: Places) -> Block:
        from wordwalk.vectors.sums import summed_block

        parts = np.isin(np.arange(len(sizes)), terms).repeat(sizes)
        return summed_block(self.walks.shards.block, sizes[terms], numbers[parts], shares[parts], self.walks.dimensions)

    def _block_size(self, parts: float) -> int:
        """How many rows a block may have, if each sums so many stored vectors."""
        return max(int(_BLOCK_ENTRIES / (self.walks.settings["keep"] * parts)), 1)

    def _stored_cosines(self, firsts: NDArray[np.integer], seconds: NDArray[np.integer], steps: int) -> Scores:
        return self._cosines(self._stored_block, self._block_size(1), firsts, seconds, steps)

    def _stored_block(self, numbers: NDArray[np.integer]) -> Block:
        shards = self.walks.shards
        return Block.of(shards.fetch(numbers.tolist())) if len(numbers) <= _FEW_VECTORS else shards.block(numbers)

    def _cosines(
        self,
        block_of: Callable[[NDArray[Any]], Block],
        size: int,
        firsts: NDArray[np.integer],
        seconds: NDArray[np.integer],
        steps: int,
        is_compiled: bool = False,
    ) -> Scores:
        """The cosines of pairs of numbered vectors. Each distinct pair is scored once, and memory stays bounded."""
        codes = (np.maximum(firsts, seconds).astype(np.int64) << 32) + np.minimum(firsts, seconds)
        codes, repeats = np.unique(codes, return_inverse=True)
        numbers, rows = np.unique(np.concatenate([codes & 0xFFFFFFFF, codes >> 32]), return_inverse=True)
        lefts, rights = rows.reshape(2, -1)
        multiply = pair_products
        if len(numbers) <= _FEW_VECTORS and not is_compiled:
            few = block_of(numbers)
            advance(steps)
            return multiply(few, few, lefts, rights, np.zeros(self.walks.dimensions))[repeats]
        if len(codes) >= _COMPILED_PAIRS or is_compiled:
            from wordwalk.vectors.kernels import compiled_pair_products as multiply
        cosines = np.empty(len(codes))
        for first in range(0, len(numbers), size):
            held = block_of(numbers[first : first + size])
            for second in range(first, len(numbers), size):
                pairs = np.flatnonzero((lefts // size == first // size) & (rights // size == second // size))
                if second == first:
                    other, places = held, rights[pairs] - first
                else:
                    used, places = np.unique(rights[pairs], return_inverse=True)
                    other = block_of(numbers[used]) if len(pairs) else held

                def score(span: slice) -> None:
                    dense = np.zeros(self.walks.dimensions)
                    cosines[pairs[span]] = multiply(held, other, lefts[pairs[span]] - first, places[span], dense)  # noqa: B023

                each_in_parallel(score, [slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(pairs), _PAIRS_AT_ONCE)])
                advance(steps * len(pairs) // len(codes))
        return cosines[repeats]

    def dense_vectors(self, readings: Sequence[Reading], dimensions: int) -> Dense:
        from wordwalk.vectors.projection import Projection, sample_numbers

        self.walks.require_stored()
        # Own terms are left out of the fit, so that adding some changes no other word's vector.
        numbers = sample_numbers(self.store.snapshot.part(self.measure.part).facts["vectors"])
        key = Projection, self.walks.model, dimensions
        return self.store.once(key, lambda: Projection(self.walks.shards.block(numbers), dimensions)).of(
            self.sparse_rows(readings)
        )

    def stored_neighbors(self, reading: Reading, familiar: bool) -> tuple[Candidates, float] | None:
        self.walks.require_stored()
        if (listed := self.walks.neighbor_list(reading)) is None:
            return None
        lengths = _list_lengths(self.store.snapshot.part(f"neighbors-{self.walks.model}"))
        sure = lengths[("of_sense" if self.walks.is_sense(reading) else "of_word") if familiar else "by_score"]
        return Candidates(listed.tokens, listed.billionths[None] / 1e9), np.inf if listed.whole else sure

    def candidates(self, terms: Sequence[Reading], search: Search) -> Candidates:
        """The array form of the `searched_neighbors` macro."""
        self.walks.require_stored()
        aims = [Vector(aim.dimensions, aim.values * np.float64(aim.scale)) for aim in self.operands(terms)]
        query = weighted_sum([(pull, aim) for pull, aim in zip(search.pulls, aims, strict=True) if pull])
        found = [
            self._searched(listing, query, aims, search)
            for listing in self.store.once((Nearest, self.walks.model), self._open_listings)
        ]
        return Candidates(np.concatenate([its.tokens for its in found]), np.hstack([its.scores for its in found]))

    def _searched(self, listing: _Listing, query: Vector, aims: Sequence[Vector], search: Search) -> Candidates:
        nearest, tokens, rows = listing
        allowed, priors = None, []
        if pos := search.pos:
            allowed = self.store.once(
                (nearest, pos), lambda: np.bincount(rows, self.store.shared(Tokens).have(tokens, pos)) > 0
            )
        if search.priors:
            known, power = self.store.shared(Familiarities), familiarity_power(self.measure)
            priors = [
                self.store.once((nearest, Priors), lambda: row_priors(known.priors(tokens, power), rows)),
                search.priors,
            ]
        found, cosines = nearest.search(query, aims, search.k, allowed, priors)
        # Synonyms may share a vector. The tokens are in the order of their rows.
        starts, ends = rows.searchsorted(found), rows.searchsorted(found, "right")
        counts = ends - starts
        listed = tokens[np.arange(counts.sum()) + (ends - counts.cumsum()).repeat(counts)]
        return Candidates(listed, cosines.clip(0).round(SCORE_PLACES).repeat(counts, axis=1))

    def among(self, terms: Sequence[Reading], words: Sequence[Reading]) -> Scores:
        """Words that are asked about a second time are held in memory, by dimension, unless they are very many."""
        asked, held = self._last_among
        if asked is not words or not 0 < len(words) <= _HELD_WORDS:
            self._last_among = words, None
            return super().among(terms, words)
        if held is None:
            self._last_among = words, (held := self.sparse_rows(words).tocsc())
        products = [held[:, aim.dimensions] @ (aim.values * np.float64(aim.scale)) for aim in self.operands(terms)]
        scores: Scores = np.array(products).clip(0).round(SCORE_PLACES)
        return scores

    def _open_listings(self) -> list[_Listing]:
        """WordNet's words, and apart from them the own terms."""
        part, store, tables = f"neighbors-{self.walks.model}", self.store, ("listed", "postings")
        if not (self.walks.has_levels and part in store.snapshot.parts):
            query = "select token, vector from listed_tokens join starts on node = token where model = ? order by 2, 1"
            return [self._listing(store.database.arrow(query, [self.walks.model]), None)]
        files = (
            [store.file(part, f"{name}.parquet") for name in tables],
            [store.own_file(name, part) for name in tables],
        )
        return [self._listing(listed.read(), postings.read()) for listed, postings in files if listed and postings]

    def _listing(self, listed: pa.Table, postings: pa.Table | None) -> _Listing:
        numbers, rows = np.unique(as_numpy(listed["vector"]), return_inverse=True)
        return _Listing(
            Nearest(self.walks.shards.block, numbers, postings, self.walks.dimensions), as_numpy(listed["token"]), rows
        )

    def listed_words(self) -> list[Reading]:
        self.walks.require_stored()
        return super().listed_words()
