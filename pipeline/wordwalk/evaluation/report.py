"""The HTML report: one file, with no scripts and nothing to fetch.

To add a section, write a template in `templates/`, and pass a Section with its data to `write_report`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from wordwalk.evaluation import figures
from wordwalk.evaluation.bootstrap import RESAMPLES
from wordwalk.evaluation.charts import MAX_POINTS, line_chart, scatter
from wordwalk.evaluation.evaluate import Trial
from wordwalk.evaluation.figures import Row
from wordwalk.evaluation.sources import SOURCES
from wordwalk.evaluation.table1 import COLUMNS, SWEEPS
from wordwalk.files import replacing


@dataclass(frozen=True)
class Section:
    title: str
    # The name of its template, which sees `data`, and its anchor in the page.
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
    templates.filters |= {"figure": figures.figure, "bounds": figures.bounds, "coverage": figures.coverage}
    page = templates.get_template("page.html").render(subject=subject, notes=notes, sections=sections)
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def agreement_section(rows: Sequence[Row]) -> Section:
    by_set: dict[str, dict[str, Row]] = {}
    for row in rows:
        by_set.setdefault(row["set"], {})[row["measure"]] = row
    measures = list(dict.fromkeys(row["measure"] for row in rows))
    return Section("Measures by sets", "agreement", {"sets": by_set, "measures": measures, "resamples": RESAMPLES})


def table1_section(rows: Sequence[Row], settings: Sequence[str]) -> Section:
    return Section("Table 1", "table1", {"rows": rows, "columns": COLUMNS, "settings": settings})


def sweeps_section(points: Mapping[str, Sequence[Row]]) -> Section:
    charts = [(own, line_chart(points[own.option], own.option, logarithmic=own.logarithmic)) for own in SWEEPS]
    return Section("The α and γ sweeps", "sweeps", {"charts": charts})


def pairs_section(trials: Sequence[Trial], rows: Sequence[Row]) -> Section:
    by_set: dict[str, list[Any]] = {}
    for trial, row in zip(trials, rows, strict=True):
        by_set.setdefault(trial.set, []).append((row, scatter(trial)))
    # Mistakes invite tuning, so the set on show is one that is meant for it.
    opened = min(by_set, key=lambda name: not name.endswith("-dev"), default=None)
    data = {"sets": by_set, "opened": opened, "max_points": MAX_POINTS}
    return Section("Scatter plots and worst pairs", "pairs", data)


def credits_section(names: Sequence[str]) -> Section:
    sources = [own for own in SOURCES if any(name in names for name in (own.name, *(file.name for file in own.files)))]
    return Section("Credits", "credits", {"sources": sources})
