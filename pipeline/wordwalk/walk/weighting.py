"""What a walk's probabilities become in a vector."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from wordwalk.params import WalkSettings
from wordwalk.vector import Vector, weighted_sum

Floats = NDArray[np.float32]
# Other words weigh next to nothing rather than nothing, so a walk that meets no common word has a vector too.
_RARE_WORD_SCALE = 1e-12


def entry_scale(background: Floats, nodes: NDArray[np.int32], synsets: int, settings: WalkSettings) -> Floats:
    """Entries are ranked by probability times this. With lift, that is how far a node exceeds its background.

    Synsets and rare words are left out then: by their sheer number they would decide every cosine.
    """
    if settings.lift is None:
        return np.ones_like(background)
    words = np.flatnonzero((nodes >= synsets) & (background > 0))
    # Synonyms are often visited equally, and rounding must not decide between them.
    visits = (background[words] * (1e4 * len(background))).round()
    scale = np.zeros_like(background)
    scale[words] = 1 / (settings.lift * background[words])
    scale[words[np.lexsort((nodes[words], -visits))[settings.dimensions :]]] *= _RARE_WORD_SCALE
    return scale


def lifted(ranks: Floats) -> Floats:
    return _unit(np.log1p(ranks))


def contrasted(own: Vector, opposite: Vector, strength: float) -> Vector:
    """Subtracts what the opposite has beyond the vector itself, so what both share, such as a parent, stays."""
    excess = weighted_sum([(1, opposite), (-1, own)])
    beyond = excess.weights > 0
    nodes, weights, _ = weighted_sum([(1, own), (-strength, Vector(excess.nodes[beyond], excess.weights[beyond]))])
    return Vector(nodes, _unit(weights), own.dropped)


def _unit(weights: Floats) -> Floats:
    return (weights / np.linalg.norm(weights.astype(float))).astype(np.float32)
