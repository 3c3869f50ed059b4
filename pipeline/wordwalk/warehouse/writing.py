"""A shard as the bytes of a Parquet file. Bytes, because a worker need not share a disk with the warehouse."""

from __future__ import annotations

import io
from collections.abc import Mapping

import pyarrow as pa
import pyarrow.parquet as pq


def shard_bytes(table: pa.Table, build: str, group_size: int, encodings: Mapping[str, str]) -> bytes:
    """The first column is the sorted key. `build` marks the rows and the footer, so a stray shard is noticed."""
    table = table.append_column("build", pa.repeat(build, len(table)))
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
