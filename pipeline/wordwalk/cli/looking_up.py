"""Commands about one word."""

from __future__ import annotations

from typing import Annotated

import typer

import wordwalk
from wordwalk.cli.options import (
    Json,
    Measure,
    Options,
    Pos,
    Term,
    Warehouse,
    with_measure_options,
)
from wordwalk.cli.output import note_readings, print_rows
from wordwalk.measures import DEFAULT_MEASURE


@with_measure_options
def neighbors(
    word: Term,
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many. Beyond 50 takes some seconds.")] = 10,
    measure: Measure = DEFAULT_MEASURE,
    pos: Pos = None,
    antonyms: Annotated[bool, typer.Option(help="List antonyms too, marked as such.")] = True,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """List the words closest to a term.

    Example: wordwalk neighbors happy --measure similarity --no-antonyms
    """
    index = wordwalk.open(warehouse)
    found = index.neighbors(word, k, measure, pos=pos, antonyms=antonyms, **options)
    note_readings([index.terms.read(word)])
    print_rows([neighbor._asdict() for neighbor in found], as_json)


def senses(word: Term, as_json: Json = False, warehouse: Warehouse = None) -> None:
    """Show how a term is read, and its senses, the likeliest first.

    Example: wordwalk senses geese
    """
    index = wordwalk.open(warehouse)
    found = index.senses(word)
    note_readings([index.read(word)])
    rows = [
        {
            "sense": f"{own.lemma}#{own.pos}#{own.sense_number}",
            "synset": own.synset,
            "count": own.count,
            "gloss": own.gloss,
        }
        for own in found
    ]
    print_rows([own._asdict() for own in found] if as_json else rows, as_json)
