"""Reads a single foreign word that its language's wordnets do not list as it stands.

No rule here is for one language. What a language's endings and prefixes mean is learned from its own words, by
build/languages/rules.py.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from wordwalk.lexicon.scripts import (
    accented_letters,
    common_start,
    lowered,
    size,
    skeletons,
    unaccented,
    unaccented_spellings,
)
from wordwalk.lexicon.units import UnitReader
from wordwalk.warehouse.store import Store

# The kinds of rule: an ending for a kindred word's or an English one's, and a prefix that keeps or turns the sense.
KIN, COGNATE, PREFIX, NEGATION = "kin", "cognate", "prefix", "negation"
# A rule changes so many letters at most, and leaves so many of a kindred word and of a cognate.
LONGEST_ENDING, KIN_STEM, COGNATE_STEM = 7, 4, 5
# With no rule, two words must start with so many letters in common, and differ in so many at most.
_COMMON_START, _REST = 6, 5
# The least sizes of a compound's first and last parts, and of a last part that is read although the first is unknown.
_MODIFIER, _HEAD, _LONE_HEAD = 3, 4, 6
_HEAD_SHARE = 0.55
# An ending that so many pairs of words show is no word, although Spanish has `miento`.
_USUAL_ENDING = 20
_LEMMATIZER_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
type Rules = Mapping[str, Mapping[str, Sequence[tuple[str, int]]]]


class Meaning(NamedTuple):
    node: int
    name: str
    pos: str
    share: float


class Entry(NamedTuple):
    """What a foreign form stands for."""

    word: str
    meanings: Sequence[Meaning]
    composed: bool = False
    note: str | None = None


class _Guess(NamedTuple):
    # About how many of the word's letters it accounts for.
    merit: float
    entry: Entry


def mixed(parts: Iterable[tuple[Sequence[Meaning], float]]) -> list[Meaning]:
    """The weighted sum of some meanings, with shares that sum to 1, the greatest first."""
    summed: dict[int, Meaning] = {}
    for meanings, weight in parts:
        for node, name, pos, share in meanings:
            _, other, _, so_far = summed.get(node, (node, name, pos, 0))
            summed[node] = Meaning(node, min(name, other), pos, so_far + share * weight)
    total = sum(meaning.share for meaning in summed.values())
    ordered = sorted(summed.values(), key=lambda meaning: (-meaning.share, meaning.node))
    return [Meaning(*meaning[:3], meaning.share / total) for meaning in ordered]


def sense_name(synset_name: str) -> str:
    """dog#n#1 for dog.n.01."""
    lemma, pos, number = synset_name.rsplit(".", 2)
    return f"{lemma}#{pos}#{int(number)}"


def _english_skeletons(store: Store) -> dict[str, str]:
    """The commonest word of English that has each skeleton. Names are left out, since they are not translated.

    So are words that are both short and rare, which a foreign word mostly resembles by chance.
    """
    query = """
        select word from tokens join frequencies using (token) join familiarities using (token)
        where regexp_full_match(word, '[a-z]{5,}') and standing > 0.5 and (zipf >= 2 or length(word) >= 8)
        order by zipf, word
    """
    store.usage_file("frequencies")
    words = store.database.arrow(query)["word"].to_pylist()
    return dict(zip(skeletons(words), words, strict=True))


