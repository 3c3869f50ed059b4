"""Builds the tables of the classic measures. Each part is a folder of `sql/`."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

from wordwalk.database import Database, parquet_views, sql_files

# For each part, the tables that it stores, with their order.
CLASSIC_PARTS = {
    "taxonomy": {"ancestors": "synset, up, ancestor", "concepts": "synset"},
    "glosses": {"gloss_texts": "all", "gloss_links": "all", "gloss_counts": "all", "cooccurrences": "token"},
}


def store_tables(lexicon: Path, part: str, folder: Path) -> dict[str, Any]:
    with closing(Database(parquet_views(lexicon) | sql_files("terms", "classic", part))) as database:
        for name, order in CLASSIC_PARTS[part].items():
            database.save(f"from {name} order by {order}", folder / f"{name}.parquet", 32_768)
    return {}
