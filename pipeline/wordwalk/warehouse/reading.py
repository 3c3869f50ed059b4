"""Look-ups in Parquet files that read one row group at a time."""

from __future__ import annotations

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

# What pyarrow.parquet wraps. That module also imports every cloud file system, a tenth of a look-up's start.
from pyarrow._parquet import ParquetReader

from wordwalk.errors import WarehouseError
from wordwalk.vector import Vector
from wordwalk.warehouse.layout import GROUP_SIZE, SHARD_SIZE, shard_name


def as_numpy(array: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """A view of numbers without nulls. Arrow's own `to_numpy` would import pandas, if installed."""
    if isinstance(array, pa.ChunkedArray):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    return np.from_dlpack(array)


class StoredFile:
    """A Parquet file that threads may share, and that reports damage as our own error."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        try:
            self._file = ParquetReader()
            self._file.open(pa.OSFile(str(path)), page_checksum_verification=True, pre_buffer=False)
        except (OSError, pa.ArrowException) as error:
            raise self._damaged(error) from None
        self.metadata = self._file.metadata
        self.columns = [path[0] for path in self._file.column_paths]

    def read(self, groups: Sequence[int] | None = None, columns: Sequence[str] | None = None) -> pa.Table:
        groups = range(self.metadata.num_row_groups) if groups is None else groups
        places = None if columns is None else [self.columns.index(name) for name in columns]
        try:
            with self._lock:
                return self._file.read_row_groups(groups, places, use_threads=False)
        except (OSError, pa.ArrowException) as error:
            raise self._damaged(error) from None

    def _damaged(self, error: Exception) -> WarehouseError:
        return WarehouseError(f"Cannot read {self._path} ({error}). Run `wordwalk build` to mend the warehouse.")


class SortedTable:
    """Finds rows by the column that a file is sorted on."""

    def __init__(self, file: StoredFile, key: str) -> None:
        self._file = file
        self._key = key
        self._column = self._file.columns.index(key)
        self._groups = range(self._file.metadata.num_row_groups)
        self._last_key = cache(self._read_last_key)
        self._group = lru_cache(maxsize=256)(self._read_group)

    def rows(self, key: str | int) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        for group in self._groups[bisect_left(self._groups, key, key=self._last_key) :]:
            keys, batch = self._group(group)
            first = bisect_left(keys, key, key=_as_python)
            # Most keys have a row or two, which is quicker to see than to search for.
            end = next((at for at in range(first, min(first + 4, len(keys))) if keys[at].as_py() != key), None)
            end = bisect_right(keys, key, first, key=_as_python) if end is None else end
            found += batch.slice(first, end - first).to_pylist()
            if end < len(keys):
                break
        return found

    def _read_last_key(self, group: int) -> Any:
        return self._file.metadata.row_group(group).column(self._column).statistics.max

    def _read_group(self, group: int) -> tuple[pa.Array, pa.RecordBatch]:
        [batch] = self._file.read([group]).to_batches()
        return batch[self._key], batch


def _as_python(scalar: pa.Scalar) -> Any:
    return scalar.as_py()


def unpack(table: pa.Table, rows: Iterable[int]) -> list[Vector]:
    """Rows of a table of vectors. They are copies, so that one does not keep its row group alive."""
    [batch] = table.combine_chunks().to_batches()
    offsets = as_numpy(batch["nodes"].offsets).tolist()
    nodes, weights, dropped = map(as_numpy, (batch["nodes"].values, batch["weights"].values, batch["dropped"]))
    spans = ((row, slice(offsets[row], offsets[row + 1])) for row in rows)
    return [Vector(nodes[span].copy(), weights[span].copy(), float(dropped[row])) for row, span in spans]


class Shards:
    """Fetches stored vectors by number."""

    def __init__(self, open_file: Callable[[str], StoredFile]) -> None:
        self._shard = cache(lambda shard: open_file(shard_name(shard)))

    def fetch(self, numbers: Sequence[int]) -> list[Vector]:
        """`numbers` must be ascending."""
        vectors = []
        for shard, members in groupby(numbers, lambda number: number // SHARD_SIZE):
            places = [divmod(number % SHARD_SIZE, GROUP_SIZE) for number in members]
            groups = {group: at for at, group in enumerate(dict.fromkeys(group for group, _ in places))}
            table = self._shard(shard).read(list(groups), ["dropped", "nodes", "weights"])
            vectors += unpack(table, (groups[group] * GROUP_SIZE + row for group, row in places))
        return vectors
