"""The arguments and options that several commands share."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from wordwalk.measures import DEFAULT_MEASURE, measure_table


def _measure_names() -> list[str]:
    return list(measure_table([]))


Term = Annotated[
    str, typer.Argument(help="A word or phrase (dog), with its part of speech (dog#n), or a sense (dog#n#1).")
]
Warehouse = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        readable=False,
        help="Where the index is. Default: WORDWALK_WAREHOUSE, else ./warehouse if built, else your data folder.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Measure = Annotated[
    str,
    typer.Option("--measure", "-m", metavar="M", autocompletion=_measure_names, help="See `wordwalk measures`."),
]
Measures = Annotated[
    list[str] | None,
    typer.Option(
        "--measure",
        "-m",
        metavar="M",
        autocompletion=_measure_names,
        help=f"Repeat for several. Default: {DEFAULT_MEASURE}.",
    ),
]
Pos = Annotated[str | None, typer.Option(metavar="P", help="Only this part of speech: n, v, a or r.")]
Exact = Annotated[bool, typer.Option("--exact", help="Walk on the spot, and score whole vectors.")]
Alpha = Annotated[float | None, typer.Option(help="α of alpha (0.9) and skew (0.99).")]
Gamma = Annotated[float | None, typer.Option(help="γ of zkl (30).")]
Ic = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Information content for res, lin and jcn: an ic-*.dat file, or a text."),
]
Corpus = Annotated[str | None, typer.Option(metavar="NAME", help="The corpus of window and dependency.")]
Weighting = Annotated[str | None, typer.Option(metavar="W", help="For window: ppmi, pmi, frequency or binary.")]
Model = Annotated[str | None, typer.Option(metavar="NAME", help="The model under a published measure (paper).")]


def given(**options: object) -> Mapping[str, object]:
    """The options that the user set."""
    return {name: value for name, value in options.items() if value is not None}
