import csv
import io

import numpy as np
import pyarrow.parquet as pq
import pytest
from scipy import sparse

import wordwalk
from miniature import SYNSETS, write_wordnet
from wordwalk.build.recipe import Request
from wordwalk.build.run import build
from wordwalk.index import DEFAULT_THRESHOLD
from wordwalk.search.synonyms import solr_line

THING = [("@", "entity")]
THESAURUS = SYNSETS | {
    "car": ("n", {"car": 30, "auto": 2, "machine": 0, "set_of_wheels": 0, "4x4": 0}, THING, "an entity to move in"),
    "machine": ("n", {"machine": 30}, THING, "an entity that works"),
    "inch": ("n", {"inch": 9, "in": 9}, THING, "a small length"),
    "day": ("n", {"day": 9}, THING, "a time"),
    "monday": ("n", {"Monday": 5}, [("@", "day")], "a day"),
    "tuesday": ("n", {"Tuesday": 5}, [("@", "day")], "a day"),
    "slur": ("n", {"ethnic_slur": 0}, THING, "a kind of word"),
    "jibe": ("n", {"jibe": 0}, [("@", "slur")], "a kind of word"),
    "by_domain": ("n", {"zork": 0, "zorkie": 0, "boy": 0}, [*THING, (";u", "slur")], "an entity"),
    "by_subdomain": ("n", {"blarg": 0, "blargie": 0}, [*THING, (";u", "jibe")], "an entity"),
    "by_gloss": ("n", {"grue": 0, "gruey": 0}, THING, "offensive term for an entity"),
    "bundle": ("n", {"bundle": 0, "zork": 3, "zork_pile": 0}, THING, "food that is tied"),
    "boy": ("n", {"boy": 40, "lad": 3}, THING, "a young animal"),
    "stench": ("n", {"stench": 1, "stink": 1}, THING, "an offensive odor"),
    "scorching": ("s", {"scorching": 0}, [("&", "hot")], "very hot"),
    "raise": ("v", {"raise": 3, "cleave": 3}, [("@", "move"), ("!", "lower")], "move up"),
    "lower": ("v", {"lower": 3, "cleave": 3}, [("@", "move")], "move down"),
}


@pytest.fixture(scope="module")
def thesaurus(tmp_path_factory):
    wordnet = write_wordnet(tmp_path_factory.mktemp("wordnet"), THESAURUS)
    return wordwalk.open(build(tmp_path_factory.mktemp("thesaurus"), Request(wordnet=wordnet)).root)


def test_synonyms_are_safe_even_with_no_threshold(thesaurus):
    mappings = thesaurus.synonyms(0)
    both_ways = [("auto", "car"), ("autos", "cars"), ("boy", "lad"), ("boys", "lads"), ("stink", "stench")]
    assert [(mappings.pop(one), mappings.pop(other)) for one, other in both_ways] == [([b], [a]) for a, b in both_ways]
    # What is left is verbs and adjectives. None leads to an antonym, and none from `dog`, which is mostly a noun.
    assert {word: mappings[word] for word in mappings if not word.endswith(("s", "ed", "ing"))} == {
        "chase": ["move"],
        "raise": ["move"],
        "lower": ["move"],
        "move": ["run", "chase", "raise"],
        "run": ["move"],
        "ran": ["moved"],
        "hot": ["warm"],
        "warm": ["hot"],
    }


def test_offensive_senses(thesaurus, sql):
    marked = dict(sql(thesaurus, "select lemma, avoid_word from offensive_senses"))
    assert marked == dict.fromkeys(["zork", "zorkie", "blarg", "blargie", "grue", "gruey"], True) | {"boy": False}


def test_the_threshold_is_on_similarity(thesaurus):
    score = thesaurus.score("warm", "hot", "similarity")
    assert "warm" in thesaurus.synonyms(score - 1e-5)
    assert "warm" not in thesaurus.synonyms(score + 1e-5)


def test_a_synonym_file_keeps_to_the_vocabulary(thesaurus, shell, tmp_path):
    words = "Cars\nauto\nlad\nqqq\n"
    arguments = ["export", "synonyms", "--threshold", 0, "--vocabulary", "-"]
    shell(*arguments, "-o", tmp_path / "synonyms.txt", on=thesaurus.path, stdin=words)
    printed = shell(*arguments, on=thesaurus.path, stdin=words).stdout
    lines = ["auto => auto, car\n", "autos => autos, cars\n", "car => car, auto\n", "cars => cars, autos\n"]
    assert printed == (tmp_path / "synonyms.txt").read_text() == "".join(lines)


def test_a_word_of_the_vocabulary_need_not_be_an_everyday_one(thesaurus):
    assert "hot dog" not in thesaurus.synonyms(0)
    assert thesaurus.synonyms(0, vocabulary=["hot dog", "frank"])["hot dog"] == ["frank"]


