"""Each token's word and parts of speech. Tokens are numbered without gaps, in the order of their lemmas.

Those of own terms follow, in the same order among themselves.
"""

from bisect import bisect_left
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from wordwalk.warehouse.store import Store, as_numpy

# For more tokens than this, it pays to turn every word into Python's text once.
_FEW_WORDS = 100
# An own term such as `c#` has this in its name.
SHARP = "♯"
_REPLACED = -2


def lemma_of(name: str) -> str:
    """The word of a node's name, as users read it."""
    return name.partition("#")[0].replace("_", " ")


def written_word(lemma: str) -> str:
    """A word as documents have it."""
    return lemma.replace("_", " ").replace(SHARP, "#")


class Tokens:
    def __init__(self, store: Store) -> None:
        [batch] = store.read("tokens").to_batches()
        self.first: int = batch["token"][0].as_py()
        self._words, self._pos = batch["word"], batch["pos"]
        self._having = cache(self._find_having)
        self._asked, own = 0, store.own_nodes.first - self.first
        self._runs = [run for run in (range(own, len(batch)), range(own)) if run]
        self._own_tokens = store.own_file("own_tokens") if store.own_nodes.terms else None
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
        for run in self._runs:
            at = bisect_left(run, word.replace(" ", "_"), key=lambda place: text_at(place).replace(" ", "_"))
            if at < len(run) and text_at(run[at]) == word:
                return self.first + run[at]
        return -1

    def alphabetical(self, tokens: NDArray[np.integer]) -> NDArray[np.integer]:
        """Numbers that are in the order of the tokens' words."""
        return self._order.take(tokens - self.first) if self._own_tokens else tokens

    @cached_property
    def _order(self) -> NDArray[np.int64]:
        order = np.arange(self.first, self.first + len(self._words)) << 32
        if self._own_tokens:
            tokens, replaced, follows = map(as_numpy, self._own_tokens.read().columns)
            order[tokens - self.first] = (follows.astype(np.int64) << 32) + tokens
            order[replaced[replaced >= 0] - self.first] = _REPLACED
        return order

    def are_replaced(self, tokens: NDArray[np.integer]) -> NDArray[np.bool_]:
        """Whether an own term has taken each token's place."""
        replaced: NDArray[np.bool_] = self.alphabetical(tokens) == _REPLACED
        return replaced

    def have(self, tokens: NDArray[np.integer], pos: str) -> NDArray[np.bool_]:
        """Whether each token has a part of speech. -1 has none."""
        having: NDArray[np.bool_] = self._having(pos).take(tokens - self.first, mode="clip") & (tokens >= 0)
        return having

    def _find_having(self, pos: str) -> NDArray[np.bool_]:
        encoded = self._pos.dictionary_encode()
        having: NDArray[np.bool_] = np.array([pos in listed for listed in encoded.dictionary.to_pylist()])
        return having.take(as_numpy(encoded.indices))
