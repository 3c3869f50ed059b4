import json

import pytest
from pytest import approx

import wordwalk


def near(neighbors):
    return [(word, approx(score, abs=2e-9), *rest) for word, score, *rest in neighbors]


def words_near(index, *arguments, **options):
    return [neighbor.word for neighbor in index.neighbors(*arguments, **options)]


@pytest.mark.parametrize(
    ("term", "measure"),
    [
        ("happy", "similarity"),
        ("run#v", "relatedness"),
        ("cup#n#1", "relatedness"),
        ("shoes", "similarity"),
        ("wireless mouse", "relatedness"),
    ],
)
def test_neighbors_are_the_best_scores_in_python_and_sql(real, sql, term, measure):
    words = [
        word
        for (word,) in sql(
            real, "select word from internal.listed_tokens join starts on node = token where model = ?", measure
        )
    ]
    own = {name.partition("#")[0] for name in real.read(term).names}
    scores = dict(zip(words, real.matrix([term], measure, others=words)[0], strict=True))
    best = sorted(
        (word for word in words if word not in own and scores[word] > 0), key=lambda word: (-scores[word], word)
    )
    for k in (5, 500):
        found = real.neighbors(term, k, measure, rank="score")
        assert [neighbor.word for neighbor in found] == best[:k]
        assert [neighbor.score for neighbor in found] == approx(
            [real.score(term, word, measure) for word in best[:k]], abs=2e-9
        )
        in_sql = sql(real, "from neighbors(?, k := ?, measure := ?, rank := 'score')", term, k, measure)
        assert in_sql == near(found)
    familiar = real.neighbors(term, 10, measure)
    assert [neighbor.score for neighbor in familiar] == approx([scores[word] for word, *_ in familiar], abs=2e-9)
    assert sql(real, "from neighbors(?, measure := ?)", term, measure) == near(familiar)


def test_k_only_cuts_the_list(real):
    assert real.neighbors("dog", 0) == []
    assert real.neighbors("dog", 5) == real.neighbors("dog", 10)[:5]
    with pytest.raises(wordwalk.UsageError):
        real.neighbors("dog", -1)


def test_antonyms_are_marked_and_can_be_left_out(real, shell, sql):
    listed = {
        row["word"]: row["antonym"] for row in json.loads(shell("neighbors", "increase", "--json", on=real.path).stdout)
    }
    assert listed["decrease"] is True
    assert "increase" not in listed
    assert "decrease" not in shell("neighbors", "increase", "--no-antonyms", on=real.path).stdout
    assert ("decrease",) not in sql(real, "select word from neighbors('increase', antonyms := false)")


def test_a_part_of_speech_filters(mini, sql):
    assert {neighbor.word for neighbor in mini.neighbors("cat", pos="verb")} == {"dog", "chase", "run", "move"}
    assert sql(mini, "from neighbors('cat', pos := 'v')") == mini.neighbors("cat", pos="v")


def test_any_measure_has_neighbors(mini):
    [first, second] = mini.neighbors("puppy", 2, "zkl", rank="score")
    assert first.score == mini.score("puppy", first.word, "zkl") >= second.score


def test_words_that_people_know_come_first(real):
    by_score, familiar = (words_near(real, "king", 2, rank=rank) for rank in ("score", "familiar"))
    assert "carl xvi gustaf" in by_score
    assert familiar[0] == "queen" and "carl xvi gustaf" not in familiar
    assert "canis familiaris" not in words_near(real, "dog", 3)
    assert "colour" not in words_near(real, "red", 3) and "color" in words_near(real, "red", 3)


def test_a_technical_query_keeps_its_technical_neighbors(real):
    assert set(words_near(real, "mitochondrion", 2)) == {"organelle", "ribosome"}


def test_similarity_lists_a_synonym_however_rare(real):
    assert words_near(real, "mitochondrion", 1, "similarity") == ["chondriosome"]


@pytest.mark.parametrize("measure", ["relatedness", "similarity", "wup"])
def test_no_slur_is_listed_for_a_neutral_word(real, measure):
    slurs = {"shirtlifter", "homo", "fairy"}
    assert slurs <= set(words_near(real, "homosexual", 200, measure, rank="score"))
    assert not slurs & set(words_near(real, "homosexual", 200, measure))


def test_the_familiar_order_by_hand(mini, sql):
    rows = sql(mini, "select word, familiarity, standing from tokens join internal.familiarities using (token)")
    known = {word: (familiarity, standing) for word, familiarity, standing in rows}
    ceiling = 1 + known["puppy"][0] ** 3
    merits = {
        word: score * min(known[word][0], ceiling) * known[word][1]
        for word, score, _ in mini.neighbors("puppy", 100, rank="score")
    }
    assert words_near(mini, "puppy", 100) == sorted(merits, key=merits.get, reverse=True)
    assert known["felix"][1] == approx(0.3) and known["cat"][0] > known["domestic dog"][0]


