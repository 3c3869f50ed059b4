"""Opens a table of pairs, whatever its format, and streams it as Arrow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.errors import InputError
from wordwalk.files import STANDARD_INPUT
from wordwalk.tables.columns import find_header
from wordwalk.tables.rows import SAMPLE_ROWS, Row, is_filled, sheet_rows, text_rows

_BATCH_ROWS = 20_000


@dataclass(frozen=True)
class Table:
    source: str
    names: list[str]
    has_header: bool
    # The first rows, to tell columns apart by.
    sample: list[list[Any]]
    # The rows, each batch with the lines that they stand on. It can be read once.
    batches: Iterator[tuple[Sequence[int], pa.RecordBatch]]
    schema: pa.Schema


def open_table(path: Path, wanted: Sequence[str] | None = None) -> Table:
    """`wanted` are column names that the header is known to have."""
    suffix = path.suffix.lower()
    if suffix in (".parquet", ".pq"):
        return _parquet_table(path)
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"wordwalk does not read {suffix} files. Save {path} as .xlsx or CSV.")
    source = "standard input" if path == STANDARD_INPUT else str(path)
    rows = sheet_rows(path) if suffix in (".xlsx", ".xlsm") else text_rows(path)
    head = list(islice(rows, SAMPLE_ROWS))
    if not head:
        raise InputError(f"{source} holds no table. Write two words on each line, such as dog,cat.")
    start, has_header = find_header([cells for _, cells in head], wanted)
    body = head[start + has_header :]
    # Spreadsheets save the empty columns around a table too.
    used = [
        place
        for _, cells in (head[start : start + 1] if has_header else body)
        for place, cell in enumerate(cells)
        if is_filled(cell)
    ]
    first = min(place for _, cells in head[start:] for place, cell in enumerate(cells) if is_filled(cell))
    end = max(used) + 1
    if end - first < 2:
        raise InputError(f"{source} has only one column. Write two words on each line, parted by a comma or a tab.")
    if has_header:
        names = [_text(cell) for cell in head[start][1][first:end]]
    else:
        names = [f"column{place + 1}" for place in range(end - first)]
    schema = pa.schema([(name, pa.string()) for name in names])
    batches = _batches(chain(body, rows), range(first, end), schema, source)
    return Table(source, names, has_header, [cells[first:end] for _, cells in body], batches, schema)


def _text(cell: object) -> str:
    """A worksheet's cell as text. Excel turns a typed `true` into a boolean, and `1` into a float."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).upper() if isinstance(cell, bool) else str(cell)


def _batches(
    rows: Iterator[Row], span: range, schema: pa.Schema, source: str
) -> Iterator[tuple[Sequence[int], pa.RecordBatch]]:
    while chunk := list(islice(rows, _BATCH_ROWS)):
        lines = [line for line, _ in chunk]
        fitted = [row if span == range(len(row)) else _fit(line, row, span, source) for line, row in chunk]
        columns = [_text_column(values) for values in zip(*fitted, strict=True)]
        yield lines, pa.record_batch(columns, schema=schema)


def _fit(line: int, cells: list[Any], span: range, source: str) -> list[Any]:
    if any(map(is_filled, [*cells[: span.start], *cells[span.stop :]])):
        raise InputError(
            f"{source}, line {line}: there is a cell outside the table's {len(span)} columns. "
            "Put quotes around a cell that holds the separator, or give its column a heading."
        )
    return (cells + [""] * span.stop)[span.start : span.stop]


def _text_column(values: Sequence[Any]) -> pa.Array:
    return pa.array([value if type(value) is str else _text(value) for value in values], pa.string())


def _parquet_table(path: Path) -> Table:
    import pyarrow.parquet as pq

    def unreadable(error: Exception) -> InputError:
        return InputError(f"Cannot read {path} as Parquet ({error}). Check the path, or write the file again.")

    def batches() -> Iterator[tuple[Sequence[int], pa.RecordBatch]]:
        done = 0
        try:
            for batch in file.iter_batches(_BATCH_ROWS):
                yield range(done + 1, done + len(batch) + 1), batch
                done += len(batch)
        except (OSError, pa.ArrowException) as error:
            raise unreadable(error) from None

    try:
        file = pq.ParquetFile(pa.OSFile(str(path)))
        head = next(file.iter_batches(SAMPLE_ROWS), None)
    except (OSError, pa.ArrowException) as error:
        raise unreadable(error) from None
    sample = [list(row) for row in zip(*(column.to_pylist() for column in head.columns), strict=True)] if head else []
    schema = file.schema_arrow.remove_metadata()
    return Table(str(path), schema.names, True, sample, batches(), schema)
