"""How much a word's familiarity lifts it among the neighbours of a query."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# A list of words that can replace the query goes by familiarity to this power only.
THESAURUS_POWER = 0.6
# Beside a query that is itself a name or an adverb, others are not held back, or at most as beside this standing.
LEAST_STANDING = 0.1


class Priors(NamedTuple):
    """The familiarity and standing of each word, or those of each query. Familiarity is already raised to its power."""

    familiarity: NDArray[np.floating]
    standing: NDArray[np.floating]


def query_priors(familiarity: Any, standing: Any, power: float, limit: float = np.inf) -> Priors:
    """The array form of `familiarity_ceiling`. A rare query has a low ceiling, and so keeps its rare neighbours."""
    ceilings = np.minimum(1 + np.array(familiarity, float, ndmin=1) ** 3, limit)
    return Priors(ceilings**power, np.array(standing, float, ndmin=1).clip(LEAST_STANDING))


def prior_weight(familiarity: Any, standing: Any, ceiling: Any, query_standing: Any) -> Any:
    """It runs on arrays as it stands, and compiled on single numbers."""
    return np.minimum(familiarity, ceiling) * np.minimum(standing / query_standing, np.float32(1))
