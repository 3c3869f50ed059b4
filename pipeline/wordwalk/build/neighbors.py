"""The neighbors stage: an index for finding the nearest words, and the list of them for every stored vector."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.build.scheduling import write_shards
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.vectors.kernels import compiled_pair_products
from wordwalk.vectors.levels import LevelShards
from wordwalk.vectors.nearest import Nearest, postings_table, row_priors
from wordwalk.vectors.priors import THESAURUS_POWER, Priors, prior_weight, query_priors
from wordwalk.vectors.shards import NeighborList, list_shard, shard_spans, write_table
from wordwalk.vectors.vector import Block, Vector, weighted_sum
from wordwalk.warehouse.store import StoredFile

# A list has room for the query's own words and for slurs, which are listed but never shown.
_SPARE_PLACES = 4
# So many lists are made that each search goes by only this many entries, and has this many candidates for each place.
_SCORE_ENTRIES, _FAMILIAR_ENTRIES, _CANDIDATES_EACH = 60, 120, 2.2
# This many queries are held at a time.
_BATCH = 1024
# A pooled term is made of some stored vectors, each with its share.
type Mixture = Sequence[tuple[float, int]]


class Lister:
    """A list holds the first words of both orders, by score and familiar, sorted by score."""

    def __init__(
        self,
        shards: LevelShards,
        listed: pa.Table,
        queries: pa.Table,
        facts: Mapping[str, int],
        length: int,
        power: float,
    ) -> None:
        self._shards, self._length, self._stored = shards, length + _SPARE_PLACES, facts["vectors"]
        # Senses are asked about many at a time, and so for fewer words each.
        self._familiar_lengths = np.where(queries["serves_only_senses"], length // 2, length) + _SPARE_PLACES
        self._tokens, vectors, familiarity, standing = (column.to_numpy() for column in listed.columns)
        numbers, self._firsts, rows, self._counts = np.unique(vectors, True, True, True)
        self._word_priors = Priors(familiarity**power, standing)
        self._row_priors = row_priors(self._word_priors, rows)
        self._query_priors = query_priors(queries["familiarity"], queries["standing"], power)
        self._block = shards.block(numbers)
        self.postings = postings_table(self._block, numbers, self._row_priors.familiarity)
        self._dimensions = facts["dimensions"]
        self._nearest = Nearest(shards.block, numbers, self.postings, self._dimensions)

    def shard(self, numbers: range, pooled: Sequence[Mixture], build: str) -> bytes:
        """The lists of the stored vectors come first, and then those of the pooled terms."""
        vectors = range(numbers.start, min(numbers.stop, self._stored))
        blocks = chain(
            (self._shards.block(vectors[first : first + _BATCH]) for first in range(0, len(vectors), _BATCH)),
            (Block.of(list(map(self._mixed, pooled[at : at + _BATCH]))) for at in range(0, len(pooled), _BATCH)),
        )
        lists: list[NeighborList] = []
        for block in blocks:
            span = slice(first := numbers.start + len(lists), first + len(block.scales))
            lists += self._lists(
                block, Priors(*(column[span] for column in self._query_priors)), self._familiar_lengths[span]
            )
        return list_shard(numbers, lists, build)

    def _mixed(self, mixture: Mixture) -> Vector:
        return weighted_sum([(share, self._shards.fetch([number])[0]) for share, number in mixture])

    def _lists(self, queries: Block, priors: Priors, familiar_lengths: NDArray[np.integer]) -> Iterator[NeighborList]:
        count, search = int(_CANDIDATES_EACH * self._length), self._nearest.candidates
        found = (
            search(queries, count, _SCORE_ENTRIES),
            search(queries, count, _FAMILIAR_ENTRIES, None, self._row_priors, priors),
        )
        both = np.sort(np.hstack(found))
        asking, columns = np.nonzero(np.diff(both, prepend=-1))
        rows = both[asking, columns]
        cosines = compiled_pair_products(self._block, queries, rows, asking, np.zeros(self._dimensions))
        billionths = (cosines * 1e9).round().astype(np.int64)
        # Synonyms may share a vector, and each is listed.
        counts = np.where(billionths > 0, self._counts[rows], 0)
        places = np.arange(counts.sum()) + (self._firsts[rows] - counts.cumsum() + counts).repeat(counts)
        asking, billionths = asking.repeat(counts), billionths.repeat(counts)
        merits = billionths * prior_weight(*(of[places] for of in self._word_priors), *(of[asking] for of in priors))
        # Sorting one number orders by score, and then by token.
        keys = (-billionths << 32) + self._tokens[places]
        spans = pairwise(asking.searchsorted(np.arange(len(both) + 1)).tolist())
        for (first, end), familiar_length in zip(spans, familiar_lengths, strict=True):
            order = keys[first:end].argsort()
            kept = np.arange(end - first) < self._length
            kept[np.argsort(-merits[first:end][order], kind="stable")[:familiar_length]] = True
            best, whole = keys[first:end][order[kept]], bool(kept.all()) and count >= len(self._counts)
            yield NeighborList((best & 0xFFFFFFFF).astype(np.int32), (-(best >> 32)).astype(np.int32), whole)


def store_neighbors(
    lexicon: Path, usage: Path, walks: Path, facts: Mapping[str, int], length: int, is_association: bool, folder: Path
) -> dict[str, Any]:
    """`facts` are those of the walks."""
    tables = parquet_views(lexicon) | parquet_views(usage) | {"starts": parquet_views(walks)["starts"]}
    with closing(Database(sql_files(*TERM_SQL, "build/neighbors") | tables)) as database:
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
            "select token, vector, familiarity, standing from listed_tokens join familiarities using (token) "
            "join starts on node = token order by vector, token"
        )
        queries = database.arrow("from list_queries order by list")
    shards = LevelShards(lambda name: StoredFile(walks / name), facts["dimensions"])
    lister = Lister(shards, listed, queries, facts, length, 1 if is_association else THESAURUS_POWER)
    write_table(listed.select(["token", "vector"]), folder / "listed.parquet", 262_144)
    write_table(lister.postings, folder / "postings.parquet", 122_880)
    count, jobs = facts["vectors"], {}
    for name, numbers in shard_spans("lists", count + len(pooled)).items():
        jobs[folder / name] = numbers, pooled[max(numbers.start - count, 0) : max(numbers.stop - count, 0)], folder.name
    write_shards("Finding neighbours", Lister.shard, lister, jobs)
    return {"lists": count + len(pooled), "places": length + _SPARE_PLACES, "sense_places": length // 2 + _SPARE_PLACES}
