"""The views and macros over a snapshot: for Python's own sessions, and written out as walks.db."""

from __future__ import annotations

import hashlib
import json
import re
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from string import Template

from wordwalk.database import CATALOG, Database, code_of, sql_files
from wordwalk.measures import (
    BLEND_FORMULAS,
    MAX_TERM_LENGTH,
    NOT_PARSED,
    PARTS_OF_SPEECH,
    REASONS,
    SCORE_PLACES,
    TAXONOMY_FORMULAS,
    Measure,
    Option,
)
from wordwalk.quoting import literal, read_parquet, unglob
from wordwalk.warehouse.layout import LIST_SHARD_SIZE, SHARD_SIZE, SUM_LEVERAGE
from wordwalk.warehouse.location import DATABASE_FILE
from wordwalk.warehouse.parts import Part, is_sound
from wordwalk.warehouse.snapshot import Snapshot, command

_STORED = re.compile(r"\$stored\((\w+), (\w+)\)")
_HEADING = re.compile(r"(?:--.*\n)+")
_SUMMED = {"vectors": "vector, dropped, nodes, weights", "lists": "list, whole, tokens, billionths"}


class CheckedDatabase(Database):
    """The catalog in memory, for Python. A file is checked whole before the first view of it is made."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(catalog_statements(snapshot))
        self._snapshot, self._unchecked = snapshot, sql_files("tables")

    def define(self, names: Iterable[str]) -> None:
        names = list(names)
        for name in self._unchecked.keys() & names:
            for stage, table in _STORED.findall(self._unchecked.get(name, "")):
                for part in _parts(self._snapshot, stage).values():
                    for file in _files(part, table):
                        self._snapshot.file(part.name, file)
            self._unchecked.pop(name, None)
        super().define(names)


def catalog_statements(snapshot: Snapshot, *, self_checking: bool = False) -> dict[str, str]:
    """Every view and macro by name. Those over a stage that is not built are left out."""
    statements = {}
    for name, text in sql_files("terms", "classic", "tables", "query").items():
        scans = {(stage, table): _scan(snapshot, stage, table, self_checking) for stage, table in _STORED.findall(text)}
        for (stage, table), scan in scans.items():
            text = text.replace(f"$stored({stage}, {table})", f"({scan})")
        if all(scans.values()):
            statements[name] = text
    templates = {name: Template(text) for name, text in sql_files("templates").items()}
    models = {model: bool(part.settings["lift"]) for model, part in snapshot.named("walks").items()}
    measures = _sql_measures(snapshot, [model for model, lifted in models.items() if not lifted])
    fields: dict[str, Mapping[str, object]] = {
        "manifest": {"json": literal(json.dumps(snapshot.manifest()))},
        "no_score": {kind: literal(text) for kind, text in REASONS.items()} | {"max_length": MAX_TERM_LENGTH},
        "tag_problem": {"tag": literal(REASONS["tag"])},
        "part_of_speech": {"tags": f"map {PARTS_OF_SPEECH!r}"},
        "shard_of": {"vectors": SHARD_SIZE, "lists": LIST_SHARD_SIZE},
        "sums_fit": {"leverage": SUM_LEVERAGE},
        "damaged": {
            "message": literal(f"A file is not the one that was built. Run {command(snapshot.root, 'build')}.")
        },
        "is_model": {"models": repr(list(models))},
        "is_cosine_model": {"models": repr([model for model, lifted in models.items() if lifted])},
        "taxonomy_formula": {
            "cases": " ".join(f"when kind = '{name}' then {formula}" for name, formula in TAXONOMY_FORMULAS.items())
        },
        "neighbors": _neighbors_fields(snapshot, measures),
    }
    statements |= {name: templates[name].substitute(values) for name, values in fields.items()}
    for measure in measures:
        values = _fields(snapshot, measure) | {"identified": templates["identified"].template.strip()}
        ranked = "corpus_ranked" if measure.family == "corpus" else "ranked"
        for name, template in zip(
            measure.sql_names, ["scalar", "pairs", f"{measure.family}_scores", ranked], strict=True
        ):
            statements[name] = templates[template].substitute(values)
    return statements


def database_bytes(snapshot: Snapshot) -> bytes:
    """walks.db, over the parts that are whole. It is made apart, so that it leaves no write-ahead log behind."""
    whole = {
        name: part for name, part in snapshot.parts.items() if not part.damaged_files(snapshot.root, read_whole=False)
    }
    statements = catalog_statements(replace(snapshot, parts=whole), self_checking=True)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, DATABASE_FILE)
        with closing(Database(statements, file)) as database:
            for name in _usable(statements):
                database.define([name])
                database.execute(_comment(name, statements[name]))
        return file.read_bytes()


def _sql_measures(snapshot: Snapshot, probability_models: list[str]) -> list[Measure]:
    """The measures that can answer under some option, with the models that each may be given."""
    measures = []
    for measure in snapshot.measures().values():
        if "model" in measure.options and probability_models:
            model = Option(measure.options["model"].default, choices=tuple(probability_models))
            measures.append(replace(measure, options={**measure.options, "model": model}))
        elif measure.part in snapshot.parts:
            measures.append(measure)
    return measures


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


def _files(part: Part, table: str) -> list[str]:
    return [name for name in part.files if re.fullmatch(rf"{table}(-\d+)?\.parquet", name)]


def _scan(snapshot: Snapshot, stage: str, table: str, self_checking: bool) -> str:
    """A stored table, over all models if the stage has them. `warehouse` can be set after a move.

    A self-checking scan raises an error for a damaged row of a shard, and for a damaged file beside the shards.
    """
    root = f"coalesce(getvariable('warehouse'), {literal(unglob(snapshot.root))})"
    scans = []
    for model, part in _parts(snapshot, stage).items():
        if not (files := _files(part, table)):
            continue
        paths = [f"{root} || {literal(f'/{part.folder}/{name}')}" for name in files]
        scan = read_parquet(paths)
        if table in _SUMMED:
            sums, checks = [], [f"build = {literal(part.fingerprint)}"]
            if part.format > 1:
                sums = ["number_sum", "weight_sum"]
                checks += [f"walks.sums_fit({', '.join([_SUMMED[table], *sums])})"] * self_checking
            columns = f"* exclude ({', '.join(['build', *sums])}), file_index as shard"
            scan = f"(select {columns} from {scan} where if({' and '.join(checks)}, true, walks.damaged()))"
        elif self_checking and stage in ("walks", "neighbors"):
            file = snapshot.root / part.folder / files[0]
            md5 = hashlib.md5(file.read_bytes(), usedforsecurity=False).hexdigest()
            fits = f"md5(content) = '{md5}'" if is_sound(file, part.files[files[0]]) else "false"
            scan = f"(from {scan} where (select if({fits}, true, walks.damaged()) from read_blob({paths[0]})))"
        scans.append(f"select {literal(model)} as model, * from {scan}" if model else f"from {scan}")
    return " union all ".join(scans)


def _neighbors_fields(snapshot: Snapshot, measures: list[Measure]) -> dict[str, object]:
    """The macro `neighbors` puts a call together as text, with those options that are given."""
    choices = []
    for measure in measures:
        stored = f"neighbors-{measure.model}" in snapshot.parts
        call = "model_neighbors('_asked', '_judged', '{}'" if stored else "{}_ranked('_asked', '_judged'"
        choices.append(f"when measure = '{measure.name}' then {literal('from walks.' + call.format(measure.name))}")
    options = dict.fromkeys(option for measure in snapshot.measures().values() for option in measure.options)
    numbers = {
        name for measure in snapshot.measures().values() for name, option in measure.options.items() if option.bounds
    }
    values = {
        name: f"{name}::double"
        if name in numbers
        else f"chr(39) || replace({name}, chr(39), repeat(chr(39), 2)) || chr(39)"
        for name in options
    }
    return {
        "parameters": "".join(f", {name} := null" for name in options),
        "arguments": "concat(" + ", ".join(f"', {name} := ' || {value}" for name, value in values.items()) + ")",
        "choices": " ".join(choices) or "when false then null",
        "no_measure": literal(f"measure must name one of: {', '.join(measure.name for measure in measures)}."),
    }


def _fields(snapshot: Snapshot, measure: Measure) -> dict[str, object]:
    def joined(items: Iterable[str]) -> str:
        return "".join(f", {item}" for item in items)

    options, checks = measure.options, []
    for name, option in options.items():
        if option.bounds:
            low, high = option.bounds
            checks.append((f"{name} between {low} and {high}", f"{name} must be from {low:g} to {high:g}."))
        if option.choices:
            listed = ", ".join(map(literal, option.choices))
            checks.append((f"{name} in ({listed})", f"{name} must name one of: {', '.join(option.choices)}."))
    if measure.name == "dependency":
        for corpus, part in snapshot.named("corpus").items():
            if not part.facts["triples"]:
                checks.append((f"corpus != {literal(corpus)}", NOT_PARSED.format(corpus)))
    failures = " ".join(
        f"when not coalesce({holds}, false) then error({literal(problem)})" for holds, problem in checks
    )
    model = literal(measure.model) if measure.model else "model"
    return {
        "name": measure.name,
        "macro": measure.macro,
        "formula": measure.formula,
        "about": f"{measure.description}. Range: {measure.range}.",
        "parameters": joined(f"{name} := {option.default!r}" for name, option in options.items()),
        "arguments": joined(f"{name} := {name}" for name in options),
        "model": model,
        "gap": literal(measure.gap),
        "source": ", if(_problem is null, scored.source, null) as blend_source" if measure.family == "blend" else "",
        **{name: f"({formula})" for name, formula in BLEND_FORMULAS.items()},
        "options_are_sound": f"case {failures} else true end" if failures else "true",
        "places": SCORE_PLACES,
        "nothing_shared": f"'{measure.nothing_shared}'::double",
        "listed_model": {"walk": model, "blend": "'relatedness'"}.get(measure.family, "null"),
        "weighting": "weighting" if "weighting" in options else "'ppmi'",
    }
