"""Pairs of terms from lists, Arrow and DataFrames, as Arrow text."""

import os
from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from wordwalk.errors import UsageError
from wordwalk.io.files import read_word_list
from wordwalk.lexicon.english import PARTS_OF_SPEECH
from wordwalk.lexicon.languages import checked_tag, in_language
from wordwalk.lexicon.reading import REASONS
from wordwalk.lexicon.terms import narrowed, part_of_speech
from wordwalk.tables.columns import TAG_COLUMNS


class Pairs(NamedTuple):
    firsts: pa.Array
    seconds: pa.Array
    # This says why a row has no score under any measure. It is None if the table has no tags that could be wrong.
    problems: pa.Array | None


def text_array(values: Any) -> pa.Array:
    """Terms as Arrow text. Numbers count as words, since `1` is one. None and NaN are missing."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise UsageError("Pass a list of terms, such as ['dog', 'cat'].")
    if isinstance(values, pa.ChunkedArray):
        values = values.combine_chunks()
    elif not isinstance(values, pa.Array):
        values = list(values)
    try:
        try:
            array = values if isinstance(values, pa.Array) else pa.array(values, pa.string(), from_pandas=True)
        except pa.ArrowTypeError:
            array = pa.array([str(v) if isinstance(v, int | float) and v == v else v for v in values], from_pandas=True)
        return array.cast(pa.string())
    except (pa.ArrowException, UnicodeError, TypeError) as error:
        raise UsageError(f"Terms must be text ({error}). Convert them with str.") from None


def narrowed_array(terms: pa.Array, tags: pa.Array | None, pos: str | None) -> pa.Array:
    """Terms narrowed by their row's part of speech, or where the row has none, by `pos`."""
    if tags is None and pos is None:
        return terms
    fallback = pos and part_of_speech(pos)
    names = [None] * len(terms) if tags is None else tags.to_pylist()
    chosen = {name: PARTS_OF_SPEECH.get((name or "").strip().lower(), fallback) for name in set(names)}
    rows = zip(terms.to_pylist(), names, strict=True)
    return pa.array([term and narrowed(term, chosen[name]) for term, name in rows], pa.string())


def language_array(terms: pa.Array, tags: pa.Array | None, lang: str | None) -> pa.Array:
    """Terms in their row's language, or where the row has none, in `lang`."""
    if checked_tag(lang) is None and tags is None:
        return terms
    rows = zip(terms.to_pylist(), [None] * len(terms) if tags is None else tags.to_pylist(), strict=True)
    named = cache(lambda term, tag: term and in_language(term, (tag or "").strip() or lang))
    return pa.array(list(starmap(named, rows)), pa.string())


def tagged_pairs(terms: Sequence[pa.Array], tags: Mapping[str, pa.Array], pos: str | None, lang: str | None) -> Pairs:
    """The array form of the `tagged_pairs` macro. `tags` holds whichever of TAG_COLUMNS the table has."""
    terms = [language_array(side, tags.get(name), lang) for side, name in zip(terms, ("lang1", "lang2"), strict=True)]
    if not any(name.startswith("pos") for name in tags):
        return Pairs(narrowed_array(terms[0], None, pos), narrowed_array(terms[1], None, pos), None)
    import pyarrow.compute as pc

    def tags_in(name: str, no_tag: str) -> pa.Array:
        column = pc.utf8_trim(tags[name], " ") if name in tags else pa.nulls(len(terms[0]), pa.string())
        return pc.if_else(pc.match_substring_regex(column, no_tag), None, column)

    # A whole number in the column pos is a position, not a tag.
    sides = [pc.coalesce(tags_in(name, "^$"), tags_in("pos", r"^(\d+(\.0)?)?$")) for name in ("pos1", "pos2")]
    problems = []
    for side in sides:
        encoded = side.dictionary_encode()
        names = encoded.dictionary.to_pylist()
        reasons = [None if name.lower() in PARTS_OF_SPEECH else REASONS["tag"].format(name[:20]) for name in names]
        problems.append(pa.array(reasons, pa.string()).take(encoded.indices))
    firsts, seconds = (narrowed_array(column, side, pos) for column, side in zip(terms, sides, strict=True))
    return Pairs(firsts, seconds, pc.coalesce(*problems))


def table_pairs(
    table: pa.Table, terms: Sequence[int], tags: Mapping[str, int], pos: str | None, lang: str | None
) -> Pairs:
    """The pairs in a table whose columns of terms and of tags have been found."""
    columns = {name: text_array(table[place]) for name, place in tags.items()}
    return tagged_pairs([text_array(table[place]) for place in terms], columns, pos, lang)


def pair_arrays(pairs: Any, pos: str | None = None, lang: str | None = None) -> Pairs:
    """The terms in a sequence of pairs or records, an Arrow table or a DataFrame."""
    columns = _named_columns(pairs)
    if columns is None:
        columns = _columns_of_rows(list(pairs) if isinstance(pairs, Iterable) else [pairs])
    tags = {name: text_array(columns.pop(name)) for name in TAG_COLUMNS if name in columns and len(columns) > 2}
    names = ["word1", "word2"] if {"word1", "word2"} <= columns.keys() else list(columns)
    if len(names) != 2 or (names != ["word1", "word2"] and "id" in names):
        raise UsageError(f"Of the columns {', '.join(names)}, name the terms word1 and word2, or pass only those two.")
    terms = [text_array(columns[name]) for name in names]
    if len(set(map(len, [*terms, *tags.values()]))) > 1:
        raise UsageError("The columns differ in length. Give a value of each for every pair.")
    return tagged_pairs(terms, tags, pos, lang)


def _columns_of_rows(rows: list[Any]) -> dict[str, Any]:
    """Rows are all pairs, or all records with word1 and word2."""
    kinds = set(map(type, rows))
    if kinds == {dict} and {"word1", "word2"} <= (names := set().union(*rows)):
        return {name: [row.get(name) for row in rows] for name in ("word1", "word2", *TAG_COLUMNS) if name in names}
    are_sequences = all(issubclass(kind, Sized) and not issubclass(kind, str | dict) for kind in kinds)
    if not are_sequences or set(map(len, rows)) - {2}:
        raise UsageError("Pass pairs of terms, such as [('dog', 'cat')], or a table with word1 and word2.")
    return {"word1": [row[0] for row in rows], "word2": [row[1] for row in rows]}


def listed_vocabulary(vocabulary: Any) -> list[str] | None:
    """The words of a vocabulary, which may be given as the Path of a file."""
    if isinstance(vocabulary, os.PathLike):
        return read_word_list(Path(vocabulary))
    return None if vocabulary is None else list(text_array(vocabulary).fill_null("").to_pylist())


def _named_columns(table: Any) -> dict[str, Any] | None:
    if isinstance(table, dict):
        return {str(name).lower(): column for name, column in table.items()}
    if isinstance(table, pa.Table | pa.RecordBatch):
        return {name.lower(): table[name] for name in table.schema.names}
    if hasattr(table, "columns"):
        return {str(name).lower(): table[name] for name in table.columns}
    return None