def test_the_review_gives_each_pair_its_sense_and_score(thesaurus, shell, tmp_path):
    shell("export", "synonyms", "-o", tmp_path / "synonyms.txt", "--review", tmp_path / "review.csv", on=thesaurus.path)
    rows = list(csv.DictReader((tmp_path / "review.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["word"], row["synonym"]) for row in rows] == [
        (word, synonym) for word, synonyms in thesaurus.synonyms().items() for synonym in synonyms
    ]
    [cars] = [row for row in rows if row["word"] == "cars"]
    assert (cars["synset"], cars["gloss"], cars["kind"]) == ("car.n.01", "an entity to move in", "synonym")
    assert float(cars["score"]) == pytest.approx(thesaurus.score("car", "auto", "similarity"))
    for review, status in [("synonyms.txt", 2), ("nowhere/review.csv", 1)]:
        (tmp_path / "synonyms.txt").write_text("old")
        shell("export", "synonyms", "-o", tmp_path / "synonyms.txt", "--review", tmp_path / review, status=status)
        assert (tmp_path / "synonyms.txt").read_text() == "old"


def test_spellings_and_everyday_names_go_both_ways(real, sql):
    mappings = real.synonyms()
    pairs = """
        color/colour colors/colours gray/grey center/centre organize/organise organized/organised anemia/anaemia
        tire/tyre traveler/traveller catalog/catalogue defense/defence plow/plough fridge/refrigerator pants/trousers
        sofas/couches cellphone/cell_phone cellphones/cell_phones rug/carpet
    """
    for one, other in (pair.replace("_", " ").split("/") for pair in pairs.split()):
        assert other in mappings[one] and one in mappings[other]
    assert not {"timber", "premier", "four", "mode ration"} & mappings.keys()
    query = (
        "select word, list(synonym order by score desc, synonym) from synonym_candidates where score >= ? group by 1"
    )
    assert dict(sql(real, query, DEFAULT_THRESHOLD)) == mappings


def test_rare_senses_and_obscure_words_stay_out(real):
    words = {word for source, synonyms in real.synonyms(0).items() for word in (source, *synonyms)}
    assert "sofa" in words and not words & {"enthrone", "wassailer", "shock absorber", "gladsome", "smuggler", "john"}


def test_solr_syntax_is_escaped():
    assert solr_line("#a,b", ["c=>d", "e\\"]) == r"\#a\,b => \#a\,b, c\=\>d, e\\" + "\n"


def test_real_synonyms_are_not_associates_or_siblings(real):
    mappings = real.synonyms()
    assert "automobile" in mappings["car"]
    assert "cup" not in mappings.get("coffee", [])
    assert "tuesday" not in mappings.get("monday", [])


@pytest.mark.parametrize("measure", ["relatedness", "similarity"])
def test_exported_neighbors_are_those_of_each_word(mini, shell, tmp_path, monkeypatch, measure):
    monkeypatch.setattr("wordwalk.export.words._BATCH_ROWS", 100)
    shell("export", "neighbors", "-k", 20, "-m", measure, "-o", tmp_path / "all.parquet")
    rows = [tuple(row.values()) for row in pq.read_table(tmp_path / "all.parquet").to_pylist()]
    words = sorted({row[0] for row in rows})
    assert {"dog", "hot dog", "hot"} <= set(words)
    assert rows == [
        (word, rank, *own) for word in words for rank, own in enumerate(mini.neighbors(word, 20, measure), 1)
    ]


def test_neighbors_of_a_vocabulary_as_csv(shell):
    printed = shell("export", "neighbors", "-k", 2, "--vocabulary", "-", stdin="geese\n").stdout
    assert [(row["word"], row["rank"]) for row in csv.DictReader(io.StringIO(printed))] == [
        ("goose", "1"),
        ("goose", "2"),
    ]


@pytest.mark.parametrize("measure", ["relatedness", "similarity", "cosine"])
def test_products_of_vectors_are_scores(mini, measure):
    words = ["dog", "Cats", "hot", "cold", "dog#n#2", "dog"]
    vectors = mini.vectors(words, measure)
    expected = [[mini.score(a, b, measure) for b in words] for a in words]
    assert (vectors @ vectors.T).toarray().clip(0) == pytest.approx(np.array(expected), abs=1e-5)
    assert mini.vectors([], measure).shape == (0, vectors.shape[1])


def test_a_word_with_no_vector_is_no_row_of_zeros(mini, shell, tmp_path):
    with pytest.raises(wordwalk.UnknownWord):
        mini.vectors(["dog", "qqq"])
    result = shell("export", "vectors", "--vocabulary", "-", "-o", tmp_path / "some.npz", stdin="dog\nqqq\ncat\n")
    assert "qqq" in result.stderr
    assert np.load(tmp_path / "some.npz")["words"].tolist() == ["dog", "cat"]


def test_scipy_loads_the_vectors(mini, shell, tmp_path, monkeypatch):
    monkeypatch.setattr("wordwalk.export.vectors._BLOCK_ROWS", 7)
    shell("export", "vectors", "-o", tmp_path / "all.npz")
    words = np.load(tmp_path / "all.npz")["words"].tolist()
    assert len(words) > 14
    assert sparse.load_npz(tmp_path / "all.npz").toarray() == pytest.approx(mini.vectors(words).toarray())


@pytest.mark.parametrize(
    ("arguments", "name", "status", "remedy"),
    [
        ("synonyms --threshold 5", "kept.txt", 2, "from 0 to 1"),
        ("synonyms --vocabulary -", "kept.txt", 1, "one word or phrase"),
        ("neighbors -k 51", "kept.csv", 2, "from 1 to 50"),
        ("neighbors -m alpha", "kept.csv", 2, "Use relatedness"),
        ("vectors -m zkl", "kept.npz", 2, "Use relatedness"),
        ("vectors --vocabulary -", "kept.npz", 1, "one word or phrase"),
        ("vectors", "kept.csv", 2, ".npz"),
    ],
)
def test_a_refused_export_leaves_the_old_file(shell, tmp_path, arguments, name, status, remedy):
    (tmp_path / name).write_text("old")
    assert remedy in shell("export", *arguments.split(), "-o", tmp_path / name, stdin="qqq\n", status=status).stderr
    assert (tmp_path / name).read_text() == "old"
