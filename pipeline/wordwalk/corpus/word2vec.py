"""Reads word vectors in word2vec's text or binary format, gzipped or not."""

from __future__ import annotations

import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import InputError

# Such files list the commonest words first, and their tails are mostly noise.
MAX_WORDS = 500_000
_MAX_DIMENSIONS = 10_000
Vectors = NDArray[np.float32]


def read_word2vec(path: Path) -> tuple[list[str], Vectors]:
    """The first MAX_WORDS words. A name that ends in .bin marks the binary format. Text may lack the header."""
    words: list[str] = []
    vectors: list[Vectors] = []
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            binary = path.name.lower().removesuffix(".gz").endswith(".bin")
            for word, vector in islice(_binary_rows(file) if binary else _text_rows(file), MAX_WORDS):
                if not np.isfinite(vector).all() or not len(vector) or (vectors and len(vector) != len(vectors[0])):
                    raise ValueError("it is not a word and as many numbers as the others have")
                words.append(word.decode(errors="replace"))
                vectors.append(vector)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(
            f"{path}, vector {len(words) + 1}: {str(error)[:80]}. Give a file in word2vec's format."
        ) from None
    if len(words) < 2:
        raise InputError(f"{path} holds fewer than two vectors. Give a file in word2vec's format.")
    return words, np.array(vectors)


def _text_rows(file: BufferedIOBase) -> Iterator[tuple[bytes, Vectors]]:
    first = file.readline().removeprefix(b"\xef\xbb\xbf")
    is_header = len(first.split()) == 2 and all(field.isdigit() for field in first.split())
    for line in chain([] if is_header else [first], file):
        if fields := line.split():
            yield fields[0], np.array(fields[1:], np.float32)


def _binary_rows(file: BufferedIOBase) -> Iterator[tuple[bytes, Vectors]]:
    count, dimensions = map(int, file.readline(100).split())
    if not 0 < dimensions <= _MAX_DIMENSIONS:
        raise ValueError(f"the header gives {dimensions} dimensions")
    for _ in range(count):
        word = bytearray()
        while (letter := file.read(1)) not in (b" ", b""):
            word += letter
        if len(numbers := file.read(4 * dimensions)) < 4 * dimensions:
            raise ValueError("the file is cut short")
        yield bytes(word).strip(), np.frombuffer(numbers, "<f4")
