"""How related are two words? Answers from stored random walks on WordNet."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from wordwalk.errors import (
    InputError,
    NoScore,
    NotIndexed,
    UnknownWord,
    UsageError,
    WarehouseError,
    WordwalkError,
)

if TYPE_CHECKING:
    from wordwalk.index import Index

__all__ = [
    "Index",
    "InputError",
    "NoScore",
    "NotIndexed",
    "UnknownWord",
    "UsageError",
    "WarehouseError",
    "WordwalkError",
    "open",
]


def open(path: str | os.PathLike[str] | None = None) -> Index:
    """The index at `path`, else at WORDWALK_WAREHOUSE, else in ./warehouse, else in the user's data folder."""
    from wordwalk.index import Index

    return Index(path)


def __getattr__(name: str) -> object:
    # Index brings in numpy and pyarrow, which `wordwalk --help` and shell completion can do without.
    if name == "Index":
        from wordwalk.index import Index

        return Index
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
