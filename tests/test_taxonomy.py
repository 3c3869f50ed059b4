import itertools
import random
from math import log

import numpy as np
import pytest
from pytest import approx

import wordwalk
from miniature import SYNSETS, write_wordnet

MEASURES = ["path", "wup", "lch", "res", "lin", "jcn"]


def by_hand(distance, depth, height, shared, own1, own2):
    return {
        "path": 1 / (distance + 1),
        "wup": 2 * depth / (2 * depth + distance),
        "lch": -log((distance + 1) / (2 * height)),
        "res": shared,
        "lin": 2 * shared / (own1 + own2),
        "jcn": 1 / (own1 + own2 - 2 * shared),
    }


def test_nouns_by_hand(mini):
    # 13 nouns count 114, and one more each. Under animal, dog counts once although it has two parents.
    total, animal, puppy, cat = 114 + 13, 10 + 42 + 18 + 3 + 1 + 7, 1, 18 + 2
    expected = by_hand(3, 2, 4, log(total / animal), log(total / puppy), log(total / cat))
    assert {name: mini.score("puppy", "cat", name) for name in MEASURES} == approx(expected)


def test_verbs_meet_at_a_virtual_root_by_hand(mini):
    total = 20 + 7 + 8 + 50 + 4
    expected = by_hand(3, 1, 2, 0, log(total / 9), log(total / 51))
    assert {name: mini.score("run", "be", name) for name in MEASURES} == approx(expected)


def test_a_cycle_is_cut(shell, tmp_path):
    looped = SYNSETS | {"move": ("v", {"move": 20}, [("@", "run")], "change place")}
    shell(
        "build", "--model", "paper_nouns", "--wordnet", write_wordnet(tmp_path / "wordnet", looped), on=tmp_path / "w"
    )
    index = wordwalk.open(tmp_path / "w")
    assert (index.score("move", "run", "path"), index.score("run", "run", "wup")) == (0.5, 1)


@pytest.mark.parametrize(
    ("a", "b", "measure", "expected"),
    [
        ("orange.n.01", "temple_orange.n.02", "wup", 0.96),
        ("dog.n.01", "dog.n.01", "wup", 1),
        ("entity.n.01", "entity.n.01", "lin", 1),
        ("tax.v.02", "distance.v.01", "path", 0.2),
        ("haircloth.n.01", "haircloth.n.01", "jcn", 1e6),
        ("restrain.v.01", "inhibit.v.04", "path", 0.5),
        ("stabilize.v.03", "restrain.v.01", "path", 1 / 7),
        ("policeman.n.01", "chef.n.01", "path", 1 / 9),
        ("policeman.n.01", "chef.n.01", "wup", 14 / 22),
        ("portugal.n.01", "european_country.n.01", "path", 0.5),
        ("car", "vehicle", "path", 1 / 3),
        ("tiger", "cat", "path", 0.5),
        ("car.n.01", "bicycle.n.01", "wup", 0.8182),
        ("einstein.n.01", "newton.n.01", "wup", 0.9),
        ("run.v.01", "walk.v.01", "wup", 0.5714),
        ("dog.n.01", "cat.n.01", "lch", 2.0281),
        ("eat.v.01", "think.v.01", "lch", 1.4663),
        ("poison.v.04", "hymn.v.01", "path", 1 / 7),
    ],
)
def test_reference_values(real, sql, a, b, measure, expected):
    assert real.score(a, b, measure) == real.score(b, a, measure) == approx(expected, abs=5e-5)
    assert sql(real, f"select {measure}_similarity(?, ?)", a, b) == [(approx(expected, abs=5e-5),)]


def test_counts_are_smoothed(real):
    assert 0 < real.score("dog.n.01", "basenji.n.01", "lin") < 1


@pytest.mark.parametrize("pair", [("table.n.01", "go.v.01"), ("go.v.01", "table.n.01"), ("hot#a", "warm#a")])
def test_no_score_outside_a_taxonomy(real, sql, pair):
    with pytest.raises(wordwalk.NoScore) as raised:
        real.score(*pair, "wup")
    assert real.score_pairs([pair], "lin").to_pylist()[0]["reason"] == raised.value.reason
    query = "with t as (select ? as word1, ? as word2) select path_score, reason from path_pairs('t')"
    assert sql(real, query, *pair) == [(None, raised.value.reason)]


