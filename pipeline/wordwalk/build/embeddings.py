"""The embed stage: stores a vector for each word, from a model, a word2vec file or a corpus."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import mode
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from scipy.sparse.linalg import svds

from wordwalk.errors import InputError
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.io.files import Utf8Stream, open_bytes
from wordwalk.vectors.encoder import Encoder, Vectors, transformed, unit_rows

_CORPUS_DIMENSIONS = 300
_SAMPLE = 20_000
_GLOSS_SHARE = 0.4
# A word2vec file lists the commonest words first, and its tail is mostly noise.
_MAX_WORDS = 500_000
_MAX_DIMENSIONS = 10_000
_HEADER = re.compile(r"\s*\d+\s+\d+\s*", re.ASCII)
_NUMBER = re.compile(r"[-+]?(?:[\d.]+(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)


def store_embeddings(
    lexicon: Path, source: str, revision: str | None, corpus: Path | None, vocabulary: list[str] | None, folder: Path
) -> dict[str, Any]:
    facts: dict[str, Any] = {"model": None, "revision": None}
    with closing(Database(sql_files(*TERM_SQL) | parquet_views(lexicon))) as database:
        if corpus:
            words, vectors = _corpus_vectors(corpus)
        elif Path(source).is_file():
            words, vectors = read_word2vec(Path(source))
        else:
            encoder = Encoder(source, revision)
            facts = {"model": source, "revision": encoder.revision}
            words = _wordnet_words(database, vocabulary)
            vectors = _with_glosses(database, encoder, words)
        # Spellings that differ only in case share a key, and the first is the commonest.
        listed = pa.table({"word": words, "place": np.arange(len(words))})
        keys = database.arrow(
            "select term_key(word) as key, min(place) as place from _listed group by 1 order by 1", _listed=listed
        )
    # Every source lists common words first, and those are the ones to centre on.
    transform = _fit_transform(vectors[:_SAMPLE])
    pq.write_table(pa.table({"row": list(transform)}), folder / "transform.parquet")
    schema = pa.schema({"word": pa.string(), "embedding": pa.list_(pa.float32())})
    encodings = {"embedding.list.element": "BYTE_STREAM_SPLIT"}
    with pq.ParquetWriter(
        folder / "embeddings.parquet", schema, compression="zstd", use_dictionary=False, column_encoding=encodings
    ) as writer:
        for batch in keys.to_batches(8192):
            rows = transformed(vectors[batch["place"].to_numpy()], transform)
            column = pa.FixedSizeListArray.from_arrays(rows.ravel(), rows.shape[1]).cast(schema.types[1])
            writer.write_table(pa.table([batch["key"], column], schema).filter(rows.any(axis=1)), row_group_size=64)
    return facts | {"words": len(keys), "dimensions": vectors.shape[1]}


def read_word2vec(path: Path) -> tuple[list[str], Vectors]:
    """The first words of a file, binary or text, and their vectors. Text may lack the header."""
    words: list[str] = []
    vectors: list[Vectors] = []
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


def _fit_transform(sample: Vectors) -> Vectors:
    """The first row is the mean. The rest damp the strongest directions, which mostly say how common a word is."""
    sample = unit_rows(sample)
    variances, directions = np.linalg.eigh(np.atleast_2d(np.cov(sample.T)))
    damping = (variances.clip(0) + 0.3 * variances.mean() + 1e-12) ** -0.25
    return np.vstack([sample.mean(axis=0), directions * damping]).astype(np.float32)


def _wordnet_words(database: Database, vocabulary: list[str] | None) -> list[str]:
    """The words to embed. A vocabulary is joined by a sample of common words, for the mean to be taken over."""
    query = """
        select word from tokens
        where ? or (count > 0 and token % 10 = 0)
            or word in (select replace(split_part(name, '#', 1), '_', ' ') from read_terms('_wanted'))
        order by count desc, token
    """
    wanted = pa.table({"term": pa.array(vocabulary or [], pa.string())})
    return [word for (word,) in database.rows(query, [vocabulary is None], _wanted=wanted)]


def _with_glosses(database: Database, encoder: Encoder, words: list[str]) -> Vectors:
    """A model knows little of a rare word alone, so its senses' definitions are mixed in."""
    query = """
        select place, replace(array_to_string(lemmas, ', '), '_', ' ') || ': ' || definition as gloss,
            (sqrt(senses.count + 1) / sense_number)::float as weight
        from _listed join tokens using (word) join senses using (token) join synsets using (synset)
        order by synset, place
    """
    senses = database.arrow(query, _listed=pa.table({"word": words, "place": np.arange(len(words))}))
    glosses = senses["gloss"].combine_chunks().dictionary_encode()
    mix = sparse.csr_array((senses["weight"].to_numpy(), (senses["place"].to_numpy(), glosses.indices.to_numpy())))
    defined = unit_rows(mix @ unit_rows(encoder.encode(glosses.dictionary.to_pylist())))
    return (1 - _GLOSS_SHARE) * unit_rows(encoder.encode(words)) + _GLOSS_SHARE * defined


def _corpus_vectors(corpus: Path) -> tuple[list[str], Vectors]:
    """Positive PMI, reduced by a truncated SVD."""
    words = pq.ParquetFile(corpus / "words.parquet").read(["word"])["word"].to_pylist()
    windows = pq.ParquetFile(corpus / "windows.parquet").read(["id", "context", "information"])
    ids, contexts, information = (column.to_numpy() for column in windows.columns)
    matrix = sparse.csr_array((information.clip(0), (ids, contexts)), shape=(len(words),) * 2)
    matrix.eliminate_zeros()
    used = np.flatnonzero(np.diff(matrix.indptr))
    if len(used) < 3:
        raise InputError("The corpus is too small to embed. Add more text.")
    left, strengths, _ = svds(matrix[used], min(_CORPUS_DIMENSIONS, len(used) - 1), random_state=0)
    return [words[row] for row in used], (left * np.sqrt(strengths)).astype(np.float32)


def _is_binary(file: IO[bytes]) -> bool:
    """Both formats may start with the same header. After it, text has no control bytes, and lines end in ASCII."""
    header, *lines = file.read(4096).split(b"\n")
    file.seek(0)
    has_header = _HEADER.fullmatch(header.decode("latin-1"))
    ends = (line[-4:] for line in lines[:-1] or lines)
    return bool(has_header and (re.search(rb"[\0-\x08]", b"".join(lines)) or not b"".join(ends).isascii()))


def _text_rows(file: IO[bytes], path: Path) -> Iterator[tuple[str, Vectors]]:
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


def _binary_rows(file: IO[bytes]) -> Iterator[tuple[str, Vectors]]:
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
