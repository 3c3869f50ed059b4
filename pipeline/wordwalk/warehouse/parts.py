"""A part is what one stage built: a folder of Parquet files that never changes once it is finished."""

from __future__ import annotations

import hashlib
import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordwalk.files import replacing

FORMAT_VERSION = 1
LEXICON = "lexicon"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def file_record(file: Path) -> dict[str, int]:
    content = file.read_bytes()
    return {"bytes": len(content), "crc32": zlib.crc32(content)}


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
        """Files that are missing or of another size, or with `read_whole`, of another checksum."""

        def sound(file: Path, record: dict[str, int]) -> bool:
            try:
                return file_record(file) == record if read_whole else file.stat().st_size == record["bytes"]
            except FileNotFoundError:
                return False

        files = {root / self.folder / name: record for name, record in self.files.items()}
        return [file for file, record in files.items() if not sound(file, record)]
