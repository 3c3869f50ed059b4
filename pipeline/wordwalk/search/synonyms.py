"""The synonym file: which pairs of the macro `synonym_pairs` a user's search gets, and how they are written."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from wordwalk.io.progress import progress_bar
from wordwalk.search.collection import Collection
from wordwalk.search.expansion import Expander, QuerySenses
from wordwalk.warehouse.store import Store

_SYNTAX = re.compile(r"[\\,=>#]")
_SCHEMA = pa.schema(
    {"word": pa.string(), "synonym": pa.string(), "score": pa.float64()}
    | dict.fromkeys(["kind", "synset", "gloss"], pa.string())
)
_PAIRS = """
    with _shares as (
        select token, lemma, pos, synset, count, coalesce(settled.share, general.share) as share
        from sense_shares as general
        left join settled using (word, synset)
    ),
    _base_pairs as (
        from synonym_pairs('_shares', 'used')
        where score >= ? and (? or word in (from used) and synonym in (from used))
    )
    select word, synonym, score, kind, synset, gloss, head_synonym
    from inflected_pairs('_base_pairs')
    order by word, score desc, synonym
"""


def synonym_table(
    store: Store, threshold: float, vocabulary: Sequence[str] | None, collection: Collection | None
) -> pa.Table:
    """A row for each pair. A `vocabulary` of base forms limits both sides, and a collection the synonyms."""
    store.folder("neighbors-similarity")
    store.usage_file("variants")
    used = _words_of(store, collection) if collection else []
    settled = list(_settled_shares(store, collection, used)) if collection else []
    shares = pa.schema({"word": pa.int32(), "synset": pa.int32(), "share": pa.float64()})
    pairs = store.database.arrow(
        _PAIRS,
        [threshold, vocabulary is None],
        used=pa.table({"word": pa.array(used if vocabulary is None else vocabulary, pa.string())}),
        settled=pa.Table.from_pylist([dict(zip(shares.names, row, strict=True)) for row in settled], shares),
    )
    if collection is None:
        return pairs.select(_SCHEMA.names).cast(_SCHEMA)
    # A plural leads to the singular where the collection has only that.
    rows = (
        row | {"synonym": collection.written(row["synonym"]) or collection.written(row["head_synonym"])}
        for row in pairs.to_pylist()
    )
    kept = {(row["word"], row["synonym"]): row for row in rows if row["synonym"] not in (None, row["word"])}
    return pa.Table.from_pylist(list(kept.values()), _SCHEMA)


def _words_of(store: Store, collection: Collection) -> list[str]:
    """The words of WordNet that a collection has. Its model does not tell a phrase from words that share a passage."""
    words = store.database.rows("select word from listed_tokens where not regexp_matches(word, '[ -]')")
    return [word for (word,) in words if collection.written(word)]


def _settled_shares(store: Store, collection: Collection, words: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    """How likely each sense of a word is among the words that the collection uses with it."""
    expander = store.shared(Expander)
    thesaurus = expander.thesaurus
    with progress_bar("Settling senses", "words", len(words)) as bar:
        for text in words:
            meant = tuple(word for word in thesaurus.dictionary.words(text) if word.lemma == text)
            if len(thesaurus.entries(meant)) > 1 and any(offer.term != text for offer in thesaurus.synonyms(meant)):
                senses = QuerySenses.in_passages(
                    expander, collection, collection.feedback(collection.stems_of(text)), []
                )
                yield from ((entry.node, entry.synset, chance) for entry, chance in senses.ranking(meant))
            bar.update()


def mappings_of(pairs: pa.Table) -> dict[str, list[str]]:
    rows = zip(pairs["word"].to_pylist(), pairs["synonym"].to_pylist(), strict=True)
    return {word: [synonym for _, synonym in of_word] for word, of_word in groupby(rows, itemgetter(0))}


def solr_line(word: str, synonyms: Sequence[str]) -> str:
    """A mapping replaces its source, so the source is also its own first target."""
    terms = [_SYNTAX.sub(r"\\\g<0>", term) for term in (word, *synonyms)]
    return f"{terms[0]} => {', '.join(terms)}\n"
