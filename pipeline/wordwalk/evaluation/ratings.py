"""Reads files of word pairs that people rated."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import InputError
from wordwalk.evaluation.statistics import MIN_PAIRS
from wordwalk.tables.columns import NUMBER, column, holds, is_pos_column, plain, tag_columns, term_columns
from wordwalk.tables.delimited import is_filled
from wordwalk.tables.pairs import language_array, narrowed_array, tagged_pairs, text_array
from wordwalk.tables.sources import Table, open_table

_MAX_PAIRS = 200_000
_RATING_NAMES = [
    "score", "rating", "human", "humanmean", "mean", "similarity", "sim", "relatedness", "simlex999", "gold",
]  # fmt: skip
_COUNTER_NAME = re.compile(r"|.*id|nr|no|num|number|index|row|pair|rank|unnamed0")
_TAGGED = re.compile(r"(.+)-([nvj])")


@dataclass(frozen=True)
class RatedSet:
    name: str
    firsts: pa.Array
    seconds: pa.Array
    ratings: NDArray[np.float64]
    # Each subset, such as dev or test, is a mask over the pairs. Its key is its full name, such as men3000-dev.
    subsets: dict[str, NDArray[np.bool_]]

    def parts(self) -> dict[str, NDArray[np.bool_]]:
        return {self.name: np.ones(len(self.ratings), bool)} | self.subsets

    def narrowed(self, pos: str | None, lang: str | None = None) -> RatedSet:
        firsts, seconds = (
            narrowed_array(language_array(terms, None, lang), None, pos) for terms in (self.firsts, self.seconds)
        )
        return RatedSet(self.name, firsts, seconds, self.ratings, self.subsets)


def read_rated(path: Path, name: str | None = None) -> RatedSet:
    """Two columns of words and one of ratings, with parts of speech and a split if the file has them."""
    table = open_table(path, rated=True)
    name = name or path.stem
    if len(table.names) < 3:
        raise InputError(f"{table.source} has only two columns. Give it three: word1, word2 and score.")
    rating = _rating_column(table)
    terms, tags = _term_columns(table, rating)
    lines: list[int] = []
    batches = []
    for batch_lines, batch in table.batches:
        lines += batch_lines
        batches.append(batch)
        if len(lines) > _MAX_PAIRS:
            raise InputError(f"{table.source} has over {_MAX_PAIRS:,} rated pairs. Evaluate on a sample of them.")
    if len(lines) < MIN_PAIRS:
        raise InputError(f"{table.source} has {len(lines)} rated pairs. A correlation needs at least {MIN_PAIRS}.")
    rows = pa.Table.from_batches(batches)
    tag_arrays = {name: text_array(rows[place]) for name, place in tags.items()}
    firsts, seconds, problems = tagged_pairs(
        [_untagged(text_array(rows[term])) for term in terms], tag_arrays, None, None
    )
    for line, problem in zip(lines, problems.to_pylist() if problems else [], strict=False):
        if problem:
            raise InputError(f"{table.source}, line {line}: {problem}. Use n, v, a or r.")
    # Such a row is a total or a remark, and would pass for a pair that has no score. One that names its languages is a
    # pair of which one word was not translated.
    languages = tag_arrays["lang2"].to_pylist() if "lang2" in tag_arrays else [None] * len(lines)
    for line, language, *pair in zip(lines, languages, firsts.to_pylist(), seconds.to_pylist(), strict=True):
        if not (any if is_filled(language) else all)(map(is_filled, pair)):
            raise InputError(f"{table.source}, line {line}: a word is missing. Complete the pair, or delete the row.")
    subsets = {}
    if "split" in (names := [plain(name) for name in table.names]):
        splits = np.array([plain(cell) for cell in rows[names.index("split")].to_pylist()])
        subsets = {f"{name}-{split}": splits == split for split in sorted(set(splits) - {""})}
    return RatedSet(name, firsts, seconds, _ratings(rows[rating].to_pylist(), lines, table.source), subsets)


def read_several(paths: Sequence[Path]) -> list[RatedSet]:
    """Each set is named after its file, or by its whole path where names would be confused."""
    paths = list(dict.fromkeys(paths))
    sets = [read_rated(path) for path in paths]
    uses = Counter(name for rated in sets for name in rated.parts())
    return [
        read_rated(path, str(path)) if any(uses[name] > 1 for name in rated.parts()) else rated
        for path, rated in zip(paths, sets, strict=True)
    ]


def joined(name: str, splits: Sequence[RatedSet]) -> RatedSet:
    """One set from the files of its splits, which become its subsets."""
    owners = np.repeat(np.arange(len(splits)), [len(split.ratings) for split in splits])
    return RatedSet(
        name,
        pa.concat_arrays([split.firsts for split in splits]),
        pa.concat_arrays([split.seconds for split in splits]),
        np.concatenate([split.ratings for split in splits]),
        {split.name: owners == place for place, split in enumerate(splits)},
    )


def _rating_column(table: Table) -> int:
    names = [plain(name) for name in table.names]
    for known in _RATING_NAMES:
        if known in names and holds(NUMBER, column(table.sample, names.index(known)), 0.1):
            return names.index(known)
    numeric = [
        place
        for place, name in enumerate(names)
        if holds(NUMBER, column(table.sample, place)) and not _COUNTER_NAME.fullmatch(name)
    ]
    if len(numeric) != 1:
        problem = "several columns of numbers" if numeric else "no column of ratings"
        raise InputError(f"{table.source} has {problem}. Head its columns word1, word2 and score.")
    return numeric[0]


def _term_columns(table: Table, rating: int) -> tuple[list[int], dict[str, int]]:
    # Without a header, the published sets put the words first, then any part of speech, then the rating.
    if not table.has_header and rating == 3 and is_pos_column(column(table.sample, 2)):
        return [0, 1], {"pos": 2}
    if not table.has_header and rating == 2:
        return [0, 1], {}
    try:
        terms = term_columns(table.names, table.sample, table.source)
        return terms, tag_columns(table.names, terms)
    except InputError:
        raise InputError(f"The words of {table.source} are not evident. Head their columns word1 and word2.") from None


def _untagged(terms: pa.Array) -> pa.Array:
    """MEN writes `berry-n` for berry#n."""
    matches = [_TAGGED.fullmatch((term or "").strip().lower()) for term in terms.to_pylist()]
    tagged = [f"{match[1]}#{match[2].replace('j', 'a')}" for match in matches if match]
    return pa.array(tagged) if len(tagged) == len(terms) else terms


def _ratings(cells: Sequence[object], lines: Sequence[int], source: str) -> NDArray[np.float64]:
    texts = [str(cell).strip().replace("−", "-").removesuffix("%") for cell in cells]
    # A comma is a decimal mark unless it could as well part thousands.
    commas = [text for text in texts if "," in text]
    decimal_comma = not any("." in text for text in texts) and not holds(re.compile(r"-?[1-9]\d{0,2},\d{3}"), commas, 1)
    ratings = []
    for text, line in zip(texts, lines, strict=True):
        try:
            ratings.append(float(text.replace(",", ".") if decimal_comma else text))
        except ValueError:
            ratings.append(math.nan)
        if not abs(ratings[-1]) < 1e100:
            raise InputError(f"{source}, line {line}: the rating {text[:20]!r} is not clear. Write it like 3.5.")
    return np.array(ratings)
