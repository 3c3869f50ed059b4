"""Personalized PageRank for LANES starts at a time."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wordwalk.walk.kernels import CACHE_LINE, LANES, sweep

# A node goes if that adds at most this many edges, for as long as a round removes 1% of the nodes.
FILL_LIMIT = 36
LEAST_ROUND = 0.01
# A larger graph is swept in stretches of this many nodes, whose walks fit the processor's cache.
CACHED_NODES = 300_000
# This is about the limit of float32.
EXACT_TOLERANCE = 1e-7


@dataclass(frozen=True)
class Reduced:
    """x = rows @ x + forward @ b, in a new order: the core first, then nodes that use only earlier ones."""

    order: NDArray[np.int64]
    core_size: int
    rows: sparse.csr_array
    forward: sparse.csc_array


def eliminate(matrix: sparse.csr_array, fill_limit: float = FILL_LIMIT) -> Reduced:
    """Shrink x = matrix @ x + b by exactly eliminating nodes that have few edges.

    For a set E of nodes with no edges among them, x_E = A_EC x_C + b_E. Substituting that leaves a system on the core
    C alone. On WordNet the core is a third of the nodes, fits the processor's cache, and has lost the long chains that
    make plain iteration slow. The matrix has an empty diagonal, and columns that sum to under 1.
    """
    size = matrix.shape[0]
    nodes, diagonal = np.arange(size), np.ones(size)
    forward = sparse.eye_array(size, format="csr")
    rounds = []
    while (going := _independent_set(matrix, fill_limit)).sum() > LEAST_ROUND * len(nodes):
        staying = ~going
        scale = sparse.diags_array(1 / diagonal[going])
        rows, inputs = scale @ matrix[going], scale @ forward[going]
        rounds.append((nodes[going], _widen(rows, nodes, size), inputs))
        kept = matrix[staying]
        into_core = kept[:, going]
        matrix = kept[:, staying] + into_core @ rows[:, staying]
        forward = forward[staying] + into_core @ inputs
        nodes, diagonal = nodes[staying], diagonal[staying] - matrix.diagonal()
        matrix = matrix - sparse.diags_array(matrix.diagonal())
    scale = sparse.diags_array(1 / diagonal)
    rounds.append((nodes, _widen(scale @ matrix, nodes, size), scale @ forward))

    # Rows of equal length side by side let the processor predict where each ends.
    round_of_row = np.concatenate([np.full(len(members), at) for at, (members, _, _) in enumerate(rounds[::-1])])
    all_rows = sparse.vstack([rows for _, rows, _ in rounds[::-1]], format="csr")
    all_nodes = np.concatenate([members for members, _, _ in rounds[::-1]])
    shuffle = np.lexsort((np.diff(all_rows.indptr), all_nodes // CACHED_NODES, round_of_row))
    order = all_nodes[shuffle]
    return Reduced(
        order=order,
        core_size=len(nodes),
        rows=all_rows[shuffle][:, order].sorted_indices(),
        forward=sparse.vstack([inputs for _, _, inputs in rounds[::-1]], format="csr")[shuffle].tocsc(),
    )


def _independent_set(matrix: sparse.csr_array, fill_limit: float) -> NDArray[np.bool_]:
    """The nodes that are cheaper to eliminate than all their neighbours, and cheap enough."""
    size = matrix.shape[0]
    edges_in, edges_out = np.diff(matrix.indptr).astype(float), np.bincount(matrix.indices, minlength=size)
    fill = edges_in * edges_out - edges_in - edges_out
    cost = np.where(fill <= fill_limit, fill + np.random.default_rng(0).random(size), np.inf)
    targets, sources = matrix.tocoo().coords
    chosen: NDArray[np.bool_] = np.isfinite(cost)
    chosen[np.where(cost[targets] > cost[sources], targets, sources)] = False
    return chosen


def _widen(rows: sparse.csr_array, nodes: NDArray[np.int64], size: int) -> sparse.csr_array:
    """The same rows, with columns numbered as in the whole system."""
    return sparse.csr_array((rows.data, nodes[rows.indices], rows.indptr), shape=(rows.shape[0], size))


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
        self._rows = _unsigned(reduced.rows)
        # The optimum for a core whose Jacobi iteration contracts by 1 − 1.25β, about as WordNet's does.
        self._relaxation = 2 / (1 + math.sqrt(1 - max(1 - 1.25 * beta, 0) ** 2))

    def keep_only(self, rows: NDArray[np.int64]) -> NDArray[np.int64]:
        """Stop recovering the eliminated nodes that these rows do not need, and return the rows' new places."""
        starts, sources, weights = self._rows
        matrix = sparse.csr_array(
            (weights, sources.astype(np.int32), starts.astype(np.int32)), shape=(len(self.nodes),) * 2
        )
        needed = np.arange(len(self.nodes)) < self._core_size
        needed[rows] = True
        while (wider := needed | (needed.astype(float) @ matrix > 0)).sum() > needed.sum():
            needed = wider
        self.nodes, self._forward = self.nodes[needed], self._forward[:, needed]
        self._rows = _unsigned(matrix[needed][:, needed])
        places: NDArray[np.int64] = needed.cumsum()[rows] - 1
        return places

    def new_block(self, *, packed: bool = False) -> NDArray[Any]:
        """Room for LANES walks, with rows aligned to cache lines."""
        size = len(self.nodes) * LANES * (2 if packed else 4)
        memory = np.zeros(size + CACHE_LINE, np.uint8)
        skip = -memory.ctypes.data % CACHE_LINE
        return memory[skip : skip + size].view(np.uint32 if packed else np.float32).reshape(len(self.nodes), -1)

    def solve(self, starts: sparse.csr_array, tolerance: float, block: NDArray[Any]) -> None:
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


def _unsigned(rows: sparse.csr_array) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.float32]]:
    return rows.indptr.astype(np.uint32), rows.indices.astype(np.uint32), rows.data.astype(np.float32)


def _survival(system: sparse.csr_array, beta: float) -> NDArray[np.float64]:
    """The sum of x for a start on each node: one transposed solve, more exact than summing each walk."""
    sums = np.ones(system.shape[0])
    while np.abs((better := beta + sums @ system) - sums).max() > EXACT_TOLERANCE:
        sums = better
    return sums
