"""Commands that build a warehouse, or describe it."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from wordwalk.cli.options import Json, Warehouse
from wordwalk.cli.output import print_json, print_rows
from wordwalk.errors import UsageError
from wordwalk.progress import note
from wordwalk.warehouse.location import locate_warehouse


def build(
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="M", help="Add this model, or `all`; repeat for several. A new warehouse gets all."),
    ] = None,
    wordnet: Annotated[Path | None, typer.Option(metavar="PATH", help="A WordNet folder or zip.")] = None,
    vocabulary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Walk only from these words, one on each line.")
    ] = None,
    all_words: Annotated[bool, typer.Option("--all-words", help="Drop an earlier --vocabulary.")] = False,
    embedding: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="For blend: a hub model, its folder, a word2vec file or a corpus."),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Walk on this Dask cluster.")] = None,
    params: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own params.yaml.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Go ahead although words or measures are lost.")] = False,
    warehouse: Warehouse = None,
) -> None:
    """Build the index, or bring it up to date with the settings that it was given. A stopped build resumes.

    Example: wordwalk build --model paper
    """
    from wordwalk.build.recipe import Request
    from wordwalk.build.run import build as build_warehouse
    from wordwalk.files import read_word_list
    from wordwalk.params import load_params

    if vocabulary and all_words:
        raise UsageError("Give --vocabulary or --all-words, not both.")
    settings = load_params(params) if params else None
    words = read_word_list(vocabulary) if vocabulary else None
    request = Request(model or (), settings, wordnet, words, all_words, embedding, scheduler, replace)
    note(f"The index is ready in {build_warehouse(locate_warehouse(warehouse), request).root}")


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
        snapshot.verify()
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
