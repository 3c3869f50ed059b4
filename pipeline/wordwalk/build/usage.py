"""How words are used: how often, how familiar they are, how else they are written, and which are offensive."""

from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.build.wordnets import FILE_SUFFIXES, WordNet, open_wordnet
from wordwalk.errors import InputError
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.lexicon.filter_list import filter_list
from wordwalk.lexicon.frequencies import form_frequencies
from wordwalk.warehouse.store import USAGE_TABLES

USAGE_SQL = ("build/usage", "search/sense_shares.sql", "search/suits_analyzers.sql")
# These are NLTK's names for the editions after 3.0.
_LATER_WORDNETS = ("wordnet31", "wordnet2021", "wordnet2022", "english_wordnet")


def usage_sources() -> dict[str, Any]:
    """What decides the tables, besides the lexicon and the code."""
    versions = {package: metadata.version(package) for package in ("profy-filter", "wordfreq")}
    return versions | {name: wordnet.checksum for name, wordnet in _later_wordnets()}


def store_usage(lexicon: Path, folder: Path) -> dict[str, Any]:
    """Write the tables to `folder`, and return their numbers of rows for the manifest."""
    from wordfreq import zipf_frequency

    statements = parquet_views(lexicon) | sql_files(*USAGE_SQL, "english/offence", "build/princeton/later_marks.sql")
    with closing(Database(sql_files(*TERM_SQL) | statements)) as database:
        tokens, words = database.arrow("select token, word from tokens").columns
        zipf = pa.array([zipf_frequency(word, "en") for word in words.to_pylist()], pa.float64())
        database.load("frequencies", pa.table({"token": tokens, "zipf": zipf}))
        grades = filter_list()
        database.load("form_frequencies", form_frequencies())
        database.load("filter_list", pa.table({"entry": list(grades), "grade": list(grades.values())}))
        database.load("later_lines", _later_lines())
        for name in USAGE_TABLES:
            database.save(f"from {name} order by all", folder / f"{name}.parquet", USAGE_TABLES[name])
        return {name: database.rows(f"select count(*) from {name}")[0][0] for name in USAGE_TABLES}


def _later_wordnets() -> Iterator[tuple[str, WordNet]]:
    """The first whole copy of each edition on NLTK's data path. They only add marks, so a broken one is passed over."""
    import nltk

    for name in _LATER_WORDNETS:
        for path in (Path(root, "corpora", file) for root in nltk.data.path for file in (name, f"{name}.zip")):
            with suppress(InputError, OSError):
                yield name, open_wordnet(path)
                break


def _later_lines() -> pa.Table:
    """The editions' synsets and sense keys, as text. Parsing them whole would take seconds each, for a few marks."""
    files = ["index.sense", *(f"data.{suffix}" for suffix in FILE_SUFFIXES.values())]
    rows = [
        {"edition": name, "file": file, "lines": wordnet.files[file].decode(errors="replace").splitlines()}
        for name, wordnet in _later_wordnets()
        for file in files
    ]
    schema = pa.schema({"edition": pa.string(), "file": pa.string(), "lines": pa.list_(pa.string())})
    return pa.Table.from_pylist(rows, schema)
