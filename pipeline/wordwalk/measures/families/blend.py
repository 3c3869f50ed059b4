"""`blend`: a walk's cosine and an embedding's on one scale, or whichever of them has both terms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import NoScore
from wordwalk.explaining.evidence import Evidence
from wordwalk.io.database import literal
from wordwalk.lexicon.reading import Reading
from wordwalk.measures.embedded_neighbors import Proposer
from wordwalk.measures.embedded_terms import SENTENCE_WORDS, EmbeddedTerms
from wordwalk.measures.familiarity import familiarity_power
from wordwalk.measures.families.cosines import cosine_scorer
from wordwalk.measures.measure import (
    BLEND,
    DEFAULT_MEASURE,
    MODEL_HELP,
    SCORE_PLACES,
    Candidates,
    Measure,
    Option,
    Places,
    Scorer,
    Scores,
    Search,
    Settings,
    geometric_mean,
)
from wordwalk.vectors.dense import Dense, row_lengths, unit_rows
from wordwalk.warehouse.snapshot import EMBEDDINGS, Part
from wordwalk.warehouse.store import Store

PLACE = 5
# The root of a walk's cosine averages this for unrelated words. An embedding's cosine is put on that scale, so that
# either can stand in for both.
_FLOOR = 0.12
# The walks count only this much where a foreign word's senses were guessed.
_GUESSED_SHARE = 0.35
_SOURCES = np.array([None, "wordnet", "embedding", "wordnet+embedding"])
_FINDINGS = {
    "wordnet": "The embedding lacks one of the terms, so the score is WordNet's alone.",
    "embedding": "WordNet lacks one of the terms, so the score is the embedding's alone, which gives no reasons.",
    "wordnet+embedding": "That is WordNet's part of the score. The rest is the embedding's, which gives no reasons.",
}
# So many pairs, or a square of a matrix with this side, are blended at a time.
_CHUNK_PAIRS, _TILE = 20_000, 2000
# A word is e times as close to a description for this much more cosine with its definition.
_FIT_SCALE = 0.24
# Beside that, the cosine with the word's own embedding counts this much.
_WORD_FIT = 0.35


def _walk_shares(parts: Mapping[str, Part]) -> dict[str, float]:
    """An embedding tells association better than interchangeability, and one of two models better than one of one."""
    has_two = EMBEDDINGS in parts and len(parts[EMBEDDINGS].facts.get("models", ())) > 1
    return {DEFAULT_MEASURE: 0.5 if has_two else 0.55, "similarity": 0.65}


def measures(parts: Mapping[str, Part]) -> list[Measure]:
    description = "relatedness or similarity joined with an embedding, also for words outside WordNet"
    facts = parts[EMBEDDINGS].facts if EMBEDDINGS in parts else {}
    walk_shares = _walk_shares(parts)
    shares = " ".join(f"when {literal(model)} then {literal(share)}" for model, share in walk_shares.items())
    built = [model for model in walk_shares if f"walks-{model}" in parts]
    return [
        Measure(
            BLEND, "0 to 1", description, EMBEDDINGS, BlendScorer, "measures/blend", "",
            {"model": Option(DEFAULT_MEASURE, MODEL_HELP, choices=tuple(walk_shares))},
            gap="neither WordNet nor the embedding has both terms", has_sources=True, is_association=True,
            sql_values={
                "floor": literal(_FLOOR),
                "walk_share": f"case model {shares} end",
                "sentence_words": str(SENTENCE_WORDS),
                "has_model": str(bool(facts.get("model"))),
                "is_multilingual": str(bool(facts.get("is_multilingual"))),
            },
            sql_checks={f"list_contains({built}::varchar[], model)": "That model is not built. Run `wordwalk build`."},
        )
    ]  # fmt: skip


class BlendScorer(Scorer):
    """The array form of this family's MEASURE_scores and MEASURE_ranked, which can also run the model."""

    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        self.walked, self._embedded = cosine_scorer(store, str(settings["model"])), store.shared(EmbeddedTerms)
        super().__init__(store, replace(measure, is_association=self.walked.measure.is_association), settings)
        self._walk_share = _walk_shares(store.snapshot.parts)[self.walked.measure.name]

    def refusal(self, reading: Reading) -> NoScore | None:
        return None if self._embedded.has(reading) else self.walked.refusal(reading)

    def holds(self, reading: Reading) -> bool:
        return self.walked.holds(reading)

    def _are_walked(self, readings: Sequence[Reading]) -> NDArray[np.bool_]:
        return np.array([self.walked.refusal(reading) is None for reading in readings], bool)

    def sources(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> list[str | None]:
        walked, embedded = self._are_walked(readings), np.array(list(map(self._embedded.has, readings)), bool)
        return list(_SOURCES[(walked[firsts] & walked[seconds]) + 2 * (embedded[firsts] & embedded[seconds])])

    def score(self, first: Reading, second: Reading) -> float:
        walk = self.walked.score(first, second) if self._are_walked([first, second]).all() else np.nan
        vectors = self._embedded.of([first, second])
        score = self._blended(np.array(walk), _cosines(vectors[:1], vectors[1:]), self._shares([first, second]).min())
        if np.isnan(score.item()):
            raise NoScore(self.measure.gap, "An embedding model, unlike a file of vectors, has every word.")
        return float(score.item())

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        walked = self._are_walked(readings)
        both, places = walked[firsts] & walked[seconds], walked.cumsum() - 1
        walks, cosines = np.full((2, len(firsts)), np.nan)
        walks[both] = self.walked.scores(list(compress(readings, walked)), places[firsts[both]], places[seconds[both]])
        vectors, shares = self._embedded.of(readings), self._shares(readings)
        lengths = row_lengths(vectors)
        for chunk in (slice(at, at + _CHUNK_PAIRS) for at in range(0, len(firsts), _CHUNK_PAIRS)):
            cosines[chunk] = np.einsum("ij,ij->i", vectors[firsts[chunk]], vectors[seconds[chunk]], dtype=float)
        return self._blended(
            walks, cosines / (lengths[firsts] * lengths[seconds]), np.minimum(shares[firsts], shares[seconds])
        )

    def matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> Scores:
        scores = np.full((len(rows), len(columns)), np.nan)
        in_rows, in_columns = self._are_walked(rows), self._are_walked(columns)
        if in_rows.any() and in_columns.any():
            walked = list(compress(rows, in_rows)), list(compress(columns, in_columns))
            scores[np.ix_(in_rows, in_columns)] = self.walked.matrix(*walked)
        lefts, rights = self._embedded.of(rows), self._embedded.of(columns)
        left_shares, right_shares = self._shares(rows), self._shares(columns)
        for top, side in product(range(0, len(rows), _TILE), range(0, len(columns), _TILE)):
            down, across = slice(top, top + _TILE), slice(side, side + _TILE)
            shares = np.minimum.outer(left_shares[down], right_shares[across])
            scores[down, across] = self._blended(scores[down, across], _cosines(lefts[down], rights[across]), shares)
        return scores

    def explain(self, terms: Sequence[Reading], into: Evidence) -> None:
        """An embedding gives no reasons, so what can be explained is the part that WordNet gave."""
        into.source = self.source(*terms)
        if "wordnet" in str(into.source):
            self.walked.explain(terms, into)
        into.findings.append(_FINDINGS[str(into.source)])

    def in_stored_order(self, readings: list[Reading]) -> list[Reading]:
        walked = self._are_walked(readings)
        return [*self.walked.in_stored_order(list(compress(readings, walked))), *compress(readings, ~walked)]

    def dense_vectors(self, readings: Sequence[Reading], dimensions: int) -> Dense:
        """The walk's, followed by the embedding's, which take up to half of the dimensions. A term may lack either."""
        embedded = np.nan_to_num(self._embedded.of(readings))
        kept, are_walked = min(embedded.shape[1], dimensions // 2), self._are_walked(readings)
        walks = np.zeros((len(readings), dimensions - kept), np.float32)
        walks[are_walked] = self.walked.dense_vectors(list(compress(readings, are_walked)), dimensions - kept)
        shares = self._shares(readings)[:, None]
        return unit_rows(
            np.hstack([np.sqrt(shares) * walks, np.sqrt(1 - shares) * self._embedded.embedding.reduced(embedded, kept)])
        )

    def _shares(self, readings: Sequence[Reading]) -> Scores:
        return np.where(list(map(self._embedded.is_guessed_foreign, readings)), _GUESSED_SHARE, self._walk_share)

    def _blended(self, walks: Scores, cosines: Scores, walk_share: Any) -> Scores:
        walk, embedded = np.sqrt(walks), _on_walks_scale(cosines)
        both = walk_share * walk + (1 - walk_share) * embedded
        scores: Scores = np.where(np.isnan(both), np.fmax(walk, embedded), both)
        return scores.round(SCORE_PLACES)

    def stored_neighbors(self, reading: Reading, familiar: bool) -> tuple[Candidates, float] | None:
        if self.walked.refusal(reading) or (stored := self.walked.stored_neighbors(reading, familiar)) is None:
            return None
        return self._rescored([reading], stored[0], 1), stored[1]

    def candidates(self, terms: Sequence[Reading], search: Search) -> Candidates:
        """Those of the walks. Where a term has no walk or is a description, the embedding proposes them."""
        near = search.pulls.count(1)
        is_described = near == 1 and search.priors is not None and self._embedded.is_description(terms[0])
        if self._are_walked(terms).all() and not is_described:
            return self._rescored(terms, self.walked.candidates(terms, search), near)
        proposer = self.store.shared(Proposer)
        if is_described:
            closeness = np.exp(proposer.fits(self._embedded.text_of(terms[0])) / _FIT_SCALE)
        else:
            aim = np.array(search.pulls) @ np.nan_to_num(self._embedded.of(terms)) / near
            closeness = np.square(_on_walks_scale(proposer.products(aim.astype(np.float32))))
        best = proposer.best(closeness, search, familiarity_power(self.measure))
        found = self._scored(terms, proposer.tokens[best], near)
        if not is_described:
            return found
        [cosines] = np.nan_to_num(_cosines(self._embedded.of(terms[:1]), self._embedded.of_tokens(found.tokens)))
        return found._replace(closeness=closeness[best] * np.exp(_WORD_FIT * cosines / _FIT_SCALE))

    def _scored(self, terms: Sequence[Reading], tokens: NDArray[np.integer], near: int) -> Candidates:
        words = self._embedded.readings_of(tokens)
        return _with_closeness(tokens, Scorer.matrix(self, terms, words), near)

    def _rescored(self, terms: Sequence[Reading], found: Candidates, near: int) -> Candidates:
        cosines = _cosines(self._embedded.of(terms), self._embedded.of_tokens(found.tokens))
        return _with_closeness(found.tokens, self._blended(found.scores, cosines, self._shares(terms)[:, None]), near)


def _on_walks_scale(cosines: Scores) -> Scores:
    return np.maximum(_FLOOR + (1 - _FLOOR) * cosines, 0)


def _with_closeness(tokens: NDArray[np.integer], scores: Scores, near: int) -> Candidates:
    """The square of a score falls off as a walk's cosine does."""
    squares = np.square(scores[:near])
    return Candidates(tokens, scores, closeness=squares[0] if near == 1 else geometric_mean(squares, [1] * near))


def _cosines(rows: Dense, columns: Dense) -> Scores:
    return np.asarray(rows.astype(float) @ columns.astype(float).T / np.outer(row_lengths(rows), row_lengths(columns)))
