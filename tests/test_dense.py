"""Dense vectors for other tools."""

import duckdb
import numpy as np
import pytest
from pytest import approx

import wordwalk

WORDS = ["dog", "hot dog", "Cats", "warm puppy", "run#v", "shoes"]


@pytest.mark.parametrize("measure", ["relatedness", "similarity"])
def test_with_room_for_every_direction_products_are_the_scores(mini, measure):
    rows = mini.vectors(WORDS, measure, dimensions=100)
    assert (rows.shape, rows.dtype) == ((len(WORDS), 100), np.float32)
    assert (rows @ rows.T).clip(0) == approx(mini.matrix(WORDS, measure), abs=1e-3)


def test_fewer_dimensions_are_those_of_a_singular_value_decomposition(mini, sql):
    stored = np.zeros(
        (len(sql(mini, "select distinct vector from vectors where model = 'relatedness'")), mini.vectors([]).shape[1])
    )
    for vector, nodes, weights in sql(mini, "select vector, nodes, weights from vectors where model = 'relatedness'"):
        stored[vector, nodes] = weights
    expected = mini.vectors(WORDS) @ np.linalg.svd(stored)[2][:3].T
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    rows = wordwalk.open(mini.path).vectors(WORDS, dimensions=3)
    assert rows @ rows.T == approx(expected @ expected.T, abs=1e-3)
    assert mini.vectors(WORDS[:1], dimensions=3)[0] == approx(rows[0], abs=1e-6)


@pytest.mark.parametrize("name", ["v.txt", "v.BIN"])
def test_gensim_loads_word2vecs_formats(mini, shell, tmp_path, name, monkeypatch, gensim):
    monkeypatch.setattr("wordwalk.export.vectors._BLOCK_ROWS", 7)
    shell("export", "vectors", "--dimensions", 8, "--output", tmp_path / name)
    loaded = gensim.KeyedVectors.load_word2vec_format(str(tmp_path / name), binary="BIN" in name)
    assert loaded["hot_dog"] == approx(mini.vectors(["hot dog"], dimensions=8)[0], abs=1e-5)
    assert loaded.index_to_key.index("dog") < loaded.index_to_key.index("puppy")


def test_duckdb_searches_parquet(mini, tmp_path):
    mini.export_vectors(
        file := str(tmp_path / "v.parquet"), dimensions=100, vocabulary=["dog", "cat", "zzz", "shoe", "dog"]
    )
    query = "select word, list_dot_product(vector, ?) as score from read_parquet(?) order by score desc"
    found = duckdb.execute(query, [mini.vectors(["puppy"], dimensions=100)[0].tolist(), file]).fetchall()
    assert found == [(word, approx(mini.score("puppy", word), abs=1e-3)) for word in ("dog", "cat", "shoe")]


def test_unknown_words_raise_or_are_skipped(mini):
    with pytest.raises(wordwalk.UnknownWord):
        mini.vectors(["dog", "zzz"], dimensions=4)
    words, rows = mini.vectors(["zzz", "Dogs", None, "cat"], dimensions=4, skip_unknown=True)
    assert (words, rows) == (["Dogs", "cat"], approx(mini.vectors(["dog", "cat"], dimensions=4)))
    assert mini.vectors(["zzz"], skip_unknown=True).vectors.shape[0] == 0


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["-o", "v.parquet"], "give --dimensions"),
        (["-o", "v.npz", "--dimensions", 8], ".parquet"),
        (["-o", "v.bin", "--dimensions", 1], "from 2 to 2,048"),
        (["-o", "v.bin", "--dimensions", 8, "-m", "wup"], "similarity or blend"),
    ],
)
def test_a_mistake_names_its_remedy_and_writes_nothing(shell, tmp_path, monkeypatch, arguments, remedy):
    monkeypatch.chdir(tmp_path)
    assert remedy in shell("export", "vectors", *arguments, status=2).stderr
    assert list(tmp_path.iterdir()) == []
