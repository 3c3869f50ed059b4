"""The finished parts of a warehouse, as its manifest listed them at one moment."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from wordwalk.errors import WarehouseError
from wordwalk.measures import EMBEDDINGS, Measure, measure_table
from wordwalk.warehouse.location import DATABASE_FILE, MANIFEST, RECIPE_FILE
from wordwalk.warehouse.parts import FORMAT_VERSION, LEXICON, PART_FILE, Part, is_sound, sealed, unsealed


def command(root: Path, *words: object) -> str:
    """A command on this warehouse, as a message quotes it."""
    import shlex

    return f"`{shlex.join(['wordwalk', *map(str, words), '--warehouse', str(root)])}`"


def adding_command(root: Path, part: str) -> str:
    """The command that adds a part which the warehouse lacks."""
    stage, _, name = part.partition("-")
    if stage == "corpus":
        return command(root, "corpus", "add", name or "NAME", "FILES")
    model = "blend" if stage == EMBEDDINGS else name
    return command(root, "build", *(["--model", model] if model else []))


def check_format(root: Path, version: object) -> None:
    if version not in range(1, FORMAT_VERSION + 1):
        raise WarehouseError(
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

    @classmethod
    def read(cls, root: Path) -> Snapshot:
        try:
            document = json.loads((root / MANIFEST).read_bytes())
            check_format(root, version := document["format_version"])
            manifest = unsealed(document, required=version > 1)
            parts = {name: Part(**part) for name, part in manifest["parts"].items()}
            return cls(root, parts, manifest.get("recipe"), manifest.get("database"), version)
        except (FileNotFoundError, NotADirectoryError):
            raise WarehouseError(
                f"No index is built in {root}. Run {command(root, 'build')}, or in a checkout `make index`."
            ) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise WarehouseError(f"{root / MANIFEST} is damaged. Run {command(root, 'build')}.") from None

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
        return WarehouseError(
            f"{file} is missing or is not the file that was built. Run {command(self.root, 'build')}."
        )

    def verify(self) -> None:
        """Raise an error for the first file in which any bit has changed."""
        for name in self.parts:
            self.folder(name)
        if self.recipe is None or self.database is None:
            return
        records = {MANIFEST: sealed(self.manifest()), RECIPE_FILE: sealed(self.recipe)}
        records |= {f"{part.folder}/{PART_FILE}": part.record for part in self.parts.values()}
        for name, record in records.items():
            if not (file := self.root / name).is_file() or file.read_bytes() != record:
                raise self.damage(file)
        for file in damaged_receipts(self.root):
            raise self.damage(file)
        if not is_sound(file := self.root / DATABASE_FILE, self.database):
            raise self.damage(file)

    def named(self, stage: str) -> dict[str, Part]:
        """The parts of one stage, by the model that each belongs to."""
        prefix = f"{stage}-"
        return {name.removeprefix(prefix): part for name, part in self.parts.items() if name.startswith(prefix)}

    def measures(self) -> dict[str, Measure]:
        return measure_table(
            [model for model, part in self.named("walks").items() if part.settings["lift"]], list(self.named("corpus"))
        )

    def built_measures(self) -> list[Measure]:
        return [measure for measure in self.measures().values() if measure.part in self.parts]


def damaged_receipts(root: Path) -> list[Path]:
    """A receipt is DVC's copy of a part's record."""
    receipts = {file: Part.read(file) for file in sorted(root.glob("receipts/*.json"))}
    return [file for file, part in receipts.items() if part is None or part.record != file.read_bytes()]
