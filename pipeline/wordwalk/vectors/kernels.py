"""Compiled loops over vectors. They stand apart, since importing numba would slow every look-up."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from wordwalk.io.compiling import kernel
from wordwalk.vectors.context import add_row, context_products
from wordwalk.vectors.priors import Priors, prior_weight
from wordwalk.vectors.selection import greatest_places
from wordwalk.vectors.vector import Block, gathered_sum, pair_products

type Integers = NDArray[np.int32]
type Counts = NDArray[np.float32]
# The rows that have each dimension among their heaviest entries: offsets by dimension, then rows and weights.
type Postings = tuple[NDArray[np.int64], NDArray[np.uint32], NDArray[np.float32]]
_STRETCH = 64


def _compiled_gathered_sum(dense: Any, dimensions: Any, values: Any) -> Callable[..., float]:
    def loop(dense: Any, dimensions: Any, values: Any) -> float:
        total = 0.0
        for entry in range(len(dimensions)):
            total += dense[dimensions[entry]] * values[entry]
        return total

    return loop


def _compiled_add_row(dense: Any, block: Any, row: Any, factor: Any) -> Callable[..., None]:
    def loop(dense: Any, block: Any, row: Any, factor: Any) -> None:
        scale = factor * block.scales[row]
        for entry in range(np.uint64(block.offsets[row]), np.uint64(block.offsets[row + 1])):
            dense[block.dimensions[entry]] += block.values[entry] * scale

    return loop


overload(gathered_sum, jit_options={"fastmath": {"reassoc", "contract"}})(_compiled_gathered_sum)
overload(add_row)(_compiled_add_row)
compiled_context_products = kernel(context_products)
compiled_pair_products = kernel(pair_products)
_prior_weight = kernel(prior_weight)


@kernel
def aim_cosines(held: Block, rows: NDArray[np.int64], aims: Block, dimensions: int) -> NDArray[np.float64]:
    """The cosine of each aim with each of some rows. A row's entries that no aim has are passed over only once."""
    # Only the dimensions of the aims have a slot, from 1 up, so that the aims fit the processor's cache together.
    slots, used = np.zeros(dimensions, np.uint32), 0
    for dimension in aims.dimensions:
        if not slots[dimension]:
            used += 1
            slots[dimension] = used
    spread = np.zeros((len(aims.scales), used + 1))
    for aim in range(len(spread)):
        for entry in range(aims.offsets[aim], aims.offsets[aim + 1]):
            spread[aim, slots[aims.dimensions[entry]]] = aims.values[entry] * aims.scales[aim]
    cosines = np.empty((len(spread), len(rows)))
    shared, values = np.empty(used + 1, np.uint32), np.empty(used + 1)
    for place, row in enumerate(rows):
        count = np.uint64(0)
        for entry in range(np.uint64(held.offsets[row]), np.uint64(held.offsets[row + 1])):
            shared[count], values[count] = (slot := slots[held.dimensions[entry]]), held.values[entry]
            count += np.uint64(slot > 0)
        for aim in range(len(spread)):
            cosines[aim, place] = gathered_sum(spread[aim], shared[:count], values[:count]) * held.scales[row]
    return cosines


@kernel
def mixed_rows(
    block: Block,
    rows: NDArray[np.int64],
    weights: NDArray[np.float64],
    bounds: NDArray[np.int64],
    keep: int,
    dimensions: int,
) -> tuple[NDArray[np.int64], Integers, Counts]:
    """The `keep` heaviest entries of each weighted sum of rows, as offsets, dimensions and values.

    A sum's rows and weights lie between two of `bounds`. A negative row is the one dimension that it negates.
    """
    offsets = np.zeros(len(bounds), np.int64)
    kept, values = np.empty(len(bounds) * keep, np.int32), np.empty(len(bounds) * keep, np.float32)
    dense, last_sum = np.zeros(dimensions), np.full(dimensions, -1, np.int32)
    used, sizes = np.empty(dimensions + 1, np.int32), np.empty(dimensions, np.float32)
    for mixture in range(len(bounds) - 1):
        count = 0
        for part in range(bounds[mixture], bounds[mixture + 1]):
            row = rows[part]
            if row < 0:
                dense[-row], used[count] = weights[part], -row
                count += 1
            else:
                add_row(dense, block, row, weights[part])
                for entry in range(block.offsets[row], block.offsets[row + 1]):
                    dimension = block.dimensions[entry]
                    used[count] = dimension
                    count += 1 if last_sum[dimension] != mixture else 0
                    last_sum[dimension] = mixture
        for place in range(count):
            sizes[place] = abs(dense[used[place]])
        end = offsets[mixture]
        for place in greatest_places(sizes[:count], keep):
            kept[end], values[end] = used[place], dense[used[place]]
            end += 1
        offsets[mixture + 1] = end
        for place in range(count):
            dense[used[place]] = 0
    return offsets, kept, values


