"""Reads a file of the user's own terms: a table of terms, relations and targets, or a synonym file in Solr's format."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wordwalk.errors import InputError
from wordwalk.io.files import open_text
from wordwalk.lexicon.reading import MAX_TERM_LENGTH
from wordwalk.tables.columns import named_columns, plain
from wordwalk.tables.delimited import SAMPLE_ROWS
from wordwalk.tables.pairs import text_array
from wordwalk.tables.sources import OTHER_SPREADSHEETS, PARQUET, WORKBOOKS, open_table

SAME, KIND, PART, RELATED, OPPOSITE, DEFINED, MEANS = RELATIONS = (
    "same as", "kind of", "part of", "related to", "opposite of", "defined as", "means",
)  # fmt: skip
# A member of a line of Solr's stands in a list of equals, or on one side of an arrow. It has no target.
EQUAL, MAPPED_FROM, MAPPED_TO = SOLR_ROLES = "equal", "mapped from", "mapped to"
MAX_ROWS, MAX_DEFINITION, MAX_SYNONYMS = 1_000_000, 2000, 200
_COLUMNS = ["term", "relation", "target"]
_SPELLINGS = {plain(relation): relation for relation in RELATIONS} | {
    "synonym": SAME, "synonymof": SAME, "isa": KIND, "typeof": KIND, "related": RELATED, "opposite": OPPOSITE,
    "antonym": OPPOSITE, "antonymof": OPPOSITE, "definition": DEFINED,
}  # fmt: skip
_HEADINGS = {*_COLUMNS, "word", "synonym", "synonyms", "definition"}
_SOLR_PIECE = re.compile(r"\\(.)|(=>|,)|([^\\,=]+|.)")


class Row(NamedTuple):
    line: int
    term: str
    relation: str
    target: str


def read_own_terms(path: Path) -> list[Row]:
    if not path.is_file():
        raise InputError(f"{path} is not a file. Name a table of terms, or a synonym file.")
    rows = list(islice(_table_rows(path) if _is_table(path) else _solr_rows(path), MAX_ROWS + 1))
    if not rows:
        raise InputError(f"{path} holds no terms. Write a term, a relation and a target on each line.")
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path} has over {MAX_ROWS:,} rows or synonyms. Keep those that are searched for.")
    for line, term, relation, target in rows:
        if not any(map(str.isalnum, term)) or (not target and relation in RELATIONS):
            raise InputError(f"{path}, line {line}: a term or a target is missing. Fill it in, or delete it.")
        if len(term) > MAX_TERM_LENGTH or len(target) > (MAX_DEFINITION if relation == DEFINED else MAX_TERM_LENGTH):
            raise InputError(
                f"{path}, line {line}: a term has at most {MAX_TERM_LENGTH} characters, "
                f"and a definition {MAX_DEFINITION:,}. Shorten it."
            )
    return rows


def _is_table(path: Path) -> bool:
    """A table has a header, or relations in most rows. Solr's format has no header, and parts words only by commas."""
    if path.suffix.lower() in (*WORKBOOKS, *PARQUET, *OTHER_SPREADSHEETS):
        return True
    with open_text(path) as text:
        lines = [line.strip() for line in islice(text, SAMPLE_ROWS) if re.match(r"\s*[^\s#]", line)]
    rows = [set(map(plain, re.split("[\t,;|]", line))) for line in lines if "=>" not in line]
    if any(set(_COLUMNS) <= cells for cells in rows) or (rows and len(rows[0] & _HEADINGS) > 1):
        return True
    is_parted_otherwise = any(re.search(r"[^\s,]\s*[\t;|]\s*[^\s,]", line) for line in lines if "=>" not in line)
    return is_parted_otherwise or 2 * sum(bool(cells & _SPELLINGS.keys()) for cells in rows) >= max(len(lines), 1)


def _table_rows(path: Path) -> Iterator[Row]:
    table = open_table(path, _COLUMNS)
    is_named = set(_COLUMNS) <= set(map(plain, table.names))
    if not is_named and len(table.names) != 3:
        raise InputError(
            f"{path} has {len(table.names)} columns. Name three of them term, relation and target, "
            "and put quotes around a definition that holds a comma."
        )
    places = named_columns(table.names, _COLUMNS, table.source) if is_named else range(3)
    for lines, batch in table.batches:
        columns = (text_array(batch[place]).fill_null("").to_pylist() for place in places)
        for line, *cells in zip(lines, *columns, strict=True):
            term, relation, target = (" ".join(cell.split()) for cell in cells)
            is_comment = term.startswith("#") and not relation
            if any((term, relation, target)) and not is_comment and list(map(plain, cells)) != _COLUMNS:
                yield Row(line, term, _relation(relation, f"{path}, line {line}"), target)


def _relation(written: str, where: str) -> str:
    if (spelling := plain(written)) in _SPELLINGS:
        return _SPELLINGS[spelling]
    guess = "".join(f"Did you mean `{_SPELLINGS[near]}`? " for near in get_close_matches(spelling[:40], _SPELLINGS, 1))
    raise InputError(f"{where}: there is no relation {written[:40]!r}. {guess}Choose from: {', '.join(RELATIONS)}.")


def _solr_rows(path: Path) -> Iterator[Row]:
    with open_text(path) as text:
        for number, line in enumerate(map(str.strip, text), 1):
            if line.startswith("#"):
                continue
            written = [[""]]
            for escaped, mark, piece in _SOLR_PIECE.findall(line):
                if mark == "=>":
                    written.append([""])
                elif mark:
                    written[-1].append("")
                else:
                    written[-1][-1] += escaped or piece
            sides = [
                [" ".join(term.strip().strip('"').split()) for term in side if term.strip(' "')] for side in written
            ]
            if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
                raise InputError(f"{path}, line {number}: a mapping has one =>, with terms on both sides. Mend it.")
            if sum(map(len, sides)) > MAX_SYNONYMS:
                raise InputError(f"{path}, line {number}: a line has at most {MAX_SYNONYMS} synonyms. Split it.")
            for side, role in zip(sides, [EQUAL] if len(sides) == 1 else [MAPPED_FROM, MAPPED_TO], strict=True):
                yield from (Row(number, term, role, "") for term in side)
