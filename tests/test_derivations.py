"""Regular derivations that WordNet lacks are read, with a note. Misspellings are not."""

import pytest
from pytest import approx

import wordwalk

READ = {
    "sofaless": ("sofa + -less", ("sofa#n", "devoid#a")),
    "Walkable": ("walk + -able", ("walk#v", "possible#a")),
    "walkability": ("walk + -able + -ity", ("walk#v", "possible#a")),
    "unwalkable#a": ("un- + walk + -able", ("walk#v", "not#r")),
    "unhuge": ("un- + huge", ("small#a", "huge#a")),
    "awesomeness": ("awesome + -ness", ("awesome#a", "quality#n")),
    "swimmable": ("swim + -able", ("swim#v", "possible#a")),
    "unsubscribed": ("un- + subscribe", ("subscribe#v", "not#r")),
    "rewatching": ("re- + watch", ("watch#v", "again#r")),
    "gamers": ("game + -er", ("game#v", "doer#n")),
}
MISSPELLED = """
truely untill arguement happyness noticable basicly reknown facist unecessary definately recieve tioxins walkible
sofalless hopless sucessful openess unwalkable#n
"""


@pytest.mark.parametrize("term", READ)
def test_a_derivation_is_its_word_and_its_affix(real, term):
    parts, names = READ[term]
    reading = real.read(term)
    assert (reading.names, reading.note) == (names, f"{term.lower().partition('#')[0]} read as {parts}")


def test_a_misspelling_stays_unknown(real):
    assert [reading.term for reading in real.readings(*MISSPELLED.split()) if reading.nodes] == []


def test_python_and_sql_read_alike(real):
    terms = [*READ, *MISSPELLED.split()]
    assert real.session.terms._read_in_sql(terms) == real.readings(*terms)


def test_a_derivation_scores_with_its_note_unless_that_is_refused(real, sql):
    [row] = real.score_pairs([("sofaless", "couch")]).to_pylist()
    assert row["note"] == "sofaless read as sofa + -less"
    assert real.score("sofaless", "carrot") + 0.2 < row["score"] < real.score("sofa", "couch")
    assert sql(real, "select relatedness('sofaless', 'couch'), relatedness('sofaless', 'couch', strict := true)") == [
        (approx(row["score"]), None)
    ]
    with pytest.raises(wordwalk.UnknownWord, match="strict"):
        real.score("sofaless", "couch", strict=True)


def test_a_denied_adjective_is_nearer_to_its_opposite(real):
    assert real.score("unhuge", "small", "similarity") > real.score("unhuge", "huge", "similarity") + 0.2
