"""A cosine model's stored vectors, followed by those of the user's own terms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordwalk.vectors.levels import LevelShards
from wordwalk.vectors.vector import Block, Vector
from wordwalk.warehouse.overlay import overlay_name
from wordwalk.warehouse.store import StoredFile

# Beside each stored list of neighbours, so many of the closest own terms are kept.
OWN_NEIGHBORS = 12


class OwnLayout(NamedTuple):
    # The number of the first own vector, which opens a shard.
    first: int
    count: int  # type: ignore[assignment]
    # The model's, and then one for each own term.
    dimensions: int


def own_shards(open_file: Callable[[str], StoredFile], part: str, layout: OwnLayout) -> LevelShards:
    """The own vectors alone, numbered from 0."""
    return LevelShards(lambda name: open_file(overlay_name(part, name)), layout.dimensions)


class JoinedShards:
    def __init__(self, stored: LevelShards, own: LevelShards, first_own: int) -> None:
        self._stored, self._own, self._first = stored, own, first_own

    def fetch(self, numbers: Sequence[int]) -> list[Vector]:
        """`numbers` must be ascending, here and in `block`."""
        if not numbers or numbers[-1] < self._first:
            return self._stored.fetch(numbers)
        own = [number - self._first for number in numbers if number >= self._first]
        return self._stored.fetch(numbers[: -len(own)]) + self._own.fetch(own)

    def block(self, numbers: Sequence[int] | NDArray[np.integer]) -> Block:
        numbers = np.asarray(numbers, np.int64)
        if not (own := numbers[numbers >= self._first] - self._first).size:
            return self._stored.block(numbers)
        return self._stored.block(numbers[: -len(own)]).followed_by(self._own.block(own))
