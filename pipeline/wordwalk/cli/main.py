"""Gathers the commands, and turns errors into messages and exit statuses."""

import io
import os
import sys
from collections.abc import Callable
from functools import wraps

import typer

from wordwalk.cli import asking, building, evaluating, expanding, exporting, languages, serving, terms
from wordwalk.errors import UsageError, WordwalkError
from wordwalk.io.progress import note, printable

app = typer.Typer(
    name="wordwalk",
    help="How related are two words? Run `wordwalk build` once, then try `wordwalk score furnace stove`.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run_command(**arguments: object) -> None:
        try:
            command(**arguments)
            sys.stdout.flush()
        except BrokenPipeError:
            # The next program in the pipe, such as `head`, has all it wants. Python's last flush must not complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except WordwalkError as error:
            note(f"wordwalk: {printable(str(error))}")
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
        except MemoryError:
            note("wordwalk: The machine ran out of memory. Close other programs, or ask for less at a time.")
            raise typer.Exit(1) from None
        except OSError as error:
            note(f"wordwalk: {printable(str(error))}. Check the path, its permissions and the free disk space.")
            raise typer.Exit(1) from None

    return run_command


def _register(group: typer.Typer, *commands: Callable[..., None]) -> typer.Typer:
    for command in commands:
        group.command()(_reporting_errors(command))
    return group


_register(
    app,
    building.build,
    asking.score,
    asking.pairs,
    asking.neighbors,
    asking.explain,
    asking.senses,
    asking.disambiguate,
    expanding.expand,
    serving.serve,
    evaluating.evaluate,
    evaluating.download,
    asking.measures,
    building.info,
)
app.add_typer(
    _register(typer.Typer(no_args_is_help=True), exporting.synonyms, exporting.neighbors, exporting.vectors),
    name="export",
    help="Write synonym files, neighbours or vectors for other systems.",
)
app.add_typer(
    _register(typer.Typer(no_args_is_help=True), building.add, building.list_, building.remove),
    name="corpus",
    help="Keep models of your own text, for expansion and for the window and dependency measures.",
)
app.add_typer(
    _register(typer.Typer(no_args_is_help=True), terms.add, terms.list_, terms.remove),
    name="terms",
    help="Teach the index your own words.",
)
app.add_typer(
    _register(typer.Typer(no_args_is_help=True), languages.add, languages.list_, languages.remove),
    name="language",
    help="Score the words of other languages, and across them.",
)


class _WithoutPandas:
    """Arrow and DuckDB import pandas if they find it, which no command needs and which takes 0.4 s."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None, /) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def run() -> None:
    sys.meta_path.insert(0, _WithoutPandas)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    app()
