"""What is declared and shipped. floors.py installs it."""

import ast
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name
from packaging.version import Version

import wordwalk
from floors import CHECKOUT, EXTRAS, PROJECT, REQUIREMENTS, floor

PACKAGE = Path(wordwalk.__file__).parent
DECLARED = {canonicalize_name(requirement.name): requirement for requirement in REQUIREMENTS}
PINNED = dict(re.findall(r"^([\w-]+)==(.*)", (CHECKOUT / "constraints.txt").read_text(), re.MULTILINE))


def imports():
    """Each name that the package imports from another library, with that library's name on PyPI."""
    libraries = packages_distributions()
    for node in (node for file in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                if (top := name.partition(".")[0]) not in {*sys.stdlib_module_names, "wordwalk"}:
                    yield name, canonicalize_name(libraries[top][0])


def test_whatever_is_imported_is_declared():
    # Each release of numba requires its own llvmlite, and each of pydantic its own core.
    assert {library for _, library in imports()} - {"llvmlite", "pydantic-core"} <= DECLARED.keys()


def test_every_requirement_is_tested_at_its_floor_and_at_a_pinned_version():
    for name, requirement in DECLARED.items():
        assert floor(requirement) in requirement.specifier and PINNED[name] in requirement.specifier
    assert "3.9" not in DECLARED["nltk"].specifier


def test_a_private_module_is_imported_only_from_major_releases_that_were_tested():
    for name, library in imports():
        if re.search(r"\._|^numba\.(core|cpython)\.", name):
            assert str(Version(PINNED[library]).major + 1) not in DECLARED[library].specifier, name


@pytest.mark.parametrize(("tokenizers", "hub"), [("0.22.2", "0.36.2"), ("0.23.3", "2.9.0")], ids=["4.57", "5.27"])
def test_blend_admits_what_transformers_installs(tokenizers, hub):
    assert tokenizers in DECLARED["tokenizers"].specifier and hub in DECLARED["huggingface-hub"].specifier


def test_walks_db_opens_from_the_declared_duckdb_on(mini, sql):
    [(tags,)] = sql(mini, "select tags from duckdb_databases() where database_name = 'walks'")
    assert Version(tags["storage_version"].strip("v+")) == Version(floor(DECLARED["duckdb"]))


def test_the_manual_states_the_oldest_duckdb():
    assert f"DuckDB {floor(DECLARED['duckdb'])} or later" in (CHECKOUT / "docs/sql.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="This is not a clone.")
def test_no_link_is_committed_and_the_shipped_defaults_are_those_that_dvc_reads():
    """git is asked, not the disk, since users edit the top params.yaml for their own builds."""
    listed = subprocess.check_output(["git", "ls-files", "--stage"], cwd=CHECKOUT, text=True)
    entries = [line.split(maxsplit=3) for line in listed.splitlines()]
    assert [path for mode, _, _, path in entries if mode == "120000"] == []
    hashes = {path: content for _, content, _, path in entries}
    assert hashes["pipeline/wordwalk/params.yaml"] == hashes["params.yaml"]


def test_a_query_answers_where_numba_can_keep_no_cache(mini, tmp_path):
    """Root ignores permissions, so files stand where the caches' folders would be made."""
    copy = shutil.copytree(PACKAGE, tmp_path / "wordwalk", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(CHECKOUT / "sql", copy / "sql", dirs_exist_ok=True)
    for module in copy.rglob("__init__.py"):
        module.with_name("__pycache__").touch()
    (tmp_path / "home").touch()
    settings = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(tmp_path / "home"))
    command = [sys.executable, "-m", "wordwalk", "score", "dog", "cat", "-m", "vector", "--warehouse", mini.path]
    printed = subprocess.check_output(command, cwd=tmp_path, env=settings)
    assert float(printed) == pytest.approx(mini.score("dog", "cat", "vector"))


def test_a_cluster_needs_its_extra(shell, mini_wordnet, tmp_path, monkeypatch):
    assert "distributed" in EXTRAS["cluster"][0] and "distributed" not in str(PROJECT["dependencies"])
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "wordwalk.build.cluster", raising=False)
    build = ["build", "--model", "relatedness", "--wordnet", mini_wordnet]
    assert "pip install '.[cluster]'" in shell(*build, "--scheduler", "tcp://127.0.0.1:1", on=tmp_path, status=2).stderr
    shell(*build, on=tmp_path)


def test_make_installs_only_the_data_when_wordnet_cannot_be_downloaded(tmp_path):
    shutil.copy(CHECKOUT / "Makefile", tmp_path)
    (programs := tmp_path / ".venv/bin").mkdir(parents=True)
    for name, script in {"python": "exit 1", "sudo": '"$@"', "apt-get": 'echo "$@" >> asked'}.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    subprocess.check_call(["make", "--assume-old=install", "wordnet"], cwd=tmp_path, env={"PATH": os.environ["PATH"]})
    installs = re.findall(r"^install .*", (tmp_path / "asked").read_text(), re.MULTILINE)
    assert installs == ["install -y -qq --no-install-recommends wordnet-base wordnet-sense-index"]
    assert not re.search(r"apt-get install(?!.*--no-install-recommends)", (CHECKOUT / ".ci/run").read_text())
