"""A warehouse of each released format opens whole.

formats/1.tar.xz was built by release 0.1.0 from the miniature WordNet, with a model `brisk` of its own, a changed
`contrast`, a parsed corpus and an embedding. formats/1.json holds what that release answered. Neither may change.
"""

import json
import shutil
from pathlib import Path

import pytest
from pytest import approx

import wordwalk

FORMATS = Path(__file__).with_name("formats")
RECORDED = json.loads((FORMATS / "1.json").read_text())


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
        assert scores(index, measure) == approx(recorded, abs=2e-9)
    for measure, lists in RECORDED["neighbors"].items():
        for word, recorded in lists.items():
            assert [neighbor[:2] for neighbor in index.neighbors(word, 5, measure)] == [
                (neighbor, approx(score, abs=2e-9)) for neighbor, score in recorded
            ]
    text = "The dogs chased a cat and its hot food"
    assert [annotation.sense_key for annotation in index.disambiguate(text)] == RECORDED["senses"]
    assert index.synonyms(0) == RECORDED["synonyms"]
