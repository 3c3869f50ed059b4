"""The views and macros over a snapshot: for Python's own sessions, and written out as walks.db."""

import hashlib
import json
import re
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from wordwalk.explaining.evidence import KINDS
from wordwalk.io.database import CATALOG, Database, code_of, literal, read_parquet, sql_files, unglob
from wordwalk.lexicon.english import DESCRIBED_POS, PARTS_OF_SPEECH
from wordwalk.lexicon.languages import language_codes
from wordwalk.lexicon.reading import REASONS
from wordwalk.measures.measure import Measure
from wordwalk.measures.neighbors import AWAY_RATIO
from wordwalk.measures.table import measure_table
from wordwalk.vectors import levels
from wordwalk.vectors.joined import OwnLayout
from wordwalk.vectors.shards import EMPTY_TABLES, FORMAT_1_ENTRIES, LAYOUT_VALUES, SHARDED_TABLES, shard_view
from wordwalk.warehouse.overlay import EMPTY_OWN_TABLES, OWN, REPLACING_KEYS, overlay_name, own_part
from wordwalk.warehouse.snapshot import DATABASE_FILE, LEXICON, Part, Snapshot, command, is_sound
from wordwalk.warehouse.store import STORED_VIEWS

_SHARED_SQL = (
    "api",
    "api/views",
    "english",
    "terms",
    "own",
    "vectors",
    "measures",
    "measures/neighbors",
    "search",
    "search/stored",
)
_STORED = re.compile(r"\$stored\((\w+), (\w+)\)")
# A view or macro, where it is made or used. Comments and strings are passed over, since a path may hold anything.
_CATALOG_NAME = re.compile(rf"--.*|'[^']*'|(?:(?<=\b{CATALOG}\.)|(?<=create view )|(?<=create macro ))(\w+)")
# A statement's comment is the one right above it.
_COMMENT = re.compile(r"((?:--.*\n)+)create ")


class CheckedDatabase(Database):
    """The catalog in memory, for Python. A file is checked whole before the first view of it is made."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(_statements(snapshot, self_checking=False))
        self._snapshot = snapshot
        self._unchecked = {name: text for name, text in _texts(snapshot).items() if _STORED.search(text)}

    def define(self, names: Iterable[str]) -> None:
        names = list(names)
        for name in self._unchecked.keys() & names:
            for stage, table in _STORED.findall(self._unchecked.get(name, "")):
                for layers in _layers(self._snapshot, stage, table).values():
                    for part, files in layers:
                        for file in files:
                            self._snapshot.file(part.name, file)
            self._unchecked.pop(name, None)
        super().define(names)


def database_bytes(snapshot: Snapshot) -> bytes:
    """walks.db, over the parts that are whole. What users call is in its main schema, and the rest in `internal`."""
    whole = {
        name: part for name, part in snapshot.parts.items() if not part.damaged_files(snapshot.root, read_whole=False)
    }
    snapshot = replace(snapshot, parts=whole)
    statements, measures = _statements(snapshot, self_checking=True), measure_table(whole).values()
    public = set(sql_files("api", "api/views"))
    for measure in measures:
        templates = sql_files("api", "measures", measure.sql)
        statements |= {
            name: _for_measure(templates[template], measure, templates)
            for template, name in measure.sql_names.items()
            if template in templates
        }
        public |= {name for template, name in measure.sql_names.items() if template in public}
    statements = _usable(statements)
    statements["neighbors"] = _filled(statements["neighbors"], _neighbors_values(list(measures), statements))

    def placed(name: str) -> str:
        return f"{'main' if name in public else 'internal'}.{name}"

    # It is made apart, so that it leaves no write-ahead log beside the real file.
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in _usable(statements).items():
            text = _CATALOG_NAME.sub(lambda found: placed(found[1]) if found[1] else found[0], text)
            statements[name] = f"{text}\n{_commenting(placed(name), text)}"
        with closing(Database(statements, file := Path(scratch, DATABASE_FILE))) as database:
            database.execute("create schema internal")
            database.define_together(_usable(statements))
        return file.read_bytes()


def _texts(snapshot: Snapshot) -> dict[str, str]:
    """The files of SQL by name. A view that the lexicon stores is read from there."""
    texts = sql_files(*_SHARED_SQL, *dict.fromkeys(measure.sql for measure in measure_table(snapshot.parts).values()))
    # Its macros take the place of empty ones, so that no query pays for them unless there is a language.
    texts |= sql_files("languages") if snapshot.named("words") else {}
    for name in STORED_VIEWS:
        if LEXICON in snapshot.parts and _files(snapshot.parts[LEXICON], name):
            texts[name] = (
                f"{texts[name].partition('create view')[0]}create view {name} as from $stored(lexicon, {name});"
            )
    return texts


def _statements(snapshot: Snapshot, *, self_checking: bool) -> dict[str, str]:
    """Every view and macro that is not one measure's own, by name. Those over a part that is not built are left out."""
    lifted = {model: part.settings["lift"] for model, part in snapshot.named("walks").items()}
    values = {kind: literal(text) for kind, text in REASONS.items()} | {
        "manifest": literal(json.dumps(snapshot.manifest())),
        "damage": literal(f"A file is not the one that was built. Run {command(snapshot.root, 'build')}."),
        "root": literal(unglob(snapshot.root)),
        "tags": f"map {PARTS_OF_SPEECH!r}",
        "traits": ", ".join(map(_traits, measure_table(snapshot.parts).values())),
        "kinds": literal(KINDS),
        "away_ratio": literal(AWAY_RATIO),
        "language_codes": f"map {language_codes(snapshot.parts)!r}::map(varchar, varchar)",
        "described_pos": f"map {DESCRIBED_POS!r}",
        "models": repr(list(lifted)),
        "cosine_models": repr([model for model in lifted if lifted[model]]),
        "format_1_entries": FORMAT_1_ENTRIES * any(part.format == 1 for part in snapshot.named("walks").values()),
    }
    statements = {}
    for name, text in _texts(snapshot).items():
        scans = {stored: _scan(snapshot, stored[0], stored[1], self_checking) for stored in _STORED.findall(text)}
        if "create " in text and not name.startswith("MEASURE") and all(scans.values()):
            statements[name] = _filled(text, values | LAYOUT_VALUES)
            for (stage, table), scan in scans.items():
                statements[name] = statements[name].replace(f"$stored({stage}, {table})", f"({scan})")
    return statements


