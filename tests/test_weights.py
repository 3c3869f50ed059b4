from math import exp, log
from statistics import fmean, pstdev

import pytest
from pytest import approx


@pytest.fixture
def edges(sql):
    def out_of(index, source, model="paper"):
        rows = sql(index, "select target, kind, weight from edges where model = ? and source = ?", model, source)
        return {(target, kind): weight for target, kind, weight in rows}

    return out_of


def test_word_and_token_edges_follow_the_counts(mini, edges):
    assert edges(mini, "dog#n") == approx({("dog.n.01", "sense"): 42.1, ("frank.n.01", "sense"): 0.1})
    assert edges(mini, "dog") == approx({("dog#n", "token"): 42.1 + 0.1, ("dog#v", "token"): 2.1})


def test_a_synset_has_gloss_overlap_and_relation_edges(mini, edges):
    # In definitions, animal occurs 5 times; cat and hot twice; entity, chase, dog, run, move, quickly once.
    logs = [log(count) for count in (5, 2, 2, 1, 1, 1, 1, 1, 1)]

    def nmdf(count):
        return exp(-((log(count) - fmean(logs)) ** 2) / (2 * pstdev(logs) ** 2))

    assert edges(mini, "dog.n.01") == approx(
        {
            ("animal#n", "gloss"): nmdf(5),
            ("cat#n", "gloss"): nmdf(2),
            ("chase#v", "gloss"): nmdf(1),
            ("frank.n.01", "overlap"): 1,
            ("animal.n.01", "hypernym"): 10,
            ("pet.n.01", "hypernym"): 10,
            ("puppy.n.01", "hyponym"): 10,
            ("tail.n.01", "part_meronym"): 10,
        }
    )


def test_the_nouns_variant_loads_no_other_part_of_speech(mini, edges):
    assert edges(mini, "dog", "paper_nouns") == approx({("dog#n", "token"): 42.2})
    assert ("chase#v", "gloss") not in edges(mini, "dog.n.01", "paper_nouns")


def test_transitions_are_distributions_without_loops(mini, sql):
    sums = sql(mini, "select sum(probability), bool_or(source = target) from transitions group by model, source")
    assert sums == [(approx(1, abs=1e-6), False)] * len(sums)


def test_the_weights_that_the_paper_quotes(real, edges):
    assert edges(real, "dog#n")["dog.n.01", "sense"] == approx(42.1)
    assert edges(real, "dog#n")["dog.n.03", "sense"] == approx(0.1)
    assert edges(real, "dog") == approx({("dog#n", "token"): 42.7, ("dog#v", "token"): 2.1})
