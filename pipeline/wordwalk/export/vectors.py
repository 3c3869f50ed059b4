"""Terms' vectors for other tools: sparse as they are stored, or dense."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from wordwalk.errors import NoScore, UsageError
from wordwalk.io.files import replacing
from wordwalk.io.progress import note, progress_bar
from wordwalk.lexicon.foreign import added_language
from wordwalk.lexicon.languages import checked_tag, in_language
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.tokens import SHARP
from wordwalk.measures.measure import Scorer
from wordwalk.session import Session
from wordwalk.tables.word2vec import write_word2vec
from wordwalk.vectors.dense import Dense

MAX_DIMENSIONS = 2048
_BLOCK_ROWS = 2000
_DENSE_SUFFIXES = (".parquet", ".txt", ".vec", ".bin")


class KnownVectors(NamedTuple):
    """The words that have a vector, as they were given, and a row for each."""

    words: list[str]
    vectors: Any


def term_vectors(session: Session, scorer: Scorer, terms: Sequence[str], dimensions: int | None) -> Any:
    _check_dimensions(dimensions)
    return _stacked(scorer, [session.scorable(scorer, term) for term in terms], dimensions)


def _stacked(scorer: Scorer, readings: Sequence[Reading], dimensions: int | None) -> Any:
    blocks = (readings[first : first + _BLOCK_ROWS] for first in range(0, len(readings) or 1, _BLOCK_ROWS))
    if dimensions is None:
        return sparse.vstack(list(map(scorer.unit_vectors, blocks)), format="csr")
    return np.concatenate([scorer.dense_vectors(block, dimensions) for block in blocks])


def known_vectors(
    session: Session, scorer: Scorer, words: Sequence[str], lang: str | None, dimensions: int | None
) -> KnownVectors:
    _check_dimensions(dimensions)
    readings = session.terms.read_many([in_language(word, lang) for word in words])
    are_known = [scorer.refusal(reading) is None for reading in readings]
    vectors = _stacked(scorer, list(compress(readings, are_known)), dimensions)
    return KnownVectors(list(compress(words, are_known)), vectors)


def write_vectors(
    path: Path, session: Session, scorer: Scorer, words: Sequence[str] | None, lang: str | None, dimensions: int | None
) -> None:
    _check_dimensions(dimensions)
    suffix, tag = path.suffix.lower(), checked_tag(lang)
    if suffix not in ((".npz",) if dimensions is None else _DENSE_SUFFIXES):
        raise UsageError(
            f"{path.name} names no format for these vectors. End it in .npz for sparse ones, or give --dimensions and "
            "end it in .parquet, or in .txt or .bin for word2vec's formats."
        )
    # A measure that has no such vectors says so before any word is read.
    _stacked(scorer, [], dimensions)
    if words is not None:
        readings = _with_vectors(session, scorer, [in_language(word, tag) for word in words])
    else:
        readings = [] if tag else scorer.in_stored_order(scorer.listed_words())
        added = session.store.snapshot.named("words") if dimensions and lang is None else ()
        for language in [tag] if tag else added:
            readings += _foreign_words(session, scorer, language)
    if dimensions is None:
        _write_sparse(path, scorer, readings)
    else:
        _write_dense(path, scorer, readings, dimensions)


def _check_dimensions(dimensions: Any) -> None:
    if dimensions is not None and not (isinstance(dimensions, int | np.integer) and 2 <= dimensions <= MAX_DIMENSIONS):
        raise UsageError(f"dimensions must be a whole number from 2 to {MAX_DIMENSIONS:,}, not {dimensions}.")


def _foreign_words(session: Session, scorer: Scorer, tag: str) -> list[Reading]:
    """A language's words, the best known first."""
    language = added_language(session.store, tag)
    words = session.store.read("words", language.part, ["word", "familiarity"])
    ordered = words.sort_by([("familiarity", "descending"), ("word", "ascending")])["word"].unique().to_pylist()
    readings = session.terms.read_many([f"{word}@{language.code}" for word in ordered])
    return [reading for reading in readings if scorer.refusal(reading) is None]


