"""Walk measures that are sparse dot products, in arrays: the fast twin of the `power_product` macro."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import NoScore
from wordwalk.measures import SCORE_PLACES, rounded
from wordwalk.progress import advance
from wordwalk.query.scorer import Places, Scorer, Scores
from wordwalk.query.terms import Reading
from wordwalk.query.walks import Walks

if TYPE_CHECKING:
    from scipy import sparse

# Entries held at once: those of the terms that stay in memory, and of the terms that stream past them.
_HELD_ENTRIES = 60_000_000
_STREAMED_ENTRIES = 4_000_000
_CACHED_ENTRIES = 20_000_000
_MATRIX_BLOCK = 2500
_DENSE_SHARE = 0.01


class Powers(NamedTuple):
    """factor × Σ p^first q^second, after scaling p and q to 1 in the given norm."""

    first: float = 1
    second: float = 1
    norm: float = 2
    factor: float = 1


class Operand(NamedTuple):
    nodes: NDArray[np.int32]
    values: NDArray[np.floating]
    # Kept apart from the values, which can then stay as they were stored.
    scale: float


class ProductScorer(Scorer):
    def __init__(self, walks: Walks, powers: Powers) -> None:
        self.walks = walks
        self.powers = powers
        self._threads = threading.local()
        self._keep = walks.settings["keep"]
        self._operand = lru_cache(_CACHED_ENTRIES // self._keep)(
            lambda reading, power: self.operands([reading], power)[0]
        )

    def refusal(self, reading: Reading) -> NoScore | None:
        return self.walks.refusal(reading)

    def holds(self, reading: Reading) -> bool:
        return self.walks.is_stored(reading)

    def operands(self, readings: Sequence[Reading], power: float = 1) -> list[Operand]:
        operands = []
        for chunk in _chunks(np.arange(len(readings)), _STREAMED_ENTRIES // self._keep):
            for nodes, weights, _ in self.walks.of([readings[place] for place in chunk]):
                exact = weights.astype(np.float64)
                size = np.sqrt(exact @ exact) if self.powers.norm == 2 else exact.sum()
                operands.append(Operand(nodes, weights if power == 1 else exact**power, float(size**-power)))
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
        room = _HELD_ENTRIES // self._keep * 2 // (2 if self.powers.first == 1 else 3)
        for block in _chunks(np.unique(firsts), room):
            held = load(block, self.powers.first)
            pairs = np.flatnonzero((firsts >= block[0]) & (firsts <= block[-1]))
            pairs = pairs[np.argsort(seconds[pairs])]
            partners, bounds = np.unique(seconds[pairs], return_index=True)
            spans = pairwise([*bounds.tolist(), len(pairs)])
            operands = [held[first] for first in firsts[pairs].tolist()]
            products: list[float] = []
            for chunk in _chunks(partners, _STREAMED_ENTRIES // self._keep):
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
        """A row for each term and a column for each node, scaled as the measure scales them."""
        from scipy import sparse

        operands = self.operands(readings, power)
        values = np.concatenate([operand.values * np.float64(operand.scale) for operand in operands])
        nodes = np.concatenate([operand.nodes for operand in operands])
        ends = np.cumsum([0, *(len(operand.nodes) for operand in operands)], dtype=np.int32)
        return sparse.csr_array((values, nodes, ends), shape=(len(operands), self.walks.dimensions))

    def _products(self, firsts: Sequence[Operand], second: Operand) -> list[float]:
        """Spreads `second` over a dense array, from which each of `firsts` gathers."""
        # Taken out while in use, so that an interrupt cannot leave entries behind for the next call.
        dense = self._threads.__dict__.pop("dense", None)
        if dense is None:
            dense = np.zeros(self.walks.dimensions)
        nodes = second.nodes.astype(np.intp)
        dense[nodes] = second.values
        factor = self.powers.factor * second.scale
        products = [float(dense.take(first.nodes).dot(first.values)) * first.scale * factor for first in firsts]
        dense[nodes] = 0
        self._threads.dense = dense
        return products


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
