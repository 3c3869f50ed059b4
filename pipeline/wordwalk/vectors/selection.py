"""Picks the greatest of some numbers in compiled code. numba's own `partition` is slower, and takes long to compile."""

import numpy as np
from numpy.typing import NDArray

from wordwalk.io.compiling import kernel


@kernel
def greatest_places(values: NDArray[np.float32], count: int) -> NDArray[np.int32]:
    """Where the `count` greatest values are, in order of place. The first win a tie, and negative ones are left out."""
    # Floats that are not negative are in the order of their bits, so the least one to keep is found bit by bit.
    bits, least = values.view(np.int32), 0
    for bit in range(30, -1, -1):
        trial, reaching = np.int32(least | 1 << bit), 0
        for place in range(len(bits)):
            reaching += bits[place] >= trial
        least = trial if reaching >= count else least  # type: ignore[assignment]
    ties = count
    for place in range(len(bits)):
        ties -= bits[place] > least
    places, held = np.empty(count + 1, np.int32), 0
    for place in range(len(bits)):
        places[held] = place
        tied = (bits[place] == least) & (ties > 0)
        held += (bits[place] > least) | tied
        ties -= tied
    return places[:held]
