"""The words closest to a term: from the stored list where that is enough, else by scoring every word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordwalk.errors import UsageError
from wordwalk.measures import SCORE_PLACES
from wordwalk.query.products import ProductScorer
from wordwalk.query.scorer import Scorer, Scores
from wordwalk.query.store import Store
from wordwalk.query.terms import Reading
from wordwalk.query.walks import Walks
from wordwalk.warehouse.layout import LIST_GROUP_SIZE, LIST_SHARD_SIZE, shard_name
from wordwalk.warehouse.reading import as_numpy

MAX_NEIGHBORS = 1_000_000


class Neighbor(NamedTuple):
    word: str
    score: float
    antonym: bool


class Ranked(NamedTuple):
    word: str
    score: float
    # None for a word outside WordNet.
    token: int | None


class Neighbors:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(
        self, scorer: Scorer, reading: Reading, k: int, pos: str | None, antonyms: bool, *, scan: bool = True
    ) -> list[Neighbor]:
        """Without `scan`, there may be fewer than k: only as many as are stored."""
        if not isinstance(k, int | np.integer) or isinstance(k, bool) or not 0 <= k <= MAX_NEIGHBORS:
            raise UsageError(f"k must be a whole number from 0 to {MAX_NEIGHBORS:,}, not {k}.")
        if not isinstance(antonyms, bool | np.bool_):
            raise UsageError(f"antonyms must be True or False, not {antonyms!r}.")
        rows = (row for node in reading.nodes for row in self._store.table("antonyms", "node").rows(node))
        opposed = {token for row in rows for token in row["tokens"]}
        own = {name.partition("#")[0].replace("_", " ") for name in reading.names} | {reading.term.lower()}

        def chosen(ranked: Iterable[Ranked]) -> list[Neighbor]:
            allowed = (
                Neighbor(word, score, token in opposed)
                for word, score, token in ranked
                if word not in own and (antonyms or token not in opposed) and (not pos or pos in self._pos(token))
            )
            return list(islice(allowed, k))

        stored, whole = self._stored(scorer, reading)
        found = chosen(stored)
        return found if whole or not scan or len(found) == k else chosen(self._scanned(scorer, reading))

    @cached_property
    def _tokens(self) -> pa.RecordBatch:
        [batch] = self._store.read("tokens").to_batches()
        return batch

    @cached_property
    def _first_token(self) -> int:
        return int(self._tokens["token"][0].as_py())

    @cached_property
    def _token_of(self) -> dict[str, int]:
        return dict(zip(self._tokens["word"].to_pylist(), self._tokens["token"].to_pylist(), strict=True))

    def _pos(self, token: int | None) -> str:
        return "" if token is None else str(self._tokens["pos"][token - self._first_token].as_py())

    def _stored(self, scorer: Scorer, reading: Reading) -> tuple[Iterable[Ranked], bool]:
        """The stored list, if there is one, and whether it holds every word that scores above 0."""
        if not isinstance(scorer, ProductScorer) or reading.key is None:
            return (), False
        if (part := f"neighbors-{scorer.walks.model}") not in self._store.snapshot.parts:
            return (), False
        if len(reading.nodes) == 1:
            number = scorer.walks.stored.number(reading.nodes[0])
        else:
            number = self._store.table("pooled", "key", part).rows(reading.key)[0]["list"]
        group, row = divmod(number % LIST_SHARD_SIZE, LIST_GROUP_SIZE)
        shard = self._store.file(part, shard_name(number // LIST_SHARD_SIZE, "lists"))
        [listed] = shard.read([group]).slice(row, 1).to_pylist()
        words = self._tokens["word"]
        ranked = (
            Ranked(words[token - self._first_token].as_py(), billionths / 10**SCORE_PLACES, token)
            for token, billionths in zip(listed["tokens"], listed["billionths"], strict=True)
        )
        return ranked, listed["whole"]

    def candidates(self, scorer: Scorer) -> list[Reading]:
        """Every word that may be listed, and that the scorer holds."""
        listed = self._store.database.rows("from listed_tokens order by token")
        candidates = (Reading.of_node(token, word) for token, word in listed)
        return [candidate for candidate in candidates if scorer.holds(candidate)]

    def _scanned(self, scorer: Scorer, reading: Reading) -> Iterator[Ranked]:
        if (ranked := scorer.ranked(reading)) is not None:
            yield from (Ranked(word, score, self._token_of.get(word)) for word, score in ranked)
            return
        if isinstance(scorer, ProductScorer) and scorer.walks.settings["lift"]:
            words, tokens, scores = self._cosines(scorer.walks, reading)
        else:
            usable = self.candidates(scorer)
            words, tokens = [own.term for own in usable], [own.nodes[0] for own in usable]
            scores = scorer.scores([reading, *usable], np.zeros(len(usable), int), np.arange(1, len(usable) + 1))
        for place in np.argsort(-scores, kind="stable").tolist():
            if scores[place] > scorer.nothing_shared:
                yield Ranked(words[place], float(scores[place]), tokens[place])

    def _cosines(self, walks: Walks, reading: Reading) -> tuple[list[str], list[int], Scores]:
        from wordwalk.query.scan import cosines_with_all

        query = (
            "select word, token, vector from listed_tokens join starts on node = token where model = ? order by token"
        )
        words, tokens, vectors = self._store.database.arrow(query, [walks.model]).columns
        cosines = cosines_with_all(self._store.folder(f"walks-{walks.model}"), walks.of([reading])[0], walks.dimensions)
        return words.to_pylist(), tokens.to_pylist(), cosines[as_numpy(vectors)].round(SCORE_PLACES)
