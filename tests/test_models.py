"""`relatedness`, `similarity`, and models that users add."""

import itertools
import re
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
    relations, glosses, lemmas, total = 2 / sqrt(2) + 2, 3.5, sqrt(43) + 1, 1 + 1 + 0.9
    assert out_of("dog.n.01") == approx(
        dict.fromkeys(["animal.n.01", "pet.n.01"], 1 / sqrt(2) / relations / total)
        | dict.fromkeys(["puppy.n.01", "tail.n.01"], 1 / relations / total)
        | dict.fromkeys(["animal#n", "chase#v", "cat#n"], 1 / glosses / total)
        | {"run#v": 0.5 / glosses / total}
        | {"dog#n": 0.9 * sqrt(43) / lemmas / total, "domestic_dog#n": 0.9 / lemmas / total}
    )
    senses = sqrt(43) + 1 / sqrt(2)
    assert out_of("dog#n") == approx(
        {"dog.n.01": sqrt(43) / senses / 1.5, "frank.n.01": 1 / sqrt(2) / senses / 1.5, "puppy.n.01": 0.5 / 1.5}
    )


def test_a_relation_has_its_weight_even_where_it_is_the_only_one(mini, sql):
    query = "select kind, sum(weight) from edges where model = 'similarity' and source = ? group by kind"
    assert dict(sql(mini, query, mini.senses("warm")[0].synset))["similar_to"] == approx(1.5)
    # Of dog's relations, which weigh 2/√2 + 1 + 1 before they are scaled, one is a hyponym and one a part.
    weights = dict(sql(mini, query, "dog.n.01"))
    assert [weights[kind] * (sqrt(2) + 2) for kind in ("hypernym", "hyponym", "part_meronym")] == approx(
        [sqrt(2), 1.5, 0.3]
    )


def test_similarity_leaves_out_what_a_definition_denies(real, sql):
    def gloss_words(model):
        query = "select target from edges where model = ? and source = 'safe.a.01' and kind = 'gloss'"
        return {word for (word,) in sql(real, query, model)}

    # Its definition is "free from danger or the risk of harm".
    assert "danger#n" in gloss_words("relatedness") - gloss_words("similarity")


def test_kinds_of_word_order_the_pairs_that_share_little(real, sql):
    far = ["carrot", "monday", "moon", "wolf", "pen", "borrow", "tooth", "muddy"]
    scores = real.matrix(far, "similarity")[np.triu_indices(len(far), 1)]
    assert scores.min() > 0 and len(set(scores)) == len(scores)
    rows = real.vectors(far, "similarity")
    assert (rows @ rows.T).toarray()[np.triu_indices(len(far), 1)] == approx(scores, abs=1e-6)
    first = real.explain("carrot", "monday", "similarity").shared[0]
    assert sql(real, "from shared_nodes('carrot', 'monday', 'similarity') limit 1") == [
        ("(kinds of word)", approx(first.share))
    ]


def test_settings_that_name_no_optional_weights_keep_none_through_a_rebuild(shell, mini_wordnet, tmp_path):
    (tmp_path / "params.yaml").write_text(
        re.sub(r" +relation_weights: \{[^}]*\}\n| +negated_weight.*\n", "", DEFAULT_PARAMS.read_text())
    )
    root = tmp_path / "warehouse"
    shell("build", "--params", tmp_path / "params.yaml", "--wordnet", mini_wordnet, "--model", "similarity", on=root)
    assert "Building" not in shell("build", on=root).stderr
    (tmp_path / "params.yaml").write_text(DEFAULT_PARAMS.read_text().replace("derivation:", "derivations:"))
    assert "relation_weights must be" in shell("build", "--params", tmp_path / "params.yaml", on=root, status=1).stderr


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