def _traits(measure: Measure) -> str:
    flags = [measure.model is not None, measure.is_association, measure.reads_lexicon]
    numbers = [*map(str, flags), f"'{measure.nothing_shared}'::double"]
    return f"({', '.join([literal(measure.name), *numbers, literal(measure.gap)])})"


def _filled(text: str, values: Mapping[str, object]) -> str:
    return re.sub(r"\$(\w+)", lambda found: str(values.get(found[1], found[0])), text)


def _usable(statements: Mapping[str, str]) -> dict[str, str]:
    """The statements that need nothing that was left out."""
    named = rf"\b{CATALOG}\.(?:main\.|internal\.)?(\w+)"
    needs = {name: set(re.findall(named, code_of(text))) for name, text in statements.items()}
    while lacking := [name for name, needed in needs.items() if not needed <= needs.keys()]:
        needs = {name: needed for name, needed in needs.items() if name not in lacking}
    return {name: statements[name] for name in needs}


def _commenting(name: str, statement: str) -> str:
    text = " ".join(line.removeprefix("--").strip() for line in _COMMENT.findall(statement)[0].splitlines())
    kind = "view" if "create view" in statement else "macro table" if ") as table" in statement else "macro"
    return f"""comment on {kind} "{name.replace(".", '"."')}" is {literal(text)}"""


def _files(part: Part, table: str) -> list[str]:
    return [name for name in part.files if re.fullmatch(rf"{re.escape(table)}(-\d+)?\.parquet", name)]


def _layers(snapshot: Snapshot, stage: str, table: str) -> dict[str, list[tuple[Part, list[str]]]]:
    """For each model, or else for "", the parts that have rows of a table, and their files. Own terms come last."""
    own = own_part(snapshot.parts)
    if stage == OWN:
        return {"": [(own, _files(own, table))]} if own else {}
    parts = {"": snapshot.parts[stage]} if stage in snapshot.parts else snapshot.named(stage)
    return {
        model: [(part, _files(part, table)), *([(own, _files(own, overlay_name(part.name, table)))] if own else [])]
        for model, part in parts.items()
    }


