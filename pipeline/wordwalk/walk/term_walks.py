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
from wordwalk.io.hurry import may_wait
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.terms import not_indexed, unknown
from wordwalk.vectors.joined import JoinedShards, OwnLayout, own_shards
from wordwalk.vectors.levels import LevelShards, leveled
from wordwalk.vectors.shards import NeighborList, Shards, TermVectors, rounded_weights
from wordwalk.vectors.vector import Block, Vector
from wordwalk.warehouse.snapshot import LEXICON, command
from wordwalk.warehouse.store import Store, as_numpy

if TYPE_CHECKING:
    from wordwalk.walk.walker import Walker


PENDING = "the walks of {} are not stored yet"
# A whole vector takes about a megabyte.
_RECENT_WALKS = 64


def walks_of(store: Store, model: str, exact: bool = False) -> Walks:
    return store.once((Walks, model, exact), lambda: Walks(store, model, exact))


class Walks:
    def __init__(self, store: Store, model: str, exact: bool) -> None:
        self._store, self.model, self.exact = store, model, exact
        self._part = part = store.snapshot.part(f"walks-{model}")
        self.settings = part.settings
        self._loaded_pos = store.snapshot.part(f"graph-{model}").settings["parts_of_speech"]
        self.nodes = store.own_nodes.end
        # A first build publishes the graph before the walks, and every word is then walked on the spot.
        self.is_pending: bool = part.facts.get("pending", False)
        self.has_levels = "dimensions" in part.facts
        self.dimensions: int = self.nodes if exact else part.facts.get("dimensions", self.nodes)
        open_file = partial(store.file, part.name)
        self.shards: LevelShards | JoinedShards | Shards
        self.shards = levels = LevelShards(open_file, self.dimensions)
        # Every stored vector has a number below this.
        self.vectors: int = part.facts["vectors"]
        if not self.has_levels:
            self.shards = Shards(open_file)
        elif store.own and not exact and model in store.own.facts["layouts"]:
            layout = OwnLayout(*store.own.facts["layouts"][model])
            own = own_shards(partial(store.file, store.own.name), part.name, layout)
            self.shards = JoinedShards(levels, own, layout.first)
            self.dimensions, self.vectors = layout.dimensions, layout.first + layout.count
        self._recent: dict[Reading, Vector] = {}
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
        if self.is_stored(reading := self.with_stand_ins(reading)):
            return None
        if self._is_own(reading):
            return not_indexed(
                reading.term,
                "An own term has no walk, so leave out --exact." if self.exact else "Run `wordwalk build`.",
            )
        lead_ins = self._store.table("lead_ins", "node", f"graph-{self.model}")
        if not all(lead_ins.rows(node) for node in reading.nodes):
            loaded = ", ".join(self._loaded_pos)
            return not_indexed(reading.term, f"The graph of {self.model} loads only {loaded}.")
        one_sense = any(map(self._store.is_synset, reading.nodes)) and self.settings["lift"] is None
        if self.exact or one_sense or self.is_pending:
            return None
        widening = command(self._store.snapshot.root, "build", "--all-words")
        return not_indexed(
            reading.term, f"Use --exact, or run {widening}." if self.settings["store"] else "Use --exact."
        )

    def _is_own(self, reading: Reading) -> bool:
        return max(reading.nodes) >= self._store.own_nodes.first

    def with_stand_ins(self, reading: Reading) -> Reading:
        """A model of probabilities stores no own vectors, and mixes WordNet's as it is asked."""
        if (
            self.settings["lift"]
            or not self._is_own(reading)
            or not (table := self._store.own_table("stand_ins", "node"))
        ):
            return reading
        parts = [
            (stand_in, share * portion)
            for node, share in zip(reading.nodes, reading.shares, strict=True)
            for _, stand_in, _, portion in table.tuples(node) or [(node, node, False, 1)]
        ]
        nodes, shares = zip(*parts, strict=True)
        return reading._replace(nodes=nodes, shares=shares)

    def node_block(self, nodes: NDArray[np.integer]) -> tuple[Block, NDArray[np.int64]]:
        """The vectors of a cosine model's nodes, and the row of each. What a vocabulary left out is walked."""
        numbers = self.stored.numbers(nodes).astype(np.int64)
        distinct, rows = np.unique(np.where(numbers < 0, nodes + self.vectors, numbers), return_inverse=True)
        block = self.shards.block(distinct[distinct < self.vectors])
        if unstored := (distinct[distinct >= self.vectors] - self.vectors).tolist():
            block = block.followed_by(Block.of(self._walk(list(map(Reading.of_node, unstored)))))
        return block, rows

    def place(self, reading: Reading) -> int:
        """Terms in this order are fetched with the fewest reads."""
        return self.stored.number(reading.nodes[0]) if self.is_stored(reading) else -1

    def of(self, readings: Sequence[Reading]) -> list[Vector]:
        readings = list(map(self.with_stand_ins, readings)) if self._store.own else readings
        is_stored = [self.is_stored(reading) for reading in readings]
        kept = list(compress(readings, is_stored))
        others = [reading for reading, stored in zip(readings, is_stored, strict=True) if not stored]
        fetched, walked = iter(self.stored.of(kept) if kept else ()), iter(self._recall(others) if others else ())
        return [next(fetched if stored else walked) for stored in is_stored]

    def neighbor_list(self, reading: Reading) -> NeighborList | None:
        """A term that stands for one node has that node's list, and an entry that stands for several has its own."""
        if (part := f"neighbors-{self.model}") not in self._store.snapshot.parts or reading.key is None:
            return None
        if len(reading.nodes) > 1:
            lists = [number for _, number in self._store.table("pooled", "key", part).tuples(reading.key)]
        else:
            lists = [] if self._is_own(reading) else [self.stored.number(reading.nodes[0])]
        if not lists:
            return None
        listed, own = self._lists.neighbor_list(lists[0]), self._store.own_table("own_neighbors", "list", part)
        if own and (columns := own.numbers(lists[0])):
            tokens, billionths = map(np.concatenate, zip(listed[:2], columns, strict=True))
            return NeighborList(tokens, billionths, listed.whole)
        return listed

    def is_sense(self, reading: Reading) -> bool:
        return self._store.is_synset(reading.nodes[0])

    def is_stored(self, reading: Reading) -> bool:
        return not self.exact and self.stored.holds(reading)

    @cached_property
    def _walker(self) -> Walker:
        from wordwalk.walk.graph import WalkSettings, load_graph
        from wordwalk.walk.walker import Walker

        settings = WalkSettings(**{key: value for key, value in self.settings.items() if key != "vocabulary"})
        graph = load_graph(*map(self._store.folder, (LEXICON, f"graph-{self.model}")))
        return Walker(graph, settings, bulk=False, exact=self.exact)

    def _recall(self, readings: Sequence[Reading]) -> list[Vector]:
        """The last walks are kept, since the same terms are often scored again by another measure."""
        known = dict(self._recent)
        if missing := [reading for reading in readings if reading not in known]:
            known.update(zip(missing, self._walk(missing), strict=True))
            self._recent = dict(list(known.items())[-_RECENT_WALKS:])
        return [known[reading] for reading in readings]

    def _walk(self, readings: Sequence[Reading]) -> list[Vector]:
        may_wait()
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
