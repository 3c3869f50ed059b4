import itertools
import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from pytest import approx

import wordwalk
from miniature import write_wordnet

MEASURES = ["lesk", "extended_lesk", "vector", "hso"]


def test_lesk_by_hand(mini):
    # "a small furry animal" and "a small furry cat in cartoons"; the article is a function word.
    assert mini.score("cat", "felix", "lesk") == 2
    assert mini.score("shoe", "run", "lesk") == 0


def test_extended_lesk_by_hand(mini):
    # cat:   its own "small furry animal", its hypernym's "living entity", its instance's "small furry cat cartoons".
    # goose: its own "honking animal", and its hypernym's "living entity". Neither has examples.
    assert mini.score("cat", "goose", "extended_lesk") == 1**2 + 2**2
    # hot's texts are "high temperature" and warm's "somewhat hot"; cold's is "low temperature".
    assert mini.score("hot", "cold", "extended_lesk") == 1


def greedy_overlap(first, second):
    """Banerjee and Pedersen's procedure: take the longest shared run, square it, blank it out, repeat."""
    first, second, total = list(first), list(second), 0
    for size in range(len(first), 0, -1):
        for i, j in itertools.product(range(len(first) - size + 1), range(len(second) - size + 1)):
            if None not in (run := first[i : i + size]) and run == second[j : j + size]:
                first[i : i + size] = second[j : j + size] = [None] * size
                total += size**2
    return total


def test_extended_lesk_equals_the_greedy_procedure_on_texts_without_repeats(shell, tmp_path):
    chance = random.Random(0)
    texts = {f"w{number}": chance.sample(["ka", "ke", "ki", "ko", "ku", "ky"], 5) for number in range(12)}
    synsets = {label: ("n", {label: 0}, [], " ".join(words)) for label, words in texts.items()}
    shell(
        "build", "--model", "paper_nouns", "--wordnet", write_wordnet(tmp_path / "wordnet", synsets), on=tmp_path / "w"
    )
    expected = [[greedy_overlap(a, b) for b in texts.values()] for a in texts.values()]
    assert wordwalk.open(tmp_path / "w").matrix(list(texts), "extended_lesk").tolist() == expected


def test_vector_against_dense_matrices(mini, sql):
    glosses = defaultdict(Counter)
    for synset, word, count in sql(
        mini,
        "select name, word, gloss_counts.count from gloss_counts join synsets using (synset) join tokens using (token)",
    ):
        glosses[synset][word] = count
    words = sorted(set().union(*glosses.values()))
    counts = np.array([[gloss[word] for word in words] for gloss in glosses.values()])

    def vector(*own):
        return counts.T @ counts @ np.isin(words, own)

    # Each has its lemma, its gloss, and the glosses of its hypernym and hyponyms.
    cat, puppy = vector("cat", "animal", "entity"), vector("puppy", "dog", "animal", "chase", "cat", "run")
    assert mini.score("cat", "puppy", "vector") == approx(cat @ puppy / np.sqrt((cat @ cat) * (puppy @ puppy)))


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("dog", "domestic dog", 16),
        ("hot", "cold", 16),
        ("cold", "warm", 8 - 2),
        ("puppy", "animal", 8 - 2),
        ("cat", "goose", 8 - 2 - 1),
        ("puppy", "felix", 8 - 4 - 1),
        # One link up is no route; up twice and down again is.
        ("goose", "animal", 8 - 3 - 1),
        ("hot", "dog", 0),
    ],
)
def test_hso_by_hand(mini, a, b, expected):
    assert mini.score(a, b, "hso") == mini.score(b, a, "hso") == expected


def test_hso_is_strong_where_one_word_contains_the_other(real):
    assert real.score("horse", "racehorse", "hso") == 16 > real.score("horse", "bangtail", "hso")


@pytest.mark.parametrize("measure", MEASURES)
def test_symmetry_bounds_identity_and_agreement(real, sql, measure):
    names = sql(real, "select name from nodes where count between 2 and 20 order by node")
    terms = ["table.n.01", "go.v.01", "dog", "animal", *(name for (name,) in random.Random(1).sample(names, 20))]
    scores = real.matrix(terms, measure)
    assert np.array_equal(scores, scores.T)
    assert np.array_equal(scores.max(axis=1), scores.diagonal())
    assert 0 <= scores.min() <= scores.max() <= {"vector": 1, "hso": 16}.get(measure, np.inf)
    assert real.score("dog", "animal", measure) == approx(scores[2, 3], abs=2e-9)
    assert sql(real, f"select {measure}_similarity('dog', 'animal')") == [(approx(scores[2, 3], abs=2e-9),)]
