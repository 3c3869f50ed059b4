"""Correlations on a thousand resamples at once, which would take the `correlations` macro minutes.

A resample is a column of counts: how often it drew each pair. So values are sorted once, and each
resample's ranks are cumulative sums of its counts. NaN is no score going in, and undefined coming out.
"""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array

from wordwalk.evaluation.correlations import Values


class Variable:
    """Ratings or scores. Pairs with no score tie below all others, and count as the lowest score."""

    def __init__(self, values: Values) -> None:
        known = ~np.isnan(values)
        distinct, self.group = np.unique(np.where(known, values, -np.inf), return_inverse=True)
        size = len(values)
        # Multiplying by this sums the rows of each group of tied values.
        self.ties = csr_array((np.ones(size), (self.group, np.arange(size))), shape=(len(distinct), size))
        filled = np.where(known, values, values[known].min() if known.any() else 0)
        # Centred and scaled, so that sums of squares neither cancel nor overflow.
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


class Resamples:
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
    """Exactly 0 for a constant, where rounding would leave a trace."""
    variance = mean_square - mean * mean
    return np.where(variance > 1e-12 * mean_square, variance, 0)


def _coefficient(covariance: Values, variances: Values) -> Values:
    return np.clip(covariance / np.sqrt(np.where(variances > 0, variances, np.nan)), -1, 1)
