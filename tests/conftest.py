import os
import shutil
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest
from typer.testing import CliRunner

import wordwalk
from miniature import write_wordnet
from wordwalk.build.recipe import Request
from wordwalk.build.run import build
from wordwalk.cli.main import app
from wordwalk.warehouse.snapshot import Snapshot, sealed

# The words that tests on the real WordNet may use. Walking only these keeps the build short.
VOCABULARY = """
dog cat moon satellite religious_leader furnace stove magician goose run stamina us shoe shoes window windows
bank banks wireless mouse be wa discuss attorney_general air-condition cafe achilles'_heel .45_caliber km/h
previous good null nan true 1 house pen paper hot cold warm wooden cup mug coffee carrot increase decrease
river sit raise interest_rate cheap inexpensive repair fix mend auto riverbank riverside loan homosexual queer
laptop gay_man shirtlifter homo annoyed pissed peeved toilet crapper lavatory screw have_sex
monday tuesday car automobile happy glad unhappy gas_furnace oil_furnace tank_furnace
sofa couch kitchen_stove cooking_stove gladsome
king queen carl_xvi_gustaf canis_familiaris wolf hound hunt red color colour blue green mitochondrion organelle ribosome
chondriosome fairy doctor tooth dentist money library place borrow book glass coffee_mug rat computer muddy coffeepot
tent lantern shelter lamp medical physician medicine water slope hill cash heat fuel fire side rely fixing
earphone phone sweatshirt black charger gray grey
deposit huge small devoid
rug carpet vest enthrone toaster wassailer cushion shock_absorber runner smuggler john watch mattress kitchen
"""
# These start first, so that the workers end together.
SLOW_GROUPS = ["real", "test_pipeline", "test_faults", "test_rebuilding", "test_interfaces", "test_own_terms"]
MARKUP = "<img src=x onerror=alert(1)>"
RG65 = Path(wordwalk.__file__).with_name("evaluation") / "rg65.tsv"
MC30 = RG65.with_name("mc30.tsv")
VOCABULARY += " ".join(
    word for rated in (RG65, MC30) for line in rated.read_text().splitlines()[1:] for word in line.split()[:2]
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all the tests on the real WordNet, so that it is built once. The others go a file at a time."""

    def group(item):
        return "real" if "real" in item.fixturenames else item.path.stem

    items.sort(key=lambda item: [*SLOW_GROUPS, group(item)].index(group(item)))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))


@pytest.fixture(scope="session")
def mini_wordnet(tmp_path_factory):
    return write_wordnet(tmp_path_factory.mktemp("wordnet"))


@contextmanager
def kept_open(root):
    """While one connection is open, the others share its catalog and its cache, which saves each about 0.1 s."""
    with duckdb.connect(root / "walks.db", read_only=True):
        yield wordwalk.open(root)


@pytest.fixture(scope="session")
def mini(tmp_path_factory, mini_wordnet):
    """The index of the miniature WordNet. Tests must not change it; `scratch` is a copy."""
    with kept_open(build(tmp_path_factory.mktemp("mini"), Request(wordnet=mini_wordnet)).root) as index:
        yield index


@pytest.fixture
def scratch(mini, tmp_path):
    return shutil.copytree(mini.path, tmp_path / "warehouse")


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    """WordNet 3.0, walked from VOCABULARY alone."""
    with kept_open(build(tmp_path_factory.mktemp("real"), Request(vocabulary=VOCABULARY.split())).root) as index:
        yield index


def linked_copy(index, root):
    """A finished part never changes, so a copy of a warehouse may share its files."""
    shutil.copytree(index.path / "parts", root / "parts", copy_function=os.link)
    shutil.copy(index.path / "manifest.json", root)
    return root


@pytest.fixture(scope="session")
def real_blend(real, tmp_path_factory):
    """`real`, with the default embedding."""
    return wordwalk.Index.build(linked_copy(real, tmp_path_factory.mktemp("real_blend")), models=["blend"])


@pytest.fixture(scope="session")
def without(tmp_path_factory):
    """Opens a view of an index that lacks some of its parts."""

    def lacking(index, *names):
        root, snapshot = tmp_path_factory.mktemp("without"), Snapshot.read(index.path)
        parts = {name: part for name, part in snapshot.parts.items() if name not in names}
        (root / "manifest.json").write_bytes(sealed(replace(snapshot, parts=parts).manifest()))
        (root / "parts").symlink_to(index.path / "parts")
        return wordwalk.open(root)

    return lacking


@pytest.fixture(scope="session")
def sql():
    """Runs a query on an index's walks.db, as a user would."""

    def rows(index, query, *parameters):
        with duckdb.connect(index.path / "walks.db", read_only=True) as connection:
            return connection.execute(query, parameters).fetchall()

    return rows


@pytest.fixture(scope="session")
def shell(mini):
    """Runs a command, by default on the miniature. Any traceback fails the test."""

    def run(*arguments, on=mini.path, stdin=None, status=0):
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(app, words, stdin, {"WORDWALK_WAREHOUSE": str(on)}, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def stocked(mini, tmp_path_factory):
    """The miniature with own terms and a parsed corpus, some of whose words would be markup if they could."""
    folder = tmp_path_factory.mktemp("stocked")
    index = wordwalk.open(shutil.copytree(mini.path, folder / "warehouse"))
    (folder / "terms.tsv").write_text(
        f"term\trelation\ttarget\ncorgi\tkind of\tdog\ncorgi\tdefined as\ta dog that likes food\n"
        f"{MARKUP}\tkind of\tcat\n{MARKUP}\tdefined as\ta cat </text><script>alert(1)</script> & more\n"
    )
    index.add_terms("pets", folder / "terms.tsv")
    (folder / "c.conllu").write_text(
        "".join(
            f"1\t{noun}\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\t{verb}\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
            for noun, verb in [("dog", "eat"), ("cat", "eat"), ("dog", "x<y"), ("cat", "x<y"), ("shoe", "fit")]
        )
    )
    index.add_corpus("c", folder / "c.conllu")
    return index


@pytest.fixture
def gensim():
    return pytest.importorskip("gensim.models", reason="gensim is not installed; .ci/run takes it from conda-forge.")


@pytest.fixture(scope="module")
def browser():
    """Playwright holds the thread's event loop, so it is stopped before any other module's tests."""
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
