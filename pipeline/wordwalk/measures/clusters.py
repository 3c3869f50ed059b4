"""Orders a list of words so that close ones stand together, and parts them into groups."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from scipy.spatial.distance import squareform
from scipy.stats import rankdata

from wordwalk.measures.measure import Scores

MAX_WORDS, _MOST_GROUPS = 1000, 40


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
    distances = np.log1p(rankdata(-both_ways) / len(words))
    tree = linkage(distances, "average", optimal_ordering=True)
    order, square = leaves_list(tree), squareform(distances)
    cuts = (fcluster(tree, count, "maxclust") for count in range(2, min(len(words), _MOST_GROUPS + 1)))
    labels = max(cuts, key=lambda cut: _silhouette(square, cut))[order]
    groups = np.append(0, np.cumsum(labels[1:] != labels[:-1]))
    return Clusters([words[place] for place in order], groups.tolist(), scores[np.ix_(order, order)], unscored)


def _silhouette(distances: Scores, labels: NDArray[np.integer]) -> float:
    """Rousseeuw's: how much nearer each word is to its own group than to the next. A word alone counts 0."""
    members = labels[:, None] == np.unique(labels)
    if members.shape[1] < 2:
        return -1
    sums, sizes = distances @ members, members.sum(axis=0)
    fellows = members @ sizes - 1
    within, nearest = sums[members] / fellows.clip(1), np.where(members, np.inf, sums / sizes).min(axis=1)
    return float(np.mean((fellows > 0) * (nearest - within) / np.maximum(nearest, within)))
