"""The rows of a text file, as they were typed."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wordwalk.errors import InputError
from wordwalk.io.files import open_text

# A row is the number of its line, and its cells.
type Row = tuple[int, list[str]]
SAMPLE_ROWS = 200
# These are in order of preference. A space parts columns only where nothing else does.
_SEPARATORS = "\t;|, "
# CSV has no types, so text that a spreadsheet would run is written after the apostrophe that marks text, and read
# without it. Text that has such an apostrophe already gets one more.
FORMULA = r"^'*\s*[=+\-@]\s*\S"
SIGNED_NUMBER = r"^'*\s*[-+][\d.,]+([eE][-+]?\d+)?%?\s*$"
_MARKED = re.compile(f"(?=')(?!{SIGNED_NUMBER}){FORMULA}", re.ASCII)
csv.field_size_limit(10_000_000)


def is_filled(cell: object) -> bool:
    return cell is not None and bool(str(cell).strip())


class TextFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        # The true separator is known once the first row has been read.
        self.separator = ","

    def rows(self) -> Iterator[Row]:
        """The rows that hold anything, split by the separator that the first lines agree on."""
        with open_text(self.path) as text:
            sample = list(islice(text, SAMPLE_ROWS))
            if sample and re.fullmatch(r'sep=[^"\r\n]\s*', sample[0]):
                self.separator, sample[0] = sample[0][4], ""
            else:
                self.separator = _separator(sample)
            try:
                yield from _rows(chain(sample, text), self.separator, _has_quoting(sample, self.separator))
            except csv.Error as error:
                raise InputError(
                    f'{text.name}, {error}. Put quotes around the whole cell, and write a quote inside one as "".'
                ) from None


def _rows(lines: Iterable[str], separator: str, has_quoting: bool) -> Iterator[Row]:
    if separator == " ":
        lines = (line.strip() for line in lines)
    quoting: Any = csv.QUOTE_MINIMAL if has_quoting else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, strict=True, skipinitialspace=separator == " ")
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _joins_rows(cells, separator):
                raise csv.Error(f"a quote opens here and closes on line {reader.line_num}, which would join the rows")
            if (content := "".join(cells)).strip():
                yield line, [cell[1:] if _MARKED.match(cell) else cell for cell in cells] if "'" in content else cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"line {line}: {error}") from None


def _joins_rows(cells: list[str], separator: str) -> bool:
    """Whether two stray quotes, as in `"red shoes` and `24"`, have made one row of lines that are each whole."""
    # In a cell of prose, a space follows each comma.
    parting = re.compile(re.escape(separator) + "(?! )" * (separator != "\t"))
    spread = separator.join(cell if "\n" in cell or "\r" in cell else "x" for cell in cells)
    lines = re.split("[\r\n]+", spread)
    return sum(len(parting.findall(line)) >= max(len(cells) - 1, 1) for line in lines) > 1


def _has_quoting(sample: list[str], separator: str) -> bool:
    """Tab-separated files often have no quoting: there a quote that encloses no cell is just a character."""
    try:
        list(_rows(sample, separator, True))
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
