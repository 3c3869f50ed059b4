"""The stored vectors nearest to any vector: candidates from an index of the heaviest entries, then exact cosines."""

from __future__ import annotations

import threading
from collections.abc import Callable

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.vectors.vector import Block, Vector
from wordwalk.warehouse.store import as_numpy

# The index holds this many of each vector's entries, with their weights at length 1 as levels of five bits.
INDEXED_ENTRIES = 64
_LEVELS = 31
# A search for k vectors goes by this many of the query's entries, and scores this many candidates and twice k more.
# The macro `searched_neighbors` does the same.
_QUERY_ENTRIES, _SPARE_CANDIDATES = 400, 200
# A search that is to see every vector reads this many at a time.
_SCANNED_ROWS = 4096


def postings_table(block: Block, numbers: NDArray[np.integer]) -> pa.Table:
    """The index of a block of stored vectors, whose heaviest entries are their last."""
    sizes = np.minimum(np.diff(block.offsets), INDEXED_ENTRIES)
    rows = np.arange(len(sizes)).repeat(sizes)
    places = np.arange(len(rows)) + (block.offsets[1:] - sizes.cumsum())[rows]
    levels = np.rint(np.sqrt((block.values[places] * block.scales[rows]).clip(0)) * _LEVELS).astype(np.int64)
    keys = np.sort((block.dimensions[places].astype(np.int64) << 37) + (levels << 32) + numbers[rows])
    columns = {"dimension": keys >> 37, "level": (keys >> 32) & 31, "vector": keys & 0xFFFFFFFF}
    return pa.table({name: column.astype(np.int32) for name, column in columns.items()})


class Nearest:
    """Searches among some of a model's stored vectors, which are its rows. Threads may share one."""

    def __init__(
        self,
        read: Callable[[NDArray[np.integer]], Block],
        numbers: NDArray[np.integer],
        postings: pa.Table | None,
        dimensions: int,
    ) -> None:
        """`numbers` must be ascending. Without postings, as in format 1, every row is a candidate."""
        self._read, self.numbers, self._dimensions = read, numbers, dimensions
        self._searches, self._lock = 0, threading.Lock()
        self._resident: Block | None = None
        self._postings = None
        if postings is not None:
            row_of = np.zeros(numbers.max(initial=0) + 1, np.uint32)
            row_of[numbers] = np.arange(len(numbers))
            used, levels, vectors = map(as_numpy, postings.columns)
            weights = np.square(np.arange(_LEVELS + 1, dtype=np.float32) / _LEVELS)
            self._postings = (
                used.searchsorted(np.arange(dimensions + 1, dtype=used.dtype)),
                row_of.take(vectors),
                weights.take(levels),
            )

    def hold(self, block: Block) -> None:
        """Keep every row in memory."""
        self._resident = block

    def search(
        self, query: Vector, k: int, allowed: NDArray[np.bool_] | None = None
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Rows among which the k nearest are all but sure to be, with their exact cosines, in no order.

        One search reads only its candidates. A process that searches again is likely to go on, and holds every row.
        """
        with self._lock:
            self._searches += 1
            if self._searches == 2 and self._postings is not None:
                self.hold(self._read(self.numbers))
        rows, cosines = self.search_many(Block.of([query]), _SPARE_CANDIDATES + 2 * k, _QUERY_ENTRIES, allowed)
        return rows[0], cosines[0]

    def search_many(
        self, queries: Block, count: int, entries: int, allowed: NDArray[np.bool_] | None = None
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """For each query, `count` candidate rows by its `entries` heaviest, and their cosines."""
        from wordwalk.vectors.kernels import candidates, compiled_pair_products

        allowed = np.ones(len(self.numbers), bool) if allowed is None else allowed
        if self._postings is None or count >= np.count_nonzero(allowed):
            rows = np.tile(np.flatnonzero(allowed), (len(queries.scales), 1))
        else:
            rows = candidates(queries, self._postings, allowed, entries, count)
        asking, dense = np.arange(len(rows)).repeat(rows.shape[1]), np.zeros(self._dimensions)
        if self._resident is not None:
            return rows, compiled_pair_products(self._resident, queries, rows.ravel(), asking, dense).reshape(
                rows.shape
            )
        # Many queries come only from the build, which holds every row.
        [found] = rows
        cosines = np.empty(len(found))
        for first in range(0, len(found), _SCANNED_ROWS):
            span = slice(first, first + _SCANNED_ROWS)
            block = self._read(self.numbers[found[span]])
            cosines[span] = compiled_pair_products(block, queries, np.arange(len(block.scales)), asking[span], dense)
        return rows, cosines[None]
