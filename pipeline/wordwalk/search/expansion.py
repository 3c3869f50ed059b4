"""Expands a search query: with other words for the senses that it surely means, and with words on its whole subject."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, islice
from typing import NamedTuple

import numpy as np

from wordwalk.errors import UsageError
from wordwalk.lexicon.stems import analyzed_words, stems
from wordwalk.lexicon.tokens import written_word
from wordwalk.search.collection import Collection, Feedback
from wordwalk.search.parts import Part, PartReader, searched_text
from wordwalk.search.query import Clause, Token, check_query, excluded, parse, plain_clauses, searched, tokens_of
from wordwalk.search.thesaurus import Offer, Thesaurus
from wordwalk.text.dictionary import Entry, Ranking, Word
from wordwalk.text.disambiguation import SenseRanker, Topic
from wordwalk.warehouse.store import Store

DEFAULT_K, MAX_EXPANSIONS = 5, 50
# A typed word weighs 1. Its other spellings weigh this much. A synonym weighs less, since a sum counts both.
_SAME_WEIGHT, _SYNONYM_WEIGHT, _LEAST_WEIGHT = 0.8, 0.25, 0.02
# A term is added only for senses that are this likely, and so many times as likely as any other. They must also have
# this share of the term's own use.
_SURE, _LEAD, _MOSTLY = 0.55, 2.5, 0.45
# A word by itself has no context to mislead it, and no other word to search for.
_SURE_ALONE = 0.45
# A rare sense wrongly chosen floods a search, so a query needs more evidence for one than a text does, and goes
# more by the senses' counts.
_DOUBT, _COUNT = 0.8, 1.0
# Without a corpus, words on the whole subject help only a query that is prose, with so many content and function words.
_PROSE_WORDS, _PROSE_GRAMMAR = 5, 2
# So many words on the whole subject are added, at this weight for each unit of relatedness.
_RELATED, _RELATED_WEIGHT = 25, 0.3
# A word pulls by half of how far its Zipf frequency is below the first number, up to the second. Common ones do not.
_NO_PULL, _FULL_PULL, _LEAST_PULL = 6, 2.5, 0.6
# With a corpus they are chosen among so many, and weigh this many times the query in all, and at most this each.
_CANDIDATES, _FEEDBACK_WEIGHT, _MOST_RELATED = 60, 1.8, 0.7
# The typed words gain this share of what they would weigh as added ones.
_CONFIRMED = 0.5
# A word's weight in the passages is multiplied by this power of its relatedness to the query, which has this floor.
_WALK_POWER, _WALK_FLOOR = 0.15, 0.02
# So many words of the passages are the context that settles a sense.
_CONTEXT_WORDS = 20
_PartStems = dict[Part, tuple[int, ...]]


class Expansion(NamedTuple):
    term: str
    weight: float
    # These are the part of the query that an added term is nearest to, and its sense. The query's tokens have neither.
    source: str | None = None
    synset: str | None = None


class Expanded(NamedTuple):
    """A query's structure, and the terms that go with it."""

    clauses: list[Clause]
    has_operators: bool
    # Each token that is searched for.
    typed: dict[Token, Expansion]
    # By the last token of a word or entry: how many tokens it has, and what may stand for it.
    alternatives: dict[Token, tuple[int, list[Expansion]]]
    # The terms on the subject of the whole query.
    related: list[Expansion]

    def terms(self) -> list[Expansion]:
        alternatives = (added for _, of_part in self.alternatives.values() for added in of_part)
        return [*self.typed.values(), *alternatives, *self.related]


class Expander:
    def __init__(self, store: Store) -> None:
        self.thesaurus = store.shared(Thesaurus)
        self.ranker, self.reader = store.shared(SenseRanker), PartReader(self.thesaurus.dictionary)

    def clauses(self, query: str, fields: Container[str] | None) -> list[Clause]:
        """With no `fields`, not even an empty list, nothing is syntax."""
        check_query(query)
        return plain_clauses(query, self.reader.is_noun) if fields is None else parse(query, fields)

    def exclusions(self, query: str, operators: bool) -> list[str]:
        return [
            query[clause.operand : clause.end].rstrip(",;")
            for clause in excluded(self.clauses(query, () if operators else None))
        ]

    def expand(self, query: str, k: int, collection: Collection | None, fields: Container[str] | None) -> Expanded:
        if not isinstance(k, int) or not 0 <= k <= MAX_EXPANSIONS:
            raise UsageError(f"k must be a whole number from 0 to {MAX_EXPANSIONS}, not {k}.")
        clauses = self.clauses(query, fields)
        draft = _Draft(self, query, clauses, k)
        if collection:
            draft.add_from(collection)
        else:
            draft.add_from_wordnet()
        return Expanded(clauses, fields is not None, draft.typed, draft.alternatives, draft.related)


