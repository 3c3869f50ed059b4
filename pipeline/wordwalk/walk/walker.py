"""Turns starts into the sparse vectors that a model stores."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from wordwalk.graph.matrix import Graph
from wordwalk.vector import Vector
from wordwalk.walk.kernels import collect
from wordwalk.walk.lanes import LANES
from wordwalk.walk.solver import EXACT_TOLERANCE, Solver
from wordwalk.walk.weighting import contrasted, entry_scale, lifted

if TYPE_CHECKING:
    from wordwalk.params import WalkSettings

Entries = tuple[NDArray[np.int32], NDArray[np.float32]]

# Ten bits of mantissa lose 2e-4 in L1 and save a third of the disk.
_DROPPED_BITS = 13
_SAMPLE_STRIDE = 16


class Walker:
    """Walks, weighs and truncates. With `exact`, vectors are whole and converged to float32's limit."""

    def __init__(self, graph: Graph, settings: WalkSettings, *, bulk: bool, exact: bool) -> None:
        self.solver = Solver(graph.transitions, graph.synsets, settings.beta, bulk=bulk)
        self.settings = settings
        self._opposites = graph.opposites
        self._exact = exact
        # Without elimination the error stays near the start, and a few walks can afford to be thorough.
        self._tolerance = settings.tolerance if bulk and not exact else EXACT_TOLERANCE
        block = self.solver.new_block()
        self.solver.solve(sparse.csr_array(np.full((1, graph.synsets), 1 / graph.synsets)), EXACT_TOLERANCE, block)
        # The walk from every synset at once: where a walker is, whatever its start.
        self.background = block[:, 0].copy()
        self._scale = entry_scale(self.background, self.solver.nodes, graph.synsets, settings)

    def vectors(self, starts: sparse.csr_array) -> pa.Table:
        """A row for each start: its nodes in order, their weights, and the probability that was dropped."""
        vectors = list(self._weighed(starts))
        if self.settings.contrast:
            opposed = starts @ self._opposites
            shares = opposed.sum(axis=1)
            rows = np.flatnonzero(shares)
            for row, opposite in zip(rows, self._weighed(opposed[rows]), strict=True):
                vectors[row] = contrasted(vectors[row], opposite, self.settings.contrast * np.sqrt(shares[row]))
        nodes, weights, dropped = zip(*vectors, strict=True)
        offsets = np.cumsum([0, *map(len, nodes)], dtype=np.int32)
        flat = np.concatenate(weights)
        return pa.table(
            {
                "dropped": pa.array(dropped, pa.float32()),
                "nodes": pa.ListArray.from_arrays(offsets, np.concatenate(nodes)),
                "weights": pa.ListArray.from_arrays(offsets, flat if self._exact else _rounded(flat)),
            }
        )

    def _weighed(self, starts: sparse.csr_array) -> Iterator[Vector]:
        for rows, chances in self._walks(starts):
            order = np.argsort(self.solver.nodes[rows])
            rows, chances = rows[order], chances[order]
            weights = chances if self.settings.lift is None else lifted(chances * self._scale[rows])
            whole = self.settings.lift is None and (self._exact or len(rows) < self.settings.keep)
            yield Vector(self.solver.nodes[rows], weights, 0.0 if whole else max(1 - chances.sum(dtype=float), 0))

    def _walks(self, starts: sparse.csr_array) -> Iterator[Entries]:
        """The rows of the block that each walk keeps, with their probabilities."""
        block = self.solver.new_block()
        found = np.empty((LANES, len(block)), np.uint32)
        keep = len(block) if self._exact else self.settings.keep
        for first in range(0, starts.shape[0], LANES):
            batch = starts[first : first + LANES]
            self.solver.solve(batch, self._tolerance, block)
            bounds = self._bounds(block, keep)
            counts = collect(block, self._scale, bounds, found)
            if (short := (counts < keep) & (bounds[0] > 0)).any():
                bounds[0, short] = 0
                counts = collect(block, self._scale, bounds, found)
            for lane in range(batch.shape[0]):
                rows = found[lane, : counts[lane]].view(np.int32)
                chances = block[:, lane][rows]
                best = np.argpartition(chances * self._scale[rows], max(len(rows) - keep, 0))[-keep:]
                yield rows[best], chances[best]

    def _bounds(self, block: NDArray[np.float32], keep: int) -> NDArray[np.float32]:
        """Per lane, a rank that somewhat more than `keep` rows exceed, judged from a sample of rows."""
        sample = np.ascontiguousarray((block[::_SAMPLE_STRIDE] * self._scale[::_SAMPLE_STRIDE, None]).T)
        expected = keep / _SAMPLE_STRIDE
        place = sample.shape[1] - int(expected + 4 * np.sqrt(expected)) - 2
        if place < 0:
            return np.zeros((1, LANES), np.float32)
        sample.partition(place)
        return np.maximum(sample[None, :, place], 0)


def _rounded(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    bits = weights.view(np.uint32) + np.uint32(1 << (_DROPPED_BITS - 1))
    return (bits >> _DROPPED_BITS << _DROPPED_BITS).view(np.float32)
