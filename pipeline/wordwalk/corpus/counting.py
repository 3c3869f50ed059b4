"""Builds a corpus model: Dask reads the files, and SQL counts and weighs."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import dask.threaded
import pyarrow.parquet as pq

from wordwalk.corpus.reading import LINES, MAX_FILES, PARSED, stage_file
from wordwalk.database import Database, parquet_views, sql_files
from wordwalk.errors import InputError, UsageError
from wordwalk.progress import progress_bar
from wordwalk.quoting import literal, read_parquet, unglob

MAX_WINDOW = 100
_TABLES = {
    "words": "id",
    "forms": "form",
    "windows": "id, context",
    "dependency_contexts": "context",
    "dependencies": "id, context",
}


@dataclass(frozen=True)
class CorpusSettings:
    window: int = 5
    # None is 1 for a small corpus, rising to 5 at a million words.
    min_count: int | None = None
    # The spaCy pipeline that parses plain text, for the dependency measure.
    parser: str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.window, int) and 1 <= self.window <= MAX_WINDOW):
            raise UsageError(f"The window must be from 1 to {MAX_WINDOW} words, not {self.window}.")
        if self.min_count is not None and not (isinstance(self.min_count, int) and 1 <= self.min_count < 2**31):
            raise UsageError(f"The least count must be a whole number from 1 up, not {self.min_count}.")


def count_corpus(lexicon: Path, files: Sequence[Path], settings: CorpusSettings, folder: Path) -> dict[str, Any]:
    if not 1 <= len(files) <= MAX_FILES:
        raise UsageError(f"A corpus is 1 to {MAX_FILES:,} files. Join small files, with a document on each line.")
    parser = settings.parser and _load_parser(settings.parser)
    # Beside the warehouse, since the system's temporary folder may be small.
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        _stage(files, parser, scratch)
        statements = {"terms": parquet_views(lexicon)["terms"]} | sql_files("terms", "corpus")
        for table, schema in {"lines": LINES, "parsed": PARSED}.items():
            pq.write_table(schema.empty_table(), scratch / f"{table}-none.parquet")
            statements[table] = f"create view {table} as from {read_parquet([literal(f'{unglob(scratch)}/{table}-*')])}"
        with closing(
            Database(statements, corpus={"window": settings.window, "min_count": settings.min_count})
        ) as database:
            database.execute(f"set temp_directory = {literal(scratch / 'spilled')}")
            [(tokens, words)] = database.rows("select (select sum(count) from spellings), count(*) from words")
            if not words:
                raise InputError("The corpus has no words that are frequent enough. Check the files and --min-count.")
            for table, order in _TABLES.items():
                database.save(f"from {table} order by {order}", folder / f"{table}.parquet", 65_536)
            [(triples,)] = database.rows("select count(*) // 2 from triples")
    return {"tokens": tokens, "words": words, "triples": triples}


def _stage(files: Sequence[Path], parser: Any, scratch: Path) -> None:
    with progress_bar("Reading", "files", len(files)) as bar:

        def read(number: int) -> None:
            stage_file(files[number], number, parser, scratch)
            bar.update()

        tasks = {f"read-{number}": (read, number) for number in range(len(files))}
        # One spaCy pipeline must not serve two threads.
        dask.threaded.get(tasks, list(tasks), num_workers=1 if parser else None)


def _load_parser(name: str) -> Any:
    try:
        import spacy
    except ImportError:
        raise InputError("Parsing needs spaCy. In wordwalk's checkout, run: pip install '.[parse]'") from None
    try:
        return spacy.load(name, exclude=["ner"])
    except OSError:
        raise InputError(f"spaCy has no pipeline {name}. Run: python -m spacy download {name}") from None