class QuerySenses:
    """What words mean among some other words."""

    def __init__(self, expander: Expander, context: Sequence[Word]) -> None:
        self._expander, self._context = expander, context
        self._rankings: dict[tuple[Word, ...], Ranking] = {}

    @classmethod
    def in_passages(
        cls, expander: Expander, collection: Collection, feedback: Feedback, query: Sequence[Word]
    ) -> QuerySenses:
        """Among a query's words, and those that the collection uses with them."""
        words = map(collection.word, feedback.stems[:_CONTEXT_WORDS].tolist())
        return cls(expander, [*query, *filter(None, words)])

    @cached_property
    def _topic(self) -> Topic:
        return self._expander.ranker.topic(self._context)

    def ranking(self, words: tuple[Word, ...]) -> Ranking:
        if words not in self._rankings:
            entries = [(entry, 1.0) for _, entry in self._expander.thesaurus.entries(words)]
            self._rankings[words] = (
                self._expander.ranker.rank_in(words, self._topic, _DOUBT, _COUNT) if entries[1:] else entries
            )
        return self._rankings[words]

    def likeliest(self, words: tuple[Word, ...]) -> Entry | None:
        return next((entry for entry, _ in self.ranking(words)), None)

    def sure(self, words: tuple[Word, ...], rows: Container[int]) -> tuple[Entry | None, float]:
        """The likeliest of some entries, and the chance that one of them is meant, which is 0 if that is in doubt."""
        held = [(entry, chance) for entry, chance in self.ranking(words) if entry.row in rows]
        rival = next((chance for entry, chance in self.ranking(words) if entry.row not in rows), 0)
        chance = sum(chance for _, chance in held)
        return (
            (held[0][0], chance)
            if chance >= max(_SURE if self._context[1:] else _SURE_ALONE, _LEAD * rival)
            else (None, 0)
        )


