"""The Python interface."""

from __future__ import annotations

import os
from typing import Any

import pyarrow as pa

from wordwalk.measures import DEFAULT_MEASURE, Measure
from wordwalk.query.batch import Batch, refusal
from wordwalk.query.inputs import pair_arrays
from wordwalk.query.scorers import Scorers
from wordwalk.query.store import Store
from wordwalk.query.terms import Terms
from wordwalk.warehouse.location import locate_warehouse
from wordwalk.warehouse.snapshot import Snapshot


class Index:
    """A built warehouse, open for questions."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = locate_warehouse(path)
        self.store = Store(Snapshot.read(self.path))
        self.terms = Terms(self.store)
        self.scorers = Scorers(self.store)

    def measures(self) -> list[Measure]:
        """The measures that this warehouse can answer with."""
        return self.store.snapshot.built_measures()

    def score(self, a: str, b: str, measure: str = DEFAULT_MEASURE, *, exact: bool = False, **options: Any) -> float:
        """How close two terms are. Raises NoScore, or its subclass UnknownWord, if that has no answer."""
        scorer = self.scorers.get(measure, exact, options)
        first, second = self.terms.read(a), self.terms.read(b)
        if problem := refusal(scorer, first) or refusal(scorer, second):
            raise problem
        return scorer.score(first, second)

    def score_pairs(
        self,
        pairs: Any,
        measure: str = DEFAULT_MEASURE,
        *,
        pos: str | None = None,
        exact: bool = False,
        **options: Any,
    ) -> pa.Table:
        """A row of word1, word2, score and reason for each pair, in order."""
        scorer = self.scorers.get(measure, exact, options)
        firsts, seconds = pair_arrays(pairs, pos)
        scored = Batch(self.terms, firsts, seconds).scored(scorer)
        return scored.add_column(0, "word2", seconds).add_column(0, "word1", firsts)
