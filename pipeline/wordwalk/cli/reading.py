"""Commands on running text and queries."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import wordwalk
from wordwalk.cli.options import Json, Warehouse
from wordwalk.cli.output import print_json_rows, print_rows, print_streamed, printable
from wordwalk.progress import note


def disambiguate(
    text: Annotated[str | None, typer.Argument(help="The text. Without it, standard input is read.")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", metavar="FILE", help="Plain text, or the unified XML format.")
    ] = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """Give each content word of a text its sense.

    Example: wordwalk disambiguate "He sat on the bank of the river"
    """
    from wordwalk.files import STANDARD_INPUT, read_text
    from wordwalk.text.reader import MAX_TEXT, Reader
    from wordwalk.text.unified import count_instances, is_xml, parse_unified, sense_keys

    if text is not None and file:
        raise wordwalk.UsageError("Give a text or --file, not both.")
    reader = wordwalk.open(warehouse).session.tool(Reader)
    content = read_text(file or STANDARD_INPUT, MAX_TEXT) if text in (None, "-") else str(text)
    if is_xml(content):
        texts = parse_unified(content, file or "The text")
        keys = list(sense_keys(reader, texts))
        if missing := count_instances(texts) - len(keys):
            note(f"{missing:,} instances have no sense: WordNet lacks their lemma in their part of speech.")
        if as_json:
            print_json_rows({"id": instance, "sense_key": key} for instance, key in keys)
        else:
            print("".join(f"{instance} {key}\n" for instance, key in keys), end="")
    elif as_json:
        print_json_rows(annotation.as_json() for annotation in reader.annotate_with_progress(content))
    else:
        print_streamed(annotation.as_row() for annotation in reader.annotate_with_progress(content))


def expand(
    query: Annotated[str, typer.Argument(help="A search query. Quoted phrases stay as they are.")],
    k: Annotated[int, typer.Option("-k", metavar="N", help="The most terms to add for each word.")] = 5,
    lucene: Annotated[bool, typer.Option("--lucene", help="Print a Lucene query.")] = False,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """Add weighted terms for the senses that a query means.

    Example: wordwalk expand "cheap car repair" --lucene
    """
    from wordwalk.text.expansion import Expander, lucene_query

    if lucene and as_json:
        raise wordwalk.UsageError("Give --lucene or --json, not both.")
    index = wordwalk.open(warehouse)
    expansions = index.expand(query, k)
    if excluded := [exclusion.text for exclusion in index.session.tool(Expander).exclusions(query)]:
        note(printable(f"Left out, since the query excludes it: {', '.join(excluded)}"))
    if lucene:
        print(lucene_query(expansions))
    else:
        print_rows([expansion._asdict() for expansion in expansions], as_json)
