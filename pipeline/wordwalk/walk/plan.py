"""Which walks must be solved for a set of nodes, and how each node's vector follows from them."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from wordwalk.database import Database, parquet_views, sql_files
from wordwalk.walk.walker import Walker


@dataclass(frozen=True)
class Plan:
    # The `starts` table: for each node, its vector and what to add to it.
    starts: pa.Table
    # Row i is the distribution over synsets from which vector i is walked.
    landings: sparse.csr_array


def plan_walks(lexicon: Path, graph: Path, walker: Walker, wanted: pa.Table | None) -> Plan:
    """Plan for the nodes in `wanted`, or for all that the model stores."""
    statements = parquet_views(lexicon) | parquet_views(graph) | sql_files("walk")
    settings = {"beta": walker.settings.beta, "lifted": walker.settings.lift is not None}
    survival = walker.solver.survival
    with closing(Database(statements, walk=settings)) as database:
        database.load("survivals", pa.table({"visited": np.arange(len(survival)), "survival": survival}))
        database.load("wanted", database.arrow("from stored_nodes") if wanted is None else wanted)
        starts = database.arrow("from starts order by node")
        walks = database.arrow("select synset_list, chances from distinct_walks order by vector")
    synsets, chances = (column.combine_chunks() for column in walks.columns)
    rows = (
        chances.flatten().to_numpy().astype(float),
        synsets.flatten().to_numpy(),
        synsets.offsets.to_numpy(),
    )
    return Plan(starts, sparse.csr_array(rows, shape=(len(walks), len(survival))))
