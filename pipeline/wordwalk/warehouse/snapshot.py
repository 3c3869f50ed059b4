"""Where a warehouse is, and its finished parts as its manifest listed them at one moment."""

import hashlib
import json
import mmap
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from zlib_ng.zlib_ng import crc32

from wordwalk.errors import Unavailable, WarehouseError
from wordwalk.io.files import data_folder

MANIFEST = "manifest.json"
DATABASE_FILE = "walks.db"
# A second copy of the manifest's recipe, so that the loss of either file loses nothing.
RECIPE_FILE = "recipe.json"
# DVC shares the manifest and replaces it at every checkout. What the shell adds to its warehouse is in these instead,
# which are copies of each other.
ADDED_FILES = ("added.json", "added-copy.json")
FORMAT_VERSION = 2
# The names of the parts that a warehouse has only one of.
WORDNET, LEXICON, USAGE, EMBEDDINGS = "wordnet", "lexicon", "usage", "embeddings"
# A part's own copy of its record. It is written last, so only a folder that has one is finished.
PART_FILE = "part.json"


def locate_warehouse(path: str | os.PathLike[str] | None = None) -> Path:
    """`path`, else WORDWALK_WAREHOUSE, else ./warehouse if one was built there, else the user's."""
    if chosen := path or os.environ.get("WORDWALK_WAREHOUSE"):
        return Path(chosen).expanduser().resolve()
    if Path("warehouse", MANIFEST).exists():
        return Path("warehouse").resolve()
    return data_folder() / "warehouse"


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
    except FileNotFoundError, NotADirectoryError:
        return False


@dataclass(frozen=True)
class Part:
    """What one stage built: a folder of files that never changes once it is finished."""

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
        except FileNotFoundError, NotADirectoryError, ValueError, TypeError, AttributeError:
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


def command(root: Path, *words: object) -> str:
    """A command on this warehouse, as a message quotes it."""
    import shlex

    return f"`{shlex.join(['wordwalk', *map(str, words), '--warehouse', str(root)])}`"


def adding_command(root: Path, part: str) -> str:
    """The command that adds a part which the warehouse lacks."""
    stage, _, name = part.partition("-")
    if stage == "corpus":
        return command(root, "corpus", "add", name or "NAME", "FILES")
    if stage in ("language", "words"):
        return command(root, "language", "add", name)
    if stage == "terms":
        return command(root, "terms", "add", name, "FILE")
    model = "blend" if stage == EMBEDDINGS else name
    return command(root, "build", *(["--model", model] if model else []))


def check_format(root: Path, version: object) -> None:
    if version not in range(1, FORMAT_VERSION + 1):
        raise Unavailable(
            f"The warehouse in {root} has format {version}, and this wordwalk reads formats up to {FORMAT_VERSION}. "
            "Upgrade wordwalk, or choose another folder with --warehouse."
        )