def _with_vectors(session: Session, scorer: Scorer, terms: Sequence[str]) -> list[Reading]:
    judged = [(reading, scorer.refusal(reading)) for reading in session.terms.read_many(terms)]
    problems = [problem.reason for _, problem in judged if problem]
    if len(problems) == len(judged):
        raise NoScore("no word of the vocabulary has a vector", "List one word or phrase on each line.")
    if problems:
        note(f"Left out {len(problems):,} of {len(judged):,} words, which have no vector. The first: {problems[0]!r}")
    return [reading for reading, problem in judged if not problem]


def _write_dense(path: Path, scorer: Scorer, readings: Sequence[Reading], dimensions: int) -> None:
    is_parquet = path.suffix.lower() == ".parquet"
    written = (reading.term.replace(SHARP, "#") for reading in readings)
    # word2vec's formats end a word at a space. Either way, a word is written once.
    named = dict(zip(written if is_parquet else ("_".join(word.split()) for word in written), readings, strict=True))
    words, readings = list(named), list(named.values())

    def blocks() -> Iterator[tuple[list[str], Dense]]:
        with progress_bar("Writing vectors", "words", len(words)) as bar:
            for span in (slice(first, first + _BLOCK_ROWS) for first in range(0, len(words), _BLOCK_ROWS)):
                yield words[span], scorer.dense_vectors(readings[span], dimensions)
                bar.update(len(words[span]))

    with replacing(path) as draft, draft.open("wb") as file:
        if is_parquet:
            _write_parquet(file, blocks(), dimensions)
        else:
            write_word2vec(file, blocks(), (len(words), dimensions), is_binary=path.suffix.lower() == ".bin")


def _write_parquet(file: IO[bytes], blocks: Iterable[tuple[list[str], Dense]], dimensions: int) -> None:
    schema = pa.schema({"word": pa.string(), "vector": pa.list_(pa.float32(), dimensions)})
    with pq.ParquetWriter(file, schema, use_dictionary=False, compression="none") as writer:
        for words, vectors in blocks:
            writer.write_table(
                pa.table([words, pa.FixedSizeListArray.from_arrays(vectors.ravel(), dimensions)], schema)
            )


def _write_sparse(path: Path, scorer: Scorer, readings: Sequence[Reading]) -> None:
    """What `scipy.sparse.save_npz` writes, a block of rows at a time, plus `words`, which names the rows."""
    columns = scorer.unit_vectors([]).shape[1]
    with (
        replacing(path) as draft,
        zipfile.ZipFile(draft, "w") as archive,
        # An array's length comes before its entries, so they wait in files.
        tempfile.TemporaryFile(dir=draft.parent) as data,
        tempfile.TemporaryFile(dir=draft.parent) as indices,
        progress_bar("Writing vectors", "words", len(readings)) as bar,
    ):
        lengths = [0]
        for first in range(0, len(readings), _BLOCK_ROWS):
            block = scorer.unit_vectors(readings[first : first + _BLOCK_ROWS])
            data.write(block.data.astype("<f4"))
            indices.write(block.indices.astype("<i4"))
            lengths += np.diff(block.indptr).tolist()
            bar.update(block.shape[0])
        _copy_array(archive, "data", data, "<f4", sum(lengths))
        _copy_array(archive, "indices", indices, "<i4", sum(lengths))
        small = {
            "indptr": np.cumsum(lengths),
            "shape": np.array([len(readings), columns]),
            "format": np.array(b"csr"),
            "_is_array": np.array(True),
            "words": np.array([reading.term for reading in readings]),
        }
        for name, array in small.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array)


def _copy_array(archive: zipfile.ZipFile, name: str, entries: IO[bytes], dtype: str, length: int) -> None:
    entries.seek(0)
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        np.lib.format.write_array_header_1_0(member, {"descr": dtype, "fortran_order": False, "shape": (length,)})
        shutil.copyfileobj(entries, member)
