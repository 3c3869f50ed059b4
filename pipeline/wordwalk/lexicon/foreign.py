"""Reads the terms of an added language. The macro `foreign_readings` does the same for the forms that are stored."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from wordwalk.errors import UsageError
from wordwalk.io.hurry import may_wait
from wordwalk.lexicon.guessing import COGNATE, KIN, NEGATION, PREFIX, Entry, Guesser, Meaning, Rules, mixed
from wordwalk.lexicon.languages import language_codes
from wordwalk.lexicon.reading import REASONS, Reading
from wordwalk.lexicon.scripts import CODE, PIECE, foreign_key, lowered
from wordwalk.warehouse.snapshot import command
from wordwalk.warehouse.store import Store

_POS_SUFFIX = re.compile("#([nvar])$", re.IGNORECASE)
# A word that no list of frequencies has tells this much in a phrase, as the rarest do.
RARE_WEIGHT = 4.0
# No longer word is guessed at.
_LONGEST_WORD = 60


def find_language(store: Store, tag: str) -> Language | None:
    code = store.once(language_codes, lambda: language_codes(store.snapshot.parts)).get(tag)
    return store.once((Language, code), lambda: Language(store, code)) if code else None


def added_language(store: Store, tag: str) -> Language:
    if (language := find_language(store, tag)) is None:
        adding = command(store.snapshot.root, "language", "add", tag)
        raise UsageError(f"{REASONS['language'].format(tag)}. Run {adding}.")
    return language


def rules_of(rows: Sequence[tuple[str, str, str, int]]) -> Rules:
    """For each kind of rule and each ending or prefix, what it becomes and how many pairs of words show that."""
    rules: dict[str, dict[str, list[tuple[str, int]]]] = {kind: {} for kind in (KIN, COGNATE, PREFIX, NEGATION)}
    for kind, affix, other, count in rows:
        rules[kind].setdefault(affix, []).append((other, count))
    return rules


class Language:
    def __init__(self, store: Store, code: str) -> None:
        self.code, self.part, self._store = code, f"words-{code}", store
        self._terms = store.table("terms", "key", self.part)
        self._word = lru_cache(maxsize=100_000)(self._read_word)

    @cached_property
    def grammar(self) -> dict[str, bool]:
        """Each function word, and whether it negates."""
        return dict(zip(*self._store.read("grammar", self.part, ["key", "negates"]).to_pydict().values(), strict=True))

    @cached_property
    def _guesser(self) -> Guesser:
        keys = self._store.read("keys", self.part)["key"].to_pylist()
        rules = rules_of(
            list(
                zip(
                    *self._store.read("rules", self.part, ["kind", "affix", "other", "count"]).to_pydict().values(),
                    strict=True,
                )
            )
        )
        return Guesser(self._store, self.code, keys, lambda key: self._stored(key)[0], rules, self.grammar)

    def _stored(self, text: str, pos: str | None = None) -> tuple[Entry | None, float]:
        """A text as it is written, or else in lower case, and how much it tells in a phrase."""
        for key in dict.fromkeys([text, lowered(text)]):
            if rows := [row for row in self._terms.tuples(key) if pos in (None, row[3])]:
                word, composed, note, weight = rows[0][5:9]
                return Entry(word, [Meaning(*row[1:5]) for row in rows], composed, note), weight
        return None, RARE_WEIGHT

    def _read_word(self, text: str) -> tuple[Entry | None, float]:
        if (stored := self._stored(text))[0] or len(text) > _LONGEST_WORD or CODE.fullmatch(text):
            return stored
        may_wait()
        return self._guesser.read(foreign_key(lowered(text))), RARE_WEIGHT

    def read(self, term: str, text: str, english: Callable[[str], Reading]) -> Reading:
        """`text` is the term without its language, and `english` looks up an entry of English or an own term."""
        written = foreign_key(text)
        pos = found[1].lower() if (found := _POS_SUFFIX.search(written)) else None
        written = _POS_SUFFIX.sub("", written).strip()
        if self._store.own:
            own = english(f"{written}@{self.code}" + f"#{pos}" * bool(pos))
            # English keys have no accents, but an own term's name keeps them.
            if own.nodes and own.names[0].partition("#")[0].replace("_", " ") == f"{lowered(written)}@{self.code}":
                return own._replace(term=term, key=f"{written}@{self.code}")
        entry, pieces = self._stored(written, pos)[0], PIECE.findall(written)
        if entry is None and pieces == [written]:
            entry = _in_pos(self._word(written)[0], pos)
        elif entry is None:
            entry = self._as_one_entry(pieces, pos)
            if entry is None and len(pieces) > 1 and not pos and (shared := english(written)).nodes:
                return shared._replace(term=term, key=f"{written}@{self.code}", note=f"{written} read as English")
            if entry is None and any(self.grammar.get(lowered(piece)) for piece in pieces):
                return Reading(term, negated=True)
            entry = entry or self._composed(pieces, pos)
        if entry is None:
            return Reading(term)
        nodes, names, _, shares = zip(*entry.meanings, strict=True)
        total, key = sum(shares), None if entry.composed else f"{entry.word}@{self.code}"
        return Reading(term, key, nodes, names, tuple([share / total for share in shares]), note=entry.note)

    def _is_content(self, piece: str) -> bool:
        return lowered(piece) not in self.grammar and not CODE.fullmatch(piece)

    def _as_one_entry(self, pieces: Sequence[str], pos: str | None) -> Entry | None:
        """A listed phrase whose words are inflected, or a listed word that was written apart."""
        entries = (self._word(piece)[0] if self._is_content(piece) else None for piece in pieces)
        base_forms = " ".join(entry.word if entry else piece for entry, piece in zip(entries, pieces, strict=True))
        found = (self._stored(lowered(key), pos)[0] for key in (base_forms, "".join(pieces)))
        return next((entry for entry in found if entry and not entry.note), None)

    def _composed(self, pieces: Sequence[str], pos: str | None) -> Entry | None:
        read = {place: self._word(piece) for place, piece in enumerate(pieces) if self._is_content(piece)}
        words = {place: (entry, weight) for place, (entry, weight) in read.items() if entry}
        # A phrase that is mostly unknown is likely a name, and no guide to its meaning.
        if not words or 2 * len(words) < len(read):
            return None
        left_out = [
            piece for place, piece in enumerate(pieces) if place not in words and lowered(piece) not in self.grammar
        ]
        notes = [f"left out: {', '.join(left_out)}" * bool(left_out), *(entry.note for entry, _ in words.values())]
        [(first, _), *others], note = words.values(), "; ".join(filter(None, notes)) or None
        if not others:
            return _in_pos(first._replace(note=note), pos)
        return Entry("", mixed((entry.meanings, weight) for entry, weight in words.values()), True, note)


def _in_pos(entry: Entry | None, pos: str | None) -> Entry | None:
    meanings = [meaning for meaning in entry.meanings if pos in (None, meaning.pos)] if entry else []
    return entry._replace(meanings=meanings) if entry and meanings else None
