"""What running text needs of the lexicon: which words a form may be, and their senses."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from wordwalk.lexicon.units import FUNCTION_KINDS, Choice, UnitReader
from wordwalk.warehouse.store import Store, as_numpy


class Word(NamedTuple):
    """A TokenPOS that a form may be, and roughly how often the form is that."""

    node: int
    lemma: str
    pos: str
    frequency: float


class Entry(NamedTuple):
    """One sense of one word."""

    row: int
    node: int
    synset: int
    number: int
    tagged: int


# A sense's entry with its probability. The likeliest comes first.
type Ranking = list[tuple[Entry, float]]


def ranking_of(entries: Sequence[Entry], scores: Sequence[float]) -> Ranking:
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    whole = sum(odds)
    return sorted(zip(entries, [odd / whole for odd in odds], strict=True), key=itemgetter(1), reverse=True)


class Description(NamedTuple):
    lemma: str
    pos: str
    synset: str
    sense_key: str
    gloss: str


class Dictionary:
    def __init__(self, store: Store) -> None:
        self.reader = store.shared(UnitReader)
        [senses] = store.read("senses").to_batches()
        [synsets] = store.read("synsets", columns=["name", "definition", "lemmas", "synset"]).to_batches()
        self._texts = senses["lemma"], senses["pos"], senses["sense_key"], *synsets.columns[:2]
        self._lemmas, self._synsets = synsets["lemmas"], as_numpy(synsets["synset"]).data
        self._words, self._synset_ids, self._numbers, self._counts = (
            as_numpy(senses[name]) for name in ("word", "synset", "sense_number", "count")
        )
        self.words = lru_cache(maxsize=300_000)(self._find_words)
        self.words_of = lru_cache(maxsize=300_000)(self._words_of)
        self.entries = lru_cache(maxsize=100_000)(self._find_entries)
        self.describe = lru_cache(maxsize=100_000)(self._describe)

    def _find_words(self, form: str, pos: str = "nvar") -> tuple[Word, ...]:
        """What a form may be in these parts of speech, the likeliest first."""
        found = self.reader.form(form)
        choices = found.choices if found and found.kind != "joined" else ()
        return tuple(word for choice in choices if choice.pos in pos for word in self.words_of(choice))

    def is_function(self, form: str) -> bool:
        return (found := self.reader.form(form)) is not None and found.kind in FUNCTION_KINDS

    @staticmethod
    def _words_of(choice: Choice) -> tuple[Word, ...]:
        return tuple(
            Word(node, name.partition("#")[0], choice.pos, share * math.exp(choice.odds / 100))
            for node, name, share in zip(choice.nodes, choice.names, choice.shares, strict=True)
        )

    def _find_entries(self, node: int) -> tuple[Entry, ...]:
        rows = range(*self._words.searchsorted(np.array([node, node + 1], self._words.dtype)))
        return tuple(
            Entry(row, node, int(self._synset_ids[row]), int(self._numbers[row]), int(self._counts[row]))
            for row in rows
        )

    def _row_of(self, synset: int) -> int:
        """WordNet's synsets are numbered as their rows are. Own synsets follow, with gaps."""
        return synset if synset < len(self._synsets) else bisect_left(self._synsets, synset)

    def lemmas(self, synset: int) -> list[str]:
        return list(self._lemmas[self._row_of(synset)].as_py())

    def _describe(self, entry: Entry) -> Description:
        lemma, pos, key, name, gloss = self._texts
        row, synset = entry.row, self._row_of(entry.synset)
        return Description(
            lemma[row].as_py(), pos[row].as_py(), name[synset].as_py(), key[row].as_py(), gloss[synset].as_py()
        )
