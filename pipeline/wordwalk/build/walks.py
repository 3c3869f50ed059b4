"""The walk stage: solves a model's walks in shards on Dask, and stores them as Parquet."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order

from wordwalk.build.scheduling import write_shards
from wordwalk.errors import InputError
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.io.progress import note
from wordwalk.vectors.shards import shard_spans, vector_shard
from wordwalk.walk.graph import WalkSettings, load_graph
from wordwalk.walk.walker import Walker, plan_walks


def store_walks(
    lexicon: Path,
    graph: Path,
    settings: WalkSettings,
    vocabulary: list[str] | None,
    scheduler: str | None,
    folder: Path,
) -> dict[str, Any]:
    """Write `starts`, `reachable` and the shards of vectors that `folder` still lacks."""
    wanted = None if settings.store else _no_nodes()
    if settings.store and vocabulary:
        wanted = vocabulary_nodes(lexicon, vocabulary, report=True)
    matrices = load_graph(lexicon, graph)
    walker = Walker(matrices, settings, bulk=settings.store, exact=False)
    plan = plan_walks(lexicon, graph, walker, wanted)
    for name, table in {"starts": plan.starts, "reachable": _reachable(walker, matrices.transitions)}.items():
        pq.write_table(
            table, folder / f"{name}.parquet", row_group_size=16_384, compression="zstd", use_dictionary=False
        )
    count = plan.landings.shape[0]
    jobs = {
        folder / name: (plan.landings[numbers.start : numbers.stop], numbers, folder.name)
        for name, numbers in shard_spans("vectors", count).items()
    }
    write_shards("Walking", walk_shard, walker, jobs, scheduler)
    return {"vectors": count, "starts": len(plan.starts)}


def walk_shard(walker: Walker, landings: sparse.csr_array, numbers: range, build: str) -> bytes:
    return vector_shard(numbers, walker.vectors(landings), build)


def _no_nodes() -> pa.Table:
    return pa.table({"node": pa.array([], pa.int32())})


def vocabulary_nodes(lexicon: Path, vocabulary: list[str], *, report: bool = False) -> pa.Table:
    with closing(Database(parquet_views(lexicon) | sql_files(*TERM_SQL, "build/walks"))) as database:
        database.load("vocabulary", pa.table({"term": pa.array(vocabulary, pa.string())}))
        unknown = database.rows(
            "select term from vocabulary anti join read_terms('vocabulary') using (term) order by 1"
        )
        if report and len(unknown) == len(vocabulary):
            raise InputError("WordNet has none of the vocabulary. List one word or phrase on each line.")
        if report and unknown:
            note(f"WordNet lacks {len(unknown)} of the vocabulary, such as {unknown[0][0][:40]!r}.")
        return database.arrow("from vocabulary_nodes")


def _reachable(walker: Walker, transitions: sparse.csr_array) -> pa.Table:
    """The nodes that nearly every walk reaches: those that the most visited node leads to."""
    hub = walker.solver.nodes[walker.background.argmax()]
    return pa.table({"node": np.sort(breadth_first_order(transitions.T, hub, return_predecessors=False))})
