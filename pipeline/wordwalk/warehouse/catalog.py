"""The views and macros over a snapshot: for Python's own sessions, and written out as walks.db."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from string import Template

from wordwalk.database import CATALOG, Database, code_of, sql_files
from wordwalk.files import replacing
from wordwalk.measures import BLEND_FORMULAS, MAX_TERM_LENGTH, REASONS, SCORE_PLACES, TAXONOMY_FORMULAS, Measure
from wordwalk.quoting import literal, read_parquet, unglob
from wordwalk.warehouse.layout import LIST_SHARD_SIZE, SHARD_SIZE
from wordwalk.warehouse.parts import Part
from wordwalk.warehouse.snapshot import Snapshot

DATABASE_FILE = f"{CATALOG}.db"
_STORED = re.compile(r"\$stored\((\w+), (\w+)\)")
_HEADING = re.compile(r"(?:--.*\n)+")


def catalog_statements(snapshot: Snapshot) -> dict[str, str]:
    """Every view and macro by name. Those over a stage that is not built are left out."""
    statements = {}
    for name, text in sql_files("terms", "classic", "tables", "query").items():
        if all(_scan(snapshot, *stored) for stored in _STORED.findall(text)):
            statements[name] = _STORED.sub(lambda found: f"({_scan(snapshot, *found.groups())})", text)
    templates = sql_files("templates")
    statements["manifest"] = Template(templates["manifest"]).substitute(json=literal(json.dumps(snapshot.manifest())))
    statements["no_score"] = Template(templates["no_score"]).substitute(
        {kind: literal(text) for kind, text in REASONS.items()}, max_length=MAX_TERM_LENGTH
    )
    statements["shard_of"] = Template(templates["shard_of"]).substitute(vectors=SHARD_SIZE, lists=LIST_SHARD_SIZE)
    cases = " ".join(f"when kind = {literal(name)} then {formula}" for name, formula in TAXONOMY_FORMULAS.items())
    statements["taxonomy_formula"] = Template(templates["taxonomy_formula"]).substitute(cases=cases)
    for measure in snapshot.built_measures():
        fields = _fields(measure) | {"identified": templates["identified"].strip()}
        statements[f"{measure.name}_scores"] = Template(templates[f"{measure.family}_scores"]).substitute(fields)
        statements[f"{measure.name}_pairs"] = Template(templates["pairs"]).substitute(fields)
        statements[measure.macro] = Template(templates["scalar"]).substitute(fields)
    return statements


def write_database(snapshot: Snapshot) -> None:
    statements = catalog_statements(snapshot)
    # Built apart, so that a killed build leaves no write-ahead log beside the real file.
    with tempfile.TemporaryDirectory() as scratch, replacing(snapshot.root / DATABASE_FILE) as draft:
        file = Path(scratch, DATABASE_FILE)
        with closing(Database(statements, file)) as database:
            for name in _usable(statements):
                database.define([name])
                database.execute(_comment(name, statements[name]))
        shutil.copyfile(file, draft)


def _usable(statements: dict[str, str]) -> list[str]:
    """The statements that need nothing that was left out."""
    needs = {name: set(re.findall(rf"\b{CATALOG}\.(\w+)", code_of(text))) for name, text in statements.items()}
    while lacking := [name for name, needed in needs.items() if not needed <= needs.keys()]:
        needs = {name: needed for name, needed in needs.items() if name not in lacking}
    return list(needs)


def _comment(name: str, statement: str) -> str:
    heading = _HEADING.findall(statement)[0]
    text = " ".join(line.removeprefix("--").strip() for line in heading.splitlines())
    kind = "view" if "create view" in statement else "macro table" if ") as table" in statement else "macro"
    return f'comment on {kind} "{name}" is {literal(text)}'


def _parts(snapshot: Snapshot, stage: str) -> dict[str, Part]:
    return {"": snapshot.parts[stage]} if stage in snapshot.parts else snapshot.named(stage)


def _scan(snapshot: Snapshot, stage: str, table: str) -> str:
    """A stored table, over all models if the stage has them. `warehouse` can be set after a move."""
    root = f"coalesce(getvariable('warehouse'), {literal(unglob(snapshot.root))})"
    scans = []
    for model, part in _parts(snapshot, stage).items():
        files = [name for name in part.files if re.fullmatch(rf"{table}(-\d+)?\.parquet", name)]
        if files:
            scan = read_parquet(f"{root} || {literal(f'/{part.folder}/{name}')}" for name in files)
            if files != [f"{table}.parquet"]:
                # A shard from another build has no rows, and the macros raise an error for what they then miss.
                rows = f"{scan} where build = {literal(part.fingerprint)}"
                scan = f"(select * exclude (build), file_index as shard from {rows})"
            scans.append(f"select {literal(model)} as model, * from {scan}" if model else f"from {scan}")
    return " union all ".join(scans)


def _fields(measure: Measure) -> dict[str, object]:
    def joined(items: Iterable[str]) -> str:
        return "".join(f", {item}" for item in items)

    options = measure.options
    checks = [
        f"when not coalesce({name} between {option.bounds[0]} and {option.bounds[1]}, false) "
        f"then error('{name} must be from {option.bounds[0]:g} to {option.bounds[1]:g}')"
        for name, option in options.items()
        if option.bounds
    ] + [
        f"when {name} not in ({', '.join(map(literal, option.choices))}) "
        f"then error({literal(f'{name} must name one of: ' + ', '.join(option.choices))})"
        for name, option in options.items()
        if option.choices
    ]
    return {
        "name": measure.name,
        "macro": measure.macro,
        "formula": measure.formula,
        "about": f"{measure.description}. Range: {measure.range}.",
        "parameters": joined(f"{name} := {option.default!r}" for name, option in options.items()),
        "arguments": joined(f"{name} := {name}" for name in options),
        "model": literal(measure.model) if measure.model else "model",
        "gap": literal(measure.gap),
        "source": ", scored.source as blend_source" if measure.family == "blend" else "",
        **{name: f"({formula})" for name, formula in BLEND_FORMULAS.items()},
        "checks": " ".join(checks),
        "places": SCORE_PLACES,
    }
