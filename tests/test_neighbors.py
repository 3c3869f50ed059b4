import json

import pytest
from pytest import approx

import wordwalk


@pytest.mark.parametrize("measure", ["relatedness", "similarity"])
@pytest.mark.parametrize("term", ["happy", "run#v", "cup#n#1", "shoes", "wireless mouse"])
def test_neighbors_are_the_best_scores_in_python_and_sql(real, sql, term, measure):
    words = [
        word
        for (word,) in sql(
            real, "select word from internal.listed_tokens join starts on node = token where model = ?", measure
        )
    ]
    own = {name.partition("#")[0] for name in real.read(term).names}
    scores = dict(zip(words, real.matrix([term], measure, others=words)[0], strict=True))
    best = sorted(
        (word for word in words if word not in own and scores[word] > 0), key=lambda word: (-scores[word], word)
    )
    for k in (5, 500):
        found = real.neighbors(term, k, measure)
        assert [neighbor.word for neighbor in found] == best[:k]
        assert [neighbor.score for neighbor in found] == approx(
            [real.score(term, word, measure) for word in best[:k]], abs=2e-9
        )
        in_sql = sql(real, "from neighbors(?, k := ?, measure := ?)", term, k, measure)
        assert in_sql == [(word, approx(score, abs=2e-9), antonym) for word, score, antonym in found]


def test_k_only_cuts_the_list(real):
    assert real.neighbors("dog", 0) == []
    assert real.neighbors("dog", 5) == real.neighbors("dog", 10)[:5]
    with pytest.raises(wordwalk.UsageError):
        real.neighbors("dog", -1)


def test_antonyms_are_marked_and_can_be_left_out(real, shell, sql):
    listed = {
        row["word"]: row["antonym"] for row in json.loads(shell("neighbors", "increase", "--json", on=real.path).stdout)
    }
    assert listed["decrease"] is True
    assert "increase" not in listed
    assert "decrease" not in shell("neighbors", "increase", "--no-antonyms", on=real.path).stdout
    assert ("decrease",) not in sql(real, "select word from neighbors('increase', antonyms := false)")


def test_a_part_of_speech_filters(mini, sql):
    assert {neighbor.word for neighbor in mini.neighbors("cat", pos="verb")} == {"dog", "chase", "run", "move"}
    assert sql(mini, "from neighbors('cat', pos := 'v')") == mini.neighbors("cat", pos="v")


def test_any_measure_has_neighbors(mini):
    [first, second] = mini.neighbors("puppy", 2, "zkl")
    assert first.score == mini.score("puppy", first.word, "zkl") >= second.score
