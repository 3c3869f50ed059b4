"""The method as published, in plain scipy and numpy. Benchmarks and tests hold wordwalk against it."""

import numpy as np

from wordwalk.graph.matrix import transition_matrix


def model_matrix(index, model):
    return transition_matrix(index.store.folder("lexicon"), index.store.folder(f"graph-{model}"))[0]


def published_walk(transitions, start, beta=0.1, epsilon=1e-10):
    """Power iteration in float64, for a start vector or a column each of many."""
    walk = start
    while True:
        stepped = (1 - beta) * (transitions @ walk)
        stepped += start * (1 - stepped.sum(axis=0))
        if np.abs(stepped - walk).sum(axis=0).max() < epsilon:
            return stepped
        walk = stepped


def point_starts(size, nodes):
    starts = np.zeros((size, len(nodes)))
    starts[nodes, np.arange(len(nodes))] = 1
    return starts


def published_score(measure, p, q, alpha=None, gamma=None):
    """Section 5 of Xu (2011) on two dense distributions, with divergences negated."""
    if measure == "cosine":
        return p @ q / np.sqrt((p @ p) * (q @ q))
    if measure == "hellinger":
        return np.sqrt(p * q).sum()
    p, q = p[p > 0], q[p > 0]
    if measure == "alpha":
        return (p**alpha * q ** (1 - alpha)).sum() / (alpha * (1 - alpha))
    if measure == "skew":
        return -p @ np.log(p / (alpha * q + (1 - alpha) * p))
    if measure == "kl":
        return -p @ np.log(np.maximum(p, 1e-12) / np.maximum(q, 1e-12))
    return -(p[q > 0] @ np.log(p[q > 0] / q[q > 0]) + gamma * p[q == 0].sum())


def walk_errors(index, model, terms):
    """For each term, the L1 error of its stored entries, and the share of them that are the right ones."""
    transitions = model_matrix(index, model)
    walks = index.scorers.walks(model, False)
    readings = [index.terms.read(term) for term in terms]
    starts = point_starts(transitions.shape[0], [reading.nodes[0] for reading in readings])
    expected = published_walk(transitions, starts, walks.settings["beta"])
    errors, right = [], []
    for walk, (nodes, weights, _) in zip(expected.T, walks.of(readings), strict=True):
        errors.append(np.abs(weights - walk[nodes]).sum())
        right.append(np.mean(walk[nodes] >= np.sort(walk)[-len(nodes)] * (1 - 1e-9)))
    return np.array(errors), np.array(right)