class Guesser:
    def __init__(
        self,
        store: Store,
        code: str,
        keys: Sequence[str],
        listed: Callable[[str], Entry | None],
        rules: Rules,
        grammar: Mapping[str, bool],
        *,
        is_bulk: bool = False,
    ) -> None:
        """`keys` are the listed words in lower case, sorted. `grammar` says whether each function word negates."""
        self._store, self._code, self._rules, self._grammar = store, code, rules, grammar
        self._ordered, self._keys, self._find = keys, set(keys), listed
        # The lemmatizer's quick dictionary takes up to 500 MB, which pays only for very many words.
        self._low_memory = not is_bulk
        self._lemma = lru_cache(maxsize=100_000)(self._find_lemma)

    def base_form(self, key: str) -> Entry | None:
        return self._listed(self._lemma(key))

    def form(self, key: str) -> Entry | None:
        """The word that a key in lower case is an inflected form of, or the only one that it is with accents."""
        if entry := self.base_form(key):
            return entry
        accented = self._accented(key)
        return self._listed(accented[0]) if len(accented) == 1 else None

    def read(self, key: str) -> Entry | None:
        """The word that a key is a form of, or else the best guess, with a note."""
        if (entry := self.form(key)) or self._accented(key) or key in self._grammar:
            return entry
        if english := self._english(key):
            return Entry(key, english, note=f"{key} read as English")
        guesses = [*self._cognates(key), *self._kin(key), *self._compounds(key)]
        if not guesses:
            return None
        entry = max(guesses, key=lambda guess: guess.merit).entry
        return entry._replace(note=f"{key} read as {entry.note or entry.word}") if entry.meanings else None

    def _listed(self, key: str) -> Entry | None:
        return self._find(key) if key in self._keys else None

    def _find_lemma(self, key: str) -> str:
        """Some languages' nouns are known to the lemmatizer only with their capital."""
        lemmas = (lowered(self._lemmatize(spelling)) for spelling in (key, key.capitalize()))
        found = [lemma for lemma in lemmas if lemma != key]
        return next((lemma for lemma in found if lemma in self._keys), found[0] if found else key)

    @cached_property
    def _lemmatize(self) -> Callable[[str], str]:
        from simplemma import lemmatize
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        code = _LEMMATIZER_CODES.get(self._code, self._code)
        if code not in SUPPORTED_LANGUAGES:
            return str
        return lambda word: lemmatize(word, code, low_memory=self._low_memory)

    @cached_property
    def _by_bare_spelling(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for key in self._ordered:
            for bare in unaccented_spellings(key):
                spellings.setdefault(bare, []).append(key)
        return spellings

    def _accented(self, key: str) -> list[str]:
        """The words with a key's letters, its accents, and more. So `ano` may be año, but `año` is never ano."""
        words = self._by_bare_spelling.get(unaccented(key), ())
        return [word for word in words if accented_letters(key) <= accented_letters(word)]

    def _english(self, key: str) -> list[Meaning]:
        """A name or a loanword. Below four letters, two languages mostly share a spelling by chance."""
        form = self._store.shared(UnitReader).form(key) if len(key) > 3 or not key.isalpha() else None
        return mixed(
            ([Meaning(node, name, choice.pos, share)], math.exp(choice.odds / 100))
            for choice in (form.choices if form and form.kind == "word" else ())
            for node, name, share in zip(choice.nodes, choice.names, choice.shares, strict=True)
        )

    def _changed(self, word: str, kind: str, stem: int, known: Container[str]) -> list[tuple[float, str]]:
        """The known words that a rule for endings makes of a word, the best first."""
        merits: dict[str, float] = {}
        for cut in range(len(word), max(len(word) - LONGEST_ENDING, 1) - 1, -1):
            for ending, count in self._rules[kind].get(word[cut:], ()) if size(word[:cut]) >= stem else ():
                if (other := word[:cut] + ending) in known:
                    merits[other] = max(merits.get(other, 0), size(word[:cut]) + math.log(count))
        return sorted(((merit, other) for other, merit in merits.items()), reverse=True)

    def _cognates(self, key: str) -> Iterator[_Guess]:
        english = self._store.shared(_english_skeletons) if self._rules[COGNATE] else {}
        for skeleton in dict.fromkeys(skeletons([self._lemma(key), key])):
            for merit, other in self._changed(skeleton, COGNATE, COGNATE_STEM, english)[:1]:
                yield _Guess(merit + 1, Entry(key, self._english(english[other]), note=f"English {english[other]}"))

    def _kin(self, key: str) -> Iterator[_Guess]:
        """Words with the same stem, such as the noun of a verb that the wordnets lack."""
        for word in dict.fromkeys([self._lemma(key), key]):
            found = self._changed(word, KIN, KIN_STEM, self._keys) or self._same_start(word)
            if entries := [
                entry for merit, kin in found[:3] if merit >= found[0][0] - 1 and (entry := self._listed(kin))
            ]:
                yield _Guess(found[0][0], Entry(entries[0].word, mixed((entry.meanings, 1) for entry in entries)))

    def _same_start(self, word: str) -> list[tuple[float, str]]:
        at = bisect_left(self._ordered, word)
        start = max(
            (common_start(word, other) for other in self._ordered[max(at - 1, 0) : at + 1]), key=len, default=""
        )
        if size(start) < max(_COMMON_START, size(word) - _REST):
            return []
        first = bisect_left(self._ordered, start)
        others = (other for other in self._ordered[first : first + 100] if other.startswith(start) and " " not in other)
        return [(size(start) - 1.0, other) for other in sorted(others, key=len) if size(other) - size(start) <= _REST][
            :2
        ]

    def _compounds(self, key: str) -> Iterator[_Guess]:
        """A word after a prefix, or after other words. A negating prefix leads to the opposite, or to nothing."""
        for cut in range(1, len(key)):
            front, back = key[:cut], key[cut:]
            is_long = size(back) >= (_HEAD if size(back) == len(back) else _MODIFIER)
            if not (head := (self._listed(back) or self.base_form(back)) if is_long else None):
                continue
            if sum(count for _, count in self._rules[KIN].get(back, ())) >= _USUAL_ENDING:
                continue
            if front in self._rules[NEGATION] or self._grammar.get(front):
                opposites = self._opposites(head)
                # The letters may be there by chance, as in `information`, so another guess may still do better.
                merit = size(key) + 3 if opposites else size(back) + 1
                yield _Guess(merit, Entry(key, opposites, note=f"the opposite of {head.word}"))
                return
            if prefix := self._rules[PREFIX].get(front):
                yield _Guess(size(back) + math.log(prefix[0][1]), head)
            elif (parts := self._modifiers(front)) is not None:
                weighed = [(part.meanings, (1 - _HEAD_SHARE) / len(parts)) for part in parts]
                words = " + ".join(part.word for part in (*parts, head))
                entry = Entry(key, mixed([*weighed, (head.meanings, _HEAD_SHARE)]), bool(parts), words)
                yield _Guess(size(key) - max(len(parts) - 1, 0), entry)
            # Before an adjective, an unknown prefix may be a negation that the wordnets have too few examples of.
            elif size(front) <= _MODIFIER and head.meanings[0].pos == "a":
                continue
            elif size(back) >= _LONE_HEAD and not self._holds_negation(front):
                yield _Guess(size(back) - 1, head)

    def _holds_negation(self, text: str) -> bool:
        """In a script without spaces, a negating word may stand anywhere."""
        return any(negates and size(word) > len(word) and word in text for word, negates in self._grammar.items())

    def _modifiers(self, text: str, depth: int = 4) -> list[Entry] | None:
        """The words that open a compound. One may have gained a linking letter or two, or lost its ending."""
        if self._holds_negation(text):
            return None
        if size(text) > len(text) and text in self._grammar:
            return []
        stems = [text, text[:-1], text[:-2], f"{text}e", f"{text}en"] if size(text) == len(text) else [text]
        stems = [stem for stem in stems if size(stem) >= _MODIFIER and stem not in self._grammar]
        if size(text) >= _MODIFIER and (entry := next(filter(None, map(self._listed, stems)), None)):
            return [entry]
        # Three parts that are all short are mostly chance.
        least = _MODIFIER if size(text) > len(text) else _HEAD + 1
        for cut in range(1, len(text)) if depth else ():
            if (
                min(size(text[:cut]), size(text[cut:])) >= least
                and (last := self._modifiers(text[cut:], 0)) is not None
            ):
                return None if (first := self._modifiers(text[:cut], depth - 1)) is None else first + last
        return None

    def _opposites(self, entry: Entry) -> list[Meaning]:
        opposites, synsets = self._store.table("opposites", "synset"), self._store.table("synsets", "synset")
        return mixed(
            ([Meaning(row["opposite"], sense_name(about["name"]), about["pos"], meaning.share)], 1)
            for meaning in entry.meanings
            for row in opposites.rows(meaning.node)
            if row["to_head"]
            for about in synsets.rows(row["opposite"])
        )
