"""One snapshot's tables, opened as they are first needed. Each file is checked whole before its first use."""

from __future__ import annotations

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

# What pyarrow.parquet wraps. That module also imports every cloud file system, a tenth of a look-up's start.
from pyarrow._parquet import ParquetReader

from wordwalk.errors import Unavailable, WarehouseError
from wordwalk.io.hurry import may_wait
from wordwalk.warehouse.overlay import REPLACING_KEYS, OwnNodes, overlay_name, own_part
from wordwalk.warehouse.snapshot import LEXICON, USAGE, Snapshot

if TYPE_CHECKING:
    from wordwalk.io.database import Database

type Stamp = tuple[int, int, int] | None
# The views of sql/terms that the lexicon stores, each with its order.
STORED_VIEWS = {"phrase_words": "key, pos, share desc, node", "tag_contexts": "all", "derivations": "key"}
# The tables of the part `usage`, each with the size of its row groups.
USAGE_TABLES = {
    "frequencies": 122_880, "withheld_senses": 122_880, "familiarities": 245_760, "slurs_for": 2048,
    "inflections": 122_880, "plain_words": 245_760, "variants": 8192, "alternatives": 8192,
}  # fmt: skip
# Up to so many rows are quicker taken cell by cell than as slices.
_FEW_ROWS = 3
LAST_CHARACTER = chr(0x10FFFF)


