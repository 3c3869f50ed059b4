"""Own terms, on the miniature WordNet that miniature.py sketches."""

import json
import math
import random
import shutil

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from pytest import approx

import wordwalk
from miniature import SYNSETS, write_wordnet
from wordwalk.tables.own_terms import read_own_terms

TERMS = """term,relation,target
doggo,same as,dog
Corgi,kind of,dog
corgi,defined as,"a small, tame dog"
pembroke corgi,kind of,corgis
pug,kind of,dog.n.01
paw,part of,cat
kibble,related to,food
unchase,opposite of,chase
c#,related to,quickly
dog,means,dog.n.01
tail,kind of,food
"""
WORDS = ["dog", "cat", "puppy", "hot dog", "shoes", "food", "run", "hot", "tail", "chase"]
OWN = [
    "doggo",
    "corgi",
    "Corgis",
    "pembroke corgi",
    "pug",
    "paw",
    "kibble",
    "unchased",
    "c#",
    "warm corgi",
    "corgi#n#1",
]


def added(index, text, folder, name="pets"):
    (file := folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return index.add_terms(name, file)


@pytest.fixture(scope="module")
def own(mini, tmp_path_factory):
    """Tests must not change it."""
    folder = tmp_path_factory.mktemp("own")
    index = wordwalk.open(shutil.copytree(mini.path, folder / "warehouse"))
    assert added(index, TERMS, folder) == {
        "name": "pets",
        "file": "pets.csv",
        "terms": 10,
        "links": 11,
        "unresolved": 0,
    }
    (folder / "pets.csv").unlink()
    return index


@pytest.fixture
def copy(own, tmp_path):
    return wordwalk.open(shutil.copytree(own.path, tmp_path / "warehouse"))


def words_near(index, *arguments, **options):
    return [neighbor.word for neighbor in index.neighbors(*arguments, **options)]


def test_vectors_by_hand(own, mini):
    """A kind is its parent plus 0.8 on a dimension of its own. In `similarity` a part has 0.2 of its whole."""
    kind = 1 / math.hypot(1, 0.8)
    assert own.score("pug", "dog.n.01") == approx(kind, abs=0.02)
    assert own.score("pug", "cat") == approx(kind * mini.score("dog.n.01", "cat"), abs=0.02)
    assert own.score("paw", "cat.n.01") == approx(kind, abs=0.02)
    assert own.score("paw", "cat.n.01", "similarity") == approx(0.2 / math.hypot(0.2, 0.8), abs=0.02)
    assert own.score("doggo", "dog") == own.score("pug", "pugs") == 1
    assert own.score("pembroke corgi", "corgi") > own.score("pembroke corgi", "pug")


def test_the_taxonomy_by_hand(own, mini):
    assert own.score("corgi", "dog", "path") == 1 / 2
    assert own.score("pembroke corgi", "pug", "path") == approx(1 / 4)
    assert own.score("corgi", "pug", "wup") == approx(2 * 4 / (2 * 4 + 2))
    assert own.score("corgi", "pug", "jcn") == approx(1 / (2 * math.log(2)))
    assert own.score("corgi", "cat", "res") == mini.score("puppy", "cat", "res")
    assert own.score("corgi", "pet", "lesk") == 1
    with pytest.raises(wordwalk.NoScore, match="no kind of one"):
        own.score("paw", "cat", "wup")


def test_means_keeps_only_the_listed_senses(own, mini):
    assert [sense.synset for sense in own.senses("dogs")] == ["dog.n.01"]
    assert own.score("dog", "food") == mini.score("dog.n.01", "food")
    assert (own.score("dog", "frank", "path"), mini.score("dog", "frank", "path")) == (approx(1 / 5), 1)
    assert not own.readings("dogged")[0].nodes and not own.readings("dog#v")[0].nodes
    assert own.score("dog.n.02", "frank") == mini.score("dog.n.02", "frank")
    assert [word.synset for word in own.disambiguate("hot food and dogs")][-1] == "dog.n.01"
    assert words_near(own, "frank", 100).count("dog") == 1


def test_a_word_of_wordnet_keeps_its_senses_behind_the_new_one(own):
    assert [sense.synset for sense in own.senses("tail")] == ["tail.n.02", "tail.n.01"]
    assert own.score("tail", "tail.n.02") > own.score("tail", "tail.n.01") > 0.3


def test_other_words_score_as_before(own, mini):
    words = ["cat", "puppy", "hot dog", "shoes", "food", "run", "hot"]
    for measure in (measure.name for measure in mini.measures()):
        assert own.matrix(words, measure) == approx(mini.matrix(words, measure), abs=2e-9, nan_ok=True)


def test_python_and_sql_agree(own, sql):
    chance = random.Random(0)
    pairs = [(term, chance.choice(WORDS + OWN)) for term in OWN * 3]
    for measure in own.measures():
        query = f"with t as (select unnest(?) word1, unnest(?) word2) from {measure.name}_pairs('t')"
        in_sql = {row[:2]: row[2:4] for row in sql(own, query, *map(list, zip(*pairs, strict=True)))}
        for *pair, score, reason, _ in map(dict.values, own.score_pairs(pairs, measure.name).to_pylist()):
            if "SQL cannot" not in (in_sql[tuple(pair)][1] or ""):
                assert in_sql[tuple(pair)] == (score and approx(score, abs=1e-6), reason), (measure.name, pair)
    assert sql(own, "select cosine_similarity('pug', 'puppy')") == [(approx(own.score("pug", "puppy", "cosine")),)]
    assert [row[0] for row in sql(own, "from word_senses('tail')")] == ["tail.n.02", "tail.n.01"]
    assert sql(own, "select name from shared_nodes('pembroke corgi', 'corgi') where name = 'corgi'") == [("corgi",)]


@pytest.mark.parametrize("term", ["corgi", "puppy", "shoes", "dog", "cat#n#1", "warm corgi"])
def test_neighbors_go_both_ways_and_are_the_best_scores(own, sql, term):
    words = [word for (word,) in sql(own, "select word from internal.listed_tokens")]
    scores = dict(zip(words, own.matrix([term], others=words)[0], strict=True))
    named = {name.partition("#")[0] for name in own.read(term).names}
    best = sorted((word for word in words if word not in named), key=lambda word: (-scores[word], word))[:8]
    found = own.neighbors(term, 8, rank="score")
    assert [neighbor[:2] for neighbor in found] == [(word, approx(scores[word], abs=2e-9)) for word in best]
    for rank in ("score", "familiar"):
        expected = [
            (word, approx(score, abs=2e-9), antonym) for word, score, antonym in own.neighbors(term, 8, rank=rank)
        ]
        assert sql(own, "from neighbors(?, 8, rank := ?)", term, rank) == expected


def test_more_own_neighbors_than_a_list_holds(scratch, tmp_path, sql):
    index, breeds = wordwalk.open(scratch), [f"breed{letter}" for letter in "abcdefghijklmnopqrst"]
    added(index, "".join(f"{breed},kind of,goose\n" for breed in breeds), tmp_path)
    assert set(breeds) <= set(words_near(index, "goose", 25))
    assert set(breeds) <= {word for word, *_ in sql(index, "from neighbors('goose', 25)")}


def test_an_opposite_is_marked_both_ways(own):
    assert ("chase", True) in [(word, antonym) for word, _, antonym in own.neighbors("unchase")]
    assert ("unchase", True) in [(word, antonym) for word, _, antonym in own.neighbors("chase")]
    assert own.score("unchase", "chase", "similarity") < 0.1 < 0.5 < own.score("unchase", "chase")


def test_phrases_and_text(own):
    assert own.read("the warm Pembroke Corgis").names == ("pembroke_corgi#n", "warm#a")
    found = own.disambiguate("A pembroke corgi unchased the doggo in C#.")
    assert [word.synset for word in found] == ["pembroke_corgi.n.01", "unchase.v.01", "dog.n.01", "c♯.n.01"]
    assert own.disambiguate("corgis")[0].gloss == "a small, tame dog"
    assert {"dog"} <= {added.term for added in own.expand("doggo")}
    assert {"doggo", "corgi"} <= {added.term for added in own.expand("dog")}


def test_explanations_follow_the_links(own):
    why = own.explain("pembroke corgi", "puppy")
    assert [(step.kind, step.target) for step in why.path][:3] == [
        ("sense", "pembroke_corgi.n.01"), ("kind of", "corgi.n.01"), ("kind of", "dog.n.01"),
    ]  # fmt: skip
    for steps in (why.path, own.explain("cat", "pembroke corgi").path, own.explain("pug", "corgi").path):
        assert [step.target for step in steps[:-1]] == [step.source for step in steps[1:]]
    assert own.explain("corgi", "pug", "wup").ancestor == "dog.n.01"


def test_exports(own):
    synonyms = own.synonyms()
    assert "doggo" in synonyms["dog"] and "dog" in synonyms["doggo"] and "corgi" not in synonyms
    rows = own.vectors(["corgi", "pug", "cat"])
    assert (rows @ rows.T).toarray() == approx(own.matrix(["corgi", "pug", "cat"]), abs=1e-6)
    exported = own.all_neighbors(3, vocabulary=["corgi", "puppy"]).read_all()["neighbor"].to_pylist()
    assert exported == words_near(own, "corgi", 3) + words_near(own, "puppy", 3)


def test_the_shell_says_which_sense_was_taken(scratch, shell, tmp_path):
    (file := tmp_path / "terms.tsv").write_text("wiener\tkind of\tdog\nwiener\tdefined as\ta hot sausage, food\n")
    assert (
        "line 1: wiener kind of dog: frank.n.01 (a hot sausage)"
        in shell("terms", "add", "deli", file, on=scratch).stderr
    )
    assert json.loads(shell("terms", "list", "--json", on=scratch).stdout)[0]["terms"] == 1
    assert "frank.n.01" in shell("terms", "list", "deli", on=scratch).stdout
    assert "The sets are: deli" in shell("terms", "remove", "dely", on=scratch, status=1).stderr
    assert "name is up to" in shell("terms", "add", "../up", file, on=scratch, status=2).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a1,kind of,cat\nb1,kind of,pupy\n", "line 2: unknown target 'pupy'. Did you mean puppy"),
        ("husky,kind of,cat\nsled,part of,huksy\n", "line 2: unknown target 'huksy'. Did you mean husky"),
        ("term,relation,target\n\na1,kid of,cat\n", "line 3: there is no relation 'kid of'. Did you mean `kind of`"),
        ("a1,kind of,b1\nb1,kind of,c1\nc1,part of,a1\nc1,kind of,cat\n", "line 1: a circle"),
        ("a1,same as,b1\nb1,same as,a1\n", "line 1: a circle"),
        ("a1,kind of,a1\n", "line 1: a circle"),
        ("a1,means,cat.n.07\n", "line 1: unknown target"),
        ("a1,defined as,zzz yyy\n", "line 1: no word of the definition"),
        ("cat, kitty\nzzz, yyy\n", "line 2: unknown target"),
        ("term,relation,target\na1,kind of,\n", "line 2: a term or a target is missing"),
        ("word,synonym\nkitty,cat\n", "Name three of them term, relation and target"),
        ("".join(f"t{step + 1},kind of,t{step}\n" for step in range(60)) + "t0,kind of,cat", "at most 50 deep"),
        ("# nothing\n", "holds no terms"),
    ],
)
def test_a_failed_add_leaves_the_earlier_set_whole(copy, own, tmp_path, text, message):
    with pytest.raises(wordwalk.InputError, match=message):
        added(copy, text, tmp_path)
    assert wordwalk.open(copy.path).info(verify=True)["terms"] == own.info()["terms"]


