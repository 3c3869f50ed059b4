"""Percentile intervals and paired tests, from seeded resamples of a set's pairs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from wordwalk.evaluation.correlations import Values
from wordwalk.evaluation.resampling import Resamples, Variable

RESAMPLES = 1000
SEED = 0
# Counts held at a time, which bounds memory whatever the size of the set.
_CELLS = 400_000


def resample_counts(pairs: int) -> Iterator[Values]:
    """Blocks of resamples. They depend on the set's size alone, so no figure depends on what else is run."""
    random = np.random.default_rng(SEED)
    step = max(_CELLS // pairs, 4)
    for done in range(0, RESAMPLES, step):
        draws = (random.integers(pairs, size=pairs) for _ in range(min(step, RESAMPLES - done)))
        yield np.stack([np.bincount(drawn, minlength=pairs) for drawn in draws], axis=1, dtype=float)


def bootstrap(ratings: Values, scores: Sequence[Values]) -> tuple[Values, Values]:
    """Spearman's and Pearson's coefficients, by measure and resample. Measures share their resamples."""
    rated, measures = Variable(ratings), [Variable(own) for own in scores]
    spearman, pearson = [], []
    for counts in resample_counts(len(ratings)):
        block = Resamples(rated, counts)
        spearman.append(np.array([block.spearman(own) for own in measures]))
        pearson.append(np.array([block.pearson(own) for own in measures]))
    return np.hstack(spearman), np.hstack(pearson)


def interval(resampled: Values) -> tuple[float | None, float | None]:
    """The middle 95% of the resamples in which the figure is defined."""
    defined = resampled[~np.isnan(resampled)]
    if not len(defined):
        return None, None
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)


def p_value(differences: Values) -> float | None:
    """Two-sided, against no difference. Adding one keeps a finite number of resamples from claiming 0."""
    defined = differences[~np.isnan(differences)]
    if not len(defined):
        return None
    tail = min(int((defined <= 0).sum()), int((defined >= 0).sum()))
    return min(2 * (tail + 1) / (len(defined) + 1), 1.0)
