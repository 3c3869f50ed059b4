"""Makes a model's sparse vectors dense, by projecting them on the directions in which they differ most."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wordwalk.vectors.dense import Dense, principal, unit_rows
from wordwalk.vectors.vector import Block
from wordwalk.warehouse.store import each_in_parallel

# The directions are fitted on this many of the commonest vectors, and this many spread over the rest. Without the rare
# words, they would miss the fields that only those have.
_COMMON, _SPREAD = 5000, 7000
_SPARE_DIRECTIONS, _PASSES = 64, 2
# So many columns of a dense factor stay in the processor's cache.
_COLUMNS_AT_ONCE = 64


def sample_numbers(vectors: int) -> NDArray[np.int64]:
    """Which of so many stored vectors to fit on. They are stored commonest first."""
    spread = np.linspace(0, vectors - 1, _SPREAD).astype(int)
    return np.union1d(np.arange(min(_COMMON, vectors)), spread)


class Projection:
    """A randomised singular value decomposition. It is seeded, so a warehouse always gives the same vectors."""

    def __init__(self, sample: Block, dimensions: int) -> None:
        self._used, columns = np.unique(sample.dimensions, return_inverse=True)
        weights = sample.values * sample.scales.repeat(np.diff(sample.offsets))
        rows = sparse.csr_array((weights.astype(np.float32), columns, sample.offsets))
        transposed, shape = rows.T.tocsr(), (rows.shape[0], dimensions + _SPARE_DIRECTIONS)
        projected = np.random.default_rng(0).standard_normal(shape, np.float32)
        for _ in range(_PASSES):
            spanning = _product(transposed, projected)
            strengths, turn = principal(spanning)
            # A small model has fewer directions than are asked for, and its other columns are 0.
            basis = spanning @ (
                turn * np.where(strengths > 1e-3 * strengths[0], 1 / strengths.clip(1e-9), 0).astype(np.float32)
            )
            projected = _product(rows, basis)
        turn = principal(projected)[1][:, :dimensions]
        # A direction's sign is arbitrary, and would otherwise differ between machines.
        self._basis = basis @ (
            turn * np.where(np.power(projected @ turn, 3).sum(axis=0) < 0, np.float32(-1), np.float32(1))
        )

    def of(self, rows: sparse.csr_array) -> Dense:
        """Rows of length 1."""
        return unit_rows(_product(rows[:, self._used].astype(np.float32), self._basis))


def _product(rows: sparse.csr_array, dense: Dense) -> Dense:
    firsts = range(0, dense.shape[1], _COLUMNS_AT_ONCE)
    return np.hstack(
        each_in_parallel(lambda first: rows @ np.ascontiguousarray(dense[:, first : first + _COLUMNS_AT_ONCE]), firsts)
    )
