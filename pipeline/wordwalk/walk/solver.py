"""Personalized PageRank for LANES starts at a time."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wordwalk.walk.elimination import FILL_LIMIT, eliminate
from wordwalk.walk.kernels import sweep
from wordwalk.walk.lanes import CACHE_LINE, LANES

# About the limit of float32.
EXACT_TOLERANCE = 1e-7


class Solver:
    """Solves x = β s + (1 − β) P x, for starts s on synsets, which are the first nodes.

    A walker with no way out is lost here, so x may sum to less than 1. Dividing by that sum, the
    start's `survival`, gives the walk in which the walker returns to its start instead.
    """

    def __init__(self, transitions: sparse.csr_array, synsets: int, beta: float, *, bulk: bool) -> None:
        """`bulk` spends a second on elimination, which pays off after a few hundred walks."""
        entered = np.arange(transitions.shape[0]) < synsets
        while (wider := entered | (transitions @ entered.astype(float) > 0)).sum() > entered.sum():
            entered = wider
        system = (1 - beta) * transitions[entered][:, entered]
        reduced = eliminate(system, FILL_LIMIT if bulk else -math.inf)
        self.nodes = np.flatnonzero(entered)[reduced.order].astype(np.int32)
        self.survival = _survival(system, beta)[:synsets]
        self._beta = beta
        self._core_size = reduced.core_size
        self._forward = (beta * reduced.forward[:, :synsets]).T.tocsr()
        rows = reduced.rows
        self._rows = (
            rows.indptr.astype(np.uint32),
            rows.indices.astype(np.uint32),
            rows.data.astype(np.float32),
        )
        # The optimum for a core whose Jacobi iteration contracts by 1 − 1.25β, about as WordNet's does.
        self._relaxation = 2 / (1 + math.sqrt(1 - max(1 - 1.25 * beta, 0) ** 2))

    def new_block(self) -> NDArray[np.float32]:
        """Room for LANES walks, with rows aligned to cache lines."""
        size = len(self.nodes) * LANES * 4
        memory = np.zeros(size + CACHE_LINE, np.uint8)
        skip = -memory.ctypes.data % CACHE_LINE
        return memory[skip : skip + size].view(np.float32).reshape(-1, LANES)

    def solve(self, starts: sparse.csr_array, tolerance: float, block: NDArray[np.float32]) -> None:
        """Fill `block` with the walks from up to LANES rows of `starts`. Its rows follow `nodes`.

        Stops when no walk is expected to move by more than `tolerance` in L1. Nearly all of that is
        spread thinly over nodes that truncation drops.
        """
        inputs = self._inputs(starts)
        core = (0, self._core_size)
        block[: self._core_size] = 0
        change = sweep(block, self._rows, inputs, core, 1.0)
        # Over-relaxing can leave tiny entries negative, and whole vectors keep those entries.
        relaxation = self._relaxation if tolerance > EXACT_TOLERANCE else 1.0
        # Plain sweeps contract by at least 1 − β, so this many reach the tolerance or float32's limit.
        for _ in range(2 * math.ceil(math.log(tolerance) / math.log(1 - self._beta))):
            previous, change = change, sweep(block, self._rows, inputs, core, relaxation)
            # At the present rate, the sweeps to come would move a walk by change² / (previous − change).
            if change <= EXACT_TOLERANCE or change * change <= tolerance * (previous - change):
                break
            # Over-relaxation may stall or diverge on a directed graph; plain Gauss-Seidel cannot.
            if change > (1 - self._beta) * previous:
                relaxation = (1 + relaxation) / 2
        sweep(block, self._rows, inputs, (self._core_size, len(block)), 1.0)

    def _inputs(self, starts: sparse.csr_array) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
        """The few rows of b that are not zero, and for every row its place among them."""
        entries = (sparse.diags_array(1 / (starts @ self.survival)) @ starts @ self._forward).tocoo()
        lanes, rows = entries.coords
        used, places = np.unique(rows, return_inverse=True)
        slots = np.zeros(len(self.nodes), np.uint32)
        slots[used] = np.arange(1, len(used) + 1)
        table = np.zeros((len(used) + 1, LANES), np.float32)
        table[places + 1, lanes] = entries.data
        return slots, table


def _survival(system: sparse.csr_array, beta: float) -> NDArray[np.float64]:
    """The sum of x for a start on each node: one transposed solve, more exact than summing each walk."""
    sums = np.ones(system.shape[0])
    while np.abs((better := beta + sums @ system) - sums).max() > EXACT_TOLERANCE:
        sums = better
    return sums
