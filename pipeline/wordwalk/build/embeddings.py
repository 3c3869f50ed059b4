"""The embed stage: stores a vector for each word, from a model, a word2vec file or a corpus."""

from collections.abc import Mapping, Sequence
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
from wordwalk.embedding.stored import BRIDGE, CENTRINGS, MEANS, MODEL_JOINER
from wordwalk.errors import InputError
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.io.progress import following, note, progress_bar
from wordwalk.tables.word2vec import read_word2vec
from wordwalk.vectors.dense import Dense, centred, fit_centring, halved, side_by_side, unit_rows

_CORPUS_DIMENSIONS = 300
# Every source lists common words first, and the vectors are centred on so many of those.
_SAMPLE = 20_000
_SAMPLE_SENTENCES = 500
_ROWS_AT_ONCE = 8192
_RIDGE = 5
# A model that finds the English for most of these is multilingual.
_TRANSLATIONS = {
    "dog": "Hund", "water": "woda", "book": "книга", "tree": "árbol", "money": "钱", "horse": "cheval", "night": "yö",
    "child": "طفل", "milk": "süt", "window": "窓", "bread": "brood", "king": "βασιλιάς",
}  # fmt: skip


def store_embeddings(
    lexicon: Path, source: Path | Mapping[str, str | None], vocabulary: list[str] | None, folder: Path
) -> dict[str, Any]:
    """The source is a word2vec file, the folder of a corpus, or one or two models, each with its revision if known."""
    facts: dict[str, Any] = {"model": None}
    with closing(Database(sql_files(*TERM_SQL, "build/embeddings") | parquet_views(lexicon))) as database:
        if isinstance(source, Path):
            words, vectors = _corpus_vectors(source) if source.is_dir() else read_word2vec(source)
            vectors = centred(vectors, fit_centring(vectors[:_SAMPLE]))
        else:
            # Either model is refused before the first is run.
            encoders = [Encoder(model_settings(model, revision)) for model, revision in source.items()]
            for encoder in encoders:
                note(str(encoder.settings))
            database.load("vocabulary", pa.table({"term": pa.array(vocabulary or [], pa.string())}))
            words = [word for (word,) in database.rows("select word from embedded_words order by place")]
            vectors, facts = _model_vectors(database, encoders, words, folder)
        # Spellings that differ only in case share a key, and the first is the commonest.
        listed = pa.table({"word": words, "place": np.arange(len(words))})
        keys = database.arrow(
            "select term_key(word) as key, min(place) as place from _listed group by 1 order by 1", _listed=listed
        )
    _write_vectors(folder / "embeddings.parquet", "word", keys["key"], keys["place"].to_numpy(), vectors, 64)
    return facts | {"words": len(keys), "dimensions": vectors.shape[1]}


def _model_vectors(
    database: Database, encoders: Sequence[Encoder], words: list[str], folder: Path
) -> tuple[Dense, dict[str, Any]]:
    """The first model embeds words and definitions. A second one embeds only words, which takes a fifth as long."""
    synsets, texts = database.arrow("from defining_texts order by synset").columns
    with (
        progress_bar("Embedding", "texts", steps := len(texts) + len(words) * len(encoders)) as bar,
        following(bar, steps),
    ):
        defining, blocks = encoders[0].encode(texts.to_pylist()), [encoder.encode(words) for encoder in encoders]
    centrings = [fit_centring(block[:_SAMPLE]) for block in blocks]
    blocks = list(map(centred, blocks, centrings, strict=True))
    definitions = _store_definitions(database, encoders[0], synsets, defining, centrings[0], folder)
    places, senses, weights = (
        column.to_numpy() for column in database.arrow("from embedded_senses order by all").columns
    )
    blocks[0] = with_senses(blocks[0], definitions.summed(places, senses, weights, len(words)))

    matrices, are_multilingual = dict(zip(CENTRINGS, centrings, strict=False)), list(map(_is_multilingual, encoders))
    if are_multilingual == [False, True]:
        matrices[BRIDGE] = _bridge(blocks[1][: 2 * _SAMPLE], blocks[0][: 2 * _SAMPLE])
    for name, matrix in matrices.items():
        pq.write_table(pa.table({"row": list(matrix)}), folder / f"{name}.parquet")
    settings = [asdict(encoder.settings) for encoder in encoders]
    names = MODEL_JOINER.join(its["model"] for its in settings)
    return side_by_side(blocks), {"model": names, "models": settings, "is_multilingual": are_multilingual[-1]}


def _is_multilingual(encoder: Encoder) -> bool:
    english, foreign = (unit_rows(encoder.encode(list(side))) for side in (_TRANSLATIONS, _TRANSLATIONS.values()))
    return bool(np.mean((foreign @ english.T).argmax(axis=1) == np.arange(len(english))) >= 2 / 3)


def _bridge(multilingual: Dense, english: Dense) -> Dense:
    """The ridge regression by which a foreign word gets the vector that an English model cannot give it."""
    squares = multilingual.T @ multilingual + _RIDGE * np.eye(multilingual.shape[1])
    return np.linalg.solve(squares, multilingual.T @ english).astype(np.float32)


def _store_definitions(
    database: Database, encoder: Encoder, synsets: pa.ChunkedArray, defining: Dense, centring: Dense, folder: Path
) -> Definitions:
    """With them go the means on which definitions, and words within sentences, are centred."""
    query = "select coalesce(examples[1], definition) from synsets order by len(examples) = 0, md5(name) limit ?"
    in_context = encoder.in_context([text.split() for (text,) in database.rows(query, [_SAMPLE_SENTENCES])])
    means = [unit_rows(vectors).mean(axis=0) for vectors in (defining, np.concatenate(in_context))]
    pq.write_table(pa.table({"row": means}), folder / f"{MEANS}.parquet")
    defining = halved(centred(defining, centring, means[0]))
    _write_vectors(folder / "definitions.parquet", "synset", synsets, np.arange(len(synsets)), defining, _ROWS_AT_ONCE)
    return Definitions(synsets.to_numpy(), defining, database.arrow("select source, target, relation from relations"))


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
