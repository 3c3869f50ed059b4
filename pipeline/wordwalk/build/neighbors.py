"""Writes the list of closest tokens for every stored vector and every pooled term."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from wordwalk.build.scheduling import write_shards
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.vectors.nearest import Search
from wordwalk.vectors.shards import NeighborList, Shards, list_shard, shard_spans, weighted_sum
from wordwalk.warehouse.store import StoredFile

# A list has room for the query's own words, which are listed but never shown.
_OWN_WORDS = 3
# This many queries are held at a time.
_BATCH = 2048
# A query is made of some stored vectors, each with its share.
Mixture = Sequence[tuple[float, int]]


class Lister:
    def __init__(self, walks: Path, token_vectors: pa.Table, nodes: int, length: int) -> None:
        self._shards = Shards(lambda name: StoredFile(walks / name))
        self._length = length + _OWN_WORDS
        self._tokens, vectors = (column.to_numpy() for column in token_vectors.columns)
        numbers, self._firsts, self._counts = np.unique(vectors, return_index=True, return_counts=True)
        self._search = Search(lambda: self._shards.stream(numbers.tolist()), nodes)

    def shard(self, numbers: range, mixtures: Sequence[Mixture], build: str) -> bytes:
        batches = (mixtures[first : first + _BATCH] for first in range(0, len(mixtures), _BATCH))
        return list_shard(numbers, [found for batch in batches for found in self._lists(batch)], build)

    def _lists(self, mixtures: Sequence[Mixture]) -> Iterator[NeighborList]:
        numbers = sorted({number for mixture in mixtures for _, number in mixture})
        stored = dict(zip(numbers, self._shards.fetch(numbers), strict=True))
        queries = [weighted_sum([(share, stored[number]) for share, number in mixture]) for mixture in mixtures]
        for rows, cosines in self._search.closest(queries):
            # Synonyms may share a vector, and each is listed.
            counts = self._counts[rows]
            places = np.arange(counts.sum()) + (self._firsts[rows] - counts.cumsum() + counts).repeat(counts)
            tokens, scores = self._tokens[places], (cosines * 1e9).round().astype(np.int32).repeat(counts)
            best = np.lexsort((tokens, -scores))[: min(self._length, np.count_nonzero(scores > 0))]
            yield NeighborList(tokens[best], scores[best], len(best) < self._length and self._search.exhaustive)


def store_neighbors(lexicon: Path, walks: Path, length: int, folder: Path) -> dict[str, Any]:
    starts = {"starts": parquet_views(walks)["starts"]}
    with closing(Database(parquet_views(lexicon) | starts | sql_files(*TERM_SQL, "build/neighbors"))) as database:
        database.save("select key, list from pooled_terms order by key", folder / "pooled.parquet", 4096)
        [(nodes, vectors)] = database.rows("select (select count(*) from nodes), max(vector) + 1 from starts")
        vector_of = dict(database.rows("select node, vector from starts"))
        pooled = database.rows("select distinct list, node_list, shares from pooled_terms order by list")
        token_vectors = database.arrow(
            "select token, vector from listed_tokens join starts on node = token order by vector, token"
        )
    mixtures: list[Mixture] = [[(1, vector)] for vector in range(vectors)]
    for _, term_nodes, shares in pooled:
        mixtures.append(
            [(share / sum(shares), vector_of[node]) for node, share in zip(term_nodes, shares, strict=True)]
        )
    jobs = {
        folder / name: (numbers, mixtures[numbers.start : numbers.stop], folder.name)
        for name, numbers in shard_spans("lists", len(mixtures)).items()
    }
    write_shards("Finding neighbours", Lister.shard, Lister(walks, token_vectors, nodes, length), jobs)
    return {"lists": len(mixtures)}
