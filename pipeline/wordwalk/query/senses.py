"""Which synsets a term may mean: the array form of the `term_senses` macro."""

from __future__ import annotations

from wordwalk.query.store import Store
from wordwalk.query.terms import Reading
from wordwalk.warehouse.parts import LEXICON
from wordwalk.warehouse.reading import as_numpy


class Senses:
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
