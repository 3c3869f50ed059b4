"""Fetches wordnets and the rated sets, by checksum, and through the proxy that the environment names."""

import hashlib
import io
import sys
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from wordwalk.errors import InputError
from wordwalk.io.files import data_folder, replacing
from wordwalk.io.progress import note

HOST = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30
# The largest download, the Open Multilingual Wordnet, is under 30 MB.
_MAX_BYTES = 50_000_000


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _unpacked_sha256(content: bytes) -> str:
    """A checksum of a zip's files, however they were packed: what `sha256sum wordnet/* | sha256sum` prints."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # Folders and hidden files, which archivers add as they please, are never read.
            names = sorted(name for name in archive.namelist() if name.rpartition("/")[2][:1] not in ("", "."))
            return _sha256("".join(f"{_sha256(archive.read(name))}  {name}\n" for name in names).encode())
    except Exception:  # zipfile has no base class for what a damaged archive raises.
        return ""


@dataclass(frozen=True)
class Upstream:
    """A file at a fixed commit on GitHub, which holds the lexicon, set or split called `name`."""

    name: str
    commit: str
    path: str
    sha256: str
    checksum: Callable[[bytes], str] = _sha256

    @property
    def file_name(self) -> str:
        return self.path.rpartition("/")[2]

    def matches(self, content: bytes) -> bool:
        return self.checksum(content) == self.sha256


def _of_nltk(name: str, sha256: str) -> Upstream:
    commit = "nltk/nltk_data/444941def3726b7d12605b5cfdbf2f906af152a9"
    return Upstream(name, commit, f"packages/corpora/{name}.zip", sha256, _unpacked_sha256)


# Princeton's WordNet 3.0, as NLTK publishes it.
WORDNET = _of_nltk("wordnet", "cb3a0b733c9b523adbf0e137f0079c9feb210f1f524c0ba556a067da0498da1c")
# The Open Multilingual Wordnet, and its extension from Wiktionary and CLDR.
OMW = _of_nltk("omw-1.4", "f28e89ddddf6c271efcdd562d312ed320023d011a8a0e403cb157d7996b217cd")
EXTENDED_OMW = _of_nltk("extended_omw", "d0f8e0e21f2002c40b617ad5542fb16edbe23f2f5608b235c7d6f6fb10b2c2b2")


def downloaded_wordnet() -> Path:
    """Where the download is kept for later builds."""
    return data_folder() / WORDNET.file_name


def download_wordnet() -> Path:
    note("No WordNet is installed, so 3.0 is fetched.")
    return download(WORDNET, downloaded_wordnet().parent)


def download(file: Upstream, folder: Path) -> Path:
    """Where a file is, once it has been fetched or was found to be there."""
    if not ((folder := writable_or_temporary(folder)) / file.file_name).exists():
        note(f"Downloading {file.file_name} into {folder}.")
    download_files([file], folder)
    return folder / file.file_name


def writable_or_temporary(folder: Path) -> Path:
    """`folder`, or where it cannot be written, as in many containers, one that lasts as long as this process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        note(f"{folder} cannot be written, so this download will not be kept.")
        return Path(_temporary_folder().name)
    return folder


def download_files(files: Sequence[Upstream], folder: Path) -> int:
    """Fetch the files that are missing or altered, and count them. None is written until all are verified."""
    paths = {folder / file.file_name: file for file in files}
    missing = (path for path, file in paths.items() if not (path.is_file() and file.matches(path.read_bytes())))
    fetched = {path: _fetch(paths[path], folder) for path in missing}
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in fetched.items():
        with replacing(path) as draft:
            draft.write_bytes(content)
    return len(fetched)


@cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="wordwalk-", ignore_cleanup_errors=True)


class _BoundedBuffer(io.BytesIO):
    """Stops an answer that has no end before it fills the memory."""

    def write(self, chunk: Any) -> int:
        if self.tell() > _MAX_BYTES:
            raise ValueError(f"it sent over {_MAX_BYTES:,} bytes")
        return super().write(chunk)


def _fetch(file: Upstream, folder: Path) -> bytes:
    from pooch import HTTPDownloader

    url = f"{HOST}/{file.commit}/{file.path}"
    remedy = f"Nothing was saved. Check your connection or HTTPS_PROXY and try again, or copy the file into {folder}."
    received, earlier_error = _BoundedBuffer(), sys.exception()
    try:
        HTTPDownloader(timeout=_TIMEOUT_SECONDS, chunk_size=2**16)(url, received, None)
    except (OSError, ValueError) as error:
        # The first error says what happened, such as "Connection refused". Three libraries wrap it in their own.
        cause: BaseException = error
        while cause.__context__ and cause.__context__ is not earlier_error:
            cause = cause.__context__
        raise InputError(f"Cannot download {url} ({cause}). {remedy}") from None
    if not file.matches(content := received.getvalue()):
        raise InputError(f"What {url} sent does not have the expected SHA-256 checksum. {remedy}")
    return content
