"""Correlations of scores with ratings."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.database import Database, sql_files

Values = NDArray[np.float64]
MIN_PAIRS = 3


def correlations(groups: Sequence[tuple[Values, Values]]) -> list[dict[str, Any]]:
    """For each (ratings, scores), with NaN for no score, a row of the `correlations` macro."""
    ratings, scores = (np.concatenate(column) for column in zip(*groups, strict=True))
    rated = pa.table(
        {
            "group": np.repeat(np.arange(len(groups)), [len(ratings) for ratings, _ in groups]),
            "rating": ratings,
            "score": pa.array(scores, mask=np.isnan(scores)),
        }
    )
    with closing(Database(sql_files("evaluate"))) as database:
        rows: list[dict[str, Any]] = (
            database.arrow(f"from correlations('rated', {MIN_PAIRS})", rated=rated).drop(["group"]).to_pylist()
        )
    return rows
