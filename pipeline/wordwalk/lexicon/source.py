"""Finds a WordNet in Princeton's format, and reads its files."""

from __future__ import annotations

import hashlib
import os
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wordwalk.download import download_wordnet, downloaded_wordnet
from wordwalk.errors import InputError

FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
FILES = [
    *(name for pos in FILE_SUFFIXES.values() for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc")),
    "index.sense",
]
SYSTEM_FOLDERS = ["/usr/share/wordnet", "/usr/local/WordNet-3.0"]
REMEDY = (
    "Give a complete WordNet, as a folder or zip, with --wordnet or `wordnet` in params.yaml. "
    "On Debian or Ubuntu: apt-get install wordnet-base wordnet-sense-index"
)


@dataclass(frozen=True)
class WordNet:
    location: str
    files: dict[str, bytes]

    @property
    def checksum(self) -> str:
        return hashlib.sha256(b"".join(self.files[name] for name in FILES)).hexdigest()

    @property
    def notice(self) -> str:
        """The licence, which heads each data file in indented, numbered lines."""
        header = re.findall(rb"^  \d+ ?(.*?) *\r?$", self.files["data.noun"][:20_000], re.MULTILINE)
        return b"\n".join(header).decode(errors="replace")

    @property
    def version(self) -> str:
        found = re.search(r"(?:Open )?(?:English )?WordNet \d[\d.]*\b", self.notice, re.IGNORECASE)
        return found[0] if found else "unknown"


def open_wordnet(path: Path | None = None) -> WordNet:
    """Read the WordNet at `path`, or else the first one installed, or else download one."""
    path = path or find_wordnet()
    if not path.exists():
        raise InputError(f"{path} does not exist. {REMEDY}")
    if path.is_dir():
        return _read(_data_folder(path))
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(_data_folder(zipfile.Path(archive)))
    except zipfile.BadZipFile as error:
        raise InputError(f"{path} is neither a folder nor a sound zip ({error}). {REMEDY}") from None


def installed_wordnets() -> list[Path]:
    """Every WordNet on this machine, the preferred one first. Nothing is downloaded."""
    import nltk

    candidates = [
        *(Path(root, "corpora", name) for root in nltk.data.path for name in ("wordnet", "wordnet.zip")),
        # The download comes before the system's, so that installing Debian's later does not change an index.
        *(Path(place) for place in [os.environ.get("WNSEARCHDIR"), downloaded_wordnet(), *SYSTEM_FOLDERS] if place),
    ]
    found = []
    for candidate in dict.fromkeys(candidates):
        # A service often runs with a home folder that it may not even look into.
        with suppress(OSError):
            if candidate.is_file() or (candidate.is_dir() and (_data_folder(candidate) / "index.sense").exists()):
                found.append(candidate)
    return found


def find_wordnet() -> Path:
    if installed := installed_wordnets():
        return installed[0]
    try:
        return download_wordnet()
    except InputError as error:
        raise InputError(f"{error} {REMEDY}") from None


def _data_folder(root: Path | zipfile.Path) -> Path | zipfile.Path:
    """Releases keep their files at the top, in `dict`, or one folder further down."""
    inner = sorted((child for child in root.iterdir() if child.is_dir()), key=lambda child: child.name)
    folders = [root, *inner, *(folder / "dict" for folder in inner)]
    return next((folder for folder in folders if (folder / "data.noun").exists()), root)


def _read(folder: Path | zipfile.Path) -> WordNet:
    if missing := [name for name in FILES if not (folder / name).exists()]:
        raise InputError(f"{folder} lacks {', '.join(missing)}. {REMEDY}")
    return WordNet(str(folder).rstrip("/"), {name: (folder / name).read_bytes() for name in FILES})
