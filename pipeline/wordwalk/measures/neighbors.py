"""The words closest to a term: from the stored list where that is enough, else by scoring every word."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordwalk.errors import UsageError
from wordwalk.lexicon.terms import Reading, Tokens
from wordwalk.measures.measure import Ranked, Scorer

MAX_NEIGHBORS = 1_000_000


class Neighbor(NamedTuple):
    word: str
    score: float
    antonym: bool


def closest_words(
    scorer: Scorer, reading: Reading, k: int, pos: str | None = None, antonyms: bool = True, *, scan: bool = True
) -> list[Neighbor]:
    """The array form of the `neighbors` macro. Without `scan`, there are only as many as are stored."""
    if not isinstance(k, int | np.integer) or isinstance(k, bool) or not 0 <= k <= MAX_NEIGHBORS:
        raise UsageError(f"k must be a whole number from 0 to {MAX_NEIGHBORS:,}, not {k}.")
    if not isinstance(antonyms, bool | np.bool_):
        raise UsageError(f"antonyms must be True or False, not {antonyms!r}.")
    store, tokens = scorer.store, scorer.store.shared(Tokens)
    rows = (row for node in reading.nodes for row in store.table("antonyms", "node").rows(node))
    opposed = {token for row in rows for token in row["tokens"]}
    own_words = {name.partition("#")[0].replace("_", " ") for name in reading.names} | {reading.term.lower()}

    def chosen(ranked: Iterable[Ranked]) -> list[Neighbor]:
        allowed = (
            Neighbor(word, score, token in opposed)
            for word, score, token in ranked
            if word not in own_words
            and (antonyms or token not in opposed)
            and (not pos or pos in tokens.parts_of_speech(token))
        )
        return list(islice(allowed, k))

    stored, whole = scorer.stored_neighbors(reading)
    found = chosen(stored)
    return found if whole or not scan or len(found) == k else chosen(scorer.neighbors(reading, k, pos))
