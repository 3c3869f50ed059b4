"""Builds parts beside the live index, and publishes them in one step."""

from __future__ import annotations

import errno
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from filelock import FileLock, Timeout

from wordwalk.database import SQL_FOLDER
from wordwalk.errors import WarehouseError
from wordwalk.progress import note
from wordwalk.warehouse.catalog import write_database
from wordwalk.warehouse.location import MANIFEST
from wordwalk.warehouse.parts import FORMAT_VERSION, LEXICON, Part, digest, file_record, write_json
from wordwalk.warehouse.snapshot import Snapshot, build_command, check_format

# A part's own copy of its receipt, written last: only a folder that has one is finished.
_FINISHED = "part.json"


@contextmanager
def open_workshop(root: Path) -> Iterator[Workshop]:
    """Hold the warehouse for one build. Lookups go on meanwhile."""
    try:
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            check_format(root, json.loads((root / MANIFEST).read_bytes())["format_version"])
        (root / "receipts").mkdir(parents=True, exist_ok=True)
        with FileLock(root / "build.lock", timeout=0):
            yield Workshop(root)
    except Timeout:
        raise WarehouseError(f"Another build is writing to {root}. Wait for it, or stop it.") from None
    except (OSError, duckdb.IOException) as error:
        full = getattr(error, "errno", None) == errno.ENOSPC or "No space left" in str(error)
        remedy = "Free some disk space" if full else "Mend that or choose another --warehouse"
        raise WarehouseError(f"The build in {root} stopped: {error}. {remedy}, then run it again.") from None


class Workshop:
    def __init__(self, root: Path) -> None:
        self.root = root
        # The manifest and the receipts each make up for a loss of the other, so no stored corpus is pruned.
        with suppress(WarehouseError):
            for name, part in Snapshot.read(root).parts.items():
                try:
                    self.receipt(name)
                except WarehouseError:
                    part.write(self._receipt_path(name))

    def receipt(self, name: str) -> Part:
        """The latest finished part of this name, published or not."""
        try:
            return Part.read(self._receipt_path(name))
        except (FileNotFoundError, ValueError, TypeError):
            raise WarehouseError(f"{name} is not built yet. Run {build_command(self.root, name)}.") from None

    def has(self, name: str) -> bool:
        return "/" not in name and self._receipt_path(name).exists()

    def folder(self, name: str) -> Path:
        return self.root / self.receipt(name).folder

    @staticmethod
    def code(modules: str, *sql_folders: str) -> list[Path]:
        """The files whose text decides what a stage builds: a pattern within the package, and folders of SQL."""
        sql = (file for folder in sql_folders for file in sorted((SQL_FOLDER / folder).glob("*.sql")))
        return [*sorted(Path(__file__).parent.parent.glob(modules)), *sql]

    def require_space(self, needed: float) -> None:
        if needed > (free := shutil.disk_usage(self.root).free):
            raise WarehouseError(
                f"The build needs about {needed / 1e6:,.0f} MB more in {self.root}, where {free / 1e6:,.0f} MB "
                "are free. Free some disk space, or choose another --warehouse or fewer models."
            )

    def remove(self, name: str) -> None:
        self._receipt_path(name).unlink()
        self.publish()
        shutil.rmtree(self.root / "parts" / name, ignore_errors=True)

    def make(
        self,
        name: str,
        parents: Sequence[str],
        settings: dict[str, Any],
        code: Iterable[Path],
        fill: Callable[[Path], dict[str, Any]],
    ) -> Part:
        """Have `fill` write a part into its folder and return its facts, unless it is already there.

        The folder may hold files from a killed attempt with the same fingerprint.
        """
        contents = {parent: self.receipt(parent).content for parent in parents}
        sources = [file.read_text(encoding="utf-8") for file in code]
        fingerprint = digest([FORMAT_VERSION, contents, settings, sources])
        folder = self.root / "parts" / name / fingerprint
        folder.mkdir(parents=True, exist_ok=True)
        for other in folder.parent.iterdir():
            if other != folder and other.is_dir() and not (other / _FINISHED).exists():
                shutil.rmtree(other)
        if (part := self._reusable(folder)) is None:
            note(f"Building {name}")
            for draft in folder.glob(".*.draft"):
                draft.unlink()
            facts = fill(folder)
            files = {file.name: file_record(file) for file in sorted(folder.glob("*.parquet"))}
            part = Part(name, fingerprint, contents, settings, facts, files)
            part.write(folder / _FINISHED)
        part.write(self._receipt_path(name))
        return part

    def publish(self) -> Snapshot:
        """Make the latest parts that fit together the index, and delete those that they replace."""
        latest = {path.stem: self.receipt(path.stem) for path in sorted(self.root.glob("receipts/*.json"))}

        def fits(name: str) -> bool:
            part = latest[name]
            # A damaged part is left out until its stage mends it, and must not stop the others.
            return not part.damaged_files(self.root, read_whole=False) and all(
                parent in latest and latest[parent].content == content and fits(parent)
                for parent, content in part.parents.items()
            )

        snapshot = Snapshot(self.root, {name: part for name, part in latest.items() if fits(name)})
        snapshot.part(LEXICON)
        write_database(snapshot)
        write_json(self.root / MANIFEST, snapshot.manifest())
        wanted = {self.root / part.folder for part in latest.values()}
        for finished in self.root.glob(f"parts/*/*/{_FINISHED}"):
            if finished.parent not in wanted:
                finished.unlink()
                shutil.rmtree(finished.parent)
        return snapshot

    def _receipt_path(self, name: str) -> Path:
        return self.root / "receipts" / f"{name}.json"

    def _reusable(self, folder: Path) -> Part | None:
        """The finished part in a folder. A damaged one loses its bad files, and is built again."""
        try:
            part = Part.read(folder / _FINISHED)
        except (FileNotFoundError, ValueError, TypeError):
            return None
        damaged = part.damaged_files(self.root, read_whole=True)
        for file in damaged:
            file.unlink(missing_ok=True)
        return None if damaged else part
