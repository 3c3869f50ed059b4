"""One snapshot's tables, opened as they are first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from wordwalk.warehouse.parts import LEXICON
from wordwalk.warehouse.reading import SortedTable, StoredFile
from wordwalk.warehouse.snapshot import Snapshot

if TYPE_CHECKING:
    import pyarrow as pa

    from wordwalk.database import Database


class Store:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.folder = cache(snapshot.folder)
        self.table = cache(self._open_table)

    @cached_property
    def database(self) -> Database:
        """The views and macros of walks.db, but in memory, so that no lock on that file matters."""
        from wordwalk.database import Database
        from wordwalk.warehouse.catalog import catalog_statements

        self.folder(LEXICON)
        return Database(catalog_statements(self.snapshot))

    def read(self, name: str, part: str = LEXICON, columns: Sequence[str] | None = None) -> pa.Table:
        """A whole table."""
        return StoredFile(self.folder(part) / f"{name}.parquet").read(columns=columns).combine_chunks()

    def _open_table(self, name: str, key: str, part: str = LEXICON) -> SortedTable:
        return SortedTable(self.folder(part) / f"{name}.parquet", key)
