"""A shard as the bytes of a Parquet file. Bytes, because a worker need not share a disk with the warehouse."""

from __future__ import annotations

import io
from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordwalk.warehouse.layout import SUM_LEVERAGE


def shard_bytes(table: pa.Table, build: str, group_size: int, encodings: Mapping[str, str]) -> bytes:
    """The columns are the sorted key, a number, a list of whole numbers and a list of their weights.

    `build` marks the rows, so that a stray shard is noticed. Two sums let SQL notice a changed value.
    """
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
