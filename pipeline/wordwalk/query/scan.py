"""One vector's cosine with every stored vector, on all cores: the array form of `scanned_neighbors`."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.query.scorer import Scores
from wordwalk.vector import Vector
from wordwalk.warehouse.reading import StoredFile, as_numpy

# Row groups at a time: few enough to stay in the processor's cache.
_GROUPS = 32


def cosines_with_all(folder: Path, query: Vector, dimensions: int) -> Scores:
    """By vector number."""
    dense = np.zeros(dimensions)
    dense[query.nodes] = query.weights
    dense /= np.linalg.norm(dense)

    def of_shard(path: Path) -> list[NDArray[np.float64]]:
        file, cosines = StoredFile(path), []
        groups = range(file.metadata.num_row_groups)
        for first in groups[::_GROUPS]:
            table = file.read(groups[first : first + _GROUPS], ["nodes", "weights"])
            nodes, weights = (column.combine_chunks() for column in table.columns)
            starts, values = as_numpy(nodes.offsets)[:-1], as_numpy(weights.values).astype(float)
            products = np.add.reduceat(dense.take(as_numpy(nodes.values)) * values, starts)
            cosines.append(products / np.sqrt(np.add.reduceat(values * values, starts)))
        return cosines

    with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as pool:
        return np.concatenate([own for shard in pool.map(of_shard, sorted(folder.glob("vectors-*"))) for own in shard])
