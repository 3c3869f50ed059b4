"""Which folder is the warehouse."""

from __future__ import annotations

import os
from pathlib import Path

MANIFEST = "manifest.json"
DATABASE_FILE = "walks.db"
# A second copy of the manifest's recipe, so that the loss of either file loses nothing.
RECIPE_FILE = "recipe.json"


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("wordwalk", appauthor=False)


def locate_warehouse(path: str | os.PathLike[str] | None = None) -> Path:
    """`path`, else WORDWALK_WAREHOUSE, else ./warehouse if one was built there, else the user's."""
    if chosen := path or os.environ.get("WORDWALK_WAREHOUSE"):
        return Path(chosen).expanduser().resolve()
    if Path("warehouse", MANIFEST).exists():
        return Path("warehouse").resolve()
    return data_folder() / "warehouse"
