"""The stages that only run SQL over the lexicon: a model's graph, and the tables of the classic measures."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from wordwalk.errors import UsageError
from wordwalk.io.database import Database, parquet_views, sql_files

_SMOOTHING = "measures/taxonomy/smoothed_information.sql"
_GRAPH_TABLE_ORDERS = {"edges": "source, target, kind", "lead_ins": "node, steps, visited"}
# For each part of the classic measures, these are its tables and the order of their rows.
CLASSIC_PARTS = {
    "taxonomy": {"ancestors": "synset, up, ancestor", "concepts": "synset"},
    "glosses": {"gloss_texts": "all", "gloss_links": "all", "gloss_counts": "all", "cooccurrences": "token"},
}


def assemble_graph(lexicon: Path, settings: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Write a model's edges to `folder`, and return the graph's size."""
    statements = parquet_views(lexicon) | sql_files("english", "build/graph", f"build/graph/{settings['recipe']}")
    with closing(Database(statements, graph=dict(settings))) as database:
        for (problem,) in database.rows("from graph_faults limit 1"):
            raise UsageError(f"These weights make no valid graph: {problem}. Check the model in params.yaml.")
        for name, order in _GRAPH_TABLE_ORDERS.items():
            database.save(f"from {name} order by {order}", folder / f"{name}.parquet", 32_768)
        [(nodes, edges)] = database.rows(
            "select (select count(*) from graph_nodes), count(distinct (source, target)) from edges"
        )
    return {"nodes": nodes, "edges": edges}


def store_tables(lexicon: Path, part: str, folder: Path) -> dict[str, Any]:
    with closing(Database(parquet_views(lexicon) | sql_files("english", _SMOOTHING, f"build/{part}"))) as database:
        for name, order in CLASSIC_PARTS[part].items():
            database.save(f"from {name} order by {order}", folder / f"{name}.parquet", 32_768)
    return {}
