"""What WordNet offers a query: the other words for a sense, and the words near it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordwalk.lexicon.filter_list import filter_list
from wordwalk.lexicon.languages import split_language
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.stems import stems
from wordwalk.lexicon.tokens import Tokens, written_word
from wordwalk.measures.measure import DEFAULT_MEASURE
from wordwalk.text.dictionary import Dictionary, Entry, Word
from wordwalk.walk.term_walks import walks_of
from wordwalk.warehouse.snapshot import USAGE
from wordwalk.warehouse.store import Store, as_numpy

# A spelling that is rarer than this, as `advertize` is, is in no document. A word that is commoner is in too many.
_RARE_SPELLING, _COMMONEST = 2, 5.2
# A kind of a thing may be rarer than an everyday word, and counts as a word that has the sense this much.
_RARE_KIND, _KIND_SHARE = 2.5, 0.5


class Offer(NamedTuple):
    """A term that may stand for a word in some of its senses."""

    term: str
    # These are the rows of the word's entries for which it holds. None is any sense.
    rows: frozenset[int] | None
    # The share of the term's own use that those senses have.
    share: float
    # Whether it is the same word in another spelling, or is listed as the same.
    is_same: bool = False


class Thesaurus:
    def __init__(self, store: Store) -> None:
        self._store, self.dictionary, self.tokens = store, store.shared(Dictionary), store.shared(Tokens)
        # For each withheld sense, this says whether all the word's other senses are withheld too.
        lemmas, synsets, avoided = (
            store.usage_file("withheld_senses").read(columns=["lemma", "synset", "avoid_word"]).to_pydict().values()
        )
        self._withheld = dict(zip(zip(lemmas, synsets, strict=True), avoided, strict=True))
        self._avoided = {lemma for (lemma, _), avoid in self._withheld.items() if avoid}
        self._alternatives, self._variants = (
            store.table("alternatives", "synset", USAGE),
            store.table("variants", "word", USAGE),
        )
        self._own_synonyms = store.own_table("own_synonyms", "word")
        plain = store.usage_file("plain_words").read()
        self._zipf, self._synsets, self._parents = (as_numpy(plain[name]) for name in ("zipf", "main_sense", "parent"))
        self._is_everyday = np.array(plain["is_everyday"].to_pylist(), bool)
        self.offers = lru_cache(maxsize=50_000)(self._find_offers)
        self.synonyms = lru_cache(maxsize=50_000)(self._find_synonyms)
        self.kinds = lru_cache(maxsize=50_000)(self._find_kinds)
        self.near = lru_cache(maxsize=50_000)(self._find_near)
        self.rivals = lru_cache(maxsize=50_000)(self._find_rivals)

    def entries(self, words: Sequence[Word]) -> list[tuple[str, Entry]]:
        return [(word.lemma, entry) for word in words for entry in self.dictionary.entries(word.node)]

    def _usable_entries(self, words: Sequence[Word]) -> list[tuple[str, Entry]]:
        """An innocent word is not taken in its rude sense, so `screw` does not add `have sex`."""
        return [
            (lemma, entry) for lemma, entry in self.entries(words) if self._withheld.get((lemma, entry.synset), True)
        ]

    def _find_offers(self, text: str, words: tuple[Word, ...]) -> list[Offer]:
        """The everyday words for each sense, and other ways to write the word. `text` is in lower case."""
        entries, shares = self._usable_entries(words), dict[str, dict[int, float]]()
        for lemma, entry in entries:
            for _, only_for, term, share in self._alternatives.tuples(entry.synset):
                # A search for `light` finds `visible light` as it is.
                if (
                    only_for in (None, lemma)
                    and lemma not in term.split()
                    and (only_for or self._still_means(term, entry.synset))
                ):
                    shares.setdefault(term, {})[entry.row] = share
        offers = {
            term: Offer(term, frozenset(of_term), min(sum(of_term.values()), 1)) for term, of_term in shares.items()
        }
        names = dict.fromkeys([text, *(written_word(word.lemma) for word in words[:1])])
        is_wordnets_noun = all(word.node < self._store.own_nodes.first for word in words) and (
            not words or any(word.pos == "n" for word in words)
        )
        for _, term, _, kind in (row for name in names for row in self._variants.tuples(name)):
            if (
                kind in ("regional", "spelling")
                and self._zipf[self.tokens.find(term) - self.tokens.first] >= _RARE_SPELLING
            ):
                # `story` is `storey` in one sense only.
                rows = (
                    entry.row for _, entry in entries if term in map(str.lower, self.dictionary.lemmas(entry.synset))
                )
                offers[term] = Offer(term, frozenset(rows), 1, True)
            elif kind == "compound" or (kind == "listed" and is_wordnets_noun and not self._is_own(term)):
                offers[term] = Offer(term, None, 1, True)
        offers |= {offer.term: offer for name in names for offer in self.own_offers(name)}
        return [offer for term, offer in offers.items() if term not in names]

    def _find_kinds(self, entry: Entry) -> list[Offer]:
        """The kinds of a thing, by names that mean nothing else and that people use, the commonest first."""
        lemma, pos, _, key, _ = self.dictionary.describe(entry)
        # The file 18 holds people, whose kinds are often insults.
        is_thing = pos == "n" and "%1:18:" not in key and (lemma, entry.synset) not in self._withheld
        links = self._store.table("relations", "source").rows(entry.synset) if is_thing else []
        names = [
            (-self.zipf(words[0]), lemma)
            for link in links
            if link["relation"] == "hyponym"
            for lemma in self.dictionary.lemmas(link["target"])
            if lemma.isalpha() and lemma.islower() and (lemma, link["target"]) not in self._withheld
            if len(self.entries(words := self.dictionary.words(lemma))) == 1 and self.zipf(words[0]) >= _RARE_KIND
        ]
        return [Offer(lemma, frozenset([entry.row]), _KIND_SHARE) for _, lemma in sorted(names)]

    def own_offers(self, text: str) -> list[Offer]:
        """The user's own synonyms, which hold whatever the sense, and for codes and acronyms too."""
        rows = self._own_synonyms.tuples(text) if self._own_synonyms else []
        return [Offer(written_word(term), None, 1, True) for _, term in rows if not split_language(term)[1]]

    def _is_own(self, term: str) -> bool:
        return self.tokens.find(term) >= self._store.own_nodes.first

    def _still_means(self, term: str, synset: int) -> bool:
        """The user may have narrowed a word's senses."""
        return not self._store.own or any(
            entry.synset == synset for _, entry in self.entries(self.dictionary.words(term))
        )

    def _find_synonyms(self, words: tuple[Word, ...]) -> list[Offer]:
        """Every single word for each sense, however rare. One that has further senses gets no share."""
        rows: dict[str, set[int]] = {}
        for _, entry in self._usable_entries(words):
            for lemma in map(str.lower, self.dictionary.lemmas(entry.synset)):
                if (lemma, entry.synset) not in self._withheld and len(lemma) > 2 and lemma.isalpha():
                    rows.setdefault(lemma, set()).add(entry.row)
        return [
            Offer(term, frozenset(shared), len(self.entries(self.dictionary.words(term))) == len(shared))
            for term, shared in rows.items()
        ]

    def is_offensive(self, form: str) -> bool:
        """A word that WordNet lacks is judged by its stem, and by whether it holds one of the worst words."""
        if words := self.dictionary.words(form):
            return any(word.lemma in self._avoided for word in words)
        listed, worst = self._filter_list
        return stems([form])[0] in listed or any(word in form for word in worst)

    @cached_property
    def _filter_list(self) -> tuple[set[str], list[str]]:
        grades = filter_list()
        worst = [word for word, grade in grades.items() if grade in ("high", "extreme") and len(word) > 3]
        return set(stems([*grades, *self._avoided])), worst

    def token_of(self, word: Word) -> int:
        return self.tokens.find(word.lemma.replace("_", " "))

    def zipf(self, word: Word) -> float:
        """An own term counts as a rare word."""
        place = self.token_of(word) - self.tokens.first
        return float(self._zipf[place]) if place < len(self._zipf) else 3

    def _find_rivals(self, word: Word) -> Rivals:
        rows = self._store.table("antonyms", "node").tuples(word.node)
        opposed = {token for _, tokens in rows for token in tokens}
        opposed |= {
            token for _, tokens in self._store.table("slurs_for", "node", USAGE).tuples(word.node) for token in tokens
        }
        return Rivals(opposed, *self._class_of(self.token_of(word)))

    def _class_of(self, token: int) -> tuple[int, int]:
        place = token - self.tokens.first
        return (int(self._parents[place]), int(self._synsets[place])) if 0 <= place < len(self._parents) else (-1, -1)

    def unopposed(self, tokens: Sequence[int], words: Sequence[Word]) -> Iterator[bool]:
        """Whether each token is no antonym, slur or sibling beside any word: Tuesday is no answer to Monday."""
        rivals = list(map(self.rivals, words))
        opposed = set().union(*(rival.opposed for rival in rivals))
        classes, synsets = {rival.parent for rival in rivals} - {-1}, {rival.synset for rival in rivals}
        for token in tokens:
            parent, synset = self._class_of(token)
            yield token not in opposed and (parent not in classes or synset in synsets)

    def _find_near(self, entry: Entry) -> tuple[NDArray[np.integer], NDArray[np.float64]]:
        """The everyday words among a sense's stored neighbours, with their relatedness. A rude sense has none."""
        walks, lemma = walks_of(self._store, DEFAULT_MEASURE), self.dictionary.describe(entry).lemma
        sense = Reading.of_node(entry.synset, lemma)
        listed = (
            walks.neighbor_list(sense)
            if walks.is_stored(sense) and (lemma, entry.synset) not in self._withheld
            else None
        )
        if listed is None:
            return np.zeros(0, int), np.zeros(0)
        places = listed.tokens - self.tokens.first
        zipf = self._zipf.take(places, mode="clip")
        kept = self._is_everyday.take(places, mode="clip") & (zipf <= _COMMONEST) & (places < len(self._zipf))
        return listed.tokens[kept], listed.billionths[kept] / 1e9


class Rivals(NamedTuple):
    """The tokens that must not be added beside a word, and its commonest sense with the class of that."""

    opposed: set[int]
    parent: int
    synset: int
