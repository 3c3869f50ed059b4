"""Writes a stream of Arrow tables in the format that a file's name asks for. No text becomes a formula."""

import csv
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TextIO

import pyarrow as pa
import pyarrow.compute as pc

from wordwalk.errors import InputError, UsageError
from wordwalk.io.files import STANDARD_INPUT, encoding_of, is_same_file, replacing, write_json_list
from wordwalk.tables.cells import Cell, column_typer, typed
from wordwalk.tables.columns import column, unused_name
from wordwalk.tables.delimited import FORMULA, SIGNED_NUMBER, TextFile
from wordwalk.tables.sources import BATCH_ROWS, OTHER_SPREADSHEETS, PARQUET, WORKBOOKS, Table, values_of

_FLOATS = (pa.float32(), pa.float64())


def write_tables(
    path: Path | None,
    schema: pa.Schema,
    chunks: Iterable[pa.Table],
    *,
    as_json: bool = False,
    source: Table | None = None,
) -> None:
    """Write to standard output, or a file whole or not at all. `source` is the input that the chunks extend."""
    suffix = path.suffix.lower() if path else ""
    if as_json and suffix not in ("", ".json"):
        raise UsageError(f"--json does not fit a {suffix} file. Name the file .json, or leave --json out.")
    if path and suffix in WORKBOOKS:
        _write_workbook(path, schema, chunks, source)
        return
    if suffix in (*OTHER_SPREADSHEETS, ".jsonl", ".gz"):
        raise UsageError(f"wordwalk does not write {suffix} tables. Name the file .csv, .tsv, .xlsx or .parquet.")
    separator, encoding = "\t" if suffix in (".tsv", ".tab") else ",", "utf-8"
    if path and source and isinstance(source.file, TextFile) and is_same_file(path, source.path):
        if source.titles:
            raise InputError(f"Writing over {path} would lose the lines above its table. Give --output another name.")
        separator, encoding = source.file.separator, encoding_of(path)

    def write_text(text: TextIO) -> None:
        if as_json or suffix == ".json":
            names = _distinct(schema).names
            write_json_list(text, (dict(zip(names, row, strict=True)) for row in _rows(map(_without_nan, chunks))))
        else:
            _write_separated(text, separator, schema, chunks)

    if path is None or path == STANDARD_INPUT:
        write_text(sys.stdout)
        return
    with replacing(path) as draft:
        if suffix in PARQUET:
            _write_parquet(draft, _distinct(schema), chunks)
        else:
            with draft.open("w", encoding=encoding, newline="") as text:
                write_text(text)


def _distinct(schema: pa.Schema) -> pa.Schema:
    """JSON and Parquet find a column by its name, so a second `n` becomes `n_2`."""
    for place, name in enumerate(schema.names):
        if name in schema.names[:place]:
            schema = schema.set(place, schema.field(place).with_name(unused_name(name, schema.names)))
    return schema


def _without_nan(table: pa.Table) -> pa.Table:
    """NaN becomes null, since JSON has no NaN."""
    columns = [pc.if_else(pc.is_nan(cells), None, cells) if cells.type in _FLOATS else cells for cells in table.columns]
    return pa.table(columns, schema=table.schema)


def _write_separated(text: TextIO, separator: str, schema: pa.Schema, chunks: Iterable[pa.Table]) -> None:
    # The csv module quotes only the line breaks of its own line end, so it is given both, and the CR is taken off.
    lines = SimpleNamespace(write=lambda line: text.write(line[:-2] + "\n"))
    writer = csv.writer(lines, delimiter=separator, lineterminator="\r\n")
    # The header waits for the first rows, so that a fault in those leaves no output.
    header = [_defused(pa.array(schema.names, pa.string())).to_pylist()]
    for batch in _batches(chunks):
        writer.writerows(header)
        header = []
        writer.writerows(zip(*(values_of(_defused(cells)) for cells in batch.columns), strict=True))
    writer.writerows(header)


def _defused(cells: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(cells.type):
        cells = cells.dictionary_decode()
    if cells.type not in (pa.string(), pa.large_string(), pa.string_view()):
        return cells
    cells = cells.cast(pa.string())
    risky = pc.and_not(pc.match_substring_regex(cells, FORMULA), pc.match_substring_regex(cells, SIGNED_NUMBER))
    return pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)


def _write_parquet(path: Path, schema: pa.Schema, chunks: Iterable[pa.Table]) -> None:
    import pyarrow.parquet as pq

    with path.open("wb") as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for table in chunks:
            writer.write_table(pa.table(table.columns, schema=schema))


def _write_workbook(path: Path, schema: pa.Schema, chunks: Iterable[pa.Table], source: Table | None) -> None:
    from wordwalk.tables import workbooks

    if source and isinstance(source.file, workbooks.Sheet):
        width = len(source.names)
        added = _rows(table.select(range(width, len(schema))) for table in chunks)
        names = schema.names[width:]
        source.file.write_beside(path, source.titles, source.margin + width, names, source.has_header, added)
        return
    typers: list[Callable[[Any], Cell]] = [typed] * len(schema)
    if source and isinstance(source.file, TextFile):
        for place in range(len(source.names)):
            typers[place] = column_typer(column(source.sample, place), source.file.separator)
    rows = ([typer(value) for typer, value in zip(typers, row, strict=True)] for row in _rows(chunks))
    workbooks.write_new(path, schema.names, rows)


def _rows(chunks: Iterable[pa.Table]) -> Iterator[tuple[Any, ...]]:
    return (row for batch in _batches(chunks) for row in zip(*map(values_of, batch.columns), strict=True))


def _batches(chunks: Iterable[pa.Table]) -> Iterator[pa.RecordBatch]:
    return (batch for table in chunks for batch in table.to_batches(BATCH_ROWS))
