"""The command that explains a score."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import wordwalk
from wordwalk.cli.options import (
    Json,
    Measure,
    Options,
    Term,
    Warehouse,
    with_measure_options,
)
from wordwalk.cli.output import print_json, printable
from wordwalk.files import replacing
from wordwalk.measures import DEFAULT_MEASURE


@with_measure_options
def explain(
    a: Term,
    b: Term,
    measure: Measure = DEFAULT_MEASURE,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, into this file.")] = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """Show the senses, the shared nodes and the path behind a score.

    Example: wordwalk explain furnace stove --svg why.svg
    """
    explanation = wordwalk.open(warehouse).explain(a, b, measure, **options)
    if svg:
        with replacing(svg) as draft:
            draft.write_text(explanation._repr_svg_(), encoding="utf-8")
    if as_json:
        print_json(explanation.as_json())
    else:
        print("\n".join(map(printable, str(explanation).splitlines())))
