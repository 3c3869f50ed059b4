"""A warehouse knows how it was built, and no build takes anything away unasked."""

import re
import shlex
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import wordwalk
from miniature import SYNSETS, write_wordnet
from test_build import with_beta
from wordwalk.build import recipe
from wordwalk.build.run import build
from wordwalk.params import DEFAULT_PARAMS, shipped_models
from wordwalk.text.dictionary import Dictionary

BRISK = "  brisk:\n    graph: *mixed_graph\n    walk: {<<: *mixed_walk, beta: 0.6}\n  paper:\n"
LYNX = {"lynx": ("n", {"lynx": 9}, [("@", "cat")], "a wild cat")}


def parts(root):
    return wordwalk.open(root).session.store.snapshot.parts


def written(path, text):
    path.write_text(text)
    return path


def remedy(message):
    return shlex.split(re.findall(r"`wordwalk (.*?)`", message)[-1])


def test_a_printed_remedy_gives_the_same_index_back_after_a_move(shell, tmp_path):
    given = tmp_path / "given"
    options = [
        *("--wordnet", write_wordnet(given / "wordnet")),
        *("--params", written(given / "params.yaml", DEFAULT_PARAMS.read_text().replace("  paper:\n", BRISK))),
        *("--vocabulary", written(given / "words.txt", "dog\ncat\n")),
    ]
    shell("build", "--model", "brisk", *options, on=tmp_path / "first")
    before = parts(tmp_path / "first")
    shutil.rmtree(given)
    root = (tmp_path / "first").rename(tmp_path / "moved on")
    for pattern in ("walks-brisk/*/entries-*", "lexicon/*/terms.parquet"):
        next(root.glob(f"parts/{pattern}")).unlink()
        shell(*remedy(shell("score", "dog", "cat", "-m", "brisk", on=root, status=1).stderr))
        assert parts(root) == before
    (root / "manifest.json").unlink()
    assert "leaves out relatedness" in shell("build", on=root).stderr
    assert parts(root) == before

    shell(*remedy(shell("score", "dog", "cat", on=root, status=1).stderr))
    assert parts(root)["walks-relatedness"].settings["vocabulary"] == ["cat", "dog"]
    shell(*remedy(shell("score", "dog", "food", on=root, status=1).stderr))
    assert wordwalk.open(root).score("dog", "food", "brisk") > 0


def test_defaults_follow_a_new_release_and_given_settings_stay(scratch, monkeypatch):
    build(scratch, with_beta(0.3))
    paper = shipped_models()["paper"]
    later = shipped_models() | {"paper": replace(paper, walk=replace(paper.walk, beta=0.2, keep=7))}
    monkeypatch.setattr(recipe, "shipped_models", lambda: later)
    settings = build(scratch, recipe.Request()).parts["walks-paper"].settings
    assert (settings["beta"], settings["keep"]) == (0.3, 7)


@pytest.mark.parametrize(
    ("loss", "message"),
    [
        ("vocabulary", "the words of relatedness outside the new vocabulary"),
        ("models", "the model paper"),
        ("words", "words that this WordNet 0.1 lacks (1, such as 'felix')"),
        ("store", "the stored walks of paper"),
        ("parts_of_speech", "the parts of speech r of relatedness"),
        ("neighbors", "the stored neighbours of similarity"),
    ],
)
def test_a_build_that_would_take_something_away_is_refused(scratch, mini, shell, tmp_path, loss, message):
    def params(old, new):
        return "--params", written(tmp_path / f"{len(old)}.yaml", DEFAULT_PARAMS.read_text().replace(old, new, 1))

    fewer = {label: synset for label, synset in SYNSETS.items() if label != "felix"}
    options = {
        "vocabulary": ("--model", "relatedness", "--vocabulary", written(tmp_path / "words.txt", "dog\n")),
        "models": ("--model", "relatedness", "--wordnet", write_wordnet(tmp_path / "more", SYNSETS | LYNX)),
        "words": ("--wordnet", write_wordnet(tmp_path / "fewer", fewer)),
        "store": params("keep: 1500", "keep: 1500\n      store: false"),
        "parts_of_speech": params("[n, v, a, r]", "[n, v, a]"),
        "neighbors": params("  similarity: 50\n", ""),
    }[loss]
    refusal = shell("build", *options, on=scratch, status=1).stderr
    assert message in refusal and "--replace" in refusal
    assert parts(scratch) == parts(mini.path)
    if loss in ("vocabulary", "models"):
        shell("build", *options, "--replace", on=scratch)
        assert parts(scratch)["walks-relatedness"] != parts(mini.path)["walks-relatedness"]
        assert ("walks-paper" in parts(scratch)) == (loss == "vocabulary")


def test_a_vocabulary_may_grow_or_be_respelled_but_not_shrink(shell, mini_wordnet, tmp_path):
    def walk_from(words, status=0):
        options = ["--model", "paper", "--wordnet", mini_wordnet, "--vocabulary", "-"]
        return shell("build", *options, on=tmp_path, stdin=words, status=status).stderr

    walk_from("dog\ncats\n")
    walk_from("Dogs\ncat\nfood\n")
    assert "--replace" in walk_from("dog\ncat\n", status=1)


def test_a_corpus_and_an_embedding_outlive_their_sources(scratch, shell, tmp_path):
    text = written(tmp_path / "a text.txt", "dog barks\ncat barks\ncat purrs\n")
    vectors = written(tmp_path / "vectors.txt", "dog 1 2\ndoggo 2 1\ncat 0 1\n")
    shell("corpus", "add", "text", text, "--window", 3, on=scratch)
    shell("build", "--embedding", vectors, on=scratch)
    before, fewer = parts(scratch), written(tmp_path / "fewer.txt", "dog 1 2\ncat 0 1\n")
    assert "'doggo'" in shell("build", "--embedding", fewer, on=scratch, status=1).stderr

    def damage():
        next(scratch.glob("parts/corpus-text/*/windows.parquet")).unlink()

    damage()
    vectors.unlink()
    shell("build", on=scratch)
    assert parts(scratch) == before
    moved = text.rename(tmp_path / "away.txt")
    damage()
    command = remedy(shell("build", on=scratch, status=1).stderr)
    moved.rename(text)
    shell(*command)
    assert parts(scratch) == before


def test_an_open_index_follows_a_rebuild_and_an_edited_ic_file(scratch, mini, shell, tmp_path):
    index, counts = wordwalk.open(scratch), written(tmp_path / "counts.txt", "cat goose")

    def answers(of):
        return of.score("dog", "cat"), of.neighbors("cat"), of.score("cat", "goose", "res", ic=counts)

    before = answers(index)
    counts.write_text("shoe shoe shoe")
    time.sleep(0.3)
    assert answers(index) == answers(wordwalk.open(scratch)) != before
    shell("build", "--wordnet", write_wordnet(tmp_path / "more", SYNSETS | LYNX), on=scratch)
    time.sleep(0.3)
    assert answers(index) == answers(wordwalk.open(scratch))
    assert index.score("lynx", "cat", "alpha") > 0 and index.score("dog", "cat") != before[0]
    assert index.measures() == mini.measures()


def test_threads_on_a_cold_index_set_it_up_once(mini, monkeypatch):
    made, set_up = [], Dictionary.__init__
    monkeypatch.setattr(Dictionary, "__init__", lambda *arguments: made.append(set_up(*arguments)))
    index = wordwalk.open(mini.path)
    with ThreadPoolExecutor(16) as pool:
        expansions = list(pool.map(index.expand, ["hot dog"] * 16))
    assert len(made) == 1
    assert expansions == [index.expand("hot dog")] * 16
