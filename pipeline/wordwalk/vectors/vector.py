"""Sparse vectors in memory: one at a time, and many side by side."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Vector(NamedTuple):
    """Weights on some of a model's dimensions. In a model of probabilities the dimensions are the nodes."""

    dimensions: NDArray[np.integer]
    weights: NDArray[np.floating]
    # The probability that truncation dropped.
    dropped: float = 0.0


def weighted_sum(parts: Sequence[tuple[float, Vector]]) -> Vector:
    """The sum has the precision of its first part."""
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    dimensions = np.concatenate([vector.dimensions for _, vector in parts])
    weights = np.concatenate([vector.weights * np.float64(share) for share, vector in parts])
    order = dimensions.argsort(kind="stable")
    firsts = np.flatnonzero(np.diff(dimensions[order], prepend=-1))
    summed = np.add.reduceat(weights[order], firsts).astype(parts[0][1].weights.dtype)
    dropped = np.float32(sum(share * vector.dropped for share, vector in parts))
    return Vector(dimensions[order[firsts]], summed, float(dropped))


class Block(NamedTuple):
    """The rows of a sparse matrix, as compact as they are stored. A row times its scale has length 1."""

    offsets: NDArray[np.int64]
    dimensions: NDArray[np.unsignedinteger]
    values: NDArray[Any]
    scales: NDArray[np.float64]

    @classmethod
    def of(cls, vectors: Sequence[Vector]) -> Block:
        offsets = np.cumsum([0, *(len(vector.dimensions) for vector in vectors)])
        values = np.concatenate([vector.weights for vector in vectors])
        dimensions = np.concatenate([vector.dimensions for vector in vectors]).astype(np.uint32)
        return cls(offsets, dimensions, values, np.add.reduceat(np.square(values, dtype=float), offsets[:-1]) ** -0.5)

    def followed_by(self, other: Block) -> Block:
        if not len(self.scales):
            return other
        offsets = np.concatenate([self.offsets[:-1], other.offsets + self.offsets[-1]])
        return Block(offsets, *map(np.concatenate, zip(self[1:], other[1:], strict=True)))


def pair_products(
    left: Block, right: Block, lefts: Any, rights: Any, dense: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The cosine of row lefts[i] of one block with row rights[i] of another. It is quickest if `rights` is sorted.

    Each right row is spread over `dense`, which is zero before and after, and its left rows gather from there. This
    runs as it stands for a few pairs, and compiled for many.
    """
    products = np.empty(len(lefts))
    spread = right.dimensions[:0]
    for pair in range(len(lefts)):
        row = rights[pair]
        if pair == 0 or row != rights[pair - 1]:
            dense[spread] = 0
            spread = right.dimensions[right.offsets[row] : right.offsets[row + 1]]
            dense[spread] = right.values[right.offsets[row] : right.offsets[row + 1]]
        first, end = left.offsets[lefts[pair]], left.offsets[lefts[pair] + 1]
        products[pair] = gathered_sum(dense, left.dimensions[first:end], left.values[first:end])
    dense[spread] = 0
    products *= left.scales[lefts] * right.scales[rights]
    return products


def gathered_sum(dense: NDArray[np.float64], dimensions: NDArray[Any], values: NDArray[Any]) -> float:
    """A sparse vector's product with a dense one. vectors/kernels.py tells numba how to compile it."""
    return float(dense.take(dimensions).dot(values))