def test_near_several_words(real):
    [(word, score, _)] = real.neighbors(["doctor", "tooth"], 1)
    assert word == "dentist"
    assert score == approx(((real.score("doctor", word) + 0.005) * (real.score("tooth", word) + 0.005)) ** 0.5 - 0.005)
    assert real.neighbors(iter(["dog", "dog"])) == real.neighbors("dog")


def test_away_from_a_word(real):
    assert "loan" in words_near(real, "bank", 5)
    away = real.neighbors("bank", 8, minus=["money"])
    assert "riverside" in [word for word, *_ in away] and "loan" not in [word for word, *_ in away]
    assert away[0].score == real.score("bank", away[0].word)


def test_within_tags_as_they_are_written(real, shell, sql, tmp_path):
    tags = ["Sofas", "Cups, Mugs, & Coffee", "Kitchen Stoves", "tioxins", "Cars"]
    first, again = (real.neighbors("IKEA couch", 2, within=tags) for _ in range(2))
    assert first[0][:2] == ("Sofas", real.score("couch", "sofa")) and again == near(first)
    (file := tmp_path / "tags.txt").write_text("\n".join(tags))
    result = shell("neighbors", "coffee mug", "-k1", "--within", file, "--json", on=real.path)
    assert json.loads(result.stdout)[0]["word"] == tags[1] and "1 of 5 terms" in result.stderr
    query = "with tags as (select unnest(?)) from neighbors('IKEA couch', 2, within := 'tags')"
    assert sql(real, query, tags) == near(first)
    assert real.neighbors("dog", within=[]) == []
    with pytest.raises(wordwalk.InputError, match="No term of the list"):
        real.neighbors("dog", within=["tioxins"])


def test_by_sense(real, shell, sql):
    found = real.neighbors("bank", 3, by_sense=True)
    by_synset = {synset: [word for word, _, _, its, _ in found if its == synset] for *_, synset, _ in found}
    assert list(by_synset) == [sense.synset for sense in real.senses("bank")]
    assert "slope" in by_synset["bank.n.01"] and "money" in by_synset["depository_financial_institution.n.01"]
    assert found[0].score == real.score("bank.n.01", found[0].word)
    assert sql(real, "from neighbors_by_sense('bank', 3)") == near(found)
    assert "\nbank.n.01\t" in shell("neighbors", "bank", "--by-sense", on=real.path).stdout
    assert "one word" in shell("neighbors", "dog", "cat", "--by-sense", status=2).stderr


def test_a_description_finds_its_word_and_never_its_own(real, sql):
    description = "a place where you borrow books"
    found = real.neighbors(description, 500)
    assert found[0][:2] == ("library", real.score(description, "library"))
    assert not {"place", "borrow", "book"} & {word for word, *_ in found}
    assert sql(real, "from neighbors(?, 500)", description) == near(found)


@pytest.mark.parametrize("options", [{}, {"rank": "score"}, {"within": ["cats", "warm food"]}, {"by_sense": True}])
def test_an_export_has_the_same_neighbors(mini, options):
    rows = mini.all_neighbors(3, vocabulary=["dog", "hot"], **options).read_all().to_pylist()
    expected = [(word, *neighbor) for word in ("dog", "hot") for neighbor in mini.neighbors(word, 3, **options)]
    assert [(row["word"], *list(row.values())[2:]) for row in rows] == expected


@pytest.mark.parametrize("word", [[], [["dog"]], ["dog", 5], None, ["dog"] * 101])
def test_what_is_no_list_of_terms(mini, word):
    with pytest.raises(wordwalk.UsageError):
        mini.neighbors(word)


def test_associations_judge_both_orders(mini, shell, tmp_path):
    (file := tmp_path / "norms.csv").write_text("CUE;TARGET;FSG\nDOG;CAT;0,5\nDOG;BONE;0,2\nZZZ;CAT;1\nHot;Warm;0,7\n")
    rows = json.loads(shell("evaluate", "--associations", file, "-k", 2, "--json").stdout)
    for row in rows:
        hits = [
            response in words_near(mini, cue, 2, rank=row["rank"])
            for cue, response in (("dog", "cat"), ("hot", "warm"))
        ]
        assert (row["cues"], row["precision_at_k"]) == (2, sum(hits) / 4)
    assert [row["rank"] for row in rows] == ["familiar", "score"] and rows[0]["precision_at_k"] > 0
    file.write_text("cue,response\nzzz,cat\n")
    assert "No cue" in shell("evaluate", "--associations", file, status=1).stderr
    file.write_text("cue,strength\ndog,0.5\n")
    assert "numbers where responses" in shell("evaluate", "--associations", file, status=1).stderr
