"""A sparse vector over nodes, in ascending order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Vector(NamedTuple):
    nodes: NDArray[np.int32]
    weights: NDArray[np.float32]
    dropped: float = 0.0


def weighted_sum(parts: Sequence[tuple[float, Vector]]) -> Vector:
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    nodes = np.concatenate([vector.nodes for _, vector in parts])
    weights = np.concatenate([vector.weights * np.float64(share) for share, vector in parts])
    order = nodes.argsort(kind="stable")
    firsts = np.flatnonzero(np.diff(nodes[order], prepend=-1))
    summed = np.add.reduceat(weights[order], firsts).astype(np.float32)
    dropped = np.float32(sum(share * vector.dropped for share, vector in parts))
    return Vector(nodes[order[firsts]], summed, float(dropped))
