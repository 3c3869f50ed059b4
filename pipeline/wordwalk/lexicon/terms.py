"""Reads terms, and finds their senses. The rules are in the `terms` table and the `read_terms` macro."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import NoScore, NotIndexed, UnknownWord, UsageError
from wordwalk.lexicon.english import PARTS_OF_SPEECH
from wordwalk.warehouse.snapshot import LEXICON
from wordwalk.warehouse.store import Store, as_numpy

MAX_TERM_LENGTH = 200
# Why a term has no score, in Python and SQL alike. {} is the term.
REASONS = {
    "empty": "a term is empty",
    "long": f"a term is longer than {MAX_TERM_LENGTH} characters",
    "unknown": "unknown word: {}",
    "negated": "a negation has no score, unless it is `not` and a word with an opposite: {}",
    "tag": "no part of speech: {}",
    "not_indexed": "not indexed: {}",
    "uncounted": "not in the corpus: {}",
    "sense": "this model walks a single sense on the spot, which SQL cannot: {}",
}
# Such a term has no other spelling and no pieces, so the table's answer is final.
_PLAIN = re.compile(r"[a-z0-9#.]+")
_SIMPLE = re.compile(r"[ -'*-_a-~]*")
_NARROWED = re.compile(r"#[nvar](?:#\d+)?$|%\d:|\.[nvasr]\.\d+$", re.IGNORECASE)
_PLAIN_PHRASE = re.compile(r"[a-z0-9]+(?: [a-z0-9]+)+")
_MARKED = re.compile("[#%.]")


class WordLists(NamedTuple):
    """The views of these names in sql/english."""

    function_words: frozenset[str]
    acronyms: frozenset[str]
    negations: frozenset[str]


class Reading(NamedTuple):
    """What a term stands for: nodes with shares that sum to 1, the greatest first. None if unknown."""

    term: str
    # The entry of the terms table that it matched. None if it is unknown, or composed from its words.
    key: str | None = None
    nodes: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    shares: tuple[float, ...] = ()
    # Whether it is no entry, and denies or excludes something.
    negated: bool = False

    @classmethod
    def of_node(cls, node: int, name: str = "") -> Reading:
        return cls(name, name, (node,), (name,), (1.0,))

    @property
    def composed(self) -> bool:
        return self.key is None and bool(self.nodes)

    def __str__(self) -> str:
        names = [name.replace("_", " ") for name in self.names]
        if self.composed:
            return f"{' + '.join(names)} (composed from its words)"
        if len(names) == 1:
            return names[0]
        return " + ".join(f"{name} {share:.0%}" for name, share in zip(names, self.shares, strict=True))


def part_of_speech(tag: str) -> str:
    if (pos := PARTS_OF_SPEECH.get(str(tag).strip().lower())) is None:
        raise UsageError(f"{REASONS['tag'].format(str(tag).strip()[:20])}. Use n, v, a or r.")
    return pos


def narrowed(term: str, pos: str | None) -> str:
    """The term in one part of speech, unless it already names its own."""
    return f"{term.strip()}#{pos}" if pos and term.strip() and not _NARROWED.search(term.strip()) else term


def unknown(reading: Reading) -> UnknownWord:
    term = reading.term
    if reading.negated:
        return UnknownWord(REASONS["negated"].format(term), "Name what is meant, rather than what is not.")
    kind = "empty" if not term.strip(" \t\r\n_\xa0") else "long" if len(term) > MAX_TERM_LENGTH else "unknown"
    return UnknownWord(REASONS[kind].format(term))


def not_indexed(term: str, remedy: str) -> NoScore:
    return NotIndexed(REASONS["not_indexed"].format(term), remedy)


class Terms:
    """Reads a term by a look-up where the table alone settles it, and otherwise by the `read_terms` macro."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.read = lru_cache(maxsize=200_000)(self._read)
        self._piece = lru_cache(maxsize=200_000)(lambda word: self._entry_rows(word, word.lower()))
        self._direct = lru_cache(maxsize=200_000)(self._read_directly)

    def _rows(self, key: str) -> list[dict[str, Any]]:
        """Format 1 has no table of plain terms."""
        is_plain = not _MARKED.search(key) and "plain_terms.parquet" in self._store.snapshot.part(LEXICON).files
        return self._store.table("plain_terms" if is_plain else "terms", "key").rows(key)

    @cached_property
    def word_lists(self) -> WordLists:
        lists = (self._store.database.rows(f"from {name}") for name in WordLists._fields)
        return WordLists(*(frozenset(word for (word,) in rows) for rows in lists))

    def read_many(self, terms: Sequence[str]) -> list[Reading]:
        """Terms that look-ups do not settle make one query."""
        direct = {term: self._direct(term) for term in terms}
        others = [term for term, reading in direct.items() if reading is None]
        read = dict(zip(others, self._read_in_sql(others), strict=True)) if others else {}
        return [direct[term] or read[term] for term in terms]

    def key(self, term: str) -> str:
        """The `term_key` of a term. SQL is asked only where more than case and plain spaces may change."""
        if _SIMPLE.fullmatch(term):
            return " ".join(term.lower().replace("_", " ").split())
        return str(self._store.database.rows("select term_key(?)", [term.encode(errors="replace").decode()])[0][0])

    def corpus_key(self, term: str) -> str:
        """As the `corpus_key` macro: corpora and embeddings know no parts of speech."""
        return re.sub("#[nvar]$", "", self.key(term))

    def entry(self, form: str) -> Reading:
        """A form as it stands in the table, with no other spelling tried and nothing composed."""
        return self._look_up(form, self.key(form))

    def _look_up(self, term: str, key: str) -> Reading:
        if not (rows := self._entry_rows(term, key)):
            return Reading(term)
        total = sum(row["share"] for row in rows)
        return _reading(term, [(term, row["key"], row["node"], row["name"], row["share"] / total) for row in rows])

    def _entry_rows(self, term: str, key: str) -> list[dict[str, Any]]:
        """The table has a key with capitals only where they change the reading, as in AIDS."""
        written = key if term.islower() else " ".join(term.replace("_", " ").split())
        return (written != key and self._rows(written)) or self._rows(key)

    def _read(self, term: str) -> Reading:
        if not isinstance(term, str):
            raise UsageError(f"A term is text, not {type(term).__name__}. Pass a str such as 'dog'.")
        return self._direct(term) or self._read_in_sql([term])[0]

    def _read_directly(self, term: str) -> Reading | None:
        """The reading, where the table alone settles it."""
        if len(term) > MAX_TERM_LENGTH:
            return Reading(term)
        if not _SIMPLE.fullmatch(term):
            return None
        reading = self._look_up(term, key := self.key(term))
        if reading.nodes or _PLAIN.fullmatch(key):
            return reading
        return self._composed(term) if _PLAIN_PHRASE.fullmatch(key) else None

    def _composed(self, phrase: str) -> Reading | None:
        """A phrase as the sum of its content words, unless one of them negates."""
        function_words, acronyms, negations = self.word_lists
        words = phrase.replace("_", " ").split()
        if not negations.isdisjoint(map(str.lower, words)):
            return None
        pieces = [self._piece(word) for word in words if word.lower() not in function_words or word in acronyms]
        shares: dict[tuple[int, str], float] = {}
        for row in chain(*pieces) if all(pieces) else ():
            shares[row["node"], row["name"]] = shares.get((row["node"], row["name"]), 0) + row["share"]
        total, ranked = sum(shares.values()), sorted(shares.items(), key=lambda item: (-item[1], item[0]))
        return _reading(phrase, [(phrase, None, *named, share / total) for named, share in ranked])

    def _read_in_sql(self, terms: Sequence[str]) -> list[Reading]:
        # A lone surrogate, from bytes that were not text, cannot be passed to Arrow.
        usable = [term for term in terms if len(term) <= MAX_TERM_LENGTH and not re.search("[\ud800-\udfff]", term)]
        rows = self._store.database.rows(
            "select * exclude (composed) from read_terms('asked') order by term, share desc, node",
            asked=pa.table({"term": pa.array(usable, pa.string())}),
        )
        found = {term: _reading(term, list(term_rows)) for term, term_rows in groupby(rows, itemgetter(0))}
        phrases = pa.array([term for term in usable if not term.isalnum()], pa.string())
        query = "select term from unread where is_negated(term)"
        negated = self._store.database.rows(query, unread=pa.table({"term": phrases})) if len(phrases) else []
        for (term,) in negated:
            if (reading := found.get(term, Reading(term))).key is None:
                found[term] = reading._replace(negated=True)
        return [found.get(term) or Reading(term) for term in terms]


