"""Everything that answers questions about one snapshot of a warehouse."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from wordwalk.errors import NoScore, UnknownWord, UsageError
from wordwalk.explaining.explanation import Explanation
from wordwalk.lexicon.languages import checked_tag, in_language
from wordwalk.lexicon.reading import REASONS, Reading
from wordwalk.lexicon.terms import Senses, Terms, pair_note, part_of_speech, suggestions, unknown
from wordwalk.measures.measure import Scorer
from wordwalk.measures.neighbors import MAX_TERMS, Choices, Neighbor, Question, SenseNeighbor, check_k, closest_words
from wordwalk.measures.table import Scorers
from wordwalk.warehouse.snapshot import ADDED_FILES, MANIFEST, Snapshot
from wordwalk.warehouse.store import Store, stamp

if TYPE_CHECKING:
    from wordwalk.io.database import Database
    from wordwalk.measures.clusters import Clusters
    from wordwalk.measures.completion import Completion
    from wordwalk.measures.foreign_neighbors import ForeignWords

_NUMBERS = count()
_MAX_SYNONYMS = 20
# An explanation gives so many of each language's words for a sense.
_WORDS_SHOWN = 2


def _open_database(snapshot: Snapshot) -> Database:
    from wordwalk.catalog import CheckedDatabase

    return CheckedDatabase(snapshot)


def _store_usage(lexicon: Path, folder: Path) -> None:
    from wordwalk.build.usage import store_usage

    store_usage(lexicon, folder)


class Session:
    def __init__(self, root: Path) -> None:
        self.process, self.number = os.getpid(), next(_NUMBERS)
        stamps = {root / name: stamp(root / name) for name in (MANIFEST, ADDED_FILES[0])}
        self.store = Store(Snapshot.read(root), _open_database, _store_usage)
        self.store.watched |= stamps
        self.terms = self.store.shared(Terms)
        self.scorers = Scorers(self.store)
        self._last_choices: tuple[Scorer, list[str], Choices] | None = None

    def is_stale(self) -> bool:
        """Whether the index has been rebuilt, or a file that answers depend on has been edited."""
        return any(stamp(path) != seen for path, seen in list(self.store.watched.items()))

    def known(self, term: str) -> Reading:
        reading = self.terms.read(term)
        if not reading.nodes:
            raise self._with_suggestions(unknown(reading), term)
        return reading

    def scorable(self, scorer: Scorer, term: str) -> Reading:
        reading = self.terms.read(term)
        if problem := scorer.refusal(reading):
            raise self._with_suggestions(problem, term) if isinstance(problem, UnknownWord) else problem
        return reading

    def question(
        self,
        scorer: Scorer,
        near: Any,
        k: int,
        pos: str | None,
        antonyms: bool,
        rank: str,
        away: Any,
        within: Any,
        lang: str | None = None,
        to: str | None = None,
    ) -> Question:
        """The arguments of `Index.neighbors`, read and checked."""
        sides = [
            [side] if isinstance(side, str) or not isinstance(side, Iterable) else list(side) for side in (near, away)
        ]
        if not sides[0] or max(map(len, sides)) > MAX_TERMS:
            raise UsageError(f"Give 1 to {MAX_TERMS} terms. For more, use `matrix`.")
        if not all(isinstance(term, str) for side in sides for term in side):
            raise UsageError("A term is text. Pass a str such as 'dog', or a list of them.")
        lang = checked_tag(lang)
        terms, unwanted = (
            [self.scorable(scorer, in_language(term, lang)) for term in dict.fromkeys(side)] for side in sides
        )
        tag = terms[0].language if to is None else checked_tag(to)
        if tag and not scorer.measure.reads_lexicon:
            raise UsageError(
                f"{scorer.measure.name} knows only its corpus's words, in no language. Leave the language out."
            )
        choices = None if within is None else self._choices(scorer, within, tag)
        return Question(terms, k, pos and part_of_speech(pos), antonyms, rank, unwanted, choices, tag)

    def closest(self, scorer: Scorer, question: Question) -> list[Neighbor]:
        if question.language is None or question.within is not None:
            return closest_words(scorer, question)
        return self._foreign_words(question.language).closest(scorer, question)

    def _foreign_words(self, tag: str) -> ForeignWords:
        from wordwalk.lexicon.foreign import added_language
        from wordwalk.measures.foreign_neighbors import words_of

        return words_of(self.store, added_language(self.store, tag))

    def score(self, scorer: Scorer, a: str, b: str, strict: bool) -> float:
        first, second = self.scorable(scorer, a), self.scorable(scorer, b)
        if strict and scorer.measure.reads_lexicon and (remark := pair_note(first, second)):
            raise UnknownWord(REASONS["strict"].format(remark), "Use other words, or leave out --strict.")
        return scorer.score(first, second)

    def score_details(self, scorer: Scorer, a: str, b: str, strict: bool, lang: str | None) -> dict[str, Any]:
        terms = [in_language(term, lang) for term in (a, b)]
        readings = list(map(self.terms.read, terms))
        about = {"word1": a, "word2": b, "measure": scorer.measure.name}
        read_as = {"read_as": [str(reading) or None for reading in readings]}
        try:
            details = {"score": self.score(scorer, terms[0], terms[1], strict), "reason": None, **about, **read_as}
        except NoScore as problem:
            return {"score": None, "reason": str(problem), **about, **read_as}
        return details | ({"source": scorer.source(*readings)} if scorer.measure.has_sources else {})

    def clusters(self, scorer: Scorer, words: Sequence[str], lang: str | None) -> Clusters:
        from wordwalk.measures.clusters import MAX_WORDS, clustered

        if len(words := list(dict.fromkeys(filter(None, map(str.strip, words))))) > MAX_WORDS:
            raise UsageError(f"At most {MAX_WORDS:,} words are clustered. For more, use `matrix` or `vectors`.")
        readings = dict(zip(words, self.terms.read_many([in_language(word, lang) for word in words]), strict=True))
        unscored = {word: problem.reason for word, term in readings.items() if (problem := scorer.refusal(term))}
        kept = {word: term for word, term in readings.items() if word not in unscored}
        scores = scorer.matrix([*kept.values()], [*kept.values()]) if kept else np.zeros((0, 0))
        return clustered(list(kept), scores, unscored)

    def completions(self, prefix: str, k: int, lang: str | None) -> list[Completion]:
        from wordwalk.lexicon.foreign import added_language
        from wordwalk.measures.completion import completer_of

        check_k(k)
        return completer_of(self.store, added_language(self.store, lang) if lang else None).completions(prefix, k)

    def explanation(self, scorer: Scorer, a: str, b: str, lang: str | None) -> Explanation:
        from wordwalk.explaining.story import tell

        terms = [self.scorable(scorer, in_language(term, lang)) for term in (a, b)]
        why = Explanation(a, b, scorer.measure.name, scorer.score(*terms), (str(terms[0]) or a, str(terms[1]) or b))
        scorer.explain(terms, why)
        tags = dict.fromkeys(tag for term in terms if (tag := term.language) and term.nodes)
        named = ((name, self.words_for(name, tags, _WORDS_SHOWN)) for name in (why.names() if tags else ()))
        why.words, why.story = {name: words for name, words in named if words}, tell(why)
        return why

    def words_for(self, name: str, tags: Iterable[str], count: int) -> list[str]:
        """Some languages' words for a synset, or for the likeliest sense of an English word, by its name."""
        reading = self.terms.entry(name)
        senses = self.store.shared(Senses).by_chance(reading)[:1] if reading.nodes else []
        return [
            word for tag in tags for synset, _ in senses for word in self._foreign_words(tag).of_synset(synset, count)
        ]

    def senses(self, term: str) -> list[tuple[Any, ...]]:
        """The rows of the macro `word_senses`. A foreign term has its language's words for each sense."""
        reading = self.known(term)
        if (tag := reading.language) is None:
            return self.store.database.rows("from word_senses(?)", [term])
        read = pa.table({"node": reading.nodes, "name": reading.names, "share": reading.shares})
        rows = self.store.database.rows("from senses_read('_read')", _read=read)
        return [(*row[:-2], self.words_for(row[0], [tag], _MAX_SYNONYMS), reading.key or row[-1]) for row in rows]

    def _choices(self, scorer: Scorer, within: Any, tag: str | None) -> Choices:
        """The last list is kept, since a program mostly asks within the same one again."""
        from wordwalk.tables.pairs import listed_vocabulary

        last = self._last_choices if self._last_choices and self._last_choices[2].language == tag else None
        if last and last[0] is scorer and isinstance(within, list) and within == last[1]:
            return last[2]
        words = listed_vocabulary(within) or []
        if not (last and last[0] is scorer and words == last[1]):
            self._last_choices = last = scorer, words, Choices(scorer, words, tag)
        return last[2]

    def sense_neighbors(self, scorer: Scorer, question: Question) -> list[SenseNeighbor]:
        """The neighbours of each sense of the question's one term, the likeliest sense first."""
        if len(question.near) > 1 or question.near[0].composed or not scorer.measure.reads_lexicon:
            raise UsageError("Grouping by sense needs one word or entry, and a measure that knows WordNet's senses.")
        synsets, found = self.store.table("synsets", "synset"), []
        for synset, name in self.store.shared(Senses).by_chance(question.near[0]):
            [about], sense = synsets.rows(synset), Reading.of_node(synset, name)
            # A foreign word keeps its own key, by which it is left out of its neighbours.
            if (word := question.near[0]).language:
                sense = sense._replace(term=word.term, key=word.key)
            listed = self.closest(scorer, replace(question, near=[sense]))
            found += [SenseNeighbor(*neighbor, about["name"], about["definition"]) for neighbor in listed]
        return found

    def _with_suggestions(self, problem: UnknownWord, term: str) -> UnknownWord:
        problem.suggest = partial(suggestions, self.store, term)
        return problem
