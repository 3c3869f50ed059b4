"""Information content from a user's file: an ic-*.dat, or any text."""

from __future__ import annotations

import re
import tempfile
import unicodedata
import uuid
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import duckdb
import pyarrow as pa

from wordwalk.database import Database
from wordwalk.errors import InputError
from wordwalk.files import open_text
from wordwalk.quoting import literal, unglob

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def load_information(database: Database, path: Path) -> str:
    """Make a table (synset, information), and return its name."""
    name = f"information_{uuid.uuid4().hex}"
    with open_text(path) as text:
        first = next((line for line in text if line.strip()), "")
        lines = chain([first], text)
        if first.lstrip().startswith("wnver::") or path.name.lower().endswith((".dat", ".dat.gz")):
            _load_standard(database, name, path, lines)
            return name
        # macOS stores an accent apart from its letter, where it would end the word.
        counts = Counter(word for line in lines for word in _WORD.findall(unicodedata.normalize("NFC", line).lower()))
    words = pa.table({"term": pa.array(counts, pa.string()), "count": pa.array(counts.values(), pa.int64())})
    if not database.rows("from read_terms('_words') limit 1", _words=words):
        raise InputError(f"{path} has no word that WordNet knows. Give --ic English text, or an ic-*.dat file.")
    database.execute(f"create table {name} as from text_information('_words')", _words=words)
    return name


def _load_standard(database: Database, name: str, path: Path, lines: Iterable[str]) -> None:
    try:
        # The macro reads only UTF-8, with single spaces and LF.
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "ic.dat")
            copy.write_bytes("\n".join(" ".join(line.split()) for line in lines).encode())
            database.execute(f"create table {name} as from file_information({literal(unglob(copy))})")
    except (duckdb.InvalidInputException, duckdb.ConversionException, duckdb.OutOfRangeException) as error:
        problem = str(error).partition(": ")[2].splitlines()[0]
        raise InputError(
            f"Cannot use {path}: {problem}. The stock files fit Princeton's 3.0, as NLTK has it, but not "
            "Debian's copy, whose offsets differ. Build with that --wordnet, or give --ic a text."
        ) from None
