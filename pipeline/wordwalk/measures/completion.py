"""The words that start as a user has begun to type, the best known first."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordwalk.lexicon.foreign import Language
from wordwalk.lexicon.languages import split_language
from wordwalk.lexicon.scripts import foreign_key, lowered, unaccented
from wordwalk.warehouse.snapshot import USAGE
from wordwalk.warehouse.store import LAST_CHARACTER, Store, as_numpy

# An own term comes before any other word, and the word that is typed out before that.
_OWN_LIFT, _WHOLE_LIFT = 1e3, 1e6


class Completion(NamedTuple):
    word: str
    own: bool


def completer_of(store: Store, language: Language | None) -> Completer:
    return store.once((Completer, language and language.code), lambda: Completer(store, language))


class Completer:
    """One language's words. A slur has no familiarity, and is left out."""

    def __init__(self, store: Store, language: Language | None) -> None:
        tokens = store.read("tokens", columns=["token", "word"])
        known = store.read("familiarities", USAGE, ["familiarity", "standing"])
        words, are_own = tokens["word"].to_pylist(), as_numpy(tokens["token"]) >= store.own_nodes.first
        weights = np.multiply(*map(as_numpy, known.columns))
        own = {}
        for place in np.flatnonzero(are_own & (weights > 0)).tolist():
            word, tag = split_language(words[place])
            if tag == (language and language.code):
                own[word] = weights[place] + _OWN_LIFT
        if language:
            table = store.read("words", language.part, ["word", "familiarity"])
            words, weights = table["word"].to_pylist(), as_numpy(table["familiarity"])
        listed = dict(zip(words, (weights if language else weights * ~are_own).tolist(), strict=True)) | own
        ordered = sorted((_typed(word), word) for word, weight in listed.items() if weight > 0)
        self._keys: Sequence[str] = [key for key, _ in ordered]
        self._words: Sequence[str] = [word for _, word in ordered]
        self._weights = np.array([listed[word] for word in self._words])

    def completions(self, prefix: str, k: int) -> list[Completion]:
        # A last space says that a word is finished, as in `ice `.
        key = _typed(prefix) + " " * (prefix.endswith(" ") and bool(prefix.strip()))
        first, whole, end = (bisect_left(self._keys, key + last) for last in ("", "\0", LAST_CHARACTER))
        merits = self._weights[first:end] + _WHOLE_LIFT * (np.arange(first, end) < whole)
        best = (first + np.argsort(-merits, kind="stable")[:k]).tolist()
        return [Completion(self._words[place], bool(self._weights[place] > _OWN_LIFT)) for place in best]


def _typed(word: str) -> str:
    """A word as people type it in a hurry. Nearly all English ones are that already."""
    return word if word.isascii() and word.isalpha() and word.islower() else unaccented(lowered(foreign_key(word)))
