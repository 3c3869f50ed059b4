"""The weights stage: runs a recipe's SQL over the lexicon, and checks the graph that results."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from wordwalk.database import Database, parquet_views, sql_files
from wordwalk.errors import UsageError

TABLES = {"edges": "source, target, kind", "lead_ins": "node, steps, visited"}


def assemble_graph(lexicon: Path, settings: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Write a model's edges to `folder`, and return the graph's size."""
    statements = parquet_views(lexicon) | sql_files("terms", "weights", f"weights/{settings['recipe']}")
    with closing(Database(statements, graph=dict(settings))) as database:
        for (problem,) in database.rows("from graph_faults limit 1"):
            raise UsageError(f"These weights make no valid graph: {problem}. Check the model in params.yaml.")
        for name, order in TABLES.items():
            database.save(f"from {name} order by {order}", folder / f"{name}.parquet", 32_768)
        [(nodes, edges)] = database.rows(
            "select (select count(*) from graph_nodes), count(distinct (source, target)) from edges"
        )
    return {"nodes": nodes, "edges": edges}
