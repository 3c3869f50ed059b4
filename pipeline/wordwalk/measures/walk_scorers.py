"""What the measures that compare two walks share: products in arrays, and joins in SQL."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import NoScore, UsageError
from wordwalk.explaining.evidence import Evidence
from wordwalk.io.progress import advance
from wordwalk.lexicon.reading import Reading
from wordwalk.measures.measure import SCORE_PLACES, Measure, Places, Scorer, Scores, Settings, rounded
from wordwalk.vectors.vector import Vector
from wordwalk.walk.term_walks import walks_of
from wordwalk.warehouse.snapshot import LEXICON
from wordwalk.warehouse.store import Store

if TYPE_CHECKING:
    from scipy import sparse

# Entries held at once: those of the terms that stay in memory, and of the terms that stream past them.
_HELD_ENTRIES = 60_000_000
_STREAMED_ENTRIES = 4_000_000
_CACHED_ENTRIES = 20_000_000
_MATRIX_BLOCK = 2500
_DENSE_SHARE = 0.01
# The most entries that one query joins.
_TILE_ENTRIES = 3_000_000


class Powers(NamedTuple):
    """factor × Σ p^first q^second, after scaling p and q to 1 in the given norm."""

    first: float = 1
    second: float = 1
    norm: float = 2
    factor: float = 1


class Operand(NamedTuple):
    dimensions: NDArray[np.integer]
    values: NDArray[np.floating]
    # The scale stands apart from the values, which can then stay as they were stored.
    scale: float


class WalkScorer(Scorer):
    # A divergence is no sum over shared nodes, so its explanation shows the walks' overlap instead.
    powers, explained = Powers(0.5, 0.5), "overlap"

    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        super().__init__(store, measure, settings)
        self.walks = walks_of(store, measure.model or str(settings["model"]), "exact" in settings)
        self._entries_each: int = self.walks.nodes // 3 + 1 if self.walks.exact else self.walks.settings["keep"]
        if (self.walks.settings["lift"] is None) != (measure.model is None):
            raise UsageError(
                f"{measure.name} does not fit that model. A model with `lift` is a measure of its own, by name."
            )

    def refusal(self, reading: Reading) -> NoScore | None:
        return self.walks.refusal(reading)

    def holds(self, reading: Reading) -> bool:
        return self.walks.is_stored(self.walks.with_stand_ins(reading))

    def explain(self, terms: Sequence[Reading], into: Evidence) -> None:
        from wordwalk.measures.walk_evidence import WalkExplainer

        into.shared_kind = f"Where both walks go, by share of the {self.explained}"
        WalkExplainer(self.store, self.walks, self._overlap, terms, into).explain()

    def _overlap(self, first: Vector, second: Vector) -> tuple[NDArray[np.integer], Scores]:
        """The nodes in both, and what each adds to the score, but for a common factor. -1 is all the kinds of word."""
        shared, in_first, in_second = np.intersect1d(
            first.dimensions, second.dimensions, assume_unique=True, return_indices=True
        )
        p, q = first.weights[in_first].astype(float), second.weights[in_second].astype(float)
        nodes, parts = self.walks.node_of(shared), p**self.powers.first * q**self.powers.second
        if (
            self.walks.settings.get("kinds")
            and (are_kinds := nodes < self.store.snapshot.part(LEXICON).facts["synsets"]).any()
        ):
            return np.append(-1, nodes[~are_kinds]), np.append(parts[are_kinds].sum(), parts[~are_kinds])
        return nodes, parts


class ProductScorer(WalkScorer):
    """The array form of the `power_product` macro."""

    explained = "score"

    def __init__(self, store: Store, measure: Measure, settings: Settings, powers: Powers) -> None:
        super().__init__(store, measure, settings)
        self.powers = powers
        self._threads = threading.local()
        self._operand = lru_cache(_CACHED_ENTRIES // self._entries_each)(
            lambda reading, power: self.operands([reading], power)[0]
        )

    def in_stored_order(self, readings: list[Reading]) -> list[Reading]:
        return sorted(readings, key=self.walks.place)

    def unit_vectors(self, readings: Sequence[Reading]) -> sparse.csr_array:
        from scipy import sparse

        if self.powers != Powers():
            return super().unit_vectors(readings)
        rows = self.sparse_rows(readings)
        entries = rows.data.astype(np.float32), self.walks.node_of(rows.indices), rows.indptr
        return sparse.csr_array(entries, shape=(len(readings), self.walks.nodes)).sorted_indices()

    def operands(self, readings: Sequence[Reading], power: float = 1) -> list[Operand]:
        operands = []
        for chunk in _chunks(np.arange(len(readings)), _STREAMED_ENTRIES // self._entries_each):
            for dimensions, weights, _ in self.walks.of([readings[place] for place in chunk]):
                exact = weights.astype(np.float64, copy=False)
                size = np.sqrt(exact @ exact) if self.powers.norm == 2 else exact.sum()
                operands.append(Operand(dimensions, weights if power == 1 else exact**power, float(size**-power)))
        return operands

    def score(self, first: Reading, second: Reading) -> float:
        [product] = self._products([self._operand(first, self.powers.first)], self._operand(second, self.powers.second))
        return rounded(max(product, 0))

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        """Holds a block of first terms while their second terms stream past, so memory stays bounded."""
        order = np.argsort([self.walks.place(reading) for reading in readings], kind="stable")
        rank = np.argsort(order)
        firsts, seconds = rank[firsts], rank[seconds]
        if self.powers.first == self.powers.second:
            firsts, seconds = np.minimum(firsts, seconds), np.maximum(firsts, seconds)

        def load(ranks: Places, power: float) -> dict[int, Operand]:
            return dict(zip(ranks.tolist(), self.operands([readings[at] for at in order[ranks]], power), strict=True))

        scores = np.empty(len(firsts))
        # Powered values take half as much memory again.
        room = _HELD_ENTRIES // self._entries_each * 2 // (2 if self.powers.first == 1 else 3)
        for block in _chunks(np.unique(firsts), room):
            held = load(block, self.powers.first)
            pairs = np.flatnonzero((firsts >= block[0]) & (firsts <= block[-1]))
            pairs = pairs[np.argsort(seconds[pairs])]
            partners, bounds = np.unique(seconds[pairs], return_index=True)
            spans = pairwise([*bounds.tolist(), len(pairs)])
            operands = [held[first] for first in firsts[pairs].tolist()]
            products: list[float] = []
            for chunk in _chunks(partners, _STREAMED_ENTRIES // self._entries_each):
                for partner, (start, end) in zip(load(chunk, self.powers.second).values(), spans, strict=False):
                    products += self._products(operands[start:end], partner)
                    advance(end - start)
            scores[pairs] = products
            del held, operands
        return scores.clip(0).round(SCORE_PLACES)

    def matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> Scores:
        scores = np.empty((len(rows), len(columns)))
        for top in range(0, len(rows), _MATRIX_BLOCK):
            left = self.sparse_rows(rows[top : top + _MATRIX_BLOCK], self.powers.first)
            for side in range(0, len(columns), _MATRIX_BLOCK):
                right = self.sparse_rows(columns[side : side + _MATRIX_BLOCK], self.powers.second)
                scores[top : top + _MATRIX_BLOCK, side : side + _MATRIX_BLOCK] = _all_products(left, right)
        scores *= self.powers.factor
        return scores.clip(0, out=scores).round(SCORE_PLACES, out=scores)

    def sparse_rows(self, readings: Sequence[Reading], power: float = 1) -> sparse.csr_array:
        """A row for each term and a column for each dimension, scaled as the measure scales them."""
        from scipy import sparse

        if not readings:
            return sparse.csr_array((0, self.walks.dimensions))
        operands = self.operands(readings, power)
        values = np.concatenate([operand.values * np.float64(operand.scale) for operand in operands])
        dimensions = np.concatenate([operand.dimensions for operand in operands])
        ends = np.cumsum([0, *(len(operand.dimensions) for operand in operands)], dtype=np.int32)
        return sparse.csr_array((values, dimensions, ends), shape=(len(operands), self.walks.dimensions))

    def _products(self, firsts: Sequence[Operand], second: Operand) -> list[float]:
        """Spreads `second` over a dense array, from which each of `firsts` gathers."""
        # Taken out while in use, so that an interrupt cannot leave entries behind for the next call.
        dense = self._threads.__dict__.pop("dense", None)
        if dense is None:
            dense = np.zeros(self.walks.dimensions)
        spread = second.dimensions.astype(np.intp)
        dense[spread] = second.values
        factor = self.powers.factor * second.scale
        products = [float(dense.take(first.dimensions).dot(first.values)) * first.scale * factor for first in firsts]
        dense[spread] = 0
        self._threads.dense = dense
        return products


class JoinScorer(WalkScorer):
    """Scores by SQL: the KL family, and the cosine models on whole vectors."""

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        scores, call = np.empty(len(firsts)), self.measure.call(self.settings)
        for tile in _tiles(firsts, seconds, max(_TILE_ENTRIES // self._entries_each, 2)):
            places = np.union1d(firsts[tile], seconds[tile])
            entries = _entries(places, self.walks.of([readings[place] for place in places.tolist()]))
            scores[tile] = self.scores_in_sql(call, firsts[tile], seconds[tile], _entries=entries)
        return scores


def _all_products(left: sparse.csr_array, right: sparse.csr_array) -> Scores:
    """Nodes that many terms share go through BLAS, which is then quicker than a sparse product."""
    left, right = left.tocsc(), right.tocsc()
    crowded = np.diff(left.indptr) / left.shape[0] * np.diff(right.indptr) / right.shape[0] > _DENSE_SHARE
    products: Scores = (left[:, ~crowded] @ right[:, ~crowded].T).toarray()
    for nodes in _chunks(np.flatnonzero(crowded), _MATRIX_BLOCK):
        products += left[:, nodes].toarray() @ right[:, nodes].toarray().T
    return products


def _chunks(places: Places, size: int) -> Iterator[Places]:
    return (places[first : first + size] for first in range(0, len(places), size))


def _tiles(firsts: Places, seconds: Places, room: int) -> Iterator[Places]:
    """Groups of at most `room` pairs that use at most `room` terms between them."""
    tile: list[int] = []
    terms: set[int] = set()
    order = np.lexsort((seconds, firsts))
    for pair, first, second in zip(order.tolist(), firsts[order].tolist(), seconds[order].tolist(), strict=True):
        if len(tile) == room or len(terms) + (first not in terms) + (second not in terms) > room:
            yield np.array(tile)
            tile, terms = [], set()
        tile.append(pair)
        terms.update((first, second))
    if tile:
        yield np.array(tile)


def _entries(ids: Places, vectors: Sequence[Vector]) -> pa.Table:
    """Vectors in the shape that `term_entries` gives."""
    ids32 = ids.astype(np.int32)
    dropped = np.array([vector.dropped for vector in vectors], np.float32)
    table = pa.table(
        {
            "id": np.concatenate([ids32, ids32.repeat([len(vector.dimensions) for vector in vectors])]),
            "node": np.concatenate([np.full_like(ids32, -1), *(vector.dimensions for vector in vectors)]),
            "weight": np.concatenate([dropped, *(vector.weights for vector in vectors)]),
        }
    )
    # DuckDB gives each batch to one thread.
    return pa.Table.from_batches(table.to_batches(max_chunksize=122_880))
