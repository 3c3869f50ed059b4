"""Commands that score pairs."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import wordwalk
from wordwalk.cli.options import (
    Exact,
    Json,
    Measure,
    Measures,
    Options,
    Pos,
    Term,
    Warehouse,
    with_measure_options,
)
from wordwalk.cli.output import note_readings, print_json, print_rows
from wordwalk.measures import DEFAULT_MEASURE, SCORE_PLACES, measure_table
from wordwalk.progress import note


@with_measure_options
def score(
    a: Term,
    b: Term,
    measure: Measure = DEFAULT_MEASURE,
    exact: Exact = False,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """Print how close two terms are. Higher is closer.

    Example: wordwalk score furnace stove
    """
    index = wordwalk.open(warehouse)
    readings = [index.terms.read(term) for term in (a, b)]
    about = {"word1": a, "word2": b, "measure": measure, "read_as": [str(own) or None for own in readings]}
    try:
        value = index.score(a, b, measure, exact=exact, **options)
    except wordwalk.NoScore as problem:
        if as_json:
            print_json({"score": None, "reason": str(problem)} | about)
        raise
    if index.scorers.get(measure, exact, options).has_sources:
        about["source"] = index.score_pairs([(a, b)], measure)["source"][0].as_py()
        if not as_json:
            note(f"Source: {about['source']}")
    if as_json:
        print_json({"score": value, "reason": None} | about)
        return
    if index.scorers.measure(measure).family != "corpus":
        note_readings(readings)
    print(f"{value:.{SCORE_PLACES}f}".rstrip("0").replace(".", ".0" if value.is_integer() else "."))


@with_measure_options
def pairs(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx or Parquet; - is standard input.")],
    measure: Measures = None,
    columns: Annotated[str | None, typer.Option(metavar="A,B", help="The columns of words, by name or number.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The worksheet, if several could be it.")] = None,
    pos: Pos = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A .csv, .tsv, .xlsx or .parquet file."),
    ] = None,
    exact: Exact = False,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """Add a score column and a reason column to a table of pairs.

    Example: wordwalk pairs queries.csv --columns query,product --output scored.xlsx
    """
    from wordwalk.query.pair_files import ScoredFile
    from wordwalk.tables.writing import write_tables

    index = wordwalk.open(warehouse)
    scorers = index.scorers.several(
        measure or [DEFAULT_MEASURE],
        exact,
        options,
    )
    names = None if columns is None else [name.strip() for name in columns.split(",")]
    scored = ScoredFile(index.terms, file, scorers, names, pos, sheet)
    write_tables(output, scored.schema, scored.tables(), as_json=as_json, source=scored.source)


def measures(as_json: Json = False, warehouse: Warehouse = None) -> None:
    """List the measures, with their ranges and options.

    Example: wordwalk measures
    """
    from wordwalk.warehouse.location import MANIFEST, locate_warehouse
    from wordwalk.warehouse.snapshot import Snapshot

    root = locate_warehouse(warehouse)
    table = Snapshot.read(root).measures() if (root / MANIFEST).exists() else measure_table([])
    rows = [
        {
            "name": own.name,
            "range": own.range,
            "directional": own.directional,
            "options": [f"--{name}" for name in own.options],
            "description": own.description,
        }
        for own in table.values()
    ]
    print_rows(rows, as_json)
