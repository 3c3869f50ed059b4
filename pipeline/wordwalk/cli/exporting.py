"""The sub-commands of `export`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import wordwalk
from wordwalk.cli.options import Measure, Warehouse
from wordwalk.export.synonyms import DEFAULT_THRESHOLD, write_synonyms
from wordwalk.files import is_same_file, read_word_list
from wordwalk.measures import DEFAULT_MEASURE
from wordwalk.progress import note

if TYPE_CHECKING:
    from wordwalk.index import Index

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
    if output and output.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".parquet"):
        raise wordwalk.UsageError(f"A synonym file is plain text, which {output.name} does not name. End it in .txt.")
    index = wordwalk.open(warehouse)
    mappings = index.synonyms(threshold, vocabulary=_words(index, vocabulary, output))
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

    index = wordwalk.open(warehouse)
    batches = index.all_neighbors(k, measure, vocabulary=_words(index, vocabulary, output))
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


def _words(index: Index, vocabulary: Path | None, output: Path | None) -> list[str] | None:
    if vocabulary is None:
        return None
    if is_same_file(output, vocabulary):
        raise wordwalk.UsageError(f"Writing over {output} would lose the vocabulary. Give --output another name.")
    words = read_word_list(vocabulary)
    if unknown := [reading.term for reading in index.terms.read_many(words) if reading.key is None]:
        note(f"Left out {len(unknown):,} of {len(words):,} words, which WordNet lacks, such as {unknown[0][:40]!r}.")
    return words
