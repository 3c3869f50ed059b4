"""Reading users' text files, and writing files whole or not at all."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from wordwalk.errors import InputError

STANDARD_INPUT = Path("-")


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open UTF-8 text, with line ends as they are. `-` is standard input."""
    try:
        source = sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    with io.TextIOWrapper(source, encoding="utf-8-sig", newline="") as text:
        try:
            yield text
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8 (in Excel: CSV UTF-8).") from None


def checksum(path: Path) -> str:
    import hashlib

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_text(path: Path, limit: int) -> str:
    with open_text(path) as text:
        content = text.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"{path} has over {limit:,} characters. Split it into several files.")
    if "\0" in content:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return content


def read_word_list(path: Path) -> list[str]:
    """One word or phrase a line. Empty lines and lines that start with # are skipped."""
    with open_text(path) as text:
        words = [word for line in text if (word := line.strip().strip(',;"')) and not word.startswith("#")]
    if not words:
        raise InputError(f"{path} lists no words. Write one word or phrase on each line.")
    return words


def write_json_list(text: TextIO, rows: Iterable[object]) -> None:
    """A JSON list, a row on each line, without holding the rows."""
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
        if path.exists():
            draft.chmod(path.stat().st_mode)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
