"""A model's vectors for terms: stored ones where it has them, else walked on the spot."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import NoScore, WarehouseError
from wordwalk.lexicon.terms import Reading, not_indexed, unknown
from wordwalk.vectors.levels import LevelShards, leveled
from wordwalk.vectors.shards import NeighborList, Shards, TermVectors, rounded_weights
from wordwalk.vectors.vector import Vector
from wordwalk.warehouse.snapshot import LEXICON, command
from wordwalk.warehouse.store import Store, as_numpy

if TYPE_CHECKING:
    from wordwalk.walk.walker import Walker


PENDING = "the walks of {} are not stored yet"


def walks_of(store: Store, model: str, exact: bool = False) -> Walks:
    return store.once((Walks, model, exact), lambda: Walks(store, model, exact))


class Walks:
    def __init__(self, store: Store, model: str, exact: bool) -> None:
        self._store, self.model, self.exact = store, model, exact
        self._part = part = store.snapshot.part(f"walks-{model}")
        self.settings = part.settings
        self._loaded_pos = store.snapshot.part(f"graph-{model}").settings["parts_of_speech"]
        lexicon = store.snapshot.part(LEXICON).facts
        self._synsets: int = lexicon["synsets"]
        self.nodes: int = lexicon["nodes"]
        # A first build publishes the graph before the walks, and every word is then walked on the spot.
        self.is_pending: bool = part.facts.get("pending", False)
        self.has_levels = "dimensions" in part.facts
        self.dimensions: int = self.nodes if exact else part.facts.get("dimensions", self.nodes)
        open_file = partial(store.file, part.name)
        self.shards = LevelShards(open_file, self.dimensions) if self.has_levels else Shards(open_file)
        self._lists = Shards(partial(store.file, f"neighbors-{model}"))

    @cached_property
    def stored(self) -> TermVectors:
        columns = None if self.settings["lift"] is None else ["node", "vector"]
        return TermVectors(self._store.read("starts", self._part.name, columns), self.shards.fetch)

    def node_of(self, dimensions: NDArray[np.integer]) -> NDArray[np.integer]:
        if self.exact or not self.has_levels:
            return dimensions
        return self._dimension_nodes.take(dimensions)

    @cached_property
    def _dimension_nodes(self) -> NDArray[np.integer]:
        return as_numpy(self._store.read("dimensions", self._part.name)["node"])

    def require_stored(self) -> None:
        if self.is_pending:
            building = command(self._store.snapshot.root, "build")
            raise WarehouseError(f"{PENDING.format(self.model)}. Wait for the build, or run {building}.")

    def refusal(self, reading: Reading) -> NoScore | None:
        """Why a term has no vector, if it has none."""
        if not reading.nodes:
            return unknown(reading)
        if not self.exact and self.stored.holds(reading):
            return None
        lead_ins = self._store.table("lead_ins", "node", f"graph-{self.model}")
        if not all(lead_ins.rows(node) for node in reading.nodes):
            loaded = ", ".join(self._loaded_pos)
            return not_indexed(reading.term, f"The graph of {self.model} loads only {loaded}.")
        one_sense = self.is_sense(reading) and self.settings["lift"] is None
        if self.exact or one_sense or self.is_pending:
            return None
        widening = command(self._store.snapshot.root, "build", "--all-words")
        return not_indexed(
            reading.term, f"Use --exact, or run {widening}." if self.settings["store"] else "Use --exact."
        )

    def place(self, reading: Reading) -> int:
        """Terms in this order are fetched with the fewest reads."""
        return self.stored.number(reading.nodes[0]) if self.is_stored(reading) else -1

    def of(self, readings: Sequence[Reading]) -> list[Vector]:
        is_stored = [self.is_stored(reading) for reading in readings]
        kept = list(compress(readings, is_stored))
        others = [reading for reading, stored in zip(readings, is_stored, strict=True) if not stored]
        fetched, walked = iter(self.stored.of(kept) if kept else ()), iter(self._walk(others) if others else ())
        return [next(fetched if stored else walked) for stored in is_stored]

    def neighbor_list(self, reading: Reading) -> NeighborList | None:
        """A term that stands for one node has that node's list, and an entry that stands for several has its own."""
        if (part := f"neighbors-{self.model}") not in self._store.snapshot.parts or reading.key is None:
            return None
        if len(reading.nodes) == 1:
            return self._lists.neighbor_list(self.stored.number(reading.nodes[0]))
        return self._lists.neighbor_list(self._store.table("pooled", "key", part).rows(reading.key)[0]["list"])

    def is_sense(self, reading: Reading) -> bool:
        return reading.nodes[0] < self._synsets

    def is_stored(self, reading: Reading) -> bool:
        return not self.exact and self.stored.holds(reading)

    @cached_property
    def _walker(self) -> Walker:
        from wordwalk.walk.graph import WalkSettings, load_graph
        from wordwalk.walk.walker import Walker

        settings = WalkSettings(**{key: value for key, value in self.settings.items() if key != "vocabulary"})
        graph = load_graph(*map(self._store.folder, (LEXICON, f"graph-{self.model}")))
        return Walker(graph, settings, bulk=False, exact=self.exact)

    def _walk(self, readings: Sequence[Reading]) -> list[Vector]:
        from wordwalk.walk.walker import plan_walks

        wanted = pa.table({"node": [node for reading in readings for node in reading.nodes]})
        lexicon, graph = map(self._store.folder, (LEXICON, f"graph-{self.model}"))
        plan = plan_walks(lexicon, graph, self._walker, wanted)
        walked = self._walker.vectors(plan.landings)
        if self.settings["lift"] is None:
            walked = walked if self.exact else list(map(rounded_weights, walked))
        elif self.exact:
            walked = [Vector(self._walker.dimension_nodes[vector.dimensions], vector.weights) for vector in walked]
        else:
            walked = list(map(leveled, walked))
        return TermVectors(plan.starts, lambda numbers: [walked[number] for number in numbers]).of(readings)
