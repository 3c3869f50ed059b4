"""Scores rated sets with measures, and sums up how well each agrees with people."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from wordwalk.errors import UsageError
from wordwalk.evaluation.public_sets import available_sets, shortfall
from wordwalk.evaluation.ratings import RatedSet, read_several
from wordwalk.evaluation.statistics import Values, bootstrap, correlations, interval, p_value
from wordwalk.io.progress import note, printable
from wordwalk.lexicon.languages import checked_tag
from wordwalk.lexicon.terms import Terms
from wordwalk.measures.batch import Batch
from wordwalk.measures.measure import Scorer
from wordwalk.session import Session


@dataclass(frozen=True)
class Trial:
    """One measure's scores on one set or subset. NaN is no score."""

    set: str
    measure: str
    firsts: list[str]
    seconds: list[str]
    ratings: Values
    scores: Values


def evaluate_ratings(
    session: Session,
    scorers: Mapping[str, Scorer],
    files: Sequence[Path],
    folder: Path | None,
    pos: str | None,
    lang: str | None,
) -> list[dict[str, Any]]:
    """Evaluate the scorers on these files, or else on the public sets at hand."""
    if files and folder:
        raise UsageError("Give files or --ratings, not both.")
    if checked_tag(lang) and not files:
        raise UsageError("The public sets are English. With --lang, give a file of rated pairs.")
    public = {} if files else available_sets(folder)
    for line in shortfall(public) if public else ():
        note(line)
    sets = [rated.narrowed(pos, lang) for rated in [*read_several(files), *public.values()]]
    trials = run_trials(session.terms, sets, scorers)
    if files and (gaps := _unscored_pairs(trials)):
        examples = printable(", ".join(pair[:60] for pair in gaps[:3]))
        note(f"Pairs with no score: {len(gaps):,}, such as {examples}. `wordwalk pairs FILE` gives the reasons.")
    return summarise(trials)


def run_trials(terms: Terms, sets: Iterable[RatedSet], scorers: Mapping[str, Scorer]) -> list[Trial]:
    sets = list(sets)
    firsts = pa.concat_arrays([rated.firsts for rated in sets])
    batch = Batch(terms, firsts, pa.concat_arrays([rated.seconds for rated in sets]))
    ends = np.cumsum([len(rated.ratings) for rated in sets])[:-1]
    scores = {name: np.split(batch.scored(scorer)["score"].to_numpy(), ends) for name, scorer in scorers.items()}
    return [
        Trial(
            name,
            measure,
            rated.firsts.filter(members).to_pylist(),
            rated.seconds.filter(members).to_pylist(),
            rated.ratings[members],
            scores[measure][place][members],
        )
        for place, rated in enumerate(sets)
        for name, members in rated.parts().items()
        for measure in scorers
    ]


def summarise(trials: Sequence[Trial], *, against_best: bool = False) -> list[dict[str, Any]]:
    """A row for each trial. On each set the first measure, or else the best, is tested against each of the others."""
    sets = groupby(trials, lambda trial: trial.set)
    return [row for _, same_set in sets for row in _set_rows(list(same_set), against_best)]


def _set_rows(trials: Sequence[Trial], against_best: bool) -> Iterator[dict[str, Any]]:
    figures = correlations([(trial.ratings, trial.scores) for trial in trials])
    spearman, pearson = bootstrap(trials[0].ratings, [trial.scores for trial in trials])
    leader = min(range(len(trials)), key=lambda place: by_spearman(figures[place])) if against_best else 0
    lead = figures[leader]["spearman"]
    for place, (trial, row) in enumerate(zip(trials, figures, strict=True)):
        tested = place != leader and None not in (lead, row["spearman"])
        differences = spearman[leader] - spearman[place]
        yield {
            "set": trial.set,
            "measure": trial.measure,
            "pairs": row["pairs"],
            "covered": row["covered"],
            "coverage": row["covered"] / row["pairs"],
            **_estimate("spearman", row["spearman"], spearman[place]),
            "spearman_covered": row["spearman_covered"],
            **_estimate("pearson", row["pearson"], pearson[place]),
            "pearson_covered": row["pearson_covered"],
            "against": trials[leader].measure if place != leader else None,
            **_estimate("difference", lead - row["spearman"] if tested else None, differences),
            "p": p_value(differences) if tested else None,
        }


def by_spearman(row: Mapping[str, Any]) -> float:
    """A key that sorts the best measure first, and one with no figure last."""
    return np.inf if row["spearman"] is None else -float(row["spearman"])


def _estimate(name: str, value: float | None, resampled: Values) -> dict[str, float | None]:
    low, high = (None, None) if value is None else interval(resampled)
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _unscored_pairs(trials: Sequence[Trial]) -> list[str]:
    """The pairs that any measure left without a score, each once."""
    gaps = ((trial, place) for trial in trials for place in np.flatnonzero(np.isnan(trial.scores)))
    return list(dict.fromkeys(f"{trial.firsts[place]}/{trial.seconds[place]}" for trial, place in gaps))
