"""Opens a table of pairs, whatever its format, and streams it as Arrow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from wordwalk.errors import InputError, UsageError
from wordwalk.io.files import display_name
from wordwalk.io.progress import note
from wordwalk.tables.columns import find_header
from wordwalk.tables.delimited import SAMPLE_ROWS, Row, TextFile, is_filled

if TYPE_CHECKING:
    from wordwalk.tables.workbooks import Sheet

WORKBOOKS = (".xlsx", ".xlsm")
PARQUET = (".parquet", ".pq")
OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
BATCH_ROWS = 20_000
# Text rows become Arrow in small batches, which leaves Python's garbage collector less to look through.
_TEXT_BATCH_ROWS = 1000


@dataclass(frozen=True)
class Table:
    source: str
    names: list[str]
    has_header: bool
    # The first rows show what each column holds.
    sample: list[list[Any]]
    # Each batch of rows comes with their line numbers. The batches can be read only once.
    batches: Iterator[tuple[Sequence[int], pa.RecordBatch]]
    schema: pa.Schema
    path: Path
    # This is None for Parquet.
    file: TextFile | Sheet | None = None
    # These count the rows with text above the table, and the columns to its left.
    titles: int = 0
    margin: int = 0


def open_table(
    path: Path, wanted: Sequence[str] | None = None, *, sheet: str | None = None, rated: bool = False
) -> Table:
    """`wanted` are column names that the header is known to have. A `rated` table's numbers keep all their digits."""
    suffix = path.suffix.lower()
    if sheet is not None and suffix not in WORKBOOKS:
        raise UsageError(f"{path} is no workbook. Leave --sheet out.")
    if suffix in PARQUET:
        return _parquet_table(path)
    if suffix in OTHER_SPREADSHEETS:
        raise InputError(f"wordwalk does not read {suffix} files. Save {path} as .xlsx or CSV.")
    source = display_name(path)
    file: TextFile | Sheet = TextFile(path)
    if suffix in WORKBOOKS:
        from wordwalk.tables import workbooks

        file = workbooks.Sheet(path, sheet, wanted, as_shown=not rated)
    rows = file.rows()
    head = list(islice(rows, SAMPLE_ROWS))
    if not head:
        raise InputError(f"{source} holds no table. Write two words on each line, such as dog,cat.")
    start, has_header = find_header([cells for _, cells in head], wanted, rated)
    body = head[start + has_header :]
    # Spreadsheets save the empty columns around a table too.
    used = [[place for place, cell in enumerate(cells) if is_filled(cell)] for _, cells in head[start:]]
    first, end = min(map(min, used)), max(map(max, used)) + 1
    if has_header and isinstance(file, TextFile):
        # A cell beyond the header's own, empty ones included, is the rest of one that lacks its quotes.
        end = min(end, len(head[start][1]))
    if end - first < 2:
        raise InputError(f"{source} has only one column. Write two words on each line, parted by a comma or a tab.")
    if has_header:
        names = (head[start][1] + [""] * end)[first:end]
    else:
        names = [f"column{place + 1}" for place in range(end - first)]
        if start:
            note(f"The table of {source} is taken to start on line {head[start][0]}, below a title.")
    schema = pa.schema([(name, pa.string()) for name in names])
    batches = _batches(chain(body, rows), range(first, end), schema, source)
    sample = [cells[first:end] for _, cells in body]
    return Table(source, names, has_header, sample, batches, schema, path, file, start, first)


def values_of(column: pa.Array) -> list[Any]:
    """A column as Python's values. Python's times have no nanoseconds, so a column with some is given as text."""
    try:
        return list(column.to_pylist())
    except ValueError, OverflowError:
        return list(column.cast(pa.string()).to_pylist())


def _batches(
    rows: Iterator[Row], span: range, schema: pa.Schema, source: str
) -> Iterator[tuple[Sequence[int], pa.RecordBatch]]:
    while chunk := list(islice(rows, _TEXT_BATCH_ROWS)):
        lines = [line for line, _ in chunk]
        fitted = [row if span == range(len(row)) else _fit(line, row, span, source) for line, row in chunk]
        columns = [pa.array(values, pa.string()) for values in zip(*fitted, strict=True)]
        yield lines, pa.record_batch(columns, schema=schema)


def _fit(line: int, cells: list[str], span: range, source: str) -> list[str]:
    if any(map(is_filled, [*cells[: span.start], *cells[span.stop :]])):
        raise InputError(
            f"{source}, line {line}: there is a cell outside the table's {len(span)} columns. "
            "Give its column a heading, or in CSV put quotes around a cell that holds the separator."
        )
    return (cells + [""] * span.stop)[span.start : span.stop]


def _parquet_table(path: Path) -> Table:
    import pyarrow.parquet as pq

    def unreadable(error: Exception) -> InputError:
        return InputError(f"Cannot read {path} as Parquet ({error}). Check the path, or write the file again.")

    def batches() -> Iterator[tuple[Sequence[int], pa.RecordBatch]]:
        done = 0
        try:
            for batch in file.iter_batches(BATCH_ROWS):
                yield range(done + 1, done + len(batch) + 1), batch
                done += len(batch)
        except (OSError, pa.ArrowException) as error:
            raise unreadable(error) from None

    try:
        file = pq.ParquetFile(pa.OSFile(str(path)))
        head = next(file.iter_batches(SAMPLE_ROWS), None)
    except (OSError, pa.ArrowException) as error:
        raise unreadable(error) from None
    sample = [list(row) for row in zip(*map(values_of, head.columns), strict=True)] if head else []
    return Table(str(path), file.schema_arrow.names, True, sample, batches(), file.schema_arrow, path)
