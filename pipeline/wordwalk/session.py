"""Everything that answers questions about one snapshot of a warehouse."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from wordwalk.errors import UnknownWord
from wordwalk.lexicon.terms import MAX_TERM_LENGTH, Reading, Terms, unknown
from wordwalk.measures.measure import Scorer
from wordwalk.measures.table import Scorers
from wordwalk.warehouse.snapshot import ADDED_FILES, MANIFEST, Snapshot
from wordwalk.warehouse.store import Store, stamp

if TYPE_CHECKING:
    from wordwalk.io.database import Database


def _open_database(snapshot: Snapshot) -> Database:
    from wordwalk.catalog import CheckedDatabase

    return CheckedDatabase(snapshot)


class Session:
    def __init__(self, root: Path) -> None:
        self.process = os.getpid()
        stamps = {root / name: stamp(root / name) for name in (MANIFEST, ADDED_FILES[0])}
        self.store = Store(Snapshot.read(root), _open_database)
        self.store.watched |= stamps
        self.terms = self.store.shared(Terms)
        self.scorers = Scorers(self.store)

    def is_stale(self) -> bool:
        """Whether the index has been rebuilt, or a file that answers depend on has been edited."""
        return any(stamp(path) != seen for path, seen in list(self.store.watched.items()))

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
