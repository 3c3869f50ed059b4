"""The miniature WordNet through the real DVC stages, in a copy of the checkout."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import wordwalk
from miniature import SYNSETS, write_wordnet
from wordwalk.build.stages import STAGES
from wordwalk.params import DEFAULT_PARAMS

CHECKOUT = Path(__file__).parent.parent
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repro(project):
    return set(re.findall(r"Running stage '(.*)'", run(project, "dvc", "repro")))


def commit(project):
    run(project, "git", "add", "--all")
    run(project, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Build")


def in_duckdb(folder, database, query):
    return run(folder, "duckdb", "-readonly", "-csv", "-noheader", database, query).strip()


def edit_params(project, change):
    params = json.loads(json.dumps(yaml.safe_load((project / "params.yaml").read_text())))
    change(params)
    (project / "params.yaml").write_text(yaml.safe_dump(params, sort_keys=False))


@pytest.fixture(scope="module")
def project(tmp_path_factory, mini_wordnet):
    folder = tmp_path_factory.mktemp("project")
    for name in ("pipeline", "sql", "stages"):
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in ("dvc.yaml", "params.yaml", ".dvcignore", ".dvc/config", "warehouse/.gitignore"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(CHECKOUT / name, folder / name)
    run(folder, "git", "init")
    ratings, words = tmp_path_factory.mktemp("ratings"), ["dog", "cat", "puppy", "tail", "food", "goose", "run", "pet"]
    rows = (f"{a},{b},{rank}\n" for rank, (a, b) in enumerate(itertools.combinations(words, 2)))
    (ratings / "rated.csv").write_text("word1,word2,score\n" + "".join(rows))
    # Each stage is a process of its own, so two models stand for the four.
    models = yaml.safe_load(DEFAULT_PARAMS.read_text())["models"]
    fewer = {"models": {name: models[name] for name in ("relatedness", "paper")}, "neighbors": {"relatedness": 50}}
    edit_params(folder, lambda params: params.update(fewer, wordnet=str(mini_wordnet)))
    edit_params(folder, lambda params: params["evaluate"].update(ratings=str(ratings), alphas=[0.9], gammas=[2]))
    run(folder, "dvc", "remote", "add", "--default", "team", tmp_path_factory.mktemp("remote"))
    (folder / ".dvc/.gitignore").write_text("/cache\n/tmp\n")
    assert {"extract", "weights@paper", "walk@paper", "warehouse", "evaluate"} <= repro(folder)
    commit(folder)
    return folder


def test_dvc_builds_what_the_build_command_does(project, mini):
    expected = {
        name: part
        for name, part in mini.session.store.snapshot.parts.items()
        if not re.search("similarity|nouns", name)
    }
    assert wordwalk.open(project / "warehouse").session.store.snapshot.parts == expected


def test_the_duckdb_shell_answers_from_any_folder(project, mini, tmp_path):
    query = "select alpha_similarity('dog', 'cat')"
    answer = in_duckdb(tmp_path, project / "warehouse/walks.db", query)
    assert float(answer) == pytest.approx(mini.score("dog", "cat", "alpha"), abs=1e-7)


def test_metrics_and_plots_are_written(project):
    assert "spearman.alpha.rated" in run(project, "dvc", "metrics", "show", "--md")
    assert (project / "warehouse/evaluation/gamma.csv").read_text().startswith("gamma,mc30,rg65")


def test_dvc_yaml_has_the_code_and_parents_of_the_table_of_stages():
    listed = yaml.safe_load((CHECKOUT / "dvc.yaml").read_text())["stages"]
    for name in {stage.dvc_stage for stage in STAGES.values()}:
        kinds = {kind: stage for kind, stage in STAGES.items() if stage.dvc_stage == name}
        code = {
            file if file.startswith("sql") else f"${{code}}/{file}" for stage in kinds.values() for file in stage.code
        }
        dependencies = set(listed[name].get("do", listed[name])["deps"])
        if name == "warehouse":
            # It makes the tables of own terms, from any of the parts, and then publishes them all.
            assert code - {"${code}/build/own"} | {"${code}/build", "warehouse/receipts"} <= dependencies
            continue
        parents = {
            parent.format("${key}")
            for stage in kinds.values()
            for parent in stage.parents
            if parent.partition("-")[0] not in kinds
        }
        assert {file for file in dependencies if file.startswith(("sql", "${code}"))} == code
        assert {f"warehouse/receipts/{parent}.json" for parent in parents} <= dependencies


def test_only_what_is_out_of_date_reruns(project):
    assert repro(project) == set()
    edit_params(project, lambda params: params["models"]["paper"]["walk"].update(beta=0.2))
    assert repro(project) == {"walk@paper", "warehouse", "additions", "evaluate"}
    assert repro(project) == set()
    changes = json.loads(run(project, "dvc", "metrics", "diff", "--json"))["warehouse/evaluation/metrics.json"]
    assert "spearman.kl.rated" in changes and "spearman.wup.rated" not in changes


def test_the_cache_is_no_second_copy(project):
    assert {file.stat().st_nlink > 1 for file in project.glob("warehouse/parts/*/*/*.parquet")} == {True}


def test_a_clone_pulls_what_params_lists_and_a_checkout_keeps_what_the_shell_added(project, mini, shell, sql, tmp_path):
    root, clone = project / "warehouse", tmp_path / "clone [1]"
    run(project, "dvc", "push", "--all-commits")
    edit_params(project, lambda params: params["models"]["paper"]["walk"].update(beta=0.3))
    (tmp_path / "private.txt").write_text("dog barks\ncat barks\n")
    shell("corpus", "add", "private", tmp_path / "private.txt", on=root)
    (project / "pets.csv").write_text("corgi,kind of,dog\n")
    edit_params(project, lambda params: params.update(terms={"pets": "pets.csv"}))
    (tmp_path / "secret.csv").write_text("moggy,same as,cat\n")
    shell("terms", "add", "secret", tmp_path / "secret.csv", on=root)
    assert "terms@pets" in repro(project)
    assert sql(wordwalk.open(root), "select path_similarity('corgi', 'moggy')") == [(0.25,)]
    commit(project)
    run(project, "dvc", "push")
    assert sql(wordwalk.open(root), "select window_similarity('dog', 'cat')") == [(1,)]
    changed = wordwalk.open(root).score("dog", "cat", "alpha")

    run(tmp_path, "git", "clone", project, clone)
    away = project.rename(project.with_name("away"))
    try:
        run(clone, "dvc", "pull")
        shell("info", "--verify", on=clone / "warehouse")
        assert wordwalk.open(clone / "warehouse").score("dog", "cat", "alpha") == changed
        answer = in_duckdb(clone, "warehouse/walks.db", "select alpha_similarity('dog', 'cat')")
        assert float(answer) == pytest.approx(changed)
        assert not [file for file in clone.glob("warehouse/**/*.*") if b"corpus-private" in file.read_bytes()]
        assert [bool(term.nodes) for term in wordwalk.open(clone / "warehouse").readings("corgi", "moggy")] == [
            True,
            False,
        ]
        assert not [*clone.glob("warehouse/parts/own-added"), *clone.glob("warehouse/parts/terms-secret")]
    finally:
        away.rename(project)

    run(project, "git", "checkout", "HEAD~")
    run(project, "dvc", "checkout", "--force")
    shell("info", "--verify", on=root)
    assert wordwalk.open(root).score("dog", "cat", "alpha") == mini.score("dog", "cat", "alpha") != changed
    assert wordwalk.open(root).score("dog", "cat", "window") == 1
    assert wordwalk.open(root).info()["terms"] == []
    shell("build", on=root)
    assert wordwalk.open(root).score("moggy", "cat") == 1
    shell("terms", "remove", "secret", on=root)
    shell("corpus", "remove", "private", on=root)
    assert not list(root.glob("added*"))


def test_dvc_removes_only_what_it_made(project, shell, tmp_path):
    root = project / "warehouse"
    (tmp_path / "text.txt").write_text("dog barks\ncat barks\n")
    (tmp_path / "params.yaml").write_text(DEFAULT_PARAMS.read_text().replace("  paper_nouns:", "  mine:"))
    shell("corpus", "add", "text", tmp_path / "text.txt", on=root)
    shell("build", "--params", tmp_path / "params.yaml", "--model", "mine", on=root)
    lynx = ("n", {"lynx": 9}, [("@", "cat")], "a wild cat")

    def change(params):
        params.update(models={"relatedness": params["models"]["relatedness"]}, neighbors={})
        params.update(wordnet=str(write_wordnet(tmp_path / "wordnet", SYNSETS | {"lynx": lynx})))

    edit_params(project, change)
    run(project, "dvc", "repro", "additions")
    index = wordwalk.open(root)
    assert index.session.store.snapshot.named("walks").keys() == {"relatedness", "mine"}
    assert index.score("lynx", "cat", "cosine", model="mine", exact=True) > 0
    assert index.score("dog", "cat", "window") == 1
    shell("info", "--verify", on=root)

    edit_params(project, lambda params: params.update(corpora={"text": {"path": "params.yaml"}}))
    refused = subprocess.run(["dvc", "repro"], cwd=project, env=ENVIRONMENT, capture_output=True, text=True)
    assert "the corpus text as it was added" in refused.stderr and "--replace" in refused.stderr
