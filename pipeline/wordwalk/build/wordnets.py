"""Finds a WordNet in Princeton's format or in WN-LMF, and holds its files."""

import hashlib
import html
import os
import re
import tarfile
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wordwalk.errors import InputError
from wordwalk.io.download import download_wordnet, downloaded_wordnet
from wordwalk.io.progress import note

FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
FILES = [
    *(name for pos in FILE_SUFFIXES.values() for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc")),
    "index.sense",
]
# This file has SemCor's counts by sense key. It serves a WordNet whose index.sense has none.
COUNTS = "cntlist.rev"
_COUNTED = re.compile(rb"(?m)^(\S+) \d+ (\d+ 0*[1-9]\d*)")
_KEPT, LMF_FILE = "wordnet.zip", "wordnet.xml"
# The start of a lexicon's element, and a name in the index of `wn`, such as oewn:2025.
_LEXICON_TAG = re.compile(rb"""<Lexicon\s(?:[^>"']|"[^"]*"|'[^']*')*>""")
_PROJECT_NAME = re.compile(r"[a-z][\w-]+:[\w.+*-]+")
SYSTEM_FOLDERS = ["/usr/share/wordnet", "/usr/local/WordNet-3.0"]
REMEDY = (
    "Give a complete WordNet, as a folder, a zip or a WN-LMF file, with --wordnet or `wordnet` in params.yaml. "
    "On Debian or Ubuntu: apt-get install wordnet-base wordnet-sense-index"
)


@dataclass(frozen=True)
class WordNet:
    location: str
    files: dict[str, bytes]

    @property
    def is_lmf(self) -> bool:
        return LMF_FILE in self.files

    @property
    def lender(self) -> WordNet | None:
        """A wordnet in WN-LMF that has no counts is kept with the files of the one that lends them."""
        files = {name: content for name, content in self.files.items() if name != LMF_FILE}
        return WordNet(self.location, files) if self.is_lmf and files else None

    @property
    def senses(self) -> int:
        return self.files[LMF_FILE].count(b"<Sense ") if self.is_lmf else self.files["index.sense"].count(b"\n")

    @cached_property
    def checksum(self) -> str:
        return hashlib.sha256(b"".join(self.files[name] for name in ([LMF_FILE] if self.is_lmf else FILES))).hexdigest()

    @property
    def whole_checksum(self) -> str:
        """Unlike `checksum`, it also covers counts that were carried over."""
        lent = lender.whole_checksum.encode() if (lender := self.lender) else self.files.get(COUNTS, b"")
        return hashlib.sha256(self.checksum.encode() + lent).hexdigest()

    def keep(self, folder: Path) -> dict[str, str]:
        """Write a zip whose bytes do not depend on the time, and return the facts for the manifest."""
        with zipfile.ZipFile(folder / _KEPT, "w") as archive:
            for name, content in self.files.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
        return {"version": self.version, "checksum": self.checksum}

    @property
    def notice(self) -> str:
        """The licence, which heads each data file in indented, numbered lines. WN-LMF gives only its address."""
        if self.is_lmf:
            return f"{self.version}, under the licence {_english_lexicon(self)['license']}"
        header = re.findall(rb"^  \d+ ?(.*?) *\r?$", self.files["data.noun"][:20_000], re.MULTILINE)
        return b"\n".join(header).decode(errors="replace")

    @property
    def version(self) -> str:
        if self.is_lmf:
            return "{label} {version}".format_map(_english_lexicon(self))
        match = re.search(r"(?:Open )?(?:English )?WordNet \d[\d.]*\b", self.notice, re.IGNORECASE)
        return match[0] if match else "unknown"


def open_wordnet(path: Path | None = None) -> WordNet:
    """Read the WordNet at `path`, or else the first one installed, or else download one.

    Without frequencies a rare sense would weigh as much as a common one, so a WordNet that has none is lent 3.0's.
    """
    wordnet = _open(path or find_wordnet())
    if (
        re.search(rb"<Count[ >]", wordnet.files[LMF_FILE])
        if wordnet.is_lmf
        else COUNTS in wordnet.files or _COUNTED.search(wordnet.files["index.sense"])
    ):
        return wordnet
    try:
        lender = _open(find_wordnet())
        counts = _counts(lender.files.get("index.sense", b""))
    except InputError:
        counts = b""
    if not counts:
        raise InputError(
            f"{wordnet.location} has no frequencies of senses, and no WordNet is at hand to lend them. "
            + (
                "Install WordNet 3.0."
                if wordnet.is_lmf
                else f"Put the {COUNTS} of WordNet 3.0 beside its files, or install that WordNet."
            )
        )
    return WordNet(wordnet.location, wordnet.files | (lender.files if wordnet.is_lmf else {COUNTS: counts}))


def kept_wordnet(folder: Path) -> WordNet:
    with zipfile.ZipFile(folder / _KEPT) as archive:
        return WordNet(str(folder / _KEPT), {name: archive.read(name) for name in archive.namelist()})


def located(path: Path) -> Path:
    """A WordNet's whole path, by which a later build finds it from anywhere. A name for `wn` stays as it is."""
    return path if _is_project_name(path) else path.expanduser().resolve()


def _is_project_name(path: Path) -> bool:
    return bool(_PROJECT_NAME.fullmatch(str(path))) and not path.exists()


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
    if _is_project_name(path):
        return _open_lmf(_fetch(str(path)), str(path))
    if not path.exists():
        raise InputError(f"{path} does not exist. {REMEDY}")
    if path.is_file() and path.suffix.lower() in (".xml", ".gz", ".xz"):
        return _open_lmf(path, str(path))
    if path.is_dir():
        return _read(_data_folder(path), path)
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(_data_folder(zipfile.Path(archive)), path)
    except zipfile.BadZipFile as error:
        raise InputError(f"{path} is neither a folder nor a sound zip ({error}). {REMEDY}") from None


def _fetch(name: str) -> Path:
    """`wn` keeps its downloads in its own folder, and there finds them again."""
    import httpx
    import wn

    note(f"Fetching {name}, unless wn has it already.")
    try:
        return wn.download(name.replace("-plus", "+"), add=False, progress_handler=None)
    except (wn.Error, httpx.HTTPError, OSError) as error:
        cause = f"{error}: {error.__cause__}" if error.__cause__ else error
        raise InputError(
            f"Cannot fetch {name} ({cause}). Check the name and your connection, "
            "or download the file and give its path."
        ) from None


def _open_lmf(path: Path, location: str) -> WordNet:
    import wn.project

    try:
        contents = [
            package.resource_file().read_bytes()
            for package in wn.project.iterpackages(path)
            if package.type == "wordnet"
        ]
    except (wn.Error, OSError, EOFError, UnicodeError, zlib.error, tarfile.TarError) as error:
        raise InputError(
            f"{location} is no sound file of WN-LMF 1.0 to 1.4 ({error}). Its first two lines must declare "
            "XML in UTF-8 and its DOCTYPE. Mend it, or fetch it again."
        ) from None
    wordnets = [wordnet for content in contents if _english_lexicon(wordnet := WordNet(location, {LMF_FILE: content}))]
    if len(wordnets) != 1:
        raise InputError(f"{location} has {len(wordnets)} whole English wordnets. Give a file that has one.")
    return wordnets[0]


def _english_lexicon(wordnet: WordNet) -> dict[str, str]:
    """The attributes of the first English lexicon, if there is one."""
    for tag in _LEXICON_TAG.findall(wordnet.files[LMF_FILE]):
        pairs = re.findall(r"""(\w+)\s*=\s*(["'])(.*?)\2""", tag.decode(errors="replace"), re.DOTALL)
        attributes = dict.fromkeys(["label", "version", "license", "language"], "") | {
            name: html.unescape(text) for name, _, text in pairs
        }
        if attributes["language"].lower().partition("-")[0] == "en":
            return attributes
    return {}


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
