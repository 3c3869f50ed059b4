"""Finds a WordNet in Princeton's format, and holds its files."""

from __future__ import annotations

import hashlib
import os
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wordwalk.errors import InputError
from wordwalk.io.download import download_wordnet, downloaded_wordnet

FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
FILES = [
    *(name for pos in FILE_SUFFIXES.values() for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc")),
    "index.sense",
]
# This file has SemCor's counts by sense key. It serves a WordNet whose index.sense has none.
COUNTS = "cntlist.rev"
_COUNTED = re.compile(rb"(?m)^(\S+) \d+ (\d+ 0*[1-9]\d*)")
_KEPT = "wordnet.zip"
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
    def whole_checksum(self) -> str:
        """Unlike `checksum`, it also covers counts that were carried over."""
        return hashlib.sha256(self.checksum.encode() + self.files.get(COUNTS, b"")).hexdigest()

    def keep(self, folder: Path) -> dict[str, str]:
        """Write a zip whose bytes do not depend on the time, and return the facts for the manifest."""
        with zipfile.ZipFile(folder / _KEPT, "w") as archive:
            for name, content in self.files.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
        return {"version": self.version, "checksum": self.checksum}

    @property
    def notice(self) -> str:
        """The licence, which heads each data file in indented, numbered lines."""
        header = re.findall(rb"^  \d+ ?(.*?) *\r?$", self.files["data.noun"][:20_000], re.MULTILINE)
        return b"\n".join(header).decode(errors="replace")

    @property
    def version(self) -> str:
        match = re.search(r"(?:Open )?(?:English )?WordNet \d[\d.]*\b", self.notice, re.IGNORECASE)
        return match[0] if match else "unknown"


def open_wordnet(path: Path | None = None) -> WordNet:
    """Read the WordNet at `path`, or else the first one installed, or else download one.

    Without frequencies a rare sense would weigh as much as a common one, so a WordNet that has none is lent 3.0's.
    """
    wordnet = _open(path or find_wordnet())
    if COUNTS in wordnet.files or _COUNTED.search(wordnet.files["index.sense"]):
        return wordnet
    try:
        counts = _counts(_open(find_wordnet()).files["index.sense"])
    except InputError:
        counts = b""
    if not counts:
        raise InputError(
            f"{wordnet.location} has no frequencies of senses, and no WordNet is at hand to lend them. "
            f"Put the {COUNTS} of WordNet 3.0 beside its files, or install that WordNet."
        )
    return WordNet(wordnet.location, wordnet.files | {COUNTS: counts})


def kept_wordnet(folder: Path) -> WordNet:
    return _open(folder / _KEPT)


def wordnet_by_checksum(checksum: str, likely: list[Path]) -> WordNet | None:
    """The WordNet with this checksum, if it is among `likely`, the installed ones, or those of NLTK's data."""
    import nltk

    corpora = [Path(root, "corpora") for root in nltk.data.path]
    others = (path for folder in corpora if os.access(folder, os.R_OK) for path in sorted(folder.glob("*wordnet*")))
    for path in (*likely, *installed_wordnets(), *others):
        with suppress(InputError):
            if _open(path).checksum == checksum:
                return open_wordnet(path)
    return None


def installed_wordnets() -> list[Path]:
    """Every WordNet on this machine, the preferred one first. Nothing is downloaded."""
    import nltk

    candidates = [
        *(Path(root, "corpora", name) for root in nltk.data.path for name in ("wordnet", "wordnet.zip")),
        # The download comes before the system's, so that installing Debian's later does not change an index.
        *(Path(place) for place in [os.environ.get("WNSEARCHDIR"), downloaded_wordnet(), *SYSTEM_FOLDERS] if place),
    ]
    installed = []
    for candidate in dict.fromkeys(candidates):
        # A service often runs with a home folder that it may not even look into.
        with suppress(OSError):
            if candidate.is_file() or (candidate.is_dir() and (_data_folder(candidate) / "index.sense").exists()):
                installed.append(candidate)
    return installed


def find_wordnet() -> Path:
    if installed := installed_wordnets():
        return installed[0]
    try:
        return download_wordnet()
    except InputError as error:
        raise InputError(f"{error} {REMEDY}") from None


def _counts(sense_index: bytes) -> bytes:
    """The senses of an index.sense that have a count, as the lines of a cntlist.rev."""
    return b"".join(b"%s %s\n" % fields for fields in _COUNTED.findall(sense_index))


def _open(path: Path) -> WordNet:
    if not path.exists():
        raise InputError(f"{path} does not exist. {REMEDY}")
    if path.is_dir():
        return _read(_data_folder(path), path)
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(_data_folder(zipfile.Path(archive)), path)
    except zipfile.BadZipFile as error:
        raise InputError(f"{path} is neither a folder nor a sound zip ({error}). {REMEDY}") from None


def _data_folder(root: Path | zipfile.Path) -> Path | zipfile.Path:
    """Releases keep their files at the top, in `dict`, or one folder further down."""
    inner = sorted((child for child in root.iterdir() if child.is_dir()), key=lambda child: child.name)
    folders = [root, *inner, *(folder / "dict" for folder in inner)]
    return next((folder for folder in folders if (folder / "data.noun").exists()), root)


def _read(folder: Path | zipfile.Path, location: Path) -> WordNet:
    if missing := [name for name in FILES if not (folder / name).exists()]:
        raise InputError(f"{folder} lacks {', '.join(missing)}. {REMEDY}")
    files = {name: (folder / name).read_bytes() for name in FILES}
    if not _COUNTED.search(files["index.sense"]):
        if (folder / COUNTS).exists():
            files[COUNTS] = (folder / COUNTS).read_bytes()
        elif (folder / "cntlist").exists():
            # It has the same three fields, with the count first.
            files[COUNTS] = re.sub(rb"(?m)^(\d+) (\S+ \d+)", rb"\2 \1", (folder / "cntlist").read_bytes())
    kept = {name: content for name, content in files.items() if name in FILES or content.strip()}
    return WordNet(str(location), kept)
