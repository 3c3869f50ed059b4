"""A warehouse of each released format opens whole.

formats/1.tar.xz was built by release 0.1.0 from the miniature WordNet, with a model `brisk` of its own, a changed
`contrast`, a parsed corpus and an embedding. formats/1.json holds what that release answered. Neither may change.
"""

import json
import shutil
from pathlib import Path

import duckdb
import pytest
from pytest import approx

import wordwalk

FORMATS = Path(__file__).with_name("formats")
RECORDED = json.loads((FORMATS / "1.json").read_text())
# Phrases are read anew by each release, from the same stored words.
PHRASE = RECORDED["pairs"].index(["warm puppy", "cat"])
for listed in (RECORDED["pairs"], *RECORDED["scores"].values()):
    del listed[PHRASE]
for lists in RECORDED["neighbors"].values():
    lists.pop("warm puppy", None)


@pytest.fixture
def format_1(tmp_path):
    shutil.unpack_archive(FORMATS / "1.tar.xz", tmp_path, filter="data")
    return tmp_path / "warehouse"


def scores(index, measure):
    return index.score_pairs(RECORDED["pairs"], measure)["score"].to_pylist()


def test_format_1_gives_its_recorded_answers(format_1):
    index = wordwalk.open(format_1)
    assert {measure.name for measure in index.measures()} == RECORDED["scores"].keys()
    for measure, recorded in RECORDED["scores"].items():
        assert scores(index, measure) == [score and approx(score, abs=1e-7) for score in recorded]
    for measure, lists in RECORDED["neighbors"].items():
        for word, recorded in lists.items():
            assert [neighbor[:2] for neighbor in index.neighbors(word, 5, measure, rank="score")] == [
                (neighbor, approx(score, abs=2e-9)) for neighbor, score in recorded
            ]
    text = "The dogs chased a cat and its hot food"
    assert [annotation.sense_key for annotation in index.disambiguate(text)] == RECORDED["senses"]
    mappings = index.synonyms(0, vocabulary=["frank", "hot dog", "warm", "hot"])
    assert all(mappings[word] == RECORDED["synonyms"][word] for word in ("frank", "hot dog", "warm"))


def test_format_1_reads_phrases_and_ranks_neighbors_as_a_new_warehouse_does(format_1, mini):
    index = wordwalk.open(format_1)
    for phrase in ("warm puppy", "the dogs ran, quickly!", "IKEA cat"):
        assert index.read(phrase) == mini.read(phrase)
        assert index.score(phrase, "cat") == approx(mini.score(phrase, "cat"), abs=0.05)
    assert index.neighbors("dog", 3)[0].word == mini.neighbors("dog", 3)[0].word != "domestic dog"
    exported = index.all_neighbors(3, vocabulary=["dog"]).read_all()["neighbor"].to_pylist()
    assert exported == [neighbor.word for neighbor in index.neighbors("dog", 3)]


def test_format_1_answers_in_sql_and_is_verified(format_1, shell):
    with duckdb.connect(format_1 / "walks.db", read_only=True) as connection:
        connection.execute("set variable warehouse = ?", [str(format_1)])
        assert connection.sql("select brisk('dog', 'cat')").fetchall() == [(approx(RECORDED["scores"]["brisk"][0]),)]
    assert "format 1" in shell("info", "--verify", on=format_1).stdout


def test_format_1_takes_a_corpus_without_its_wordnet(format_1, shell, sql, tmp_path):
    (tmp_path / "text.txt").write_text("dog cat\n")
    shell("corpus", "add", "text", tmp_path / "text.txt", on=format_1)
    shell("corpus", "remove", "text", on=format_1)
    shell("info", "--verify", on=format_1)
    test_format_1_gives_its_recorded_answers(format_1)
    assert sql(wordwalk.open(format_1), "select synonym from synonym_candidates where word = 'warm'") == [("hot",)]
    nearest = [(word, approx(score)) for word, score in RECORDED["neighbors"]["relatedness"]["dog"]]
    assert sql(wordwalk.open(format_1), "select word, score from neighbors('dog', 5, rank := 'score')") == nearest


@pytest.mark.parametrize("found", [True, False], ids=["by its checksum", "as it is given"])
def test_a_build_upgrades_format_1_with_the_settings_that_it_had(
    format_1, shell, mini, mini_wordnet, monkeypatch, found
):
    assert "--wordnet PATH" in shell("build", on=format_1, status=1).stderr
    if found:
        monkeypatch.setenv("WNSEARCHDIR", str(mini_wordnet))
    shell("build", *([] if found else ["--wordnet", mini_wordnet]), on=format_1)
    shell("info", "--verify", on=format_1)
    index = wordwalk.open(format_1)
    assert {measure.name for measure in index.measures()} == RECORDED["scores"].keys()
    for measure, recorded in RECORDED["scores"].items():
        # The shipped models follow this release's settings. Other walks are made again, and stored more coarsely.
        if measure == "relatedness":
            assert scores(index, measure) == scores(mini, measure)
        elif measure in ("similarity", "blend"):
            assert scores(index, measure) == approx(recorded, abs=0.12)
        else:
            assert scores(index, measure) == approx(recorded, abs=0.015 if index.measure(measure).has_exact else 2e-9)
    recipe = json.loads((format_1 / "manifest.json").read_text())["recipe"]
    assert recipe["models"].keys() == {"similarity", "brisk"}
    assert recipe["models"]["similarity"] == {"walk": {"contrast": 0.4}}


def test_format_1_explains_every_measure_and_completes_words(format_1):
    index = wordwalk.open(format_1)
    for measure in (measure for measure in index.measures() if measure.reads_lexicon):
        assert "Here “cat” means: a small furry animal." in index.explain("cat", "felix", measure.name).story
    assert index.complete("pup") == [("puppy", False)]
