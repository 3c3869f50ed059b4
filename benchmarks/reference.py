"""The method as published, in plain scipy and numpy. Benchmarks and tests hold wordwalk against it."""

import numpy as np

from wordwalk.walk.graph import load_graph
from wordwalk.walk.term_walks import walks_of


def model_matrix(index, model):
    return load_graph(index.session.store.folder("lexicon"), index.session.store.folder(f"graph-{model}")).transitions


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
    """For each term of a model of probabilities, the L1 error of its stored weights, and the share that are right."""
    transitions, walks = model_matrix(index, model), walks_of(index.session.store, model)
    readings = [index.session.terms.read(term) for term in terms]
    starts = point_starts(transitions.shape[0], [reading.nodes[0] for reading in readings])
    solved = published_walk(transitions, starts, walks.settings["beta"]).T
    errors, right = [], []
    for walk, (nodes, weights, _) in zip(solved, walks.of(readings), strict=True):
        errors.append(np.abs(weights - walk[nodes]).sum())
        right.append(np.mean(walk[nodes] >= np.sort(walk)[-len(nodes)] * (1 - 1e-9)))
    return np.array(errors), np.array(right)


def score_errors(index, model, pairs):
    """For pairs of terms of one node each, how far a cosine model's score is from that of a float64 solve."""
    store, terms = index.session.store, sorted({term for pair in pairs for term in pair})
    graph = load_graph(store.folder("lexicon"), store.folder(f"graph-{model}"))
    starts = point_starts(graph.transitions.shape[0], [index.read(term).nodes[0] for term in terms])
    vectors = dict(zip(terms, lifted_vectors(graph, starts, walks_of(store, model).settings), strict=True))
    return np.array([abs(index.score(a, b, model) - max(vectors[a] @ vectors[b], 0)) for a, b in pairs])


def lifted_vectors(graph, starts, settings):
    """The dense vectors of docs/models.md in float64, for starts given as columns over all nodes."""
    size, synsets = graph.transitions.shape[0], graph.synsets
    landings = starts[:synsets].copy()
    for _ in range(2):
        starts = graph.transitions[:, synsets:] @ starts[synsets:]
        landings += starts[:synsets]
    opposed = graph.opposites.T @ landings
    shares = opposed.sum(axis=0) * (settings["contrast"] > 0)
    columns = np.hstack([np.ones((synsets, 1)), landings, opposed[:, shares > 0]])
    padded = np.vstack([columns / columns.sum(axis=0), np.zeros((size - synsets, columns.shape[1]))])
    background, *walks = published_walk(graph.transitions, padded, settings["beta"]).T
    visits = (background[synsets:] * 1e4 * np.count_nonzero(background)).round()
    words = synsets + np.argsort(-visits, kind="stable")[: settings["dimensions"]]
    words = words[background[words] > 0]

    def weighed(walk):
        weights = np.zeros(size)
        weights[words] = np.log1p(walk[words] / (settings["lift"] * background[words]))
        weights[weights < np.sort(weights)[-min(settings["keep"], size)] * (1 - 1e-9)] = 0
        return weights / np.linalg.norm(weights)

    opposites = iter(walks[len(shares) :])
    for walk, share in zip(walks, shares, strict=False):
        vector = weighed(walk)
        if share:
            vector -= settings["contrast"] * np.sqrt(share) * np.maximum(weighed(next(opposites)) - vector, 0)
        vector /= np.linalg.norm(vector)
        kinds, by_kind = np.sqrt(np.bincount(graph.kinds, vector.clip(0) ** 2, size)), settings.get("kinds", 0)
        yield np.sqrt(1 - by_kind) * vector + np.sqrt(by_kind) * kinds / np.linalg.norm(kinds)
