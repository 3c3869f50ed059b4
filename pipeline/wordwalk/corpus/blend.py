"""`blend`: relatedness and an embedding's cosine on one scale, or whichever of them has both terms."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import NoScore
from wordwalk.measures import BLEND_FORMULAS, MAX_TERM_LENGTH, SCORE_PLACES, Measure
from wordwalk.query.scorer import Places, Scorer, Scores
from wordwalk.query.store import Store
from wordwalk.query.terms import Reading, Terms

if TYPE_CHECKING:
    from wordwalk.corpus.encoder import Encoder

Embedding = NDArray[np.float32]
_SOURCES = np.array([None, "wordnet", "embedding", "wordnet+embedding"])
_CHUNK_PAIRS = 20_000
# A mistyped sense is an error to report, not a phrase to embed.
_EMBEDDABLE = re.compile(r"(?!.*(?:#\d+$|%\d:|\.[nvasr]\.\d+$)).*[^\W_].*")
_FORMULAS = {name: compile(formula, name, "eval") for name, formula in BLEND_FORMULAS.items()}


class BlendScorer(Scorer):
    has_sources = True

    def __init__(self, store: Store, measure: Measure, relatedness: Scorer) -> None:
        self._store, self.relatedness, self.gap = store, relatedness, measure.gap
        self._part = measure.part
        self._facts = store.snapshot.part(measure.part).facts
        self._terms = Terms(store)
        self._stored = lru_cache(maxsize=200_000)(self._read)

    def refusal(self, reading: Reading) -> NoScore | None:
        return None if self._embeds(reading) else self.relatedness.refusal(reading)

    def holds(self, reading: Reading) -> bool:
        return self.relatedness.holds(reading)

    def sources(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> list[str | None]:
        walked = np.array([self.relatedness.refusal(reading) is None for reading in readings], bool)
        embedded = np.array([self._embeds(reading) for reading in readings], bool)
        return list(_SOURCES[(walked[firsts] & walked[seconds]) + 2 * (embedded[firsts] & embedded[seconds])])

    def score(self, first: Reading, second: Reading) -> float:
        walked = not (self.relatedness.refusal(first) or self.relatedness.refusal(second))
        related = np.array([self.relatedness.score(first, second) if walked else np.nan])
        [score] = self._blended(related, [first, second], np.array([0]), np.array([1]))
        if np.isnan(score):
            raise NoScore(self.gap, "An embedding model, unlike a file of vectors, has every word.")
        return float(score)

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        walked = np.array([self.relatedness.refusal(reading) is None for reading in readings], bool)
        both, places = walked[firsts] & walked[seconds], walked.cumsum() - 1
        related = np.full(len(firsts), np.nan)
        usable = [reading for reading, own in zip(readings, walked, strict=True) if own]
        related[both] = self.relatedness.scores(usable, places[firsts[both]], places[seconds[both]])
        return self._blended(related, readings, firsts, seconds)

    def _blended(self, related: Scores, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        vectors, cosine = self._vectors(readings), np.empty(len(firsts))
        for start in range(0, len(firsts), _CHUNK_PAIRS):
            a, b = (vectors[side[start : start + _CHUNK_PAIRS]].astype(float) for side in (firsts, seconds))
            cosine[start : start + _CHUNK_PAIRS] = (a * b).sum(axis=1) / np.sqrt(
                (a * a).sum(axis=1) * (b * b).sum(axis=1)
            )
        walk, embedded = (
            np.sqrt(related),
            eval(_FORMULAS["embedding_scale"], {"greatest": np.maximum, "cosine": cosine}),
        )
        both = eval(_FORMULAS["blend"], {"walk": walk, "embedded": embedded})
        scores: Scores = np.where(np.isnan(both), np.fmax(walk, embedded), both)
        return scores.round(SCORE_PLACES)

    def _key(self, reading: Reading) -> str:
        """The word that a term is read as, or else the term as typed."""
        word = reading.names[0].partition("#")[0] if reading.key else reading.term[: MAX_TERM_LENGTH + 1]
        return self._terms.corpus_key(word)

    def _embeds(self, reading: Reading) -> bool:
        if reading.negated:
            return False
        key = self._key(reading)
        by_model = self._facts["model"] and len(reading.term) <= MAX_TERM_LENGTH and _EMBEDDABLE.fullmatch(key)
        return bool(by_model) or self._stored(key) is not None

    def _read(self, key: str) -> Embedding | None:
        rows = self._store.table("embeddings", "word", self._part).rows(key)
        return np.array(rows[0]["embedding"], np.float32) if rows else None

    def _vectors(self, readings: Sequence[Reading]) -> Embedding:
        """NaN for a term with no embedding. The model is loaded only if one is not stored."""
        keys = [self._key(reading) for reading in readings]
        vectors = np.full((len(readings), self._facts["dimensions"]), np.nan, np.float32)
        missing = []
        for place in sorted(range(len(keys)), key=keys.__getitem__):
            if (stored := self._stored(keys[place])) is not None:
                vectors[place] = stored
            elif self._embeds(readings[place]):
                missing.append(place)
        if missing:
            from wordwalk.corpus.embedding import transformed

            encoder, transform = self._model
            vectors[missing] = transformed(encoder.encode([keys[place] for place in missing]), transform)
        return vectors

    @cached_property
    def _model(self) -> tuple[Encoder, Embedding]:
        from wordwalk.corpus.encoder import Encoder

        transform = np.array(self._store.read("transform", self._part)["row"].to_pylist(), np.float32)
        return Encoder(self._facts["model"], self._facts["revision"]), transform
