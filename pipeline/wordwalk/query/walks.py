"""A model's vectors for terms: stored ones where it has them, else walked on the spot."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

import pyarrow as pa

from wordwalk.errors import NoScore
from wordwalk.query.store import Store
from wordwalk.query.terms import Reading, not_indexed, unknown
from wordwalk.query.vectors import TermVectors
from wordwalk.vector import Vector
from wordwalk.warehouse.parts import LEXICON
from wordwalk.warehouse.reading import Shards, unpack
from wordwalk.warehouse.snapshot import command

if TYPE_CHECKING:
    from wordwalk.walk.walker import Walker


class Walks:
    def __init__(self, store: Store, model: str, exact: bool) -> None:
        self._store = store
        self.model = model
        self.exact = exact
        self.settings = store.snapshot.part(f"walks-{model}").settings
        self._loaded_pos = store.snapshot.part(f"graph-{model}").settings["parts_of_speech"]
        lexicon = store.snapshot.part(LEXICON).facts
        self.dimensions: int = lexicon["nodes"]
        self._synsets: int = lexicon["synsets"]
        self.shards = Shards(partial(store.file, f"walks-{model}"))

    @cached_property
    def stored(self) -> TermVectors:
        return TermVectors(self._store.read("starts", f"walks-{self.model}"), self.shards.fetch)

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
        one_sense = reading.nodes[0] < self._synsets and self.settings["lift"] is None
        if self.exact or one_sense:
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
        kept = [reading for reading, stored in zip(readings, is_stored, strict=True) if stored]
        others = [reading for reading, stored in zip(readings, is_stored, strict=True) if not stored]
        fetched, walked = (
            iter(self.stored.of(kept) if kept else ()),
            iter(self._walk(others) if others else ()),
        )
        return [next(fetched if stored else walked) for stored in is_stored]

    def is_stored(self, reading: Reading) -> bool:
        return not self.exact and self.stored.holds(reading)

    @cached_property
    def _walker(self) -> Walker:
        from wordwalk.graph.matrix import load_graph
        from wordwalk.params import WalkSettings
        from wordwalk.walk.walker import Walker

        settings = WalkSettings(**{key: value for key, value in self.settings.items() if key != "vocabulary"})
        graph = load_graph(*map(self._store.folder, (LEXICON, f"graph-{self.model}")))
        return Walker(graph, settings, bulk=False, exact=self.exact)

    def _walk(self, readings: Sequence[Reading]) -> list[Vector]:
        from wordwalk.walk.plan import plan_walks

        wanted = pa.table({"node": [node for reading in readings for node in reading.nodes]})
        lexicon, graph = map(self._store.folder, (LEXICON, f"graph-{self.model}"))
        plan = plan_walks(lexicon, graph, self._walker, wanted)
        table = self._walker.vectors(plan.landings)
        return TermVectors(plan.starts, lambda numbers: unpack(table, numbers)).of(readings)
