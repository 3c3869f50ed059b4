"""One snapshot's tables, opened as they are first needed. Each file is checked whole before its first use."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from wordwalk.warehouse.parts import LEXICON
from wordwalk.warehouse.reading import SortedTable, StoredFile
from wordwalk.warehouse.snapshot import Snapshot

if TYPE_CHECKING:
    import pyarrow as pa

    from wordwalk.database import Database

Made = TypeVar("Made")
Stamp = tuple[int, int, int] | None


def stamp(path: Path) -> Stamp:
    """What changes when a file is written or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class Store:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        # The user's files that answers depend on, as they were when they were read.
        self.watched: dict[Path, Stamp] = {}
        self._made: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    def once(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """Set something up once, however many threads ask for it at the same moment."""
        if key not in self._made:
            with self._lock:
                if key not in self._made:
                    self._made[key] = make()
        made: Made = self._made[key]
        return made

    @property
    def database(self) -> Database:
        """The views and macros of walks.db, but in memory, so that no lock on that file matters."""
        from wordwalk.warehouse.catalog import CheckedDatabase

        return self.once("database", lambda: CheckedDatabase(self.snapshot))

    def folder(self, part: str) -> Path:
        return self.once(("folder", part), lambda: self.snapshot.folder(part))

    def file(self, part: str, name: str) -> StoredFile:
        """A part that has lost any file does not answer from the others."""
        self.once(("sizes", part), lambda: self.snapshot.folder(part, read_whole=False))
        return self.once(("file", part, name), lambda: StoredFile(self.snapshot.file(part, name)))

    def read(self, name: str, part: str = LEXICON, columns: Sequence[str] | None = None) -> pa.Table:
        """A whole table."""
        return self.file(part, f"{name}.parquet").read(columns=columns).combine_chunks()

    def table(self, name: str, key: str, part: str = LEXICON) -> SortedTable:
        """A table in which to look rows up by `key`."""
        return self.once((name, key, part), lambda: SortedTable(self.file(part, f"{name}.parquet"), key))
