"""Learns from a language's own words what its endings and prefixes do, for lexicon/guessing.py."""

from collections import Counter
from collections.abc import Iterable, Iterator

from wordwalk.io.database import Database
from wordwalk.lexicon.guessing import COGNATE, KIN, LONGEST_ENDING, NEGATION, PREFIX
from wordwalk.lexicon.scripts import common_start, size, skeletons

# A rule must be shown by so many pairs of words.
_LEAST = {KIN: 2, COGNATE: 3, PREFIX: 2, NEGATION: 5}
_LONGEST_PREFIX = 4


def learned_rules(database: Database) -> list[tuple[str, str, str, int]]:
    """The kind of each rule, the ending or prefix that it takes off, the ending that it puts on, and its count."""
    counts = Counter[tuple[str, str, str]]()
    for word, other, is_opposite in database.rows("from related_words"):
        prefix = word.removesuffix(other)
        if prefix != word and size(prefix) <= _LONGEST_PREFIX and size(other) > 3:
            # A single letter, as the Greek a-, opens too many other words.
            counts[NEGATION if is_opposite else PREFIX, prefix, ""] += not is_opposite or size(prefix) > 1
        elif not is_opposite:
            counts.update(_endings(KIN, word, other, 3))
    foreign, english = (skeletons(column.to_pylist()) for column in database.arrow("from translations").columns)
    for word, other in {pair for pair in zip(foreign, english, strict=True) if pair[0][:4] == pair[1][:4]}:
        counts.update(_endings(COGNATE, word, other, 4))
    return sorted((*rule, count) for rule, count in counts.items() if count >= _LEAST[rule[0]])


def _endings(kind: str, word: str, other: str, stem: int) -> Iterator[tuple[str, str, str]]:
    """How two words end after their common start, and after all but its last letter."""
    common = len(common_start(word, other))
    cuts: Iterable[int] = (cut for cut in (common, common - 1) if cut > 0 and size(word[:cut]) >= stem)
    return ((kind, word[cut:], other[cut:]) for cut in cuts if max(len(word), len(other)) - cut <= LONGEST_ENDING)