class _Draft:
    """One query, while terms are added to it."""

    def __init__(self, expander: Expander, query: str, clauses: list[Clause], k: int) -> None:
        self._expander, self._thesaurus, self._reader, self._k = expander, expander.thesaurus, expander.reader, k
        runs = list(searched(clauses))
        self.typed = {token: Expansion(searched_text(token), 1.0) for run in runs for token in run}
        self.alternatives: dict[Token, tuple[int, list[Expansion]]] = {}
        self.related: list[Expansion] = []
        parts = self._reader.parts(query, runs)
        denied = set(self._reader.denied(query, parts))
        self._grammar = sum(part.is_function for part in parts)
        self._parts = [part for part in parts if part not in denied and not part.is_function]
        self._words = list(dict.fromkeys(word for part in self._parts for word in part.words[:1]))
        self._senses = QuerySenses(expander, self._words)
        # A quoted word or one in capitals is not expanded, but its antonyms and siblings stay out too.
        others = analyzed_words(" ".join(part.text for part in self._parts if not part.words))
        self._guarded = self._words + [word for form in others for word in self._thesaurus.dictionary.words(form)[:1]]
        unwanted = [searched_text(token) for clause in excluded(clauses) for token in tokens_of(clause)]
        self._banned = self._reader.banned(unwanted + [part.text for part in denied])
        self._taken = {part.text.lower() for part in parts} | {typed.term.lower() for typed in self.typed.values()}
        self._taken |= {written_word(word.lemma) for part in parts if part.kind != "joined" for word in part.words}
        self._counts: Counter[str] = Counter()

    def add_from_wordnet(self) -> None:
        for part in self._parts:
            self._add_alternatives(part, self._offers(part))
        if len(self._words) >= _PROSE_WORDS and self._grammar >= _PROSE_GRAMMAR:
            self._add_neighbors()

    def add_from(self, collection: Collection) -> None:
        stems = {part: collection.stems_of(part.text) for part in self._parts}
        # A word that the collection lacks is searched for by its alternatives, which weigh as if they were the same.
        for part in (part for part in self._parts if not stems[part]):
            offers = self._offers_in(collection, part, ())
            self._add_alternatives(part, (offer._replace(is_same=True) for offer in offers))
            _, added = self.alternatives.get(part.tokens[-1], (0, []))
            stems[part] = tuple(stem for term, *_ in added for stem in collection.stems_of(term))
        feedback = collection.feedback([stem for of_part in stems.values() for stem in of_part])
        if not len(feedback.stems) or not self._k:
            return
        self._senses = QuerySenses.in_passages(self._expander, collection, feedback, self._words)
        leading = set(feedback.stems[:_CANDIDATES].tolist())
        for part in self._parts:
            self._add_alternatives(part, self._offers_in(collection, part, leading))
        self._add_feedback(collection, feedback, stems)

    def _offers(self, part: Part) -> list[Offer]:
        if not part.words and part.kind != "unknown":
            return self._thesaurus.own_offers(part.text.lower())
        offers = self._thesaurus.offers(part.text.lower(), part.words)
        # Documents mostly write such a compound as one word.
        if part.kind == "joined" and not self._thesaurus.is_offensive(lemma := part.words[0].lemma):
            offers = [Offer(lemma, None, 1, True), *offers]
        # A thing that is asked for by itself may be of any kind, while `salon chair` is no armchair.
        if len(self._parts) == 1 and (entry := self._senses.likeliest(part.words)):
            offers = offers + self._thesaurus.kinds(entry)
        return offers

    def _offers_in(self, collection: Collection, part: Part, leading: Container[int]) -> Iterator[Offer]:
        """A word of the collection need not be an everyday one. If it is among the `leading` stems, it means this."""
        for offer in (*self._offers(part), *self._thesaurus.synonyms(part.words)):
            if offer.term not in self._taken and (written := collection.written(offer.term)):
                is_confirmed = all(stem in leading for stem in collection.stems_of(written))
                yield offer._replace(term=written, share=1 if is_confirmed else offer.share)

    def _add_alternatives(self, part: Part, offers: Iterable[Offer]) -> None:
        weighed = []
        for offer in offers:
            if offer.share >= _MOSTLY and offer.term not in self._taken:
                words, rows = part.words, offer.rows
                entry, chance = (self._senses.likeliest(words), 1.0) if rows is None else self._senses.sure(words, rows)
                # A phrase counts for each of its words, so it weighs as a synonym even if it is the same.
                weight = _SAME_WEIGHT if offer.is_same and offer.term.isalnum() else _SYNONYM_WEIGHT * offer.share
                weighed += [(round(weight * chance, 3), offer.term, entry)] if chance else []
        for weight, term, entry in sorted(weighed, key=lambda added: -added[0]):
            if self._admits(term, part):
                added = self.alternatives.setdefault(part.tokens[-1], (len(part.tokens), []))[1]
                added.append(self._expansion(term, weight, part, entry))

    def _admits(self, term: str, part: Part) -> bool:
        """Whether a term is new, unwanted by none, and within its word's k. If so it counts as added."""
        if (
            term in self._taken
            or self._counts[part.text.lower()] >= self._k
            or self._reader.holds_any(term, self._banned)
        ):
            return False
        self._taken.add(term)
        self._counts[part.text.lower()] += 1
        return True

    def _expansion(self, term: str, weight: float, part: Part, entry: Entry | None) -> Expansion:
        return Expansion(term, weight, part.text, entry and self._thesaurus.dictionary.describe(entry).synset)

    def _add_related(self, term: str, weight: float, part: Part) -> None:
        if weight >= _LEAST_WEIGHT:
            self.related.append(self._expansion(term, round(weight, 3), part, self._senses.likeliest(part.words)))

    def _add_neighbors(self) -> None:
        """Adds the everyday words that are nearest to the query's sure senses. Those of rarer words count more."""
        parts, lists = [], []
        for part in {part.words[0]: part for part in self._parts if part.words}.values():
            if (pull := min(_NO_PULL - self._thesaurus.zipf(part.words[0]), _FULL_PULL) / 2) < _LEAST_PULL:
                continue
            entry, chance = self._senses.sure(part.words, [self._senses.ranking(part.words)[0][0].row])
            if entry:
                tokens, scores = self._thesaurus.near(entry)
                parts += [part] * len(tokens)
                lists.append((tokens, scores * chance * pull))
        if not parts:
            return
        tokens, scores = map(np.concatenate, zip(*lists, strict=True))
        order = np.argsort(-scores, kind="stable")
        tokens, firsts, places = np.unique(tokens[order], return_index=True, return_inverse=True)
        sums, owners = np.bincount(places, scores[order]), order[firsts]
        best = np.argsort(-sums, kind="stable")[:_CANDIDATES]
        best = best[list(self._thesaurus.unopposed(tokens[best].tolist(), self._guarded))]
        terms = self._thesaurus.tokens.words(tokens[best])
        used = set(stems(analyzed_words(" ".join(self._taken))))
        for at, term, stem in zip(best.tolist(), terms, stems(terms), strict=True):
            if (
                len(self.related) < _RELATED
                and stem not in used
                and term.isalpha()
                and self._admits(term, parts[owners[at]])
            ):
                used.add(stem)
                self._add_related(term, _RELATED_WEIGHT * min(float(sums[at]), 1), parts[owners[at]])

    def _merits(self, collection: Collection, feedback: Feedback, stems: _PartStems) -> dict[int, float]:
        """The stems that weigh most in the best passages, by that and by how near the walks put them to the query."""
        kept = np.flatnonzero(collection.frequencies[feedback.stems] > 1)[: _CANDIDATES + len(stems)]
        rarities = {
            part.words[0]: collection.idf[list(its)].mean() for part, its in stems.items() if part.words and its
        }
        candidates = feedback.stems[kept].tolist()
        nearness = self._expander.ranker.topic(rarities).cosines(list(map(collection.word, candidates)))
        # The walks know nothing against a word that WordNet lacks.
        nearness[np.isnan(nearness)] = 0 if np.isnan(nearness).all() else np.nanmedian(nearness)
        merits = feedback.weights[kept] * (nearness.clip(0) + _WALK_FLOOR) ** _WALK_POWER
        return dict(sorted(zip(candidates, merits.tolist(), strict=True), key=lambda pair: -pair[1]))

    def _chosen(self, collection: Collection, candidates: list[int], stems: _PartStems) -> Iterator[tuple[str, Part]]:
        """The candidates that may be added, each with the part of the query that the collection uses most like it."""
        owners = {stem: part for part, its in stems.items() for stem in its}
        used, parts = {stem for term in self._taken for stem in collection.stems_of(term)}, list(owners.values())
        tokens = [self._thesaurus.token_of(word) if word else -1 for word in map(collection.word, candidates)]
        rows = zip(candidates, collection.nearest(candidates, list(owners)), strict=True)
        for stem, nearest in compress(rows, self._thesaurus.unopposed(tokens, self._guarded)):
            form = collection.forms(stem)[0]
            is_word = len(form) > 2 and form.isalpha() and not self._thesaurus.is_offensive(form)
            if stem not in used and is_word and self._admits(form, parts[nearest]):
                yield form, parts[nearest]

    def _add_feedback(self, collection: Collection, feedback: Feedback, stems: _PartStems) -> None:
        """Adds the words of most merit, and raises the weights of the terms so far by theirs."""
        merits = self._merits(collection, feedback, stems)
        uses = Counter(stem for part in self._parts for stem in collection.stems_of(part.text))

        def merit(text: str) -> float:
            """A word that the query has twice shares its merit."""
            its = collection.stems_of(text)
            return sum(merits.get(stem, 0) / max(uses[stem], 1) for stem in its) / max(len(its), 1)

        chosen = list(islice(self._chosen(collection, list(merits), stems), _RELATED))
        alternatives = [added for _, added in self.alternatives.values()]
        total = sum(merit(form) for form, _ in chosen) + sum(merit(term.term) for term in chain(*alternatives))
        scale = _FEEDBACK_WEIGHT * max(uses.total(), 1) / total if total else 0
        for form, part in chosen:
            self._add_related(form, min(merit(form) * scale, _MOST_RELATED), part)
        for added in alternatives:
            for place, term in enumerate(added):
                weight = round(min(merit(term.term) * scale, _SAME_WEIGHT), 3)
                added[place] = term._replace(weight=max(term.weight, weight))
        for token in (token for part in self._parts for token in part.tokens):
            gain = _CONFIRMED * scale * merit(searched_text(token))
            self.typed[token] = self.typed[token]._replace(weight=round(1 + gain, 3))
