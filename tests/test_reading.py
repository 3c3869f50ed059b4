"""Phrases and text as people write them, on the real WordNet."""

import json
import random

import pytest
from pytest import approx

import wordwalk

PIECES = """
dog Dogs shoes the a US us IT not tioxins 1 5x6 3/4 inch xl AIDS Burns hot_dog was of to he and with attorney general
coffee pot table lamp saw watch coding black sea new york x-ray non-slip ice-cream women's men's km/h a.m. dog#v c#
o'clock isn't www.dog.com very set up
"""


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Dogs are awesome.", "Dogs are awesome"),
        ("leather boots, black", "leather boots black"),
        ("women's boots", "women boots"),
        ("women’s boots", "women boots"),
        ("(dog)!", "dog"),
        ("IKEA sofa", "sofa"),
        ("sofa 72 inch", "sofa"),
        ("dress XL", "dress"),
        ("sofa 5x6", "sofa"),
        ("coffee pot", "coffeepot"),
        ("mouse pads", "mousepad"),
        ("spoonsful", "spoonful"),
    ],
)
def test_a_term_is_read_as_its_plain_form(real, typed, plain):
    assert real.read(typed)[2:5] == real.read(plain)[2:5]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("the black_sea fleet", "black_sea#n fleet#n"),
        ("he was always coding", "always#r code#v"),
        ("mitre saw", "mitre#n saw#n"),
        ("black dress", "black#a dress#n"),
        ("apple watch band", "apple#n watch#n band#n"),
        ("they watch the band", "watch#v band#n"),
        ("car pet", "car#n pet#n"),
        ("men's coffee pot", "man#n coffeepot#n"),
    ],
)
def test_scores_and_text_read_a_phrase_alike(real, text, names):
    assert set(names.split()) <= set(real.read(text).names)
    assert [f"{word.lemma}#{word.pos}" for word in real.disambiguate(text)] == names.split()


def test_expansion_reads_a_query_so_too(real):
    assert ("coffeepot", 0.8, "coffee pot", "coffeepot.n.01") in real.expand("coffee pot")
    assert {synset.split(".")[1] for *_, synset in real.expand("dog's mug") if synset} <= {"n"}
    assert {source for _, _, source, _ in real.expand("car's repair")} == {None, "car's", "repair"}
    assert {synset.split(".")[1] for _, _, source, synset in real.expand("car repair") if source} == {"n"}


def test_a_participle_is_its_verb_too(real):
    assert set(real.read("hated").names) == {"hate#v", "hated"}
    assert real.read("tired").names == ("tired",)


def test_the_head_and_the_rarer_word_weigh_more(real):
    def share(phrase, name):
        reading = real.read(phrase)
        return reading.shares[reading.names.index(name)]

    assert share("cat carrot", "carrot#n") > share("carrot cat", "carrot#n") > share("cat with a carrot", "carrot#n")
    assert share("sofa water", "sofa#n") > 0.5


def test_words_narrow_each_others_senses(real, sql):
    whole = real.score("mouse#n", "rat") / real.score("mouse#n", "computer")
    assert real.score("wireless mouse", "rat") < real.score("wireless mouse", "computer") and whole > 1
    assert real.explain("wireless mouse", "computer").senses[0].synsets[0] == "mouse.n.04"
    pairs = [("wireless mouse", "computer"), ("muddy bank", "river"), ("bank money", "cheap car repair")]
    scores = [real.score(*pair) for pair in pairs]
    assert real.score_pairs(pairs)["score"].to_pylist() == approx(scores, abs=2e-9)
    query = "with t as (select unnest(?) word1, unnest(?) word2) from relatedness_pairs('t')"
    in_sql = {first: score for first, _, score, *_ in sql(real, query, *map(list, zip(*pairs, strict=True)))}
    assert [in_sql[first] for first, _ in pairs] == approx(scores, abs=2e-9)


def test_what_is_left_out_or_guessed_is_said(real, shell):
    assert real.read("IKEA sofa").note == "left out: IKEA"
    assert real.read("Acme coffee pot, 2 qt").note == "left out: 2, qt; coffee pot read as coffeepot"
    assert real.read("the sofa.").note is None
    for flags in ([], ["--json"], ["-m", "wup"]):
        assert "left out: IKEA" in shell("score", "IKEA sofa", "couch", *flags, on=real.path).stderr
    result = shell("pairs", "-", "--json", on=real.path, stdin="word1,word2\nIKEA sofa,couch\nsofa,couch\n")
    assert [row["note"] for row in json.loads(result.stdout)] == ["left out: IKEA", None]
    assert "1 of 2 pairs" in result.stderr


@pytest.mark.parametrize("term", ["dog tioxins", "tioxins for a dog", "dog tioxins 500", "12 34", "c++", "quickly#n"])
def test_a_phrase_without_a_known_head_has_no_score(real, term):
    with pytest.raises(wordwalk.UnknownWord) as raised:
        real.score(term, "dog")
    assert "tioxins" not in term or "toxin" in raised.value.suggestions


def test_strict_refuses_what_is_not_read_whole(real, shell, sql):
    assert "IKEA" in shell("score", "IKEA sofa", "couch", "--strict", on=real.path, status=1).stderr
    assert real.score("the sofa.", "couch", strict=True) > 0.5
    assert str(real.matrix(["IKEA sofa"], others=["couch"], strict=True)) == "[[nan]]"
    assert sql(real, "select relatedness('IKEA sofa', 'couch', strict := true)") == [(None,)]


def test_another_script_gets_no_suggestions(real):
    with pytest.raises(wordwalk.UnknownWord) as raised:
        real.read("狗")
    assert raised.value.suggestions == []


def test_phrases_are_read_alike_by_look_ups_and_by_sql(real):
    words = PIECES.split()
    chance, terms = random.Random(0), real.session.terms
    marks = [" "] * 12 + [", ", "-", "/", ". ", " & ", " (", "' "]
    phrases = list({
        "".join(word + chance.choice(marks) for word in chance.choices(words, k=chance.randint(1, 6)))
        for _ in range(1500)
    })  # fmt: skip
    by_look_ups = [terms._read_directly(phrase) for phrase in phrases]
    assert sum(bool(reading and reading.composed) for reading in by_look_ups) > 500
    for by_look_up, in_sql in zip(by_look_ups, terms._read_in_sql(phrases), strict=True):
        assert by_look_up is None or by_look_up == in_sql._replace(shares=approx(in_sql.shares))
