"""Terms as people type them, on the real WordNet."""

import json
import pickle

import pytest

import wordwalk


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        *((typed, "dog") for typed in ["Dog", " dog ", "DOGS", "dog\xa0"]),
        ("geese", "goose#n"),
        ("ran", "run#v"),
        ("stamina", "stamina"),
        ("us", "us"),
        ("rose", "rose"),
        ("discuss", "discuss"),
        ("attorneys general", "attorney_general"),
        *((typed, "air-condition") for typed in ["air condition", "air_condition", "air-condition"]),
        ("café", "cafe"),
        ("Achilles’ heel", "achilles'_heel"),
        ("non-smoker", "nonsmoker"),
        (".45_caliber.a.01", ".45_caliber#a#1"),
        ("km/h", "km/h"),
        *((typed, "dog#n#1") for typed in ["dog#n#1", "dog.n.01", "dog%1:05:00::", "Dog.N.01"]),
        ("previous%5:00:00:preceding(a):00", "previous#a#1"),
        ("previous%5:00:00:preceding:00", "previous#a#1"),
    ],
)
def test_a_term_has_one_reading_in_python_and_sql(real, sql, typed, read_as):
    assert real.read(typed).names == (read_as,)
    assert sql(real, "with t as (select ? as term) select name from read_terms('t')", typed) == [(read_as,)]


@pytest.mark.parametrize(
    ("typed", "base", "other"),
    [("shoes", "shoe", "shoes"), ("windows", "window", "windows"), ("banks", "bank", "banks"), ("was", "be#v", "wa")],
)
def test_a_commoner_base_form_leads(real, typed, base, other):
    reading = real.read(typed)
    assert reading.names == (base, other)
    assert reading.shares[0] > 0.8


def test_a_phrase_is_composed_and_the_output_says_so(real, shell):
    result = shell("score", "wireless mouse", "mouse", on=real.path)
    assert "composed" in result.stderr
    assert real.score("wireless", "mouse") < float(result.stdout) < 1


def test_senses(real, shell):
    assert len(real.senses("good#a")) == 21
    assert [sense.pos for sense in real.senses("air condition")] == ["v", "v"]
    assert {sense.lemma for sense in real.senses("discuss")} == {"discuss"}
    [previous] = json.loads(shell("senses", "previous%5:00:00:preceding(a):00", "--json", on=real.path).stdout)
    assert previous.items() >= {"synset": "previous.a.01", "lemma": "previous", "pos": "a", "count": 24}.items()
    assert real.senses("was")[0].lemma == "be"


def test_an_unknown_word_gets_suggestions(real, shell):
    assert "Did you mean toxin, dioxin?" in shell("score", "tioxins", "dog", on=real.path, status=1).stderr
    with pytest.raises(wordwalk.UnknownWord) as raised:
        real.score("dog", "tioxins")
    assert "toxin" in pickle.loads(pickle.dumps(raised.value)).suggestions


@pytest.mark.parametrize(
    "term", ["", " ", "x" * 100_000, "hot dog#n#7", "dog#q", "'); drop table senses; --", "\udcff", "\0"]
)
def test_what_is_no_term_has_no_score(mini, term):
    with pytest.raises(wordwalk.UnknownWord) as raised:
        mini.score(term, "dog")
    assert len(str(raised.value)) < 200
