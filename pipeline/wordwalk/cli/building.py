"""Commands that build a warehouse, or describe it."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from wordwalk.cli.options import Json, Warehouse
from wordwalk.cli.output import print_json, print_rows
from wordwalk.progress import note
from wordwalk.warehouse.location import locate_warehouse


def build(
    model: Annotated[list[str] | None, typer.Option(metavar="M", help="Repeat for several. Default: all.")] = None,
    wordnet: Annotated[Path | None, typer.Option(metavar="PATH", help="A WordNet folder or zip.")] = None,
    vocabulary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Walk only from these words, one on each line.")
    ] = None,
    embedding: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="For blend: a hub model, its folder, a word2vec file or a corpus."),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Walk on this Dask cluster.")] = None,
    params: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own params.yaml.")] = None,
    warehouse: Warehouse = None,
) -> None:
    """Build the index, or bring it up to date. A build that was stopped resumes.

    Example: wordwalk build --model paper
    """
    from dataclasses import replace

    from wordwalk.build import BLEND
    from wordwalk.build import build as build_warehouse
    from wordwalk.files import read_word_list
    from wordwalk.params import DEFAULT_PARAMS, load_params

    settings = load_params(params or DEFAULT_PARAMS)
    words = read_word_list(vocabulary) if vocabulary else settings.vocabulary
    settings = replace(
        settings, wordnet=wordnet or settings.wordnet, vocabulary=words, scheduler=scheduler or settings.scheduler
    )
    if embedding:
        settings = replace(settings, embeddings={BLEND: embedding})
        model = model and [*model, BLEND]
    note(f"The index is ready in {build_warehouse(locate_warehouse(warehouse), settings, model or ()).root}")


def info(
    verify: Annotated[bool, typer.Option("--verify", help="Check every file against its checksum.")] = False,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """Show what is built, and from what.

    Example: wordwalk info --verify
    """
    from wordwalk.warehouse.snapshot import Snapshot
    from wordwalk.warehouse.summary import summary

    snapshot = Snapshot.read(locate_warehouse(warehouse))
    if verify:
        for part in snapshot.parts:
            snapshot.folder(part, read_whole=True)
        note("Every file matches the manifest.")
    facts = summary(snapshot)
    if as_json:
        print_json(facts)
        return
    print(f"Warehouse: {facts['warehouse']} (format {facts['format_version']}, {facts['bytes'] / 1e6:,.0f} MB)")
    print(f"Lexicon: {facts['wordnet']['version']} (SHA-256 {facts['wordnet']['checksum']})")
    print(f"Parts: {', '.join(facts['parts'])}\n")
    print_rows(
        [
            {"model": name}
            | {key: model[key] for key in ("nodes", "edges", "vectors")}
            | {key: model["walk"][key] for key in ("beta", "keep")}
            | {"vocabulary": model["walk"]["vocabulary"] or "all"}
            for name, model in facts["models"].items()
        ]
    )
