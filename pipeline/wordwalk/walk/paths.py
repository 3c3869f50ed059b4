"""The most probable path through a model's graph."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from wordwalk.warehouse.snapshot import LEXICON
from wordwalk.warehouse.store import Store, as_numpy

# The search goes only as far as it must: to paths of probability e^-limit.
_LIMITS = (9.0, 14.0, np.inf)


class Paths:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._costs = cache(self._read_costs)

    def _read_costs(self, model: str) -> sparse.csr_array:
        """[source, target]. Edges of two kinds between the same nodes stay apart, and the search takes the better."""
        edges = self._store.read("edges", f"graph-{model}", ["source", "target", "probability"])
        source, target, probability = map(as_numpy, edges.columns)
        size = self._store.snapshot.part(LEXICON).facts["nodes"]
        starts = np.concatenate([[0], np.bincount(source, minlength=size).cumsum()]).astype(np.int32)
        return sparse.csr_array((1e-12 - np.log(probability, dtype=float), target.copy(), starts), shape=(size, size))

    def most_probable(self, model: str, start: int, ends: Mapping[int, float]) -> list[dict[str, Any]]:
        """The edges to whichever of `ends` is likeliest, counting its weight. Empty if none can be reached."""
        nodes, end_costs = list(ends), -np.log(list(ends.values()))
        for limit in _LIMITS:
            costs, previous = dijkstra(self._costs(model), indices=start, limit=limit, return_predecessors=True)
            if (totals := costs[nodes] + end_costs).min() < limit:
                path = [nodes[totals.argmin()]]
                while path[-1] != start:
                    path.append(int(previous[path[-1]]))
                return [self._edge(model, *ends) for ends in pairwise(reversed(path))]
        return []

    def _edge(self, model: str, source: int, target: int) -> dict[str, Any]:
        edges = self._store.table("edges", "source", f"graph-{model}").rows(source)
        return max((edge for edge in edges if edge["target"] == target), key=lambda edge: edge["probability"])
