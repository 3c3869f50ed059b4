"""Finding and downloading WordNet. The miniature is served from loopback."""

import shutil
import zipfile
from pathlib import Path

import nltk
import pytest

import wordwalk
from serving import listening, publish_wordnet, serving, zipped
from wordwalk.build import wordnets
from wordwalk.build.wordnets import find_wordnet, installed_wordnets, open_wordnet
from wordwalk.io import download


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch, mini_wordnet):
    """No WordNet is installed, and the data folder is tmp_path/data."""
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk")])
    monkeypatch.setattr(wordnets, "SYSTEM_FOLDERS", [str(tmp_path / "system")])
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setattr(download, "data_folder", lambda: tmp_path / "data")
    with serving(monkeypatch) as server:
        server.path, server.zipped = publish_wordnet(server, mini_wordnet, monkeypatch)
        yield server


def test_wordnet_is_downloaded_once(server, mini_wordnet, tmp_path):
    assert installed_wordnets() == server.asked == []
    for _ in range(2):
        assert open_wordnet().files == open_wordnet(mini_wordnet).files
    assert installed_wordnets() == [tmp_path / "data/wordnet.zip"]
    assert server.asked == [server.path]


def test_the_download_goes_through_a_proxy(server, monkeypatch):
    with listening() as proxy:
        proxy.files[server.url + server.path] = server.files[server.path]
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert find_wordnet().read_bytes() == server.files[server.path]
    assert (proxy.asked, server.asked) == ([server.url + server.path], [])


def test_a_proxy_that_is_down_is_reported(monkeypatch):
    with listening() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
    with pytest.raises(wordwalk.InputError, match=r"refused.*HTTPS_PROXY.*--wordnet"):
        find_wordnet()


def test_it_does_not_matter_how_the_zip_was_packed(server):
    files = {"wordnet/": b"", "wordnet/.DS_Store": b"x"} | dict(reversed(server.zipped.items()))
    server.files[server.path] = zipped(files, zipfile.ZIP_STORED)
    assert open_wordnet().version == "WordNet 0.1"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda files: zipped(files | {"wordnet/noun.exc": b"cats dog\n"}), "SHA-256"),
        (lambda files: zipped(files | {"data.noun": b"This one would be read first."}), "SHA-256"),
        (lambda files: zipped(files)[:-100], "SHA-256"),
        (lambda files: b"<html>Sign in to use this network.</html>", "SHA-256"),
        (lambda files: bytes(200_000), "over 100,000 bytes"),
        (lambda files: None, "404"),
    ],
)
def test_a_wrong_answer_is_not_saved(server, monkeypatch, spoil, message):
    monkeypatch.setattr(download, "_MAX_BYTES", 100_000)
    server.files[server.path] = spoil(server.zipped)
    with pytest.raises(wordwalk.InputError, match=message):
        find_wordnet()
    assert installed_wordnets() == []


def test_wordnet_is_downloaded_where_the_data_folder_cannot_be_made(tmp_path):
    (tmp_path / "data").touch()
    assert open_wordnet().version == "WordNet 0.1"


def test_installed_wordnets_are_listed_in_order(mini_wordnet, tmp_path, monkeypatch):
    downloaded = find_wordnet()
    folders = [shutil.copytree(mini_wordnet, tmp_path / name) for name in ("nltk/corpora/wordnet", "named", "system")]
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path / "named"))
    assert installed_wordnets() == [*folders[:2], downloaded, folders[2]]
    assert find_wordnet() == folders[0]


def test_a_folder_that_may_not_be_read_is_passed_over(mini_wordnet, tmp_path, monkeypatch):
    # Root may read everything, so the refusal is staged.
    def stat(path, stat=Path.stat, **options):
        if path.is_relative_to(tmp_path / "nltk"):
            raise PermissionError(13, "Permission denied")
        return stat(path, **options)

    system = shutil.copytree(mini_wordnet, tmp_path / "system")
    monkeypatch.setattr(Path, "stat", stat)
    assert find_wordnet() == system
