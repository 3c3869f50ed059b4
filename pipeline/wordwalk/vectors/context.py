"""The vectors of running text: kept as they are read, and summed over sliding windows."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordwalk.vectors.vector import Block, gathered_sum


def context_products(
    block: Block, words: Any, senses: Any, windows: Any, common: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each sense, its products with the words around its own and with `common`; for each word, those words' weight.

    `words` has each word's row in the block, or -1, and a number that its repeats share. `senses` has where each word's
    senses start, and their rows. `windows` has their reaches and weights. A word is no evidence about itself, so its
    repeats do not count. This runs as it stands for a short text, and compiled for a long one.
    """
    (rows, names), (starts, sense_rows), (reaches, weights) = words, senses, windows
    products, others = np.zeros((2, len(sense_rows))), np.zeros(len(rows))
    context, weight_of, total = np.zeros(len(common)), np.zeros(len(rows)), 0.0
    for centre in range(-max(reaches), len(rows)):
        for window in range(len(reaches)):
            reach, weight = reaches[window], weights[window]
            for word, change in ((centre + reach, weight), (centre - reach - 1, -weight)):
                if 0 <= word < len(rows) and rows[word] >= 0:
                    add_row(context, block, rows[word], change)
                    weight_of[names[word]] += change
                    total += change
        if centre < 0 or starts[centre] == starts[centre + 1]:
            continue
        repeats = weight_of[names[centre]] if rows[centre] >= 0 else 0.0
        others[centre] = total - repeats
        add_row(context, block, max(rows[centre], 0), -repeats)
        for sense in range(starts[centre], starts[centre + 1]):
            first, end = block.offsets[sense_rows[sense]], block.offsets[sense_rows[sense] + 1]
            products[0, sense] = gathered_sum(context, block.dimensions[first:end], block.values[first:end])
            products[1, sense] = gathered_sum(common, block.dimensions[first:end], block.values[first:end])
        add_row(context, block, max(rows[centre], 0), repeats)
    return products * block.scales[sense_rows], others


def add_row(dense: NDArray[np.float64], block: Block, row: int, factor: float) -> None:
    """Add a multiple of a row to a dense vector. vectors/kernels.py tells numba how to compile it."""
    span = slice(block.offsets[row], block.offsets[row + 1])
    np.add.at(dense, block.dimensions[span], block.values[span] * (factor * block.scales[row]))


class BlockCache:
    """Keeps the vectors that have been read side by side in one block, and starts afresh when that is full."""

    def __init__(
        self, read: Callable[[NDArray[np.integer]], Block], vectors: int, entries: int, dimensions: int
    ) -> None:
        self._read, self._vectors, self._entries = read, vectors, entries
        self._dimension_type: type[np.unsignedinteger] = np.uint16 if dimensions <= 2**16 else np.uint32
        self._lock = threading.Lock()
        self._block: Block | None = None
        self._rows, self._count = np.full(vectors, -1), 0

    def fetch(self, numbers: NDArray[np.integer]) -> tuple[Block, NDArray[np.int64]]:
        """A block, and the row in it of each of these vectors."""
        with self._lock:
            if self._block is not None and (self._rows[numbers] >= 0).all():
                return self._block, self._rows[numbers]
            fresh = self._read(missing := np.unique(numbers[self._rows[numbers] < 0]))
            if self._block is not None and self._block.offsets[self._count] + len(fresh.values) > len(
                self._block.values
            ):
                self._block, self._rows, self._count = None, np.full(self._vectors, -1), 0
                fresh = self._read(missing := np.unique(numbers))
            if self._block is None:
                # Memory is taken only as it is filled.
                room = max(self._entries, len(fresh.values))
                dimensions, values = np.empty(room, self._dimension_type), np.empty(room, fresh.values.dtype)
                self._block = Block(np.zeros(self._vectors + 1, np.int64), dimensions, values, np.empty(self._vectors))
            first, end, start = self._count, self._count + len(missing), self._block.offsets[self._count]
            self._block.offsets[first : end + 1], self._block.scales[first:end] = fresh.offsets + start, fresh.scales
            self._block.dimensions[start : start + len(fresh.values)] = fresh.dimensions
            self._block.values[start : start + len(fresh.values)] = fresh.values
            self._count, self._rows[missing] = end, np.arange(first, end)
            return self._block, self._rows[numbers]