def test_terms_may_refer_to_each_other_and_to_other_sets(copy, tmp_path, capsys):
    text = "collar,related to,leash\nleash,related to,collar\nleash,part of,corgi\npet,same as,cat\ncat,same as,pet\n"
    added(copy, text, tmp_path, "gear")
    assert copy.score("collar", "leash") > 0.7 and copy.score("collar", "corgi") > 0.3
    copy.remove_terms("pets")
    assert "gear, line 3: leash part of corgi: left out, since unknown target" in capsys.readouterr().err
    assert copy.info()["terms"][0]["unresolved"] == 3 and not copy.readings("collar")[0].nodes


def test_removing_a_set_restores_every_answer(copy, mini, sql):
    copy.remove_terms("pets")
    assert copy.info(verify=True)["parts"] == mini.info()["parts"]
    assert np.array_equal(copy.matrix(WORDS), mini.matrix(WORDS)) and copy.neighbors("frank") == mini.neighbors("frank")
    assert sql(copy, "select relatedness('corgi', 'dog'), (select count(*) from own_terms)") == [(None, 0)]


def test_a_solr_file(scratch, tmp_path):
    index = wordwalk.open(scratch)
    text = "# pets\nmoggy, kitty\nKitty,cat\n\nwiener, dog, frank\nsneaker, trainer => shoe\nrun => jog\na\\,b, goose\n"
    assert added(index, text, tmp_path)["terms"] == 7
    assert index.score("moggy", "cat") == index.score("wiener", "frank") == index.score("jog", "run") == 1
    assert len(index.senses("dog")) == 3 and index.score("a,b", "goose") == 1
    synonyms = index.synonyms(1)
    assert (synonyms["sneaker"], synonyms["wiener"], synonyms["run"]) == (
        ["shoe"],
        ["dog", "frank"],
        ["jog"],
    )
    assert "sneaker" not in synonyms.get("shoe", [])


