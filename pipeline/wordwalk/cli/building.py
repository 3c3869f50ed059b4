"""Commands that build a warehouse, describe it, and keep the user's corpora in it."""

from pathlib import Path
from typing import Annotated

import typer

from wordwalk.cli.options import Json, Warehouse
from wordwalk.cli.output import print_json, print_rows
from wordwalk.index import Index
from wordwalk.io.progress import note

_CorpusName = Annotated[str, typer.Argument(help="The corpus's name, for --corpus.")]


def build(
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="M", help="Add this model, or `all`; repeat for several. A new warehouse gets all."),
    ] = None,
    wordnet: Annotated[
        Path | None,
        typer.Option(metavar="SOURCE", help="A WordNet folder or zip, a WN-LMF file, or a name such as oewn:2025."),
    ] = None,
    vocabulary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Walk only from these words, one on each line.")
    ] = None,
    all_words: Annotated[bool, typer.Option("--all-words", help="Drop an earlier --vocabulary.")] = False,
    embedding: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="For blend: a model or two, as A+B, a word2vec file or a corpus."),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Walk on this Dask cluster.")] = None,
    params: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own params.yaml.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Go ahead although words or measures are lost.")] = False,
    warehouse: Warehouse = None,
) -> None:
    """Build the index, or bring it up to date with the settings that it was given. A stopped build resumes.

    Example: wordwalk build --model paper
    """
    index = Index.build(
        warehouse, models=model or (), wordnet=wordnet, vocabulary=vocabulary, all_words=all_words,
        embedding=embedding, scheduler=scheduler, params=params, replace=replace,
    )  # fmt: skip
    note(f"The index is ready in {index.path}")


def info(
    verify: Annotated[bool, typer.Option("--verify", help="Check every file against its checksum.")] = False,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """Show what is built, and from what.

    Example: wordwalk info --verify
    """
    facts = Index(warehouse).info(verify=verify)
    if verify:
        note("Every file matches the manifest.")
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


def add(
    name: _CorpusName,
    files: Annotated[list[Path], typer.Argument(help="Text with a document on each line, .jsonl or .conllu; .gz too.")],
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
    pipeline = parser or ("en_core_web_sm" if parse else None)
    facts = Index(warehouse).add_corpus(name, files, window=window, min_count=min_count, parser=pipeline)
    note(
        f"The corpus {name} has {facts['tokens']:,} tokens, {facts['words']:,} words and {facts['triples']:,} triples."
    )


def list_(as_json: Json = False, warehouse: Warehouse = None) -> None:
    """List the corpora.

    Example: wordwalk corpus list
    """
    print_rows(Index(warehouse).info()["corpora"], as_json)


list_.__name__ = "list"


def remove(name: _CorpusName, warehouse: Warehouse = None) -> None:
    """Delete a corpus model.

    Example: wordwalk corpus remove news
    """
    Index(warehouse).remove_corpus(name)
