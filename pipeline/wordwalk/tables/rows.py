"""The rows of a text file or a spreadsheet, as they were typed."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wordwalk.errors import InputError
from wordwalk.files import open_text

# A row with the number of its line.
Row = tuple[int, list[Any]]
SAMPLE_ROWS = 200
# In order of preference. A space parts columns only where nothing else does.
_SEPARATORS = "\t;|, "
csv.field_size_limit(10_000_000)


def is_filled(cell: object) -> bool:
    return cell is not None and bool(str(cell).strip())


def text_rows(path: Path) -> Iterator[Row]:
    """The rows that hold anything, split by the separator that the first lines agree on."""
    with open_text(path) as text:
        sample = list(islice(text, SAMPLE_ROWS))
        if any("\0" in line for line in sample):
            raise InputError(f"{path} is not UTF-8 text. Save it as CSV UTF-8, or name it .xlsx or .parquet.")
        if sample and re.fullmatch(r"sep=.\s*", sample[0]):
            separator, sample[0] = sample[0][4], ""
        else:
            separator = _separator(sample)
        reader = _reader(chain(sample, text), separator, _quotes(sample, separator))
        line = 0
        try:
            for cells in reader:
                if "".join(cells).strip():
                    yield line + 1, cells
                line = reader.line_num
        except csv.Error as error:
            raise InputError(
                f'{path}, line {line + 1}: {error}. Close the quoted cell, and write a quote inside one as "".'
            ) from None


def _reader(lines: Iterator[str], separator: str, quotes: bool) -> Any:
    if separator == " ":
        lines = (line.strip() for line in lines)
    quoting: Any = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
    return csv.reader(lines, delimiter=separator, quoting=quoting, strict=True, skipinitialspace=separator == " ")


def _quotes(sample: list[str], separator: str) -> bool:
    """Tab-separated files often have no quoting: there a quote that encloses no cell is just a character."""
    try:
        list(_reader(iter(sample), separator, True))
    except csv.Error as error:
        return separator != "\t" or ("end of data" in str(error) and len(sample) == SAMPLE_ROWS)
    return True


def _separator(sample: list[str]) -> str:
    lines = [line for line in sample if line.strip() and not line.startswith("#")] or sample

    def agreement(separator: str) -> float:
        """The share of lines with the commonest number of cells, if that is two or more."""
        widths = Counter(len(re.sub(r'"[^"]*"', "", line).split(separator)) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0) / max(len(lines), 1)

    best = max(_SEPARATORS[:-1], key=agreement)
    return best if agreement(best) >= min(0.3, agreement(" ")) else " "


def sheet_rows(path: Path) -> Iterator[Row]:
    """The rows of the one worksheet that holds a table. A formula counts as its last value."""
    from zipfile import BadZipFile

    import openpyxl

    try:
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
        try:
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible" and _has_table(sheet)]
            if len(sheets) > 1:
                names = ", ".join(sheet.title for sheet in sheets)
                raise InputError(f"{path} has several tables ({names}). Save the one with the pairs on its own.")
            for sheet in sheets:
                for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                    if any(map(is_filled, cells)):
                        yield line, list(cells)
        finally:
            book.close()
    except (OSError, BadZipFile, KeyError, SyntaxError, ValueError) as error:
        raise InputError(f"Cannot read {path} as a workbook ({error}). Save it as .xlsx or CSV.") from None


def _has_table(sheet: Any) -> bool:
    # Some programs record a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    return any(sum(map(is_filled, cells)) > 1 for cells in sheet.iter_rows(max_row=SAMPLE_ROWS, values_only=True))
