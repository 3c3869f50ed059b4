"""The embed stage: stores a vector for each word, from a model, a word2vec file or a corpus."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wordwalk.corpus.encoder import Encoder
from wordwalk.database import Database, parquet_views, sql_files
from wordwalk.errors import InputError

Vectors = NDArray[np.float32]
_CORPUS_DIMENSIONS = 300
_SAMPLE = 20_000
_GLOSS_SHARE = 0.4


def store_embeddings(
    lexicon: Path, source: str, revision: str | None, corpus: Path | None, vocabulary: list[str] | None, folder: Path
) -> dict[str, Any]:
    facts: dict[str, Any] = {"model": None, "revision": None}
    with closing(Database(parquet_views(lexicon) | sql_files("terms"))) as database:
        if corpus:
            words, vectors = _corpus_vectors(corpus)
        elif Path(source).is_file():
            from wordwalk.corpus.word2vec import read_word2vec

            words, vectors = read_word2vec(Path(source))
        else:
            encoder = Encoder(source, revision)
            facts = {"model": source, "revision": encoder.revision}
            words = _wordnet_words(database, vocabulary)
            vectors = _with_glosses(database, encoder, words)
        # Spellings that differ only in case share a key, and the first is the commonest.
        listed = pa.table({"word": words, "place": np.arange(len(words))})
        keys = database.arrow(
            "select term_key(word) as key, min(place) as place from _listed group by 1 order by 1", _listed=listed
        )
    # Every source lists common words first, and those are the ones to centre on.
    transform = fit_transform(vectors[:_SAMPLE])
    pq.write_table(pa.table({"row": list(transform)}), folder / "transform.parquet")
    schema = pa.schema({"word": pa.string(), "embedding": pa.list_(pa.float32())})
    encodings = {"embedding.list.element": "BYTE_STREAM_SPLIT"}
    with pq.ParquetWriter(
        folder / "embeddings.parquet", schema, compression="zstd", use_dictionary=False, column_encoding=encodings
    ) as writer:
        for batch in keys.to_batches(8192):
            rows = transformed(vectors[batch["place"].to_numpy()], transform)
            column = pa.FixedSizeListArray.from_arrays(rows.ravel(), rows.shape[1]).cast(schema.types[1])
            writer.write_table(pa.table([batch["key"], column], schema).filter(rows.any(axis=1)), row_group_size=64)
    return facts | {"words": len(keys), "dimensions": vectors.shape[1]}


def fit_transform(sample: Vectors) -> Vectors:
    """The mean, above a matrix that damps the strongest directions. Those mostly say how common a word is."""
    sample = _unit(sample)
    variances, directions = np.linalg.eigh(np.atleast_2d(np.cov(sample.T)))
    damping = (variances.clip(0) + 0.3 * variances.mean() + 1e-12) ** -0.25
    return np.vstack([sample.mean(axis=0), directions * damping]).astype(np.float32)


def transformed(vectors: Vectors, transform: Vectors) -> Vectors:
    """Rounded to half precision, which costs no accuracy and saves half the disk."""
    return _unit((_unit(vectors) - transform[0]) @ transform[1:]).astype(np.float16).astype(np.float32)


def _unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors.astype(float), axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-30), np.float32)


def _wordnet_words(database: Database, vocabulary: list[str] | None) -> list[str]:
    """With a vocabulary, a sample of common words too, for the mean to be taken over."""
    query = """
        select word from tokens
        where ? or (count > 0 and token % 10 = 0)
            or word in (select replace(split_part(name, '#', 1), '_', ' ') from read_terms('_wanted'))
        order by count desc, token
    """
    wanted = pa.table({"term": pa.array(vocabulary or [], pa.string())})
    return [word for (word,) in database.rows(query, [vocabulary is None], _wanted=wanted)]


def _with_glosses(database: Database, encoder: Encoder, words: list[str]) -> Vectors:
    """A model knows little of a rare word alone, so its senses' definitions are mixed in."""
    from scipy import sparse

    query = """
        select place, replace(array_to_string(lemmas, ', '), '_', ' ') || ': ' || definition as gloss,
            (sqrt(senses.count + 1) / sense_number)::float as weight
        from _listed join tokens using (word) join senses using (token) join synsets using (synset)
        order by synset, place
    """
    senses = database.arrow(query, _listed=pa.table({"word": words, "place": np.arange(len(words))}))
    glosses = senses["gloss"].combine_chunks().dictionary_encode()
    mix = sparse.csr_array((senses["weight"].to_numpy(), (senses["place"].to_numpy(), glosses.indices.to_numpy())))
    defined = _unit(mix @ _unit(encoder.encode(glosses.dictionary.to_pylist())))
    return (1 - _GLOSS_SHARE) * _unit(encoder.encode(words)) + _GLOSS_SHARE * defined


def _corpus_vectors(corpus: Path) -> tuple[list[str], Vectors]:
    """Positive PMI, reduced by a truncated SVD."""
    from scipy import sparse
    from scipy.sparse.linalg import svds

    words = pq.ParquetFile(corpus / "words.parquet").read(["word"])["word"].to_pylist()
    ids, contexts, information = (
        pq.ParquetFile(corpus / "windows.parquet").read(["id", "context", "information"]).columns
    )
    matrix = sparse.csr_array(
        (information.to_numpy().clip(0), (ids.to_numpy(), contexts.to_numpy())), shape=(len(words),) * 2
    )
    matrix.eliminate_zeros()
    used = np.flatnonzero(np.diff(matrix.indptr))
    if len(used) < 3:
        raise InputError("The corpus is too small to embed. Add more text.")
    left, strengths, _ = svds(matrix[used], min(_CORPUS_DIMENSIONS, len(used) - 1), random_state=0)
    return [words[row] for row in used], (left * np.sqrt(strengths)).astype(np.float32)
