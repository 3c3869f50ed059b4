"""The evaluate stage: DVC's metrics and plots, and the report."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.errors import InputError
from wordwalk.evaluation import report
from wordwalk.evaluation.agreement import run_trials, summarise
from wordwalk.evaluation.associations import evaluate_associations
from wordwalk.evaluation.disambiguation import SYSTEMS, evaluate_senses
from wordwalk.evaluation.public_sets import available_sets, shortfall
from wordwalk.evaluation.table1 import COLUMNS, SWEEPS, has_paper, sweep, table1, table1_settings
from wordwalk.io.figures import Row
from wordwalk.io.files import replacing
from wordwalk.io.progress import note
from wordwalk.measures.families.published import PAPER_MODEL
from wordwalk.measures.measure import Scorer
from wordwalk.session import Session
from wordwalk.tables.outputs import write_tables
from wordwalk.warehouse.snapshot import LEXICON


def evaluate_warehouse(session: Session, settings: Mapping[str, Any], folder: Path) -> None:
    _check(settings)
    sets = available_sets(Path(settings["ratings"]) if settings["ratings"] else None)
    scorers = dict(_scorers(session))
    notes = shortfall(sets)
    if not (paper := has_paper(session)):
        notes.append(f"Table 1 and the sweeps are left out. `wordwalk build --model {PAPER_MODEL}` builds their model.")
    for line in notes:
        note(line)
    trials = run_trials(session.terms, sets.values(), scorers)
    rows = summarise(trials, against_best=True)
    table1_rows = table1(session, sets) if paper else []
    sweeps = {
        option: sweep(session, sets, measure, option, settings[f"{option}s"] if paper else [])
        for measure, option, *_ in SWEEPS
    }
    senses = evaluate_senses(session, Path(settings["wsd"])) if settings["wsd"] else []
    associations = []
    if file := settings.get("associations"):
        stored = {name: scorer for name, scorer in scorers.items() if name in session.store.snapshot.named("neighbors")}
        associations = evaluate_associations(session, Path(file), stored, 10, None)

    folder.mkdir(exist_ok=True)
    with replacing(folder / "metrics.json") as draft:
        draft.write_text(
            json.dumps(_metrics(rows, table1_rows, senses, associations), indent=1) + "\n", encoding="utf-8"
        )
    for option, points in sweeps.items():
        schema = pa.schema([(name, pa.float64()) for name in (option, *COLUMNS)])
        write_tables(folder / f"{option}.csv", schema, [pa.Table.from_pylist(points, schema)])
    sections = [report.agreement_section(rows)]
    if paper:
        sections += [report.table1_section(table1_rows, table1_settings(session)), report.sweeps_section(sweeps)]
    if senses:
        sections.append(report.Section("Sense disambiguation", "senses", {"rows": senses}))
    if associations:
        sections.append(report.Section("Neighbours by people's associations", "associations", {"rows": associations}))
    sections += [report.sets_section(trials, rows), report.credits_section(list(sets))]
    report.write_report(folder / "report.html", session.store.snapshot.part(LEXICON).facts["version"], notes, sections)


def _scorers(session: Session) -> Iterator[tuple[str, Scorer]]:
    """Every measure that is built, and those of a corpus once for each corpus."""
    for measure in session.scorers.built():
        if "corpus" not in measure.options:
            yield measure.name, session.scorers.get(measure.name, False, {})
            continue
        for corpus, part in session.store.snapshot.named("corpus").items():
            if measure.name == "window" or part.facts["triples"]:
                yield f"{measure.name}:{corpus}", session.scorers.get(measure.name, False, {"corpus": corpus})


def _check(settings: Mapping[str, Any]) -> None:
    for name in ("ratings", "wsd", "associations"):
        if not isinstance(settings.get(name), str | None):
            raise InputError(f"evaluate.{name} must be a path or null. Mend it in params.yaml.")
    for _, option, *_ in SWEEPS:
        if not isinstance(settings[f"{option}s"], list):
            raise InputError(f"evaluate.{option}s must be a list of numbers. Mend it in params.yaml.")


def _metrics(
    rows: Sequence[Row], table1_rows: Sequence[Row], senses: Sequence[Row], associations: Sequence[Row]
) -> dict[str, Any]:
    metrics: dict[str, Any] = {"spearman": {}, "table1": {}}
    for row in rows:
        metrics["spearman"].setdefault(row["measure"], {})[row["set"]] = _rounded(row["spearman"])
    for row in table1_rows:
        metrics["table1"].setdefault(row["model"] or "classic", {})[row["measure"]] = {
            name: _rounded(row[name]) for name in COLUMNS
        }
    for row in senses:
        metrics.setdefault("wsd", {}).setdefault(row["set"], {})[row["pos"]] = {name: row[name] for name in SYSTEMS}
    for row in associations:
        metrics.setdefault("associations", {}).setdefault(row["measure"], {})[row["rank"]] = _rounded(
            row["precision_at_k"]
        )
    # `dvc metrics show` gives each number in a mapping a column, but passes over lists.
    return metrics | {"rows": [{name: _rounded(value) for name, value in row.items()} for row in rows]}


def _rounded(value: object) -> object:
    return round(value, 4) if isinstance(value, float) else value
