"""The Python interface: batches, threads, processes, and sharing the warehouse with others."""

import itertools
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pytest import approx

import wordwalk
from wordwalk.measures import walk_scorers
from wordwalk.measures.families import cosines

WORDS = ["dog", "Cats", "shoes", "hot dog", "warm puppy", "run#v", "dog#n#2"]
PAIRS = list(itertools.product(WORDS, WORDS))


@pytest.mark.parametrize(
    "pairs",
    [
        [("dog", "cat"), ("dog", "zzz"), (None, "cat")],
        iter([["dog", "cat"], ["dog", "zzz"], ["", "cat"]]),
        pa.table({"id": [1, 2, 3], "word2": ["cat", "zzz", "cat"], "word1": ["dog", "dog", None]}),
        pd.DataFrame({"query": ["dog", "dog", np.nan], "product": pd.Categorical(["cat", "zzz", "cat"])}),
    ],
)
def test_score_pairs_takes_lists_arrow_and_dataframes(mini, pairs):
    assert mini.score_pairs(pairs).select(["score", "reason"]).to_pydict() == {
        "score": [mini.score("dog", "cat"), None, None],
        "reason": [None, "unknown word: zzz", "a term is empty"],
    }


def test_empty_and_misshapen_batches(mini):
    assert mini.score_pairs([]).num_rows == 0
    assert mini.matrix([]).shape == (0, 0)
    for pairs in ("dog", ["do", "ca"], [("a", "b", "c")], pa.table({"a": ["x"], "b": ["x"], "c": ["x"]})):
        with pytest.raises(wordwalk.UsageError):
            mini.score_pairs(pairs)


@pytest.mark.parametrize("measure", ["relatedness", "similarity", "alpha", "zkl"])
def test_blocks_matrices_and_single_calls_agree(mini, monkeypatch, measure):
    monkeypatch.setattr(walk_scorers, "_HELD_ENTRIES", 5000)
    monkeypatch.setattr(walk_scorers, "_STREAMED_ENTRIES", 4000)
    monkeypatch.setattr(walk_scorers, "_MATRIX_BLOCK", 3)
    monkeypatch.setattr(cosines, "_BLOCK_ENTRIES", 4000)
    monkeypatch.setattr(cosines, "_PAIRS_AT_ONCE", 5)
    expected = approx([mini.score(*pair, measure) for pair in PAIRS], abs=2e-9)
    assert mini.score_pairs(PAIRS, measure)["score"].to_pylist() == expected
    matrix = mini.matrix(pd.Series([*WORDS, "zzz"]), measure)
    assert matrix[:-1, :-1].ravel().tolist() == expected
    assert np.isnan(matrix[-1]).all() and np.isnan(matrix[:, -1]).all()


def test_threads_racing_on_the_first_call(mini):
    index = wordwalk.open(mini.path)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: index.score(*pair), PAIRS)) == [mini.score(*pair) for pair in PAIRS]


def test_worker_processes(mini):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(mini.score, "warm puppy", "cat").result() == mini.score("warm puppy", "cat")


def test_a_forked_worker_inherits_a_used_index(mini):
    program = (
        "import multiprocessing, sys, wordwalk; index = wordwalk.open(sys.argv[1]); index.senses('dog')\n"
        "def score(term): return index.score(term, 'cat')\n"
        "print(*multiprocessing.get_context('fork').Pool(1).map(score, ['warm puppy']))"
    )
    done = subprocess.run([sys.executable, "-c", program, mini.path], capture_output=True, timeout=60, check=True)
    assert float(done.stdout) == mini.score("warm puppy", "cat")


def test_lookups_write_nothing_and_need_no_lock(scratch, mini):
    with duckdb.connect(scratch / "walks.db"):
        before = {path: path.stat().st_mtime_ns for path in [scratch, *scratch.rglob("*")]}
        command = [sys.executable, "-m", "wordwalk", "score", "warm puppy", "cat", "--warehouse", scratch]
        assert float(subprocess.check_output(command)) == mini.score("warm puppy", "cat")
        assert {path: path.stat().st_mtime_ns for path in [scratch, *scratch.rglob("*")]} == before


def test_attached_macros_score_the_users_own_tables(mini):
    with duckdb.connect() as attaching:
        attaching.execute(f"attach '{mini.path}/walks.db' (read_only)")
        attaching.execute("create table senses as select 7 as id, 'Dogs' as word1, 'cat' as word2")
        score = approx(mini.score("dog", "cat"))
        assert attaching.sql("from walks.relatedness_pairs('senses')").fetchall() == [
            (7, "Dogs", "cat", score, None, None)
        ]
        assert attaching.sql("select walks.relatedness(word1, word2) from senses").fetchall() == [(score,)]
        assert attaching.sql("from walks.neighbors('dog', k := 3)").fetchall() == mini.neighbors("dog", 3)


def test_a_lookup_imports_nothing_heavy(mini):
    program = "import sys, wordwalk; wordwalk.open(sys.argv[1]).score('Dogs', 'cat'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, mini.path], text=True).split()
    assert not {"numba", "nltk", "scipy", "pandas", "duckdb", "dask"} & set(loaded)


def test_a_closed_pipe_ends_quietly(mini, tmp_path):
    (tmp_path / "pairs.csv").write_text("dog,cat\n" * 50_000)
    command = [sys.executable, "-m", "wordwalk", "pairs", tmp_path / "pairs.csv", "--warehouse", mini.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0


def test_one_thing_is_set_up_by_threads_that_ask_for_another(mini):
    store = wordwalk.open(mini.path).session.store
    with ThreadPoolExecutor(1) as pool:
        assert store.once("outer", lambda: pool.submit(store.once, "inner", lambda: 7).result(timeout=5)) == 7


def test_completions_put_own_and_known_words_first_and_leave_slurs_out(stocked, real):
    assert stocked.complete("CO") == [("corgi", True), ("cold", False)]
    assert [word for word, _ in stocked.complete("hot")] == ["hot", "hot dog"]
    assert [word for word, _ in stocked.complete("hot ")] == ["hot dog"]
    assert real.complete("furn", 1)[0].word == "furniture" and real.complete("shirtlift") == []


def test_clusters_are_the_matrix_in_another_order(real):
    kinds = [{"dog", "cat", "wolf"}, {"red", "blue", "green"}, {"furnace", "stove"}]
    found = real.clusters(["dog", "red", "stove", "cat", " dog ", "", "blue", "tioxins", "furnace", "wolf", "green"])
    groups = [{word for word, its in zip(found.words, found.groups, strict=True) if its == group} for group in range(3)]
    assert sorted(groups, key=min) == sorted(kinds, key=min) and found.groups == sorted(found.groups)
    assert (found.scores == real.matrix(found.words)).all() and found.unscored == {"tioxins": "unknown word: tioxins"}
    assert real.clusters([]).words == [] and real.clusters(["hot", "cold", "warm"], "wup").groups == [0, 0, 0]
