"""The shape that docs/architecture.md describes."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import wordwalk
from wordwalk.build.stages import STAGES
from wordwalk.io.database import SQL_FOLDER
from wordwalk.measures import families

PACKAGE = Path(wordwalk.__file__).parent
# Each layer imports only from those before it.
LAYERS = """
errors io warehouse lexicon vectors embedding walk explaining measures tables catalog params build session text search
export evaluation index __init__ web cli __main__
"""
# What these do cannot change the content of a part.
PLUMBING = (
    r"errors|io/(progress|database|download|files|compiling|collecting|hurry)|build/(scheduling|cluster)|warehouse/.*"
)


def imported(module):
    """Every module of ours that one imports, also inside functions and for type checking."""
    for node in ast.walk(ast.parse((PACKAGE / f"{module}.py").read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("wordwalk"):
            path = Path(*node.module.split(".")[1:])
            for place in (place for name in node.names for place in (path / name.name, path)):
                if (PACKAGE / f"{place}.py").exists():
                    yield place.as_posix()


MODULES = [file.relative_to(PACKAGE).with_suffix("").as_posix() for file in PACKAGE.rglob("*.py")]
IMPORTS = {module: set(imported(module)) for module in MODULES}


def test_imports_point_one_way_and_make_no_circle():
    TopologicalSorter(IMPORTS).prepare()
    layer = {module: LAYERS.split().index(module.partition("/")[0]) for module in IMPORTS}
    assert [(module, other) for module in IMPORTS for other in IMPORTS[module] if layer[other] > layer[module]] == []


@pytest.mark.parametrize(("folder", "beside"), [("cli", {"web/server"}), ("web", set())])
def test_the_shell_and_the_server_call_only_index(folder, beside):
    used = {other for module in IMPORTS if module.startswith(f"{folder}/") for other in IMPORTS[module]}
    assert {other for other in used if not other.startswith((f"{folder}/", "io/"))} == {"index", "errors", *beside}
    assert not any(
        re.search(r"\.session\b", file.read_text(encoding="utf-8")) for file in PACKAGE.glob(f"{folder}/*.py")
    )


@pytest.mark.parametrize("stage", STAGES)
def test_a_fingerprint_covers_all_the_code_that_its_stage_imports(stage):
    listed = [name.removesuffix(".py") for name in STAGES[stage].code if not name.startswith("sql")]
    covered = {module for module in IMPORTS if any(f"{module}/".startswith(f"{name}/") for name in listed)}
    # The WordNet is a parent or a setting, and the recipe only hands settings over.
    passed_in = {"build/wordnets", "build/recipe"}
    reached = {other for module in covered for other in IMPORTS[module]} - covered - passed_in
    assert {module for module in reached if not re.fullmatch(PLUMBING, module)} == set()


def test_what_users_call_in_sql_has_a_file_of_its_name_and_the_rest_stands_apart(mini, sql):
    query = """
        select view_name, schema_name from duckdb_views() where not internal
        union all select function_name, schema_name from duckdb_functions() where not internal
    """
    schemas = dict(sql(mini, query))
    files = {file.stem for file in (SQL_FOLDER / "api").rglob("*.sql")}
    made = {measure.sql_names[template] for measure in mini.measures() for template in files & measure.sql_names.keys()}
    assert {name for name in schemas if schemas[name] == "main"} <= files | made
    assert (schemas["relatedness_pairs"], schemas["senses"], schemas["term_starts"]) == ("main", "main", "internal")


def test_a_new_family_is_one_module_and_its_sql(scratch, shell, sql, monkeypatch):
    monkeypatch.setattr(families, "__path__", [*families.__path__, str(Path(__file__).with_name("new_family"))])
    shell("build", on=scratch)
    index = wordwalk.open(scratch)
    # dog.n.01 is also `domestic dog`, and frank.n.01 is also `hot dog` and `dog`.
    assert (index.score("dog", "hot dog", "lemmas"), index.score("domestic dog", "frank", "lemmas")) == (3, 1)
    assert float(shell("score", "dog", "cat", "-m", "lemmas", on=scratch).stdout) == 0
    assert "lemmas" in shell("measures", on=scratch).stdout
    assert index.explain("domestic dog", "frank", "lemmas").senses[0].synsets == ("dog.n.01", "frank.n.01")
    nearest = [("frank", 3, False), ("hot dog", 3, False)]
    assert index.neighbors("dog", 2, "lemmas", rank="score") == nearest
    assert sql(index, "from neighbors('dog', 2, 'lemmas')") == index.neighbors("dog", 2, "lemmas")
    assert sql(index, "select lemmas_similarity('dog', 'frank'), lemmas_similarity('dog', 'zzz')") == [(3, None)]
