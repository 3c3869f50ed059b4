"""How a cosine model's vectors are stored: each entry is one whole number, and each weight one of 24 levels.

A weight is its level squared, since the root of a weight is what needs even steps. An entry's bits are its vector's
place in the file, then its level, then its dimension. So a file is one ascending column, whose differences take about
ten bits each and need no compression, and a vector's heaviest entries are its last.
"""

import io
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.vectors.shards import SHARD_SIZE, shard_name, shard_spans
from wordwalk.vectors.vector import Block, Vector
from wordwalk.warehouse.store import StoredFile, as_numpy, each_in_parallel

TABLE = "entries"
LEVELS = 24
# Contrast makes some levels negative, so a level is stored with this added, in six bits.
_ZERO, _LEVEL_BITS = 32, 6
_WEIGHTS = (np.abs(np.arange(-_ZERO, _ZERO)) * np.arange(-_ZERO, _ZERO)).astype(np.int16)
# A look-up decodes a row group, which holds this many vectors.
_GROUP_SIZE = 8
# A block is unpacked in pieces of this many row groups, which stay in the processor's cache.
_PIECE_GROUPS = 16
# A phrase fetches its words twice, to narrow their senses and to sum them, and the next phrase often has some again.
_RECENT_VECTORS = 2000


def _dimension_bits(dimensions: int) -> int:
    return max(dimensions - 1, 1).bit_length()


def _levels(vector: Vector) -> tuple[NDArray[np.integer], NDArray[np.int64]]:
    levels = np.rint(np.sqrt(np.abs(vector.weights) / np.abs(vector.weights).max()) * LEVELS).astype(np.int64)
    kept = levels > 0
    return vector.dimensions[kept], np.where(vector.weights < 0, _ZERO - levels, _ZERO + levels)[kept]


def leveled(vector: Vector) -> Vector:
    """A vector as it would be read back."""
    dimensions, levels = _levels(vector)
    return _unit(dimensions, _WEIGHTS.take(levels))


def _unit(dimensions: NDArray[np.integer], weights: NDArray[np.int16]) -> Vector:
    exact = weights.astype(float)
    exact *= exact.dot(exact) ** -0.5
    return Vector(dimensions, exact)


def level_shard(numbers: range, vectors: Sequence[Vector], dimensions: int) -> bytes:
    """A Parquet file as bytes, because a worker need not share a disk with the warehouse."""
    import pyarrow.parquet as pq

    bits = _dimension_bits(dimensions)
    kind = np.uint32 if SHARD_SIZE << _LEVEL_BITS + bits <= 2**32 else np.int64
    rows = []
    for place, (used, levels) in enumerate(map(_levels, vectors)):
        rows.append(np.sort((((place << _LEVEL_BITS) + levels << bits) + used).astype(kind)))
    schema = pa.schema([pa.field("vector", pa.int32(), False), pa.field("entry", pa.from_numpy_dtype(kind), False)])
    options = {
        "use_dictionary": ["vector"],
        "column_encoding": {"entry": "DELTA_BINARY_PACKED"},
        "write_statistics": ["vector"],
    }
    file = io.BytesIO()
    with pq.ParquetWriter(file, schema, compression="none", write_page_checksum=True, **options) as writer:
        for first in range(0, len(rows), _GROUP_SIZE):
            group = rows[first : first + _GROUP_SIZE]
            owners = np.array(numbers[first : first + _GROUP_SIZE], np.int32).repeat(list(map(len, group)))
            writer.write_table(pa.table([owners, np.concatenate(group)], schema))
    return file.getvalue()


def entry_sums(folder: Path, count: int, dimensions: int, table: str = TABLE, first: int = 0) -> pa.Table:
    """Each stored vector's number of entries, and their sum, by which SQL notices a changed bit."""
    sizes, sums = [np.zeros(0, int)], [np.zeros(0, int)]
    for name, numbers in shard_spans(table, count).items():
        entries = as_numpy(StoredFile(folder / name).read(columns=["entry"])[0])
        starts = entries.searchsorted(
            np.arange(len(numbers), dtype=entries.dtype) << _LEVEL_BITS + _dimension_bits(dimensions)
        )
        sizes.append(np.diff(starts, append=len(entries)))
        sums.append(np.add.reduceat(entries, starts, dtype=np.int64))
    columns = {
        "vector": np.arange(first, first + count, dtype=np.int32),
        "size": np.concatenate(sizes).astype(np.int32),
    }
    return pa.table(columns | {"entry_sum": np.concatenate(sums)})