@pytest.mark.parametrize("measure", MEASURES)
def test_symmetry_bounds_and_identity(real, sql, measure):
    common = sql(real, "select name from nodes where count > 3 and pos in ('n', 'v') order by node")
    terms = [name for (name,) in random.Random(0).sample(common, 40)]
    scores = real.matrix(terms, measure)
    assert np.array_equal(scores, scores.T, equal_nan=True)
    assert np.array_equal(np.nanmax(scores, axis=1), scores.diagonal())
    assert np.nanmin(scores) >= 0
    assert np.nanmax(scores) <= {"lch": log(38), "res": 13, "jcn": 1e6}.get(measure, 1) + 1e-9
    for (row, a), (column, b) in itertools.product(enumerate(terms), repeat=2):
        if not np.isnan(scores[row, column]):
            assert real.score(a, b, measure) == approx(scores[row, column], abs=2e-9)


@pytest.fixture
def ic_file(mini, sql, tmp_path):
    counts = {"entity": 100, "animal": 50, "pet": 10, "dog": 10, "cat": 5, "move": 30, "be": 10, "run": 4}
    lines = [
        f"{offset}{pos} {counts.get(lemma, 0)}{' ROOT' * (lemma in ('entity', 'move', 'be'))}\n"
        for offset, pos, lemma in sql(mini, "select byte_offset, pos, lemmas[1] from synsets where pos in ('n', 'v')")
    ]
    (tmp_path / "ic-tiny.dat").write_text("wnver::tiny\n" + "".join(lines))
    return tmp_path / "ic-tiny.dat"


def test_information_from_a_standard_file(mini, shell, sql, ic_file):
    expected = approx(2 * log(2) / (log(10) + log(20)))
    assert float(shell("score", "dog", "cat", "-m", "lin", "--ic", ic_file).stdout) == expected
    assert mini.score_pairs([("dog", "cat")], "lin", ic=ic_file)["score"].to_pylist() == [expected]
    query = f"with own as (from file_information('{ic_file}')) select lin_similarity('dog', 'cat', ic := 'own')"
    assert sql(mini, query) == [(expected,)]
    assert mini.score("run", "move", "res", ic=ic_file) == approx(log(40 / 30))
    assert 0 < mini.score("puppy", "dog", "lin", ic=ic_file) < 1


def test_a_file_for_another_wordnet_is_refused(real, shell, ic_file):
    assert (
        "another WordNet" in shell("score", "dog", "cat", "-m", "res", "--ic", ic_file, on=real.path, status=1).stderr
    )


def test_information_from_text(mini, tmp_path):
    (tmp_path / "text.txt").write_text("The cats saw a goose.\nGeese wore a shoe in 1999.")
    # Three animals and a shoe, beside the one that each of the 7 animals and 13 nouns starts with.
    assert mini.score("cat", "goose", "res", ic=tmp_path / "text.txt") == approx(log((4 + 13) / (3 + 7)))


def test_a_file_with_princetons_offsets_fits_debians_copy(real, sql, tmp_path):
    # In Princeton's 3.0 a verb starts at 613018, and Debian's copy shifts those from there up to 2422967.
    synsets = sql(real, "select byte_offset, pos, name from synsets where pos in ('n', 'v') order by synset")
    shift = next(offset for offset, pos, _ in synsets if pos == "v" and offset >= 613_018) - 613_018
    lines = [
        f"{offset - shift * (pos == 'v' and 613_018 <= offset < 2_422_967)}{pos} "
        + {"entity.n.01": "100 ROOT", "be.v.01": "100 ROOT", "travel.v.01": "10"}.get(name, "1")
        for offset, pos, name in synsets
    ]
    (tmp_path / "ic-stock.dat").write_text("wnver::3.0\n" + "\n".join(lines))
    assert real.score("travel.v.01", "travel.v.01", "res", ic=tmp_path / "ic-stock.dat") == approx(log(10))
