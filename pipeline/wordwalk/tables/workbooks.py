"""Reads a worksheet, and writes a new workbook, or the user's own with more columns.

openpyxl does not save the user's own, since it drops formulas' last values, shapes, slicers and much of a chart. A
workbook is a zip archive of XML parts, so they are copied as they are, and the one with the table gains cells.
"""

import io
import re
import shutil
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, time, timedelta
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any
from xml.sax import SAXException, parse
from xml.sax.saxutils import XMLGenerator, escape
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.xml.constants import SHEET_MAIN_NS

from wordwalk.errors import InputError, UsageError
from wordwalk.io.files import is_same_file, replacing
from wordwalk.io.progress import note
from wordwalk.tables.cells import GENERAL, Cell, shown
from wordwalk.tables.columns import header_rank
from wordwalk.tables.delimited import SAMPLE_ROWS, Row, is_filled

_SHEET_ROWS = 1_048_576
_SHEET_COLUMNS = 16_384
_CELL_CHARACTERS = 32_767
# wordwalk marks an archive that it wrote with this comment. A program that saves the workbook again drops it.
_MARK = b"wordwalk"
# A workbook writes what XML cannot hold as _x001B_, and the first _ of text that looks like that as _x005F_.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)")
_ESCAPED = re.compile(r"_x(00[01][\dA-F]|005F|FFF[EF])_")
_DAMAGE = (OSError, BadZipFile, EOFError, LookupError, OverflowError, SyntaxError, TypeError, ValueError, zlib.error)


class Sheet:
    """The worksheet called `title`, or else the one that holds a table, or else the one whose header names terms."""

    def __init__(self, path: Path, title: str | None, wanted: Sequence[str] | None, as_shown: bool) -> None:
        self._path, self._title, self._wanted, self._as_shown = path, title, wanted, as_shown
        # `rows` notes the sheet's part of the archive and the line of each row, which `write_beside` needs.
        self._part = ""
        self._lines: list[int] = []

    def rows(self) -> Iterator[Row]:
        """The rows that hold anything. A formula counts as its last value."""
        # openpyxl warns of what it would drop if it saved the workbook, which it never does here.
        warnings.filterwarnings("ignore", module="openpyxl")
        try:
            reader = ExcelReader(self._path, read_only=True, data_only=True)
            with closing(reader.archive):
                reader.read()
                if (sheet := self._choose(reader.wb.worksheets)) is None:
                    return
                self._title = sheet.title
                self._part = next(link.target for each, link in reader.parser.find_sheets() if each.name == sheet.title)
                for line, row in enumerate(sheet.iter_rows(), 1):
                    if "".join(cells := [self._text(cell) for cell in row]).strip():
                        self._lines.append(line)
                        # A sheet has an empty cell beside a lone one, even if the file does not store it.
                        yield line, cells if len(cells) > 1 else [*cells, ""]
        except _DAMAGE as error:
            raise InputError(f"Cannot read {self._path} as a workbook ({error}). Save it as .xlsx or CSV.") from None

    def _text(self, cell: Any) -> str:
        if isinstance(value := cell.value, str):
            return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value) if "_x" in value else value
        return "" if value is None else shown(value, cell.number_format if self._as_shown else GENERAL)

    def _choose(self, sheets: Sequence[Any]) -> Any:
        ranks = {}
        for sheet in sheets:
            # Some programs record a wrong size, which would cut rows off.
            sheet.reset_dimensions()
            if sheet.title.lower() == self._title.lower() if self._title else sheet.sheet_state == "visible":
                rows = sheet.iter_rows(max_row=SAMPLE_ROWS, values_only=True)
                if row_ranks := [header_rank(cells, self._wanted) for cells in rows if sum(map(is_filled, cells)) > 1]:
                    ranks[sheet] = max(row_ranks)
        best = [sheet for sheet, rank in ranks.items() if rank == max(ranks.values())]
        if len(best) > 1 or (self._title and not best):
            problem = "several tables" if best else f"no table on a sheet {self._title}"
            raise InputError(
                f"{self._path} has {problem}. Give `pairs --sheet` one of "
                f"{', '.join(sheet.title for sheet in best or sheets)}, or save the sheet with the pairs on its own."
            )
        if len(ranks) > 1:
            note(f"Reading the sheet {best[0].title!r} of {self._path}.")
        return best[0] if best else None

    def write_beside(
        self, path: Path, titles: int, end: int, names: list[str], has_header: bool, rows: Iterable[Sequence[Any]]
    ) -> None:
        """Copy the workbook, with a row of new cells after the first `end` columns of each row below the titles."""
        if path.suffix.lower() != self._path.suffix.lower():
            raise UsageError(f"The output is a copy of {self._path}, with any macros. End it in {self._path.suffix}.")
        columns = range(end + 1, end + len(names) + 1)
        # A row has been read, and its line noted, by the time that its scores arrive.
        added = ((self._lines[place], row) for place, row in enumerate(chain([names] * has_header, rows), titles))
        header = self._lines[titles] if has_header else None
        mark = None if is_same_file(path, self._path) else _MARK + b" " + ascii(self._path.name).encode()
        with _archive(path, mark) as archive, ZipFile(self._path) as original:
            links = get_rels_path(self._part)
            linked = get_dependents(original, links) if links in original.namelist() else []
            table_parts = [link.target for link in linked if link.Type.endswith("/table")]
            try:
                for name in original.namelist():
                    with original.open(name) as part, archive.open(name, "w") as copy:
                        if name == self._part:
                            parse(part, _WiderSheet(copy, columns, header, added))
                        elif name in table_parts:
                            parse(part, _WiderTable(copy, columns, header, names))
                        else:
                            shutil.copyfileobj(part, copy)
            except (BadZipFile, SAXException, zlib.error) as error:
                raise InputError(f"Cannot copy {self._path} ({error}). Save it again, or write .csv.") from None
        first, last = _letters(columns[0]), _letters(columns[-1])
        note(f"{', '.join(names)} are the columns {first} to {last} of {self._title!r}.")


