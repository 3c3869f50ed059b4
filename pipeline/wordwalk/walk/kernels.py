"""The inner loops. A block is a float32 array [node, LANES] that holds LANES walks side by side.

They release the GIL: Dask's threads own the parallelism. Indices are unsigned, which spares numba's
test for negative ones.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from wordwalk.compiling import kernel
from wordwalk.walk.elimination import CACHED_NODES
from wordwalk.walk.lanes import LANES, exceeding, first_lane, load, magnitude, prefetch, splat, store

Floats = NDArray[np.float32]
Indices = NDArray[np.uint32]
_EDGES_AHEAD = 48


@kernel
def sweep(
    block: Floats,
    rows: tuple[Indices, Indices, Floats],
    inputs: tuple[Indices, Floats],
    span: tuple[int, int],
    relaxation: float,
) -> float:
    """One Gauss-Seidel pass of x = A x + b over a span of rows, in place.

    `rows` is A as CSR, and b[row] is table[slots[row]]. Returns the largest L1 change of any lane.
    """
    starts, sources, weights = rows
    slots, table = inputs
    change = splat(0)
    # Beyond the cache, each edge would wait for memory. Within it, looking ahead only costs time.
    ahead, last = np.uint64(_EDGES_AHEAD * (len(block) > CACHED_NODES)), np.uint64(len(sources) - 1)
    for row in range(*span):
        total = load(table, slots[row])
        first, end = np.uint64(starts[row]), np.uint64(starts[row + 1])
        # Two loops, because even the test would slow the first.
        if not ahead:
            for edge in range(first, end):
                total = total + splat(weights[edge]) * load(block, sources[edge])
        else:
            for edge in range(first, end):
                prefetch(block, sources[min(edge + ahead, last)])
                total = total + splat(weights[edge]) * load(block, sources[edge])
        old = load(block, row)
        store(block, row, total + splat(relaxation - 1) * (total - old))
        change = change + magnitude(total - old)
    changes = np.empty((1, LANES), np.float32)
    store(changes, 0, change)
    return float(changes.max())


@kernel
def collect(block: Floats, scale: Floats, bounds: Floats, found: Indices) -> NDArray[np.int64]:
    """List in `found` [LANES, node] the rows whose value times `scale` exceeds the lane's bound.

    Returns how many each lane has.
    """
    counts = np.zeros(LANES, np.int64)
    bound = load(bounds, 0)
    for row in range(len(block)):
        hits = exceeding(load(block, row) * splat(scale[row]), bound)
        while hits:
            lane = first_lane(hits)
            hits &= hits - 1
            found[lane, counts[lane]] = row
            counts[lane] += 1
    return counts
