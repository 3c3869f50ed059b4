"""The evaluate stage: DVC's metrics and plots."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.evaluation.evaluate import run_trials, summarise
from wordwalk.evaluation.public_sets import available_sets
from wordwalk.evaluation.table1 import COLUMNS, sweep, table1
from wordwalk.query.index import Index
from wordwalk.tables.writing import write_tables
from wordwalk.warehouse.parts import write_json


def evaluate_warehouse(index: Index, settings: Mapping[str, Any], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    sets = available_sets(settings["ratings"] and Path(settings["ratings"]))
    scorers = {measure.name: index.scorers.get(measure.name, False, {}) for measure in index.measures()}
    metrics: dict[str, dict[str, Any]] = {"spearman": {}, "table1": {}}
    for row in summarise(run_trials(index.terms, sets.values(), scorers)):
        metrics["spearman"].setdefault(row["measure"], {})[row["set"]] = _rounded(row["spearman"])
    for row in table1(index, sets):
        figures = {name: _rounded(row[name]) for name in COLUMNS}
        metrics["table1"].setdefault(row["model"], {})[row["measure"]] = figures
    write_json(folder / "metrics.json", metrics)
    for measure, option in (("alpha", "alpha"), ("zkl", "gamma")):
        points = pa.Table.from_pylist(sweep(index, sets, measure, option, settings[f"{option}s"]))
        write_tables(folder / f"{option}.csv", points.schema, [points])


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)
