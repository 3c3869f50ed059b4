"""Terms from lists, Arrow and DataFrames, as Arrow text."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from typing import Any

import pyarrow as pa

from wordwalk.errors import UsageError
from wordwalk.query.terms import narrowed, part_of_speech


def text_array(values: Any) -> pa.Array:
    """Numbers count as words, since `1` is one. None and NaN are missing."""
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
    except (pa.ArrowException, UnicodeError) as error:
        raise UsageError(f"Terms must be text ({error}). Convert them with str.") from None


def narrowed_array(terms: pa.Array, pos_column: pa.Array | None, pos: str | None) -> pa.Array:
    """Terms narrowed by their row's part of speech, or where the row has none, by `pos`."""
    if pos_column is None and pos is None:
        return terms
    names = [None] * len(terms) if pos_column is None else pos_column.to_pylist()
    chosen = {
        name: part_of_speech(name) if name and name.strip() else pos and part_of_speech(pos) for name in set(names)
    }
    rows = zip(terms.to_pylist(), names, strict=True)
    return pa.array([term and narrowed(term, chosen[name]) for term, name in rows], pa.string())


def pair_arrays(pairs: Any, pos: str | None = None) -> tuple[pa.Array, pa.Array]:
    """The two columns of terms in a sequence of pairs, an Arrow table or a DataFrame."""
    columns = _named_columns(pairs)
    if columns is None:
        rows = list(pairs) if isinstance(pairs, Iterable) else [pairs]
        kinds = set(map(type, rows))
        if any(issubclass(kind, str | dict) or not issubclass(kind, Sized) for kind in kinds) or set(map(len, rows)) - {
            2
        }:
            raise UsageError("Pass pairs of terms, such as [('dog', 'cat')], or a table with word1 and word2.")
        columns = {"word1": [row[0] for row in rows], "word2": [row[1] for row in rows]}
    names = ["word1", "word2"] if {"word1", "word2"} <= columns.keys() else list(columns)
    if len(names) != 2 or (names != ["word1", "word2"] and "id" in names):
        raise UsageError(f"Of the columns {', '.join(names)}, name the terms word1 and word2, or pass only those two.")
    firsts, seconds = (
        narrowed_array(text_array(columns[name]), text_array(columns[tag]) if tag in columns else None, pos)
        for name, tag in zip(names, ("pos1", "pos2"), strict=True)
    )
    if len(firsts) != len(seconds):
        raise UsageError("The two columns of terms differ in length. Give one of each for every pair.")
    return firsts, seconds


def _named_columns(table: Any) -> dict[str, Any] | None:
    if isinstance(table, dict):
        return {str(name).lower(): column for name, column in table.items()}
    if isinstance(table, pa.Table | pa.RecordBatch):
        return {name.lower(): table[name] for name in table.schema.names}
    if hasattr(table, "columns"):
        return {str(name).lower(): table[name] for name in table.columns}
    return None
