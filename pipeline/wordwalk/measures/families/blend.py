"""`blend`: relatedness and an embedding's cosine on one scale, or whichever of them has both terms."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import NoScore
from wordwalk.io.database import literal
from wordwalk.lexicon.reading import MAX_TERM_LENGTH, Reading
from wordwalk.lexicon.terms import Terms
from wordwalk.measures.explanation import Explanation
from wordwalk.measures.families.cosines import cosine_scorer
from wordwalk.measures.measure import DEFAULT_MEASURE, SCORE_PLACES, Measure, Places, Scorer, Scores, Settings
from wordwalk.warehouse.snapshot import EMBEDDINGS, Part
from wordwalk.warehouse.store import Store

if TYPE_CHECKING:
    from wordwalk.vectors.encoder import Encoder

PLACE = 5
# The root of relatedness averages this for unrelated words. An embedding's cosine is put on that scale, so that either
# can stand in for both.
_FLOOR = 0.12
_WALK_SHARE = 0.55
_Embedding = NDArray[np.float32]
_SOURCES = np.array([None, "wordnet", "embedding", "wordnet+embedding"])
_CHUNK_PAIRS = 20_000
# A mistyped sense is an error to report, not a phrase to embed.
_EMBEDDABLE = re.compile(r"(?!.*(?:#\d+$|%\d:|\.[nvasr]\.\d+$)).*[^\W_].*")


def measures(parts: Mapping[str, Part]) -> list[Measure]:
    description = "relatedness joined with an embedding, also for words outside WordNet"
    constants = {"floor": _FLOOR, "walk_share": _WALK_SHARE}
    return [
        Measure(
            "blend", "0 to 1", description, EMBEDDINGS, BlendScorer, "measures/blend", "",
            gap="neither WordNet nor the embedding has both terms", has_sources=True, is_association=True,
            sql_values={name: literal(value) for name, value in constants.items()},
        )
    ]  # fmt: skip


class BlendScorer(Scorer):
    """The array form of this family's MEASURE_scores, which can also run the model."""

    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        super().__init__(store, measure, settings)
        self.relatedness = cosine_scorer(store, DEFAULT_MEASURE)
        self._facts = store.snapshot.part(EMBEDDINGS).facts
        self._terms = store.shared(Terms)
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
            raise NoScore(self.measure.gap, "An embedding model, unlike a file of vectors, has every word.")
        return float(score)

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        walked = np.array([self.relatedness.refusal(reading) is None for reading in readings], bool)
        both, places = walked[firsts] & walked[seconds], walked.cumsum() - 1
        related = np.full(len(firsts), np.nan)
        usable = list(compress(readings, walked))
        related[both] = self.relatedness.scores(usable, places[firsts[both]], places[seconds[both]])
        return self._blended(related, readings, firsts, seconds)

    def explain(self, terms: Sequence[Reading], into: Explanation) -> None:
        """An embedding gives no reasons, so what can be explained is the part that WordNet gave."""
        [into.source] = self.sources(terms, np.array([0]), np.array([1]))
        if "wordnet" in str(into.source):
            self.relatedness.explain(terms, into)

    def _blended(self, related: Scores, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        vectors, cosine = self._vectors(readings), np.empty(len(firsts))
        for start in range(0, len(firsts), _CHUNK_PAIRS):
            chunk = slice(start, start + _CHUNK_PAIRS)
            a, b = (vectors[side[chunk]].astype(float) for side in (firsts, seconds))
            cosine[chunk] = (a * b).sum(axis=1) / np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1))
        walk, embedded = np.sqrt(related), np.maximum(_FLOOR + (1 - _FLOOR) * cosine, 0)
        both = _WALK_SHARE * walk + (1 - _WALK_SHARE) * embedded
        scores: Scores = np.where(np.isnan(both), np.fmax(walk, embedded), both)
        return scores.round(SCORE_PLACES)

    def _key(self, reading: Reading) -> str:
        """The word that a term is read as, or else the term as typed, whose other words the embedding may know."""
        is_whole = reading.key and (reading.language or not (reading.note or "").startswith("left out"))
        word = reading.names[0].partition("#")[0] if is_whole else reading.term[: MAX_TERM_LENGTH + 1]
        return self._terms.corpus_key(word)

    def _embeds(self, reading: Reading) -> bool:
        # The embedding is of English, so a foreign word has one only by its English sense.
        if reading.negated or (reading.language and not reading.key):
            return False
        key = self._key(reading)
        by_model = self._facts["model"] and len(reading.term) <= MAX_TERM_LENGTH and _EMBEDDABLE.fullmatch(key)
        return bool(by_model) or self._stored(key) is not None

    def _read(self, key: str) -> _Embedding | None:
        rows = self.store.table("embeddings", "word", EMBEDDINGS).rows(key)
        return np.array(rows[0]["embedding"], np.float32) if rows else None

    def _vectors(self, readings: Sequence[Reading]) -> _Embedding:
        """A row for each term, of NaN if it has no embedding. The model is loaded only if one is not stored."""
        keys = [self._key(reading) for reading in readings]
        vectors = np.full((len(readings), self._facts["dimensions"]), np.nan, np.float32)
        missing = []
        for place in sorted(range(len(keys)), key=keys.__getitem__):
            if (stored := self._stored(keys[place])) is not None:
                vectors[place] = stored
            elif self._embeds(readings[place]):
                missing.append(place)
        if missing:
            from wordwalk.vectors.encoder import transformed

            encoder, transform = self._model
            vectors[missing] = transformed(encoder.encode([keys[place] for place in missing]), transform)
        return vectors

    @cached_property
    def _model(self) -> tuple[Encoder, _Embedding]:
        from wordwalk.vectors.encoder import Encoder

        transform = np.array(self.store.read("transform", EMBEDDINGS)["row"].to_pylist(), np.float32)
        return Encoder(self._facts["model"], self._facts["revision"]), transform
