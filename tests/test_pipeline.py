"""The miniature WordNet through the real DVC stages, in a copy of the checkout."""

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


def edit_params(project, change):
    params = json.loads(json.dumps(yaml.safe_load((project / "params.yaml").read_text())))
    change(params)
    (project / "params.yaml").write_text(yaml.safe_dump(params, sort_keys=False))


@pytest.fixture(scope="module")
def project(tmp_path_factory, mini_wordnet):
    folder = tmp_path_factory.mktemp("project")
    for name in ("pipeline", "sql", "stages"):
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in ("dvc.yaml", "params.yaml", ".dvcignore", ".dvc/config"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(CHECKOUT / name, folder / name)
    run(folder, "git", "init")
    edit_params(folder, lambda params: params.update(wordnet=str(mini_wordnet)))
    assert {"extract", "weights@paper", "walk@paper", "warehouse", "evaluate"} <= repro(folder)
    return folder


def test_dvc_builds_what_the_build_command_does(project, mini):
    assert wordwalk.open(project / "warehouse").session.store.snapshot.parts == mini.session.store.snapshot.parts


def test_the_duckdb_shell_answers_from_any_folder(project, mini, tmp_path):
    query = "select alpha_similarity('dog', 'cat')"
    answer = run(tmp_path, "duckdb", "-readonly", "-csv", "-noheader", project / "warehouse/walks.db", query)
    assert float(answer) == pytest.approx(mini.score("dog", "cat", "alpha"), abs=1e-7)


def test_metrics_and_plots_are_written(project):
    assert "spearman.alpha.simlex999" in run(project, "dvc", "metrics", "show", "--md")
    assert (project / "warehouse/evaluation/gamma.csv").read_text().startswith("gamma,mc30,rg65")


def test_dvc_yaml_has_the_code_and_parents_of_the_table_of_stages():
    listed = yaml.safe_load((CHECKOUT / "dvc.yaml").read_text())["stages"]
    for name in {stage.dvc_stage for stage in STAGES.values()}:
        kinds = {kind: stage for kind, stage in STAGES.items() if stage.dvc_stage == name}
        code = {
            file if file.startswith("sql/") else f"${{code}}/{file}" for stage in kinds.values() for file in stage.code
        }
        parents = {parent.format("${key}") for stage in kinds.values() for parent in stage.parents} - kinds.keys()
        dependencies = set(listed[name].get("do", listed[name])["deps"])
        assert {file for file in dependencies if file.startswith(("sql/", "${code}"))} == code
        assert {f"warehouse/receipts/{parent}.json" for parent in parents} <= dependencies


def test_only_what_is_out_of_date_reruns(project):
    assert repro(project) == set()
    edit_params(project, lambda params: params["models"]["paper"]["walk"].update(beta=0.2))
    assert repro(project) == {"walk@paper", "warehouse", "evaluate"}
    assert repro(project) == set()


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
    run(project, "dvc", "repro", "warehouse")
    index = wordwalk.open(root)
    assert index.session.store.snapshot.named("walks").keys() == {"relatedness", "mine"}
    assert index.score("lynx", "cat", "cosine", model="mine", exact=True) > 0
    assert index.score("dog", "cat", "window") == 1
    shell("info", "--verify", on=root)

    edit_params(project, lambda params: params.update(corpora={"text": {"path": "params.yaml"}}))
    refused = subprocess.run(["dvc", "repro"], cwd=project, env=ENVIRONMENT, capture_output=True, text=True)
    assert "the corpus text as it was added" in refused.stderr and "--replace" in refused.stderr