def write_new(path: Path, names: Sequence[str], rows: Iterator[Sequence[Cell]]) -> None:
    """Write a workbook of one sheet. openpyxl writes all but the sheet, where it would turn a CR into LF."""
    if path.suffix.lower() != ".xlsx":
        raise UsageError(f"wordwalk writes no new {path.suffix} files. Name the file .xlsx.")
    book, sheet_part = Workbook(), "xl/worksheets/sheet1.xml"
    book.active.title = "pairs"

    @cache
    def style(number_format: str) -> str:
        cell = WriteOnlyCell(book.active)
        cell.number_format = number_format
        return str(cell.style_id)

    with _archive(path, _MARK) as archive:
        head = [[(name, GENERAL) for name in names], *islice(rows, SAMPLE_ROWS)]
        # The sheet streams into the archive, whereas openpyxl would first put it in a temporary file.
        with archive.open(sheet_part, "w") as part:
            text = _PartText(part)
            text.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<worksheet xmlns="{SHEET_MAIN_NS}"><cols>')
            # In a column that is too narrow, a date or a number shows as ####.
            for column, cells in enumerate(zip(*head, strict=True), 1):
                width = min(max(8, *(max(len(str(value)), len(code)) for value, code in cells)) + 3, 50)
                text.write(f'<col min="{column}" max="{column}" width="{width}" customWidth="1"/>')
            text.write("</cols><sheetData>")
            for line, row in enumerate(chain(head, rows), 1):
                if line > _SHEET_ROWS:
                    raise InputError(f"A worksheet holds at most {_SHEET_ROWS:,} rows. Write .csv or .parquet instead.")
                xml = (_cell_xml(column, line, value, style(code)) for column, (value, code) in enumerate(row, 1))
                text.write(f'<row r="{line}">{"".join(xml)}</row>')
            text.write("</sheetData></worksheet>")
            text.flush()
        book.save(saved := io.BytesIO())
        with ZipFile(saved) as frame:
            for name in frame.namelist():
                if name != sheet_part:
                    archive.writestr(name, frame.read(name))


