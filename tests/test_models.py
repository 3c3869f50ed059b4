"""`relatedness`, `similarity`, and models that users add."""

import itertools
from math import sqrt

import numpy as np
import pytest
from pytest import approx

import wordwalk
from conftest import RG65
from reference import score_errors
from wordwalk.params import DEFAULT_PARAMS

MODELS = ["relatedness", "similarity"]


def test_mixed_edges_by_hand(mini, sql):
    def out_of(source):
        query = "select target, probability from transitions where model = 'relatedness' and source = ?"
        return dict(sql(mini, query, source))

    # Two hypernyms weigh 1/√2 each, beside one hyponym and one part. The example adds run, at half weight.
    relations, glosses, lemmas, total = 2 / sqrt(2) + 2, 3.5, sqrt(43) + 1, 1 + 1 + 0.6
    assert out_of("dog.n.01") == approx(
        dict.fromkeys(["animal.n.01", "pet.n.01"], 1 / sqrt(2) / relations / total)
        | dict.fromkeys(["puppy.n.01", "tail.n.01"], 1 / relations / total)
        | dict.fromkeys(["animal#n", "chase#v", "cat#n"], 1 / glosses / total)
        | {"run#v": 0.5 / glosses / total}
        | {"dog#n": 0.6 * sqrt(43) / lemmas / total, "domestic_dog#n": 0.6 / lemmas / total}
    )
    senses = sqrt(43) + 1 / sqrt(2)
    assert out_of("dog#n") == approx(
        {"dog.n.01": sqrt(43) / senses / 1.5, "frank.n.01": 1 / sqrt(2) / senses / 1.5, "puppy.n.01": 0.5 / 1.5}
    )


@pytest.mark.parametrize("model", MODELS)
def test_scores_are_close_to_those_of_a_float64_solve(real, model):
    terms = ["dog#n", "cat", "hot", "warm#a#1", "increase#v", "raise", "cup", "mug"]
    assert score_errors(real, model, list(itertools.combinations(terms, 2))).max() < 0.01


@pytest.mark.parametrize("model", MODELS)
def test_scores_are_symmetric_bounded_and_one_at_identity(real, sql, model):
    terms = ["dog", "run#v", "hot#a#1", "cold", "shoes", "wireless mouse", "good%3:00:01::"]
    pairs = list(itertools.product(terms, terms))
    scores = real.score_pairs(pairs, model)["score"].to_numpy().reshape(len(terms), -1)
    assert np.array_equal(scores, scores.T)
    assert np.array_equal(scores.diagonal(), np.ones(len(terms)))
    assert scores.min() >= 0 and scores.max() <= 1
    assert [real.score(*pair, model) for pair in pairs] == scores.ravel().tolist()
    query = f"with t as (select unnest(?) as word1, unnest(?) as word2) from {model}_pairs('t')"
    in_sql = {(a, b): score for a, b, score, *_ in sql(real, query, *map(list, zip(*pairs, strict=True)))}
    assert [in_sql[pair] for pair in pairs] == approx(scores.ravel().tolist(), abs=2e-9)


def test_relatedness_finds_associates(real):
    unrelated = max(real.score(*pair) for pair in [("window", "carrot"), ("pen", "moon"), ("hot", "bank")])
    for pair in [("window", "house"), ("pen", "paper"), ("hot", "cold")]:
        assert real.score(*pair) > 2 * unrelated


def test_similarity_keeps_antonyms_and_associates_down(real):
    assert real.score("hot", "warm", "similarity") > real.score("hot", "cold", "similarity")
    assert real.score("cup", "mug", "similarity") > real.score("coffee", "cup", "similarity")


def test_a_model_added_in_params_is_a_measure(shell, sql, mini_wordnet, tmp_path):
    added = "  brisk:\n    graph: *mixed_graph\n    walk: {<<: *mixed_walk, beta: 0.6}\n  paper:\n"
    (tmp_path / "params.yaml").write_text(DEFAULT_PARAMS.read_text().replace("  paper:\n", added))
    root = tmp_path / "warehouse"
    shell("build", "--params", tmp_path / "params.yaml", "--wordnet", mini_wordnet, "--model", "brisk", on=root)
    score = float(shell("score", "dog", "cat", "-m", "brisk", on=root).stdout)
    assert 0 < score < 1
    assert sql(wordwalk.open(root), "select brisk('dog', 'cat')") == [(approx(score),)]
    assert "wordwalk build --model relatedness" in shell("score", "dog", "cat", on=root, status=1).stderr


@pytest.mark.parametrize(("model", "floor"), [("relatedness", 0.85), ("similarity", 0.80)])
def test_agreement_with_people_on_rg65_holds(real, model, floor):
    [row] = real.evaluate(RG65, model)
    assert (row["covered"], row["spearman"] > floor) == (65, True)
