"""What running text needs of the lexicon: which words a form may be, its phrases, and their senses."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from wordwalk.lexicon.terms import Terms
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


class Description(NamedTuple):
    lemma: str
    pos: str
    synset: str
    sense_key: str
    gloss: str


class Dictionary:
    def __init__(self, store: Store) -> None:
        self._entry = lru_cache(maxsize=1000)(store.shared(Terms).entry)
        self.function_words, self.acronyms, _ = store.shared(Terms).word_lists
        [self._senses] = store.read("senses").to_batches()
        [self._synsets] = store.read("synsets", columns=["name", "definition"]).to_batches()
        self._words, self._synset_ids, self._numbers, self._counts = (
            as_numpy(self._senses[name]) for name in ("word", "synset", "sense_number", "count")
        )
        forms = store.read("forms", columns=["form"])["form"]
        self.phrases = frozenset(forms.filter(pc.match_substring(forms, " ")).to_pylist())
        self.words = lru_cache(maxsize=300_000)(self._find_words)
        self.entries = lru_cache(maxsize=100_000)(self._find_entries)
        self.describe = lru_cache(maxsize=100_000)(self._describe)

    def _find_words(self, form: str, pos: str) -> tuple[Word, ...]:
        # Most forms that are not ASCII are no English, and one look-up rules out all four parts of speech.
        if not form.isascii() and not self._entry(form).nodes:
            return ()
        reading = self._entry(f"{form}#{pos}")
        words = []
        for node, name in zip(reading.nodes, reading.names, strict=True):
            lemma = name.partition("#")[0]
            count = sum(entry.tagged for entry in self.entries(node))
            # An inflected form accounts for a part of its word's count.
            share = 1 if lemma.replace("_", " ") == form.lower() else 0.25
            words.append(Word(node, lemma, pos, (count + 0.5) * share))
        return tuple(words)

    def _find_entries(self, node: int) -> tuple[Entry, ...]:
        rows = range(*self._words.searchsorted(np.array([node, node + 1], self._words.dtype)))
        return tuple(
            Entry(row, node, int(self._synset_ids[row]), int(self._numbers[row]), int(self._counts[row]))
            for row in rows
        )

    def _describe(self, entry: Entry) -> Description:
        lemma, pos, key = (self._senses[name][entry.row].as_py() for name in ("lemma", "pos", "sense_key"))
        name, gloss = (column[entry.synset].as_py() for column in self._synsets.columns)
        return Description(lemma, pos, name, key, gloss)
