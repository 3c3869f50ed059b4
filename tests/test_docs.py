"""Runs the examples in the README and the docs, on the real WordNet."""

import re
import shlex
from pathlib import Path

import pytest

from wordwalk.cli.main import app

CHECKOUT = Path(__file__).parent.parent
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def examples(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL))
    ]


@pytest.fixture(autouse=True)
def in_a_folder_with_pairs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pairs.csv").write_text("word1,word2,score\ncar,automobile,4\ncup,mug,3\ndog,moon,0\ncoffee,cup,2\n")


@pytest.mark.parametrize("session", examples("console"))
def test_shell_examples(real, shell, session):
    for command, shown in re.findall(r"^\$ wordwalk (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        printed = shell(*shlex.split(command, comments=True), on=real.path).stdout
        if command.startswith("score") and re.fullmatch(r"[-\d.]+\n", shown):
            assert float(printed) == pytest.approx(float(shown), abs=0.01)


@pytest.mark.parametrize("program", examples("python"))
def test_python_examples(real, monkeypatch, program):
    monkeypatch.setenv("WORDWALK_WAREHOUSE", str(real.path))
    names = {}
    exec(program, names)
    assert "wordwalk" in names


@pytest.mark.parametrize("query", examples("sql"))
def test_sql_examples(real, sql, query):
    assert sql(real, query)


def test_the_documented_columns_are_the_real_ones(mini, sql):
    views = re.findall(r"^\| `(\w+)` \| ([a-z_, \d]+) \|$", (CHECKOUT / "docs/warehouse.md").read_text(), re.MULTILINE)
    assert len(views) > 10
    for view, columns in views:
        assert [name for (name,) in sql(mini, f"select column_name from (describe {view})")] == columns.split(", ")


def test_every_command_is_documented_and_has_an_example(shell):
    manual = "".join(page.read_text() for page in PAGES)
    groups = [([], app), *(([group.name], group.typer_instance) for group in app.registered_groups)]
    for names in (
        [*path, command.callback.__name__] for path, group in groups for command in group.registered_commands
    ):
        assert f"wordwalk {' '.join(names)}" in manual
        assert "Example" in shell(*names, "--help").stdout