class _Wider(XMLGenerator):
    """Copies a part. A filter or an Excel table takes the new columns in, or sorting it would leave them behind."""

    def __init__(self, part: IO[bytes], columns: range, header: int | None) -> None:
        self._text = _PartText(part)
        super().__init__(self._text, "utf-8")
        self._columns, self._header = columns, header

    def _widened(self, attributes: Any) -> dict[str, str]:
        """The attributes, with a range that ends beside the new columns stretched over them."""
        last, beside = _letters(self._columns[-1]), _letters(self._columns[0] - 1)
        match = re.fullmatch(rf"([A-Z]+{self._header}):{beside}(\d+)", attributes.get("ref", ""))
        return dict(attributes) | ({"ref": f"{match[1]}:{last}{match[2]}"} if match else {})

    def characters(self, content: str) -> None:
        self._text.write(_escaped(content))

    def endDocument(self) -> None:
        self._text.flush()


class _WiderTable(_Wider):
    def __init__(self, part: IO[bytes], columns: range, header: int | None, names: list[str]) -> None:
        super().__init__(part, columns, header)
        self._names, self._last_id = names, 0

    def startElement(self, name: str, attrs: Any) -> None:
        tag = name.rpartition(":")[2]
        # A table that a data query fills may have only the query's columns, so it is left as it is.
        if tag == "table" and (
            self._widened(attrs) == dict(attrs) or attrs.get("tableType", "worksheet") != "worksheet"
        ):
            self._names = []
        if self._names and tag in ("table", "autoFilter"):
            attrs = self._widened(attrs)
        elif tag == "tableColumns" and "count" in attrs:
            attrs = dict(attrs) | {"count": str(int(attrs["count"]) + len(self._names))}
        elif tag == "tableColumn":
            self._last_id = max(self._last_id, int(attrs["id"]))
        super().startElement(name, attrs)

    def endElement(self, name: str) -> None:
        if name.endswith("tableColumns"):
            for number, heading in enumerate(self._names, self._last_id + 1):
                self._text.write(f'<{name[:-1]} id="{number}" name="{heading}"/>')
        super().endElement(name)


