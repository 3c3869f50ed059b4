"""Runs the examples in the README and the docs on the real WordNet, and compares all that they print.

`PYTHONPATH=benchmarks python tests/test_docs.py WAREHOUSE [PAGE...]` rewrites the shown outputs from a full index,
which it leaves as it is.
"""

import io
import os
import re
import shlex
import shutil
import sys
import tempfile
from contextlib import ExitStack, chdir, redirect_stdout
from difflib import SequenceMatcher
from itertools import islice, zip_longest
from pathlib import Path
from unittest import mock

import duckdb
import httpx
import pytest
from typer.testing import CliRunner

import wordwalk
from harness import served
from wordwalk.cli.main import app

CHECKOUT = Path(__file__).resolve().parent.parent
PAGES = {
    page.stem: page.read_text(encoding="utf-8")
    for page in [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
}
NUMBER = re.compile(r"(?<![\w.])(\d*\.\d+(?:\.\.\.)?)")
# A query's result is the text block that follows it, so the two are one example.
BLOCK = re.compile(r"^```(\w*)\n((?:(?!```).*\n)*?(?:(?<=;\n)```\n\n```text\n(?:(?!```).*\n)*)?)```$", re.MULTILINE)
STEPS = {
    "console": re.compile(r"^\$ (?P<typed>.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE),
    "pycon": re.compile(r"^(?P<typed>>>> .*\n(?:\.\.\. .*\n)*)(?P<shown>(?:(?!>>> ).*\n)*)", re.MULTILINE),
    "sql": re.compile(r"\A(?P<typed>[^`]*)```\n\n```text\n(?P<shown>[^`]*)"),
}
# A line of an `sh` block must install something, or need a download, a cluster or a checkout.
CANNOT_RUN = re.compile(r"\bdvc |^(make|pip|dask) |download|--scheduler|blend|evaluate$|--ratings")
USUAL_URL = "http://127.0.0.1:8000"


class Reader:
    """Types a page's examples in order, in the current folder, on a scratch copy of a warehouse."""

    def __init__(self, warehouse, running):
        # A finished part never changes, so links will do.
        shutil.copytree(warehouse / "parts", "warehouse/parts", copy_function=os.symlink)
        # A page that builds `trial` resumes from the parts before the walks, which saves most of a minute.
        later = shutil.ignore_patterns("walks-*", "neighbors-*", "corpus-*", "embeddings")
        shutil.copytree(warehouse / "parts", "trial/parts", copy_function=os.symlink, ignore=later)
        for name in ("manifest.json", "walks.db"):
            shutil.copy(warehouse / name, "warehouse")
        self.names, self.running = {}, running

    def console(self, typed, shown):
        """Both streams, without progress bars. The first `cat` of a file that no command wrote gives its content."""
        program, *arguments = shlex.split(typed)
        if program == "cat":
            if not (file := Path(*arguments)).exists():
                file.write_text(shown, encoding="utf-8")
            return file.read_text(encoding="utf-8")
        if typed == "wordwalk serve &":
            self.url = (server := self.running.enter_context(served("warehouse"))).url
            return server.greeting.replace(self.url, USUAL_URL)
        if program == "curl":
            address, body = arguments[0].replace(USUAL_URL, self.url), (arguments[2:] or [None])[0]
            return httpx.request("POST" if body else "GET", address, content=body, trust_env=False).text + "\n"
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert (program, result.exit_code) == ("wordwalk", 0), result.output
        return re.sub(r"\r.*\n", "", result.output).replace(str(Path.cwd()), "...")

    def pycon(self, typed, _):
        with redirect_stdout(io.StringIO()) as printed:
            exec(compile(re.sub(r"(?m)^.{4}", "", typed), "<example>", "single"), self.names)
        return printed.getvalue()

    def sql(self, typed, _):
        with duckdb.connect("warehouse/walks.db", read_only=True) as connection:
            result = connection.sql(typed)
            rows = [result.columns, *result.select("coalesce(columns(*)::varchar, 'NULL')").fetchall()]
        return "".join("\t".join(row) + "\n" for row in rows)


def steps(page):
    """The language of each thing that a page has its reader type, its text, and the place of its output."""
    for block in BLOCK.finditer(page):
        if block[1] in STEPS:
            for step in STEPS[block[1]].finditer(block[2]):
                yield block[1], step["typed"], slice(*(block.start(2) + at for at in step.span("shown")))


def outputs(page, warehouse):
    """What each step of a page prints, and the place where the page shows it."""
    environment = mock.patch.dict(os.environ, WORDWALK_WAREHOUSE="warehouse")
    with tempfile.TemporaryDirectory() as folder, chdir(folder), environment, ExitStack() as running:
        reader = Reader(warehouse, running)
        return [(getattr(reader, language)(typed, page[place]), place) for language, typed, place in steps(page)]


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


def refreshed(printed, shown):
    """What is printed, in columns and with three places. Lines of dots stay, and so does the length of each excerpt."""
    lines = re.sub(r"(?<![\w.])(\d+\.\d{3})\d+", r"\1...", printed).splitlines()
    excerpts = [excerpt.splitlines() for excerpt in re.split(r"(?m)^\.\.\.\n", shown)]
    kept = lines if len(excerpts) == 1 else lines[: len(excerpts[0])]
    for number, excerpt in enumerate(excerpts[1:], 2):
        runs = [lines[first : first + len(excerpt)] for first in range(len(lines) - len(excerpt) + 1)] or [lines]
        words = " ".join(excerpt).split()
        nearest = max(runs, key=lambda run: SequenceMatcher(None, " ".join(run).split(), words).ratio())
        kept += ["...", *(runs[-1] if number == len(excerpts) else nearest)]
    tables = []
    for table in "\n".join(kept).split("\n\n"):
        rows = [line.split("\t") for line in table.splitlines()]
        widths = [max(map(len, column)) for column in zip_longest(*(row for row in rows if row[1:]), fillvalue="")]
        tables.append(
            "".join("  ".join(map(str.ljust, row, [*widths, 0], strict=False)).rstrip() + "\n" for row in rows)
        )
    return "\n".join(tables)


def form_faults(page):
    """The blocks of a page that would escape the comparison."""
    for block in BLOCK.finditer(page):
        language, code = block.groups()
        if language in STEPS:
            found = list(STEPS[language].finditer(code))
            shown = [step["shown"].split() for step in found]
            whole = "".join(step[0] for step in found) == code
            if not whole or not any(shown) or any(set(words) == {"..."} for words in shown):
                yield code
        elif language == "sh":
            yield from (line for line in code.splitlines() if not CANNOT_RUN.search(line.partition("#")[0].strip()))
        elif language not in ("yaml", "mermaid"):
            yield code


@pytest.mark.parametrize("name", [name for name in PAGES if any(steps(PAGES[name]))])
def test_examples_print_what_is_shown(real, request, name):
    if "from gensim" in PAGES[name]:
        request.getfixturevalue("gensim")
    index = request.getfixturevalue("real_blend") if name == "blend" else real
    for printed, place in outputs(PAGES[name], index.path):
        assert_shows(printed, PAGES[name][place])


@pytest.mark.parametrize("name", sorted(PAGES.keys() - {"speed"}))
def test_a_page_opens_with_a_task_and_every_example_shows_its_output(name):
    page = PAGES[name]
    assert list(form_faults(page)) == []
    assert not re.search(r"\d\.\d{5}", "".join(page[place] for _, _, place in steps(page)))
    if name not in ("README", "architecture"):
        assert re.match(r"# .*\n\n(.+\n){1,2}\n```(console|pycon|sql)\n", page)


def test_a_wrong_example_is_noticed():
    assert_shows("a\t0.2947\nb\nc.n.01\n", "a  0.295...\n...\nc.n.01")
    for shown in ("a 0.291\n...", "a 0.295\nb", "b\n...", "...\nc.n.02", ""):
        with pytest.raises(AssertionError):
            assert_shows("a\t0.2947\nb\nc.n.01\n", shown)


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ wordwalk info",
        "console\n$ wordwalk info\n...\n$ wordwalk score a a\n1.0",
        "console\nwordwalk score a a\n1.0",
        "pycon\n>>> 1 + 1",
        "pycon\n>>> 1 + 1\n...",
        "python\nprint(2)",
        "sql\nSELECT 2;",
        "sql\nSELECT 2;\n```\n\n```text\n...",
        "sh\nwordwalk corpus list",
    ],
)
def test_an_example_without_its_output_is_noticed(block):
    assert list(form_faults(f"```{block}\n```\n"))


def test_refreshing_keeps_the_lines_of_dots():
    printed = "word\tscore\nmug\t0.12345\nb\nthe path is long\nc\nend\n"
    assert refreshed(printed, "x\ny\n...\nthe path is short\n...\nz\n") == (
        "word  score\nmug   0.123...\n...\nthe path is long\n...\nend\n"
    )
    assert refreshed("a\nb\n", "") == "a\nb\n"
    assert refreshed("a\nb\n", "c\n...\n") == "a\n...\n"


def test_the_documented_columns_are_the_real_ones(mini, sql):
    views = re.findall(r"^\| `(\w+)` \| ([a-z_, \d]+) \|$", PAGES["warehouse"], re.MULTILINE)
    assert len(views) > 10
    for view, columns in views:
        assert [name for (name,) in sql(mini, f"select column_name from (describe {view})")] == columns.split(", ")


def test_every_command_is_documented_and_has_an_example(shell):
    groups = [([], app), *(([group.name], group.typer_instance) for group in app.registered_groups)]
    for names in (
        [*path, command.callback.__name__] for path, group in groups for command in group.registered_commands
    ):
        assert f"wordwalk {' '.join(names)}" in "".join(PAGES.values())
        assert re.search(rf"^\| [^|]*`{' '.join(names)}[` ]", PAGES["python"], re.MULTILINE)
        assert "Example" in shell(*names, "--help").stdout


def test_the_documented_methods_are_the_public_ones():
    methods = {name for name in dir(wordwalk.Index) if name[0] != "_" and callable(getattr(wordwalk.Index, name))}
    assert set(re.findall(r"`(?:Index\.)?(\w+)\(", "".join(re.findall(r"(?m)^\|.*", PAGES["python"])))) == methods


@pytest.mark.parametrize("name", PAGES)
def test_every_path_and_link_leads_somewhere(name):
    """A path starts at the checkout or at the package. A name after `::` is defined in that file."""
    for path, defined in re.findall(
        r"`(?:python )?([\w/]+(?:\.py|\.sql|/)|sql/[\w/]+)(?:::([\w.]+))?[` ]", PAGES[name]
    ):
        found = [root / path for root in (CHECKOUT, CHECKOUT / "pipeline/wordwalk") if (root / path).exists()]
        assert found or (name == "warehouse" and path.endswith("/")), path
        for word in filter(None, defined.split(".")):
            assert re.search(rf"(?m)(def|class) {word}\b|^{word}\b", found[0].read_text(encoding="utf-8")), defined
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", PAGES[name]):
        assert (CHECKOUT / ("" if name == "README" else "docs") / target).exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", PAGES[Path(target).stem or name])
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for name in [Path(page).stem for page in sys.argv[2:]] or PAGES:
        page = PAGES[name]
        for printed, place in reversed(outputs(page, wordwalk.open(sys.argv[1]).path.resolve())):
            page = page[: place.start] + refreshed(printed, page[place]) + page[place.stop :]
        if page != PAGES[name]:
            (CHECKOUT / ("" if name == "README" else "docs") / f"{name}.md").write_text(page, encoding="utf-8")
            print(f"Rewrote {name}.md")
