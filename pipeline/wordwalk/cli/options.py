"""The arguments and options that several commands share."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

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
Options = Mapping[str, Any]
_MEASURE_OPTIONS = {
    "alpha": Annotated[float | None, typer.Option(help="α of alpha (0.9) and skew (0.99).")],
    "gamma": Annotated[float | None, typer.Option(help="γ of zkl (30).")],
    "model": Annotated[str | None, typer.Option(metavar="NAME", help="The model under a published measure (paper).")],
    "ic": Annotated[
        str | None, typer.Option(metavar="FILE", help="For res, lin and jcn: an ic-*.dat file, or a text.")
    ],
    "corpus": Annotated[str | None, typer.Option(metavar="NAME", help="The corpus of window and dependency.")],
    "weighting": Annotated[str | None, typer.Option(metavar="W", help="For window: ppmi, pmi, frequency or binary.")],
}


def with_measure_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command every measure's options. It receives those that the user set as `options`."""

    @wraps(command)
    def gathered(**arguments: object) -> None:
        given = {name: value for name in _MEASURE_OPTIONS if (value := arguments.pop(name)) is not None}
        command(**arguments, options=given)

    own = inspect.signature(command, eval_str=True).parameters
    parameters = [parameter for name, parameter in own.items() if name != "options"] + [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _MEASURE_OPTIONS.items()
    ]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered
