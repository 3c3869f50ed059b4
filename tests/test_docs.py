"""Runs the examples in the README and the docs, on the real WordNet."""

import re
import shlex
from itertools import islice
from pathlib import Path

import pytest

from wordwalk.cli.main import app

CHECKOUT = Path(__file__).parent.parent
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
NUMBER = re.compile(r"(?<![\w.])(\d*\.\d+(?:\.\.\.)?)")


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


def assert_shows(printed, shown):
    """A line of dots stands for any lines. A number holds to two units of its last digit, as it does on any machine."""
    lines = iter(printed.splitlines())
    skipping = False
    for line in shown.splitlines():
        if line.strip() == "...":
            skipping = True
            continue
        candidates = lines if skipping else islice(lines, 1)
        assert any(line_matches(candidate, line) for candidate in candidates), f"No line {line!r} in:\n{printed}"
        skipping = False
    assert skipping or not list(lines), f"More lines are printed:\n{printed}"


def line_matches(printed, shown):
    printed_parts, shown_parts = (
        NUMBER.split("".join(f"{word} " for word in line.split())) for line in (printed, shown)
    )
    return printed_parts[::2] == shown_parts[::2] and all(
        abs(float(ours.rstrip(".")) - float(theirs.rstrip(".")))
        <= 2.001 * 0.1 ** len(theirs.rstrip(".").partition(".")[2])
        for ours, theirs in zip(printed_parts[1::2], shown_parts[1::2], strict=True)
    )


@pytest.mark.parametrize("session", examples("console"))
def test_shell_examples(real, shell, session):
    for command, shown in re.findall(r"^\$ wordwalk (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        printed = shell(*shlex.split(command, comments=True), on=real.path).stdout
        assert_shows(printed, shown or "...")


def test_a_wrong_example_is_noticed():
    assert_shows("a\t0.2947\nb\nc.n.01\n", "a  0.295...\n...\nc.n.01")
    for shown in ("a 0.291\n...", "a 0.295\nb", "b\n...", "...\nc.n.02"):
        with pytest.raises(AssertionError):
            assert_shows("a\t0.2947\nb\nc.n.01\n", shown)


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
