import numpy as np
import pytest
from pytest import approx
from scipy import sparse

from reference import model_matrix, point_starts, published_walk, walk_errors
from wordwalk.walk.graph import Graph, WalkSettings
from wordwalk.walk.term_walks import walks_of
from wordwalk.walk.walker import Walker


def walk_of(index, term, exact=False, model="paper"):
    [vector] = walks_of(index.session.store, model, exact).of([index.session.terms.read(term)])
    return vector


def named(index, sql, vector):
    names = dict(sql(index, "select node, name from nodes"))
    return {
        names[node]: weight for node, weight in zip(vector.dimensions.tolist(), vector.weights.tolist(), strict=True)
    }


@pytest.mark.parametrize(("exact", "error"), [(True, 1e-6), (False, 1e-3)])
def test_a_walk_into_a_dead_end_by_hand(mini, sql, exact, error):
    # quickly -> quickly#r -> quickly.r.01, which has no way out, so the walker starts again.
    total = 1 + 0.9 + 0.9**2
    expected = {"quickly": 1 / total, "quickly#r": 0.9 / total, "quickly.r.01": 0.9**2 / total}
    assert named(mini, sql, walk_of(mini, "quickly", exact)) == approx(expected, rel=error)


def test_a_walk_among_three_adjectives_by_hand(mini, sql):
    # hot goes to cold or warm, evenly; cold goes back; warm goes back directly (10) or by hot#a (gloss).
    [(gloss,)] = sql(mini, "select weight from edges where model = 'paper' and source = 'warm.a.01' and kind = 'gloss'")
    by_gloss = gloss / (10 + gloss)
    # h = 0.9 (word + cold + (1 - by_gloss) warm), with cold = warm = 0.45 h and word = 0.1 + 0.9 by_gloss warm.
    hot = 0.09 / (1 - 0.9 * 0.45 * (0.9 * by_gloss + 1 + (1 - by_gloss)))
    expected = {
        "hot.a.01": hot,
        "cold.a.01": 0.45 * hot,
        "warm.a.01": 0.45 * hot,
        "hot#a": 0.1 + 0.405 * by_gloss * hot,
    }
    assert named(mini, sql, walk_of(mini, "hot#a", exact=True)) == approx(expected, rel=1e-5)


@pytest.mark.parametrize("term", ["dog", "dog#v", "dog#n#2", "run", "be"])
def test_stored_walks_match_the_published_loop(mini, term):
    transitions = model_matrix(mini, "paper")
    expected = published_walk(transitions, point_starts(transitions.shape[0], mini.session.terms.read(term).nodes))[
        :, 0
    ]
    vector = walk_of(mini, term)
    assert vector.dimensions.tolist() == np.flatnonzero(expected).tolist()
    assert np.abs(vector.weights - expected[vector.dimensions]).sum() < 1e-3


@pytest.mark.parametrize("seed", range(8))
def test_the_solver_converges_on_random_directed_graphs(seed):
    """Dense enough to leave a core, with a long cycle on which over-relaxation would diverge."""
    random = np.random.default_rng(seed)
    size, beta = 300, [0.02, 0.1, 0.5, 0.9][seed % 4]
    weights = random.random((size, size)) * (random.random((size, size)) < 0.04)
    weights[np.arange(size - 1), np.arange(1, size)] += 50 * (seed > 3)
    weights[:, :5] = 0
    np.fill_diagonal(weights, 0)
    transitions = sparse.csr_array(weights / np.maximum(weights.sum(axis=0), 1e-300))
    graph = Graph(transitions, sparse.csr_array((size, size)))
    walker = Walker(graph, WalkSettings(beta, keep=40, tolerance=1e-5), bulk=seed % 2 == 0, exact=False)
    expected = published_walk(transitions, np.eye(size)[:, :50], beta)
    for start, vector in enumerate(walker.vectors(sparse.eye_array(50, size, format="csr"))):
        assert np.abs(expected[vector.dimensions, start] - vector.weights).sum() < 1e-3
        assert vector.dropped == approx(1 - np.sort(expected[:, start])[-40:].sum(), abs=1e-3)


def test_the_accuracy_contract_on_real_words(real):
    errors, right = walk_errors(real, "paper", ["dog#n", "moon#n", "run#v", "good", "cafe#n", "wooden#a"])
    assert errors.max() < 1e-3
    assert right.min() >= 0.99
