"""The HTML report: one file, with no scripts and nothing to fetch.

To add a section, write a template in `templates/`, and pass a Section with its data to `write_report`.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from wordwalk.evaluation.agreement import Trial, by_spearman
from wordwalk.evaluation.public_sets import SOURCES
from wordwalk.evaluation.statistics import RESAMPLES, Variable
from wordwalk.evaluation.table1 import COLUMNS, SWEEPS, Sweep
from wordwalk.io.figures import Row, bounds, coverage, figure
from wordwalk.io.files import replacing

# More points would only blacken a small plot, and swell the file.
MAX_POINTS = 500
_WORST_PAIRS = 8
_SIGNIFICANT, _NAMED_RIVALS = 0.05, 3
type Point = tuple[float, float]
type Tick = tuple[float, str]


@dataclass(frozen=True)
class Miss:
    first: str
    second: str
    rating: float
    score: float
    # These are the pair's percentiles among the ratings and among the scores.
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


@dataclass(frozen=True)
class Standing:
    """How the measures fare on one set, the best first. Its rivals are those that it does not clearly lead."""

    name: str
    rows: list[Row]
    rivals: list[str]
    verdict: str


@dataclass(frozen=True)
class Section:
    title: str
    # This names both the section's template, which sees `data`, and its anchor in the page.
    name: str
    data: Mapping[str, Any]


def write_report(path: Path, subject: str, notes: Sequence[str], sections: Sequence[Section]) -> None:
    templates = Environment(
        loader=PackageLoader("wordwalk.evaluation"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"figure": figure, "bounds": bounds, "coverage": coverage}
    page = templates.get_template("page.html").render(subject=subject, notes=notes, sections=sections)
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def agreement_section(rows: Sequence[Row]) -> Section:
    by_set: dict[str, dict[str, Row]] = {}
    for row in rows:
        by_set.setdefault(row["set"], {})[row["measure"]] = row
    standings = [standing(list(its.values())) for its in by_set.values()]
    measures = list(dict.fromkeys(row["measure"] for row in rows))
    data = {"sets": by_set, "standings": standings, "measures": measures, "resamples": RESAMPLES}
    return Section("Agreement with people", "agreement", data)


def table1_section(rows: Sequence[Row], settings: Sequence[str]) -> Section:
    return Section("Table 1", "table1", {"rows": rows, "columns": COLUMNS, "settings": settings})


def sweeps_section(points: Mapping[str, Sequence[Row]]) -> Section:
    charts = [(sweep, _line_chart(points[sweep.option], sweep)) for sweep in SWEEPS]
    return Section("The α and γ sweeps", "sweeps", {"charts": charts})


def sets_section(trials: Sequence[Trial], rows: Sequence[Row]) -> Section:
    charts = {(trial.set, trial.measure): scatter(trial) for trial in trials}
    standings = [standing(list(its)) for _, its in groupby(rows, itemgetter("set"))]
    data = {"standings": standings, "charts": charts, "max_points": MAX_POINTS, "resamples": RESAMPLES}
    return Section("Each set", "sets", data)


def standing(rows: Sequence[Row]) -> Standing:
    """The rows are one set's, and each is tested against the best."""
    ranked = sorted(rows, key=by_spearman)
    best, tested = ranked[0], [row for row in ranked if row["p"] is not None]
    rivals = [row["measure"] for row in tested if row["p"] >= _SIGNIFICANT]
    opening = f"{best['measure']} is best, with ρ = {figure(best['spearman'])}."
    if best["spearman"] is None:
        verdict = "No measure has a figure on this set."
    elif not tested:
        verdict = opening
    elif not rivals:
        verdict = f"{opening} It is clearly ahead of every other measure."
    else:
        named = ", ".join(rivals) if len(rivals) <= _NAMED_RIVALS else f"{len(rivals)} of the {len(tested)} others"
        verdict = f"{opening} Its lead over {named} could be chance."
    return Standing(best["set"], ranked, rivals, verdict)


def credits_section(names: Sequence[str]) -> Section:
    sources = [source for source in SOURCES if {source.name, *(file.name for file in source.files)} & set(names)]
    return Section("Credits", "credits", {"sources": sources})


def scatter(trial: Trial) -> Scatter:
    """Ranks against ranks, which is what Spearman's ρ sees, and is comparable between measures."""
    x, y = Variable(trial.ratings).percentiles(), Variable(trial.scores).percentiles()
    covered = ~np.isnan(trial.scores)
    shown = np.argsort(trial.ratings)[np.linspace(0, len(x) - 1, min(len(x), MAX_POINTS)).round().astype(int)]
    errors = np.where(covered, np.abs(x - y), 0)
    misses = [
        Miss(trial.firsts[pair], trial.seconds[pair], trial.ratings[pair], trial.scores[pair], (x[pair], y[pair]))
        for pair in np.argsort(-errors, kind="stable")[:_WORST_PAIRS]
        if errors[pair] > 0
    ]
    scored = [(x[pair], y[pair]) for pair in shown if covered[pair]]
    return Scatter(scored, [(x[pair], y[pair]) for pair in shown if not covered[pair]], misses)


def _line_chart(points: Sequence[Row], sweep: Sweep) -> LineChart | None:
    """A line for each set in a sweep, or None if no figure is defined."""
    option = sweep.option
    points = sorted(points, key=lambda point: point[option])
    defined = [value for point in points for name, value in point.items() if name != option and value is not None]
    if not defined:
        return None
    step = 0.02 if np.ptp(defined) < 0.15 else 0.05 if np.ptp(defined) < 0.4 else 0.2
    levels = step * np.arange(math.floor(min(defined) / step), math.floor(max(defined) / step) + 2)
    along = np.array([math.log(point[option]) if sweep.logarithmic else point[option] for point in points])
    across = 100 * (along - along[0]) / (np.ptp(along) or 1)

    def height(value: float) -> float:
        return float(np.interp(value, levels[[0, -1]], [0, 100]))

    x_ticks: list[Tick] = []
    for x, point in zip(across, points, strict=True):
        # Labels that are closer would overlap.
        if not x_ticks or x - x_ticks[-1][0] > 12:
            x_ticks.append((x, f"{point[option]:g}"))
    lines = {
        name: [(x, height(point[name])) for x, point in zip(across, points, strict=True) if point[name] is not None]
        for name in points[0]
        if name != option
    }
    return LineChart(lines, x_ticks, [(height(level), figure(level, 2)) for level in levels])
