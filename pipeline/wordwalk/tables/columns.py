"""Finds a table's header, and the columns that hold its terms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from wordwalk.errors import InputError
from wordwalk.tables.rows import is_filled

NUMBER = re.compile(r"[-+−]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?%?")
_POS = re.compile(r"[nvarsj]|noun|verb|adj|adjective|adv|adverb", re.IGNORECASE)
_ID_NAME = re.compile(r"|(?:pair|row|item|query|product|user|doc|record)?(?:id|nr|num|idx)|uuid|sku|unnamed0")
_TERM_NAME = re.compile(r"(?:w|word|term|text|lemma|token|item|concept|col|column|query)(?:\d|[ab]|one|two)")
# Words, but two of them atop a table are far likelier to be its header than its first pair.
_HEADINGS = {
    "query",
    "product",
    "source",
    "target",
    "term",
    "word",
    "keyword",
    "candidate",
    "cue",
    "response",
}
Cells = Sequence[Any]


def plain(name: object) -> str:
    """A heading without case, spaces or punctuation, so that `# Word 1` is word1."""
    return re.sub(r"[\W_]", "", "" if name is None else str(name).lower())


def find_header(rows: Sequence[Cells], wanted: Sequence[str] | None) -> tuple[int, bool]:
    """The row at which the table starts, below any titles, and whether that row is a header."""
    named = {plain(name) for name in wanted or ("word1", "word2")}
    for place, cells in enumerate(rows):
        if named <= set(map(plain, cells)) and not any(name.isdigit() for name in named):
            return place, True
    filled = [sum(map(is_filled, cells)) for cells in rows]
    usual = max(Counter(filled).most_common(1)[0][0], 2)

    def is_title(place: int) -> bool:
        comment = str(rows[place][0]).startswith("# ")
        # A lone word beside an empty cell is a pair that lacks a term.
        lone = filled[place] == 1 and (len(rows[place]) == 1 or " " in "".join(map(str, rows[place])).strip())
        return comment or lone or (filled[place] < usual and _is_header(rows[place + 1 :]))

    start = next((place for place in range(len(rows)) if not is_title(place)), 0)
    return start, _is_header(rows[start:])


def _is_header(rows: Sequence[Cells]) -> bool:
    if not rows:
        return False
    names = [plain(cell) for cell in rows[0] if is_filled(cell)]
    headings = [name for name in names if name in _HEADINGS or _TERM_NAME.fullmatch(name) or name == "id"]
    if len(headings) > 1 or (len(names) > 2 and "id" in names[:1]) or names in (["a", "b"], ["x", "y"]):
        return True
    return len(rows[0]) > 2 and any(
        is_filled(cell) and not NUMBER.fullmatch(str(cell).strip()) and holds(NUMBER, column(rows[1:], place), 1)
        for place, cell in enumerate(rows[0])
    )


def column(rows: Sequence[Cells], place: int) -> list[str]:
    """The filled cells of a column."""
    return [str(cells[place]).strip() for cells in rows if place < len(cells) and is_filled(cells[place])]


def holds(pattern: re.Pattern[str], cells: Sequence[str], share: float = 0.7) -> bool:
    return bool(cells) and sum(pattern.fullmatch(cell) is not None for cell in cells) >= share * len(cells)


def named_columns(names: Sequence[str], wanted: Sequence[str], source: str) -> list[int]:
    """The places of columns given by name, or by number from 1."""
    places = []
    for name in wanted:
        found = [place for place, own in enumerate(names) if own == name]
        found = found or [place for place, own in enumerate(names) if plain(own) == plain(name)]
        if not found and name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(names):
            found = [int(name) - 1]
        if len(found) != 1:
            problem = "several columns named" if found else "no column"
            raise InputError(
                f"{source} has {problem} {name}. Give --columns two names or numbers of: {_listed(names)}."
            )
        places += found
    return places


def term_columns(names: Sequence[str], rows: Sequence[Cells], source: str) -> list[int]:
    """word1 and word2, or else the only two columns of words."""
    if {"word1", "word2"} <= set(map(plain, names)):
        return named_columns(names, ["word1", "word2"], source)
    places = [place for place, name in enumerate(names) if not _ID_NAME.fullmatch(plain(name))]
    if len(names) > 2:
        numbered = [
            place for place in places if _TERM_NAME.fullmatch(plain(names[place])) and "column" not in names[place]
        ]
        places = numbered if len(numbered) == 2 else [place for place in places if _holds_words(column(rows, place))]
    if len(places) != 2:
        raise InputError(
            f"Which two columns of {source} hold the words is not evident. "
            f"Name them word1 and word2, or give --columns two names or numbers of: {_listed(names)}."
        )
    return places


def pos_columns(names: Sequence[str], rows: Sequence[Cells]) -> list[int | None]:
    """For each term, the column that gives its part of speech: pos1 and pos2, or one pos for both."""
    places = {plain(name): place for place, name in enumerate(names)}
    shared = places["pos"] if "pos" in places and holds(_POS, column(rows, places["pos"])) else None
    return [places.get("pos1", shared), places.get("pos2", shared)]


def is_pos_column(cells: Sequence[str]) -> bool:
    return holds(_POS, cells, 1)


def _holds_words(cells: Sequence[str]) -> bool:
    code = re.compile(r"[^#%]*\d[^#%]*(?<!\.[nvasr]\.\d\d)")
    return bool(cells) and not holds(code, cells) and not is_pos_column(cells)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:30])