@kernel
def candidates(
    queries: Block,
    postings: Postings,
    allowed: NDArray[np.bool_],
    entries: int,
    count: int,
    of_rows: Priors,
    of_queries: Priors,
) -> NDArray[np.int64]:
    """For each query, the `count` allowed rows whose postings best match its `entries` heaviest entries.

    Matches are weighed by the priors, unless the queries have none.
    """
    starts, rows, weights = postings
    best = np.empty((len(queries.scales), count), np.int64)
    totals = np.empty(len(allowed), np.float32)
    found, found_totals = np.empty(3 * count, np.int64), np.empty(3 * count, np.float32)
    for query in range(len(best)):
        totals[:] = 0
        first = queries.offsets[query]
        values = np.empty(queries.offsets[query + 1] - first, np.float32)
        for entry in range(len(values)):
            values[entry] = queries.values[first + entry] * queries.scales[query]
        for entry in greatest_places(values, entries):
            dimension, weight = queries.dimensions[first + entry], values[entry]
            for posting in range(np.uint64(starts[dimension]), np.uint64(starts[dimension + 1])):
                totals[rows[posting]] += weight * weights[posting]
        if len(of_queries.standing):
            ceiling, own = np.float32(of_queries.familiarity[query]), np.float32(of_queries.standing[query])
            for row in range(len(totals)):
                totals[row] *= _prior_weight(of_rows.familiarity[row], of_rows.standing[row], ceiling, own)
        for row in range(len(totals)):
            totals[row] = totals[row] if allowed[row] else np.float32(-1)
        # The bar rises whenever the buffer fills, so few rows are ever compared with each other.
        held, bar = 0, np.float32(-1)
        for start in range(0, len(totals), _STRETCH):
            stretch, above = totals[start : start + _STRETCH], False
            # This loop is vectorised, and lets most stretches be passed over.
            for place in range(len(stretch)):
                above |= stretch[place] > bar
            for place in range(len(stretch) if above else 0):
                if stretch[place] > bar:
                    found[held], found_totals[held] = start + place, stretch[place]
                    held += 1
                    if held == len(found):
                        held, bar = count, _keep_greatest(found, found_totals, count)
        _keep_greatest(found[:held], found_totals[:held], count)
        for place in range(count):
            best[query, place] = found[place]
    return best


@kernel
def _keep_greatest(rows: NDArray[np.int64], totals: Counts, count: int) -> np.float32:
    """Move the rows with the greatest totals to the front, and return the least total among them."""
    least = np.float32(np.inf)
    for place, kept in enumerate(greatest_places(totals, count)):
        rows[place], totals[place] = rows[kept], totals[kept]
        least = min(least, totals[place])
    return least


@kernel
def sum_rows(rows: Integers, matrix: tuple[Integers, Integers, Integers], total: Counts) -> float:
    """Adds rows of a CSR matrix to `total`, and returns its sum of squares."""
    starts, columns, values = matrix
    for row in rows:
        for entry in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            total[np.uint32(columns[entry])] += np.float32(values[entry])
    squares = 0.0
    for place in range(len(total)):
        squares += np.float64(total[place]) * np.float64(total[place])
    return squares


@kernel
def dense_products(firsts: Counts, seconds: Counts) -> NDArray[np.float64]:
    """firsts @ seconds.T, summed in float64 so that it is exact."""
    products = np.empty((len(firsts), len(seconds)))
    for row in range(len(firsts)):
        for column in range(len(seconds)):
            total = 0.0
            for place in range(firsts.shape[1]):
                total += np.float64(firsts[row, place]) * np.float64(seconds[column, place])
            products[row, column] = total
    return products
