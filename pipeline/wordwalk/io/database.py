"""A DuckDB session that defines the relations and macros in `sql/` as queries name them."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordwalk.errors import Unavailable, UsageError
from wordwalk.io.hurry import may_wait

if TYPE_CHECKING:
    import duckdb
    import pyarrow as pa
# Macros must name their catalog to survive ATTACH, so every session uses that of walks.db.
CATALOG = "walks"
SQL_FOLDER = Path(import_module("wordwalk.sql").__path__[0])
# Any query that reads a term needs these folders and files of sql/.
TERM_SQL = ("english", "terms", "api/read_terms.sql")
# Past its limit DuckDB spills to disk, but each of its threads needs some memory that it cannot spill.
_LEAST_MEGABYTES, _THREAD_MEGABYTES = 1200, 250
_COMMENT_OR_TEXT = re.compile(r"--[^\n]*|'[^']*'")
_NAME = re.compile(r"\w+")


def literal(value: object) -> str:
    """A value as SQL text, for the places that take no bound parameter."""
    if isinstance(value, int | float):
        return f"{value!r}::double"
    return "'" + str(value).replace("'", "''") + "'"


def unglob(path: object) -> str:
    """A path that DuckDB will not take for a pattern."""
    return re.sub(r"[*?\[]", r"[\g<0>]", str(path))


def read_parquet(paths: Iterable[str]) -> str:
    """A scan of files given as SQL expressions. A folder named `a=b` is not a partition."""
    return f"read_parquet([{', '.join(paths)}], hive_partitioning = false)"


def no_rows(columns: str) -> str:
    """A query with no rows, from a list of types and names such as `int node, text name`."""
    return f"select {', '.join('null::' + column.replace(' ', ' as ') for column in columns.split(', '))} where false"


def sql_files(*places: str | Path) -> dict[str, str]:
    """The statements in folders or files of `sql/`, by the name of what each creates."""
    paths = [SQL_FOLDER / place for place in places]
    files = [file for path in paths for file in ([path] if path.suffix else sorted(path.glob("*.sql")))]
    return {file.stem: file.read_text(encoding="utf-8") for file in files}


def code_of(statement: str) -> str:
    """A statement without its comments and strings."""
    return _COMMENT_OR_TEXT.sub("", statement)


def _names_in(statement: str) -> list[str]:
    return _NAME.findall(code_of(statement))


def parquet_views(folder: Path, prefix: str = "") -> dict[str, str]:
    """A view for each Parquet file in a folder."""
    return {
        prefix + path.stem: f"create view {prefix}{path.stem} as from {read_parquet([literal(unglob(path))])}"
        for path in sorted(folder.glob("*.parquet"))
    }


class Database:
    """Runs queries, first creating whichever of `statements` they depend on. Threads may share it."""

    def __init__(self, statements: Mapping[str, str], file: Path | None = None, **variables: object) -> None:
        # A look-up that needs no SQL does not pay for these imports.
        import tempfile

        import duckdb

        self._pending = dict(statements)
        self._variables = variables
        self._lock = threading.RLock()
        self._cleanup, spill = ExitStack(), ""
        # DuckDB would spill into the current folder, which may be read-only. With no temporary folder, it never spills.
        with suppress(OSError):
            spill = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="wordwalk-"))
        self._connection = duckdb.connect(config={"temp_directory": spill})
        [(threads,)] = self._connection.execute("select current_setting('threads')").fetchall()
        limit = os.environ.get("WORDWALK_MEMORY") or f"{max(_LEAST_MEGABYTES, threads * _THREAD_MEGABYTES)}MB"
        if not re.fullmatch(r"[1-9]\d{0,5}(?:\.\d+)? ?[MG]i?B", limit, re.IGNORECASE | re.ASCII):
            raise UsageError(f"WORDWALK_MEMORY is {limit[:20]!r}. Set it to a size such as 8GB.")
        self._connection.execute(f"set memory_limit = {literal(limit)}")
        # A later DuckDB must not write a file that the oldest one which we admit cannot open.
        self._connection.execute(f"attach {literal(file or ':memory:')} as {CATALOG} (storage_version 'v2.0.0')")
        self._connection.execute("set parquet_metadata_cache = true")
        # Definitions share a cursor, under the lock, since opening one takes half as long as most of them do.
        self._defining = self._new_cursor()

    def _new_cursor(self) -> duckdb.DuckDBPyConnection:
        cursor = self._connection.cursor()
        cursor.execute(f"use {CATALOG}; set enable_progress_bar = false")
        for name, value in self._variables.items():
            cursor.execute(f"set variable {name} = ?", [value])
        return cursor

    def _cursor(self, query: str, tables: Mapping[str, pa.Table]) -> duckdb.DuckDBPyConnection:
        may_wait()
        self.define(_names_in(query))
        cursor = self._new_cursor()
        for name, table in tables.items():
            cursor.register(name, table)
        return cursor

    def define(self, names: Iterable[str]) -> None:
        """Create these relations and macros, after those that they use."""
        with self._lock, _explaining_shortages():
            for name in names:
                if (statement := self._pending.pop(name, None)) is None:
                    continue
                try:
                    self.define(_names_in(statement))
                    self._defining.execute(statement)
                except BaseException:
                    self._pending[name] = statement
                    raise

    def define_together(self, names: Iterable[str]) -> None:
        """As `define`, but in one transaction, which is much quicker in a file."""
        with self._lock, _explaining_shortages():
            self._defining.begin()
            self.define(names)
            self._defining.commit()

    def execute(self, query: str, parameters: Sequence[object] = (), **tables: pa.Table) -> duckdb.DuckDBPyConnection:
        """Run a query on a new cursor, on which each of `tables` is a relation named by its keyword."""
        with _explaining_shortages():
            return self._cursor(query, tables).execute(query, parameters)

    def rows(self, query: str, parameters: Sequence[object] = (), **tables: pa.Table) -> list[Any]:
        with _explaining_shortages():
            return self.execute(query, parameters, **tables).fetchall()

    def arrow(self, query: str, parameters: Sequence[object] = (), **tables: pa.Table) -> pa.Table:
        with _explaining_shortages():
            return self._cursor(query, tables).sql(query, params=parameters).to_arrow_table()

    def load(self, name: str, table: pa.Table) -> None:
        """Copy an Arrow table in, for every later query to use."""
        self._pending.pop(name, None)
        self.execute(f"create or replace table {name} as from loaded", loaded=table)

    def materialize(self, view: str) -> None:
        """Compute a view once, for every later query to use."""
        self.execute(f"create table _{view} as from {view}; create or replace view {view} as from _{view}")

    def save(self, query: str, file: Path, row_group_size: int = 122_880) -> None:
        self.execute(
            f"copy ({query}) to {literal(file)} "
            "(format parquet, compression zstd, compression_level 4, parquet_version v2, "
            f"row_group_size {row_group_size})"
        )

    def close(self) -> None:
        self._connection.close()
        self._cleanup.close()


@contextmanager
def _explaining_shortages() -> Iterator[None]:
    """Turn a lack of memory or of disk into an error that names the remedy."""
    import duckdb

    try:
        yield
    except (MemoryError, duckdb.IOException, duckdb.OutOfMemoryException) as error:
        cause = str(error).partition("\n")[0].removeprefix("Out of Memory Error: ").rstrip(".")
        if isinstance(error, duckdb.IOException):
            message = f"DuckDB stopped: {cause}. Free some disk space; `wordwalk info --verify` checks the warehouse."
        elif "max_temp_directory_size" in str(error):
            message = "DuckDB has no room to spill to. Free some disk space, in TMPDIR and in the warehouse."
        elif isinstance(error, duckdb.OutOfMemoryException) and " used)" in cause:
            message = f"A query ran out of the memory that it may use: {cause}. Allow more, as by WORDWALK_MEMORY=8GB."
        else:
            message = "The machine ran out of memory. Close other programs, or ask for less at a time."
        raise Unavailable(message) from None
