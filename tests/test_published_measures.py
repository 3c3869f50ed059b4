import itertools
import json
from math import isfinite, log

import numpy as np
import pytest
from pytest import approx

import wordwalk
from reference import model_matrix, point_starts, published_score, published_walk

DEFAULTS = {
    "alpha": {"alpha": 0.9},
    "zkl": {"gamma": 30},
    "kl": {},
    "skew": {"alpha": 0.99},
    "hellinger": {},
    "cosine": {},
}


def test_measures_by_hand(mini):
    # The walks from quickly#r and from its synset are (1, 0.9) / 1.9 and (0, 1) on those two nodes.
    p = 0.9 / 1.9
    expected = {
        "alpha": p**0.9 / (0.9 * 0.1),
        "hellinger": p**0.5,
        "cosine": 0.9 / (1 + 0.9**2) ** 0.5,
        "zkl": -((1 - p) * 30 + p * log(p)),
        "kl": -((1 - p) * log((1 - p) / 1e-12) + p * log(p)),
        "skew": -((1 - p) * log(1 / 0.01) + p * log(p / (0.99 + 0.01 * p))),
    }
    assert {name: mini.score("quickly#r", "quickly#r#1", name) for name in expected} == approx(expected, rel=1e-6)


@pytest.mark.parametrize("measure", DEFAULTS)
def test_measures_match_the_formulas_on_reference_walks(mini, measure):
    terms = ["dog", "cat#n", "dog#n#2", "hot", "run"]
    transitions = model_matrix(mini, "paper")
    nodes = [mini.session.terms.read(term).nodes[0] for term in terms]
    walks = published_walk(transitions, point_starts(transitions.shape[0], nodes)).T
    pairs = list(itertools.product(terms, terms))
    expected = [published_score(measure, p, q, **DEFAULTS[measure]) for p, q in itertools.product(walks, walks)]
    assert mini.score_pairs(pairs, measure, exact=True)["score"].to_pylist() == approx(expected, abs=1e-4)
    assert mini.score_pairs(pairs, measure)["score"].to_pylist() == approx(expected, rel=2e-3, abs=1e-3)


@pytest.mark.parametrize("measure", DEFAULTS)
def test_the_shell_python_and_sql_agree(real, shell, sql, measure):
    value = real.score("Moons", "wireless mouse", measure)
    assert float(shell("score", "Moons", "wireless mouse", "-m", measure, on=real.path).stdout) == value
    assert sql(real, f"select {measure}_similarity('Moons', 'wireless mouse')") == [(approx(value, abs=1e-7),)]


@pytest.mark.parametrize("measure", DEFAULTS)
def test_scores_are_finite_and_greatest_at_identity(real, measure):
    terms = ["car", "automobile", "car#n", "km/h", "null", "be"]
    scores = real.score_pairs(list(itertools.product(terms, terms)), measure)["score"].to_numpy().reshape(6, 6)
    assert all(map(isfinite, scores.flat))
    assert np.array_equal(scores.max(axis=1), scores.diagonal())


@pytest.mark.parametrize("exact", [False, True])
def test_the_examples_of_the_paper(real, exact):
    pairs = [
        ("moon", "satellite"),
        ("moon", "religious leader"),
        ("furnace", "stove"),
        ("furnace", "magician"),
    ]
    satellite, leader, stove, magician = real.score_pairs(pairs, "alpha", exact=exact)["score"].to_pylist()
    assert satellite > leader
    assert stove > magician


@pytest.mark.parametrize(
    ("measure", "option", "value"), [("zkl", "gamma", 2), ("alpha", "alpha", 0.5), ("skew", "alpha", 0.5)]
)
def test_an_option_takes_effect(real, sql, measure, option, value):
    changed = real.score("dog", "cat", measure, **{option: value})
    assert changed != approx(real.score("dog", "cat", measure), abs=0.01)
    assert sql(real, f"select {measure}_similarity('dog', 'cat', {option} := {value})") == [
        (approx(changed, abs=1e-7),)
    ]


@pytest.mark.parametrize(
    "options",
    [
        ["-m", "cosine", "--gamma", 2],
        ["-m", "alpha", "--alpha", 1],
        ["-m", "zkl", "--gamma", "nan"],
        ["-m", "nope"],
    ],
)
def test_an_option_that_cannot_take_effect_is_refused(shell, options):
    assert shell("score", "dog", "cat", *options, status=2).stdout == ""


def test_words_outside_the_vocabulary_are_not_indexed_rather_than_unknown(real, shell, sql):
    with pytest.raises(wordwalk.NotIndexed, match="zebra"):
        real.score("dog", "zebra", "alpha")
    answer = json.loads(shell("score", "dog", "tioxins", "--json", on=real.path, status=1).stdout)
    assert answer["score"] is None
    assert answer["reason"].startswith("unknown word: tioxins")
    query = "with asked as (select 'dog' as word1, 'zebra' as word2) from alpha_pairs('asked')"
    assert sql(real, query) == [("dog", "zebra", None, "not indexed: zebra", None)]
