"""The stored vectors nearest to any vector: candidates from an index of the heaviest entries, then exact cosines."""

import threading
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.vectors.priors import Priors
from wordwalk.vectors.vector import Block, Vector
from wordwalk.warehouse.store import as_numpy

# The index holds this many of each vector's entries, with their weights at length 1 as levels of five bits. A familiar
# word is listed at far lower scores than a rare one, so it has up to the second number.
_INDEXED_ENTRIES, _MOST_ENTRIES = 56, 280
_LEVELS = 31
# A search for k vectors goes by this many of the query's entries. It scores twice k candidates, and this many more, or
# twice as many for several aims. The macro `searched_neighbors` does the same.
_QUERY_ENTRIES, _SPARE_CANDIDATES = 400, 200
# A search that is to see every vector reads this many at a time.
_SCANNED_ROWS = 4096
# These have the types of real priors, so that one compiled search serves both cases.
_NO_ROW_PRIORS, _NO_QUERY_PRIORS = (Priors(np.zeros(0, kind), np.zeros(0, kind)) for kind in (np.float32, np.float64))


def postings_table(block: Block, numbers: NDArray[np.integer], familiarity: NDArray[np.floating]) -> pa.Table:
    """The index of a block of stored vectors, whose heaviest entries are their last."""
    depths = (_INDEXED_ENTRIES * familiarity).clip(_INDEXED_ENTRIES, _MOST_ENTRIES).astype(int)
    sizes = np.minimum(np.diff(block.offsets), depths)
    rows = np.arange(len(sizes)).repeat(sizes)
    places = np.arange(len(rows)) + (block.offsets[1:] - sizes.cumsum())[rows]
    levels = np.rint(np.sqrt((block.values[places] * block.scales[rows]).clip(0)) * _LEVELS).astype(np.int64)
    keys = np.sort((block.dimensions[places].astype(np.int64) << 37) + (levels << 32) + numbers[rows])
    columns = {"dimension": keys >> 37, "level": (keys >> 32) & 31, "vector": keys & 0xFFFFFFFF}
    return pa.table({name: column.astype(np.int32) for name, column in columns.items()})


def row_priors(of_words: Priors, rows: NDArray[np.integer]) -> Priors:
    """Words that share a vector share a row, which gets the best of their priors. `rows` must be ascending."""
    firsts = np.flatnonzero(np.diff(rows, prepend=-1))
    return Priors(*(np.maximum.reduceat(column, firsts).astype(np.float32) for column in of_words))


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
        self, query: Vector, aims: Sequence[Vector], k: int, allowed: NDArray[np.bool_] | None, priors: Sequence[Priors]
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Rows among which the k nearest to a query are all but sure to be, and their cosines with each of `aims`.

        One search reads only its candidates. A process that searches again is likely to go on, and holds every row.
        """
        from wordwalk.vectors.kernels import aim_cosines

        with self._lock:
            self._searches += 1
            if self._searches == 2 and self._postings is not None:
                self.hold(self._read(self.numbers))
        count = _SPARE_CANDIDATES * min(len(aims), 2) + 2 * k
        [rows] = self.candidates(Block.of([query]), count, _QUERY_ENTRIES, allowed, *priors)
        rows, block, cosines = np.sort(rows), Block.of(aims), []
        for first in range(0, len(rows) or 1, _SCANNED_ROWS):
            held, places = self._resident, rows[first : first + _SCANNED_ROWS]
            if held is None:
                held, places = self._read(self.numbers[places]), np.arange(len(places))
            cosines.append(aim_cosines(held, places, block, self._dimensions))
        return rows, np.hstack(cosines)

    def candidates(
        self,
        queries: Block,
        count: int,
        entries: int,
        allowed: NDArray[np.bool_] | None = None,
        of_rows: Priors = _NO_ROW_PRIORS,
        of_queries: Priors = _NO_QUERY_PRIORS,
    ) -> NDArray[np.int64]:
        """For each query, `count` rows that its `entries` heaviest entries lead to."""
        from wordwalk.vectors.kernels import candidates

        allowed = np.ones(len(self.numbers), bool) if allowed is None else allowed
        if self._postings is None or count >= np.count_nonzero(allowed):
            return np.tile(np.flatnonzero(allowed), (len(queries.scales), 1))
        return candidates(queries, self._postings, allowed, entries, count, of_rows, of_queries)