def as_numpy(array: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """A view of numbers without nulls. Arrow's own `to_numpy` would import pandas, if installed."""
    if isinstance(array, pa.ChunkedArray):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    return np.from_dlpack(array)


class StoredFile:
    """A Parquet file that threads may share, and that reports damage as our own error."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        try:
            self._file = ParquetReader()
            self._file.open(pa.OSFile(str(path)), page_checksum_verification=True, pre_buffer=False)
        except (OSError, pa.ArrowException) as error:
            raise self._damaged(error) from None
        self.metadata = self._file.metadata
        self.columns = [path[0] for path in self._file.column_paths]

    def read(self, groups: Sequence[int] | None = None, columns: Sequence[str] | None = None) -> pa.Table:
        groups = range(self.metadata.num_row_groups) if groups is None else groups
        places = None if columns is None else [self.columns.index(name) for name in columns]
        try:
            with self._lock:
                return self._file.read_row_groups(groups, places, use_threads=False)
        except (OSError, pa.ArrowException) as error:
            raise self._damaged(error) from None

    def column(self, group: int, place: int) -> NDArray[Any]:
        """One row group of a column of numbers. It is the hot path of a look-up, so it does no more."""
        try:
            with self._lock:
                return np.from_dlpack(self._file.read_row_groups((group,), (place,), False).column(0).chunk(0))
        except (OSError, pa.ArrowException) as error:
            raise self._damaged(error) from None

    def _damaged(self, error: Exception) -> WarehouseError:
        return Unavailable(f"Cannot read {self._path} ({error}). Run `wordwalk build` to mend the warehouse.")


class SortedTable:
    """Finds rows by the column that a file is sorted on."""

    def __init__(self, file: StoredFile, key: str) -> None:
        self._file = file
        self._key = key
        self.columns, self._column = file.columns, file.columns.index(key)
        self._groups = range(file.metadata.num_row_groups if file.metadata.num_rows else 0)
        self._last_key = cache(self._read_last_key)
        self._group = lru_cache(maxsize=256)(self._read_group)
        self._arrays = lru_cache(maxsize=256)(lambda group: list(map(as_numpy, file.read([group]).columns)))

    def rows(self, key: str | int) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.tuples(key)]

    def tuples(self, key: str | int) -> list[tuple[Any, ...]]:
        found: list[tuple[Any, ...]] = []
        for group in self._groups[self._group_of(key) :]:
            keys, columns = self._group(group)
            if keys[first := bisect_left(keys, key)] != key:
                break
            end = bisect_right(keys, key, first)
            if end - first > _FEW_ROWS:
                found += zip(*(column[first:end].to_pylist() for column in columns), strict=True)
            else:
                found += [tuple([column[row].as_py() for column in columns]) for row in range(first, end)]
            if end < len(keys):
                break
        return found

    def cell(self, key: str, column: str) -> pa.Scalar | None:
        """One value of a key's first row, as Arrow holds it."""
        if (group := self._group_of(key)) == len(self._groups):
            return None
        keys, columns = self._group(group)
        return columns[self.columns.index(column)][row] if keys[row := bisect_left(keys, key)] == key else None

    def numbers(self, key: int) -> list[NDArray[Any]]:
        """The other columns of a key's rows, which must all be numbers, and lie in one row group or two."""
        if (group := self._group_of(key)) == len(self._groups):
            return []
        keys, *columns = self._arrays(group)
        first, end = bisect_left(keys.data, key), bisect_right(keys.data, key)
        found = [column[first:end] for column in columns]
        if end == len(keys) and group + 1 < len(self._groups):
            keys, *columns = self._arrays(group + 1)
            found = [np.append(head, tail[keys == key]) for head, tail in zip(found, columns, strict=True)]
        return found if len(found[0]) else []

    def keys_from(self, prefix: str) -> list[str]:
        """The keys that start so."""
        found: list[str] = []
        for group in self._groups[self._group_of(prefix) :]:
            keys = self._group(group)[0]
            found += keys[bisect_left(keys, prefix) : (end := bisect_left(keys, prefix + LAST_CHARACTER))]
            if end < len(keys):
                break
        return found

    def _group_of(self, key: str | int) -> int:
        return bisect_left(self._groups, key, key=self._last_key)

    def _read_last_key(self, group: int) -> Any:
        return self._file.metadata.row_group(group).column(self._column).statistics.max

    def _read_group(self, group: int) -> tuple[Sequence[Any], list[pa.Array]]:
        [batch] = self._file.read([group]).to_batches()
        keys = batch[self._key]
        searchable = keys.to_pylist() if pa.types.is_string(keys.type) else as_numpy(keys).data
        return searchable, batch.columns


class OverlaidTable:
    """A sorted table, with the rows of own terms over it."""

    def __init__(self, below: SortedTable, own: SortedTable, *, replaces: bool) -> None:
        self._below, self._own, self._replaces = below, own, replaces

    def rows(self, key: str | int) -> list[dict[str, Any]]:
        return [dict(zip(self._own.columns, row, strict=True)) for row in self.tuples(key)]

    def tuples(self, key: str | int) -> list[tuple[Any, ...]]:
        if (own := self._own.tuples(key)) and self._replaces:
            return [] if own[0][1] is None else own
        return self._below.tuples(key) + own

    def keys_from(self, prefix: str) -> list[str]:
        return self._below.keys_from(prefix) + self._own.keys_from(prefix)


def stamp(path: Path) -> Stamp:
    """What changes when a file is written or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class Store:
    def __init__(
        self,
        snapshot: Snapshot,
        open_database: Callable[[Snapshot], Database],
        store_usage: Callable[[Path, Path], object],
    ) -> None:
        self.snapshot, self._open_database, self._store_usage = snapshot, open_database, store_usage
        # The user's files that answers depend on, as they were when they were read.
        self.watched: dict[Path, Stamp] = {}
        self._made: dict[Hashable, Any] = {}
        # A lock goes when nobody holds it, or each wrong name that a caller gave would leave one.
        self._locks: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
        self._finding_lock = threading.Lock()
        self.own = own_part(snapshot.parts)
        lexicon = snapshot.part(LEXICON).facts
        self.own_nodes = OwnNodes(lexicon["nodes"], self.own.facts["terms"] if self.own else 0)
        self._synsets, self._first_own_synset = lexicon["synsets"], self.own_nodes.first_synset

    def is_synset(self, node: int) -> bool:
        return bool(node < self._synsets or node >= self._first_own_synset)

    def once[Made](self, key: Hashable, make: Callable[[], Made]) -> Made:
        """Set something up once, however many threads ask for it at the same moment."""
        if key not in self._made:
            may_wait()
            # Each thing has its own lock, since making one may start threads that ask for others.
            with self._finding_lock:
                lock = self._locks.setdefault(key, threading.RLock())
            with lock:
                if key not in self._made:
                    self._made[key] = make()
        made: Made = self._made[key]
        return made

    def shared[Made](self, kind: Callable[[Store], Made]) -> Made:
        """The one instance of something that is made from this store alone."""
        return self.once(kind, lambda: kind(self))

    @property
    def database(self) -> Database:
        """The views and macros of walks.db, but in memory, so that no lock on that file matters."""
        return self.once("database", lambda: self._open_database(self.snapshot))

    def folder(self, part: str) -> Path:
        return self.once(("folder", part), lambda: self.snapshot.folder(part))

    def file(self, part: str, name: str) -> StoredFile:
        """A part that has lost any file does not answer from the others."""
        self.once(("sizes", part), lambda: self.snapshot.folder(part, read_whole=False))
        return self.once(("file", part, name), lambda: StoredFile(self.snapshot.file(part, name)))

    def own_file(self, name: str, part: str = "") -> StoredFile | None:
        """The own terms' rows of a part's table, or with no part, a table that only they have."""
        file = f"{overlay_name(part, name)}.parquet"
        return self.file(self.own.name, file) if self.own and file in self.own.files else None

    def read(self, name: str, part: str = LEXICON, columns: Sequence[str] | None = None) -> pa.Table:
        """A whole table, followed by the rows of own terms."""
        table = self._table_file(name, part).read(columns=columns)
        if own := self.own_file(name, part):
            table = pa.concat_tables([table, own.read(columns=columns)], promote_options="default")
        return table.combine_chunks()

    def table(self, name: str, key: str, part: str = LEXICON) -> SortedTable | OverlaidTable:
        """A table in which to look rows up by `key`."""

        def make() -> SortedTable | OverlaidTable:
            table, own = SortedTable(self._table_file(name, part), key), self.own_file(name, part)
            return OverlaidTable(table, SortedTable(own, key), replaces=name in REPLACING_KEYS) if own else table

        return self.once((name, key, part), make)

    def own_table(self, name: str, key: str, part: str = "") -> SortedTable | None:
        def make() -> SortedTable | None:
            return SortedTable(file, key) if (file := self.own_file(name, part)) else None

        return self.once((SortedTable, name, part), make)

    def _table_file(self, name: str, part: str) -> StoredFile:
        if part == USAGE:
            return self.usage_file(name)
        return self._view_file(name) if name in STORED_VIEWS else self.file(part, f"{name}.parquet")

    def _view_file(self, name: str) -> StoredFile:
        """One of the views that the lexicon stores. Format 1 lacks their files, so there they are computed."""

        def computed() -> StoredFile:
            self.database.save(f"from {name} order by {STORED_VIEWS[name]}", file := self._scratch / name, 4096)
            return StoredFile(file)

        is_stored = f"{name}.parquet" in self.snapshot.part(LEXICON).files
        return self.file(LEXICON, f"{name}.parquet") if is_stored else self.once(("view", name), computed)

    def usage_file(self, name: str) -> StoredFile:
        """One of USAGE_TABLES. A warehouse that lacks it may be read-only, so there it is made anew, for SQL too."""

        def make() -> None:
            self._store_usage(self.folder(LEXICON), self._scratch)
            for table in USAGE_TABLES:
                self.database.load(table, StoredFile(self._scratch / f"{table}.parquet").read())

        if USAGE in self.snapshot.parts and f"{name}.parquet" in self.snapshot.parts[USAGE].files:
            return self.file(USAGE, f"{name}.parquet")
        self.once(USAGE, make)
        return self.once((USAGE, name), lambda: StoredFile(self._scratch / f"{name}.parquet"))

    @property
    def _scratch(self) -> Path:
        import tempfile

        return Path(self.once("scratch", lambda: tempfile.TemporaryDirectory(prefix="wordwalk-")).name)


def each_in_parallel[Made](work: Callable[[Any], Made], items: Sequence[Any]) -> list[Made]:
    """For work that mostly releases the GIL, such as decoding or a compiled loop."""
    if len(items) < 2:
        return list(map(work, items))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as pool:
        return list(pool.map(work, items))
