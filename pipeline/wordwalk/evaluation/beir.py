"""Reads a judged collection in BEIR's layout."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from wordwalk.errors import InputError
from wordwalk.io.files import open_text
from wordwalk.io.records import read_record
from wordwalk.tables.columns import plain
from wordwalk.tables.delimited import SAMPLE_ROWS, TextFile

MAX_DOCUMENTS = 1_000_000
_LAYOUT = "A collection is a folder with corpus.jsonl, queries.jsonl and qrels/test.tsv."
_HEADINGS = [re.compile(name) for name in ("q(uery)?(id)?", "(corpus|doc|document)(id)?", "score|grade|rel(evance)?")]
_MAX_GRADE = 100


class Judged(NamedTuple):
    corpus: Path
    documents: dict[str, str]
    # Only the queries that have a relevant document.
    queries: dict[str, str]
    # For each of those, the grade of each document that was judged.
    grades: dict[str, dict[str, int]]


def read_judged(folder: Path) -> Judged:
    corpus, asked, qrels = (_file(folder, name) for name in ("corpus.jsonl", "queries.jsonl", "qrels/test.tsv"))
    queries = _texts(asked)
    grades: dict[str, dict[str, int]] = {}
    for query, document, grade in _judgements(qrels):
        grades.setdefault(query, {})[document] = grade
    grades = {query: judged for query, judged in grades.items() if max(judged.values()) > 0}
    if lacking := [query for query in grades if query not in queries]:
        raise InputError(f"{qrels} judges the query {lacking[0][:40]!r}, which {asked} lacks. Give both the same ids.")
    documents = _texts(corpus)
    if not any(document in documents for judged in grades.values() for document in judged if judged[document] > 0):
        raise InputError(
            f"{qrels} calls no document of {corpus} relevant. Write a query's id, a document's and a grade."
        )
    return Judged(corpus, documents, {query: queries[query] for query in grades}, grades)


def _file(folder: Path, name: str) -> Path:
    for path in (folder / name, folder / f"{name}.gz"):
        if path.is_file():
            return path
    raise InputError(f"There is no {folder / name}. {_LAYOUT}")


def _texts(path: Path) -> dict[str, str]:
    """Each record's title and text, by its id."""
    texts: dict[str, str] = {}
    with open_text(path) as lines:
        for number, line in ((number, line) for number, line in enumerate(lines, 1) if line.strip()):
            name, text = read_record(line, path, number)
            if name is None or name in texts:
                raise InputError(f"{path}, line {number}: give each record an `_id` of its own.")
            if len(texts) == MAX_DOCUMENTS:
                raise InputError(f"{path} has over {MAX_DOCUMENTS:,} records. Evaluate on a part of the collection.")
            texts[name] = text
    return texts


def _judgements(path: Path) -> Iterator[tuple[str, str, int]]:
    """A header may order the columns as it likes. Without one they are BEIR's three, or TREC's four."""
    rows = TextFile(path).rows()
    head = list(islice(rows, SAMPLE_ROWS))
    start, places = 0, [0, 2, 3] if head and len(head[0][1]) == 4 else [0, 1, 2]
    for row, (_, cells) in enumerate(head):
        named = [[place for place, cell in enumerate(cells) if name.fullmatch(plain(cell))] for name in _HEADINGS]
        if all(named):
            start, places = row + 1, [found[0] for found in named]
            break
    for line, cells in chain(head[start:], rows):
        try:
            query, document, grade = (cells[place].strip() for place in places)
            if not (query and document and float(grade).is_integer() and abs(float(grade)) <= _MAX_GRADE):
                raise ValueError
        except IndexError, ValueError:
            raise InputError(
                f"{path}, line {line}: write a query-id, a corpus-id and a whole score of up to {_MAX_GRADE}."
            ) from None
        yield query, document, int(float(grade))
