"""Scores rated sets with measures, and sums up how well each agrees with people."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from wordwalk.evaluation.ratings import RatedSet
from wordwalk.evaluation.statistics import Values, correlations
from wordwalk.query.batch import Batch
from wordwalk.query.scorer import Scorer
from wordwalk.query.terms import Terms


@dataclass(frozen=True)
class Trial:
    """One measure's scores on one set or subset. NaN is no score."""

    set: str
    measure: str
    firsts: list[str]
    seconds: list[str]
    ratings: Values
    scores: Values


def run_trials(terms: Terms, sets: Iterable[RatedSet], scorers: Mapping[str, Scorer]) -> list[Trial]:
    sets = list(sets)
    batch = Batch(
        terms,
        *(pa.concat_arrays(side) for side in zip(*((own.firsts, own.seconds) for own in sets), strict=True)),
    )
    ends = np.cumsum([len(rated.ratings) for rated in sets])[:-1]
    scores = {name: np.split(batch.scored(scorer)["score"].to_numpy(), ends) for name, scorer in scorers.items()}
    return [
        Trial(
            name,
            measure,
            rated.firsts.filter(members).to_pylist(),
            rated.seconds.filter(members).to_pylist(),
            rated.ratings[members],
            scores[measure][place][members],
        )
        for place, rated in enumerate(sets)
        for name, members in rated.parts().items()
        for measure in scorers
    ]


def summarise(trials: Sequence[Trial]) -> list[dict[str, Any]]:
    figures = correlations([(trial.ratings, trial.scores) for trial in trials])
    return [{"set": trial.set, "measure": trial.measure} | own for trial, own in zip(trials, figures, strict=True)]
