"""After any fault the last good index answers, or the error says what to run."""

import errno
import json
import multiprocessing
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import pytest
from distributed import LocalCluster

import wordwalk
from miniature import SYNSETS, write_wordnet
from test_build import with_beta
from wordwalk.build.recipe import Request
from wordwalk.build.run import build
from wordwalk.build.workshop import open_workshop
from wordwalk.params import load_params


@pytest.fixture(scope="module")
def medium(tmp_path_factory):
    """The settings of a random WordNet that is large enough for several shards, and its index left alone."""
    chance = random.Random(0)
    names = [f"w{number}" for number in range(9000)]
    synsets = {
        name: (
            "n",
            {name: chance.randrange(5)},
            [("@", chance.choice(names[:place]))] if place else [],
            " ".join(chance.sample(names, 4)),
        )
        for place, name in enumerate(names)
    }
    model = load_params().model("relatedness")
    params = replace(load_params(), models={"relatedness": replace(model, walk=replace(model.walk, keep=100))})
    request = Request(params=params, wordnet=write_wordnet(tmp_path_factory.mktemp("medium"), synsets))
    return request, build(tmp_path_factory.mktemp("alone"), request)


def scores(root):
    return wordwalk.open(root).matrix([f"w{number}" for number in range(0, 9000, 300)]).tolist()


def build_for(seconds, root, request):
    """Whether a build was still running when it was killed."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["wordwalk.build.walks", "wordwalk.build.princeton", "wordwalk.build.neighbors"])
    process = context.Process(target=build, args=(root, request))
    process.start()
    process.join(seconds)
    process.kill()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def test_a_first_build_that_is_killed_ends_like_one_left_alone(medium, tmp_path):
    request, alone = medium
    chance = random.Random(0)
    for _ in range(8):
        build_for(chance.uniform(0, 1.5), tmp_path, request)
        if (tmp_path / "manifest.json").exists():
            # Until they are stored, walks are made on the spot, and more exactly.
            assert np.allclose(scores(tmp_path), scores(alone.root), atol=0.02)
    resumed = Request() if (tmp_path / "recipe.json").exists() else request
    assert build(tmp_path, resumed).parts == alone.parts


def test_a_rebuild_on_another_wordnet_killed_twenty_times_keeps_every_old_score(scratch, mini, shell, tmp_path):
    def answers():
        index = wordwalk.open(scratch)
        return {measure.name: index.score("dog", "cat", measure.name) for measure in mini.measures()}

    def in_sql():
        with duckdb.connect(scratch / "walks.db", read_only=True) as connection:
            return connection.sql("select similarity('dog', 'cat'), lin_similarity('dog', 'cat')").fetchall()

    shell("build", on=scratch)
    old, old_in_sql, chance, kills = answers(), in_sql(), random.Random(0), 0
    lynx = ("n", {"lynx": 9}, [("@", "cat")], "a wild cat")
    request = Request(wordnet=write_wordnet(tmp_path / "wordnet", SYNSETS | {"lynx": lynx}))
    pristine = shutil.copytree(scratch, tmp_path / "pristine")
    while kills < 20:
        # Each attempt resumes from the last, so the kills fall in every stage.
        killed = build_for(chance.uniform(0.05, 1.2), scratch, request)
        if wordwalk.open(scratch).score_pairs([("lynx", "cat")])["score"].null_count == 0:
            assert answers()["relatedness"] != old["relatedness"]
            shutil.rmtree(scratch)
            shutil.copytree(pristine, scratch)
        else:
            assert killed and answers() == old and in_sql() == old_in_sql
            kills += 1
    (tmp_path / "text.txt").write_text("dog cat\n")
    shell("corpus", "add", "text", tmp_path / "text.txt", on=scratch)
    assert answers() == old
    shell("build", on=scratch)
    assert answers() == old and len(list(scratch.glob("parts/lexicon/*"))) == 1


def test_a_cluster_that_loses_a_worker_ends_like_one_machine(medium, tmp_path):
    request, alone = medium
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=50
    ) as cluster:
        killed = []

        def kill_a_busy_worker():
            deadline = time.monotonic() + 60
            while not killed and time.monotonic() < deadline:
                for worker in list(cluster.scheduler.workers.values()):
                    if not killed and any("make_shard" in str(task.key) for task in list(worker.processing)):
                        os.kill(worker.pid, signal.SIGKILL)
                        killed.append(worker.pid)
                time.sleep(0.002)

        (killer := threading.Thread(target=kill_a_busy_worker)).start()
        built = build(tmp_path, replace(request, scheduler=cluster.scheduler_address))
        killer.join()
    assert killed
    assert built.parts == alone.parts


def test_a_full_disk_is_foreseen_or_survived(scratch, mini, monkeypatch):
    changed = with_beta(0.3)
    with monkeypatch.context() as patch, pytest.raises(wordwalk.WarehouseError, match="MB are free"):
        patch.setattr(shutil, "disk_usage", lambda path, usage=shutil.disk_usage: usage(path)._replace(free=100))
        build(scratch, changed)

    def overflow(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(wordwalk.WarehouseError, match="Free some disk space"):
        patch.setattr(Path, "write_bytes", overflow)
        build(scratch, changed)
    assert wordwalk.open(scratch).score("dog", "cat", "alpha") == mini.score("dog", "cat", "alpha")
    assert not list(scratch.rglob("*.draft"))


def test_a_second_build_is_turned_away(scratch, shell, mini_wordnet):
    with open_workshop(scratch):
        assert "Another build" in shell("build", "--wordnet", mini_wordnet, on=scratch, status=1).stderr
        shell("score", "dog", "cat", on=scratch)


def test_lookups_during_a_rebuild_get_the_old_or_the_new_score(scratch):
    idle, old = wordwalk.open(scratch), wordwalk.open(scratch).score("dog", "cat", "alpha")
    (builder := threading.Thread(target=build, args=(scratch, with_beta(0.3)))).start()
    seen = set()
    while builder.is_alive():
        seen.add(wordwalk.open(scratch).score("dog", "cat", "alpha"))
    new = wordwalk.open(scratch).score("dog", "cat", "alpha")
    assert old in seen and seen <= {old, new} and new != old
    assert idle.score("dog", "cat", "alpha") == new


@pytest.mark.parametrize("fault", ["missing", "cut", "flipped", "stray"])
def test_a_bad_shard_is_reported_and_mended(scratch, tmp_path, mini, mini_wordnet, shell, fault):
    [shard] = scratch.glob("parts/walks-paper/*/vectors-00000.parquet")
    content = bytearray(shard.read_bytes())
    if fault == "stray":
        [other] = build(tmp_path / "other", with_beta(0.3, mini_wordnet)).root.glob("parts/walks-paper/*/vectors-*")
        content = other.read_bytes()
    elif fault == "flipped":
        content[100:400] = bytes(300)
    shard.unlink() if fault == "missing" else shard.write_bytes(
        content[: len(content) // 2] if fault == "cut" else content
    )

    assert "wordwalk build" in shell("score", "dog", "be", "-m", "alpha", on=scratch, status=1).stderr
    assert shard.name in shell("info", "--verify", on=scratch, status=1).stderr
    with duckdb.connect(scratch / "walks.db", read_only=True) as connection, pytest.raises(duckdb.Error):
        connection.execute("set variable warehouse = ?", [str(scratch)])
        connection.sql("select alpha_similarity('dog', 'be')").fetchall()
    assert wordwalk.open(scratch).score("dog", "cat") == mini.score("dog", "cat")
    build(scratch, Request())
    shell("info", "--verify", on=scratch)
    assert wordwalk.open(scratch).score("dog", "cat", "alpha") == mini.score("dog", "cat", "alpha")


def test_a_warehouse_answers_after_a_move_to_an_awkward_path(scratch, mini, sql):
    moved = scratch.rename(scratch.with_name("""Zoë's "data" [a=1] *$x walks.v2"""))
    expected = mini.score("warm puppy", "cat")
    assert wordwalk.open(moved).score("warm puppy", "cat") == expected
    build(moved, Request())
    assert sql(wordwalk.open(moved), "select relatedness('warm puppy', 'cat')") == [(pytest.approx(expected),)]


