"""Scores many pairs: each distinct term is read once, and each distinct pair scored once."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from wordwalk.errors import UsageError
from wordwalk.lexicon.reading import REASONS, Reading
from wordwalk.lexicon.terms import Terms, pair_note
from wordwalk.measures.measure import Places, Scorer, Scores

MAX_CELLS = 400_000_000


def score_matrix(terms: Terms, scorer: Scorer, rows: pa.Array, columns: pa.Array, strict: bool) -> Scores:
    if len(rows) * len(columns) > MAX_CELLS:
        raise UsageError(f"A matrix has at most {MAX_CELLS:,} cells. Ask for it in blocks, with `others`.")
    sides = [terms.read_many(side.fill_null("").to_pylist()) for side in (rows, columns)]
    strict = strict and scorer.measure.reads_lexicon
    places = [
        [place for place, term in enumerate(side) if scorer.refusal(term) is None and not (strict and term.note)]
        for side in sides
    ]
    scores = np.full((len(rows), len(columns)), np.nan)
    if all(places):
        scores[np.ix_(*places)] = scorer.matrix(
            *([side[at] for at in usable] for side, usable in zip(sides, places, strict=True))
        )
    return scores


class Batch:
    def __init__(self, terms: Terms, firsts: pa.Array, seconds: pa.Array, problems: pa.Array | None = None) -> None:
        self._problems = problems
        encoded = pa.concat_arrays([firsts, seconds]).fill_null("").dictionary_encode()
        self.readings = terms.read_many(encoded.dictionary.to_pylist())
        self._firsts, self._seconds = encoded.indices.to_numpy().astype(np.int64).reshape(2, -1)

    def scored(self, scorer: Scorer, strict: bool = False) -> pa.Table:
        """The columns `score`, `reason` and `note`. A row has a reason, or else a score and perhaps a note."""
        import pyarrow.compute as pc

        scores, reasons = self.apply(scorer, scorer.scores)
        gaps = pa.array([scorer.measure.gap]).take(pa.array(np.zeros(len(scores), np.int8), mask=~np.isnan(scores)))
        reasons = pc.coalesce(*([] if self._problems is None else [self._problems]), reasons, gaps)
        notes = self._notes() if scorer.measure.reads_lexicon else pa.nulls(len(scores), pa.string())
        if strict:
            reasons = pc.coalesce(reasons, pc.binary_join_element_wise(REASONS["strict"].format(""), notes, ""))
        columns = {"score": pa.array(scores)}
        if scorer.measure.has_sources:
            columns["source"] = pa.array(scorer.sources(self.readings, self._firsts, self._seconds), pa.string())
        *kept, notes = (pc.if_else(reasons.is_null(), column, None) for column in [*columns.values(), notes])
        return pa.table([*kept, reasons, notes], [*columns, "reason", "note"])

    def _notes(self) -> pa.Array:
        has_note = np.array([reading.note is not None for reading in self.readings], bool)
        noted = has_note[self._firsts] | has_note[self._seconds]
        pairs = zip(self._firsts[noted].tolist(), self._seconds[noted].tolist(), strict=True)
        notes = pa.array([pair_note(self.readings[a], self.readings[b]) for a, b in pairs], pa.string())
        return notes.take(pa.array(noted.cumsum() - 1, mask=~noted))

    def apply(
        self, scorer: Scorer, compute: Callable[[Sequence[Reading], Places, Places], Scores]
    ) -> tuple[Scores, pa.Array]:
        """What `compute` gives for the pairs that the scorer takes, NaN for the others, and why."""
        refusals = [scorer.refusal(reading) for reading in self.readings]
        refused = np.array([found is not None for found in refusals], bool)
        taken = ~(refused[self._firsts] | refused[self._seconds])
        places = np.cumsum(~refused) - 1
        usable = [reading for reading, found in zip(self.readings, refusals, strict=True) if found is None]
        codes = places[self._firsts[taken]] * len(usable) + places[self._seconds[taken]]
        distinct, repeats = np.unique(codes, return_inverse=True)
        computed = compute(usable, *np.divmod(distinct, max(len(usable), 1)))
        scores = np.full((*computed.shape[:-1], len(taken)), np.nan)
        scores[..., taken] = computed[..., repeats]
        reasons = pa.array([found and found.reason for found in refusals], pa.string())
        return scores, reasons.take(np.where(refused[self._firsts], self._firsts, self._seconds))
