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
    assert wordwalk.open(project / "warehouse").store.snapshot.parts == mini.store.snapshot.parts


def test_the_duckdb_shell_answers_from_any_folder(project, mini, tmp_path):
    query = "select alpha_similarity('dog', 'cat')"
    answer = run(tmp_path, "duckdb", "-readonly", "-csv", "-noheader", project / "warehouse/walks.db", query)
    assert float(answer) == pytest.approx(mini.score("dog", "cat", "alpha"), abs=1e-7)


def test_metrics_and_plots_are_written(project):
    assert "spearman.alpha.simlex999" in run(project, "dvc", "metrics", "show", "--md")
    assert (project / "warehouse/evaluation/gamma.csv").read_text().startswith("gamma,mc30,rg65")


def test_only_what_is_out_of_date_reruns(project):
    assert repro(project) == set()
    edit_params(project, lambda params: params["models"]["paper"]["walk"].update(beta=0.2))
    assert repro(project) == {"walk@paper", "warehouse", "evaluate"}
    assert repro(project) == set()