def test_a_solr_line_stands_on_its_clearest_word_or_changes_nothing(scratch, tmp_path, mini):
    index = wordwalk.open(scratch)
    assert added(index, "frank, hot dog\nshoes, shoe\n", tmp_path)["terms"] == 0
    assert index.neighbors("frank") == mini.neighbors("frank") and "shoes" in index.synonyms()["shoe"]
    added(index, "dog, puppy\ncat food, kibble, pet food\n", tmp_path)
    assert index.score("kibble", "pet food") == 1 and index.senses("kibble")[0].gloss == "cat food, pet food"
    assert index.senses("puppy") == mini.senses("puppy") and index.senses("dog")[0].synset == "puppy.n.01"


@pytest.mark.parametrize(
    "text",
    [
        "Our terms\n\nTarget;Term;Relation;Who\ncat;Kitty;Same As;me\n;;;\na tame cat;moggy;DEFINED_AS;\n",
        "Kitty\tsame as\tcat\r\nmoggy\tdefined as\ta tame  cat\r\n",
        '\ufeffterm, relation, target\n"Kitty", synonym, cat\nmoggy, definition, a tame cat',
    ],
)
def test_a_table_as_people_save_it(tmp_path, text):
    (file := tmp_path / "terms.txt").write_bytes(text.encode())
    expected = [("Kitty", "same as", "cat"), ("moggy", "defined as", "a tame cat")]
    assert [row[1:] for row in read_own_terms(file)] == expected
    book = openpyxl.Workbook()
    for row in [["Term", "Relation", "Target"], *expected]:
        book.active.append(row)
    book.save(tmp_path / "terms.xlsx")
    assert [row[1:] for row in read_own_terms(tmp_path / "terms.xlsx")] == expected


