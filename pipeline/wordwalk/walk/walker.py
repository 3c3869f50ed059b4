"""Turns nodes into the sparse vectors that a model stores: which walks to solve, and what to keep of each."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from wordwalk.io.database import Database, parquet_views, sql_files
from wordwalk.vectors.vector import Vector, weighted_sum
from wordwalk.walk.graph import Graph, WalkSettings
from wordwalk.walk.kernels import LANES, collect, copy_rows, greatest
from wordwalk.walk.solver import EXACT_TOLERANCE, Solver

type Entries = tuple[NDArray[np.int32], NDArray[np.float32]]

_SAMPLE_STRIDE = 16
# From this tolerance up, bfloat16 is precise enough.
_PACKED_TOLERANCE = 0.02
type Floats = NDArray[np.float32]


class Walker:
    """Walks, weighs and truncates. With `exact`, vectors are whole and converged to float32's limit."""

    def __init__(self, graph: Graph, settings: WalkSettings, *, bulk: bool, exact: bool) -> None:
        self.solver = solver = Solver(graph.transitions, graph.synsets, settings.beta, bulk=bulk)
        self.settings = settings
        self._opposites = graph.opposites
        self._exact = exact
        # Without elimination the error stays near the start, and a few walks can afford to be thorough.
        self._tolerance = settings.tolerance if bulk and not exact else EXACT_TOLERANCE
        block = solver.new_block()
        solver.solve(sparse.csr_array(np.full((1, graph.synsets), 1 / graph.synsets)), EXACT_TOLERANCE, block)
        # The walk from every synset at once says where a walker is, whatever its start.
        background = block[:, 0]
        self.hub = int(solver.nodes[background.argmax()])
        # Entries are ranked by probability times their scale. With lift, that is how far they exceed the background.
        self._rows: NDArray[np.int64] | None = None
        self._scale, self.dimension_nodes = np.ones_like(background), solver.nodes
        self._dimensions = solver.nodes
        if settings.lift is not None:
            rows = _dimension_rows(graph, solver.nodes, background, settings.dimensions)
            self._scale, self.dimension_nodes = 1 / (settings.lift * background[rows]), solver.nodes[rows]
            self._rows, self._dimensions = solver.keep_only(rows), np.arange(len(rows), dtype=np.int32)
        if settings.kinds and graph.kinds is not None:
            kinds, self._kind_of = np.unique(graph.kinds[self.dimension_nodes], return_inverse=True)
            self.dimension_nodes = np.concatenate([kinds, self.dimension_nodes])

    def vectors(self, starts: sparse.csr_array) -> list[Vector]:
        """A vector for each start, with its dimensions in order, and not yet rounded for the store."""
        vectors = list(self._weighed(starts))
        if self.settings.contrast:
            opposed = starts @ self._opposites
            shares = opposed.sum(axis=1)
            rows = np.flatnonzero(shares)
            for row, opposite in zip(rows, self._weighed(opposed[rows]), strict=True):
                vectors[row] = contrasted(vectors[row], opposite, self.settings.contrast * np.sqrt(shares[row]))
        return list(map(self._with_kinds, vectors)) if self.settings.kinds else vectors

    def _with_kinds(self, vector: Vector) -> Vector:
        """The first dimensions sum a vector up by kinds of word, which orders the pairs that share next to no word."""
        count, share = len(self.dimension_nodes) - len(self._kind_of), self.settings.kinds
        squares = np.bincount(self._kind_of[vector.dimensions], np.square(vector.weights.clip(0)), count)
        met = np.flatnonzero(squares)
        weights = np.concatenate([share**0.5 * _unit(np.sqrt(squares[met])), (1 - share) ** 0.5 * vector.weights])
        return Vector(np.concatenate([met, vector.dimensions + count], dtype=np.int32), weights)

    def _weighed(self, starts: sparse.csr_array) -> Iterator[Vector]:
        for rows, chances in self._walks(starts):
            if self.settings.lift is None:
                order = np.argsort(dimensions := self._dimensions[rows])
                whole = self._exact or len(rows) < self.settings.keep
                yield Vector(dimensions[order], chances[order], 0.0 if whole else max(1 - chances.sum(dtype=float), 0))
            elif len(rows):
                yield Vector(rows, _unit(np.log1p(chances * self._scale[rows])))
            else:
                # Only with very few dimensions does a walk meet none. It would meet the commonest word first.
                yield Vector(np.array([self._scale.argmin()], np.int32), np.ones(1, np.float32))

    def _walks(self, starts: sparse.csr_array) -> Iterator[Entries]:
        """The entries that each walk keeps, in order, with their probabilities."""
        block = solved = self.solver.new_block(packed=self._rows is not None and self._tolerance >= _PACKED_TOLERANCE)
        if self._rows is not None:
            block = np.empty((len(self._rows), LANES), np.float32)
        found = np.empty((LANES, len(self._scale)), np.uint32)
        keep = len(self._scale) if self._exact else self.settings.keep
        for first in range(0, starts.shape[0], LANES):
            batch = starts[first : first + LANES]
            self.solver.solve(batch, self._tolerance, solved)
            if self._rows is not None:
                copy_rows(solved, self._rows, block)
            bounds = self._bounds(block, keep)
            counts = collect(block, self._scale, bounds, found)
            if (short := (counts < keep) & (bounds[0] > 0)).any():
                bounds[0, short] = 0
                counts = collect(block, self._scale, bounds, found)
            for lane in range(batch.shape[0]):
                yield greatest(block, lane, self._scale, found[lane, : counts[lane]], keep)

    def _bounds(self, block: NDArray[np.float32], keep: int) -> NDArray[np.float32]:
        """Per lane, a rank that somewhat more than `keep` rows exceed, judged from a sample of rows."""
        sample = np.ascontiguousarray((block[::_SAMPLE_STRIDE] * self._scale[::_SAMPLE_STRIDE, None]).T)
        expected = keep / _SAMPLE_STRIDE
        place = sample.shape[1] - int(expected + 4 * np.sqrt(expected)) - 2
        if place < 0:
            return np.zeros((1, LANES), np.float32)
        sample.partition(place)
        bounds: Floats = np.maximum(sample[None, :, place], 0)
        return bounds


