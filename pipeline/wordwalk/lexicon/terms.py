"""Reads terms, and finds their senses. The rules are in the `terms` table and the `read_terms` macro."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby, repeat
from operator import itemgetter

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import NoScore, NotIndexed, UnknownWord, UsageError
from wordwalk.io.collecting import without_collecting
from wordwalk.lexicon.english import PARTS_OF_SPEECH, PIECE
from wordwalk.lexicon.languages import split_language
from wordwalk.lexicon.reading import MAX_TERM_LENGTH, REASONS, Reading
from wordwalk.lexicon.units import FUNCTION_KINDS, UnitReader
from wordwalk.warehouse.snapshot import LEXICON
from wordwalk.warehouse.store import OverlaidTable, SortedTable, Store, as_numpy

_SIMPLE = re.compile(r"(?!.*\):)[ -_a-~]*")
_NARROWED = re.compile(r"#[nvar](?:#\d+)?$|%\d:|\.[nvasr]\.\d+$", re.IGNORECASE)
_SENSE = re.compile(r"%\d:|#\d+$|\.[nvasr]\.\d+$")
_EXCLUSION = re.compile(r"(?:^| )-[^ -]")
# A lone surrogate, from bytes that were not text, cannot be passed to Arrow.
_SURROGATE = re.compile("[\ud800-\udfff]")
_MARKED = re.compile("[#%.]")
# The head of a phrase counts this many times, and the words after a function word this much.
_HEAD, _TAIL = 1.3, 0.8
# A row of the table `terms` has a key, a node, its name and its share.
_Row = tuple[str, int, str, float]


def part_of_speech(tag: str) -> str:
    if (pos := PARTS_OF_SPEECH.get(str(tag).strip().lower())) is None:
        raise UsageError(f"{REASONS['tag'].format(str(tag).strip()[:20])}. Use n, v, a or r.")
    return pos


def narrowed(term: str, pos: str | None) -> str:
    """The term in one part of speech, unless it already names its own."""
    text = split_language(term)[0]
    is_open = pos and text.strip() and not _NARROWED.search(text.strip())
    return f"{text.strip()}#{pos}{term[len(text) :].strip()}" if is_open else term


def unknown(reading: Reading) -> UnknownWord:
    term = reading.term
    if reading.lacks_language:
        tag = split_language(term)[1]
        return UnknownWord(REASONS["language"].format(tag), f"Run `wordwalk language add {tag}`.")
    if reading.negated:
        return UnknownWord(REASONS["negated"].format(term), "Name what is meant, rather than what is not.")
    kind = "empty" if not term.strip(" \t\r\n_\xa0") else "long" if len(term) > MAX_TERM_LENGTH else "unknown"
    return UnknownWord(REASONS[kind].format(term))


def pair_note(first: Reading, second: Reading) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, [first.note, second.note]))) or None


def not_indexed(term: str, remedy: str) -> NoScore:
    return NotIndexed(REASONS["not_indexed"].format(term), remedy)


def suggestions(store: Store, term: str) -> list[str]:
    """Words that are spelled nearly as an unknown term is."""
    if len(term) > MAX_TERM_LENGTH or not term.isprintable() or split_language(term)[1]:
        return []
    # Of a phrase that nothing resembles, the last unknown word is the likeliest to be mistyped.
    words = re.findall(r"[^\W\d_]+", term)
    unknown_words = [word for word in words if len(words) > 1 and not store.shared(UnitReader).form(word)]
    found = (store.database.rows("from suggestions(?)", [text]) for text in [term, *unknown_words[-1:]])
    return [word for (word,) in next(filter(None, found), [])]


class Terms:
    """Reads a term by a look-up where the table alone settles it, and otherwise by the `read_terms` macro."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.read = lru_cache(maxsize=200_000)(self._read)
        self._direct = lru_cache(maxsize=200_000)(self._read_directly)
        self._entries_after = lru_cache(maxsize=100_000)(lambda word: set(self._plain_terms.keys_from(word + " ")))

    @cached_property
    def _plain_terms(self) -> SortedTable | OverlaidTable:
        """Format 1 has no table of plain terms."""
        is_stored = "plain_terms.parquet" in self._store.snapshot.part(LEXICON).files
        return self._store.table("plain_terms" if is_stored else "terms", "key")

    def _rows(self, key: str) -> list[_Row]:
        return (self._store.table("terms", "key") if _MARKED.search(key) else self._plain_terms).tuples(key)

    def read_many(self, terms: Sequence[str]) -> list[Reading]:
        """Terms that look-ups do not settle make one query."""
        with without_collecting():
            direct = {term: self._direct(term) for term in terms}
        others = [term for term, reading in direct.items() if reading is None]
        read = dict(zip(others, self._read_in_sql(others), strict=True)) if others else {}
        return [direct[term] or read[term] for term in terms]

    def key(self, term: str) -> str:
        """The `term_key` of a term. SQL is asked only where more than case and plain spaces may change."""
        if _SIMPLE.fullmatch(term):
            return _simple_key(term)
        return str(self._store.database.rows("select term_key(?)", [term.encode(errors="replace").decode()])[0][0])

    def corpus_key(self, term: str) -> str:
        """As the `corpus_key` macro: corpora and embeddings know no parts of speech."""
        return re.sub("(#[nvar])?(@en)?$", "", self.key(term), count=1)

    def entry(self, form: str) -> Reading:
        """A form as it stands in the table, with no other spelling tried and nothing composed."""
        return self._look_up(form, self.key(form))

    def _look_up(self, term: str, key: str) -> Reading:
        if not (rows := self._entry_rows(term, key)):
            return Reading(term)
        keys, nodes, names, shares = zip(*rows, strict=True)
        total = sum(shares)
        return Reading(term, keys[0], nodes, names, tuple([share / total for share in shares]))

    def _entry_rows(self, term: str, key: str) -> list[_Row]:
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
        if "@" in term and (named := split_language(term))[0] != term:
            return self._in_language(term, *named)
        if not _SIMPLE.fullmatch(term):
            return None
        first, space, _ = (key := _simple_key(term)).partition(" ")
        # Most phrases are no entry, which the entries that open with their first word show without a look-up.
        if space and key == term and key.replace(" ", "").isalpha() and key not in self._entries_after(first):
            return self._composed(term)
        reading = self._look_up(term, key)
        if not reading.nodes and (derived := self._derived(term, key)):
            return derived
        if reading.nodes or key.isalnum() or _SENSE.search(key):
            return reading
        if _EXCLUSION.search(key):
            return None
        for spelling in (key.replace("-", " "), key.replace("-", "")) if "-" in key else ():
            if (reading := self._look_up(spelling, spelling)).nodes:
                return reading._replace(term=term)
        return self._composed(term)

    def _derived(self, term: str, key: str) -> Reading | None:
        """A regular derivation that WordNet lacks."""
        form = key.partition("#")[0]
        for row in self._store.table("derivations", "key").rows(form) if form.isalpha() else ():
            if key in (form, f"{form}#{row['pos']}"):
                parts = [
                    (1 - row["share"], row["word"], row["name"]),
                    (row["share"], row["affix_word"], row["affix_name"]),
                ]
                shares, nodes, names = zip(*sorted(parts, reverse=True), strict=True)
                note = f"{form} read as {row['pattern'].format(row['name'][:-2])}"
                return Reading(term, None, nodes, names, shares, note=note)
        return None

    def _in_language(self, term: str, text: str, tag: str | None) -> Reading:
        if tag is None:
            return self.read(text)._replace(term=term)
        from wordwalk.lexicon.foreign import find_language

        if (language := find_language(self._store, tag)) is None:
            # An own term may end so, as folding@home does.
            return self.entry(term)._replace(lacks_language=True)
        return Reading(term) if _SURROGATE.search(term) else language.read(term, text, self.entry)

    def _composed(self, phrase: str) -> Reading | None:
        """The array form of `phrase_parts`, for a phrase without a negation."""
        reader, pieces = self._store.shared(UnitReader), PIECE.findall(" ".join(phrase.replace("_", " ").split()))
        if reader.negates(pieces):
            return None
        words, left_out, guesses = [], [], []
        head, is_tail, has_function_words = None, False, False
        for unit in reader.units(pieces):
            if unit.kind in FUNCTION_KINDS:
                has_function_words = True
                is_tail = is_tail or (head is not None and unit.kind != "conjunction")
                continue
            if unit.kind != "code" and not is_tail and (head is None or unit.is_noun or not head.is_noun):
                head = unit
            if unit.kind == "code" or unit.choice is None:
                left_out.append(unit.text)
                continue
            words.append((unit, unit.choice, _TAIL if is_tail else 1))
            if unit.kind == "joined":
                guesses.append(f"{unit.text} read as {unit.form.entry}")
        if head is None or head.choice is None:
            return Reading(phrase)
        note = "; ".join([f"left out: {', '.join(left_out)}", *guesses] if left_out else guesses) or None
        if len(words) == 1:
            key = head.form.entry + (f"#{head.choice.pos}" if has_function_words or head.asked_pos else "")
            return self._look_up(key, key)._replace(term=phrase, note=note)
        shares: dict[tuple[int, str], float] = {}
        for unit, choice, factor in words:
            weight = choice.weight * (_HEAD if unit is head else factor)
            for node, name, share in zip(choice.nodes, choice.names, choice.shares, strict=True):
                shares[node, name] = shares.get((node, name), 0) + share * weight
        total = sum(shares.values())
        parts, nodes, names = zip(*sorted([(-share, *named) for named, share in shares.items()]), strict=True)
        return Reading(phrase, None, nodes, names, tuple([-part / total for part in parts]), note=note)

    def _read_in_sql(self, terms: Sequence[str]) -> list[Reading]:
        usable = [term for term in terms if len(term) <= MAX_TERM_LENGTH and not _SURROGATE.search(term)]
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


