"""How vectors and lists of neighbours are cut into Parquet files. Nothing outside this package knows their layout.

A model of probabilities has a row for each vector, with lists of nodes and weights. So have the cosine models of
format 1. vectors/levels.py has the layout of the others.
"""

import io
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.io.database import literal, no_rows
from wordwalk.vectors.vector import Block, Vector, weighted_sum
from wordwalk.warehouse.snapshot import Part
from wordwalk.warehouse.store import StoredFile, as_numpy

# A file has this many vectors, which is part of the format. A look-up decodes a row group of them.
SHARD_SIZE = 2048
GROUP_SIZE = 16
# Lists of neighbours are cut likewise.
LIST_SHARD_SIZE = 8192
LIST_GROUP_SIZE = 64
# Decoding would take half of a look-up of neighbours. So many groups hold all of WordNet, in about 135 MB.
_RECENT_LIST_GROUPS = 3000
# In a row's sum of weights, each weight counts this much more than the number that it belongs to.
SUM_LEVERAGE = 100_000
# The columns of each sharded table that its two sums cover.
SHARDED_TABLES = {"vectors": "vector, dropped, nodes, weights", "lists": "list, whole, tokens, billionths"}
# These fill the `$names` of the macros `shard_of` and `sums_fit`.
LAYOUT_VALUES = {"vectors": SHARD_SIZE, "lists": LIST_SHARD_SIZE, "leverage": SUM_LEVERAGE}
# A warehouse may have only one kind of model, or no lists yet. SQL then sees these tables with no rows.
EMPTY_TABLES = {
    "vectors": no_rows("text model, int vector, float dropped, int[] nodes, float[] weights, ubigint shard"),
    "entries": no_rows("text model, int vector, int dimension, int weight, uint32 entry, ubigint shard"),
    "sums": no_rows("text model, int vector, int size, bigint entry_sum"),
    "dimensions": no_rows("text model, int dimension, int node"),
    "lists": no_rows("text model, int list, bool whole, int[] tokens, int[] billionths, ubigint shard"),
    "pooled": no_rows("text model, text key, int list"),
    "postings": no_rows("text model, int dimension, int level, int vector"),
    "familiarities": no_rows("int token, float familiarity, float standing, int synonym, int first_kin, int last_kin"),
    "slurs_for": no_rows("int node, int[] tokens"),
}
# This is added to the view `cosine_entries` only where it is needed, since it makes every weight a double.
FORMAT_1_ENTRIES = (
    "union all select model, vector, unnest(nodes), unnest(weights)::double, null, shard from walks.listed_vectors"
)
# Ten bits of mantissa lose 2e-4 in L1 and save a third of the disk.
_DROPPED_BITS = 13
# Most entries are so light that seven bits will do. Together they hold at most this much, which loses 2e-4 more.
_LIGHT_DROPPED_BITS, _LIGHT_WEIGHT, _LIGHT_MASS = 16, 5e-4, 0.15


def shard_name(shard: int, table: str) -> str:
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
        compression_level=5,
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
    tokens: NDArray[np.int32]
    # Scores have nine decimal places, and are stored as whole numbers.
    billionths: NDArray[np.int32]
    # Whether it holds every word that scores above 0.
    whole: bool


