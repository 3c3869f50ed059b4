"""What every family of measures provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import NoScore
from wordwalk.query.terms import Reading

Places = NDArray[np.int64]
Scores = NDArray[np.float64]


class Scorer(ABC):
    """One measure with its options set. It is given only terms that it does not refuse."""

    # A word that scores no more than this is no neighbour.
    nothing_shared: float = 0
    # Why `scores` may give NaN.
    gap = ""

    # Whether `sources` says anything.
    has_sources = False

    @abstractmethod
    def refusal(self, reading: Reading) -> NoScore | None:
        """Why a term cannot be scored with any other, if it cannot."""

    def holds(self, reading: Reading) -> bool:
        """Whether a term is scored from what is stored. Unlike `refusal`, it must be quick for every word."""
        return self.refusal(reading) is None

    @abstractmethod
    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        """The score of each pair of places in `readings`. No pair occurs twice."""

    def score(self, first: Reading, second: Reading) -> float:
        [score] = self.scores([first, second], np.array([0]), np.array([1]))
        if np.isnan(score):
            raise NoScore(self.gap)
        return float(score)

    def sources(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> list[str | None] | None:
        """For a measure with several sources, which of them answers for each pair."""
        return None

    def ranked(self, reading: Reading) -> Iterator[tuple[str, float]] | None:
        """For a measure with a vocabulary of its own, its words from the closest down."""
        return None

    def matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> Scores:
        firsts, seconds = np.divmod(np.arange(len(rows) * len(columns)), len(columns))
        return self.scores([*rows, *columns], firsts, seconds + len(rows)).reshape(len(rows), len(columns))