def _simple_key(term: str) -> str:
    return " ".join(term.lower().replace("_", " ").split())


def _reading(term: str, rows: list[tuple[str, str | None, int, str, float, str | None]]) -> Reading:
    if not rows:
        return Reading(term)
    _, keys, nodes, names, shares, notes = zip(*rows, strict=True)
    return Reading(term, keys[0], nodes, names, shares, note=notes[0])


class Senses:
    """Which synsets a term may mean: the array form of the `term_senses` macro."""

    def __init__(self, store: Store) -> None:
        table = store.read("senses", columns=["word", "token", "synset", "count"])
        # Words and tokens are numbered in the same order, so the rows are sorted by both.
        self._words, self._tokens, self._synsets, self._counts = map(as_numpy, table.columns)
        self._is_synset, self._first_own_word = store.is_synset, store.own_nodes.first_word

    def of(self, reading: Reading) -> list[int]:
        """In order of the reading's shares, then of part of speech and sense number."""
        return list(dict.fromkeys(synset for node in reading.nodes for synset in self.of_node(node)))

    def of_node(self, node: int) -> list[int]:
        return [node] if self._is_synset(node) else list(self._synsets[self.rows(node)].tolist())

    def chances(self, node: int) -> NDArray[np.float64]:
        """How likely each sense of a node is, by its count."""
        odds = np.ones(1) if self._is_synset(node) else self._counts[self.rows(node)] + 0.1
        return np.asarray(odds / odds.sum())

    def by_chance(self, reading: Reading) -> list[tuple[int, str]]:
        """Each synset once, with the name of the node that has it, in the order of the macro `word_senses`."""
        ranked: list[tuple[float, str, int]] = []
        for node, name, share in zip(reading.nodes, reading.names, reading.shares, strict=True):
            ranked += zip((-share * self.chances(node)).tolist(), repeat(name), self.of_node(node))
        named: dict[int, str] = {}
        for _, name, synset in sorted(ranked, key=itemgetter(0, 1)):
            named.setdefault(synset, name)
        return list(named.items())

    def rows(self, node: int) -> slice:
        """Where a word's or token's senses are in the table `senses`."""
        column = self._tokens if self._tokens[0] <= node < self._first_own_word else self._words
        key = column.dtype.type(node)
        return slice(column.searchsorted(key), column.searchsorted(key, "right"))
