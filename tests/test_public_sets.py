"""Downloading and finding sets. The contents are made up, and are served from loopback."""

import hashlib
import json
from dataclasses import replace

import pytest

from serving import serving
from wordwalk.evaluation import public_sets

DEV = "dog-n puppy-n 45.0\ndog-n cat-n 30.0\nhot-j shoe-n 2.0\nrun-v chase-v 35.0\n"
TEST = "cat-n goose-n 25.0\nhot-j warm-j 44.0\nfood-n move-v 3.0\n"


@pytest.fixture(autouse=True)
def served(tmp_path, monkeypatch):
    """The server's files by path, which are the two of a made-up MEN."""
    [men] = [source for source in public_sets.SOURCES if source.name == "men3000"]
    contents = dict(zip(men.files, (DEV.encode(), TEST.encode()), strict=True))
    files = [replace(file, sha256=hashlib.sha256(content).hexdigest()) for file, content in contents.items()]
    monkeypatch.setattr(public_sets, "SOURCES", [*public_sets.SOURCES[:2], replace(men, files=files)])
    monkeypatch.setattr(public_sets, "data_folder", lambda: tmp_path / "data")
    with serving(monkeypatch) as server:
        server.files |= {f"/{file.commit}/{file.path}": content for file, content in contents.items()}
        yield server.files


def evaluated(shell, *options):
    result = shell("evaluate", "-m", "alpha", "--json", *options)
    return {row["set"]: row for row in json.loads(result.stdout)}, result.stderr


def test_downloaded_sets_join_those_installed(shell):
    rows, notes = evaluated(shell)
    assert list(rows) == ["mc30", "rg65", "ws353", "ws353-mc30", "simlex999"]
    assert "men3000-dev" in notes and "wordwalk download" in notes
    assert "Bruni" in shell("download").stdout
    rows, notes = evaluated(shell)
    assert [rows[name]["covered"] for name in ("men3000", "men3000-dev", "men3000-test")] == [7, 4, 3]
    assert "men3000" not in notes


def test_only_missing_or_altered_files_are_fetched(shell, served, tmp_path):
    shell("download", tmp_path / "sets")
    dev, test = served
    del served[dev]
    (altered := tmp_path / "sets" / test.rpartition("/")[2]).write_text("altered")
    assert "fetched: 1" in shell("download", tmp_path / "sets").stderr
    assert altered.read_text() == TEST


@pytest.mark.parametrize(("answer", "message"), [(b"x", "SHA-256"), (None, "Cannot")])
def test_a_failed_download_saves_nothing(shell, served, tmp_path, answer, message):
    _, test = served
    served[test] = answer
    assert message in shell("download", tmp_path / "sets", status=1).stderr
    assert not (tmp_path / "sets").exists()


def test_a_split_column_gives_what_the_upstream_files_do(shell, tmp_path):
    lines = ["word1\tword2\tscore\tpos1\tpos2\tsplit"]
    for split, text in (("dev", DEV), ("test", TEST)):
        for first, second, score in map(str.split, text.replace("-j", "-a").splitlines()):
            lines.append("\t".join([first[:-2], second[:-2], score, first[-1], second[-1], split]))
    (folder := tmp_path / "mine").mkdir()
    (folder / "men3000.tsv").write_text("\n".join(lines))
    (folder / "MEN-licence.txt").write_text("Not a table.")
    shell("download")
    assert evaluated(shell, "--ratings", folder) == evaluated(shell)
    shell("download", folder)
    assert "men3000 twice" in shell("evaluate", "-m", "alpha", "--ratings", folder, status=1).stderr


def test_a_folder_without_sets_is_refused(shell, tmp_path):
    assert "wordwalk download" in shell("evaluate", "-m", "alpha", "--ratings", tmp_path / "typo", status=1).stderr
