"""Builds a corpus model: Dask turns its files into Parquet, and SQL counts and weighs."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import dask.threaded
import pyarrow as pa
import pyarrow.parquet as pq

from wordwalk.build.passages import store_passages
from wordwalk.build.recipe import CorpusSettings
from wordwalk.errors import InputError, UsageError
from wordwalk.io.database import Database, literal, parquet_views, read_parquet, sql_files, unglob
from wordwalk.io.files import open_text
from wordwalk.io.progress import progress_bar
from wordwalk.io.records import read_record

LINES = pa.schema({"document": pa.int64(), "piece": pa.int32(), "text": pa.string()})
_PARSED = pa.schema(
    {"document": pa.int64(), "position": pa.int32()}
    | dict.fromkeys(["written", "lemma", "head", "relation"], pa.string())
)
# Positions within a document take 24 bits, and documents within a file 25.
_MAX_LINE = 30_000_000
_DOCUMENT_BITS = 25
_MAX_FILES = 16_000
_BATCH_ROWS = 20_000
# DuckDB holds 2,048 rows at a time with all their words, so a long line is cut into pieces, between two words.
_PIECE = re.compile(r".{1,1000}[^\s,.;，。、]*")
_UNLINKED = {"punct", "root"}
_Row = tuple[Any, ...]
_TABLE_ORDERS = {
    "words": "id",
    "forms": "form",
    "windows": "id, context",
    "dependency_contexts": "context",
    "dependencies": "id, context",
}


def count_corpus(lexicon: Path, files: Sequence[Path], settings: CorpusSettings, folder: Path) -> dict[str, Any]:
    if not 1 <= len(files) <= _MAX_FILES:
        raise UsageError(f"A corpus is 1 to {_MAX_FILES:,} files. Join small files, with a document on each line.")
    parser = settings.parser and _load_parser(settings.parser)
    # The scratch files go into the warehouse, since the system's temporary folder may be small.
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        _stage_files(files, parser, scratch)
        statements = {"terms": parquet_views(lexicon)["terms"]} | sql_files("english", "build/corpus")
        for table, schema in {"lines": LINES, "parsed": _PARSED}.items():
            pq.write_table(schema.empty_table(), scratch / f"{table}-none.parquet")
            statements[table] = f"create view {table} as from {read_parquet([literal(f'{unglob(scratch)}/{table}-*')])}"
        counting = {"window": settings.window, "min_count": settings.min_count}
        with closing(Database(statements, corpus=counting)) as database:
            database.execute(f"set temp_directory = {literal(scratch / 'spilled')}")
            [(tokens, words)] = database.rows("select (select sum(count) from spellings), count(*) from words")
            if not words:
                raise InputError("The corpus has no words that are frequent enough. Check the files and --min-count.")
            for table, order in _TABLE_ORDERS.items():
                database.save(f"from {table} order by {order}", folder / f"{table}.parquet", 65_536)
            [(triples,)] = database.rows("select count(*) // 2 from triples")
            passages = store_passages(database, folder)
    return {"tokens": tokens, "words": words, "triples": triples, "passages": passages}


def stage_file(path: Path, number: int, parser: Any, folder: Path) -> None:
    """Copy a file into Parquet. `number` keeps its documents apart from others'. `parser` is spaCy's, or None."""
    first_id = number << _DOCUMENT_BITS
    if path.name.lower().removesuffix(".gz").endswith((".conllu", ".conll")):
        table, schema, rows = "parsed", _PARSED, _conllu_rows(path, first_id)
    elif parser:
        table, schema, rows = "parsed", _PARSED, _spacy_rows(path, first_id, parser)
    else:
        table, schema, rows = "lines", LINES, _piece_rows(path, first_id)
    with pq.ParquetWriter(folder / f"{table}-{number}.parquet", schema, compression="none") as writer:
        while batch := list(islice(rows, _BATCH_ROWS)):
            writer.write_table(pa.table(list(zip(*batch, strict=True)), schema))


def _stage_files(files: Sequence[Path], parser: Any, scratch: Path) -> None:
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


def _malformed(path: Path, line: int, problem: str) -> InputError:
    return InputError(f"{path}, line {line}: {problem}.")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with open_text(path) as text:
        for number, line in enumerate(iter(lambda: text.readline(_MAX_LINE + 1), ""), 1):
            if len(line) > _MAX_LINE or number >> _DOCUMENT_BITS:
                raise _malformed(path, number, "the line or the file is too long. Split it into several")
            # Files that were joined keep their byte-order marks.
            yield number, line.rstrip("\r\n").removeprefix("\ufeff")


def _piece_rows(path: Path, first_id: int) -> Iterator[_Row]:
    for number, text in _text_lines(path):
        for piece, part in enumerate(_PIECE.findall(text)):
            yield first_id + number, piece, part


def _text_lines(path: Path) -> Iterator[tuple[int, str]]:
    is_json = path.name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))
    for number, text in _lines(path):
        if number < 20 and text.startswith("1\t") and text.count("\t") == 9:
            raise _malformed(path, number, "this looks like CoNLL-U. Name the file .conllu")
        if text.strip():
            yield number, read_record(text, path, number)[1] if is_json else text


def _conllu_rows(path: Path, first_id: int) -> Iterator[_Row]:
    sentence: list[tuple[int, list[str]]] = []
    for number, text in _lines(path):
        if text.startswith("#") or not text.strip():
            yield from _sentence_rows(path, first_id, sentence)
            sentence = []
            continue
        fields = text.split("\t")
        if len(fields) != 10:
            raise _malformed(path, number, f"a word needs 10 fields parted by tabs, not {len(fields)}")
        # Multiword tokens (1-2) and empty nodes (1.1) stand outside the basic tree.
        if fields[0].replace("-", "", 1).replace(".", "", 1).isdecimal() and not fields[0].isdecimal():
            continue
        if fields[0] != str(len(sentence) + 1):
            problem = f"the word's ID must be {len(sentence) + 1}. End each sentence with an empty line"
            raise _malformed(path, number, problem)
        sentence.append((number, fields))
    yield from _sentence_rows(path, first_id, sentence)


def _sentence_rows(path: Path, first_id: int, sentence: list[tuple[int, list[str]]]) -> Iterator[_Row]:
    lemmas = {fields[0]: fields[1] if fields[2] == "_" else fields[2] for _, fields in sentence}
    for position, (number, (word_id, written, _, _, _, _, head, relation, _, _)) in enumerate(sentence):
        if head not in ("0", "_") and (head not in lemmas or head == word_id):
            raise _malformed(path, number, f"the HEAD {head[:10]} must be 0, or another word's ID in this sentence")
        head_lemma = None if relation.lower() in _UNLINKED else lemmas.get(head)
        yield first_id + sentence[0][0], position, written, lemmas[word_id], head_lemma, relation


def _spacy_rows(path: Path, first_id: int, parser: Any) -> Iterator[_Row]:
    def texts() -> Iterable[tuple[str, int]]:
        for number, text in _text_lines(path):
            if len(text) > parser.max_length:
                raise _malformed(path, number, "the line is too long for spaCy. Split it into several")
            yield text, number

    for document, number in parser.pipe(texts(), as_tuples=True, batch_size=64):
        for word in document:
            head = None if word.dep_.lower() in _UNLINKED or word.is_space else word.head.lemma_ or word.head.text
            yield first_id + number, word.i, word.text, word.lemma_ or word.text, head, word.dep_
