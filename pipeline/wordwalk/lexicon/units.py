"""Cuts a phrase or a sentence into words and entries, each with its part of speech: the array form of `phrase_units`.

Terms, queries and running text are all read here.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from wordwalk.warehouse.store import Store

FUNCTION_KINDS = frozenset(["article", "conjunction", "link", "grammar"])
_LONGEST_ENTRY = 5
# Without the grammar of a sentence a query is mostly a noun phrase, so a verb needs this much more in its favour.
_VERB_HANDICAP = 900
_MARK = re.compile(r"'.*|[\W_]+")


class Choice(NamedTuple):
    """A form in one part of speech. The view `phrase_words` says what the fields are."""

    pos: str
    tag: str
    odds: int
    weight: float
    nodes: tuple[int, ...]
    names: tuple[str, ...]
    shares: tuple[float, ...]


class Form(NamedTuple):
    key: str
    kind: str
    negates: bool
    entry: str
    # The likeliest comes first.
    choices: tuple[Choice, ...]
    # What it counts as for the tags of its neighbours, as by the macro `context_symbol`.
    symbol: str


class Unit(NamedTuple):
    """The pieces from `first` up to `end`. Only a word has a choice, and a code such as the `inch` of `5 inch`."""

    first: int
    end: int
    text: str
    kind: str
    form: Form
    choice: Choice | None
    # The part of speech that was typed after it, as in `saw#n`.
    asked_pos: str | None

    @property
    def is_noun(self) -> bool:
        """An unknown word is taken for one."""
        return self.choice is None or self.choice.pos == "n"


_MARKED, _CODE = Form("", "mark", False, "", (), ""), Form("", "code", False, "", (), "0")
_UNKNOWN = Form("", "unknown", False, "", (), "N")


class UnitReader:
    def __init__(self, store: Store) -> None:
        self._table = store.table("phrase_words", "key")
        self._odds: dict[str, dict[str, dict[str, int]]] = {"before": {}, "after": {}}
        for side, symbol, tag, odds in zip(*store.read("tag_contexts").to_pydict().values(), strict=True):
            self._odds[side].setdefault(symbol, {})[tag] = odds
        self.form = lru_cache(maxsize=300_000)(self._find_form)
        self._opens = lru_cache(maxsize=300_000)(self._may_open)
        self._sequels = lru_cache(maxsize=100_000)(self._find_sequels)
        self._piece = lru_cache(maxsize=300_000)(self._read_piece)

    def _find_form(self, text: str) -> Form | None:
        """The table has a key with capitals only where they change the reading, as in AIDS."""
        text = _unaccented(text)
        lower = text.lower()
        spellings = (text, lower, lower.replace("-", " "), lower.replace("-", ""))
        if not (rows := next(filter(None, map(self._table.tuples, dict.fromkeys(spellings))), None)):
            return None
        key, kind, negates, entry = rows[0][:4]
        choices = [
            Choice(*about, *zip(*(row[8:] for row in members), strict=True))
            for about, members in groupby(rows, itemgetter(4, 5, 6, 7))
            if about[0]
        ]
        choices.sort(key=itemgetter(2, 0), reverse=True)
        symbol = (
            "0" if kind in ("code", "size") else key if kind in FUNCTION_KINDS else choices[0].tag if choices else "N"
        )
        return Form(key, kind, negates, entry, tuple(choices), "not" if key.endswith("n't") else symbol)

    def _read_piece(self, piece: str) -> Form:
        text = piece.strip()
        form = _MARKED if _MARK.fullmatch(text) else self.form(text)
        is_word = len(text) > 1 and _unaccented(text).isalpha()
        return form or (_UNKNOWN if is_word else _CODE)

    def _may_open(self, text: str) -> bool:
        """Whether an entry may start so. With a hyphen it may be spelled otherwise."""
        return "-" in text or bool(self._table.keys_from(_unaccented(text).lower()))

    def _find_sequels(self, piece: str) -> set[str]:
        """The first letter with which an entry goes on after a piece and a space, and the first two and three."""
        opening = _unaccented(piece).lower() + " "
        threes = {key[len(opening) : len(opening) + 3] for key in self._table.keys_from(opening)}
        return threes.union(*((start[:1], start[:2]) for start in threes))

    def negates(self, pieces: Sequence[str]) -> bool:
        return any(map(attrgetter("negates"), map(self._piece, pieces)))

    def units(self, pieces: Sequence[str]) -> list[Unit]:
        """`pieces` are as `text_pieces` cuts them, each with the space before it."""
        entries = self._entries(pieces)
        found: list[tuple[int, int, Form]] = []
        asked: dict[int, str] = {}
        first = 0
        while first < len(pieces):
            end, form = entries.get(first) or (first + 1, self._piece(pieces[first]))
            if first and pieces[first][0] == "#" and form is not _MARKED:
                asked.setdefault(len(found) - 1, pieces[first][1:].lower())
            elif form is not _MARKED:
                found.append((first, end, form))
            first = end
        symbols = ["", *[form.symbol for _, _, form in found], ""]
        # An article right after a content word opens a verb's object. Only tags are in capitals.
        is_sentence = any(
            form.kind == "grammar" or form.symbol == "to" or (form.kind == "article" and before.isupper())
            for (_, _, form), before in zip(found, symbols, strict=False)
        )
        units = []
        for place, (first, end, form) in enumerate(found):
            kind, choice = form.kind, None
            if kind in ("word", "joined", "unit"):
                choice = self._likeliest(form, symbols[place], symbols[place + 2], is_sentence, asked.get(place))
            if kind in ("unit", "size"):
                kind = "code" if kind == "size" or symbols[place] == "0" else "word"
            kind = "unknown" if choice is None and kind in ("word", "joined") else kind
            units.append(Unit(first, end, "".join(pieces[first:end]).strip(), kind, form, choice, asked.get(place)))
        return units

    def _entries(self, pieces: Sequence[str]) -> dict[int, tuple[int, Form]]:
        """The entries of several pieces, by their first. Of two that overlap the longer wins, and then the later."""
        spans = []
        for first in range(len(pieces) - 1):
            text = pieces[first].strip()
            # Most pairs of words open no entry, which is known without a look-up for each pair.
            following = pieces[first + 1]
            if following[0] == " " and following.isascii() and following[1:4].lower() not in self._sequels(text):
                continue
            for end in range(first + 2, min(first + _LONGEST_ENTRY, len(pieces)) + 1) if text != "-" else ():
                text += pieces[end - 1]
                if not self._opens(text):
                    break
                if text[-1] != "-" and (form := self.form(text)) and form.kind in ("word", "joined"):
                    spans.append((end - first, form.kind != "joined", first, end, form))
        if not spans:
            return {}
        return {
            span[2]: span[3:]
            for span in spans
            if not any(rival[2] < span[3] and span[2] < rival[3] and rival[:3] > span[:3] for rival in spans)
        }

    def _likeliest(self, form: Form, before: str, after: str, is_sentence: bool, asked: str | None) -> Choice | None:
        if asked:
            return next((choice for choice in form.choices if choice.pos == asked), None)
        if len(form.choices) < 2:
            return form.choices[0] if form.choices else None
        befores, afters = self._odds["before"].get(before, {}), self._odds["after"].get(after, {})
        best, most = None, (-(10**6), "")
        for choice in form.choices:
            odds = choice.odds + befores.get(choice.tag, 0) + afters.get(choice.tag, 0)
            if (ranked := (odds - _VERB_HANDICAP * (choice.pos == "v" and not is_sentence), choice.pos)) > most:
                best, most = choice, ranked
        return best


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(part for part in unicodedata.normalize("NFD", text) if not unicodedata.combining(part))
