"""The Python interface."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import NoScore, UsageError, WarehouseError
from wordwalk.explaining.explanation import Explanation
from wordwalk.io.progress import note
from wordwalk.lexicon.languages import checked_tag, in_language, language_summaries
from wordwalk.lexicon.reading import Reading
from wordwalk.measures.batch import Batch, score_matrix
from wordwalk.measures.measure import DEFAULT_MEASURE, Measure, Scorer
from wordwalk.measures.table import measure_table
from wordwalk.session import Session
from wordwalk.warehouse.overlay import set_summaries
from wordwalk.warehouse.snapshot import MANIFEST, Snapshot, corpus_summaries, locate_warehouse, summary

if TYPE_CHECKING:
    from wordwalk.measures.clusters import Clusters
    from wordwalk.measures.completion import Completion
    from wordwalk.search.expansion import Expanded, Expansion
    from wordwalk.text.disambiguation import Annotation
    from wordwalk.text.unified import Instance

# It was chosen on SimVerb dev, by benchmarks/synonym_precision.py.
DEFAULT_THRESHOLD = 0.55
__all__ = ["DEFAULT_MEASURE", "DEFAULT_THRESHOLD", "Explanation", "Index", "PathLike", "Reading"]

type PathLike = str | os.PathLike[str]
type Rows = list[dict[str, Any]]
# These sessions were inherited through fork. Closing one would wait for threads that the child does not have.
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


def _following_rebuilds[**Arguments, Answer](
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
        except NoScore, UsageError:
            raise
        except Exception:
            if index._catch_up() is session:
                raise
        return method(index, *arguments, **keywords)

    return call


class Index:
    """A built warehouse, open for questions. Threads may share one, and it can be sent to other processes.

    `options` are a measure's own, such as `alpha` and `gamma`; `measures()` lists them. `lang` is the language of
    terms that name none, as `chien@fr` does.
    """

    def __init__(self, path: PathLike | None = None) -> None:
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
    @_following_rebuilds
    def generation(self) -> int:
        """A number that changes whenever answers may have, by which a cache of them knows to start again."""
        return self.session.number

    @classmethod
    def build(
        cls,
        path: PathLike | None = None,
        *,
        models: Sequence[str] = (),
        wordnet: PathLike | None = None,
        vocabulary: Iterable[str] | os.PathLike[str] | None = None,
        all_words: bool = False,
        embedding: PathLike | None = None,
        scheduler: str | None = None,
        params: PathLike | None = None,
        replace: bool = False,
    ) -> Index:
        """Build a warehouse, or bring it up to date with the settings that it was given, and open it."""
        from wordwalk.build.recipe import Request
        from wordwalk.build.run import build
        from wordwalk.params import load_params

        if vocabulary is not None and all_words:
            raise UsageError("Give --vocabulary or --all-words, not both.")
        settings, source = load_params(Path(params)) if params else None, os.fspath(embedding) if embedding else None
        words = _words(vocabulary)
        request = Request(_names(models), settings, _path(wordnet), words, all_words, source, scheduler, replace)
        return cls(build(locate_warehouse(path), request).root)

    @staticmethod
    def known_measures(path: PathLike | None = None) -> list[Measure]:
        """Every measure, built or not. Those of a user's own models are known only if their warehouse is named."""
        built = path is not None and Path(path, MANIFEST).exists()
        return list(measure_table(Snapshot.read(Path(path or "")).parts if built else {}).values())

    @staticmethod
    def locate(path: PathLike | None = None) -> Path:
        """The folder that `wordwalk.open` would take."""
        return locate_warehouse(path)

    @staticmethod
    def download_ratings(folder: PathLike | None = None) -> Rows:
        """Fetch the public sets of rated pairs, by default into the user's data folder, and say whose they are."""
        from wordwalk.evaluation.public_sets import download_sets

        return download_sets(_path(folder))

    def info(self, *, verify: bool = False) -> dict[str, Any]:
        """What is built, and from what. With `verify`, a changed bit in any file raises WarehouseError."""
        snapshot = Snapshot.read(self.path)
        if verify:
            snapshot.verify()
        return summary(snapshot) | {
            "terms": set_summaries(snapshot.parts),
            "languages": language_summaries(snapshot.parts),
        }

    def add_corpus(
        self,
        name: str,
        files: Sequence[PathLike],
        *,
        window: int = 5,
        min_count: int | None = None,
        parser: str | None = None,
    ) -> dict[str, Any]:
        """Build a corpus model, and return its row of `info()["corpora"]`. `parser` names a spaCy pipeline."""
        from wordwalk.build.recipe import CorpusSettings, CorpusSource
        from wordwalk.build.run import change_corpus

        change_corpus(
            self.path, name, CorpusSource(list(map(Path, _names(files))), CorpusSettings(window, min_count, parser))
        )
        return next(row for row in corpus_summaries(self._catch_up().store.snapshot) if row["name"] == name)

    def remove_corpus(self, name: str) -> None:
        from wordwalk.build.run import change_corpus

        change_corpus(self.path, name, None)
        self._catch_up()

    def add_terms(self, name: str, file: PathLike) -> dict[str, Any]:
        """Add or replace a set of own terms, from a table or a Solr file. Returns its row of `info()["terms"]`."""
        from wordwalk.build.run import change_terms

        change_terms(self.path, name, Path(file).expanduser())
        return next(row for row in set_summaries(self._catch_up().store.snapshot.parts) if row["name"] == name)

    def remove_terms(self, name: str) -> None:
        from wordwalk.build.run import change_terms

        change_terms(self.path, name, None)
        self._catch_up()

    def add_language(self, code: str, files: Sequence[PathLike] = ()) -> dict[str, Any]:
        """Add or replace a language, from OMW tab or WN-LMF files or else from the Open Multilingual Wordnet.

        Returns its row of `info()["languages"]`, which has each source's licence.
        """
        from wordwalk.build.languages.sources import language_code
        from wordwalk.build.run import change_language

        change_language(self.path, code := language_code(code), [Path(file).expanduser() for file in _names(files)])
        return next(row for row in language_summaries(self._catch_up().store.snapshot.parts) if row["code"] == code)

    def remove_language(self, code: str) -> None:
        from wordwalk.build.languages.sources import language_code
        from wordwalk.build.run import change_language

        change_language(self.path, language_code(code), None)
        self._catch_up()

    @_following_rebuilds
    def own_terms(self, name: str) -> Rows:
        """Each link of a set, with the sense that was taken for its target, or why it cannot be used."""
        store = self.session.store
        store.snapshot.part(f"terms-{name}")
        return list(
            store.database.arrow("select * exclude (set_name) from own_terms where set_name = ?", [name]).to_pylist()
        )

    @_following_rebuilds
    def measures(self) -> list[Measure]:
        """The measures that this warehouse can answer with."""
        return self.session.scorers.built()

    def measure(self, name: str) -> Measure:
        """A measure's range, options and description."""
        return self.session.scorers.measure(name)

    @_following_rebuilds
    def read(self, term: str, *, lang: str | None = None) -> Reading:
        """How a term is read; `str` of the result says it in words. Raises UnknownWord."""
        return self.session.known(_term(term, lang))

    @_following_rebuilds
    def readings(self, *terms: str, lang: str | None = None) -> list[Reading]:
        """As `read`, but an unknown term gets a reading with no names."""
        session = self.session
        return [session.terms.read(_term(term, lang)) for term in terms]

    @_following_rebuilds
    def complete(self, prefix: str, k: int = 10, *, lang: str | None = None) -> list[Completion]:
        """The k words that start so, whatever their case and accents: own terms first, then the best known."""
        return self.session.completions(prefix, k, checked_tag(lang))

    @_following_rebuilds
    def senses(self, term: str, *, lang: str | None = None) -> list[Sense]:
        """The senses that a term may mean, the likeliest first. Raises UnknownWord."""
        return [Sense(*row) for row in self.session.senses(_term(term, lang))]

    @_following_rebuilds
    def score(
        self,
        /,
        a: str,
        b: str,
        measure: str = DEFAULT_MEASURE,
        *,
        exact: bool = False,
        strict: bool = False,
        lang: str | None = None,
        **options: Any,
    ) -> float:
        """How close two terms are. Raises NoScore, or its subclass UnknownWord, if that has no answer.

        With `strict`, nor has a term of which a word would be left out or guessed.
        """
        if lang is not None:
            a, b = _term(a, lang), _term(b, lang)
        session = self.session
        return session.score(session.scorers.get(measure, exact, options), a, b, strict)

    @_following_rebuilds
    def score_details(
        self,
        /,
        a: str,
        b: str,
        measure: str = DEFAULT_MEASURE,
        *,
        exact: bool = False,
        strict: bool = False,
        lang: str | None = None,
        **options: Any,
    ) -> dict[str, Any]:
        """What `wordwalk score --json` prints: the score, or else the reason, and how each term was read."""
        session = self.session
        return session.score_details(session.scorers.get(measure, exact, options), a, b, strict, checked_tag(lang))

    def score_pairs(
        self,
        pairs: Any,
        measure: str = DEFAULT_MEASURE,
        *,
        pos: str | None = None,
        exact: bool = False,
        strict: bool = False,
        lang: str | None = None,
        **options: Any,
    ) -> pa.Table:
        """A row of word1, word2, score, reason and note for each pair of a list, Arrow table or DataFrame."""
        from wordwalk.tables.pairs import pair_arrays

        firsts, seconds, problems = pair_arrays(pairs, pos, lang)

        def scored(index: Index) -> pa.Table:
            session = index.session
            return Batch(session.terms, firsts, seconds, problems).scored(
                session.scorers.get(measure, exact, options), strict
            )

        return _following_rebuilds(scored)(self).add_column(0, "word2", seconds).add_column(0, "word1", firsts)

    def score_file(
        self,
        file: PathLike,
        output: PathLike | None = None,
        measures: Sequence[str] = (),
        *,
        columns: Sequence[str] | None = None,
        sheet: str | None = None,
        pos: str | None = None,
        exact: bool = False,
        strict: bool = False,
        as_json: bool = False,
        lang: str | None = None,
        **options: Any,
    ) -> None:
        """Write a table of pairs with its scores, in the format that `output` names, or else to standard output."""
        from wordwalk.tables.outputs import write_tables
        from wordwalk.tables.scoring import ScoredFile

        session = self._catch_up()
        scored = ScoredFile(
            session.terms, Path(file), _scorers(session, measures, exact, options), columns, pos, sheet, strict, lang
        )
        write_tables(_path(output), scored.schema, scored.tables(), as_json=as_json, source=scored.source)

    def matrix(
        self,
        words: Any,
        measure: str = DEFAULT_MEASURE,
        *,
        others: Any = None,
        exact: bool = False,
        strict: bool = False,
        lang: str | None = None,
        **options: Any,
    ) -> NDArray[np.float64]:
        """The score of each of `words` with each of `others`, by default `words` again. NaN is no score."""
        from wordwalk.tables.pairs import language_array, text_array

        rows = language_array(text_array(words), None, lang)
        columns = rows if others is None else language_array(text_array(others), None, lang)

        def scored(index: Index) -> NDArray[np.float64]:
            session = index.session
            return score_matrix(session.terms, session.scorers.get(measure, exact, options), rows, columns, strict)

        return _following_rebuilds(scored)(self)

    def clusters(
        self, words: Any, measure: str = DEFAULT_MEASURE, *, lang: str | None = None, **options: Any
    ) -> Clusters:
        """The words ordered so that close ones stand together, with their groups and their matrix."""
        listed, tag = _words(words) or [], checked_tag(lang)

        def answer(index: Index) -> Clusters:
            session = index.session
            return session.clusters(session.scorers.get(measure, False, options), listed, tag)

        return _following_rebuilds(answer)(self)

    def neighbors(
        self,
        /,
        word: str | Iterable[str],
        k: int = 10,
        measure: str = DEFAULT_MEASURE,
        *,
        pos: str | None = None,
        antonyms: bool = True,
        rank: str = "familiar",
        minus: str | Iterable[str] = (),
        within: Any = None,
        by_sense: bool = False,
        lang: str | None = None,
        to: str | None = None,
        **options: Any,
    ) -> list[Any]:
        """The k words closest to a term, a description or several terms, as (word, score, antonym).

        Words that people know come first, unless `rank` is "score". `pos` keeps those that have that part of speech,
        `minus` drops those near other terms, and `within` chooses from a list, or the Path of one. `by_sense` gives k
        for each sense, each with its synset and gloss too. The words are of the first term's language, or of `to`.
        """
        near, away, listed = (list(given) if isinstance(given, Iterator) else given for given in (word, minus, within))

        def answer(index: Index) -> list[Any]:
            session = index.session
            scorer = session.scorers.get(measure, False, options)
            question = session.question(
                scorer, near, k, pos, antonyms, rank, () if away is None else away, listed, lang, to
            )
            return session.sense_neighbors(scorer, question) if by_sense else session.closest(scorer, question)

        return _following_rebuilds(answer)(self)

    @_following_rebuilds
    def explain(
        self, /, a: str, b: str, measure: str = DEFAULT_MEASURE, *, lang: str | None = None, **options: Any
    ) -> Explanation:
        """Why two terms score as they do. Print it, or let a notebook draw it."""
        session = self.session
        return session.explanation(session.scorers.get(measure, False, options), a, b, checked_tag(lang))

    def disambiguate(self, text: str | Iterable[Any], measure: str = DEFAULT_MEASURE) -> list[Annotation]:
        """A sense for each content word of plain text, or of tokens given as (text, tag) or (text, tag, lemma).

        The measure is "relatedness", or "blend", which also sets each word in its sentence against the definitions.
        """
        from wordwalk.text.disambiguation import disambiguator_of

        given = list(text) if isinstance(text, Iterator) else text

        def annotations(index: Index) -> list[Annotation]:
            return disambiguator_of(index.session.store, measure).annotations(given)

        return _following_rebuilds(annotations)(self)

    def disambiguate_document(
        self, document: str | os.PathLike[str], measure: str = DEFAULT_MEASURE
    ) -> Iterator[Annotation] | list[Instance]:
        """A stream of annotations for a text or the Path of one. For the unified XML format, a list of instances."""
        from wordwalk.text.disambiguation import disambiguator_of
        from wordwalk.text.unified import disambiguate_document

        return disambiguate_document(disambiguator_of(self._catch_up().store, measure), document)

    def expand(
        self, query: str, k: int = 5, *, corpus: str | None = None, operators: bool = False, fields: Sequence[str] = ()
    ) -> list[Expansion]:
        """The query's tokens, then up to k lighter terms for each word. The weights are for a plain weighted sum.

        With a `corpus`, only its words are added. With `operators`, AND, NOT, signs, brackets and `fields` are syntax.
        """
        return self._expanded(query, k, corpus, operators, fields).terms()

    def lucene_query(
        self, query: str, k: int = 5, *, corpus: str | None = None, operators: bool = False, fields: Sequence[str] = ()
    ) -> str:
        """The expansion of a query in Lucene's syntax."""
        from wordwalk.search.engines import lucene_query

        return lucene_query(self._expanded(query, k, corpus, operators, fields))

    def elasticsearch_query(
        self,
        query: str,
        field: str,
        k: int = 5,
        *,
        corpus: str | None = None,
        operators: bool = False,
        fields: Sequence[str] = (),
    ) -> dict[str, Any]:
        """The expansion of a query as the body of a search of one field, in Elasticsearch or OpenSearch."""
        from wordwalk.search.engines import elasticsearch_query

        return elasticsearch_query(self._expanded(query, k, corpus, operators, fields), field)

    @_following_rebuilds
    def _expanded(self, query: str, k: int, corpus: str | None, operators: bool, fields: Sequence[str]) -> Expanded:
        from wordwalk.search.collection import collection_of
        from wordwalk.search.expansion import Expander
        from wordwalk.search.query import checked_fields

        store, allowed = self.session.store, checked_fields(_names(fields), operators)
        collection = None if corpus is None else collection_of(store, corpus)
        return store.shared(Expander).expand(query, k, collection, allowed if operators else None)

    @_following_rebuilds
    def exclusions(self, query: str, *, operators: bool = False) -> list[str]:
        """The parts of a query after NOT, a minus or `!`, which `expand` leaves out."""
        from wordwalk.search.expansion import Expander

        return self.session.store.shared(Expander).exclusions(query, operators)

    @_following_rebuilds
    def all_neighbors(
        self,
        k: int = 10,
        measure: str = DEFAULT_MEASURE,
        *,
        vocabulary: Any = None,
        rank: str = "familiar",
        within: Any = None,
        by_sense: bool = False,
    ) -> pa.RecordBatchReader:
        """A stream of word, rank, neighbor, score and antonym, for every word or for those of `vocabulary`."""
        from wordwalk.export import words as export

        return export.neighbor_batches(self.session, k, measure, _words(vocabulary), rank, _words(within), by_sense)

    def synonyms(
        self,
        threshold: float = DEFAULT_THRESHOLD,
        *,
        vocabulary: Any = None,
        corpus: str | None = None,
        lang: str | None = None,
    ) -> dict[str, list[str]]:
        """The words that a search for each word may also match, the closest first.

        `vocabulary` limits both sides. A `corpus` limits the synonyms to its words, in the senses that they have there.
        """
        from wordwalk.export import words as export
        from wordwalk.search.synonyms import mappings_of

        words = _words(vocabulary)
        return mappings_of(
            _following_rebuilds(lambda index: export.synonym_pairs(index.session, threshold, words, corpus, lang))(self)
        )

    def vectors(
        self,
        words: Any,
        measure: str = DEFAULT_MEASURE,
        *,
        dimensions: int | None = None,
        skip_unknown: bool = False,
        lang: str | None = None,
        **options: Any,
    ) -> Any:
        """A row of length 1 for each term: a scipy array with a column for each node, or with `dimensions` a numpy one.

        A term that has no vector raises NoScore. `skip_unknown` leaves it out, and gives (words, vectors).
        """
        from wordwalk.export.vectors import known_vectors, term_vectors

        listed, tag = _words(words) or [], checked_tag(lang)

        def answer(index: Index) -> Any:
            session = index.session
            scorer = session.scorers.get(measure, False, options)
            if skip_unknown:
                return known_vectors(session, scorer, listed, tag, dimensions)
            return term_vectors(session, scorer, [in_language(word, tag) for word in listed], dimensions)

        return _following_rebuilds(answer)(self)

    def export_synonyms(
        self,
        output: PathLike | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        *,
        vocabulary: Any = None,
        corpus: str | None = None,
        lang: str | None = None,
        review: PathLike | None = None,
    ) -> int:
        """Write `synonyms` in Solr's format, and return the number of lines. A vocabulary may be the Path of a file.

        `review` names a table to write too, with the sense and the score of each pair.
        """
        from wordwalk.export import words as export

        return export.write_synonyms(
            _path(output), self._catch_up(), threshold, vocabulary, corpus, lang, _path(review)
        )

    def export_neighbors(
        self,
        output: PathLike | None = None,
        k: int = 10,
        measure: str = DEFAULT_MEASURE,
        *,
        vocabulary: Any = None,
        rank: str = "familiar",
        within: Any = None,
        by_sense: bool = False,
    ) -> None:
        """Write `all_neighbors` as Parquet, CSV or TSV."""
        from wordwalk.export import words as export

        export.write_neighbors(_path(output), self._catch_up(), k, measure, vocabulary, rank, within, by_sense)

    def export_vectors(
        self,
        output: PathLike,
        measure: str = DEFAULT_MEASURE,
        *,
        dimensions: int | None = None,
        vocabulary: Any = None,
        lang: str | None = None,
        **options: Any,
    ) -> None:
        """Write `vectors` for every word, or for those of `vocabulary` that have one.

        Sparse ones go to scipy's .npz. With `dimensions`, they go to .parquet, or to word2vec's .txt or .bin.
        """
        from wordwalk.export.vectors import write_vectors

        session = self._catch_up()
        write_vectors(
            Path(output), session, session.scorers.get(measure, False, options), _words(vocabulary), lang, dimensions
        )

    def evaluate(
        self,
        files: Sequence[PathLike] = (),
        measures: Sequence[str] = (),
        *,
        ratings: PathLike | None = None,
        pos: str | None = None,
        exact: bool = False,
        lang: str | None = None,
        **options: Any,
    ) -> Rows:
        """How well each measure agrees with the ratings in `files`, or else with those of the public sets at hand."""
        from wordwalk.evaluation.agreement import evaluate_ratings

        session = self._catch_up()
        scorers = _scorers(session, measures, exact, options)
        return evaluate_ratings(session, scorers, list(map(Path, _names(files))), _path(ratings), pos, lang)

    def evaluate_table1(self, *, ratings: PathLike | None = None) -> Rows:
        """Table 1 of Xu (2011), beside the published figures."""
        from wordwalk.evaluation.public_sets import available_sets
        from wordwalk.evaluation.table1 import table1, table1_settings

        note("\n".join(table1_settings(session := self._catch_up())))
        return table1(session, available_sets(_path(ratings)))

    def evaluate_senses(self, folder: PathLike, measure: str = DEFAULT_MEASURE) -> Rows:
        """F1 of disambiguation on the annotated sets in a folder."""
        from wordwalk.evaluation.disambiguation import evaluate_senses

        return evaluate_senses(self._catch_up(), Path(folder), measure)

    def evaluate_retrieval(self, folder: PathLike, *, corpus: str | None = None) -> Rows:
        """nDCG@10, MAP and recall of BM25 on a collection in BEIR's layout: alone, expanded, and with synonyms."""
        from wordwalk.evaluation.retrieval import evaluate_retrieval

        return evaluate_retrieval(self._catch_up().store, Path(folder), corpus, DEFAULT_THRESHOLD)

    def evaluate_neighbors(
        self, thesaurus: PathLike, measures: Sequence[str] = (), *, k: int = 10, words: int = 100, **options: Any
    ) -> Rows:
        """Precision at k and mean average precision, by a file of synonyms or by "wordnet"."""
        from wordwalk.evaluation.thesaurus import evaluate_neighbors, read_thesaurus

        session = self._catch_up()
        scorers = _scorers(session, measures, False, options)
        return evaluate_neighbors(session, read_thesaurus(session, os.fspath(thesaurus)), scorers, k, words)

    def evaluate_associations(
        self, file: PathLike, measures: Sequence[str] = (), *, k: int = 10, words: int | None = None, **options: Any
    ) -> Rows:
        """Precision at k of both orders of neighbours, by a table of cues and the responses that people gave."""
        from wordwalk.evaluation.associations import evaluate_associations

        session = self._catch_up()
        return evaluate_associations(session, Path(file), _scorers(session, measures, False, options), k, words)


def _term(term: str, lang: str | None) -> str:
    return in_language(term, checked_tag(lang))


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _words(vocabulary: Any) -> list[str] | None:
    from wordwalk.tables.pairs import listed_vocabulary

    return listed_vocabulary(vocabulary)


def _names(names: Any) -> list[Any]:
    """One name or path stands for a list of one."""
    return [names] if isinstance(names, str | os.PathLike) else list(names)


def _scorers(session: Session, measures: Sequence[str], exact: bool, options: dict[str, Any]) -> dict[str, Scorer]:
    return session.scorers.several(_names(measures) or [DEFAULT_MEASURE], exact, options)
