"""The arguments and options that several commands share."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from wordwalk.index import DEFAULT_MEASURE, Index


def _measure_names() -> list[str]:
    return [measure.name for measure in Index.known_measures()]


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
_measure_option = partial(typer.Option, "--measure", "-m", metavar="M", autocompletion=_measure_names)
Measure = Annotated[str, _measure_option(help="See `wordwalk measures`.")]
Measures = Annotated[list[str] | None, _measure_option(help=f"Repeat for several. Default: {DEFAULT_MEASURE}.")]
Pos = Annotated[str | None, typer.Option(metavar="P", help="Only this part of speech: n, v, a or r.")]
Exact = Annotated[bool, typer.Option("--exact", help="Walk on the spot, and score whole vectors.")]
Strict = Annotated[bool, typer.Option("--strict", help="Refuse a phrase of which a word would be left out or guessed.")]
Rank = Annotated[str, typer.Option(metavar="ORDER", help="familiar: words that people know come first. Or: score.")]
Within = Annotated[Path | None, typer.Option(metavar="FILE", help="Choose from these words or tags, one on each line.")]
BySense = Annotated[bool, typer.Option("--by-sense", help="List the neighbours of each sense apart.")]
Corpus = Annotated[
    str | None, typer.Option(metavar="NAME", help="Add only words of this corpus. See `wordwalk corpus`.")
]
Lang = Annotated[
    str | None, typer.Option(metavar="CODE", help="The language of terms that name none, as chien@fr does.")
]


def _english_only(lang: str | None) -> None:
    if lang and lang.lower().partition("-")[0] not in ("en", "eng"):
        raise typer.BadParameter(
            "this works on English only. Other languages have scores, neighbours and synonym files."
        )


EnglishOnly = Annotated[str | None, typer.Option("--lang", hidden=True, callback=_english_only)]
type Options = Mapping[str, Any]
_MEASURE_OPTIONS = {
    name: Annotated[(float if option.bounds else str) | None, typer.Option(help=option.help, metavar=name.upper())]
    for measure in Index.known_measures()
    for name, option in measure.options.items()
}


def with_measure_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command every measure's options. It receives those that the user set as `options`."""

    @wraps(command)
    def gathered(**arguments: object) -> None:
        options = {name: value for name in _MEASURE_OPTIONS if (value := arguments.pop(name)) is not None}
        command(**arguments, options=options)

    declared = inspect.signature(command, eval_str=True).parameters
    parameters = [parameter for name, parameter in declared.items() if name != "options"] + [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _MEASURE_OPTIONS.items()
    ]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered
