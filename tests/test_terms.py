"""Terms as people type them, on the real WordNet."""

import json
import pickle

import nltk
import pytest

import wordwalk
from wordwalk.build.wordnets import open_wordnet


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
        ("AIDS", "aids"),
        ("LED", "led"),
        ("Burns", "burns"),
        ("burns", "burn"),
        ("BURNS", "burn"),
        ("tigers", "tiger"),
        ("mars", "mars"),
        ("not happy", "unhappy#a"),
        ("isn't very happy", "unhappy#a"),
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


def test_capitals_change_nothing_else(real):
    for word in ("banks", "windows", "shoes", "dogs", "rose"):
        assert real.read(word)[2:] == real.read(word.title())[2:] == real.read(word.upper())[2:]
    assert real.read("aids").names[0] == "aid"
    assert set(real.read("AIDS research").names) == {"aids#n", "research#n"}
    assert set(real.read("US house prices").names) == {"us#n", "house#n", "price#n"}
    assert set(real.read("show us houses").names) == {"show#v", "house#n"}


def test_capitals_count_in_glosses_and_in_text(real, sql):
    query = "select distinct name from gloss_words join nodes on node = word where text = ?"
    assert sql(real, query, "burns") == [("burn#n",)] or sql(real, query, "burns") == [("burn#v",)]
    assert sql(real, query, "AIDS") == [("aids#n",)]
    lemmas = [word.lemma for word in real.disambiguate("Burns hurt. He has AIDS and read Burns")]
    assert lemmas == ["burn", "hurt", "aids", "read", "burns"]


def test_not_and_an_adjective_are_its_opposite(real):
    assert real.score("not happy", "unhappy", "similarity") > 0.9 > 0.2 > real.score("not happy", "happy", "similarity")
    assert set(real.read("not happy dog").names) == {"unhappy#a", "dog#n"}


@pytest.mark.parametrize(
    "term", ["without coffee", "no hot coffee", "not a dog", "never increase", "dog NOT cat", "laptop -mouse", "-dog"]
)
def test_any_other_negation_has_no_score(real, sql, term):
    with pytest.raises(wordwalk.NoScore, match="a negation") as raised:
        real.score(term, "coffee")
    query = "with t as (select ? word1, 'coffee' word2) select relatedness_score, reason from relatedness_pairs('t')"
    assert sql(real, query, term) == [(None, raised.value.reason)]


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_every_name_that_nltk_gives_an_adjective_reads_as_its_synset(real, sql, tmp_path, monkeypatch):
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    for name, content in open_wordnet().files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "lexnames").write_text("".join(f"{number:02d}\tfile{number}\t1\n" for number in range(45)))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    # The reader would look for NLTK's own copy, to map this one onto it.
    monkeypatch.setattr(WordNetCorpusReader, "map_wn", lambda *_: None)
    named = {synset.name(): synset.offset() for synset in WordNetCorpusReader(str(tmp_path), None).all_synsets("a")}
    query = (
        "with t as (select unnest(?) term) select term, byte_offset from read_terms('t') join synsets on synset = node"
    )
    assert len(named) > 18_000 and dict(sql(real, query, list(named))) == named
    assert real.senses("full.s.04")[0].gloss == "having the normally expected amount"
