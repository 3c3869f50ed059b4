"""Commands that hold measures against human judgement."""

from pathlib import Path
from typing import Annotated, Any

import typer

from wordwalk.cli.options import Exact, Json, Lang, Measures, Options, Pos, Warehouse, with_measure_options
from wordwalk.cli.output import print_json, print_rows
from wordwalk.errors import UsageError
from wordwalk.index import Index
from wordwalk.io.figures import agreement_row, comparison_row, retrieval_lead_rows, retrieval_row
from wordwalk.io.progress import note


@with_measure_options
def evaluate(
    files: Annotated[list[Path] | None, typer.Argument(help="Rated pairs. Default: the public sets at hand.")] = None,
    measure: Measures = None,
    pos: Pos = None,
    ratings: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of rated sets, in place of those downloaded.")
    ] = None,
    table1: Annotated[bool, typer.Option("--table1", help="Reproduce Table 1 of Xu (2011).")] = False,
    wsd: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Evaluate disambiguation on these annotated sets.")
    ] = None,
    thesaurus: Annotated[
        str | None, typer.Option(metavar="FILE", help="Judge neighbours by this list of synonyms, or by `wordnet`.")
    ] = None,
    associations: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Judge neighbours by this table of cues and people's responses.")
    ] = None,
    retrieval: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Judge expansion and synonyms on this collection, in BEIR's layout."),
    ] = None,
    k: Annotated[int | None, typer.Option("-k", metavar="N", help="For neighbours: precision at k (10).")] = None,
    words: Annotated[int | None, typer.Option(metavar="N", help="For neighbours: how many headwords or cues.")] = None,
    lang: Lang = None,
    exact: Exact = False,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """Correlate measures with people's ratings, and test the first measure against the others.

    Example: wordwalk evaluate ratings.tsv --measure alpha --measure cosine
    """
    sizes = {name: size for name, size in {"k": k, "words": words}.items() if size is not None}
    if lang and (table1 or wsd or thesaurus or associations or retrieval):
        raise UsageError("That evaluation is of English only. --lang goes with files of rated pairs.")
    others = files or measure or pos or ratings or table1 or wsd or thesaurus or associations or sizes or exact
    if retrieval and (others or options.keys() - {"corpus"}):
        raise UsageError("--retrieval has its own settings. Give it alone, or with --corpus.")
    if (table1 or wsd) and (
        files or len(measure or ()) > bool(wsd) or pos or options or (wsd and (table1 or ratings or exact))
    ):
        raise UsageError("--table1 and --wsd have their own sets and settings. Give one of them alone.")
    if (
        (files or ratings or pos or exact or table1 or wsd or (thesaurus and associations))
        if thesaurus or associations
        else sizes
    ):
        raise UsageError(
            "--thesaurus or --associations goes with measures, -k and --words, and those two only with it."
        )
    index = Index(warehouse)
    if retrieval:
        rows = index.evaluate_retrieval(retrieval, **options)
        print_json(rows) if as_json else _print_retrieval(rows)
    elif wsd:
        print_rows(index.evaluate_senses(wsd, *measure or ()), as_json, places=1)
    elif table1:
        print_rows(index.evaluate_table1(ratings=ratings), as_json)
    elif thesaurus:
        print_rows(index.evaluate_neighbors(thesaurus, measure or (), **sizes, **options), as_json)
    elif associations:
        print_rows(index.evaluate_associations(associations, measure or (), **sizes, **options), as_json)
    else:
        rows = index.evaluate(files or (), measure or (), ratings=ratings, pos=pos, lang=lang, exact=exact, **options)
        print_json(rows) if as_json else _print_agreement(rows)


def download(
    folder: Annotated[Path | None, typer.Argument(help="Where to put them. Default: your data folder.")] = None,
    warehouse: Annotated[Path | None, typer.Option(hidden=True, readable=False)] = None,
) -> None:
    """Fetch the public sets of rated pairs, for `wordwalk evaluate`.

    Example: wordwalk download
    """
    # --warehouse is taken because every command takes it. The sets serve all warehouses.
    print_rows(Index.download_ratings(folder))


def _print_agreement(rows: list[dict[str, Any]]) -> None:
    note("Over all pairs, with 95% intervals; pairs with no score rank last. cov. is over covered pairs alone.")
    print_rows([agreement_row(row) for row in rows])
    if tests := [comparison_row(row) for row in rows if row["against"]]:
        print()
        print_rows(tests)


def _print_retrieval(rows: list[dict[str, Any]]) -> None:
    note(f"Means over {rows[0]['queries']:,} queries, with 95% intervals. Below is each lead over BM25 alone.")
    print_rows([retrieval_row(row) for row in rows])
    print()
    print_rows([lead for row in rows[1:] for lead in retrieval_lead_rows(row)])
