"""Commands that hold measures against human judgement."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import wordwalk
from wordwalk.cli.options import Alpha, Exact, Gamma, Json, Measures, Model, Pos, Warehouse, given
from wordwalk.cli.output import print_rows
from wordwalk.measures import DEFAULT_MEASURE
from wordwalk.progress import note


def evaluate(
    files: Annotated[list[Path] | None, typer.Argument(help="Rated pairs. Default: the public sets at hand.")] = None,
    measure: Measures = None,
    pos: Pos = None,
    table1: Annotated[bool, typer.Option("--table1", help="Reproduce Table 1 of Xu (2011).")] = False,
    exact: Exact = False,
    alpha: Alpha = None,
    gamma: Gamma = None,
    model: Model = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """Correlate measures with people's ratings.

    Example: wordwalk evaluate ratings.tsv --measure alpha --measure cosine
    """
    from wordwalk.evaluation import table1 as paper
    from wordwalk.evaluation.evaluate import run_trials, summarise
    from wordwalk.evaluation.public_sets import available_sets
    from wordwalk.evaluation.ratings import read_rated

    options = given(alpha=alpha, gamma=gamma, model=model)
    if table1 and (files or measure or pos or options):
        raise wordwalk.UsageError("--table1 has its own sets, measures and settings. Give it alone.")
    index = wordwalk.open(warehouse)
    if table1:
        note("\n".join(paper.table1_settings(index)))
        print_rows(paper.table1(index, available_sets(None)), as_json)
        return
    scorers = index.scorers.several(measure or [DEFAULT_MEASURE], exact, options)
    sets = [read_rated(file) for file in files] if files else available_sets(None).values()
    print_rows(summarise(run_trials(index.terms, [rated.narrowed(pos) for rated in sets], scorers)), as_json)
