import json
import sqlite3
from collections import defaultdict
from math import log

import numpy as np
import pytest
from pytest import approx

import wordwalk
from wordwalk.text.disambiguation import COMMONNESS, CONTEXT, COUNT, DOUBT, RANK, WINDOWS
from wordwalk.text.expansion import Expander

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


def test_expansion_follows_the_sense(real):
    expansions = real.expand("river bank")
    assert [own[:2] for own in expansions[:2]] == [("river", 1), ("bank", 1)]
    added = {own.term: own.weight for own in expansions[2:]}
    assert "riverbank" in added and "loan" not in added
    assert max(added.values()) < 1
    assert "riverbank" not in {own.term for own in real.expand("bank loan")}


def added(index, query):
    """The terms that are added for each part of a query."""
    terms = defaultdict(set)
    for term, _, source, _ in index.expand(query, k=50):
        if source:
            terms[source].add(term)
    return terms


def test_expansion_adds_no_antonym_or_sibling(real):
    terms = set().union(*added(real, "increase monday hot").values())
    assert "warm" in terms and not terms & {"decrease", "tuesday", "cold"}


@pytest.mark.parametrize(
    ("query", "kept", "excluded"),
    [
        ("jaguar NOT cat", "jaguar", ["cat"]),
        ("laptop -apple", "laptop", ["apple"]),
        ("LAPTOP –APPLE", "LAPTOP", ["APPLE"]),
        ("bank AND NOT loan", "bank", ["loan"]),
        ("!loan bank OR NOT 2020", "bank", ["loan", "2020"]),
        ('bank -"loan rate" -t-shirt', "bank", ['"loan rate"', "t-shirt"]),
        ('bank NOT(loan OR (sea "a ) b")) car', "bank car", ['(loan OR (sea "a ) b"))']),
        ("bank (NOT loan) -title:sea^2", "bank", ["loan", "title:sea^2"]),
        ("bank -(loan sea", "bank", ["(loan sea"]),
        ('bank NOT 24" car', "bank car", ['24"']),
        ("BANK NOT LOAN", "BANK", ["LOAN"]),
        ("CAR AND NOT HAPPY", "CAR", ["HAPPY"]),
        ("NOT river", "", ["river"]),
    ],
)
def test_a_query_is_expanded_as_if_its_exclusions_were_not_there(real, query, kept, excluded):
    assert real.expand(query) == real.expand(kept)
    assert [exclusion.text for exclusion in real.session.store.shared(Expander).exclusions(query)] == excluded


def test_the_lucene_query_leaves_out_what_is_excluded(real, shell):
    assert shell("expand", "jaguar NOT cat", "--lucene", on=real.path).stdout == '"jaguar"\n'


@pytest.mark.parametrize(
    "query",
    ["t-shirt - pre- -5 -.5 -40C --force != wow! NOT", "DO NOT DISTURB", "FILE NOT FOUND", "TO BE OR NOT TO BE"],
)
def test_what_only_looks_like_an_exclusion(real, query):
    assert [term for term, weight, *_ in real.expand(query) if weight == 1] == query.split()


@pytest.mark.parametrize("phrase", ['"car -auto"', 'title:"car NOT auto"', '("car -auto"'])
def test_an_operator_in_quotes_is_text(real, phrase):
    assert [term for term, *_ in real.expand(f"{phrase} tioxins")] == [phrase, "tioxins"]


@pytest.mark.parametrize(
    ("kept", "unwanted", "term"),
    [
        ("car", "-Automobiles", "automobile"),
        ("car", "NOT (bus OR title:automobile)", "automobile"),
        ("car", "without automobiles", "automobile"),
        ("homosexual", "-men", "gay man"),
        ("homosexual", '-"gay men"', "gay man"),
        ("river bank", "-sides", "riverside"),
    ],
)
def test_no_added_term_holds_an_unwanted_word(real, kept, unwanted, term):
    before, after = (set().union(*added(real, query).values()) for query in (kept, f"{kept} {unwanted}"))
    assert before - after == {term}


def test_no_phrase_spans_an_exclusion(real):
    assert "gay man" in added(real, "gay man")
    assert "gay man" not in added(real, "gay -cat man")


@pytest.mark.parametrize(
    ("query", "expanded"),
    [
        ("happy cheap car", "happy cheap car"),
        ("not happy", ""),
        ("NOT HAPPY", ""),
        ("not really happy or cheap car", "car"),
        ("isn’t very cheap car", "car"),
        ("non cheap car", "car"),
        ("toilet without a cheap car", "toilet"),
        ("no coffee, toilet or car for happy tioxins", "happy"),
        ("car free toilet", "toilet"),
        ("toilet free of cars", "toilet"),
        ("no, cheap", "cheap"),
    ],
)
def test_a_negated_word_stays_but_is_not_expanded(real, query, expanded):
    assert [term for term, weight, *_ in real.expand(query) if weight == 1] == query.split()
    assert list(added(real, query)) == expanded.split()


def test_what_passes_through_unexpanded(real):
    tokens = ["in", "or", '"cheap car"', "CAR-2000", "car_x", "tioxins", "+car", "title:car"]
    assert real.expand(" ".join(tokens)) == [(token, 1, None, None) for token in tokens]
    assert real.expand("") == []


def test_the_lucene_query_keeps_text_as_text(real, shell):
    query = shell("expand", 'c++ AND x:y\\ a"b', "--lucene", on=real.path).stdout
    assert query == '"c++" OR "AND" OR "x:y\\\\" OR "a\\"b"\n'
    assert '"automobile"^0.' in shell("expand", "car", "--lucene", on=real.path).stdout


def test_the_search_example_finds_what_the_bare_query_misses(real):
    from search import compare

    found = compare(real, sqlite3.connect(":memory:"))
    assert found["relevant, expanded"] > found["relevant, bare"]
    assert found["irrelevant, expanded"] - found["irrelevant, bare"] <= 2
