"""A part is what one stage built: a folder of Parquet files that never changes once it is finished."""

from __future__ import annotations

import hashlib
import json
import os
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordwalk.files import replacing

FORMAT_VERSION = 1
LEXICON = "lexicon"
_TAIL_BYTES = 4096


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def file_record(file: Path, *, read_whole: bool = True) -> dict[str, int]:
    """The size and the checksum of the footer's end are quick enough to check at every opening."""
    with file.open("rb") as opened:
        size = opened.seek(0, os.SEEK_END)
        opened.seek(max(size - _TAIL_BYTES, 0))
        record = {"bytes": size, "tail_crc32": zlib.crc32(opened.read())}
    return record | {"crc32": zlib.crc32(file.read_bytes())} if read_whole else record


def write_json(path: Path, value: object) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


@dataclass(frozen=True)
class Part:
    # `lexicon`, or a stage and a model, as in `walks-paper`.
    name: str
    # Names the folder. It covers all that the content depends on: code, settings and parents.
    fingerprint: str
    # The `content` of each part that this one was built from.
    parents: dict[str, str]
    settings: dict[str, Any]
    facts: dict[str, Any]
    files: dict[str, dict[str, int]]

    @classmethod
    def read(cls, path: Path) -> Part:
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def write(self, path: Path) -> None:
        write_json(path, asdict(self))

    @property
    def folder(self) -> str:
        return f"parts/{self.name}/{self.fingerprint}"

    @property
    def content(self) -> str:
        return digest(self.files)

    def damaged_files(self, root: Path, *, read_whole: bool) -> list[Path]:
        """Files that are missing or differ from their record."""

        def sound(file: Path, record: dict[str, int]) -> bool:
            try:
                return file_record(file, read_whole=read_whole).items() <= record.items()
            except FileNotFoundError:
                return False

        files = {root / self.folder / name: record for name, record in self.files.items()}
        return [file for file, record in files.items() if not sound(file, record)]
