"""Terms' vectors as a sparse matrix, in memory or in scipy's .npz format."""

from __future__ import annotations

import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import numpy as np
from scipy import sparse

from wordwalk.errors import NoScore, UsageError
from wordwalk.files import replacing
from wordwalk.progress import note, progress_bar
from wordwalk.query.products import ProductScorer
from wordwalk.query.terms import Reading
from wordwalk.session import Session

_BLOCK_ROWS = 2000


def vector_matrix(session: Session, terms: Sequence[str], measure: str) -> sparse.csr_array:
    scorer = _cosine_scorer(session, measure)
    readings = [session.scorable(scorer, term) for term in terms]
    if not readings:
        return sparse.csr_array((0, scorer.walks.dimensions), dtype=np.float32)
    blocks = [_rows(scorer, readings[first : first + _BLOCK_ROWS]) for first in range(0, len(readings), _BLOCK_ROWS)]
    return sparse.vstack(blocks, format="csr")


def write_vectors(path: Path, session: Session, terms: Sequence[str] | None, measure: str) -> None:
    """What `scipy.sparse.save_npz` writes, a block of rows at a time, plus `words`, which names the rows."""
    if path.suffix.lower() != ".npz":
        raise UsageError(f"Vectors are written in scipy's format, which {path.name} does not name. End it in .npz.")
    scorer = _cosine_scorer(session, measure)
    readings = _every_word(session, scorer) if terms is None else _with_vectors(session, scorer, terms)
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
            block = _rows(scorer, readings[first : first + _BLOCK_ROWS])
            data.write(block.data.astype("<f4"))
            indices.write(block.indices.astype("<i4"))
            lengths += np.diff(block.indptr).tolist()
            bar.update(block.shape[0])
        _copy_array(archive, "data", data, "<f4", sum(lengths))
        _copy_array(archive, "indices", indices, "<i4", sum(lengths))
        small = {
            "indptr": np.cumsum(lengths),
            "shape": np.array([len(readings), scorer.walks.dimensions]),
            "format": np.array(b"csr"),
            "_is_array": np.array(True),
            "words": np.array([reading.term for reading in readings]),
        }
        for name, array in small.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array)


def _cosine_scorer(session: Session, measure: str) -> ProductScorer:
    is_cosine = session.scorers.measure(measure).model or measure == "cosine"
    if is_cosine and isinstance(scorer := session.scorers.get(measure, False, {}), ProductScorer):
        return scorer
    raise UsageError(f"{measure} is no cosine of two vectors. Use relatedness, similarity or cosine.")


def _rows(scorer: ProductScorer, readings: Sequence[Reading]) -> sparse.csr_array:
    return scorer.sparse_rows(readings).astype(np.float32)


def _every_word(session: Session, scorer: ProductScorer) -> list[Reading]:
    """In the order of their stored vectors, which are then read in one pass."""
    return sorted(session.neighbors.candidates(scorer), key=scorer.walks.place)


def _with_vectors(session: Session, scorer: ProductScorer, terms: Sequence[str]) -> list[Reading]:
    judged = [(reading, scorer.refusal(reading)) for reading in session.terms.read_many(terms)]
    problems = [problem.reason for _, problem in judged if problem]
    if len(problems) == len(judged):
        raise NoScore("no word of the vocabulary has a vector", "List one word or phrase on each line.")
    if problems:
        note(f"Left out {len(problems):,} of {len(judged):,} words, which have no vector. The first: {problems[0]!r}")
    return [reading for reading, problem in judged if not problem]


def _copy_array(archive: zipfile.ZipFile, name: str, entries: IO[bytes], dtype: str, length: int) -> None:
    entries.seek(0)
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        np.lib.format.write_array_header_1_0(member, {"descr": dtype, "fortran_order": False, "shape": (length,)})
        shutil.copyfileobj(entries, member)
