"""How vectors and lists of neighbours are stored: the only module that knows their layout."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.io.database import literal
from wordwalk.warehouse.snapshot import Part
from wordwalk.warehouse.store import StoredFile, as_numpy

# These numbers are part of the format. A file has this many vectors, and a look-up decodes a row group of them.
SHARD_SIZE = 2048
GROUP_SIZE = 4
# Lists of neighbours are cut likewise.
LIST_SHARD_SIZE = 8192
LIST_GROUP_SIZE = 64
# In a row's sum of weights, each weight counts this much more than the number that it belongs to.
SUM_LEVERAGE = 100_000
# The columns of each sharded table that its two sums cover.
SHARDED_TABLES = {"vectors": "vector, dropped, nodes, weights", "lists": "list, whole, tokens, billionths"}
# These fill the `$names` of the macros `shard_of` and `sums_fit`.
LAYOUT_VALUES = {"vectors": SHARD_SIZE, "lists": LIST_SHARD_SIZE, "leverage": SUM_LEVERAGE}
# Ten bits of mantissa lose 2e-4 in L1 and save a third of the disk.
_DROPPED_BITS = 13
# A scan decodes this many row groups at a time, which are few enough to stay in the processor's cache.
_SCANNED_GROUPS = 32


class Vector(NamedTuple):
    """A sparse vector over nodes, in ascending order, with the probability that truncation dropped from it."""

    nodes: NDArray[np.int32]
    weights: NDArray[np.float32]
    dropped: float = 0.0


def weighted_sum(parts: Sequence[tuple[float, Vector]]) -> Vector:
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    nodes = np.concatenate([vector.nodes for _, vector in parts])
    weights = np.concatenate([vector.weights * np.float64(share) for share, vector in parts])
    order = nodes.argsort(kind="stable")
    firsts = np.flatnonzero(np.diff(nodes[order], prepend=-1))
    summed = np.add.reduceat(weights[order], firsts).astype(np.float32)
    dropped = np.float32(sum(share * vector.dropped for share, vector in parts))
    return Vector(nodes[order[firsts]], summed, float(dropped))


def _shard_name(shard: int, table: str) -> str:
    return f"{table}-{shard:05d}.parquet"


def _shard_bytes(table: pa.Table, build: str, group_size: int, encodings: Mapping[str, str]) -> bytes:
    """A Parquet file as bytes, because a worker need not share a disk with the warehouse.

    The columns are the sorted key, a number, a list of whole numbers and a list of their weights.

    `build` marks the rows, so that a stray shard is noticed. Two sums let SQL notice a changed value.
    """
    import pyarrow.parquet as pq

    number_sums, weight_sums = _sums(table)
    table = table.append_column("build", pa.repeat(build, len(table)))
    table = table.append_column("number_sum", number_sums).append_column("weight_sum", weight_sums)
    # Without nulls there is less to decode.
    fields = [
        pa.field(field.name, pa.list_(field.type.value_field.with_nullable(False)), False)
        if pa.types.is_list(field.type)
        else field.with_nullable(False)
        for field in table.schema
    ]
    file = io.BytesIO()
    pq.write_table(
        table.cast(pa.schema(fields, {"build": build})),
        file,
        row_group_size=group_size,
        compression="zstd",
        use_dictionary=False,
        column_encoding={f"{name}.list.element": encoding for name, encoding in encodings.items()},
        write_statistics=table.column_names[:1],
        write_page_checksum=True,
    )
    return file.getvalue()


def _sums(table: pa.Table) -> tuple[pa.Array, pa.Array]:
    """The array form of the `sums_fit` macro."""
    keys, scalars, numbers, weights = (column.combine_chunks() for column in table.columns)
    flat_numbers, flat_weights = numbers.values.to_numpy(), weights.values.to_numpy()
    number_sums = keys.to_numpy().astype(np.int64)
    weight_sums = SUM_LEVERAGE * scalars.to_numpy(zero_copy_only=False).astype(float)
    for row, (first, end) in enumerate(pairwise(numbers.offsets.to_pylist())):
        number_sums[row] += flat_numbers[first:end].sum(dtype=np.int64)
        weight_sums[row] += (flat_numbers[first:end] + float(SUM_LEVERAGE)) @ flat_weights[first:end].astype(float)
    return pa.array(number_sums), pa.array(weight_sums)


class NeighborList(NamedTuple):
    tokens: Sequence[int] | NDArray[np.int32]
    # Scores have nine decimal places, and are stored as whole numbers.
    billionths: Sequence[int] | NDArray[np.int32]
    # Whether it holds every word that scores above 0.
    whole: bool


def shard_spans(table: str, count: int) -> dict[str, range]:
    """The files of a table with this many rows, and the rows of each."""
    size = SHARD_SIZE if table == "vectors" else LIST_SHARD_SIZE
    return {
        _shard_name(first // size, table): range(first, min(first + size, count)) for first in range(0, count, size)
    }


def as_stored(vector: Vector) -> Vector:
    """A vector with its weights rounded as a shard holds them."""
    bits = vector.weights.view(np.uint32) + np.uint32(1 << (_DROPPED_BITS - 1))
    return vector._replace(weights=(bits >> _DROPPED_BITS << _DROPPED_BITS).view(np.float32))


def vector_shard(numbers: range, vectors: Sequence[Vector], build: str) -> bytes:
    nodes, weights, dropped = zip(*vectors, strict=True)
    columns = {"vector": pa.array(numbers, pa.int32()), "dropped": pa.array(dropped, pa.float32())}
    table = pa.table(columns | {"nodes": _list_column(nodes), "weights": _list_column(weights)})
    return _shard_bytes(table, build, GROUP_SIZE, {"nodes": "DELTA_BINARY_PACKED", "weights": "BYTE_STREAM_SPLIT"})


def list_shard(numbers: range, lists: Sequence[NeighborList], build: str) -> bytes:
    tokens, billionths, whole = zip(*lists, strict=True)
    columns = {"list": pa.array(numbers, pa.int32()), "whole": pa.array(whole, pa.bool_())}
    table = pa.table(columns | {"tokens": _list_column(tokens), "billionths": _list_column(billionths)})
    return _shard_bytes(table, build, LIST_GROUP_SIZE, {"billionths": "DELTA_BINARY_PACKED"})


def _list_column(rows: Sequence[Any]) -> pa.Array:
    return pa.ListArray.from_arrays(np.cumsum([0, *map(len, rows)], dtype=np.int32), np.concatenate(rows))


def shard_view(table: str, part: Part, scan: str, *, check_sums: bool) -> str:
    """The SQL of one model's vectors or lists, given a scan of their files. A damaged row raises an error."""
    sums = ["number_sum", "weight_sum"] if part.format > 1 else []
    checks = [f"build = {literal(part.fingerprint)}"]
    if sums and check_sums:
        checks.append(f"walks.sums_fit({SHARDED_TABLES[table]}, {', '.join(sums)})")
    columns = f"* exclude ({', '.join(['build', *sums])}), file_index as shard"
    return f"(select {columns} from {scan} where walks.intact({' and '.join(checks)}))"


