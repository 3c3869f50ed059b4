"""The neighbors stage: an index for finding the nearest words, and the list of them for every stored vector."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from wordwalk.build.scheduling import write_shards
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.vectors.levels import LevelShards
from wordwalk.vectors.nearest import Nearest, postings_table
from wordwalk.vectors.shards import NeighborList, list_shard, shard_spans, write_table
from wordwalk.vectors.vector import Block, Vector, weighted_sum
from wordwalk.warehouse.store import StoredFile

# A list has room for the query's own words, which are listed but never shown.
_OWN_WORDS = 3
# So many lists are made that each query gets only this many of its entries, and this many candidates for each place.
_QUERY_ENTRIES, _CANDIDATES_EACH = 60, 2.5
# This many queries are held at a time.
_BATCH = 1024
# A pooled term is made of some stored vectors, each with its share.
Mixture = Sequence[tuple[float, int]]


class Lister:
    def __init__(self, shards: LevelShards, listed: pa.Table, facts: Mapping[str, int], length: int) -> None:
        self._shards, self._length, self._stored = shards, length + _OWN_WORDS, facts["vectors"]
        self._tokens = listed["token"].to_numpy()
        numbers, self._firsts, self._counts = np.unique(
            listed["vector"].to_numpy(), return_index=True, return_counts=True
        )
        block = shards.block(numbers)
        self.postings = postings_table(block, numbers)
        self._nearest = Nearest(shards.block, numbers, self.postings, facts["dimensions"])
        self._nearest.hold(block)

    def shard(self, numbers: range, pooled: Sequence[Mixture], build: str) -> bytes:
        """The lists of the stored vectors come first, and then those of the pooled terms."""
        vectors = range(numbers.start, min(numbers.stop, self._stored))
        lists: list[NeighborList] = []
        for first in vectors[::_BATCH]:
            lists += self._lists(self._shards.block(range(first, min(first + _BATCH, vectors.stop))))
        for first in range(0, len(pooled), _BATCH):
            lists += self._lists(Block.of([self._mixed(mixture) for mixture in pooled[first : first + _BATCH]]))
        return list_shard(numbers, lists, build)

    def _mixed(self, mixture: Mixture) -> Vector:
        return weighted_sum([(share, self._shards.fetch([number])[0]) for share, number in mixture])

    def _lists(self, queries: Block) -> Iterator[NeighborList]:
        count = int(_CANDIDATES_EACH * self._length)
        rows, cosines = self._nearest.search_many(queries, count, _QUERY_ENTRIES)
        # Synonyms may share a vector, and each is listed. Sorting one number orders by score, and then by token.
        counts = self._counts[rows.ravel()]
        places = np.arange(counts.sum()) + (self._firsts[rows.ravel()] - counts.cumsum() + counts).repeat(counts)
        keys = ((-(cosines.ravel() * 1e9).round().astype(np.int64)) << 32).repeat(counts) + self._tokens[places]
        for query_keys in np.split(keys, counts.reshape(rows.shape).sum(axis=1).cumsum()[:-1]):
            best = np.sort(query_keys[query_keys < 0])[: self._length]
            whole = len(best) < self._length and count >= len(self._counts)
            yield NeighborList((best & 0xFFFFFFFF).astype(np.int32), (-(best >> 32)).astype(np.int32), whole)


def store_neighbors(lexicon: Path, walks: Path, facts: Mapping[str, int], length: int, folder: Path) -> dict[str, Any]:
    """`facts` are those of the walks."""
    starts = {"starts": parquet_views(walks)["starts"]}
    with closing(Database(parquet_views(lexicon) | starts | sql_files(*TERM_SQL, "build/neighbors"))) as database:
        database.save("select key, list from pooled_terms order by key", folder / "pooled.parquet", 4096)
        vector_of = dict(
            database.rows("select node, vector from starts where node in (select unnest(node_list) from pooled_terms)")
        )
        pooled = [
            [(share / sum(shares), vector_of[node]) for node, share in zip(nodes, shares, strict=True)]
            for _, nodes, shares in database.rows(
                "select distinct list, node_list, shares from pooled_terms order by list"
            )
        ]
        listed = database.arrow(
            "select token, vector from listed_tokens join starts on node = token order by vector, token"
        )
    lister = Lister(LevelShards(lambda name: StoredFile(walks / name), facts["dimensions"]), listed, facts, length)
    write_table(listed, folder / "listed.parquet", 262_144)
    write_table(lister.postings, folder / "postings.parquet", 122_880)
    count, jobs = facts["vectors"], {}
    for name, numbers in shard_spans("lists", count + len(pooled)).items():
        jobs[folder / name] = numbers, pooled[max(numbers.start - count, 0) : max(numbers.stop - count, 0)], folder.name
    write_shards("Finding neighbours", Lister.shard, lister, jobs)
    return {"lists": count + len(pooled)}
