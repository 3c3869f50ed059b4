"""The embed stage: stores a vector for each word, from a model, a word2vec file or a corpus."""

from __future__ import annotations

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from scipy.sparse.linalg import svds

from wordwalk.embedding.definitions import Definitions, with_senses
from wordwalk.embedding.encoder import Encoder, model_settings
from wordwalk.embedding.settings import Settings
from wordwalk.errors import InputError
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.io.progress import following, note, progress_bar
from wordwalk.tables.word2vec import read_word2vec
from wordwalk.vectors.dense import Dense, centred, fit_centring, halved, unit_rows

_CORPUS_DIMENSIONS = 300
# Every source lists common words first, and the vectors are centred on so many of those.
_SAMPLE = 20_000
_SAMPLE_SENTENCES = 500
_ROWS_AT_ONCE = 8192
# A model that finds the English for most of these is multilingual.
_TRANSLATIONS = {
    "dog": "Hund", "water": "woda", "book": "книга", "tree": "árbol", "money": "钱", "horse": "cheval", "night": "yö",
    "child": "طفل", "milk": "süt", "window": "窓", "bread": "brood", "king": "βασιλιάς",
}  # fmt: skip


def store_embeddings(
    lexicon: Path, source: str, revision: str | None, corpus: Path | None, vocabulary: list[str] | None, folder: Path
) -> dict[str, Any]:
    facts: dict[str, Any] = {"model": None, "revision": None}
    with closing(Database(sql_files(*TERM_SQL, "build/embeddings") | parquet_views(lexicon))) as database:
        if corpus or Path(source).is_file():
            words, vectors = _corpus_vectors(corpus) if corpus else read_word2vec(Path(source))
            vectors = centred(vectors, centring := fit_centring(vectors[:_SAMPLE]))
        else:
            note(str(settings := model_settings(source, revision)))
            encoder = Encoder(settings)
            facts = _model_facts(settings, encoder)
            database.load("vocabulary", pa.table({"term": pa.array(vocabulary or [], pa.string())}))
            words = [word for (word,) in database.rows("select word from embedded_words order by place")]
            vectors, centring = _with_definitions(database, encoder, words, folder)
        # Spellings that differ only in case share a key, and the first is the commonest.
        listed = pa.table({"word": words, "place": np.arange(len(words))})
        keys = database.arrow(
            "select term_key(word) as key, min(place) as place from _listed group by 1 order by 1", _listed=listed
        )
    pq.write_table(pa.table({"row": list(centring)}), folder / "transform.parquet")
    _write_vectors(folder / "embeddings.parquet", "word", keys["key"], keys["place"].to_numpy(), vectors, 64)
    return facts | {"words": len(keys), "dimensions": vectors.shape[1]}


def _model_facts(settings: Settings, encoder: Encoder) -> dict[str, Any]:
    english, foreign = (unit_rows(encoder.encode(list(side))) for side in (_TRANSLATIONS, _TRANSLATIONS.values()))
    found = (foreign @ english.T).argmax(axis=1) == np.arange(len(english))
    about = {"model": settings.model, "revision": settings.revision, "settings": asdict(settings)}
    return about | {"is_multilingual": bool(found.mean() >= 2 / 3)}


def _with_definitions(database: Database, encoder: Encoder, words: list[str], folder: Path) -> tuple[Dense, Dense]:
    """The words' vectors and their centring. The definitions are stored too, with the means of other kinds of text."""
    synsets, texts = database.arrow("from defining_texts order by synset").columns
    with progress_bar("Embedding", "texts", steps := len(texts) + len(words)) as bar, following(bar, steps):
        defining, alone = encoder.encode(texts.to_pylist()), encoder.encode(words)
    query = "select coalesce(examples[1], definition) from synsets order by len(examples) = 0, md5(name) limit ?"
    in_context = encoder.in_context([text.split() for (text,) in database.rows(query, [_SAMPLE_SENTENCES])])
    means = [unit_rows(vectors).mean(axis=0) for vectors in (defining, np.concatenate(in_context))]
    pq.write_table(pa.table({"kind": ["definition", "context"], "mean": means}), folder / "means.parquet")

    centring, numbers = fit_centring(alone[:_SAMPLE]), synsets.to_numpy()
    defining = halved(centred(defining, centring, means[0]))
    _write_vectors(folder / "definitions.parquet", "synset", synsets, np.arange(len(numbers)), defining, _ROWS_AT_ONCE)
    definitions = Definitions(numbers, defining, database.arrow("select source, target, relation from relations"))
    places, senses, weights = (
        column.to_numpy() for column in database.arrow("from embedded_senses order by all").columns
    )
    return with_senses(centred(alone, centring), definitions.summed(places, senses, weights, len(words))), centring


def _write_vectors(file: Path, name: str, keys: pa.ChunkedArray, places: Any, vectors: Dense, group_size: int) -> None:
    """A row for each key, with the vector at its place. One of zeros is left out."""
    schema = pa.schema({name: keys.type, "embedding": pa.list_(pa.float32())})
    encodings = {"embedding.list.element": "BYTE_STREAM_SPLIT"}
    with pq.ParquetWriter(file, schema, compression="zstd", use_dictionary=False, column_encoding=encodings) as writer:
        for first in range(0, len(keys), _ROWS_AT_ONCE):
            rows = halved(vectors[places[first : first + _ROWS_AT_ONCE]])
            column = pa.FixedSizeListArray.from_arrays(rows.ravel(), rows.shape[1]).cast(schema.types[1])
            table = pa.table([keys.slice(first, len(rows)), column], schema)
            writer.write_table(table.filter(rows.any(axis=1)), row_group_size=group_size)


def _corpus_vectors(corpus: Path) -> tuple[list[str], Dense]:
    """Positive PMI, reduced by a truncated SVD."""
    words = pq.ParquetFile(corpus / "words.parquet").read(["word"])["word"].to_pylist()
    windows = pq.ParquetFile(corpus / "windows.parquet").read(["id", "context", "information"])
    ids, contexts, information = (column.to_numpy() for column in windows.columns)
    matrix = sparse.csr_array((information.clip(0), (ids, contexts)), shape=(len(words),) * 2)
    matrix.eliminate_zeros()
    used = np.flatnonzero(np.diff(matrix.indptr))
    if len(used) < 3:
        raise InputError("The corpus is too small to embed. Add more text.")
    left, strengths, _ = svds(matrix[used], min(_CORPUS_DIMENSIONS, len(used) - 1), random_state=0)
    return [words[row] for row in used], (left * np.sqrt(strengths)).astype(np.float32)
