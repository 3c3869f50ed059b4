"""Writes the list of closest tokens for every stored vector and every pooled term."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from wordwalk.database import Database, parquet_views, sql_files
from wordwalk.measures import SCORE_PLACES
from wordwalk.neighbors.search import Search
from wordwalk.scheduling import write_shards
from wordwalk.vector import Vector, weighted_sum
from wordwalk.warehouse.layout import LIST_GROUP_SIZE, LIST_SHARD_SIZE, SHARD_SIZE, shard_name
from wordwalk.warehouse.reading import Shards, StoredFile
from wordwalk.warehouse.writing import shard_bytes

# Room for the query's own words, which are listed but never shown.
_OWN_WORDS = 3
# Which stored vectors a query is made of, with their shares.
Recipe = Sequence[tuple[float, int]]


class Lister:
    def __init__(self, walks: Path, token_vectors: pa.Table, nodes: int, length: int) -> None:
        self._shards = Shards(lambda name: StoredFile(walks / name))
        self._length = length + _OWN_WORDS
        self._tokens, vectors = (column.to_numpy() for column in token_vectors.columns)
        numbers, self._firsts, self._counts = np.unique(vectors, return_index=True, return_counts=True)
        self._search = Search(lambda: self._read(numbers.tolist()), nodes)

    def _read(self, numbers: Sequence[int]) -> Iterator[Vector]:
        for first in range(0, len(numbers), SHARD_SIZE):
            yield from self._shards.fetch(numbers[first : first + SHARD_SIZE])

    def shard(self, first: int, recipes: Sequence[Recipe], build: str) -> bytes:
        lists = [
            found for at in range(0, len(recipes), SHARD_SIZE) for found in self._lists(recipes[at : at + SHARD_SIZE])
        ]
        offsets = np.cumsum([0, *(len(tokens) for tokens, _ in lists)], dtype=np.int32)
        tokens, scores = (pa.ListArray.from_arrays(offsets, np.concatenate(side)) for side in zip(*lists, strict=True))
        numbers = np.arange(first, first + len(lists), dtype=np.int32)
        table = pa.table(
            {
                "list": numbers,
                "whole": (np.diff(offsets) < self._length) & self._search.exhaustive,
                "tokens": tokens,
                "billionths": scores,
            }
        )
        return shard_bytes(table, build, LIST_GROUP_SIZE, {"billionths": "DELTA_BINARY_PACKED"})

    def _lists(self, recipes: Sequence[Recipe]) -> Iterator[tuple[Any, Any]]:
        numbers = sorted({number for recipe in recipes for _, number in recipe})
        stored = dict(zip(numbers, self._read(numbers), strict=True))
        queries = [weighted_sum([(share, stored[number]) for share, number in recipe]) for recipe in recipes]
        for rows, cosines in self._search.closest(queries):
            # Synonyms may share a vector, and each is listed.
            counts = self._counts[rows]
            places = np.arange(counts.sum()) + (self._firsts[rows] - counts.cumsum() + counts).repeat(counts)
            tokens, scores = self._tokens[places], (cosines * 10**SCORE_PLACES).round().astype(np.int32).repeat(counts)
            best = np.lexsort((tokens, -scores))[: min(self._length, np.count_nonzero(scores > 0))]
            yield tokens[best], scores[best]


def store_neighbors(lexicon: Path, walks: Path, length: int, folder: Path) -> dict[str, Any]:
    starts = {"starts": parquet_views(walks)["starts"]}
    with closing(Database(parquet_views(lexicon) | starts | sql_files("terms", "neighbors"))) as database:
        database.save("select key, list from pooled_terms order by key", folder / "pooled.parquet", 4096)
        [(nodes, vectors)] = database.rows("select (select count(*) from nodes), max(vector) + 1 from starts")
        vector_of = dict(database.rows("select node, vector from starts"))
        pooled = database.rows("select distinct list, node_list, shares from pooled_terms order by list")
        token_vectors = database.arrow(
            "select token, vector from listed_tokens join starts on node = token order by vector, token"
        )
    recipes: list[Recipe] = [[(1, vector)] for vector in range(vectors)]
    for _, own, shares in pooled:
        recipes.append([(share / sum(shares), vector_of[node]) for node, share in zip(own, shares, strict=True)])
    jobs = {
        folder / shard_name(first // LIST_SHARD_SIZE, "lists"): (
            first,
            recipes[first : first + LIST_SHARD_SIZE],
            folder.name,
        )
        for first in range(0, len(recipes), LIST_SHARD_SIZE)
    }
    write_shards("Finding neighbours", Lister.shard, Lister(walks, token_vectors, nodes, length), jobs)
    return {"lists": len(recipes)}
