"""Commands that hold measures against human judgement."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import wordwalk
from wordwalk.cli.options import (
    Exact,
    Json,
    Measures,
    Options,
    Pos,
    Warehouse,
    with_measure_options,
)
from wordwalk.cli.output import print_json, print_rows, printable
from wordwalk.measures import DEFAULT_MEASURE
from wordwalk.progress import note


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
    k: Annotated[int | None, typer.Option("-k", metavar="N", help="With --thesaurus: precision at k (10).")] = None,
    words: Annotated[int | None, typer.Option(metavar="N", help="With --thesaurus: how many headwords (100).")] = None,
    exact: Exact = False,
    as_json: Json = False,
    warehouse: Warehouse = None,
    *,
    options: Options,
) -> None:
    """Correlate measures with people's ratings, and test the first measure against the others.

    Example: wordwalk evaluate ratings.tsv --measure alpha --measure cosine
    """
    from wordwalk.evaluation import figures
    from wordwalk.evaluation import table1 as paper
    from wordwalk.evaluation.evaluate import run_trials, summarise, unscored_pairs
    from wordwalk.evaluation.public_sets import available_sets, shortfall
    from wordwalk.evaluation.ratings import read_several

    if (table1 or wsd) and (files or measure or pos or options or (wsd and (table1 or ratings or exact))):
        raise wordwalk.UsageError("--table1 and --wsd have their own sets and settings. Give one of them alone.")
    if (files or ratings or pos or exact or table1 or wsd) if thesaurus else (k is not None or words is not None):
        raise wordwalk.UsageError("--thesaurus goes with measures, -k and --words, and those two only with it.")
    if files and ratings:
        raise wordwalk.UsageError("Give files or --ratings, not both.")
    index = wordwalk.open(warehouse)
    if wsd:
        from wordwalk.evaluation.disambiguation import evaluate_senses

        print_rows(evaluate_senses(index, wsd), as_json, places=1)
        return
    if table1:
        note("\n".join(paper.table1_settings(index)))
        print_rows(paper.table1(index, available_sets(ratings)), as_json)
        return
    scorers = index.scorers.several(measure or [DEFAULT_MEASURE], exact, options)
    if thesaurus:
        from wordwalk.evaluation.thesaurus import WORDNET, evaluate_neighbors, read_thesaurus

        if thesaurus.lower() == WORDNET:
            note("WordNet is no fair judge of the measures that are built from it: they have seen its answers.")
        gold = read_thesaurus(index, thesaurus)
        print_rows(
            evaluate_neighbors(index, gold, scorers, 10 if k is None else k, 100 if words is None else words), as_json
        )
        return
    if files:
        sets = read_several(files)
    else:
        found = available_sets(ratings)
        sets = list(found.values())
        for line in shortfall(found):
            note(line)
    trials = run_trials(index.terms, [rated.narrowed(pos) for rated in sets], scorers)
    if files and (gaps := unscored_pairs(trials)):
        examples = printable(", ".join(pair[:60] for pair in gaps[:3]))
        note(f"Pairs with no score: {len(gaps):,}, such as {examples}. `wordwalk pairs FILE` gives the reasons.")
    rows = summarise(trials)
    if as_json:
        print_json(rows)
        return
    note("Over all pairs, with 95% intervals; pairs with no score rank last. cov. is over covered pairs alone.")
    print_rows([figures.agreement_row(row) for row in rows])
    if tests := [figures.comparison_row(row) for row in rows if row["against"]]:
        print()
        print_rows(tests)


def download(
    folder: Annotated[Path | None, typer.Argument(help="Where to put them. Default: your data folder.")] = None,
    warehouse: Annotated[Path | None, typer.Option(hidden=True, readable=False)] = None,
) -> None:
    """Fetch the public sets of rated pairs, for `wordwalk evaluate`.

    Example: wordwalk download
    """
    # --warehouse is taken because every command takes it. The sets serve all warehouses.
    from wordwalk.download import download_files
    from wordwalk.evaluation.sources import SOURCES, download_folder

    target = folder or download_folder()
    sources = [source for source in SOURCES if source.files]
    fetched = download_files([file for source in sources for file in source.files], target)
    print_rows([{"set": source.name, "rates": source.rates, "credit": source.credit} for source in sources])
    command = f"wordwalk evaluate --ratings {folder}" if folder else "wordwalk evaluate"
    note(f"The sets are in {target} (files fetched: {fetched}). Cite their authors. Next: `{command}`.")
