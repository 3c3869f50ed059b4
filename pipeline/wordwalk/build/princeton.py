"""The reader of the files that wndb(5) and senseidx(5) describe. Only it knows their offsets and symbols."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.build.lexicon import INTEGER, SOURCE_TABLES, TEXT, TEXTS, store_lexicon, table_of
from wordwalk.build.wordnets import COUNTS, FILE_SUFFIXES, REMEDY, WordNet
from wordwalk.errors import InputError
from wordwalk.io.database import Database, sql_files

_Row = tuple[Any, ...]

# A satellite (s, 5) is an adjective.
_POS_OF_TYPE = {"n": "n", "v": "v", "a": "a", "r": "r", "s": "a"}
_POS_OF_KEY_DIGIT = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)")
_EXAMPLES_START = re.compile(r'[;:,]\s*"|\s+"(?=[^"]*"\s*(?:;|$))')
_QUOTED = re.compile(r'"([^"]+)(?:"|$)')

_ORIGIN = {"file": TEXT, "line": INTEGER}
_SYNSET = {"pos": TEXT, "byte_offset": INTEGER}
_SCHEMAS = {
    "parsed_synsets": _ORIGIN | _SYNSET | {
        "satellite": pa.bool_(), "lexicographer_file": INTEGER, "lemmas": TEXTS,
        "definition": TEXT, "examples": TEXTS, "pointers": TEXTS,
    },
    "parsed_index": _ORIGIN | {"pos": TEXT, "lemma": TEXT, "byte_offsets": pa.list_(INTEGER)},
    "parsed_keys": _ORIGIN | _SYNSET | {"lemma": TEXT, "sense_key": TEXT, "count": INTEGER},
    "parsed_exceptions": _ORIGIN | {"pos": TEXT, "form": TEXT, "lemmas": TEXTS},
}  # fmt: skip


def extract_princeton(wordnet: WordNet, folder: Path) -> dict[str, Any]:
    """Write a WordNet's lexicon to `folder`, and return the facts for the manifest."""
    return store_lexicon(wordnet, *source_tables(wordnet), folder)


def source_tables(wordnet: WordNet) -> tuple[dict[str, pa.Table], dict[str, int]]:
    """The tables that a reader must give, and how many links of each unknown kind were skipped."""
    with closing(Database(sql_files("build/princeton"), version=wordnet.version)) as database:
        for name, table in _parsed_files(wordnet).items():
            database.load(name, table)
        for file, line, problem in database.rows("from faults limit 1"):
            raise _malformed(wordnet, file, line, problem)
        return {name: database.arrow(f"from {name}") for name in SOURCE_TABLES}, dict(
            database.rows("from skipped_links")
        )


def _malformed(wordnet: WordNet, file: str, line: int, problem: str) -> InputError:
    return InputError(f"{wordnet.location}/{file}, line {line}: {problem}. {REMEDY}")


def _parsed_files(wordnet: WordNet) -> dict[str, pa.Table]:
    rows: dict[str, list[_Row]] = {name: [] for name in _SCHEMAS}
    for pos, suffix in FILE_SUFFIXES.items():
        rows["parsed_synsets"] += _parse(wordnet, f"data.{suffix}", _synset, pos)
        rows["parsed_index"] += _parse(wordnet, f"index.{suffix}", _index_entry, pos)
        rows["parsed_exceptions"] += _parse(wordnet, f"{suffix}.exc", _exception, pos)
    rows["parsed_keys"] += _parse(wordnet, "index.sense", _sense_key, "")
    if COUNTS in wordnet.files:
        carried = {key: count for _, _, key, count in _parse(wordnet, COUNTS, _count, "")}
        rows["parsed_keys"] = [(*row[:-1], carried.get(row[-2].lower(), 0)) for row in rows["parsed_keys"]]
    if not rows["parsed_synsets"]:
        raise _malformed(wordnet, "data.noun", 1, "there are no synsets")
    return {name: table_of(rows[name], columns) for name, columns in _SCHEMAS.items()}


def _parse(wordnet: WordNet, file: str, parse_line: Callable[[str, str], _Row], pos: str) -> Iterator[_Row]:
    for number, raw in enumerate(wordnet.files[file].splitlines(), 1):
        if raw.startswith(b"  ") or not raw.strip():
            continue
        try:
            yield (file, number, *parse_line(raw.decode("utf-8-sig"), pos))
        except IndexError, KeyError:
            raise _malformed(wordnet, file, number, "a field is missing or of an unknown type") from None
        except ValueError as error:
            raise _malformed(wordnet, file, number, str(error)) from None


def _number(field: str, base: int = 10) -> int:
    if not (field.isascii() and field.isalnum() and len(field) <= 9 and (base == 16 or field.isdigit())):
        raise ValueError(f"{field[:20]!r} stands where a number should")
    return int(field, base)


def _synset(line: str, pos: str) -> _Row:
    head, bar, gloss = line.partition("|")
    fields = head.split()
    lemmas_end = 4 + 2 * _number(fields[3], 16)
    pointer_fields = 4 * _number(fields[lemmas_end])
    pointers = fields[lemmas_end + 1 : lemmas_end + 1 + pointer_fields]
    if not bar or len(pointers) != pointer_fields or lemmas_end == 4:
        raise ValueError("the synset is cut short")
    if _POS_OF_TYPE[fields[2]] != pos:
        raise ValueError(f"a synset of type {fields[2]} does not belong in this file")
    lemmas = fields[4:lemmas_end:2]
    if pos == "a":
        lemmas = [POSITION_MARKER.sub("", lemma) for lemma in lemmas]
    examples_start = _EXAMPLES_START.search(gloss) if '"' in gloss else None
    cut = examples_start.start() if examples_start else len(gloss)
    definition, examples = gloss[:cut].strip("; "), _QUOTED.findall(gloss[cut:].rstrip())
    return (pos, _number(fields[0]), fields[2] == "s", _number(fields[1]), lemmas, definition, examples, pointers)


def _index_entry(line: str, pos: str) -> _Row:
    fields = line.split()
    offsets = fields[6 + _number(fields[3]) :]
    if len(offsets) != _number(fields[2]):
        raise ValueError(f"{fields[2]} synsets are announced, but {len(offsets)} are listed")
    return pos, fields[0].lower(), [_number(offset) for offset in offsets]


def _sense_key(line: str, _: str) -> _Row:
    fields = line.split()
    lemma, _, position = fields[0].rpartition("%")
    return _POS_OF_KEY_DIGIT[position[0]], _number(fields[1]), lemma.lower(), _plain_key(fields[0]), _number(fields[3])


def _count(line: str, _: str) -> _Row:
    key, _, count = line.split()
    return _plain_key(key).lower(), _number(count)


def _plain_key(key: str) -> str:
    """A satellite's key is written with and without the position marker of its head."""
    lemma, _, position = key.rpartition("%")
    return f"{lemma}%{POSITION_MARKER.sub('', position)}" if "(" in position else key


def _exception(line: str, pos: str) -> _Row:
    form, *lemmas = line.lower().split()
    if not lemmas:
        raise ValueError("the form has no base form")
    return pos, form, lemmas
