"""Prints results: tables on a terminal, tab-separated text in a pipe, or JSON."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from wordwalk.io.files import write_json_list
from wordwalk.io.progress import note, printable

if TYPE_CHECKING:
    from wordwalk.index import Reading

_TABLE_ROWS = 500


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False))


def note_readings(readings: Iterable[Reading]) -> None:
    """Say how each term was read, unless it was read just as it was typed."""
    for reading in readings:
        if reading.nodes and str(reading) != reading.term:
            note(printable(f"Read {reading.term!r} as {reading}"))


def print_json_rows(rows: Iterable[Mapping[str, Any]]) -> None:
    write_json_list(sys.stdout, rows)


def print_streamed(rows: Iterator[Mapping[str, Any]]) -> None:
    """Print any number of rows. A table needs all its rows in memory, so only a few pages' worth become one."""
    head = list(islice(rows, _TABLE_ROWS + 1))
    if len(head) <= _TABLE_ROWS:
        print_rows(head)
        return
    print("\t".join(head[0]))
    for row in chain(head, rows):
        print("\t".join(_cell(value, 3) for value in row.values()))


def print_rows(rows: Sequence[Mapping[str, Any]], as_json: bool = False, places: int = 3) -> None:
    if as_json:
        print_json(rows)
        return
    if not rows:
        return
    lines = [list(rows[0]), *([_cell(value, places) for value in row.values()] for row in rows)]
    if not sys.stdout.isatty():
        print("\n".join("\t".join(line) for line in lines))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, value in rows[0].items():
        numeric = isinstance(value, int | float) and not isinstance(value, bool)
        table.add_column(name.replace("_", " "), justify="right" if numeric else "left", overflow="fold")
    for line in lines[1:]:
        table.add_row(*line)
    Console(markup=False, highlight=False, emoji=False).print(table)


def _cell(value: object, places: int) -> str:
    if value is None or value is False:
        return ""
    if isinstance(value, list | tuple):
        return ", ".join(_cell(item, places) for item in value)
    return "yes" if value is True else f"{value:.{places}f}" if isinstance(value, float) else printable(str(value))