def shard_spans(table: str, count: int) -> dict[str, range]:
    """The files of a table with this many rows, and the rows of each."""
    size = LIST_SHARD_SIZE if table == "lists" else SHARD_SIZE
    return {shard_name(first // size, table): range(first, min(first + size, count)) for first in range(0, count, size)}


def rounded_weights(vector: Vector) -> Vector:
    """A vector of probabilities as a shard holds it."""
    weights = vector.weights
    ascending = np.sort(weights)
    light = min(ascending[ascending[:-1].cumsum().searchsorted(_LIGHT_MASS)], _LIGHT_WEIGHT)
    dropped = np.where(weights < light, np.uint32(_LIGHT_DROPPED_BITS), np.uint32(_DROPPED_BITS))
    bits = weights.view(np.uint32) + (np.uint32(1) << dropped - np.uint32(1))
    return vector._replace(weights=(bits >> dropped << dropped).view(np.float32))


def vector_shard(numbers: range, vectors: Sequence[Vector], build: str) -> bytes:
    nodes, weights, dropped = zip(*map(rounded_weights, vectors), strict=True)
    columns = {"vector": pa.array(numbers, pa.int32()), "dropped": pa.array(dropped, pa.float32())}
    table = pa.table(columns | {"nodes": _list_column(nodes), "weights": _list_column(weights)})
    return _shard_bytes(table, build, GROUP_SIZE, {"nodes": "DELTA_BINARY_PACKED", "weights": "BYTE_STREAM_SPLIT"})


def list_shard(numbers: range, lists: Sequence[NeighborList], build: str) -> bytes:
    tokens, billionths, whole = zip(*lists, strict=True)
    columns = {"list": pa.array(numbers, pa.int32()), "whole": pa.array(whole, pa.bool_())}
    table = pa.table(columns | {"tokens": _list_column(tokens), "billionths": _list_column(billionths)})
    return _shard_bytes(table, build, LIST_GROUP_SIZE, dict.fromkeys(["tokens", "billionths"], "BYTE_STREAM_SPLIT"))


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
        self._file = cache(lambda shard, table: open_file(shard_name(shard, table)))
        self._list_group = lru_cache(_RECENT_LIST_GROUPS)(self._decode_lists)

    def fetch(self, numbers: Sequence[int]) -> list[Vector]:
        """`numbers` must be ascending. The vectors are copies, so that one does not keep its row group alive."""
        vectors = []
        for shard, members in groupby(numbers, lambda number: number // SHARD_SIZE):
            # Format 1 has smaller row groups.
            size = self._file(shard, "vectors").metadata.row_group(0).num_rows
            places = [divmod(number % SHARD_SIZE, size) for number in members]
            groups = {group: at for at, group in enumerate(dict.fromkeys(group for group, _ in places))}
            table = self._file(shard, "vectors").read(list(groups), ["dropped", "nodes", "weights"])
            [batch] = table.combine_chunks().to_batches()
            offsets = as_numpy(batch["nodes"].offsets).tolist()
            nodes, weights, dropped = map(as_numpy, (batch["nodes"].values, batch["weights"].values, batch["dropped"]))
            for row in (groups[group] * size + place for group, place in places):
                span = slice(offsets[row], offsets[row + 1])
                vectors.append(Vector(nodes[span].copy(), weights[span].copy(), float(dropped[row])))
        return vectors

    def block(self, numbers: Sequence[int] | NDArray[np.integer]) -> Block:
        return Block.of(self.fetch(list(numbers)))

    def neighbor_list(self, number: int) -> NeighborList:
        shard, place = divmod(number, LIST_SHARD_SIZE)
        group, row = divmod(place, LIST_GROUP_SIZE)
        offsets, tokens, billionths, whole = self._list_group(shard, group)
        span = slice(offsets[row], offsets[row + 1])
        return NeighborList(tokens[span], billionths[span], whole[row].as_py())

    def _decode_lists(self, shard: int, group: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], pa.Array]:
        [batch] = self._file(shard, "lists").read([group], NeighborList._fields).to_batches()
        tokens, billionths, whole = batch.columns
        return as_numpy(tokens.offsets), as_numpy(tokens.values), as_numpy(billionths.values), whole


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
        # The last place stands for every later node. A memoryview gives single numbers much faster than an array.
        number_of = np.full(nodes.max(initial=-1) + 2, -1, np.int32)
        number_of[nodes] = as_numpy(starts["vector"])
        self._nodes, self._number_of = nodes, number_of.data
        # A cosine model's walk is its stored vector as it stands, and then the table is read without these columns.
        self._scales = as_numpy(starts["scale"]) if "scale" in starts.column_names else None
        if self._scales is not None:
            lead_nodes, lead_weights = (starts[name].combine_chunks() for name in ("lead_nodes", "lead_weights"))
            self._lead_offsets = as_numpy(lead_nodes.offsets)
            self._leads = as_numpy(lead_nodes.values), as_numpy(lead_weights.values)

    def numbers(self, nodes: NDArray[np.integer]) -> NDArray[np.int32]:
        """Which stored vector each node uses, or -1."""
        return np.asarray(self._number_of).take(nodes, mode="clip")

    def holds(self, term: Term) -> bool:
        return -1 not in map(self.number, term.nodes)

    def number(self, node: int) -> int:
        """Which stored vector a node uses, or -1."""
        return self._number_of[node] if node < len(self._number_of) else -1

    def of(self, terms: Sequence[Term]) -> list[Vector]:
        numbers = sorted({self.number(node) for term in terms for node in term.nodes})
        stored = dict(zip(numbers, self._fetch(numbers), strict=True))
        return [self._assemble(term, stored) for term in terms]

    def _assemble(self, term: Term, stored: dict[int, Vector]) -> Vector:
        if self._scales is None:
            return weighted_sum(
                [(share, stored[self.number(node)]) for node, share in zip(term.nodes, term.shares, strict=True)]
            )
        parts = []
        for node, share in zip(term.nodes, term.shares, strict=True):
            row = self._nodes.searchsorted(np.int32(node))
            parts.append((share * float(self._scales[row]), stored[self.number(node)]))
            lead = slice(self._lead_offsets[row], self._lead_offsets[row + 1])
            if lead.stop > lead.start:
                parts.append((share, Vector(self._leads[0][lead], self._leads[1][lead])))
        return weighted_sum(parts)


def write_table(table: pa.Table, path: Path, group_size: int) -> None:
    """One of the tables beside the shards. Their columns of whole numbers mostly ascend, and are delta-coded."""
    import pyarrow.parquet as pq

    deltas = {field.name: "DELTA_BINARY_PACKED" for field in table.schema if pa.types.is_integer(field.type)}
    pq.write_table(table, path, group_size, compression="zstd", use_dictionary=False, column_encoding=deltas)
