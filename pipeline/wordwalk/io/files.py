"""Reads users' text files and word lists, and writes files whole or not at all."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any, TextIO

from wordwalk.errors import InputError
from wordwalk.io.progress import note

STANDARD_INPUT = Path("-")
_BLOCK_BYTES = 1 << 16
# Editors and Excel save only these. Given a free choice, a detector reads piñata as pińata.
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"]
# This is how UTF-8's accented letters and quotes look when they are read as Windows-1252.
_GARBLED = re.compile("[ÂÃ][\xa0-\xbf]|â€")
_COUNT = r"[-+]?\d[\d.,]*(?:e[-+]?\d+)?%?"
_LIST_HEADING = re.compile(r"(?:word|term|lemma|token|keyword|count)s?|query|freq(?:uency)?", re.IGNORECASE)


def display_name(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file to read. `-` is standard input, and a name that ends in .gz is unpacked."""
    import gzip
    import zlib

    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        opened = nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else opener(path, "rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    with opened as source:
        try:
            yield source
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"Cannot read {path}: {error}. Compress it again with gzip.") from None


class Utf8Stream(io.RawIOBase):
    """A user's text as UTF-8. ASCII fits several encodings, so the first block that is not ASCII decides."""

    def __init__(self, source: IO[bytes], path: Path, errors: str = "strict") -> None:
        self.name = display_name(path)
        self.encoding = "ascii"
        self._blocks, self._ready, self._line = self._decoded(source, errors), io.BytesIO(), 1

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._ready.readinto(buffer):
            return size
        self._ready = io.BytesIO(next(self._blocks, "").encode())
        return self._ready.readinto(buffer)

    def _decoded(self, source: IO[bytes], errors: str) -> Iterator[str]:
        decoder, is_last = codecs.getincrementaldecoder(self.encoding)(), False
        while not is_last:
            block = source.read(_BLOCK_BYTES)
            is_last = len(block) < _BLOCK_BYTES
            if self.encoding == "ascii" and (not block.isascii() or b"\0" in block):
                import chardet

                # The block may end in the middle of its only character outside ASCII.
                block += b"" if is_last else source.read(_BLOCK_BYTES)
                detected = chardet.detect(block, include_encodings=_ENCODINGS, compat_names=False)
                # A file in none of them fails as UTF-8, at the line that shows it.
                self.encoding = detected["encoding"] or "utf-8"
                decoder = codecs.getincrementaldecoder(self.encoding)(errors)
            try:
                text = decoder.decode(block, is_last)
            except UnicodeError as error:
                before = block[: getattr(error, "start", 0)].decode(self.encoding, "replace")
                raise self._unreadable(before, "mixes encodings, or is not UTF-8, UTF-16 or Windows-1252") from None
            if "\0" in text and errors == "strict":
                raise self._unreadable(text.partition("\0")[0], "has a NUL byte, which no text has")
            if self.encoding == "cp1252" and (garbled := _GARBLED.search(text)):
                raise self._unreadable(text[: garbled.start()], "mixes encodings, UTF-8 and Windows-1252")
            self._line += text.count("\n")
            yield text

    def _unreadable(self, before: str, problem: str) -> InputError:
        line = self._line + before.count("\n")
        return InputError(f"{self.name}, line {line}: the file {problem}. Save it as UTF-8 text (in Excel: CSV UTF-8).")


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Stream text in UTF-8, UTF-16 or Windows-1252, with line ends as they are."""
    with open_bytes(path) as source:
        yield io.TextIOWrapper(io.BufferedReader(Utf8Stream(source, path)), encoding="utf-8", newline="")


def encoding_of(path: Path) -> str:
    """The encoding in which to write the file again. ASCII counts as UTF-8, so that any text can be added."""
    with open_bytes(path) as source:
        stream = Utf8Stream(source, path)
        while stream.read(_BLOCK_BYTES) and stream.encoding == "ascii":
            pass
    return stream.encoding.replace("ascii", "utf-8")


def is_same_file(output: Path | None, source: Path | None) -> bool:
    """Whether writing `output` would replace `source`, under any name, or the file behind standard input."""
    if output is None or source is None or output == STANDARD_INPUT or not output.is_file():
        return False
    try:
        return output.samefile("/dev/stdin" if source == STANDARD_INPUT else source)
    except OSError:
        return False


def checksum(path: Path) -> str:
    import hashlib

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_text(path: Path, limit: int) -> str:
    with open_text(path) as text:
        content = text.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"{path} has over {limit:,} characters. Split it into several files.")
    return content


def read_cells(path: Path) -> list[list[str]]:
    """The cells of each line of a list. No word holds a separator, so all of them split."""
    return [cells for cells in map(_cells, _list_lines(path)) if cells]


def _list_lines(path: Path) -> list[str]:
    """The lines of a list, without # comments."""
    with open_text(path) as text:
        return [line for line in map(str.strip, text) if line and not re.match(r'"?#|sep=.?$|```', line)]


def _cells(line: str) -> list[str]:
    # A colon is also part of a sense key, such as dog%1:05:00::.
    pieces = re.split(r"[\t,;|]|=>|->" + ("" if "%" in line else "|:"), line)
    return [cell for piece in pieces if (cell := piece.strip().strip('"').strip())]


def read_word_list(path: Path) -> list[str]:
    """The word or phrase of each line, without any count beside it, or all those of a lone line."""
    lines = _list_lines(path)
    # Where most lines have no comma, a comma before a space and a word belongs to its tag: `Vases, Urns, & Jars`.
    if 2 * sum(", " in line for line in lines) < len(lines):
        lines = [re.sub(r", (?=\D)", "\0", line) for line in lines]
    rows = [[cell.replace("\0", ", ") for cell in cells] for cells in map(_cells, lines) if cells]
    if not rows:
        raise InputError(f"{path} lists no words. Write one word or phrase on each line.")
    # A space parts a count from its word only if it does so on every line, since `catch 22` is a term too.
    for counted in (rf"(.+?) +{_COUNT}", rf"{_COUNT} +(.+)"):
        matches = [len(cells) == 1 and re.fullmatch(counted, cells[0]) for cells in rows]
        if len(rows) > 1 and all(matches):
            return [match[1] for match in matches if match]
    word_rows = [[cell for cell in cells if not re.fullmatch(_COUNT, cell)] or cells[:1] for cells in rows]
    if len(word_rows) == 1:
        return word_rows[0]
    if len(word_rows[0]) > 1 and any(map(_LIST_HEADING.fullmatch, word_rows[0])):
        note(f"The first line of {path} is left out as a header.")
        del word_rows[0]
    if skipped := [cell for cells in word_rows for cell in cells[1:]]:
        note(f"Left out {len(skipped):,} cells of {path}, such as {skipped[0][:40]!r}. List one word a line.")
    return [cells[0] for cells in word_rows]


def write_json_list(text: TextIO, rows: Iterable[object]) -> None:
    """Write a JSON list with a row on each line, without holding the rows in memory."""
    lead = "[\n"
    for row in rows:
        text.write(lead + json.dumps(row, ensure_ascii=False, default=str))
        lead = ",\n"
    text.write("[]\n" if lead == "[\n" else "\n]\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if all goes well."""
    if path.exists() and not path.is_file():
        # Renaming over a pipe or a device such as /dev/stdout would destroy it.
        yield path
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: its folder does not exist. Create the folder first.")
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        yield draft
        # Windows syncs only a file that is open for writing.
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("wordwalk", appauthor=False)