def entries_view(scan: str, dimensions: int, first_vector: int = 0) -> str:
    """The SQL of one model's entries, given a scan of their files."""
    bits, shard = (
        _dimension_bits(dimensions),
        f"file_index + {first_vector // SHARD_SIZE}" if first_vector else "file_index",
    )
    level = f"((entry >> {bits}) & {2**_LEVEL_BITS - 1})::integer - {_ZERO}"
    columns = f"(entry & {2**bits - 1})::integer as dimension, ({level}) * abs({level}) as weight"
    return f"(select vector, {columns}, entry, {shard} as shard from {scan})"


class LevelShards:
    """Reads the stored vectors of one cosine model."""

    def __init__(self, open_file: Callable[[str], StoredFile], dimensions: int) -> None:
        self._open_file = open_file
        self._file = cache(lambda shard: open_file(shard_name(shard, TABLE)))
        self._bits = _dimension_bits(dimensions)
        self._dimension_type = np.uint16 if self._bits <= 16 else np.uint32
        self._vector = lru_cache(_RECENT_VECTORS)(self._decode)

    def fetch(self, numbers: Sequence[int]) -> list[Vector]:
        """Each vector at length 1."""
        return list(map(self._vector, numbers))

    def _decode(self, number: int) -> Vector:
        shard, place = divmod(number, SHARD_SIZE)
        entries = self._file(shard).column(place // _GROUP_SIZE, 1)
        bound, span = entries.dtype.type(place << _LEVEL_BITS + self._bits), 1 << _LEVEL_BITS + self._bits
        entries = entries[entries.searchsorted(bound) : entries.searchsorted(bound + (span - 1), "right")]
        dimensions = (entries & (1 << self._bits) - 1).astype(self._dimension_type)
        return _unit(dimensions, _WEIGHTS.take((entries - bound) >> self._bits))

    def block(self, numbers: Sequence[int] | NDArray[np.integer]) -> Block:
        """`numbers` must be ascending. Many are decoded on all cores."""
        numbers = np.asarray(numbers, np.int64)
        offsets = np.concatenate([[0], self._sizes[numbers].cumsum(dtype=np.int64)])
        dimensions = np.empty(offsets[-1], self._dimension_type)
        block = Block(offsets, dimensions, np.empty(offsets[-1], np.int16), np.empty(len(numbers)))
        bounds = [*np.flatnonzero(np.diff(numbers // SHARD_SIZE, prepend=-1)).tolist(), len(numbers)]
        each_in_parallel(lambda span: self._unpack(numbers, span[0], span[1], block), list(pairwise(bounds)))
        return block

    @cached_property
    def _sizes(self) -> NDArray[np.int32]:
        return as_numpy(self._open_file("sums.parquet").read(columns=["size"])[0])

    def _unpack(self, numbers: NDArray[np.int64], first: int, end: int, into: Block) -> None:
        """Fill the rows from `first` to `end`, whose vectors are all in one file."""
        file, places = self._file(int(numbers[first]) // SHARD_SIZE), numbers[first:end] % SHARD_SIZE
        groups, starts = np.unique(places // _GROUP_SIZE, return_index=True)
        wanted = np.zeros(SHARD_SIZE, bool)
        wanted[places] = True
        for piece, (low, high) in enumerate(pairwise([*(first + starts[::_PIECE_GROUPS]).tolist(), end])):
            piece_groups = groups[piece * _PIECE_GROUPS : (piece + 1) * _PIECE_GROUPS]
            entries = as_numpy(file.read(piece_groups.tolist(), ["entry"])[0])
            span = slice(into.offsets[low], into.offsets[high])
            if len(entries) > span.stop - span.start:
                decoded = (piece_groups[:, None] * _GROUP_SIZE + np.arange(_GROUP_SIZE)).ravel()
                vectors = decoded + (numbers[first] - places[0])
                held = vectors < len(self._sizes)
                entries = entries[wanted[decoded[held]].repeat(self._sizes[vectors[held]])]
            np.bitwise_and(entries, (1 << self._bits) - 1, out=into.dimensions[span], casting="unsafe")
            levels = ((entries >> self._bits) & 2**_LEVEL_BITS - 1).astype(np.int16) - np.int16(_ZERO)
            weights = np.multiply(levels, np.abs(levels), out=into.values[span])
            squares = np.add.reduceat(
                np.square(weights, dtype=np.int32), into.offsets[low:high] - span.start, dtype=np.int64
            )
            into.scales[low:high] = squares**-0.5
