"""The sub-commands of `export`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from wordwalk.cli.options import BySense, Corpus, EnglishOnly, Lang, Measure, Rank, Warehouse, Within
from wordwalk.index import DEFAULT_MEASURE, DEFAULT_THRESHOLD, Index
from wordwalk.io.progress import note

_Vocabulary = Annotated[Path | None, typer.Option(metavar="FILE", help="Only these words, one on each line.")]
_Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")]


def synonyms(
    output: _Output = None,
    threshold: Annotated[float, typer.Option(help="The least similarity, from 0 to 1.")] = DEFAULT_THRESHOLD,
    vocabulary: _Vocabulary = None,
    corpus: Corpus = None,
    lang: Lang = None,
    review: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write each pair's sense and score here.")
    ] = None,
    warehouse: Warehouse = None,
) -> None:
    """Write a synonym file for Solr, Elasticsearch or OpenSearch.

    Example: wordwalk export synonyms --corpus shop --output synonyms.txt --review synonyms.csv
    """
    lines = Index(warehouse).export_synonyms(
        output, threshold, vocabulary=vocabulary, corpus=corpus, lang=lang, review=review
    )
    note(f"Words with synonyms: {lines:,}")


def neighbors(
    output: _Output = None,
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many for each word, up to 50.")] = 10,
    measure: Measure = DEFAULT_MEASURE,
    vocabulary: _Vocabulary = None,
    rank: Rank = "familiar",
    within: Within = None,
    by_sense: BySense = False,
    lang: EnglishOnly = None,
    warehouse: Warehouse = None,
) -> None:
    """Write every word's neighbours as Parquet, CSV or TSV.

    Example: wordwalk export neighbors -k 20 --output neighbors.parquet
    """
    Index(warehouse).export_neighbors(
        output, k, measure, vocabulary=vocabulary, rank=rank, within=within, by_sense=by_sense
    )


def vectors(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="A .npz file. With --dimensions: .parquet, .txt or .bin."),
    ],
    dimensions: Annotated[
        int | None, typer.Option(metavar="N", help="Write dense vectors of this length, such as 768.")
    ] = None,
    measure: Measure = DEFAULT_MEASURE,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="For blend: relatedness or similarity.")] = None,
    vocabulary: _Vocabulary = None,
    lang: Lang = None,
    warehouse: Warehouse = None,
) -> None:
    """Write words' vectors: dense for gensim or a vector database, or else as a scipy sparse matrix.

    Example: wordwalk export vectors --dimensions 768 --output vectors.bin
    """
    options: dict[str, Any] = {} if model is None else {"model": model}
    Index(warehouse).export_vectors(output, measure, dimensions=dimensions, vocabulary=vocabulary, lang=lang, **options)
