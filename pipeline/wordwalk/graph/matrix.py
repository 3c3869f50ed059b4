"""A graph's edges as a sparse matrix."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from scipy import sparse


def transition_matrix(lexicon: Path, graph: Path) -> tuple[sparse.csr_array, int]:
    """P[target, source], and the number of synsets. A column sums to 0 where a node has no way out."""
    size, synsets = (pq.read_metadata(lexicon / f"{name}.parquet").num_rows for name in ("nodes", "synsets"))
    edges = pq.ParquetFile(graph / "edges.parquet").read(["source", "target", "probability"])
    source, target, probability = (column.to_numpy() for column in edges.columns)
    # Stored as float32, so the sums are restored here.
    exact = probability / np.bincount(source, probability, size)[source]
    return sparse.csr_array((exact, (target, source)), shape=(size, size)), synsets
