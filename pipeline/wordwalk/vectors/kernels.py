"""Compiled loops over gloss vectors. They stand apart, since importing numba would slow every look-up."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from wordwalk.io.compiling import kernel

Integers = NDArray[np.int32]
Counts = NDArray[np.float32]


@kernel
def sum_rows(rows: Integers, matrix: tuple[Integers, Integers, Integers], total: Counts) -> float:
    """Adds rows of a CSR matrix to `total`, and returns its sum of squares."""
    starts, columns, values = matrix
    for row in rows:
        for entry in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            total[np.uint32(columns[entry])] += np.float32(values[entry])
    squares = 0.0
    for place in range(len(total)):
        squares += np.float64(total[place]) * np.float64(total[place])
    return squares


@kernel
def dense_products(firsts: Counts, seconds: Counts) -> NDArray[np.float64]:
    """firsts @ seconds.T, summed in float64 so that it is exact."""
    products = np.empty((len(firsts), len(seconds)))
    for row in range(len(firsts)):
        for column in range(len(seconds)):
            total = 0.0
            for place in range(firsts.shape[1]):
                total += np.float64(firsts[row, place]) * np.float64(seconds[column, place])
            products[row, column] = total
    return products
