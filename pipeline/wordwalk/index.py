"""The Python interface."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import NoScore, UsageError, WarehouseError
from wordwalk.export.synonyms import DEFAULT_THRESHOLD, synonym_mappings
from wordwalk.measures import DEFAULT_MEASURE, Measure
from wordwalk.query.batch import Batch, score_matrix
from wordwalk.query.inputs import pair_arrays, text_array
from wordwalk.query.store import Store
from wordwalk.query.terms import Reading, Terms, part_of_speech
from wordwalk.scorers import Scorers
from wordwalk.session import Session
from wordwalk.warehouse.location import locate_warehouse

if TYPE_CHECKING:
    from scipy import sparse

    from wordwalk.explain.explanation import Explanation
    from wordwalk.query.neighbors import Neighbor
    from wordwalk.text.expansion import Expansion
    from wordwalk.text.reader import Annotation

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
# Sessions inherited through fork. Closing one would wait for threads that the child does not have.
_INHERITED: list[Session] = []
# How long an open index may go on answering before it looks for a rebuild.
_SECONDS_BETWEEN_LOOKS = 0.2


class Sense(NamedTuple):
    synset: str
    sense_key: str
    lemma: str
    pos: str
    sense_number: int
    count: int  # type: ignore[assignment]
    gloss: str
    examples: list[str]
    synonyms: list[str]
    read_as: str


def _following_rebuilds(
    method: Callable[Concatenate[Index, Arguments], Answer],
) -> Callable[Concatenate[Index, Arguments], Answer]:
    """Has a method answer from the latest index. It must take `session` once, so that no answer mixes two.

    A rebuild deletes the files that it replaces. A call that fails for that is put to the new index.
    """

    @wraps(method)
    def call(index: Index, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        if time.monotonic() > index._next_look:
            index._catch_up()
        session = index.session
        try:
            return method(index, *arguments, **keywords)
        except (NoScore, UsageError):
            raise
        except Exception:
            if index._catch_up() is session:
                raise
        return method(index, *arguments, **keywords)

    return call


class Index:
    """A built warehouse, open for questions. Threads may share one, and it can be sent to other processes.

    `options` are a measure's own, such as `alpha` and `gamma`; `measures()` lists them.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = locate_warehouse(path)
        self._session = Session(self.path)
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS

    def _catch_up(self) -> Session:
        """While the manifest is missing or damaged, the index that is open goes on answering."""
        if self.session.is_stale():
            with suppress(WarehouseError):
                self._session = Session(self.path)
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return self._session

    def __reduce__(self) -> tuple[type[Index], tuple[object, ...]]:
        return Index, (self.path,)

    def __repr__(self) -> str:
        return f"wordwalk.open({str(self.path)!r})"

    @property
    def session(self) -> Session:
        if self._session.process != os.getpid():
            _INHERITED.append(self._session)
            self._session = Session(self.path)
        return self._session

    @property
    def store(self) -> Store:
        return self.session.store

    @property
    def terms(self) -> Terms:
        return self.session.terms

    @property
    def scorers(self) -> Scorers:
        return self.session.scorers

    @_following_rebuilds
    def measures(self) -> list[Measure]:
        """The measures that this warehouse can answer with."""
        return self.store.snapshot.built_measures()

    @_following_rebuilds
    def read(self, term: str) -> Reading:
        """How a term is read; `str` of the result says it in words. Raises UnknownWord."""
        return self.session.known(term)

    @_following_rebuilds
    def senses(self, term: str) -> list[Sense]:
        """The senses that a term may mean, the likeliest first. Raises UnknownWord."""
        session = self.session
        session.known(term)
        return [Sense(*row) for row in session.store.database.rows("from word_senses(?)", [term])]

    @_following_rebuilds
    def score(self, /, a: str, b: str, measure: str = DEFAULT_MEASURE, *, exact: bool = False, **options: Any) -> float:
        """How close two terms are. Raises NoScore, or its subclass UnknownWord, if that has no answer."""
        session = self.session
        scorer = session.scorers.get(measure, exact, options)
        return scorer.score(session.scorable(scorer, a), session.scorable(scorer, b))

    def score_pairs(
        self, pairs: Any, measure: str = DEFAULT_MEASURE, *, pos: str | None = None, exact: bool = False, **options: Any
    ) -> pa.Table:
        """A row of word1, word2, score and reason for each pair of a list, Arrow table or DataFrame."""
        firsts, seconds, problems = pair_arrays(pairs, pos)

        def scored(index: Index) -> pa.Table:
            session = index.session
            return Batch(session.terms, firsts, seconds, problems).scored(session.scorers.get(measure, exact, options))

        return _following_rebuilds(scored)(self).add_column(0, "word2", seconds).add_column(0, "word1", firsts)

    def matrix(
        self, words: Any, measure: str = DEFAULT_MEASURE, *, others: Any = None, exact: bool = False, **options: Any
    ) -> NDArray[np.float64]:
        """The score of each of `words` with each of `others`, by default `words` again. NaN is no score."""
        rows = text_array(words)
        columns = rows if others is None else text_array(others)

        def scored(index: Index) -> NDArray[np.float64]:
            session = index.session
            return score_matrix(session.terms, session.scorers.get(measure, exact, options), rows, columns)

        return _following_rebuilds(scored)(self)

    @_following_rebuilds
    def neighbors(
        self,
        /,
        word: str,
        k: int = 10,
        measure: str = DEFAULT_MEASURE,
        *,
        pos: str | None = None,
        antonyms: bool = True,
        **options: Any,
    ) -> list[Neighbor]:
        """The k closest words, as (word, score, antonym). `pos` keeps those that have that part of speech."""
        session = self.session
        scorer = session.scorers.get(measure, False, options)
        return session.neighbors.of(scorer, session.scorable(scorer, word), k, pos and part_of_speech(pos), antonyms)

    @_following_rebuilds
    def explain(self, /, a: str, b: str, measure: str = DEFAULT_MEASURE, **options: Any) -> Explanation:
        """Why two terms score as they do. Print it, or let a notebook draw it."""
        from wordwalk.explain.explain import explain

        return explain(self.session, a, b, measure, options)

    def disambiguate(self, text: str | Iterable[Any]) -> list[Annotation]:
        """A sense for each content word of plain text, or of tokens given as (text, tag) or (text, tag, lemma)."""
        from wordwalk.text.reader import Reader

        given = list(text) if isinstance(text, Iterator) else text
        return _following_rebuilds(lambda index: list(index.session.tool(Reader).annotate(given)))(self)

    @_following_rebuilds
    def expand(self, query: str, k: int = 5) -> list[Expansion]:
        """The query's tokens at weight 1, then up to k lighter terms for each word, for the sense that it has here."""
        from wordwalk.text.expansion import Expander

        return self.session.tool(Expander).expand(query, k)

    @_following_rebuilds
    def all_neighbors(
        self, k: int = 10, measure: str = DEFAULT_MEASURE, *, vocabulary: Any = None
    ) -> pa.RecordBatchReader:
        """A stream of word, rank, neighbor, score and antonym, for every word or for those of `vocabulary`."""
        from wordwalk.export.neighbors import neighbor_batches

        return neighbor_batches(self.session, k, measure, vocabulary)

    def synonyms(self, threshold: float = DEFAULT_THRESHOLD, *, vocabulary: Any = None) -> dict[str, list[str]]:
        """The words that a search for each word may also match, the closest first. `vocabulary` limits both sides."""
        words = None if vocabulary is None else text_array(vocabulary)
        return _following_rebuilds(lambda index: synonym_mappings(index.session, threshold, words))(self)

    def vectors(self, words: Any, measure: str = DEFAULT_MEASURE) -> sparse.csr_array:
        """A row of length 1 for each term, and a column for each node. Raises NoScore for a term that has none."""
        from wordwalk.export.vectors import vector_matrix

        terms = text_array(words).fill_null("").to_pylist()
        return _following_rebuilds(lambda index: vector_matrix(index.session, terms, measure))(self)
