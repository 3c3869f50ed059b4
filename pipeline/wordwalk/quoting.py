"""Values as SQL text, for the places that take no bound parameter."""

from __future__ import annotations

import re
from collections.abc import Iterable


def literal(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value!r}::double"
    return "'" + str(value).replace("'", "''") + "'"


def unglob(path: object) -> str:
    """A path that DuckDB will not take for a pattern."""
    return re.sub(r"[*?\[]", r"[\g<0>]", str(path))


def read_parquet(paths: Iterable[str]) -> str:
    """A scan of files given as SQL expressions. A folder named `a=b` is not a partition."""
    return f"read_parquet([{', '.join(paths)}], hive_partitioning = false)"