def test_a_newer_format_is_refused_and_left_alone(scratch, shell, mini_wordnet):
    newer = json.dumps({"format_version": 99})
    (scratch / "manifest.json").write_text(newer)
    for command in (["score", "dog", "cat"], ["build", "--wordnet", mini_wordnet], ["corpus", "remove", "any"]):
        assert "Upgrade wordwalk" in shell(*command, on=scratch, status=1).stderr
    assert (scratch / "manifest.json").read_text() == newer


def test_limits_refuse_at_once(mini):
    with pytest.raises(wordwalk.UsageError, match="cells"):
        mini.matrix(["dog"] * 30_000)
    with pytest.raises(wordwalk.UsageError, match="k must"):
        mini.neighbors("dog", 10**9)
    with pytest.raises(wordwalk.UsageError, match="characters"):
        mini.expand("dog " * 10_000)


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="AVX2 is an x86 matter")
def test_the_solver_is_right_and_vectorised_without_avx2(tmp_path):
    program = """
import test_walk
from wordwalk.walk.kernels import sweep
test_walk.test_the_solver_converges_on_random_directed_graphs(0)
print(*sweep.inspect_asm().values())
"""
    settings = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": str(tmp_path)}
    environment = os.environ | settings | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assembly = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert "mulps" in assembly and "ymm" not in assembly and "zmm" not in assembly


def test_several_shards_answer_alike_in_sql_and_python(medium, sql):
    index = wordwalk.open(medium[1].root)
    assert len(list(index.path.glob("parts/walks-*/*/entries-*"))) > 3 and list(
        index.path.glob("parts/*/*/lists-00001*")
    )
    words = [f"w{number}" for number in range(0, 9000, 450)]
    query = "with t as (select unnest($1) word1, unnest($2) word2) from relatedness_pairs('t') select #1, #3"
    others = [index.neighbors(word, 1)[0] for word in words]
    assert dict(sql(index, query, words, [other.word for other in others])) == pytest.approx(
        {word: other.score for word, other in zip(words, others, strict=True)}, abs=2e-9
    )
    [(_, plan)] = sql(index, "explain analyze select relatedness('w1', 'w1')")
    assert re.search(r"Files Read: +1\b", plan) and not re.search(r"Files Read: +[4-9]", plan)
    for term, k in [("w8999", 5), ("w4000#n#1", 5), ("w17", 80)]:
        assert sql(index, "from neighbors(?, k := ?)", term, k) == [
            (word, pytest.approx(score, abs=2e-9), antonym) for word, score, antonym in index.neighbors(term, k)
        ]
