"""Arithmetic on dense vectors, which are the rows of an array."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

type Dense = NDArray[np.float32]


def row_lengths(vectors: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=float)))


def unit_rows(vectors: NDArray[np.floating]) -> Dense:
    """A row of zeros stays so."""
    scales = 1 / np.maximum(row_lengths(vectors), 1e-30)
    return np.asarray(vectors * scales.astype(vectors.dtype)[:, None], np.float32)


def fit_centring(sample: Dense) -> Dense:
    """The first row is the mean. The rest damp the strongest directions, which mostly say how common a word is."""
    sample = unit_rows(sample)
    variances, directions = np.linalg.eigh(np.atleast_2d(np.cov(sample.T)))
    damping = (variances.clip(0) + 0.3 * variances.mean() + 1e-12) ** -0.25
    return np.vstack([sample.mean(axis=0), directions * damping]).astype(np.float32)


def centred(vectors: Dense, centring: Dense, mean: Dense | None = None) -> Dense:
    """Sentences lie elsewhere than words do, and so have a `mean` of their own."""
    return unit_rows((unit_rows(vectors) - (centring[0] if mean is None else mean)) @ centring[1:])


def side_by_side(blocks: Sequence[Dense]) -> Dense:
    """Rows of length 1, joined so that their cosine is the mean of the blocks' cosines."""
    return np.hstack(blocks) / np.float32(len(blocks) ** 0.5)


def halved(vectors: Dense) -> Dense:
    """Rounded to half precision, which costs no accuracy and saves half the disk."""
    return vectors.astype(np.float16).astype(np.float32)


def leading(values: NDArray[np.floating], count: int) -> NDArray[np.intp]:
    """Where the greatest values are, in no order."""
    return np.argpartition(-values, count)[:count] if count < len(values) else np.arange(len(values))


def principal(rows: Dense) -> tuple[Dense, Dense]:
    """The singular values, the greatest first, and the right singular vectors."""
    squares, turn = np.linalg.eigh((rows.T @ rows).astype(float))
    return np.sqrt(squares[::-1].clip(0)).astype(np.float32), turn[:, ::-1].astype(np.float32)
