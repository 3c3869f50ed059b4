"""Commands that keep the user's corpora."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from wordwalk.cli.options import Json, Warehouse
from wordwalk.cli.output import print_rows
from wordwalk.progress import note
from wordwalk.warehouse.location import locate_warehouse

Name = Annotated[str, typer.Argument(help="The corpus's name, for --corpus.")]


def add(
    name: Name,
    files: Annotated[list[Path], typer.Argument(help="Text with a document on each line, or .conllu; .gz too.")],
    window: Annotated[int, typer.Option(metavar="N", help="Words on either side that are context.")] = 5,
    min_count: Annotated[
        int | None, typer.Option(metavar="N", help="Drop rarer words. Default: 1 to 5, by size.")
    ] = None,
    parse: Annotated[bool, typer.Option("--parse", help="Parse plain text with spaCy, for `dependency`.")] = False,
    parser: Annotated[str | None, typer.Option(metavar="NAME", help="The spaCy pipeline (en_core_web_sm).")] = None,
    warehouse: Warehouse = None,
) -> None:
    """Build a corpus model. One of the same name is replaced, once the new one is complete.

    Example: wordwalk corpus add news 2024.txt.gz 2025.txt.gz
    """
    from wordwalk.build.own_data import CorpusSource
    from wordwalk.build.run import change_corpus
    from wordwalk.corpus.counting import CorpusSettings

    settings = CorpusSettings(window, min_count, parser or ("en_core_web_sm" if parse else None))
    snapshot = change_corpus(locate_warehouse(warehouse), name, CorpusSource(files, settings))
    facts = snapshot.named("corpus")[name].facts
    note(
        f"The corpus {name} has {facts['tokens']:,} tokens, {facts['words']:,} words and {facts['triples']:,} triples."
    )


def list_(as_json: Json = False, warehouse: Warehouse = None) -> None:
    """List the corpora.

    Example: wordwalk corpus list
    """
    from wordwalk.warehouse.snapshot import Snapshot
    from wordwalk.warehouse.summary import corpora

    print_rows(corpora(Snapshot.read(locate_warehouse(warehouse))), as_json)


list_.__name__ = "list"


def remove(name: Name, warehouse: Warehouse = None) -> None:
    """Delete a corpus model.

    Example: wordwalk corpus remove news
    """
    from wordwalk.build.run import change_corpus

    change_corpus(locate_warehouse(warehouse), name, None)
