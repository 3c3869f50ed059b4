"""Commands about one word."""

from __future__ import annotations

from typing import Annotated

import typer

import wordwalk
from wordwalk.cli.options import Alpha, Corpus, Gamma, Ic, Json, Measure, Model, Pos, Term, Warehouse, Weighting, given
from wordwalk.cli.output import note_readings, print_rows
from wordwalk.measures import DEFAULT_MEASURE


def neighbors(
    word: Term,
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many. Beyond 50 takes some seconds.")] = 10,
    measure: Measure = DEFAULT_MEASURE,
    pos: Pos = None,
    antonyms: Annotated[bool, typer.Option(help="List antonyms too, marked as such.")] = True,
    alpha: Alpha = None,
    gamma: Gamma = None,
    model: Model = None,
    ic: Ic = None,
    corpus: Corpus = None,
    weighting: Weighting = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """List the words closest to a term.

    Example: wordwalk neighbors happy --measure similarity --no-antonyms
    """
    index = wordwalk.open(warehouse)
    options = given(alpha=alpha, gamma=gamma, model=model, ic=ic, corpus=corpus, weighting=weighting)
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
