import json
from math import log

import numpy as np
import pytest
from pytest import approx

import wordwalk
from wordwalk.text.disambiguation import COMMONNESS, CONTEXT, COUNT, DOUBT, RANK, WINDOWS

XML = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="d0.s0.t0" lemma="dog" pos="NOUN">dogs</instance>
<instance id="d0.s0.t1" lemma="chase" pos="VERB">chased</instance>
<instance id="d0.s0.t2" lemma="zzz" pos="NOUN">zzz</instance>
<instance id="d0.s0.t3" lemma="cat" pos="NOUN">cats</instance>
</sentence></text></corpus>
"""


def test_the_two_banks(real):
    text = "He sat on the bank of the river"
    found = {annotation.lemma: annotation for annotation in real.disambiguate(text)}
    assert list(found) == ["sit", "bank", "river"]
    assert (found["bank"].synset, found["bank"].sense_key) == ("bank.n.01", "bank%1:17:01::")
    assert all(text[own.start : own.end] == own.text for own in found.values())
    bank, raised, rate = real.disambiguate("The bank raised its interest rate")
    assert (bank.synset, raised.pos, rate.lemma) == ("depository_financial_institution.n.01", "v", "interest_rate")
    assert bank.confidence > bank.runners_up[0].confidence > 0


def test_sliding_sums_equal_the_formula_on_a_long_text(mini, sql):
    words = np.random.default_rng(0).choice(["dog", "food", "cat", "shoe", "tail"], 400).tolist()
    stored = sql(
        mini, "select any_value(name) from starts join nodes using (node) where model = 'relatedness' group by vector"
    )
    senses, terms = ["dog#n#1", "dog#n#2"], [f"{word}#n" for word in words]
    cosines, commonness = (
        mini.matrix(senses, others=terms),
        mini.matrix(senses, others=[name for (name,) in stored]).mean(axis=1),
    )
    annotations = mini.disambiguate([(word, "NN") for word in words])
    assert [annotation.lemma for annotation in annotations] == words
    for annotation in annotations:
        if annotation.lemma == "dog":
            distances = np.abs(np.arange(400) - annotation.start)
            weights = sum(weight * (distances <= size) for size, weight in WINDOWS.items()) * (np.array(words) != "dog")
            evidence = CONTEXT * np.log(0.004 + cosines @ weights / weights.sum()) + COMMONNESS * np.log(
                0.004 + commonness
            )
            odds = np.exp([COUNT * log(43), RANK * log(2)] + evidence * weights.sum() / (weights.sum() + DOUBT))
            assert annotation.confidence == approx(odds.max() / odds.sum(), abs=2e-3)


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("", []),
        ("qwrt zzzz 123 ??? in the of", []),
        ("DOGS chase geese " * 150, ["dog", "chase", "goose"] * 150),
        ("A hot\ndog, a cat's tail; http://dog.example/cat", ["hot_dog", "cat", "tail"]),
        ("hot, dog", ["hot", "dog"]),
    ],
    ids=["empty", "unknown", "unpunctuated", "phrase", "parted"],
)
def test_odd_texts(shell, text, lemmas):
    assert [row["lemma"] for row in json.loads(shell("disambiguate", "--json", stdin=text).stdout)] == lemmas


def test_tagged_tokens(mini):
    found = mini.disambiguate([("They", "PRP"), ("dog", "VBP"), ("the", "DET"), ("geese", "NOUN", "goose")])
    assert [(own.start, own.synset) for own in found] == [(1, "chase.v.01"), (3, "goose.n.01")]
    with pytest.raises(wordwalk.UsageError):
        mini.disambiguate(["dog", "cat"])


def test_the_unified_format_and_its_evaluation(shell, tmp_path):
    (tmp_path / "tiny.data.xml").write_text(XML)
    assert shell("disambiguate", "--file", tmp_path / "tiny.data.xml").stdout.splitlines() == [
        "d0.s0.t0 dog%1:03:00::",
        "d0.s0.t1 chase%2:03:00::",
        "d0.s0.t3 cat%1:03:00::",
    ]
    gold = "d0.s0.t0 dog%1:03:01::\nd0.s0.t1 chase%2:03:00::\nd0.s0.t2 zzz%1:03:00::\nd0.s0.t3 x%1:0 cat%1:03:00::\n"
    (tmp_path / "tiny.gold.key.txt").write_text(gold)
    rows = {(row["set"], row["pos"]): row for row in json.loads(shell("evaluate", "--wsd", tmp_path, "--json").stdout)}
    precision, recall = 2 / 3, 2 / 4
    assert rows["tiny", "all"]["wordwalk"] == approx(200 * precision * recall / (precision + recall), abs=0.05)
    assert (rows["tiny", "VERB"]["first_sense"], rows["all", "NOUN"]["instances"]) == (100, 3)
    assert "line 8" in shell("disambiguate", stdin=XML.replace("</sentence>", ""), status=1).stderr
