"""The sub-commands of `export`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import wordwalk
from wordwalk.cli.options import Measure, Warehouse
from wordwalk.export.synonyms import DEFAULT_THRESHOLD, write_synonyms
from wordwalk.files import read_word_list
from wordwalk.measures import DEFAULT_MEASURE
from wordwalk.progress import note

Vocabulary = Annotated[Path | None, typer.Option(metavar="FILE", help="Only these words, one on each line.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")]


def synonyms(
    output: Output = None,
    threshold: Annotated[float, typer.Option(help="The least similarity, from 0 to 1.")] = DEFAULT_THRESHOLD,
    vocabulary: Vocabulary = None,
    warehouse: Warehouse = None,
) -> None:
    """Write a synonym file for Solr, Elasticsearch or OpenSearch.

    Example: wordwalk export synonyms --vocabulary words.txt --output synonyms.txt
    """
    mappings = wordwalk.open(warehouse).synonyms(threshold, vocabulary=vocabulary and read_word_list(vocabulary))
    write_synonyms(output, mappings)
    note(f"Words with synonyms: {len(mappings):,}")


def neighbors(
    output: Output = None,
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many for each word, up to 50.")] = 10,
    measure: Measure = DEFAULT_MEASURE,
    vocabulary: Vocabulary = None,
    warehouse: Warehouse = None,
) -> None:
    """Write every word's neighbours as Parquet, CSV or TSV.

    Example: wordwalk export neighbors -k 20 --output neighbors.parquet
    """
    import pyarrow as pa

    from wordwalk.tables.writing import write_tables

    batches = wordwalk.open(warehouse).all_neighbors(k, measure, vocabulary=vocabulary and read_word_list(vocabulary))
    write_tables(output, batches.schema, (pa.table(batch) for batch in batches))


def vectors(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .npz file.")],
    measure: Measure = DEFAULT_MEASURE,
    vocabulary: Vocabulary = None,
    warehouse: Warehouse = None,
) -> None:
    """Write words' vectors as a scipy sparse matrix. All words take gigabytes.

    Example: wordwalk export vectors --vocabulary words.txt --output vectors.npz
    """
    from wordwalk.export.vectors import write_vectors

    words = read_word_list(vocabulary) if vocabulary else None
    write_vectors(output, wordwalk.open(warehouse).session, words, measure)
