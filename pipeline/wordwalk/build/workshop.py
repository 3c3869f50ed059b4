"""Builds parts beside the live index, and publishes them in one step."""

import errno
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import duckdb
from filelock import FileLock, Timeout
from zlib_ng.zlib_ng import crc32

from wordwalk.build.recipe import CorpusSource, Recipe
from wordwalk.build.wordnets import WordNet
from wordwalk.catalog import database_bytes
from wordwalk.errors import WarehouseError
from wordwalk.io.files import replacing
from wordwalk.io.progress import note
from wordwalk.warehouse.snapshot import (
    ADDED_FILES,
    DATABASE_FILE,
    FORMAT_VERSION,
    MANIFEST,
    PART_FILE,
    RECIPE_FILE,
    Part,
    Snapshot,
    check_format,
    damaged_receipts,
    digest,
    file_record,
    read_added,
    sealed,
    unsealed,
)
from wordwalk.warehouse.store import Store

_IGNORE_FILE = ".dvcignore"
# Writes a part's files into a folder, and returns its facts.
type Fill = Callable[[Path], dict[str, Any]]


@contextmanager
def open_workshop(root: Path) -> Iterator[Workshop]:
    """Hold the warehouse for one build. Look-ups go on meanwhile."""
    try:
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            check_format(root, json.loads((root / MANIFEST).read_bytes())["format_version"])
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / "build.lock", timeout=0):
            yield Workshop(root)
    except Timeout:
        raise WarehouseError(f"Another build is writing to {root}. Wait for it, or stop it.") from None
    except (OSError, duckdb.IOException) as error:
        full = getattr(error, "errno", None) == errno.ENOSPC or "No space left" in str(error)
        remedy = "Free some disk space" if full else "Mend that or choose another --warehouse"
        raise WarehouseError(f"The build in {root} stopped: {error}. {remedy}, then run it again.") from None


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def write_if_changed(path: Path, content: bytes) -> None:
    if not _holds(path, content):
        with replacing(path) as draft:
            draft.write_bytes(content)


