"""Each token's word and parts of speech. Tokens are numbered without gaps, in the order of their lemmas."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from wordwalk.warehouse.store import Store, as_numpy

# For more tokens than this, it pays to turn every word into Python's text once.
_FEW_WORDS = 100


def lemma_of(name: str) -> str:
    """The word of a node's name, as users read it."""
    return name.partition("#")[0].replace("_", " ")


class Tokens:
    def __init__(self, store: Store) -> None:
        [batch] = store.read("tokens").to_batches()
        self.first: int = batch["token"][0].as_py()
        self._words, self._pos = batch["word"], batch["pos"]
        self._having = cache(self._find_having)
        self._asked = 0
        self.find = lru_cache(maxsize=200_000)(self._find)

    def words(self, tokens: NDArray[np.integer]) -> list[str]:
        places = (tokens - self.first).tolist()
        self._asked += len(places)
        if self._asked <= _FEW_WORDS:
            return [self._words[place].as_py() for place in places]
        return list(map(self._texts.__getitem__, places))

    @cached_property
    def _texts(self) -> list[str]:
        return list(self._words.to_pylist())

    def _find(self, word: str) -> int:
        """A word's token, or -1."""
        texts = self.__dict__.get("_texts")
        text_at = texts.__getitem__ if texts else lambda place: self._words[place].as_py()
        place = bisect_left(
            range(len(self._words)), word.replace(" ", "_"), key=lambda at: text_at(at).replace(" ", "_")
        )
        return self.first + place if place < len(self._words) and text_at(place) == word else -1

    def have(self, tokens: NDArray[np.integer], pos: str) -> NDArray[np.bool_]:
        """Whether each token has a part of speech. -1 has none."""
        having: NDArray[np.bool_] = self._having(pos).take(tokens - self.first, mode="clip") & (tokens >= 0)
        return having

    def _find_having(self, pos: str) -> NDArray[np.bool_]:
        encoded = self._pos.dictionary_encode()
        having: NDArray[np.bool_] = np.array([pos in listed for listed in encoded.dictionary.to_pylist()])
        return having.take(as_numpy(encoded.indices))
