"""How related are two words? Answers from stored random walks on WordNet."""

from wordwalk.errors import InputError, NoScore, NotIndexed, UnknownWord, UsageError, WarehouseError, WordwalkError
from wordwalk.index import Index, PathLike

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


def open(path: PathLike | None = None) -> Index:
    """The index at `path`, else at WORDWALK_WAREHOUSE, else in ./warehouse, else in the user's data folder."""
    return Index(path)
