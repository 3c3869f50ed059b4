"""A warehouse's embedding: the vectors that it stores, and the model that gives those of other texts."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import WarehouseError
from wordwalk.vectors.dense import Dense, centred, principal, unit_rows
from wordwalk.warehouse.snapshot import EMBEDDINGS, LEXICON, command
from wordwalk.warehouse.store import SortedTable, Store, as_numpy

if TYPE_CHECKING:
    from wordwalk.embedding.definitions import Definitions
    from wordwalk.embedding.encoder import Encoder

# Reading so many words one by one takes about as long as reading them all.
_FEW_READS = 1500
_ROWS_AT_ONCE, _SAMPLE = 8192, 20_000
MODEL_JOINER = "+"
# The part's small matrices: each model's centring, the means of definitions and of words in sentences, and the map
# from the second model's vectors to the first's.
CENTRINGS, MEANS, BRIDGE = ("transform", "second_transform"), "means", "bridge"


class Embedding:
    def __init__(self, store: Store) -> None:
        self._store, part = store, store.snapshot.part(EMBEDDINGS)
        self._facts = facts = part.facts
        self.dimensions: int = facts["dimensions"]
        self.has_model, self.is_multilingual = bool(facts["model"]), bool(facts.get("is_multilingual"))
        # An embedding that records no settings was built by plain mean pooling, which is what they default to.
        self._models = facts.get("models") or [{"model": facts["model"], "revision": facts.get("revision")}]
        self.is_bridged = f"{BRIDGE}.parquet" in part.files
        # Words go by their spelling, and so serve any WordNet. Synsets go by their numbers in one.
        self.has_definitions = facts.get("wordnet") == store.snapshot.part(LEXICON).facts["checksum"]
        self._reads, self._read = 0, lru_cache(maxsize=2 * _FEW_READS)(self._read_word)

    def stored(self, key: str) -> Dense | None:
        if not self.is_held:
            return self._read(key)
        rows, vectors = self.held
        return vectors[rows[key]] if key in rows else None

    def expect(self, reads: int) -> None:
        """Told of many reads beforehand, it makes none of them singly."""
        self._reads += reads if reads > _FEW_READS else 0

    @property
    def is_held(self) -> bool:
        return self._reads > _FEW_READS

    @property
    def held(self) -> tuple[dict[str, int], Dense]:
        """Every stored vector, and the row of each word."""

        def read() -> tuple[dict[str, int], Dense]:
            words, vectors = self._whole("embeddings")
            self._reads += _FEW_READS + 1
            return dict(zip(words.to_pylist(), range(len(words)), strict=True)), vectors

        return self._store.once((Embedding, "held"), read)

    def _read_word(self, key: str) -> Dense | None:
        self._reads += 1
        cell = self._words.cell(key, "embedding")
        return None if cell is None else as_numpy(cell.values).copy()

    @cached_property
    def _words(self) -> SortedTable:
        return SortedTable(self._store.file(EMBEDDINGS, "embeddings.parquet"), "word")

    def _whole(self, table: str) -> tuple[pa.ChunkedArray, Dense]:
        file, keys, filled = self._store.file(EMBEDDINGS, f"{table}.parquet"), [], 0
        groups, vectors = range(file.metadata.num_row_groups), np.empty((0, 0), np.float32)
        step = max(_ROWS_AT_ONCE // file.metadata.row_group(0).num_rows, 1)
        for first in groups[::step]:
            key, lists = file.read(groups[first : first + step]).combine_chunks().to_batches()[0].columns
            rows = as_numpy(lists.flatten()).reshape(len(key), -1)
            vectors = vectors if filled else np.empty((file.metadata.num_rows, rows.shape[1]), np.float32)
            vectors[filled : (filled := filled + len(key))] = rows
            keys.append(key)
        return pa.chunked_array(keys), vectors

    def require_definitions(self) -> None:
        if not self.has_definitions:
            source = self._facts["model"] or "MODEL"
            building = command(self._store.snapshot.root, "build", "--model", "blend", "--embedding", source)
            raise WarehouseError(f"This needs a model's embeddings of this WordNet's definitions. Run {building}.")

    @property
    def definitions(self) -> Definitions:
        from wordwalk.embedding.definitions import Definitions

        self.require_definitions()

        def read() -> Definitions:
            synsets, vectors = self._whole("definitions")
            return Definitions(
                as_numpy(synsets), vectors, self._store.read("relations", columns=["source", "target", "relation"])
            )

        return self._store.once(Definitions, read)

    def of_words(self, texts: Sequence[str], model: int = 0) -> Dense:
        """By the first model, which is that of the definitions, or by the second."""
        return centred(self._encoder(model).encode(texts), self._matrix(CENTRINGS[model]))

    def of_terms(self, texts: Sequence[str], are_foreign: NDArray[np.bool_]) -> list[Dense]:
        """A block for each model. Where only the second is multilingual, it stands in for the first."""
        later = [self.of_words(texts, model) for model in range(1, len(self._models))]
        if not (self.is_bridged and are_foreign.any()):
            return [self.of_words(texts), *later]
        first = unit_rows(later[0] @ self._matrix(BRIDGE))
        if english := list(compress(texts, ~are_foreign)):
            first[~are_foreign] = self.of_words(english)
        return [first, *later]

    def of_definitions(self, texts: Sequence[str]) -> Dense:
        return centred(self._encoder(0).encode(texts), self._matrix(CENTRINGS[0]), self._matrix(MEANS)[0])

    def of_senses(self, synsets: NDArray[np.integer]) -> Dense:
        """An own sense, and one that a vocabulary left out, is embedded on the spot."""
        vectors = self.definitions.senses(synsets)
        if len(missing := np.flatnonzero(~vectors.any(axis=1))):
            rows = (self._store.table("synsets", "synset").rows(synset)[0] for synset in synsets[missing].tolist())
            texts = [f"{', '.join(row['lemmas']).replace('_', ' ')}: {row['definition']}" for row in rows]
            vectors[missing] = self.of_definitions(texts)
        return vectors

    def in_context(self, sentences: Sequence[Sequence[str]]) -> list[Dense]:
        """For each sentence, a row for each of its words."""
        centring, mean = self._matrix(CENTRINGS[0]), self._matrix(MEANS)[1]
        return [centred(rows, centring, mean) for rows in self._encoder(0).in_context(sentences)]

    def reduced(self, vectors: Dense, dimensions: int) -> Dense:
        """Vectors in only the strongest of the stored words' directions."""

        def directions() -> Dense:
            stored = self.held[1]
            return principal(stored[:: len(stored) // _SAMPLE + 1])[1]

        is_whole = dimensions >= self.dimensions
        return unit_rows(
            vectors if is_whole else vectors @ self._store.once((Embedding, principal), directions)[:, :dimensions]
        )

    def _encoder(self, model: int) -> Encoder:
        from wordwalk.embedding.encoder import Encoder
        from wordwalk.embedding.settings import Settings

        return self._store.once((Encoder, model), lambda: Encoder(Settings(**self._models[model])))

    def _matrix(self, name: str) -> Dense:
        return self._store.once(
            (Embedding, name), lambda: np.array(self._store.read(name, EMBEDDINGS)["row"].to_pylist(), np.float32)
        )
