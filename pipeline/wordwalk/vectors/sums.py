"""Weighted sums of stored vectors, many at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordwalk.io.compiling import kernel
from wordwalk.vectors.kernels import add_row  # type: ignore[attr-defined]
from wordwalk.vectors.vector import Block


def summed_block(
    block_of: Callable[[NDArray[Any]], Block],
    sizes: NDArray[np.integer],
    numbers: NDArray[np.integer],
    shares: NDArray[np.float64],
    dimensions: int,
) -> Block:
    """A row for each of `sizes`, which sums the next so many stored vectors by their shares."""
    used, rows = np.unique(numbers, return_inverse=True)
    parts = block_of(used)
    room = int(np.diff(parts.offsets)[rows].sum()) + 1
    sums = Block(
        np.zeros(len(sizes) + 1, np.int64), np.empty(room, parts.dimensions.dtype), np.empty(room), np.empty(len(sizes))
    )
    _fill(sums, parts, np.concatenate([[0], sizes.cumsum()]), rows, shares, np.zeros(dimensions))
    return sums


@kernel
def _fill(sums: Block, parts: Block, starts: Any, rows: Any, shares: Any, dense: NDArray[np.float64]) -> None:
    end = np.uint64(0)
    for term in range(len(sums.scales)):
        for part in range(starts[term], starts[term + 1]):
            add_row(dense, parts, rows[part], shares[part])
        square = 0.0
        for row in rows[starts[term] : starts[term + 1]]:
            for dimension in parts.dimensions[parts.offsets[row] : parts.offsets[row + 1]]:
                # A dimension that was taken already is zero, and the next one is written over it.
                sums.dimensions[end], sums.values[end] = dimension, (value := dense[dimension])
                end += np.uint64(value != 0)
                square += value * value
                dense[dimension] = 0
        sums.offsets[term + 1], sums.scales[term] = end, square**-0.5
