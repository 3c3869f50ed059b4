"""Correlations of scores with ratings, with intervals and paired tests from seeded resamples of a set's pairs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordwalk.io.database import Database, sql_files

type Values = NDArray[np.float64]
MIN_PAIRS = 3
RESAMPLES = 1000
_SEED = 0
# Only this many counts are held at a time, which bounds memory whatever the size of the set.
_CELLS = 400_000


def correlations(groups: Sequence[tuple[Values, Values]]) -> list[dict[str, Any]]:
    """For each (ratings, scores), with NaN for no score, a row of the `correlations` macro."""
    ratings, scores = (np.concatenate(column) for column in zip(*groups, strict=True))
    rated = pa.table(
        {
            "group": np.repeat(np.arange(len(groups)), [len(ratings) for ratings, _ in groups]),
            "rating": ratings,
            "score": pa.array(scores, mask=np.isnan(scores)),
        }
    )
    with closing(Database(sql_files("evaluation"))) as database:
        return list(database.arrow(f"from correlations('rated', {MIN_PAIRS})", rated=rated).drop(["group"]).to_pylist())


class Variable:
    """Ratings or scores. Pairs with no score tie below all others, and count as the lowest score."""

    def __init__(self, values: Values) -> None:
        known = ~np.isnan(values)
        distinct, self.group = np.unique(np.where(known, values, -np.inf), return_inverse=True)
        size = len(values)
        # Multiplying by this sums the rows of each group of tied values.
        self.ties = csr_array((np.ones(size), (self.group, np.arange(size))), shape=(len(distinct), size))
        filled = np.where(known, values, values[known].min() if known.any() else 0)
        # The values are centred and scaled, so that sums of squares neither cancel nor overflow.
        centred = filled - np.median(filled)
        self.scaled: Values = centred / (np.abs(centred).max() or 1)

    def ranks(self, counts: Values) -> tuple[Values, Values]:
        """Each group's mean rank, centred on 0, and the sum of squares of the pairs' ranks."""
        sizes = self.ties @ counts
        ends = sizes.cumsum(axis=0)
        ranks = ends - (sizes + ends[-1]) / 2
        return ranks, np.einsum("gr,gr,gr->r", sizes, ranks, ranks)

    def percentiles(self) -> Values:
        """Each pair's rank, from 0 to 100."""
        ranks, _ = self.ranks(np.ones((len(self.group), 1)))
        return np.asarray(100 * (ranks[self.group, 0] / len(self.group) + 0.5))


def resample_counts(pairs: int) -> Iterator[Values]:
    """How often each pair is drawn, in blocks of resamples. It depends on the set's size, not on what else is run."""
    random = np.random.default_rng(_SEED)
    step = max(_CELLS // pairs, 4)
    for done in range(0, RESAMPLES, step):
        draws = (random.integers(pairs, size=pairs) for _ in range(min(step, RESAMPLES - done)))
        yield np.stack([np.bincount(drawn, minlength=pairs) for drawn in draws], axis=1, dtype=float)


def bootstrap(ratings: Values, scores: Sequence[Values]) -> tuple[Values, Values]:
    """Spearman's and Pearson's coefficients, by measure and resample. Measures share their resamples."""
    rated, measures = Variable(ratings), list(map(Variable, scores))
    spearman, pearson = [], []
    for counts in resample_counts(len(ratings)):
        block = _Resamples(rated, counts)
        spearman.append(np.array([block.spearman(measure) for measure in measures]))
        pearson.append(np.array([block.pearson(measure) for measure in measures]))
    return np.hstack(spearman), np.hstack(pearson)


def interval(resampled: Values) -> tuple[float | None, float | None]:
    """The middle 95% of the resamples in which the figure is defined."""
    defined = resampled[~np.isnan(resampled)]
    if not len(defined):
        return None, None
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)


def p_value(differences: Values) -> float | None:
    """The two-sided p against no difference. Adding one keeps a finite number of resamples from claiming 0."""
    defined = differences[~np.isnan(differences)]
    if not len(defined):
        return None
    tail = min(int((defined <= 0).sum()), int((defined >= 0).sum()))
    return min(2 * (tail + 1) / (len(defined) + 1), 1.0)


class _Resamples:
    """Ratings under `counts`, which has a row for each pair and a column for each resample."""

    def __init__(self, ratings: Variable, counts: Values) -> None:
        self._ratings, self._counts = ratings, counts
        ranks, self._squares = ratings.ranks(counts)
        self._weighted_ranks = counts * ranks[ratings.group]

    def spearman(self, scores: Variable) -> Values:
        ranks, squares = scores.ranks(self._counts)
        products = np.einsum("gr,gr->r", ranks, scores.ties @ self._weighted_ranks)
        return _coefficient(products, squares * self._squares)

    def pearson(self, scores: Variable) -> Values:
        x, y = self._ratings.scaled, scores.scaled
        size, *sums = np.stack([np.ones_like(x), x, y, x * x, y * y, x * y]) @ self._counts
        mean_x, mean_y, xx, yy, xy = sums / size
        return _coefficient(xy - mean_x * mean_y, _variance(mean_x, xx) * _variance(mean_y, yy))


def _variance(mean: Values, mean_square: Values) -> Values:
    """The variance, which is made exactly 0 for a constant, where rounding would leave a trace."""
    variance = mean_square - mean * mean
    return np.where(variance > 1e-12 * mean_square, variance, 0)


def _coefficient(covariance: Values, variances: Values) -> Values:
    return np.clip(covariance / np.sqrt(np.where(variances > 0, variances, np.nan)), -1, 1)
