"""Nearest vectors by cosine: candidates from the heaviest entries alone, then exact scores for those."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wordwalk.io.compiling import kernel
from wordwalk.vectors.shards import Vector

# Entries of each candidate and of each query that the first pass uses, and how many it hands on.
INDEXED_ENTRIES = 100
QUERY_ENTRIES = 100
CANDIDATES = 250
Sparse = tuple[NDArray[np.uint64], NDArray[np.unsignedinteger], NDArray[np.float32]]


class Search:
    def __init__(self, read: Callable[[], Iterable[Vector]], nodes: int) -> None:
        """`read` gives the candidates. It is called twice, so that they are held only in compact form."""
        used, lengths, heaviest = np.zeros(nodes, bool), [], []
        for vector in read():
            used[vector.nodes] = True
            lengths.append(len(vector.nodes))
            heaviest.append(_heaviest(vector, INDEXED_ENTRIES))
        # Nodes that no candidate has all map to one spare dimension.
        self._size = int(used.sum()) + 1
        self._dimension = np.where(used, used.cumsum() - 1, self._size - 1).astype(np.min_scalar_type(self._size))
        offsets = np.cumsum([0, *(len(vector.nodes) for vector in heaviest)])
        dimensions = self._dimension[np.concatenate([vector.nodes for vector in heaviest])].astype(np.int32)
        weights = np.concatenate([vector.weights for vector in heaviest])
        postings = sparse.csr_array((weights, dimensions, offsets), shape=(len(lengths), self._size)).tocsc()
        self._postings = (postings.indptr.astype(np.uint64), postings.indices.astype(np.uint32), postings.data)
        del heaviest

        ends = np.cumsum([0, *lengths], dtype=np.uint64)
        self._rows = (ends, np.empty(ends[-1], self._dimension.dtype), np.empty(ends[-1], np.float32))
        self._norms = np.empty(len(lengths))
        for row, vector in enumerate(read()):
            self._rows[1][ends[row] : ends[row + 1]] = self._dimension[vector.nodes]
            self._rows[2][ends[row] : ends[row + 1]] = vector.weights
            self._norms[row] = np.linalg.norm(vector.weights.astype(float))

    @property
    def exhaustive(self) -> bool:
        """Whether every row is a candidate, as in an index of a short vocabulary."""
        return len(self._norms) <= CANDIDATES

    def closest(self, queries: Sequence[Vector]) -> Iterable[tuple[NDArray[np.int64], NDArray[np.float64]]]:
        """For each query, its candidates' rows and their exact cosines, in no order."""
        totals, dense = np.zeros(len(self._norms), np.float32), np.zeros(self._size)
        for query in queries:
            nodes, weights, _ = _heaviest(query, QUERY_ENTRIES)
            rows = _candidates(self._dimension[nodes], weights, self._postings, totals, CANDIDATES)
            products = _products(self._dimension[query.nodes], query.weights, rows, self._rows, dense)
            yield rows, products / (self._norms[rows] * np.linalg.norm(query.weights.astype(float)))


def _heaviest(vector: Vector, count: int) -> Vector:
    places = np.argpartition(vector.weights, max(len(vector.weights) - count, 0))[-count:]
    return Vector(vector.nodes[places], vector.weights[places])


@kernel
def _candidates(
    dimensions: NDArray[np.unsignedinteger],
    weights: NDArray[np.float32],
    postings: Sparse,
    totals: NDArray[np.float32],
    count: int,
) -> NDArray[np.int64]:
    """About `count` rows with the greatest partial products. `totals` is scratch space, and is left zero."""
    starts, rows, values = postings
    for place in range(len(dimensions)):
        for entry in range(starts[dimensions[place]], starts[dimensions[place] + 1]):
            totals[rows[entry]] += weights[place] * values[entry]
    # The bar rises whenever the buffer fills, so few rows are ever sorted.
    found, held, bar = np.empty(3 * count, np.int64), 0, np.float32(-np.inf)
    for row in range(len(totals)):
        if totals[row] > bar:
            found[held] = row
            held += 1
            if held == len(found):
                found[:count] = found[np.argpartition(-totals[found], count - 1)[:count]]
                held, bar = count, totals[found[count - 1]]
    best = found[:held]
    if held > count:
        best = best[np.argpartition(-totals[best], count - 1)[:count]]
    totals[:] = 0
    return best


@kernel
def _products(
    dimensions: NDArray[np.unsignedinteger],
    weights: NDArray[np.float32],
    chosen: NDArray[np.int64],
    rows: Sparse,
    dense: NDArray[np.float64],
) -> NDArray[np.float64]:
    starts, columns, values = rows
    for place in range(len(dimensions)):
        dense[dimensions[place]] = weights[place]
    products = np.empty(len(chosen))
    for place, row in enumerate(chosen):
        total = 0.0
        for entry in range(starts[row], starts[row + 1]):
            total += dense[columns[entry]] * values[entry]
        products[place] = total
    for dimension in dimensions:
        dense[dimension] = 0
    return products