class Workshop:
    def __init__(self, root: Path) -> None:
        self.root = root
        # The index that answers now, or that would if its manifest were whole.
        try:
            self.live = Snapshot.read(root)
        except WarehouseError:
            self.live = self._salvaged()

    def _salvaged(self) -> Snapshot:
        """Of two finished parts of one name the older was live, since publishing deletes what it replaces."""
        records = sorted(self.root.glob(f"parts/*/*/{PART_FILE}"), key=lambda file: -file.stat().st_mtime_ns)
        recipe = None
        with suppress(FileNotFoundError, ValueError, AttributeError):
            recipe = unsealed(json.loads((self.root / RECIPE_FILE).read_bytes()))
        parts = {part.name: part for part in map(Part.read, records) if part}
        return Snapshot(self.root, parts, recipe, added=read_added(self.root))

    def require_space(self, needed: float) -> None:
        if needed > (free := shutil.disk_usage(self.root).free):
            raise WarehouseError(
                f"The build needs about {needed / 1e6:,.0f} MB more in {self.root}, where {free / 1e6:,.0f} MB "
                "are free. Free some disk space, or choose another --warehouse or fewer models."
            )

    def make(self, name: str, parents: Iterable[Part], settings: dict[str, Any], code: str, fill: Fill) -> Part:
        """Have `fill` write a part into its folder, unless it is already there.

        The folder may hold files from a killed attempt with the same fingerprint, or the sound files of a damaged part.
        """
        contents = {parent.name: parent.content for parent in parents}
        fingerprint = digest([FORMAT_VERSION, contents, settings, code])
        folder = self.root / "parts" / name / fingerprint
        live = self.live.parts.get(name)
        if part := live if live and live.fingerprint == fingerprint else Part.read(folder / PART_FILE):
            if not (damaged := part.damaged_files(self.root)):
                return part
            # Tables are written in place, which would change DVC's cache through a hard link. Shards are not.
            for file in [*damaged, *(file for file in folder.glob("*") if not file.stem[-1].isdigit())]:
                file.unlink(missing_ok=True)
        note(f"Building {name}")
        folder.mkdir(parents=True, exist_ok=True)
        self._delete(folder.parent.iterdir(), keep=[folder, *([self.root / live.folder] if live else [])])
        for draft in folder.glob(".*.draft"):
            draft.unlink()
        facts = fill(folder)
        files = [file for file in sorted(folder.iterdir()) if file.suffix in (".parquet", ".zip")]
        records = {file.name: file_record(file) for file in files}
        part = Part(name, fingerprint, contents, settings, facts, records, FORMAT_VERSION)
        write_if_changed(folder / PART_FILE, part.record)
        return part

    def remember(self, recipe: Recipe) -> None:
        """Record a first build's recipe, by which it resumes if it is killed before anything is published."""
        if not (self.root / MANIFEST).exists():
            write_if_changed(self.root / RECIPE_FILE, sealed(recipe.stored()))

    def publish(
        self, parts: Mapping[str, Part], recipe: Recipe, *, tidy: bool = False, to_share: bool = False
    ) -> Snapshot:
        """Make these parts the index, and delete those that they replace.

        `tidy` also deletes what killed builds left, which they could otherwise resume from.
        `to_share` leaves what is private out of walks.db too, for DVC to take it.
        """
        shared_recipe, added_recipe = recipe.split()
        snapshot = Snapshot(self.root, dict(sorted(parts.items())), shared_recipe)
        # They stay in the order of building, so that a reader meets each after its parents.
        private = {name: part for name, part in parts.items() if recipe.is_private(name)}
        shared = replace(snapshot, parts={name: part for name, part in snapshot.parts.items() if name not in private})
        for part in parts.values():
            (self.root / part.folder).mkdir(parents=True, exist_ok=True)
            write_if_changed(self.root / part.folder / PART_FILE, part.record)
        database = database_bytes(shared if to_share else snapshot)
        record = {"bytes": len(database), "crc32": crc32(database)}
        shared = replace(shared, database=(self.live.database or record) if added_recipe and not to_share else record)
        files = {MANIFEST: sealed(shared.manifest()), DATABASE_FILE: database, RECIPE_FILE: sealed(shared_recipe)}
        added = {
            "recipe": added_recipe,
            "parts": {name: asdict(part) for name, part in private.items()},
            "database": record,
        }
        if added_recipe:
            ignored = "".join(f"/{part.folder}\n" for part in private.values()).encode()
            files = {_IGNORE_FILE: ignored} | dict.fromkeys(ADDED_FILES, sealed(added)) | files
        # All files are written before any is renamed, so they change places within an instant, in this order.
        with ExitStack() as renames:
            for name, content in reversed(files.items()):
                if not _holds(self.root / name, content):
                    renames.enter_context(replacing(self.root / name)).write_bytes(content)
        for name in {*ADDED_FILES, _IGNORE_FILE} - files.keys():
            (self.root / name).unlink(missing_ok=True)
        snapshot = replace(snapshot, database=shared.database, added=added if added_recipe else None)
        replaced = [self.root / part.folder for part in self.live.parts.values()]
        self.live = snapshot
        self._delete(
            self.root.glob("parts/*/*") if tidy else replaced, keep=[self.root / part.folder for part in parts.values()]
        )
        for file in [*damaged_receipts(self.root), *self.root.glob(".*.draft")]:
            file.unlink()
        for folder in self.root.glob("parts/*"):
            with suppress(OSError):
                folder.rmdir()
        return snapshot

    @staticmethod
    def _delete(folders: Iterable[Path], keep: list[Path]) -> None:
        """A folder first stops being a finished part. One that cannot be deleted yet goes with a later build."""
        for folder in list(folders):
            if folder not in keep and folder.is_dir():
                (folder / PART_FILE).unlink(missing_ok=True)
                shutil.rmtree(folder, ignore_errors=True)


class Job(NamedTuple):
    """All that decides a part beside its code and parents, and the function that writes it."""

    settings: dict[str, Any]
    fill: Fill


class Site(Protocol):
    """What a stage may ask of the build that runs it."""

    workshop: Workshop
    recipe: Recipe
    scheduler: str | None
    # The corpora whose files this build was given.
    corpora: dict[str, CorpusSource]
    # The sets of own terms whose files it was given, and whether their senses are to be read anew by this WordNet.
    terms: dict[str, Path]
    rereads_terms: bool
    # The languages that are being added, each with the user's files for it, if any.
    languages: dict[str, list[Path]]

    @property
    def given(self) -> set[str]: ...

    @property
    def wordnet(self) -> WordNet: ...

    def part(self, name: str) -> Part: ...

    def folder(self, name: str) -> Path: ...

    def store(self, names: Iterable[str]) -> Store: ...