class Shards:
    """Reads the stored vectors or lists of one part."""

    def __init__(self, open_file: Callable[[str], StoredFile]) -> None:
        self._file = cache(lambda shard, table: open_file(_shard_name(shard, table)))

    def fetch(self, numbers: Sequence[int]) -> list[Vector]:
        """`numbers` must be ascending. The vectors are copies, so that one does not keep its row group alive."""
        vectors = []
        for shard, members in groupby(numbers, lambda number: number // SHARD_SIZE):
            places = [divmod(number % SHARD_SIZE, GROUP_SIZE) for number in members]
            groups = {group: at for at, group in enumerate(dict.fromkeys(group for group, _ in places))}
            table = self._file(shard, "vectors").read(list(groups), ["dropped", "nodes", "weights"])
            [batch] = table.combine_chunks().to_batches()
            offsets = as_numpy(batch["nodes"].offsets).tolist()
            nodes, weights, dropped = map(as_numpy, (batch["nodes"].values, batch["weights"].values, batch["dropped"]))
            for row in (groups[group] * GROUP_SIZE + place for group, place in places):
                span = slice(offsets[row], offsets[row + 1])
                vectors.append(Vector(nodes[span].copy(), weights[span].copy(), float(dropped[row])))
        return vectors

    def stream(self, numbers: Sequence[int]) -> Iterator[Vector]:
        """As `fetch`, but with only a shard's worth in memory at a time."""
        for first in range(0, len(numbers), SHARD_SIZE):
            yield from self.fetch(numbers[first : first + SHARD_SIZE])

    def cosines(self, query: Vector, count: int, dimensions: int) -> NDArray[np.float64]:
        """A vector's cosine with each of the `count` stored ones: the array form of the `scanned_neighbors` macro."""
        from concurrent.futures import ThreadPoolExecutor

        dense = np.zeros(dimensions)
        dense[query.nodes] = query.weights
        dense /= np.linalg.norm(dense)

        def of_shard(shard: int) -> NDArray[np.float64]:
            file, cosines = self._file(shard, "vectors"), []
            groups = range(file.metadata.num_row_groups)
            for first in groups[::_SCANNED_GROUPS]:
                table = file.read(groups[first : first + _SCANNED_GROUPS], ["nodes", "weights"])
                nodes, weights = (column.combine_chunks() for column in table.columns)
                starts, values = as_numpy(nodes.offsets)[:-1], as_numpy(weights.values).astype(float)
                products = np.add.reduceat(dense.take(as_numpy(nodes.values)) * values, starts)
                cosines.append(products / np.sqrt(np.add.reduceat(values * values, starts)))
            return np.concatenate(cosines)

        with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as pool:
            return np.concatenate(list(pool.map(of_shard, range(len(shard_spans("vectors", count))))))

    def neighbor_list(self, number: int) -> NeighborList:
        group, row = divmod(number % LIST_SHARD_SIZE, LIST_GROUP_SIZE)
        table = self._file(number // LIST_SHARD_SIZE, "lists").read([group], NeighborList._fields)
        return NeighborList(**table.slice(row, 1).to_pylist()[0])


class Term(Protocol):
    """A term is some nodes, each with its share."""

    @property
    def nodes(self) -> Sequence[int]: ...

    @property
    def shares(self) -> Sequence[float]: ...


class TermVectors:
    """The array form of the `term_entries` macro, over a `starts` table and its vectors."""

    def __init__(self, starts: pa.Table, fetch: Callable[[Sequence[int]], list[Vector]]) -> None:
        self._fetch = fetch
        nodes = as_numpy(starts["node"])
        self._rows = np.full(nodes.max(initial=-1) + 1, -1, np.int32)
        self._rows[nodes] = np.arange(len(nodes))
        self._numbers, self._scales = as_numpy(starts["vector"]), as_numpy(starts["scale"])
        lead_nodes, lead_weights = (starts[name].combine_chunks() for name in ("lead_nodes", "lead_weights"))
        self._lead_offsets = as_numpy(lead_nodes.offsets)
        self._leads = as_numpy(lead_nodes.values), as_numpy(lead_weights.values)

    def holds(self, term: Term) -> bool:
        return all(node < len(self._rows) and self._rows[node] >= 0 for node in term.nodes)

    def number(self, node: int) -> int:
        """Which stored vector a node uses."""
        return int(self._numbers[self._rows[node]])

    def of(self, terms: Sequence[Term]) -> list[Vector]:
        numbers = sorted({self.number(node) for term in terms for node in term.nodes})
        stored = dict(zip(numbers, self._fetch(numbers), strict=True))
        return [self._assemble(term, stored) for term in terms]

    def _assemble(self, term: Term, stored: dict[int, Vector]) -> Vector:
        parts = []
        for node, share in zip(term.nodes, term.shares, strict=True):
            row = self._rows[node]
            parts.append((share * float(self._scales[row]), stored[self.number(node)]))
            lead = slice(self._lead_offsets[row], self._lead_offsets[row + 1])
            if lead.stop > lead.start:
                parts.append((share, Vector(self._leads[0][lead], self._leads[1][lead])))
        return weighted_sum(parts)
