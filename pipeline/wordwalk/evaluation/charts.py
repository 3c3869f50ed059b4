"""What the report's charts show. Positions run from 0 to 100, rightwards and upwards."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordwalk.evaluation.evaluate import Trial
from wordwalk.evaluation.figures import figure
from wordwalk.evaluation.resampling import Variable

# More would only blacken a small plot, and swell the file.
MAX_POINTS = 500
WORST_PAIRS = 8
Point = tuple[float, float]
Tick = tuple[float, str]


@dataclass(frozen=True)
class Miss:
    first: str
    second: str
    rating: float
    score: float
    # The pair's percentile among the ratings, and among the scores.
    point: Point


@dataclass(frozen=True)
class Scatter:
    scored: list[Point]
    unscored: list[Point]
    worst: list[Miss]


@dataclass(frozen=True)
class LineChart:
    lines: dict[str, list[Point]]
    x_ticks: list[Tick]
    y_ticks: list[Tick]


def scatter(trial: Trial) -> Scatter:
    """Ranks against ranks, which is what Spearman's ρ sees, and is comparable between measures."""
    x, y = Variable(trial.ratings).percentiles(), Variable(trial.scores).percentiles()
    covered = ~np.isnan(trial.scores)
    shown = np.argsort(trial.ratings)[np.linspace(0, len(x) - 1, min(len(x), MAX_POINTS)).round().astype(int)]
    errors = np.where(covered, np.abs(x - y), 0)
    return Scatter(
        [(x[at], y[at]) for at in shown if covered[at]],
        [(x[at], y[at]) for at in shown if not covered[at]],
        [
            Miss(trial.firsts[at], trial.seconds[at], trial.ratings[at], trial.scores[at], (x[at], y[at]))
            for at in np.argsort(-errors, kind="stable")[:WORST_PAIRS]
            if errors[at] > 0
        ],
    )


def line_chart(points: Sequence[Mapping[str, Any]], option: str, *, logarithmic: bool) -> LineChart | None:
    """A line for each set in a sweep, or None if no figure is defined."""
    points = sorted(points, key=lambda point: point[option])
    defined = [value for point in points for name, value in point.items() if name != option and value is not None]
    if not defined:
        return None
    step = 0.02 if np.ptp(defined) < 0.15 else 0.05 if np.ptp(defined) < 0.4 else 0.2
    levels = step * np.arange(math.floor(min(defined) / step), math.floor(max(defined) / step) + 2)
    along = np.array([math.log(point[option]) if logarithmic else point[option] for point in points])
    across = 100 * (along - along[0]) / (np.ptp(along) or 1)

    def height(value: float) -> float:
        return float(np.interp(value, levels[[0, -1]], [0, 100]))

    x_ticks: list[Tick] = []
    for x, point in zip(across, points, strict=True):
        # Labels that are closer would overlap.
        if not x_ticks or x - x_ticks[-1][0] > 7:
            x_ticks.append((x, f"{point[option]:g}"))
    lines = {
        name: [(x, height(point[name])) for x, point in zip(across, points, strict=True) if point[name] is not None]
        for name in points[0]
        if name != option
    }
    return LineChart(lines, x_ticks, [(height(level), figure(level, 2)) for level in levels])