def _dimension_rows(graph: Graph, nodes: NDArray[np.int32], background: Floats, count: int) -> NDArray[np.int64]:
    """The rows of the words that are a lifted model's dimensions, in the order of their nodes.

    Those are the most visited: by their sheer number, synsets and rare words would decide every cosine. A word from
    which no walk reaches any of them is one too, so that it has a vector.
    """
    words = np.flatnonzero((nodes >= graph.synsets) & (background > 0))
    # Synonyms are often visited equally, and rounding must not decide between them.
    visits = (background[words] * (1e4 * len(background))).round()
    reaching = np.zeros(graph.transitions.shape[0], bool)
    reaching[nodes[common := words[np.lexsort((nodes[words], -visits))[:count]]]] = True
    while (wider := reaching | (reaching.astype(float) @ graph.transitions > 0)).sum() > reaching.sum():
        reaching = wider
    rows: NDArray[np.int64] = np.concatenate([common, words[~reaching[nodes[words]]]])
    return rows[np.argsort(nodes[rows])]


def contrasted(vector: Vector, opposite: Vector, strength: float) -> Vector:
    """Subtracts what the opposite has beyond the vector itself, so what both share, such as a parent, stays."""
    excess = weighted_sum([(1, opposite), (-1, vector)])
    beyond = excess.weights > 0
    dimensions, weights, _ = weighted_sum(
        [(1, vector), (-strength, Vector(excess.dimensions[beyond], excess.weights[beyond]))]
    )
    return Vector(dimensions, _unit(weights))


def _unit(weights: NDArray[np.floating]) -> Floats:
    return np.asarray(weights / np.linalg.norm(weights.astype(float)), np.float32)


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
