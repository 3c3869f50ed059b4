"""The most probable paths through a model's graph."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from wordwalk.warehouse.snapshot import LEXICON
from wordwalk.warehouse.store import Store, as_numpy

# A search goes only as far as it must: to paths of probability e^-limit.
_LIMITS = (9.0, 14.0, np.inf)


class Edge(NamedTuple):
    source: int
    kind: str
    target: int
    probability: float | None = None


# It gives the edges from a search's start to a node, or None if the search did not get there.
type Search = Callable[[int], list[Edge] | None]


class Paths:
    def __init__(self, store: Store, model: str) -> None:
        self._edges = store.table("edges", "source", f"graph-{model}")
        edges = store.read("edges", f"graph-{model}", ["source", "target", "probability"])
        source, target, probability = map(as_numpy, edges.columns)
        self._size = store.snapshot.part(LEXICON).facts["nodes"]
        # Edges of two kinds between the same nodes stay apart, and a search takes the better.
        self._starts = np.concatenate([[0], np.bincount(source, minlength=self._size).cumsum()]).astype(np.int32)
        self._targets, self._costs = target.copy(), 1e-12 - np.log(probability, dtype=float)

    def searches(self, start: int, end: int, avoided: Iterable[int]) -> tuple[Search, Search]:
        """One from `start`, which goes on until it reaches `end`, and a short one from `end`."""
        costs = self._costs.copy()
        for node in (node for node in avoided if node < self._size):
            costs[self._starts[node] : self._starts[node + 1]] = np.inf
        graph = sparse.csr_array((costs, self._targets, self._starts), shape=(self._size, self._size))

        def previous_nodes(origin: int, limit: float) -> NDArray[np.int32]:
            return np.asarray(dijkstra(graph, indices=origin, limit=limit, return_predecessors=True)[1])

        for limit in _LIMITS:
            if (previous := previous_nodes(start, limit))[end] >= 0:
                break
        return partial(self._path, start, previous), partial(self._path, end, previous_nodes(end, _LIMITS[0]))

    def lead_in(self, node: int, synset: int) -> list[Edge]:
        """The edges from a word to one of its senses, or from a token by way of its word. Empty if there are none."""
        for edge in self._edges_from(node):
            if (edge.kind, edge.target) == ("sense", synset):
                return [edge]
            if edge.kind == "token" and (rest := self.lead_in(edge.target, synset)):
                return [edge, *rest]
        return []

    def _path(self, start: int, previous: NDArray[np.int32], end: int) -> list[Edge] | None:
        nodes = [end]
        while nodes[-1] != start:
            if nodes[-1] >= self._size or previous[nodes[-1]] < 0:
                return None
            nodes.append(int(previous[nodes[-1]]))
        return [
            max((edge for edge in self._edges_from(a) if edge.target == b), key=lambda edge: edge.probability or 0)
            for a, b in pairwise(reversed(nodes))
        ]

    def _edges_from(self, node: int) -> list[Edge]:
        return [Edge(node, row["kind"], row["target"], row["probability"]) for row in self._edges.rows(node)]
