"""Reads and writes word2vec's two formats of word vectors."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import mode
from typing import IO

import numpy as np
import pyarrow as pa
from pyarrow import csv

from wordwalk.errors import InputError
from wordwalk.io.files import Utf8Stream, open_bytes
from wordwalk.vectors.dense import Dense

# A word2vec file lists the commonest words first, and its tail is mostly noise.
_MAX_WORDS = 500_000
_MAX_DIMENSIONS = 10_000
_TEXT_PLACES = 5
_HEADER = re.compile(r"\s*\d+\s+\d+\s*", re.ASCII)
_NUMBER = re.compile(r"[-+]?(?:[\d.]+(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)


def read_word2vec(path: Path) -> tuple[list[str], Dense]:
    """The first words of a file, binary or text, and their vectors. Text may lack the header."""
    words: list[str] = []
    vectors: list[Dense] = []
    try:
        with open_bytes(path) as file:
            rows = _binary_rows(file) if _is_binary(file) else _text_rows(file, path)
            # Some files have a vector for a space, which no term can ask for.
            for word, vector in islice((row for row in rows if row[0]), _MAX_WORDS):
                if not np.isfinite(vector).all():
                    raise ValueError("a number is not finite")
                words.append(word)
                vectors.append(vector)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path}, vector {len(words) + 1}: {str(error)[:80]}. Give a file in word2vec's format."
        ) from None
    if len(words) < 2:
        raise InputError(f"{path} holds fewer than two vectors. Give a file in word2vec's format.")
    return words, np.array(vectors)


def write_word2vec(
    file: IO[bytes], blocks: Iterable[tuple[list[str], Dense]], shape: tuple[int, int], *, is_binary: bool
) -> None:
    """No word may hold a space."""
    file.write(b"%d %d\n" % shape)
    for words, vectors in blocks:
        rows = map(bytes, vectors.astype("<f4")) if is_binary else _as_text(vectors)
        file.writelines(b"%s %s\n" % (word.encode(), row) for word, row in zip(words, rows, strict=True))


def _as_text(vectors: Dense) -> list[bytes]:
    """Arrow formats numbers many times as fast as numpy does."""
    text, columns = io.BytesIO(), list(np.ascontiguousarray(vectors.T).round(_TEXT_PLACES))
    csv.write_csv(
        pa.table(columns, list(map(str, range(len(columns))))),
        text,
        csv.WriteOptions(include_header=False, delimiter=" "),
    )
    return text.getvalue().splitlines()


def _is_binary(file: IO[bytes]) -> bool:
    """Both formats may start with the same header. After it, text has no control bytes, and lines end in ASCII."""
    header, *lines = file.read(4096).split(b"\n")
    file.seek(0)
    has_header = _HEADER.fullmatch(header.decode("latin-1"))
    ends = (line[-4:] for line in lines[:-1] or lines)
    return bool(has_header and (re.search(rb"[\0-\x08]", b"".join(lines)) or not b"".join(ends).isascii()))


def _text_rows(file: IO[bytes], path: Path) -> Iterator[tuple[str, Dense]]:
    """A line ends in as many numbers as most lines do. What stands before them is its word, as `new york` is."""
    # word2vec cuts long words short, even in the middle of a character.
    text = io.TextIOWrapper(io.BufferedReader(Utf8Stream(file, path, errors="replace")), encoding="utf-8")
    lines = (line for line in text if line.strip())
    head = list(islice(lines, 100))
    stated = [int(head.pop(0).split()[1])] if head and _HEADER.fullmatch(head[0]) else []
    # The first field is a word even if it is a number, unless the word is a space.
    endings = (takewhile(_NUMBER.fullmatch, reversed(line.split()[not line[0].isspace() :])) for line in head)
    dimensions = mode([*stated, *(len(list(numbers)) for numbers in endings), 0])
    for line in chain(head, lines):
        fields = line.split()
        word, numbers = fields[:-dimensions], fields[-dimensions:]
        has_more = len(word) > 1 and "." in word[-1].strip(".") and _NUMBER.fullmatch(word[-1])
        if not dimensions or len(numbers) < dimensions or has_more or not (word or line[0].isspace()):
            raise ValueError("it is not a word and as many numbers as the others have")
        yield " ".join(word), np.array(numbers, np.float32)


def _binary_rows(file: IO[bytes]) -> Iterator[tuple[str, Dense]]:
    count, dimensions = map(int, file.readline(100).split())
    if not 0 < dimensions <= _MAX_DIMENSIONS:
        raise ValueError(f"the header gives {dimensions} dimensions")
    for _ in range(count):
        word = bytearray()
        while (letter := file.read(1)) not in (b" ", b""):
            word += letter
        if len(numbers := file.read(4 * dimensions)) < 4 * dimensions:
            raise ValueError("the file is cut short")
        yield word.strip().decode(errors="replace"), np.frombuffer(numbers, "<f4")
