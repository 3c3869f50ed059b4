"""Turns texts, and the words within sentences, into a model's vectors."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from wordwalk.embedding.files import ModelFiles
from wordwalk.embedding.network import Network, Weights, weight_files
from wordwalk.embedding.pooling import ACTIVATIONS, POOLINGS
from wordwalk.embedding.settings import Settings, read_settings
from wordwalk.errors import InputError, WordwalkError
from wordwalk.io.progress import advance
from wordwalk.vectors.dense import Dense, unit_rows

# A batch of this many tokens stays in the processor's cache.
_BATCH_TOKENS = 1024
_TEXTS_AT_ONCE = 50_000


@contextmanager
def _explaining_failure(model: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise InputError("Embedding models need the extra. In wordwalk's checkout: pip install '.[blend]'") from None
    except WordwalkError, MemoryError:
        raise
    except Exception as error:  # None of the libraries has a base class for its errors.
        raise InputError(f"Cannot run {model}: {error!r:.300}. Fetch or export the model again.") from None


def model_settings(model: str, revision: str | None = None) -> Settings:
    """`model` is a folder, or a name on the Hugging Face hub. One that cannot be run as it is meant to is refused."""
    with _explaining_failure(model):
        settings = read_settings(files := ModelFiles(model, revision))
        return replace(settings, weights=weight_files(files, settings), revision=files.revision)


class Encoder:
    def __init__(self, settings: Settings) -> None:
        self.settings, files = settings, ModelFiles(settings.model, settings.revision)
        with _explaining_failure(settings.model):
            self._tokenizer = _tokenizer(files, settings)
            self._network = Network(files, settings)
            self._layers = [
                layer
                and (Weights(files.require(f"{layer['folder']}/model.safetensors")).all_but(), layer["activation"])
                for layer in settings.layers
            ]
            [marked], [bare] = (self._ids(["a"], marked) for marked in (True, False))
            start = marked.index(bare[0])
            self._opening = [*marked[:start], *self._ids([settings.prompt], False)[0]]
            self._closing = marked[start + len(bare) :]
        self._first_pooled = len(self._opening) if settings.prompt and not settings.pools_prompt else 0

    def encode(self, texts: Sequence[str]) -> Dense:
        """The vectors that the model's `encode` gives in sentence-transformers."""
        found = []
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            ids = self._ids([self.settings.prompt + text for text in texts[first : first + _TEXTS_AT_ONCE]], True)
            places, vectors = zip(*((batch, self._pooled(states)) for batch, states in self._run(ids)), strict=True)
            found.append(np.concatenate(vectors)[np.argsort(np.concatenate(places))])
        return np.concatenate(found)

    def in_context(self, sentences: Sequence[Sequence[str]]) -> list[Dense]:
        """For each sentence, a row for each of its words, from that word's tokens."""
        spaced = [[" " * bool(place) + word for place, word in enumerate(words)] for words in sentences]
        distinct = list(set(chain.from_iterable(spaced)))
        room = (self.settings.max_tokens or 128) - len(self._opening) - len(self._closing)
        pieces = dict(zip(distinct, self._ids(distinct, False), strict=True))
        ids = [
            [*self._opening, *[piece for word in words for piece in pieces[word]][:room], *self._closing]
            for words in spaced
        ]
        found: dict[int, Dense] = {}
        for batch, states in self._run(ids):
            for place, tokens, whole in zip(batch, states, self._pooled(states), strict=True):
                found[place] = rows = np.tile(whole, (len(spaced[place]), 1))
                # A word past the model's limit has the sentence's vector, as do all if tokens are in another space.
                if self._has_word_vectors(states):
                    bounds = np.cumsum([0, *(len(pieces[word]) for word in spaced[place])]).clip(0, room)
                    sums = np.cumsum(tokens[len(self._opening) :], axis=0)
                    sums, sizes = np.diff(np.insert(sums, 0, 0, axis=0)[bounds], axis=0), np.diff(bounds)
                    rows[sizes > 0] = self._finished(sums[sizes > 0] / sizes[sizes > 0, None])
        return [found[place] for place in range(len(sentences))]

    def _has_word_vectors(self, states: Dense) -> bool:
        return states.ndim == 3 and len(self.settings.pooling) == 1

    def _ids(self, texts: Sequence[str], marked: bool) -> list[list[int]]:
        # A lone surrogate, from bytes that were not text, cannot be passed to the tokenizer.
        texts = [
            (text.lower() if self.settings.lower_case else text).encode(errors="replace").decode() for text in texts
        ]
        return [list(found.ids) for found in self._tokenizer.encode_batch(texts, add_special_tokens=marked)]

    def _run(self, ids: Sequence[Sequence[int]]) -> Iterator[tuple[list[int], Dense]]:
        """The places of some texts, with their states. Texts of one length go together, so none is padded."""
        by_length = defaultdict(list)
        for place, text in enumerate(ids):
            by_length[len(text)].append(place)
        for length, places in by_length.items():
            for first in range(0, len(places), size := _BATCH_TOKENS // max(length, 1) + 1):
                batch = places[first : first + size]
                with _explaining_failure(self.settings.model):
                    states = self._network.run(np.array([ids[place] for place in batch]))
                yield batch, states
                advance(len(batch))

    def _pooled(self, states: Dense) -> Dense:
        if states.ndim == 2:
            return states[:, : self.settings.dimensions]
        first = min(self._first_pooled, states.shape[1] - 1)
        return self._finished(np.hstack([POOLINGS[mode](states, first) for mode in self.settings.pooling]))

    def _finished(self, vectors: Dense) -> Dense:
        for layer in self._layers:
            if layer:
                weights, activation = layer
                vectors = ACTIVATIONS[activation](vectors @ weights["linear.weight"].T + weights.get("linear.bias", 0))
            else:
                vectors = unit_rows(vectors)
        return vectors[:, : self.settings.dimensions].astype(np.float32, copy=False)


def _tokenizer(files: ModelFiles, settings: Settings) -> Any:
    import tokenizers

    # tokenizers 1.0 sets padding and truncation by other calls than earlier releases, and encodes only once compiled.
    described = json.loads(files.require(settings.within("tokenizer.json")).read_bytes()) | {"padding": None}
    if settings.max_tokens:
        described["truncation"] = {
            "direction": "Right",
            "max_length": settings.max_tokens,
            "strategy": "LongestFirst",
            "stride": 0,
        }
    tokenizer: Any = tokenizers.Tokenizer.from_str(json.dumps(described))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
