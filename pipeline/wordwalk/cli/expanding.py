"""The command `expand`."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from wordwalk.cli.options import Corpus, EnglishOnly, Json, Warehouse
from wordwalk.cli.output import print_json, print_rows, print_streamed
from wordwalk.errors import InputError, UsageError
from wordwalk.index import Index
from wordwalk.io.files import STANDARD_INPUT, display_name, open_text
from wordwalk.io.progress import note, printable

# No more of a line is read, so that a file without line ends is refused at once.
_LONGEST_LINE = 100_000


def expand(
    query: Annotated[str | None, typer.Argument(help="A search query. Quoted phrases stay as they are.")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", metavar="FILE", help="A query on each line; - is standard input.")
    ] = None,
    k: Annotated[int, typer.Option("-k", metavar="N", help="The most terms to add for each word.")] = 5,
    corpus: Corpus = None,
    lucene: Annotated[bool, typer.Option("--lucene", help="Print a Lucene query.")] = False,
    elasticsearch: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Print the body of an Elasticsearch search of this field.")
    ] = None,
    operators: Annotated[
        bool, typer.Option("--operators", help="Keep AND, OR, NOT, +, - and brackets as syntax.")
    ] = False,
    field: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="With --operators, let queries name this field. Repeat for several."),
    ] = None,
    lang: EnglishOnly = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """Add weighted terms for the senses that a query means.

    Example: wordwalk expand "cheap car repair" --lucene
    """
    if (query is None) == (file is None):
        raise UsageError("Give a query or --file, and not both.")
    if lucene and (as_json or elasticsearch is not None):
        raise UsageError("Give only one of --lucene, --elasticsearch and --json.")
    index = Index(warehouse)
    options: dict[str, Any] = {"k": k, "corpus": corpus, "operators": operators, "fields": field or ()}

    def answer(text: str) -> Any:
        if elasticsearch is not None:
            return index.elasticsearch_query(text, elasticsearch, **options)
        return (
            index.lucene_query(text, **options)
            if lucene
            else [term._asdict() for term in index.expand(text, **options)]
        )

    if file:
        # A mistake in the options is told as that, and not as one of the first line.
        answer("")
        answers = _answers(file, answer)
        if lucene or as_json or elasticsearch is not None:
            for line in answers:
                print(printable(line) if lucene else json.dumps(line, ensure_ascii=False), flush=file == STANDARD_INPUT)
        else:
            print_streamed({"line": number} | row for number, rows in enumerate(answers, 1) for row in rows)
        return
    assert query is not None
    if lucene:
        print(printable(answer(query)))
    elif elasticsearch is not None:
        print_json(answer(query))
    else:
        print_rows(answer(query), as_json)
    if not (operators and (lucene or elasticsearch)) and (excluded := index.exclusions(query, operators=operators)):
        note(printable(f"Left out, since the query excludes it: {', '.join(excluded)}"))


def _answers(file: Path, answer: Callable[[str], Any]) -> Iterator[Any]:
    """An answer for every line, so that an empty line keeps the others in their places."""
    with open_text(file) as text:
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
            try:
                yield answer(line.strip())
            except UsageError as error:
                raise InputError(f"{display_name(file)}, line {number}: {error}") from None