class _WiderSheet(_Wider):
    def __init__(
        self, part: IO[bytes], columns: range, header: int | None, added: Iterator[tuple[int, Sequence[Any]]]
    ) -> None:
        super().__init__(part, columns, header)
        self._added, self._next = added, next(added, None)
        self._lines: set[int] = set()
        self._line = self._column = 0
        self._in_rows = self._in_replaced_cell = False
        self._style = "0"

    def startElement(self, name: str, attrs: Any) -> None:
        tag = name.rpartition(":")[2]
        if self._in_replaced_cell:
            raise self._in_the_way(f"{_letters(self._column)}{self._line}")
        if tag == "c" and self._in_rows:
            self._column = coordinate_to_tuple(attrs["r"])[1] if "r" in attrs else self._column + 1
            if self._column >= self._columns.start:
                self._add_cells(name[:-1])
            # A cell that has nothing but a format gives way.
            if self._column in self._columns and self._line in self._lines:
                self._in_replaced_cell = True
                return
            self._style = attrs.get("s", "0")
        elif tag == "row" and self._in_rows:
            self._line, self._column = int(float(attrs.get("r", self._line + 1))), 0
            # `spans` is an optional hint of the columns that a row uses.
            attrs = {key: value for key, value in attrs.items() if key != "spans"}
        elif tag == "sheetData":
            self._in_rows = True
        elif tag == "autoFilter":
            attrs = self._widened(attrs)
        elif tag == "dimension":
            _, _, right, bottom = range_boundaries(attrs["ref"])
            attrs = {"ref": f"A1:{_letters(max(right or 0, self._columns[-1]))}{bottom or 1}"}
        elif tag == "mergeCell":
            left, top, right, bottom = range_boundaries(attrs["ref"])
            if left <= self._columns[-1] and right >= self._columns[0] and self._lines & {*range(top, bottom + 1)}:
                raise self._in_the_way(attrs["ref"])
        super().startElement(name, attrs)

    def endElement(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if self._in_replaced_cell:
            self._in_replaced_cell = False
            return
        if tag == "row" and self._in_rows:
            self._add_cells(name[:-3])
        elif tag == "sheetData":
            self._in_rows = False
        super().endElement(name)

    def _add_cells(self, prefix: str) -> None:
        if self._next and self._next[0] == self._line:
            # The new headings look like the last of the user's.
            style = self._style if self._line == self._header else "0"
            for column, value in zip(self._columns, self._next[1], strict=True):
                self._text.write(_cell_xml(column, self._line, value, style, prefix))
            self._lines.add(self._line)
            self._next = next(self._added, None)

    def _in_the_way(self, cells: str) -> InputError:
        return InputError(f"The scores would cover {cells}. Give its column a heading, or write .csv or .parquet.")


class _PartText(io.TextIOBase):
    """Gathers small pieces of XML, since each write to an archive is slow."""

    def __init__(self, part: IO[bytes]) -> None:
        self._part, self._size = part, 0
        self._pieces: list[str] = []

    def write(self, text: str) -> int:
        self._pieces.append(text)
        if len(self._pieces) > 1000:
            self.flush()
        return len(text)

    def flush(self) -> None:
        block, self._pieces = "".join(self._pieces).encode(), []
        # A larger part needs an extension of the zip format that not all spreadsheets read.
        if (size := self._size + len(block)) > 2e9:
            raise InputError("A worksheet holds at most 2 GB. Write .csv or .parquet instead.")
        self._size = size
        self._part.write(block)

    def close(self) -> None:
        """Unlike the base class, do not flush: after a failure, nothing more should be written."""


@contextmanager
def _archive(path: Path, mark: bytes | None) -> Iterator[ZipFile]:
    """Replace only an untouched output: a lone table, or a copy of the same workbook. `mark` is None for the input."""
    if mark and path.is_file():
        with path.open("rb") as earlier:
            # A workbook with a password is no zip archive.
            is_workbook = earlier.read(2) in (b"PK", b"\xd0\xcf")
            if is_workbook and not (is_zipfile(earlier) and ZipFile(earlier).comment in (mark, _MARK)):
                raise InputError(
                    f"Writing over the workbook {path} would lose what it holds. Give --output another name, "
                    "or delete it first."
                )
    with replacing(path) as draft, draft.open("wb") as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.comment = mark or b""
        yield archive


def _cell_xml(column: int, line: int, value: Any, style: str, prefix: str = "") -> str:
    """Text is stored as a string in the cell, so that none becomes a formula or an error code."""
    start = f'<{prefix}c r="{_letters(column)}{line}" s="{style}"'
    if value is None or value == "":
        return f"{start}/>"
    if isinstance(value, str):
        if len(value) > _CELL_CHARACTERS:
            raise InputError(f"A worksheet cannot hold the cell {value[:30]!r}. Write .csv or .parquet instead.")
        text = _escaped(_UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", value))
        string = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
        return f'{start} t="inlineStr">{string}</{prefix}c>'
    if isinstance(value, date | time | timedelta):
        value = to_excel(value)
    kind, number = "b" if isinstance(value, bool) else "n", repr(float(value)).removesuffix(".0")
    return f'{start} t="{kind}"><{prefix}v>{number}</{prefix}v></{prefix}c>'


def _escaped(text: str) -> str:
    """An XML parser would read a bare CR as LF."""
    return escape(text).replace("\r", "&#13;")


@cache
def _letters(column: int) -> str:
    if column > _SHEET_COLUMNS:
        raise InputError(f"A worksheet holds at most {_SHEET_COLUMNS:,} columns. Write .csv or .parquet instead.")
    return str(get_column_letter(column))
