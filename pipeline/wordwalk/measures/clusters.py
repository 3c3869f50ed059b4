"""Orders a list of words so that close ones stand together, and parts them into groups."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from scipy.stats import rankdata

from wordwalk.measures.measure import Scores

MAX_WORDS = 1000
# Words are one group if their pairs typically rank within this best share of the list's pairs.
_GROUPED_SHARE = 0.3


class Clusters(NamedTuple):
    """The words in their new order, the number of each one's group, and their matrix in that order."""

    words: list[str]
    groups: list[int]
    scores: Scores
    # For each word that is left out, why it has no score.
    unscored: dict[str, str]


def clustered(words: Sequence[str], scores: Scores, unscored: dict[str, str]) -> Clusters:
    """By average linkage over the ranks of the scores, so that every measure's scale will do. No score ranks last."""
    if len(words) < 3:
        return Clusters(list(words), [0] * len(words), scores, unscored)
    both_ways = np.nan_to_num((scores + scores.T)[np.triu_indices(len(words), 1)], nan=-np.inf, neginf=-np.inf)
    # The logarithm spreads the closest pairs, whose order says most, and crowds the many unrelated ones.
    tree = linkage(np.log1p(rankdata(-both_ways)), "average", optimal_ordering=True)
    order = leaves_list(tree)
    labels = fcluster(tree, np.log1p(_GROUPED_SHARE * len(both_ways)), "distance")[order]
    groups = np.append(0, np.cumsum(labels[1:] != labels[:-1]))
    return Clusters([words[place] for place in order], groups.tolist(), scores[np.ix_(order, order)], unscored)