def _reading(term: str, rows: list[tuple[str, str | None, int, str, float]]) -> Reading:
    if not rows:
        return Reading(term)
    _, keys, nodes, names, shares = zip(*rows, strict=True)
    return Reading(term, keys[0], nodes, names, shares)


class Senses:
    """Which synsets a term may mean: the array form of the `term_senses` macro."""

    def __init__(self, store: Store) -> None:
        table = store.read("senses", columns=["word", "token", "synset"])
        # Words and tokens are numbered in the same order, so the rows are sorted by both.
        self._words, self._tokens, self._synsets = map(as_numpy, table.columns)
        self._synset_count = store.snapshot.part(LEXICON).facts["synsets"]

    def of(self, reading: Reading) -> list[int]:
        """In order of the reading's shares, then of part of speech and sense number."""
        return list(dict.fromkeys(synset for node in reading.nodes for synset in self.of_node(node)))

    def of_node(self, node: int) -> list[int]:
        if node < self._synset_count:
            return [node]
        column = self._tokens if node >= self._tokens[0] else self._words
        key = column.dtype.type(node)
        synsets: list[int] = self._synsets[column.searchsorted(key) : column.searchsorted(key, "right")].tolist()
        return synsets


class Tokens:
    """Each token's word and parts of speech. Tokens are numbered without gaps, in the order of the table."""

    def __init__(self, store: Store) -> None:
        [batch] = store.read("tokens").to_batches()
        self._first, self._words, self._pos = batch["token"][0].as_py(), batch["word"], batch["pos"]

    def word(self, token: int) -> str:
        return str(self._words[token - self._first].as_py())

    def all(self, tokens: NDArray[np.integer]) -> Iterator[str]:
        """For many tokens it pays to turn every word into Python's text once."""
        return map(self._texts.__getitem__, (tokens - self._first).tolist())

    @cached_property
    def _texts(self) -> list[str]:
        return list(self._words.to_pylist())

    def have(self, tokens: NDArray[np.integer], pos: str) -> NDArray[np.bool_]:
        """Whether each token has a part of speech."""
        having: NDArray[np.bool_] = np.array([pos in listed for listed in self._pos.to_pylist()])[tokens - self._first]
        return having

    def parts_of_speech(self, token: int | None) -> str:
        return "" if token is None else str(self._pos[token - self._first].as_py())
