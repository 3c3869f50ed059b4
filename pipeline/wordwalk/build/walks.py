"""The walk stage: solves a model's walks in shards on Dask, and stores them as Parquet."""

from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order

from wordwalk.build.scheduling import write_shards
from wordwalk.errors import InputError
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.io.progress import note
from wordwalk.vectors.levels import TABLE, entry_sums, level_shard
from wordwalk.vectors.shards import shard_spans, vector_shard, write_table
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
    """Write a model's small tables, and the shards of vectors that `folder` still lacks."""
    wanted = None if settings.store else _no_nodes()
    if settings.store and vocabulary:
        wanted = vocabulary_nodes(lexicon, vocabulary, report=True)
    matrices = load_graph(lexicon, graph)
    walker = Walker(matrices, settings, bulk=settings.store, exact=False)
    plan = plan_walks(lexicon, graph, walker, wanted)
    count, dimensions = plan.landings.shape[0], len(walker.dimension_nodes)
    spans = shard_spans("vectors" if settings.lift is None else TABLE, count)
    jobs = {
        folder / name: (plan.landings[numbers.start : numbers.stop], numbers, folder.name)
        for name, numbers in spans.items()
    }
    write_shards("Walking", walk_shard, walker, jobs, scheduler)
    tables, facts = {"starts": plan.starts}, {"vectors": count, "starts": len(plan.starts)}
    if settings.lift is None:
        # Nearly every walk reaches the nodes that the most visited node leads to.
        reached = breadth_first_order(matrices.transitions.T, walker.hub, return_predecessors=False)
        tables["reachable"] = pa.table({"node": np.sort(reached)})
    else:
        tables["dimensions"] = pa.table(
            {"dimension": np.arange(dimensions, dtype=np.int32), "node": walker.dimension_nodes}
        )
        tables["sums"], facts["dimensions"] = entry_sums(folder, count, dimensions), dimensions
    for name, table in tables.items():
        write_table(table, folder / f"{name}.parquet", 16_384)
    return facts


def walk_shard(walker: Walker, landings: sparse.csr_array, numbers: range, build: str) -> bytes:
    if walker.settings.lift is None:
        return vector_shard(numbers, walker.vectors(landings), build)
    return level_shard(numbers, walker.vectors(landings), len(walker.dimension_nodes))


def _no_nodes() -> pa.Table:
    return pa.table({"node": pa.array([], pa.int32())})


def vocabulary_nodes(lexicon: Path, vocabulary: list[str], *, report: bool = False) -> pa.Table:
    with closing(Database(sql_files(*TERM_SQL, "build/walks") | parquet_views(lexicon))) as database:
        database.load("vocabulary", pa.table({"term": pa.array(vocabulary, pa.string())}))
        unknown = database.rows(
            "select term from vocabulary anti join read_terms('vocabulary') using (term) order by 1"
        )
        if report and len(unknown) == len(vocabulary):
            raise InputError("WordNet has none of the vocabulary. List one word or phrase on each line.")
        if report and unknown:
            note(f"WordNet lacks {len(unknown)} of the vocabulary, such as {unknown[0][0][:40]!r}.")
        return database.arrow("from vocabulary_nodes")
