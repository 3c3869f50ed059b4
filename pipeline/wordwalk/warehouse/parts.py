"""A part is what one stage built: a folder of files that never changes once it is finished."""

from __future__ import annotations

import hashlib
import json
import mmap
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from zlib_ng.zlib_ng import crc32

FORMAT_VERSION = 2
WORDNET, LEXICON = "wordnet", "lexicon"
# A part's own copy of its record. It is written last, so only a folder that has one is finished.
PART_FILE = "part.json"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def sealed(document: dict[str, Any]) -> bytes:
    """JSON that carries a checksum of itself."""
    return json.dumps(document | {"seal": digest(document)}, indent=1).encode() + b"\n"


def unsealed(document: dict[str, Any], *, required: bool = True) -> dict[str, Any]:
    """The document without its seal. Raises ValueError if that does not fit. Format 1 has no seals."""
    content = {key: value for key, value in document.items() if key != "seal"}
    if (required or "seal" in document) and document.get("seal") != digest(content):
        raise ValueError("the seal does not fit")
    return content


def file_record(file: Path) -> dict[str, int]:
    if not (size := file.stat().st_size):
        return {"bytes": 0, "crc32": 0}
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return {"bytes": size, "crc32": crc32(content)}


def is_sound(file: Path, record: dict[str, int], *, read_whole: bool = True) -> bool:
    """Whether a file has its recorded size and, if it is read whole, its recorded checksum."""
    try:
        return file.stat().st_size == record["bytes"] and (
            not read_whole or file_record(file)["crc32"] == record["crc32"]
        )
    except (FileNotFoundError, NotADirectoryError):
        return False


@dataclass(frozen=True)
class Part:
    # The name of a stage, with that of a model or corpus if it has one, as in `walks-paper`.
    name: str
    # It names the folder, and covers all that the content depends on: code, settings and parents.
    fingerprint: str
    # The `content` of each part that this one was built from.
    parents: dict[str, str]
    settings: dict[str, Any]
    facts: dict[str, Any]
    files: dict[str, dict[str, int]]
    # The format that its files were written in. A warehouse may hold parts of several.
    format: int = 1

    @classmethod
    def read(cls, path: Path) -> Part | None:
        """The part that a file records, or None if the file is missing or damaged."""
        try:
            document = json.loads(path.read_bytes())
            return cls(**unsealed(document, required="format" in document))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, AttributeError):
            return None

    @property
    def record(self) -> bytes:
        return sealed(asdict(self))

    @property
    def folder(self) -> str:
        return f"parts/{self.name}/{self.fingerprint}"

    @property
    def content(self) -> str:
        return digest(self.files)

    def damaged_files(self, root: Path, *, read_whole: bool = True) -> list[Path]:
        """Files that are missing or differ from their record."""
        files = {root / self.folder / name: record for name, record in self.files.items()}
        return [file for file, record in files.items() if not is_sound(file, record, read_whole=read_whole)]
