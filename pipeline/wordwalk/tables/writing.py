"""Writes a stream of Arrow tables in the format that a file's name asks for. No text becomes a formula."""

from __future__ import annotations

import csv
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa
import pyarrow.compute as pc

from wordwalk.errors import InputError, UsageError
from wordwalk.files import STANDARD_INPUT, replacing, write_json_list

SHEET_ROWS = 1_048_576
SHEET_CELL = 32_767
_BATCH_ROWS = 20_000
_FORMULA = r"^\s*[=+\-@]\s*\S"
_NUMBER = r"^\s*[-+][\d.,]+([eE][-+]?\d+)?%?\s*$"


def write_tables(path: Path | None, schema: pa.Schema, tables: Iterable[pa.Table], *, as_json: bool = False) -> None:
    """Write to standard output, or a file whole or not at all."""
    suffix = path.suffix.lower() if path else ""
    if suffix in (".xls", ".xlsm", ".ods", ".jsonl", ".gz"):
        raise UsageError(f"wordwalk does not write {suffix} tables. Name the file .csv, .tsv, .xlsx or .parquet.")
    if as_json and suffix not in ("", ".json"):
        raise UsageError(f"--json does not fit a {suffix} file. Name the file .json, or leave --json out.")

    def write_text(text: TextIO) -> None:
        if as_json or suffix == ".json":
            write_json_list(text, (row for batch in _batches(tables) for row in batch.to_pylist()))
        else:
            _write_separated(text, "\t" if suffix in (".tsv", ".tab") else ",", schema, tables)

    if path is None or path == STANDARD_INPUT:
        write_text(sys.stdout)
        return
    with replacing(path) as draft:
        if suffix in (".parquet", ".pq"):
            _write_parquet(draft, schema, tables)
        elif suffix == ".xlsx":
            _write_sheet(draft, schema, tables)
        else:
            with draft.open("w", encoding="utf-8", newline="") as text:
                write_text(text)


def _write_separated(text: TextIO, separator: str, schema: pa.Schema, tables: Iterable[pa.Table]) -> None:
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    # The header waits for the first rows, so that a fault in those leaves no output.
    header = [_defused(pa.array(schema.names, pa.string())).to_pylist()]
    for batch in _batches(tables):
        writer.writerows(header)
        header = []
        writer.writerows(zip(*(_defused(column).to_pylist() for column in batch.columns), strict=True))
    writer.writerows(header)


def _defused(column: pa.Array) -> pa.Array:
    """CSV has no types, so text that a spreadsheet would run gets the apostrophe that marks text."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if column.type not in (pa.string(), pa.large_string(), pa.string_view()):
        return column
    column = column.cast(pa.string())
    risky = pc.and_not(pc.match_substring_regex(column, _FORMULA), pc.match_substring_regex(column, _NUMBER))
    return pc.if_else(risky, pc.binary_join_element_wise("'", column, ""), column)


def _write_parquet(path: Path, schema: pa.Schema, tables: Iterable[pa.Table]) -> None:
    import pyarrow.parquet as pq

    with path.open("wb") as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for table in tables:
            writer.write_table(table)


def _write_sheet(path: Path, schema: pa.Schema, tables: Iterable[pa.Table]) -> None:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    def cell(value: Any) -> Any:
        if value is None or value == "" or isinstance(value, int | float):
            return None if value == "" else value
        text = str(value)
        if len(text) > SHEET_CELL or ILLEGAL_CHARACTERS_RE.search(text):
            raise InputError(f"A worksheet cannot hold the cell {text[:30]!r}. Write .csv or .parquet instead.")
        if not re.match("[=#]", text):
            return text
        # openpyxl would take these for a formula or an error code.
        typed = WriteOnlyCell(sheet, text)
        typed.data_type = "s"
        return typed

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("pairs")
    try:
        sheet.append([cell(name) for name in schema.names])
        written = 1
        for batch in _batches(tables):
            if (written := written + len(batch)) > SHEET_ROWS:
                raise InputError(f"A worksheet holds at most {SHEET_ROWS:,} rows. Write .csv or .parquet instead.")
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                sheet.append([cell(value) for value in row])
    finally:
        sheet.close()
    book.save(path)


def _batches(tables: Iterable[pa.Table]) -> Iterator[pa.RecordBatch]:
    return (batch for table in tables for batch in table.to_batches(_BATCH_ROWS))