def _scan(snapshot: Snapshot, stage: str, table: str, self_checking: bool) -> str:
    """A stored table, over all models if the stage has them, with the rows of own terms.

    A self-checking scan raises an error for a damaged row of a shard, and for a damaged file beside the shards.
    """
    root = f"{CATALOG}.warehouse_folder()" if self_checking else literal(unglob(snapshot.root))

    def layer(model: str, part: Part, files: list[str]) -> str:
        paths = [f"{root} || {literal(f'/{part.folder}/{name}')}" for name in files]
        scan = read_parquet(paths)
        if table in SHARDED_TABLES:
            return shard_view(table, part, scan, check_sums=self_checking)
        if table == levels.TABLE:
            layout = (
                OwnLayout(*part.facts["layouts"][model])
                if "layouts" in part.facts
                else OwnLayout(0, 0, part.facts["dimensions"])
            )
            return levels.entries_view(scan, layout.dimensions, layout.first)
        if self_checking and stage in ("walks", "neighbors") and table != "postings":
            file = snapshot.root / part.folder / files[0]
            md5 = hashlib.md5(file.read_bytes(), usedforsecurity=False).hexdigest()
            fits = f"md5(content) = '{md5}'" if is_sound(file, part.files[files[0]]) else "false"
            return f"(from {scan} where (select walks.intact({fits}) from read_blob({paths[0]})))"
        return scan

    if stage == "words" and (parts := snapshot.named(stage).values()):
        # These files name their language, so one scan serves all, and thirty are planned as quickly as one.
        return "from " + read_parquet(f"{root} || {literal(f'/{part.folder}/{table}.parquet')}" for part in parts)
    scans = []
    for model, layers in _layers(snapshot, stage, table).items():
        found = [layer(model, part, files) for part, files in layers if files]
        if len(found) == 2 and table in REPLACING_KEYS:
            key, value = REPLACING_KEYS[table]
            found = [
                f"(from {found[0]} anti join (from {found[1]}) using ({key}))",
                f"(from {found[1]} where {value} is not null)",
            ]
        scans += [f"select {literal(model)} as model, * from {scan}" if model else f"from {scan}" for scan in found]
    return " union all ".join(scans) or (EMPTY_TABLES | EMPTY_OWN_TABLES).get(table, "")


def _for_measure(template: str, measure: Measure, templates: Mapping[str, str]) -> str:
    """One measure's macro. A family's own template takes the place of the shared one."""
    checks = {}
    for name, option in measure.options.items():
        if option.bounds:
            low, high = option.bounds
            checks[f"{name} between {low} and {high}"] = f"{name} must be from {low:g} to {high:g}."
        if option.choices:
            checks[f"{name} in ({', '.join(map(literal, option.choices))})"] = (
                f"{name} must name one of: {', '.join(option.choices)}."
            )
    failures = [
        f"when not coalesce({holds}, false) then error({literal(problem)})"
        for holds, problem in (checks | dict(measure.sql_checks)).items()
    ]
    values = {
        "formula": measure.formula,
        "about": f"{measure.description}. Range: {measure.range}.",
        "parameters": "".join(f", {name} := {option.default!r}" for name, option in measure.options.items()),
        "arguments": "".join(f", {name} := {name}" for name in measure.options),
        "options_are_sound": f"case {' '.join(failures)} else true end" if failures else "true",
        "identified": templates["identified_pairs"].strip(),
        "gap": literal(measure.gap),
        "strict": literal(REASONS["strict"]),
        "source": f", if(coalesce(_problem, scored.reason) is null, scored.source, null) as {measure.name}_source"
        if measure.has_sources
        else "",
    }
    named = template.replace("MEASURE_similarity", measure.sql_names["MEASURE_similarity"]).replace(
        "MEASURE", measure.name
    )
    return _filled(named, values | dict(measure.sql_values))


def _neighbors_values(measures: list[Measure], statements: Mapping[str, str]) -> dict[str, str]:
    """The macro `neighbors` puts a call together as text, with those options that are given."""
    names = [measure.name for measure in measures if f"{measure.name}_scores" in statements]
    options = {name: option for measure in measures for name, option in measure.options.items()}
    quoted = f"{CATALOG}.quoted({{}})"
    arguments = (
        f"', {name} := ' || {name + '::double' if option.bounds else quoted.format(name)}"
        for name, option in options.items()
    )
    # A family may have a quicker way to the closest words than to score them all.
    ranked = f"from {CATALOG}.internal.{{}}_ranked('_asked', '_judged', '_options'"
    scored = f"select *, null::double as share from {CATALOG}.internal.{{}}_scores('_candidates'"
    choices = [
        *(
            f"when measure = '{name}' and within is null then {literal(ranked.format(name))}"
            for name in names
            if f"{name}_ranked" in statements
        ),
        *(f"when measure = '{name}' then {literal(scored.format(name))}" for name in names),
    ]
    given = f"concat({', '.join(arguments)})"
    foreign = " ".join(f"when measure = '{name}' then {literal(scored.format(name))}" for name in names)
    foreign = foreign.replace("_candidates", "_foreign_candidates")
    return {
        "foreign_scores": f"union all by name from query(case {foreign} end || {given} || ')')"
        * ("foreign_terms" in statements),
        "parameters": "".join(f", {name} := null" for name in options),
        "arguments": given,
        "choices": " ".join(choices) or "when false then null",
        "no_measure": literal(f"measure must name one of: {', '.join(names)}."),
    }
