"""Shrinks the walk's linear system by exactly eliminating nodes that have few edges.

For x = A x + b and a set E of nodes with no edges among them, x_E = A_EC x_C + b_E. Substituting
that leaves a system on the core C alone. On WordNet the core is a third of the nodes, fits the
processor's cache, and has lost the long chains that make plain iteration slow.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

# A node goes if that adds at most this many edges, for as long as a round removes 1% of the nodes.
FILL_LIMIT = 36
LEAST_ROUND = 0.01
# A larger graph is swept in stretches of this many nodes, whose walks fit the processor's cache.
CACHED_NODES = 300_000


@dataclass(frozen=True)
class Reduced:
    """x = rows @ x + forward @ b, in a new order: the core first, then nodes that use only earlier ones."""

    order: NDArray[np.int64]
    core_size: int
    rows: sparse.csr_array
    forward: sparse.csc_array


def eliminate(matrix: sparse.csr_array, fill_limit: float = FILL_LIMIT) -> Reduced:
    """Reduce x = matrix @ x + b, where the matrix has an empty diagonal and columns summing to under 1."""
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
