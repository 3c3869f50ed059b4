"""The finished parts of a warehouse, as its manifest listed them at one moment."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordwalk.errors import WarehouseError
from wordwalk.measures import EMBEDDINGS, Measure, measure_table
from wordwalk.warehouse.location import MANIFEST
from wordwalk.warehouse.parts import FORMAT_VERSION, LEXICON, Part


def build_command(root: Path, part: str = LEXICON) -> str:
    import shlex

    stage, _, model = part.partition("-")
    if stage == "corpus":
        return f"`wordwalk corpus add {model} FILES... --warehouse {shlex.quote(str(root))}`"
    option = (
        " --model blend"
        if stage == EMBEDDINGS
        else f" --model {model}"
        if stage in ("graph", "walks", "neighbors")
        else ""
    )
    return f"`wordwalk build{option} --warehouse {shlex.quote(str(root))}`"


def check_format(root: Path, version: object) -> None:
    if version != FORMAT_VERSION:
        raise WarehouseError(
            f"The warehouse in {root} has format {version}, and this wordwalk reads format {FORMAT_VERSION}. "
            "Upgrade wordwalk, or choose another folder with --warehouse."
        )


@dataclass(frozen=True)
class Snapshot:
    root: Path
    parts: dict[str, Part]

    @classmethod
    def read(cls, root: Path) -> Snapshot:
        try:
            manifest = json.loads((root / MANIFEST).read_text(encoding="utf-8"))
            check_format(root, manifest["format_version"])
            return cls(root, {name: Part(**part) for name, part in manifest["parts"].items()})
        except (FileNotFoundError, NotADirectoryError):
            raise WarehouseError(
                f"No index is built in {root}. Run {build_command(root)}, or in a checkout `make index`."
            ) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise WarehouseError(f"{root / MANIFEST} is damaged. Run {build_command(root)}.") from None

    def manifest(self) -> dict[str, Any]:
        wordnet = self.parts[LEXICON].facts
        return {
            "format_version": FORMAT_VERSION,
            "wordnet": {"version": wordnet["version"], "checksum": wordnet["checksum"]},
            "parts": {name: asdict(part) for name, part in self.parts.items()},
        }

    def part(self, name: str) -> Part:
        if name not in self.parts:
            raise WarehouseError(f"{self.root} lacks {name}. Run {build_command(self.root, name)}.")
        return self.parts[name]

    def folder(self, name: str, *, read_whole: bool = False) -> Path:
        """Where a part's files are, once they are seen to match the manifest."""
        part = self.part(name)
        for file in part.damaged_files(self.root, read_whole=read_whole):
            raise WarehouseError(
                f"{file} is missing or is not the file that was built. Run {build_command(self.root, name)}."
            )
        return self.root / part.folder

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