def test_a_rebuild_onto_another_wordnet_keeps_senses_and_reports_what_is_lost(copy, shell, tmp_path):
    """There the sausage is the first sense of `dog`, and `quickly` is gone."""
    other = write_wordnet(tmp_path / "other", {name: synset for name, synset in SYNSETS.items() if name != "quickly"})
    index_file = other / "index.noun"
    lines = [line.split() for line in index_file.read_text().splitlines()[1:]]
    index_file.write_text(
        "".join(" ".join(line[:6] + line[6:][:: -1 if line[0] == "dog" else 1]) + "\n" for line in lines)
    )
    result = shell("build", "--wordnet", other, "--replace", on=copy.path)
    assert "pets, line 10: c# related to quickly: left out" in result.stderr
    index = wordwalk.open(copy.path)
    assert [sense.gloss for sense in index.senses("dog")] == ["an animal that chases cats"]
    assert index.score("pug", "puppy", "path") == approx(1 / 3)
    assert [row["line"] for row in index.own_terms("pets") if row["problem"]] == [10]


def test_damage_is_noticed_and_mended(copy, own, shell, sql):
    import duckdb

    [file] = copy.path.glob("parts/own/*/walks-relatedness.entries-*")
    content = bytearray(file.read_bytes())
    content[200] ^= 4
    file.write_bytes(content)
    with pytest.raises(wordwalk.WarehouseError, match="wordwalk build"):
        wordwalk.open(copy.path).score("corgi", "cat")
    with pytest.raises(duckdb.Error):
        sql(copy, "select count(*) from vectors where model = 'relatedness'")
    shell("build", on=copy.path)
    assert wordwalk.open(copy.path).score("corgi", "cat") == own.score("corgi", "cat")


def test_a_trial_index_walks_what_its_vocabulary_lacks(own, mini_wordnet, tmp_path):
    trial = wordwalk.Index.build(tmp_path / "trial", models=["relatedness"], wordnet=mini_wordnet, vocabulary=["cat"])
    added(trial, TERMS, tmp_path)
    assert trial.score_pairs(pa.table({"word1": ["pug"], "word2": ["cat"]}))["score"][0].as_py() == approx(
        own.score("pug", "cat"), abs=0.02
    )


def test_blend_takes_own_terms_with_or_without_an_embedding_of_them(copy, own, shell, sql, tmp_path):
    (tmp_path / "vectors.txt").write_text("dog 1 2 0\ncorgi 1 2 1\ncat 2 1 0\nrun -1 0 2\ncold 0 -1 1\n")
    shell("build", "--embedding", tmp_path / "vectors.txt", on=copy.path)
    index = wordwalk.open(copy.path)
    scored = index.score_pairs([("Corgis", "cat"), ("pug", "cat")], "blend")
    assert scored["source"].to_pylist() == ["wordnet+embedding", "wordnet"]
    assert scored["score"][1].as_py() == approx(math.sqrt(own.score("pug", "cat")))
    assert sql(index, "select blend('Corgis', 'cat'), blend('pug', 'cat')") == [approx(scored["score"].to_pylist())]
    assert "pug" in words_near(index, "puppy", 10, "blend")


def test_own_synonyms_hold_for_codes_and_keep_their_direction(scratch, tmp_path):
    index = wordwalk.open(scratch)
    added(index, "k9, dog\nrobot 5, dog\nlcd => hot dog\n", tmp_path)
    for query, term in {"k9": "dog", "robot 5": "dog", "LCD shoe": "hot dog"}.items():
        assert term in {found.term for found in index.expand(query)}
    mappings = index.synonyms(0, vocabulary=["lcd", "hot dog", "frank"])
    assert "hot dog" in mappings["lcd"] and not any("lcd" in synonyms for synonyms in mappings.values())
