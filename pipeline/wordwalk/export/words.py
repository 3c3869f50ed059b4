"""Synonym files and lists of neighbours, for other systems."""

import os
import sys
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.errors import InputError, UsageError
from wordwalk.io.files import STANDARD_INPUT, is_same_file, replacing
from wordwalk.io.progress import note
from wordwalk.lexicon.languages import checked_tag, in_language, split_language
from wordwalk.lexicon.tokens import written_word
from wordwalk.measures.measure import BLEND, DEFAULT_MEASURE
from wordwalk.measures.neighbors import check_rank, closest_words
from wordwalk.search.collection import collection_of
from wordwalk.search.synonyms import mappings_of, solr_line, synonym_table
from wordwalk.session import Session
from wordwalk.tables.outputs import write_tables
from wordwalk.tables.pairs import listed_vocabulary, text_array

_BATCH_ROWS = 1_000_000
_SCHEMA = pa.schema(
    {"word": pa.string(), "rank": pa.int32(), "neighbor": pa.string(), "score": pa.float64(), "antonym": pa.bool_()}
)


def _chosen_tokens(session: Session, vocabulary: Any) -> pa.Table:
    """The `token` and `word` of every word in alphabetical order, or of the base forms of a vocabulary."""
    database = session.store.database
    if vocabulary is None:
        return database.arrow("from listed_tokens order by word")
    if foreign := next((word for word in vocabulary if split_language(word)[1]), None):
        raise UsageError(
            f"{foreign[:40]!r} is not English, as this export is. Ask `neighbors`, or give --lang to `export synonyms`."
        )
    chosen = database.arrow(
        "from listed_tokens where word in "
        "(select replace(split_part(name, '#', 1), '_', ' ') from read_terms('asked') where not composed) "
        "order by word",
        asked=pa.table({"term": text_array(vocabulary)}),
    )
    if not len(chosen):
        raise InputError("No word of the vocabulary is in WordNet. List one word or phrase at a time.")
    return chosen


def _keep_apart(output: Path | None, vocabulary: Any) -> None:
    if isinstance(vocabulary, os.PathLike) and is_same_file(output, Path(vocabulary)):
        raise UsageError(f"Writing over {output} would lose the vocabulary. Give it another name.")


def _exported_words(
    session: Session, vocabulary: Any, output: Path | None, lang: str | None = None
) -> list[str] | None:
    _keep_apart(output, vocabulary)
    words = listed_vocabulary(vocabulary)
    terms = [in_language(word, checked_tag(lang)) for word in words or []]
    if lacking := [reading.term for reading in session.terms.read_many(terms) if reading.key is None]:
        note(
            f"Left out {len(lacking):,} of {len(words or []):,} words that WordNet lacks, such as {lacking[0][:40]!r}."
        )
    return words


def synonym_pairs(
    session: Session, threshold: float, vocabulary: list[str] | None, corpus: str | None, lang: str | None
) -> pa.Table:
    if vocabulary is not None and corpus is not None:
        raise UsageError("Give --vocabulary or --corpus, not both.")
    if not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
        raise UsageError(f"The threshold must be from 0 to 1, not {threshold}.")
    if tag := checked_tag(lang):
        from wordwalk.lexicon.foreign import added_language
        from wordwalk.search.foreign_synonyms import foreign_synonym_table

        if corpus is not None:
            raise UsageError("A corpus is read as English. For another language, give its words as --vocabulary.")
        return foreign_synonym_table(session.store, added_language(session.store, tag), threshold, vocabulary)
    if vocabulary is not None:
        # The user's own synonyms and other spellings need not be words of the lexicon.
        base_forms = map(written_word, _chosen_tokens(session, vocabulary)["word"].to_pylist())
        vocabulary = [*base_forms, *(word.strip().lower() for word in vocabulary)]
    return synonym_table(
        session.store, threshold, vocabulary, None if corpus is None else collection_of(session.store, corpus)
    )


