"""Turns nodes into the sparse vectors that a model stores: which walks to solve, and what to keep of each."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from wordwalk.io.database import Database, parquet_views, sql_files
from wordwalk.vectors.shards import Vector, as_stored, weighted_sum
from wordwalk.walk.graph import Graph, WalkSettings
from wordwalk.walk.kernels import LANES, collect
from wordwalk.walk.solver import EXACT_TOLERANCE, Solver

if TYPE_CHECKING:
    from wordwalk.walk.graph import WalkSettings

Entries = tuple[NDArray[np.int32], NDArray[np.float32]]

_SAMPLE_STRIDE = 16
Floats = NDArray[np.float32]
# Other words weigh next to nothing rather than nothing, so a walk that meets no common word has a vector too.
_RARE_WORD_SCALE = 1e-12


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

    def vectors(self, starts: sparse.csr_array) -> list[Vector]:
        vectors = list(self._weighed(starts))
        if self.settings.contrast:
            opposed = starts @ self._opposites
            shares = opposed.sum(axis=1)
            rows = np.flatnonzero(shares)
            for row, opposite in zip(rows, self._weighed(opposed[rows]), strict=True):
                vectors[row] = contrasted(vectors[row], opposite, self.settings.contrast * np.sqrt(shares[row]))
        return vectors if self._exact else list(map(as_stored, vectors))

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


def entry_scale(background: Floats, nodes: NDArray[np.int32], synsets: int, settings: WalkSettings) -> Floats:
    """Entries are ranked by probability times this. With lift, that is how far a node exceeds its background.

    Synsets and rare words are left out then: by their sheer number they would decide every cosine.
    """
    if settings.lift is None:
        return np.ones_like(background)
    words = np.flatnonzero((nodes >= synsets) & (background > 0))
    # Synonyms are often visited equally, and rounding must not decide between them.
    visits = (background[words] * (1e4 * len(background))).round()
    scale = np.zeros_like(background)
    scale[words] = 1 / (settings.lift * background[words])
    scale[words[np.lexsort((nodes[words], -visits))[settings.dimensions :]]] *= _RARE_WORD_SCALE
    return scale


def lifted(ranks: Floats) -> Floats:
    return _unit(np.log1p(ranks))


def contrasted(vector: Vector, opposite: Vector, strength: float) -> Vector:
    """Subtracts what the opposite has beyond the vector itself, so what both share, such as a parent, stays."""
    excess = weighted_sum([(1, opposite), (-1, vector)])
    beyond = excess.weights > 0
    nodes, weights, _ = weighted_sum([(1, vector), (-strength, Vector(excess.nodes[beyond], excess.weights[beyond]))])
    return Vector(nodes, _unit(weights), vector.dropped)


def _unit(weights: Floats) -> Floats:
    return (weights / np.linalg.norm(weights.astype(float))).astype(np.float32)


@dataclass(frozen=True)
class Plan:
    """Which walks must be solved for a set of nodes, and how each node's vector follows from them."""

    # The `starts` table: for each node, its vector and what to add to it.
    starts: pa.Table
    # Row i is the distribution over synsets from which vector i is walked.
    landings: sparse.csr_array


def plan_walks(lexicon: Path, graph: Path, walker: Walker, wanted: pa.Table | None) -> Plan:
    """Plan for the nodes in `wanted`, or for all that the model stores."""
    statements = parquet_views(lexicon) | parquet_views(graph) | sql_files("build/walks")
    settings = {"beta": walker.settings.beta, "lifted": walker.settings.lift is not None}
    survival = walker.solver.survival
    with closing(Database(statements, walk=settings)) as database:
        database.load("survivals", pa.table({"visited": np.arange(len(survival)), "survival": survival}))
        database.load("wanted", database.arrow("from stored_nodes") if wanted is None else wanted)
        starts = database.arrow("from starts order by node")
        walks = database.arrow("select synset_list, chances from distinct_walks order by vector")
    synsets, chances = (column.combine_chunks() for column in walks.columns)
    rows = (
        chances.flatten().to_numpy().astype(float),
        synsets.flatten().to_numpy(),
        synsets.offsets.to_numpy(),
    )
    return Plan(starts, sparse.csr_array(rows, shape=(len(walks), len(survival))))
