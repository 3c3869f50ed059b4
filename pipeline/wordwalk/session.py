"""Everything that answers questions about one snapshot of a warehouse."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from wordwalk.errors import UnknownWord
from wordwalk.measures import MAX_TERM_LENGTH
from wordwalk.query.scorer import Scorer
from wordwalk.query.store import Store, stamp
from wordwalk.query.terms import Reading, Terms, unknown
from wordwalk.scorers import Scorers
from wordwalk.warehouse.location import MANIFEST
from wordwalk.warehouse.snapshot import Snapshot

if TYPE_CHECKING:
    from wordwalk.query.neighbors import Neighbors

Tool = TypeVar("Tool")


class Session:
    def __init__(self, root: Path) -> None:
        self.process = os.getpid()
        manifest_stamp = stamp(root / MANIFEST)
        self.store = Store(Snapshot.read(root))
        self.store.watched[root / MANIFEST] = manifest_stamp
        self.terms = Terms(self.store)
        self.scorers = Scorers(self.store)

    def is_stale(self) -> bool:
        """Whether the index has been rebuilt, or a file that answers depend on has been edited."""
        return any(stamp(path) != seen for path, seen in list(self.store.watched.items()))

    @cached_property
    def neighbors(self) -> Neighbors:
        from wordwalk.query.neighbors import Neighbors

        return Neighbors(self.store)

    def tool(self, kind: Callable[[Session], Tool]) -> Tool:
        """The one instance, for this session, of something that is costly to set up."""
        return self.store.once(kind, lambda: kind(self))

    def known(self, term: str) -> Reading:
        reading = self.terms.read(term)
        if not reading.nodes:
            raise self._with_suggestions(unknown(reading), term)
        return reading

    def scorable(self, scorer: Scorer, term: str) -> Reading:
        reading = self.terms.read(term)
        if problem := scorer.refusal(reading):
            raise self._with_suggestions(problem, term) if isinstance(problem, UnknownWord) else problem
        return reading

    def _with_suggestions(self, problem: UnknownWord, term: str) -> UnknownWord:
        def suggest() -> list[str]:
            if len(term) > MAX_TERM_LENGTH or not term.isprintable():
                return []
            return [word for (word,) in self.store.database.rows("from suggestions(?)", [term])]

        problem.suggest = suggest
        return problem
