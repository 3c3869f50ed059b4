"""Finds a table's header, and the columns that hold its terms."""

import re
from collections.abc import Sequence
from typing import Any

from wordwalk.errors import InputError
from wordwalk.io.progress import note
from wordwalk.lexicon.english import PARTS_OF_SPEECH
from wordwalk.tables.delimited import is_filled

TAG_COLUMNS = ("pos", "pos1", "pos2", "lang1", "lang2")
NUMBER = re.compile(r"[-+−]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?%?")
_POS = re.compile("|".join(PARTS_OF_SPEECH), re.IGNORECASE)
_ID_NAME = re.compile(r"|(?:pair|row|item|query|product|user|doc|record)?(?:id|nr|num|idx)|uuid|sku|unnamed0")
_TERM_NAME = re.compile(r"(?:w|word|term|text|lemma|token|item|concept|synonym|col|column|query)(?:\d|[ab]|one|two)")
# These are words, but two of them atop a table are far likelier to be its header than its first pair.
_HEADINGS = {
    "query", "product", "source", "target", "term", "word", "keyword", "candidate", "cue", "response", "headword",
    "synonym", "synonyms",
}  # fmt: skip
# People write these in a column of numbers where they have no number.
_PLACEHOLDER = re.compile(r"\W*|#\S+|\\N|n[./]?[ad]\.?|nan|null|nil|none|missing|unknown|tb[acd]", re.IGNORECASE)
_NUMBER_NAME = re.compile(
    r".*(?:score|rating|similarity|relatedness|human|gold|label|weight|price|count|freq|clicks|rank|value|mean).*"
    r"|sim|rel|n|qty|quantity|amount|total|cost|year|index|distance|relevance|grade|votes|views"
)
# `wordwalk pairs` adds columns with these names.
_ADDED = re.compile(r"(?:\w+_score|\w+_source|reason|note)(?:_\d+)?")
_Cells = Sequence[Any]


def plain(name: object) -> str:
    """A heading without case, spaces or punctuation, so that `# Word 1` is word1."""
    return re.sub(r"[\W_]", "", "" if name is None else str(name).lower())


def unused_name(name: str, taken: Sequence[str]) -> str:
    """The name, numbered if a column has it already. Excel and SQL do not tell names apart by their case."""
    lowered = {other.lower() for other in taken}
    candidates = (name if number == 1 else f"{name}_{number}" for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate.lower() not in lowered)


def header_rank(cells: _Cells, wanted: Sequence[str] | None) -> int:
    """How surely a row heads columns of terms: 2 if it has the `wanted` names, 1 if it has usual ones, or else 0."""
    named, names = {plain(name) for name in wanted or ("word1", "word2")}, [plain(cell) for cell in cells]
    if named <= set(names) and not any(name.isdigit() for name in named):
        return 2
    return int(sum(name in _HEADINGS or bool(_TERM_NAME.fullmatch(name)) for name in names) > 1)


def find_header(rows: Sequence[_Cells], wanted: Sequence[str] | None, rated: bool) -> tuple[int, bool]:
    """The row at which the table starts, below any titles, and whether that row is a header.

    A row that may be a pair is kept as one. In a `rated` table, only a row with a number may be.
    """
    for place, cells in enumerate(rows):
        if header_rank(cells, wanted) == 2:
            return place, True
    fill_counts = [0 if cells[0].startswith("# ") else sum(map(is_filled, cells)) for cells in rows]
    # A header fills more cells than any title above it.
    candidates = [place for place, count in enumerate(fill_counts) if count > max([1, *fill_counts[:place]])]
    if headers := [place for place in candidates if _is_header(rows[place:])]:
        return headers[-1], True
    labelled = [place for place in candidates if _number_labels(rows[place:])]
    if labelled and rated:
        return labelled[-1], True
    if labelled:
        note("The first row is scored as a pair. If it is a header, give --columns the names of two of its cells.")

    def is_title(place: int) -> bool:
        # Beside an empty cell, a lone phrase is a pair that lacks a term.
        is_lone = fill_counts[place] == 1 and (rated or len(rows[place]) == 1)
        return not fill_counts[place] or (is_lone and not re.fullmatch(r"[\w#.'-]+", "".join(rows[place]).strip()))

    return next((place for place in range(len(rows)) if not is_title(place)), 0), False


def without_placeholders(cells: Sequence[str]) -> list[str]:
    """The cells that are no placeholder, such as NA."""
    return [cell for cell in cells if not _PLACEHOLDER.fullmatch(cell)]


def column(rows: Sequence[_Cells], place: int) -> list[str]:
    """The filled cells of a column."""
    return [str(cells[place]).strip() for cells in rows if place < len(cells) and is_filled(cells[place])]