@dataclass(frozen=True)
class Snapshot:
    root: Path
    parts: dict[str, Part]
    # What its user asked for. Format 1 does not record it.
    recipe: dict[str, Any] | None = None
    # The size and checksum of walks.db, which format 1 does not record either.
    database: dict[str, int] | None = field(default=None, compare=False)
    format_version: int = FORMAT_VERSION
    # The recipe and parts that the shell added to a warehouse of DVC's, and the record of the walks.db that has them.
    added: dict[str, Any] | None = field(default=None, compare=False)

    @classmethod
    def read(cls, root: Path) -> Snapshot:
        try:
            document = json.loads((root / MANIFEST).read_bytes())
            check_format(root, version := document["format_version"])
            manifest = unsealed(document, required=version > 1)
            parts = {name: Part(**part) for name, part in manifest["parts"].items()}
            added = read_added(root)
            for name, record in added["parts"].items() if added else ():
                # After a checkout, a model may no longer fit the lexicon. The next build makes it again.
                if all(parent in parts and parts[parent].content == seen for parent, seen in record["parents"].items()):
                    parts[name] = Part(**record)
            return cls(root, parts, manifest.get("recipe"), manifest.get("database"), version, added)
        except FileNotFoundError, NotADirectoryError:
            raise Unavailable(
                f"No index is built in {root}. Run {command(root, 'build')}, or in a checkout `make index`."
            ) from None
        except ValueError, KeyError, TypeError, AttributeError:
            raise Unavailable(f"{root / MANIFEST} is damaged. Run {command(root, 'build')}.") from None

    def manifest(self) -> dict[str, Any]:
        wordnet = self.parts[LEXICON].facts
        return {
            "format_version": self.format_version,
            "wordnet": {"version": wordnet["version"], "checksum": wordnet["checksum"]},
            "recipe": self.recipe,
            "database": self.database,
            "parts": {name: asdict(part) for name, part in self.parts.items()},
        }

    def part(self, name: str) -> Part:
        if name not in self.parts:
            raise WarehouseError(f"{self.root} lacks {name}. Run {adding_command(self.root, name)}.")
        return self.parts[name]

    def folder(self, name: str, *, read_whole: bool = True) -> Path:
        """Where a part's files are, once they are seen to match the manifest."""
        part = self.part(name)
        for file in part.damaged_files(self.root, read_whole=read_whole):
            raise self.damage(file)
        return self.root / part.folder

    def file(self, part_name: str, name: str) -> Path:
        """Where one file of a part is, once all its bytes are seen to match the manifest."""
        part = self.part(part_name)
        if not is_sound(file := self.root / part.folder / name, part.files[name]):
            raise self.damage(file)
        return file

    def damage(self, file: Path) -> WarehouseError:
        return Unavailable(f"{file} is missing or is not the file that was built. Run {command(self.root, 'build')}.")

    def verify(self) -> None:
        """Raise an error for the first file in which any bit has changed."""
        for name in self.parts:
            self.folder(name)
        if self.recipe is None or self.database is None:
            return
        manifest = unsealed(json.loads((self.root / MANIFEST).read_bytes()))
        records = {MANIFEST: sealed(manifest), RECIPE_FILE: sealed(self.recipe)}
        records |= dict.fromkeys(ADDED_FILES, sealed(self.added)) if self.added else {}
        records |= {f"{part.folder}/{PART_FILE}": part.record for part in self.parts.values()}
        for name, record in records.items():
            if not (file := self.root / name).is_file() or file.read_bytes() != record:
                raise self.damage(file)
        for file in damaged_receipts(self.root):
            raise self.damage(file)
        file = self.root / DATABASE_FILE
        if not is_sound(file, self.database) and not (self.added and is_sound(file, self.added["database"])):
            raise self.damage(file)

    def named(self, stage: str) -> dict[str, Part]:
        return named_parts(self.parts, stage)


def read_added(root: Path) -> dict[str, Any] | None:
    for name in ADDED_FILES:
        with suppress(FileNotFoundError, ValueError, AttributeError):
            return unsealed(json.loads((root / name).read_bytes()))
    return None


def named_parts(parts: Mapping[str, Part], stage: str) -> dict[str, Part]:
    """The parts of one stage, by the model or corpus that each belongs to."""
    return {name.removeprefix(f"{stage}-"): part for name, part in parts.items() if name.startswith(f"{stage}-")}


def damaged_receipts(root: Path) -> list[Path]:
    """A receipt is DVC's copy of a part's record."""
    receipts = {file: Part.read(file) for file in sorted(root.glob("receipts/*.json"))}
    return [file for file, part in receipts.items() if part is None or part.record != file.read_bytes()]


def summary(snapshot: Snapshot) -> dict[str, Any]:
    """What is built, and from what."""
    manifest = snapshot.manifest()
    models = {}
    for model, walks in snapshot.named("walks").items():
        graph = snapshot.part(f"graph-{model}")
        vocabulary = walks.settings["vocabulary"]
        settings = walks.settings | {"vocabulary": len(vocabulary) if vocabulary else None}
        models[model] = graph.facts | walks.facts | {"graph": graph.settings, "walk": settings}
    return {
        "warehouse": str(snapshot.root),
        "format_version": manifest["format_version"],
        "wordnet": manifest["wordnet"],
        "bytes": sum(file["bytes"] for part in snapshot.parts.values() for file in part.files.values()),
        "parts": list(snapshot.parts),
        "models": models,
        "corpora": corpus_summaries(snapshot),
    }


def corpus_summaries(snapshot: Snapshot) -> list[dict[str, Any]]:
    return [
        {"name": name}
        | {fact: part.facts[fact] for fact in ("tokens", "words", "triples")}
        | {"window": part.settings["window"], "files": len(part.settings["files"])}
        for name, part in snapshot.named("corpus").items()
    ]
