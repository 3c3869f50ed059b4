"""The commands, and through them every dependency, on the miniature. floors.py runs this in a read-only install."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import spacy
from distributed import LocalCluster
from pytest import approx
from scipy import sparse

import wordwalk
from harness import served
from serving import publish_wordnet, serving
from wordwalk.build import wordnets
from wordwalk.evaluation.stage import evaluate_warehouse

CHECKOUT = Path(__file__).parent.parent
PAIRS = "word1,word2,score\ndog,puppy,4\ndog,cat,3\ncat,shoe,0\ncat,goose,2\n"
SENTENCES = [("dog", "eat"), ("cat", "eat"), ("dog", "run"), ("shoe", "fit"), ("cat", "purr")]


@pytest.fixture(autouse=True)
def in_a_folder_with_pairs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pairs.csv").write_text(PAIRS)


def test_nothing_can_be_written_where_it_is_installed_or_at_home():
    assert Path(wordwalk.__file__).is_relative_to(sys.prefix)
    for folder in (Path(wordwalk.__file__).parent, Path.home()):
        with pytest.raises(PermissionError):
            (folder / "trial").touch()


@pytest.mark.parametrize(("folder", "installed"), [("pipeline/wordwalk", "."), ("sql", "sql")])
def test_the_wheel_has_every_file(folder, installed):
    for file in (CHECKOUT / folder).rglob("*"):
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith("."):
            copy = Path(wordwalk.__file__).parent / installed / file.relative_to(CHECKOUT / folder)
            assert copy.read_bytes() == file.read_bytes()


def test_the_command_is_installed(mini):
    command = [Path(sys.executable).with_name("wordwalk"), "score", "dog", "cat", "-m", "wup", "--warehouse", mini.path]
    assert float(subprocess.check_output(command)) == approx(2 * 2 / (3 + 3))


def test_the_installed_server_answers_and_has_the_explorer(mini):
    with served(mini.path, "--workers", "2") as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        assert "explorer/main.js" in client.get("/").text and client.get("/explorer/views/word.js").status_code == 200
        assert client.get("/api/score?a=dog&b=cat").json()["score"] == mini.score("dog", "cat")
        assert (
            client.post("/api/pairs", json={"pairs": [["dog", "puppy"]], "measure": "path"}).json()[0]["path_score"]
            == 0.5
        )
        assert client.post("/api/matrix", json={"words": "dog"}).status_code == 400
        assert "Neighbor" in client.get("/openapi.json").json()["components"]["schemas"]


def test_every_measure_answers_alike_in_the_shell_and_in_sql(shell, sql, scratch, mini_wordnet):
    Path("c.conllu").write_text(
        "".join(
            f"1\t{noun}\t{noun}\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n\n"
            for noun, verb in SENTENCES
        )
    )
    shell("corpus", "add", "c", "c.conllu", on=scratch)
    shell("build", "--model", "blend", "--wordnet", mini_wordnet, on=scratch)
    index = wordwalk.open(scratch)
    assert {"relatedness", "alpha", "vector", "dependency", "blend"} <= {measure.name for measure in index.measures()}
    for measure in index.measures():
        score = float(shell("score", "dog", "cat", "-m", measure.name, on=scratch).stdout)
        macro = measure.sql_names["MEASURE_similarity"]
        assert sql(index, f"select {macro}('dog', 'cat')") == [(approx(score, abs=1e-6),)], measure.name
    assert index.score("kitten", "cat", "blend") > index.score("kitten", "shoe", "blend")


def test_stored_walks_agree_with_whole_ones(mini):
    # A vector of the miniature has so few entries that their rounding does not even out.
    for measure in ("relatedness", "similarity", "cosine"):
        assert mini.score("dog", "cat", measure) == approx(mini.score("dog", "cat", measure, exact=True), abs=0.025)
    word, score, _ = mini.neighbors("cat")[0]
    assert score == approx(mini.score("cat", word), abs=1e-3)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("--help", "neighbors"),
        ("info --verify", "WordNet 0.1"),
        ("measures", "wup"),
        ("senses geese", "goose.n.01"),
        ("neighbors dog", "puppy"),
        ("neighbors dog -m lin", "puppy"),
        ("explain dog cat --svg why.svg", "animal"),
        ("disambiguate 'the dogs chased a cat'", "chase.v.01"),
        ("expand dog", "puppy"),
        ("evaluate pairs.csv -m wup -m relatedness", "wup"),
        ("evaluate -m wup", "rg65"),
        ("export neighbors", "puppy"),
        ("export synonyms --threshold 0", "warm"),
    ],
)
def test_commands(shell, command, shown):
    assert shown in shell(*shlex.split(command)).stdout


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_tables_are_written_and_read_again(shell, mini, suffix):
    shell("pairs", "pairs.csv", "--output", f"scored.{suffix}")
    [row, *_] = json.loads(shell("pairs", f"scored.{suffix}", "-m", "path", "--json").stdout)
    assert (float(row["relatedness_score"]), row["path_score"]) == (approx(mini.score("dog", "puppy")), 1 / 2)


def test_vectors_are_exported(shell, mini):
    Path("words.txt").write_text("cat\ndog\n")
    shell("export", "vectors", "--vocabulary", "words.txt", "--output", "vectors.npz")
    cat, dog = sparse.load_npz("vectors.npz").toarray()
    assert cat @ dog == approx(mini.score("cat", "dog"), abs=1e-6)


def test_the_report_is_written(mini, tmp_path):
    evaluate_warehouse(mini.session, {"wsd": None, "ratings": None, "alphas": [0.5], "gammas": [1]}, tmp_path / "out")
    assert "rg65" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_a_build_downloads_wordnet_and_walks_on_a_cluster(shell, mini, mini_wordnet, tmp_path, monkeypatch):
    monkeypatch.setattr(wordnets, "installed_wordnets", list)
    local = {"processes": False, "protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with serving(monkeypatch) as server, LocalCluster(n_workers=1, **local) as cluster:
        publish_wordnet(server, mini_wordnet, monkeypatch)
        shell("build", "--model", "relatedness", "--scheduler", cluster.scheduler_address, on=tmp_path / "built")
    assert wordwalk.open(tmp_path / "built").score("dog", "cat") == mini.score("dog", "cat")


def test_spacy_parses(shell, scratch):
    """No trained pipeline is on PyPI, so this one learns its few sentences here."""
    spacy.util.fix_random_seed(0)
    parser = spacy.blank("en")
    parser.add_pipe("parser", config={"min_action_freq": 1})
    texts, tree = [" ".join(words) for words in SENTENCES], {"heads": [1, 1], "deps": ["nsubj", "ROOT"]}
    examples = [spacy.training.Example.from_dict(parser.make_doc(text), tree) for text in texts]
    parser.initialize(lambda: examples)
    for _ in range(20):
        parser.update(examples)
    parser.to_disk("parser")
    Path("c.txt").write_text("\n".join(texts))
    shell("corpus", "add", "c", "c.txt", "--parse", "--parser", "parser", on=scratch)
    index = wordwalk.open(scratch)
    assert index.score("dog", "cat", "dependency") > index.score("dog", "shoe", "dependency")
