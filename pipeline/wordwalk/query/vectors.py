"""A term's sparse vector, put together from the stored walks of its nodes."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from wordwalk.query.terms import Reading
from wordwalk.vector import Vector, weighted_sum
from wordwalk.warehouse.reading import as_numpy


class TermVectors:
    """The array form of the `term_entries` macro, over a `starts` table and its vectors."""

    def __init__(self, starts: pa.Table, fetch: Callable[[Sequence[int]], list[Vector]]) -> None:
        self._fetch = fetch
        nodes = as_numpy(starts["node"])
        self._rows = np.full(nodes.max(initial=-1) + 1, -1, np.int32)
        self._rows[nodes] = np.arange(len(nodes))
        self._numbers, self._scales = as_numpy(starts["vector"]), as_numpy(starts["scale"])
        lead_nodes, lead_weights = (starts[name].combine_chunks() for name in ("lead_nodes", "lead_weights"))
        self._lead_offsets = as_numpy(lead_nodes.offsets)
        self._leads = as_numpy(lead_nodes.values), as_numpy(lead_weights.values)

    def holds(self, reading: Reading) -> bool:
        return all(node < len(self._rows) and self._rows[node] >= 0 for node in reading.nodes)

    def number(self, node: int) -> int:
        """Which stored vector a node uses."""
        return int(self._numbers[self._rows[node]])

    def of(self, readings: Sequence[Reading]) -> list[Vector]:
        numbers = sorted({self.number(node) for reading in readings for node in reading.nodes})
        stored = dict(zip(numbers, self._fetch(numbers), strict=True))
        return [self._assemble(reading, stored) for reading in readings]

    def _assemble(self, reading: Reading, stored: dict[int, Vector]) -> Vector:
        parts = []
        for node, share in zip(reading.nodes, reading.shares, strict=True):
            row = self._rows[node]
            parts.append((share * float(self._scales[row]), stored[self.number(node)]))
            lead = slice(self._lead_offsets[row], self._lead_offsets[row + 1])
            if lead.stop > lead.start:
                parts.append((share, Vector(self._leads[0][lead], self._leads[1][lead])))
        return weighted_sum(parts)
