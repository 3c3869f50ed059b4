"""The sub-commands of `language`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from wordwalk.cli.options import Json, Warehouse
from wordwalk.cli.output import print_json, print_rows
from wordwalk.index import Index
from wordwalk.io.progress import note

_Code = Annotated[str, typer.Argument(help="The language's BCP 47 code, such as fr, de or zh.")]


def add(
    code: _Code,
    files: Annotated[
        list[Path] | None, typer.Argument(help="OMW tab or WN-LMF files. Default: the Open Multilingual Wordnet.")
    ] = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """Add a language, and show its sources' licences. One that is there is replaced, once the new one is complete.

    Example: wordwalk language add fr
    """
    language = Index(warehouse).add_language(code, files or ())
    print_json(language) if as_json else _print_sources([language])
    note(f"Words of {language['code']}: {language['words']:,}, in {language['bytes'] / 1e6:.1f} MB.")


def list_(as_json: Json = False, warehouse: Warehouse = None) -> None:
    """List the languages, with the size and the licence of each source.

    Example: wordwalk language list
    """
    languages = Index(warehouse).info()["languages"]
    print_json(languages) if as_json else _print_sources(languages)


list_.__name__ = "list"


def remove(code: _Code, warehouse: Warehouse = None) -> None:
    """Delete a language.

    Example: wordwalk language remove fr
    """
    Index(warehouse).remove_language(code)


def _print_sources(languages: list[dict[str, Any]]) -> None:
    print_rows(
        [
            {"language": language["code"], "source": source["name"]}
            | {fact: source[fact] for fact in ("words", "senses", "licence", "address")}
            for language in languages
            for source in language["sources"]
        ]
    )