def write_synonyms(
    path: Path | None,
    session: Session,
    threshold: float,
    vocabulary: Any,
    corpus: str | None,
    lang: str | None,
    review: Path | None,
) -> int:
    if path and path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".parquet"):
        raise UsageError(f"A synonym file is plain text, which {path.name} does not name. End it in .txt.")
    if review and (review.resolve() == (path or STANDARD_INPUT).resolve() or is_same_file(review, path)):
        raise UsageError("The synonym file and its review are two files. Give --review another name.")
    _keep_apart(review, vocabulary)
    pairs = synonym_pairs(session, threshold, _exported_words(session, vocabulary, path, lang), corpus, lang)
    mappings = mappings_of(pairs)
    with ExitStack() as stack:
        # The file takes its place last, so that a review that cannot be written leaves the old file as it was.
        draft = stack.enter_context(replacing(path)) if path and path != STANDARD_INPUT else None
        if review:
            write_tables(review, pairs.schema, [pairs])
        text = stack.enter_context(draft.open("w", encoding="utf-8", newline="")) if draft else sys.stdout
        text.writelines(solr_line(word, synonyms) for word, synonyms in mappings.items())
    return len(mappings)


def write_neighbors(
    path: Path | None, session: Session, k: int, measure: str, vocabulary: Any, rank: str, within: Any, by_sense: bool
) -> None:
    _keep_apart(path, within)
    words = _exported_words(session, vocabulary, path)
    batches = neighbor_batches(session, k, measure, words, rank, listed_vocabulary(within), by_sense)
    write_tables(path, batches.schema, (pa.table(batch) for batch in batches))


def neighbor_batches(
    session: Session, k: int, measure: str, vocabulary: Any, rank: str, within: list[str] | None, by_sense: bool
) -> pa.RecordBatchReader:
    """The stored lists are ranked in SQL. With a list, senses, own terms or blend, words are asked about in turn."""
    store = session.store
    check_rank(rank)
    is_blend = measure == BLEND
    if session.scorers.measure(measure).model is None and not is_blend:
        raise UsageError(f"{measure} has no stored neighbours. Use relatedness, similarity or blend.")
    store.folder(part := f"neighbors-{DEFAULT_MEASURE if is_blend else measure}")
    length = store.snapshot.part(part).settings["length"]
    if not isinstance(k, int) or not 1 <= k <= length:
        raise UsageError(f"The index stores {length} neighbours a word, so k must be from 1 to {length}, not {k}.")
    chosen, step = _chosen_tokens(session, vocabulary), _BATCH_ROWS // length
    schema = pa.schema([*_SCHEMA, *[("synset", pa.string()), ("gloss", pa.string())] * by_sense])
    scorer = session.scorers.get(measure, False, {})
    if rank == "familiar":
        store.usage_file("familiarities")

    def stored(tokens: pa.Table) -> pa.Table:
        query = (
            "with _asked as (select token as node, token, word from chosen) "
            "select word, place as rank, neighbor, score, antonym "
            "from stored_neighbors('_asked', ?, ?, ?) join _asked using (node) order by word, rank"
        )
        return store.database.arrow(query, [measure, k, rank == "familiar"], chosen=tokens)

    def asked(tokens: pa.Table) -> pa.Table:
        rows: list[tuple[Any, ...]] = []
        for word in (word for word in tokens["word"].to_pylist() if scorer.holds(session.terms.read(word))):
            question = session.question(scorer, word, k, None, True, rank, (), within)
            listed = session.sense_neighbors(scorer, question) if by_sense else closest_words(scorer, question)
            for _, of_sense in groupby(listed, lambda neighbor: neighbor[3:]):
                rows += [(word, place, *neighbor) for place, neighbor in enumerate(of_sense, 1)]
        return pa.table(list(zip(*rows, strict=True)), schema) if rows else schema.empty_table()

    tables = map(
        asked if by_sense or within is not None or store.own or is_blend else stored,
        (chosen.slice(at, step) for at in range(0, len(chosen), step)),
    )
    return pa.RecordBatchReader.from_batches(schema, (batch for table in tables for batch in table.to_batches()))
