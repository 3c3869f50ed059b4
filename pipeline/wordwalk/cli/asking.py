"""Commands that ask about terms, pairs and text."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated

import typer

from wordwalk.cli.options import (
    BySense,
    EnglishOnly,
    Exact,
    Json,
    Lang,
    Measure,
    Measures,
    Options,
    Pos,
    Rank,
    Strict,
    Term,
    Warehouse,
    Within,
    with_measure_options,
)
from wordwalk.cli.output import note_readings, print_json, print_json_rows, print_rows, print_streamed
from wordwalk.errors import UsageError, WordwalkError
from wordwalk.index import DEFAULT_MEASURE, Index
from wordwalk.io.progress import note, printable


@with_measure_options
def score(
    a: Term,
    b: Term,
    measure: Measure = DEFAULT_MEASURE,
    exact: Exact = False,
    strict: Strict = False,
    lang: Lang = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """Print how close two terms are. Higher is closer.

    Example: wordwalk score furnace stove
    """
    index = Index(warehouse)
    details = index.score_details(a, b, measure, exact=exact, strict=strict, lang=lang, **options)
    if as_json:
        print_json(details)
    if (value := details["score"]) is None:
        raise WordwalkError(details["reason"])
    if "source" in details and not as_json:
        note(f"Source: {details['source']}")
    if index.measure(measure).reads_lexicon:
        note_readings(reading for reading in index.readings(a, b, lang=lang) if reading.note or not as_json)
    if as_json:
        return
    print(f"{value:.9f}".rstrip("0").replace(".", ".0" if value.is_integer() else "."))


@with_measure_options
def pairs(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx or Parquet; - is standard input.")],
    measure: Measures = None,
    columns: Annotated[str | None, typer.Option(metavar="A,B", help="The columns of words, by name or number.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The worksheet, if several could be it.")] = None,
    pos: Pos = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A .csv, .tsv, .xlsx or .parquet file.")
    ] = None,
    exact: Exact = False,
    strict: Strict = False,
    lang: Lang = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """Add the columns score, reason and note to a table of pairs.

    Example: wordwalk pairs queries.csv --columns query,product --output scored.xlsx
    """
    names = None if columns is None else [name.strip() for name in columns.split(",")]
    Index(warehouse).score_file(
        file,
        output,
        measure or (),
        columns=names,
        sheet=sheet,
        pos=pos,
        exact=exact,
        strict=strict,
        lang=lang,
        as_json=as_json,
        **options,
    )


def measures(as_json: Json = False, warehouse: Warehouse = None) -> None:
    """List the measures, with their ranges and options.

    Example: wordwalk measures
    """
    print_rows([measure.as_json() for measure in Index.known_measures(Index.locate(warehouse))], as_json)


@with_measure_options
def neighbors(
    terms: Annotated[list[str], typer.Argument(help="A word, a description in quotes, or several to be near.")],
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many.")] = 10,
    measure: Measure = DEFAULT_MEASURE,
    pos: Pos = None,
    antonyms: Annotated[bool, typer.Option(help="List antonyms too, marked as such.")] = True,
    rank: Rank = "familiar",
    minus: Annotated[
        list[str] | None, typer.Option(metavar="TERM", help="Keep away from this. Repeat for several.")
    ] = None,
    within: Within = None,
    by_sense: BySense = False,
    to: Annotated[str | None, typer.Option(metavar="CODE", help="List words of this language, not the term's.")] = None,
    lang: Lang = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """List the words closest to a term, a description or several terms.

    Example: wordwalk neighbors tent lantern --minus army
    """
    index, away = Index(warehouse), minus or []
    closest = index.neighbors(
        terms,
        k,
        measure,
        pos=pos,
        antonyms=antonyms,
        rank=rank,
        minus=away,
        within=within,
        by_sense=by_sense,
        lang=lang,
        to=to,
        **options,
    )
    if index.measure(measure).reads_lexicon:
        note_readings(index.readings(*terms, *away, lang=lang))
    rows = [neighbor._asdict() for neighbor in closest]
    if by_sense and not as_json:
        rows = [
            {"synset": synset, "words": [row["word"] for row in of_sense], "gloss": gloss}
            for (synset, gloss), of_sense in groupby(rows, itemgetter("synset", "gloss"))
        ]
    print_rows(rows, as_json)


def senses(word: Term, lang: Lang = None, as_json: Json = False, warehouse: Warehouse = None) -> None:
    """Show how a term is read, and its senses, the likeliest first.

    Example: wordwalk senses geese
    """
    index = Index(warehouse)
    word_senses = index.senses(word, lang=lang)
    note_readings([reading := index.read(word, lang=lang)])
    rows = [
        {
            "sense": f"{sense.lemma}#{sense.pos}#{sense.sense_number}",
            "synset": sense.synset,
            "count": sense.count,
        }
        | ({"words": sense.synonyms} if reading.language else {})
        | {"gloss": sense.gloss}
        for sense in word_senses
    ]
    print_rows([sense._asdict() for sense in word_senses] if as_json else rows, as_json)


@with_measure_options
def explain(
    a: Term,
    b: Term,
    measure: Measure = DEFAULT_MEASURE,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, into this file.")] = None,
    lang: Lang = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """Say why two terms score as they do: which senses count, and how they are linked.

    Example: wordwalk explain furnace stove --svg why.svg
    """
    index = Index(warehouse)
    explanation = index.explain(a, b, measure, lang=lang, **options)
    if index.measure(measure).reads_lexicon:
        note_readings(reading for reading in index.readings(a, b, lang=lang) if reading.note)
    if svg:
        explanation.save_svg(svg)
    if as_json:
        print_json(explanation.as_json())
    else:
        print("\n".join(map(printable, str(explanation).splitlines())))


def disambiguate(
    text: Annotated[str | None, typer.Argument(help="The text. Without it, standard input is read.")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", metavar="FILE", help="Plain text, or the unified XML format.")
    ] = None,
    measure: Annotated[
        str,
        typer.Option(
            "--measure", "-m", metavar="M", help="relatedness, or blend, which is slower and more often right."
        ),
    ] = DEFAULT_MEASURE,
    lang: EnglishOnly = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """Give each content word of a text its sense.

    Example: wordwalk disambiguate "He sat on the bank of the river"
    """
    if text is not None and file:
        raise UsageError("Give a text or --file, not both.")
    results = Index(warehouse).disambiguate_document(
        (file or Path("-")) if text is None or text == "-" else text, measure
    )
    if isinstance(results, list) and as_json:
        print_json_rows(instance._asdict() for instance in results)
    elif isinstance(results, list):
        print("".join(f"{instance} {key}\n" for instance, key in results), end="")
    elif as_json:
        print_json_rows(annotation.as_json() for annotation in results)
    else:
        print_streamed(annotation.as_row() for annotation in results)
