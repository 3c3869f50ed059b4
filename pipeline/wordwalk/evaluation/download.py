"""Fetches the public sets, by checksum."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from wordwalk.errors import InputError
from wordwalk.evaluation.sources import Upstream
from wordwalk.files import replacing

HOST = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30
# Far above any set's size. A longer answer is cut off, and so fails its checksum.
_MAX_BYTES = 5_000_000


def download_sets(files: Sequence[Upstream], folder: Path) -> int:
    """Fetch the files that are missing or altered, and count them. None is written until all are verified."""
    paths = {folder / file.file_name: file for file in files}
    fetched = {
        path: _fetch(file, folder)
        for path, file in paths.items()
        if not (path.is_file() and _matches(path.read_bytes(), file))
    }
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in fetched.items():
        with replacing(path) as draft:
            draft.write_bytes(content)
    return len(fetched)


def _fetch(file: Upstream, folder: Path) -> bytes:
    url = f"{HOST}/{file.commit}/{file.path}"
    remedy = f"Nothing was saved. Check your connection or proxy and try again, or copy the file into {folder}."
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(_MAX_BYTES)
    except (OSError, HTTPException) as error:
        raise InputError(f"Cannot download {url} ({getattr(error, 'reason', error)}). {remedy}") from None
    if not _matches(content, file):
        raise InputError(f"What {url} sent does not have the expected SHA-256 checksum. {remedy}")
    return content


def _matches(content: bytes, file: Upstream) -> bool:
    return hashlib.sha256(content).hexdigest() == file.sha256
