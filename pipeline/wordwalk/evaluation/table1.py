"""Table 1 of Xu (2011), and the sweeps of its Figures 2 and 3: whole vectors, from noun TokenPOS."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from wordwalk.evaluation.public_sets import MC_IN_WS
from wordwalk.evaluation.ratings import RatedSet
from wordwalk.evaluation.statistics import Values, correlations
from wordwalk.measures.batch import Batch
from wordwalk.measures.families.published import PAPER_MODEL
from wordwalk.measures.measure import Scorer
from wordwalk.session import Session

COLUMNS = ["mc30", "rg65", MC_IN_WS]
_PUBLISHED = {
    "alpha": (0.937, 0.816, 0.852),
    "zkl": (0.926, 0.775, 0.842),
    "hellinger": (0.820, 0.718, 0.718),
    "cosine": (0.883, 0.736, 0.842),
}
# Xu's "lesk" is the extended one.
_PUBLISHED_CLASSIC = {
    "wup": (0.769, 0.697, 0.715),
    "vector": (0.891, 0.721, 0.813),
    "path": (0.732, 0.702, 0.680),
    "extended_lesk": (0.826, 0.664, 0.814),
}


class Sweep(NamedTuple):
    measure: str
    option: str
    symbol: str
    logarithmic: bool


SWEEPS = [Sweep("alpha", "alpha", "α", False), Sweep("zkl", "gamma", "γ", True)]


def table1(session: Session, sets: Mapping[str, RatedSet]) -> list[dict[str, Any]]:
    """A row for each measure, on each model built by the paper's recipe, beside the published figures."""
    rows = []
    for model in _paper_models(session):
        exact = session.scorers.several(list(_PUBLISHED), True, {"model": model}).values()
        figures = _spearman(session, sets, partial(_scores, exact))
        rows += [_row(name, model, by_set) for name, by_set in zip(_PUBLISHED, figures, strict=True)]
    names = [measure.name for measure in session.scorers.built() if measure.name in _PUBLISHED_CLASSIC]
    scorers = session.scorers.several(names, False, {}).values()
    figures = _spearman(session, sets, partial(_scores, scorers))
    return rows + [_row(name, "", by_set) for name, by_set in zip(names, figures, strict=True)]


def sweep(
    session: Session, sets: Mapping[str, RatedSet], measure: str, option: str, values: Sequence[float]
) -> list[dict[str, Any]]:
    if not values:
        return []
    scorers = {value: session.scorers.get(measure, True, {option: value}) for value in values}
    low, high = min(values), max(values)

    def scores(batch: Batch) -> list[Values]:
        if option != "gamma" or low == high:
            return _scores([scorers[value] for value in values], batch)
        # zkl is linear in γ, so two joins of whole vectors give every point.
        least, greatest = _scores([scorers[low], scorers[high]], batch)
        return [least + (greatest - least) * (value - low) / (high - low) for value in values]

    figures = _spearman(session, sets, scores)
    return [{option: float(value)} | by_set for value, by_set in zip(values, figures, strict=True)]


def has_paper(session: Session) -> bool:
    return PAPER_MODEL in session.store.snapshot.named("walks")


def table1_settings(session: Session) -> list[str]:
    snapshot = session.store.snapshot
    alpha, gamma = (session.scorers.measures[sweep.measure].options[sweep.option].default for sweep in SWEEPS)
    version = snapshot.part("lexicon").facts["version"]
    lines = [f"Spearman's ρ on {version}: exact walks from noun TokenPOS, α = {alpha}, γ = {gamma}."]
    for model in _paper_models(session):
        graph, beta = snapshot.part(f"graph-{model}"), snapshot.part(f"walks-{model}").settings["beta"]
        lines.append(
            f"{model}: β = {beta}, parts of speech {' '.join(graph.settings['parts_of_speech'])}, "
            f"{graph.facts['nodes']:,} nodes, {graph.facts['edges']:,} edges."
        )
    return lines


def _paper_models(session: Session) -> list[str]:
    snapshot = session.store.snapshot
    snapshot.part(f"walks-{PAPER_MODEL}")
    return [
        model
        for model, part in snapshot.named("walks").items()
        if part.settings["lift"] is None and snapshot.part(f"graph-{model}").settings["recipe"] == "paper"
    ]


def _row(measure: str, model: str, figures: Mapping[str, float | None]) -> dict[str, Any]:
    ours = {name: figures.get(name) for name in COLUMNS}
    published = zip(COLUMNS, (_PUBLISHED | _PUBLISHED_CLASSIC)[measure], strict=True)
    return {"measure": measure, "model": model} | ours | {f"published_{name}": value for name, value in published}


def _scores(scorers: Iterable[Scorer], batch: Batch) -> list[Values]:
    return [batch.scored(scorer)["score"].to_numpy() for scorer in scorers]


def _spearman(
    session: Session, sets: Mapping[str, RatedSet], score: Callable[[Batch], list[Values]]
) -> list[dict[str, float | None]]:
    """ρ by column, for each row of scores. The sets share most of their words, so they make one batch."""
    chosen = [
        (name, rated.narrowed("n"), members)
        for rated in sets.values()
        for name, members in rated.parts().items()
        if name in COLUMNS
    ]
    firsts = pa.concat_arrays([rated.firsts.filter(members) for _, rated, members in chosen])
    seconds = pa.concat_arrays([rated.seconds.filter(members) for _, rated, members in chosen])
    scores = score(Batch(session.terms, firsts, seconds))
    ends = np.cumsum([members.sum() for _, _, members in chosen])[:-1]
    groups = [
        (rated.ratings[members], set_scores)
        for row in scores
        for (_, rated, members), set_scores in zip(chosen, np.split(row, ends), strict=True)
    ]
    results = iter(correlations(groups) if groups else ())
    return [{name: next(results)["spearman"] for name, _, _ in chosen} for _ in scores]
