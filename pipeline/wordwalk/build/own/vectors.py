"""Makes own terms' vectors from stored ones, and finds the own terms that are closest to each stored list's query."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wordwalk.build.own.meanings import Mixture
from wordwalk.build.scheduling import write_shards
from wordwalk.lexicon.terms import Terms
from wordwalk.vectors.joined import OWN_NEIGHBORS, OwnLayout, own_shards
from wordwalk.vectors.kernels import compiled_pair_products, mixed_rows
from wordwalk.vectors.levels import TABLE, entry_sums, level_shard
from wordwalk.vectors.nearest import Nearest, postings_table
from wordwalk.vectors.shards import SHARD_SIZE, shard_spans, write_table
from wordwalk.vectors.vector import Block, Vector
from wordwalk.walk.term_walks import Walks
from wordwalk.warehouse.overlay import OwnNodes, overlay_name
from wordwalk.warehouse.store import Store, StoredFile, each_in_parallel

# An own vector is a sum, and so flatter than a walk. Its postings go as deep as those of a word of this familiarity.
_DEPTH = 2
_QUERY_ENTRIES, _CANDIDATES = 80, 16
# An own term that scores less than this is in no stored list.
_LEAST_SCORE = 0.1


def node_cosines(walks: Walks, firsts: NDArray[np.integer], seconds: NDArray[np.integer]) -> NDArray[np.float64]:
    block, rows = walks.node_block(np.concatenate([firsts, seconds]))
    lefts, rights = rows.reshape(2, -1)
    order, cosines = rights.argsort(), np.empty(len(firsts))
    cosines[order] = compiled_pair_products(block, block, lefts[order], rights[order], np.zeros(walks.dimensions))
    return cosines


class OwnVectors:
    """One cosine model's tables for the own terms, written into `folder`."""

    def __init__(self, store: Store, walks: Walks, nodes: OwnNodes, folder: Path) -> None:
        self._store, self._walks, self._nodes, self._folder = store, walks, nodes, folder
        self._walks_part, self._lists_part = f"walks-{walks.model}", f"neighbors-{walks.model}"
        self._stored: int = store.snapshot.part(self._walks_part).facts["vectors"]
        lists = store.snapshot.parts.get(self._lists_part)
        # A vector's number is also that of its list, so own vectors start after the pooled terms' lists.
        self._first = -(-(lists.facts["lists"] if lists else self._stored) // SHARD_SIZE) * SHARD_SIZE
        self._dimensions = walks.dimensions + nodes.terms

    def _write(self, part: str, name: str, columns: Mapping[str, Any] | pa.Table, group_size: int = 16_384) -> None:
        write_table(pa.table(columns), self._folder / f"{overlay_name(part, name)}.parquet", group_size)

    def store(self, mixtures: Mapping[int, Mixture], changed_keys: Sequence[str]) -> OwnLayout:
        distinct: dict[frozenset[tuple[int, float]], int] = {}
        nodes = np.array(sorted(mixtures), np.int32)
        places = [distinct.setdefault(frozenset(mixtures[node].items()), len(distinct)) for node in nodes.tolist()]
        vectors, layout = (
            np.array(places, np.int32) + self._first,
            OwnLayout(self._first, len(distinct), self._dimensions),
        )
        self._store_shards([sorted(mixture) for mixture in distinct], layout)
        leads = {"lead_nodes": pa.list_(pa.int32()), "lead_weights": pa.list_(pa.float32())}
        self._write(
            self._walks_part,
            "starts",
            {"node": nodes, "vector": vectors, "scale": np.ones(len(nodes), np.float32)}
            | {name: pa.repeat(pa.scalar([], kind), len(nodes)) for name, kind in leads.items()},
        )
        identities = np.arange(self._nodes.terms, dtype=np.int32)
        self._write(
            self._walks_part,
            "dimensions",
            {"dimension": identities + self._walks.dimensions, "node": identities + self._nodes.first},
        )
        if self._lists_part in self._store.snapshot.parts:
            self._store_neighbors(nodes[: self._nodes.terms], vectors[: self._nodes.terms], layout)
            self._write(
                self._lists_part,
                "pooled",
                {"key": pa.array(changed_keys, pa.string()), "list": pa.nulls(len(changed_keys), pa.int32())},
            )
        return layout

    def _store_shards(self, mixtures: Sequence[Sequence[tuple[int, float]]], layout: OwnLayout) -> None:
        """Identities are rows too, with one entry each, so that every mixture is a sum of rows."""
        nodes = np.array([node for mixture in mixtures for node, _ in mixture])
        weights = np.array([weight for mixture in mixtures for _, weight in mixture])
        bounds, is_own = np.cumsum([0, *map(len, mixtures)]), nodes >= self._nodes.first
        block, known = self._walks.node_block(nodes[~is_own])
        # A negative row stands for one dimension.
        rows = -(nodes - self._nodes.first + self._walks.dimensions)
        rows[~is_own] = known
        # Contrast adds the entries of opposites.
        keep = self._walks.settings["keep"] * (2 if self._walks.settings["contrast"] else 1)

        def shard(_: object, places: range) -> bytes:
            offsets, dimensions, values = mixed_rows(
                block, rows, weights, bounds[places.start : places.stop + 1], keep, self._dimensions
            )
            vectors = [Vector(dimensions[first:end], values[first:end]) for first, end in pairwise(offsets)]
            return level_shard(range(self._first + places.start, self._first + places.stop), vectors, self._dimensions)

        table = overlay_name(self._walks_part, TABLE)
        jobs = {self._folder / name: (places,) for name, places in shard_spans(table, layout.count).items()}
        write_shards("Mixing vectors", shard, None, jobs)
        self._write(
            self._walks_part, "sums", entry_sums(self._folder, layout.count, self._dimensions, table, self._first)
        )

    def _store_neighbors(self, tokens: NDArray[np.int32], vectors: NDArray[np.int32], layout: OwnLayout) -> None:
        order = np.lexsort((tokens, vectors))
        tokens, vectors = tokens[order], vectors[order]
        numbers, firsts, counts = np.unique(vectors, return_index=True, return_counts=True)
        shards = own_shards(lambda name: StoredFile(self._folder / name), self._walks_part, layout)
        held = shards.block(numbers - self._first)
        postings = postings_table(held, numbers, np.full(len(numbers), _DEPTH))
        self._write(self._lists_part, "listed", {"token": tokens, "vector": vectors})
        self._write(self._lists_part, "postings", postings, 122_880)
        nearest = Nearest(shards.block, numbers, postings, self._dimensions)

        def closest(first_list: int, queries: Block) -> Iterable[NDArray[np.int32]]:
            found = nearest.candidates(queries, _CANDIDATES, _QUERY_ENTRIES)
            asking, rows = np.arange(len(found)).repeat(found.shape[1]), found.ravel()
            cosines = compiled_pair_products(held, queries, rows, asking, np.zeros(self._dimensions))
            # Terms that mean the same share a vector, and each is listed.
            repeats = np.where(cosines >= _LEAST_SCORE, counts[rows].clip(max=OWN_NEIGHBORS), 0)
            listed = tokens[np.arange(repeats.sum()) + (firsts[rows] - repeats.cumsum() + repeats).repeat(repeats)]
            asking, billionths = asking.repeat(repeats), (cosines * 1e9).round().astype(np.int64).repeat(repeats)
            order = ((asking << 32) - billionths).argsort(kind="stable")
            order = order[np.arange(len(asking)) - asking.searchsorted(asking) < OWN_NEIGHBORS]
            return [column[order].astype(np.int32) for column in (asking + first_list, listed, billionths)]

        def closest_to_stored(numbers: range) -> Iterable[NDArray[np.int32]]:
            return closest(numbers.start, self._walks.shards.block(numbers))

        found = each_in_parallel(closest_to_stored, list(shard_spans(TABLE, self._stored).values()))
        keys, lists = self._store.read("pooled", self._lists_part).to_pydict().values()
        if pooled := sorted(dict(zip(lists, keys, strict=True)).items()):
            readings = [self._store.shared(Terms).entry(key) for _, key in pooled]
            found.append(closest(self._stored, Block.of(self._walks.of(readings))))
        columns = dict(zip(("list", "token", "billionths"), map(np.concatenate, zip(*found, strict=True)), strict=True))
        # Every look-up of neighbours reads from this file, and scores do not compress.
        path = self._folder / f"{overlay_name(self._lists_part, 'own_neighbors')}.parquet"
        encodings = {"list": "DELTA_BINARY_PACKED"}
        pq.write_table(
            pa.table(columns), path, 16_384, compression="none", use_dictionary=False, column_encoding=encodings
        )