def holds(pattern: re.Pattern[str], cells: Sequence[str], share: float = 0.7) -> bool:
    return bool(cells) and sum(pattern.fullmatch(cell) is not None for cell in cells) >= share * len(cells)


def named_columns(names: Sequence[str], wanted: Sequence[str], source: str) -> list[int]:
    """The places of columns given by name, or by number from 1."""
    places = []
    for name in wanted:
        matches = [place for place, heading in enumerate(names) if heading == name]
        matches = matches or [place for place, heading in enumerate(names) if plain(heading) == plain(name)]
        if not matches and name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(names):
            matches = [int(name) - 1]
        if len(matches) != 1:
            problem = "several columns named" if matches else "no column"
            raise InputError(
                f"{source} has {problem} {name}. Give --columns two names or numbers of: {_listed(names)}."
            )
        places += matches
    return places


def term_columns(names: Sequence[str], rows: Sequence[_Cells], source: str) -> list[int]:
    """The places of word1 and word2, or else of the only two columns of words."""
    if {"word1", "word2"} <= set(map(plain, names)):
        return named_columns(names, ["word1", "word2"], source)
    places = [
        place
        for place, name in enumerate(names)
        if not _ID_NAME.fullmatch(plain(name)) and plain(name) not in ("lang1", "lang2")
    ]
    if _was_scored(names):
        places = [place for place in places if not _ADDED.fullmatch(names[place])]
    if len(names) > 2:
        usual = [
            place for place in places if _TERM_NAME.fullmatch(plain(names[place])) and "column" not in names[place]
        ]
        places = usual if len(usual) == 2 else [place for place in places if _holds_words(column(rows, place))]
    if len(places) > 2:
        # Gaps such as NA can make a column of numbers pass for words.
        places = [place for place in places if _holds_words(without_placeholders(column(rows, place)), 0.5)]
    if len(places) != 2:
        raise InputError(
            f"Which two columns of {source} hold the words is not evident. "
            f"Name them word1 and word2, or give --columns two names or numbers of: {_listed(names)}."
        )
    return places


def tag_columns(names: Sequence[str], terms: Sequence[int]) -> dict[str, int]:
    """The places of TAG_COLUMNS. Those with a number go with word1 and word2, in whichever order those are taken."""
    is_swapped = [plain(names[place]) for place in terms] == ["word2", "word1"]
    swapped = {"pos1": "pos2", "pos2": "pos1", "lang1": "lang2", "lang2": "lang1"} if is_swapped else {}
    places = {plain(name): place for place, name in enumerate(names) if place not in terms}
    return {swapped.get(name, name): places[name] for name in TAG_COLUMNS if name in places}


def is_pos_column(cells: Sequence[str]) -> bool:
    return holds(_POS, cells, 1)


def _is_header(rows: Sequence[_Cells]) -> bool:
    cells = [cell.strip() for cell in rows[0] if is_filled(cell)]
    names, labels = [plain(cell) for cell in cells], _number_labels(rows)
    is_numbered = any(name[:-1].isalpha() and name[-1] == "1" and f"{name[:-1]}2" in names for name in names)
    if header_rank(cells, None) or _was_scored(cells) or names in (["a", "b"], ["x", "y"]):
        return True
    if "id" in names and (any(map(_HEADINGS.__contains__, names)) or (len(names) > 2 and names[0] == "id")):
        return True
    is_capitalised = all(cell[0].isupper() for cell in cells) and "".join(map("".join, rows[1:5])).islower()
    is_named = any(name in _HEADINGS or _ID_NAME.fullmatch(name) for name in names) or is_numbered or is_capitalised
    return len(labels) > 1 or any(is_named or _NUMBER_NAME.fullmatch(label) for label in labels)


def _number_labels(rows: Sequence[_Cells]) -> set[str]:
    """The first row's words that stand above columns of numbers."""
    return {
        plain(cell)
        for place, cell in enumerate(rows[0])
        if len(rows[0]) > 2 and without_placeholders([cell.strip()]) and re.match(r"\W*[^\W\d]", cell)
        if holds(NUMBER, without_placeholders(column(rows[1:], place)), 1)
    }


def _was_scored(names: Sequence[str]) -> bool:
    return "reason" in names and any(name.endswith("_score") for name in names)


def _holds_words(cells: Sequence[str], most_codes: float = 0.7) -> bool:
    code = re.compile(r"[^#%]*\d[^#%]*(?<!\.[nvasr]\.\d\d)")
    return bool(cells) and not holds(code, cells, most_codes) and not is_pos_column(cells)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:30])
