"""Picks the scorer for a measure and its options."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache

from wordwalk.errors import UsageError
from wordwalk.measures import DEFAULT_MEASURE, Measure
from wordwalk.query.products import Powers, ProductScorer
from wordwalk.query.scorer import Scorer
from wordwalk.query.store import Store
from wordwalk.query.walks import Walks


class Scorers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._measures = store.snapshot.measures()
        self._made = lru_cache(maxsize=32)(self._make)

    def walks(self, model: str, exact: bool) -> Walks:
        return self._store.once((Walks, model, exact), lambda: Walks(self._store, model, exact))

    def measure(self, name: str) -> Measure:
        if name not in self._measures:
            raise UsageError(f"There is no measure {name!r}. Choose from {', '.join(self._measures)}.")
        return self._measures[name]

    def get(self, name: str, exact: bool, options: Mapping[str, object]) -> Scorer:
        try:
            return self._made(name, exact, *options.items())
        except TypeError:
            if all(isinstance(value, Hashable) for value in (name, *options.values())):
                raise
            raise UsageError("A measure is one name, and each option one name or number. Pass no list.") from None

    def several(self, names: Sequence[str], exact: bool, options: Mapping[str, object]) -> dict[str, Scorer]:
        """Each measure takes the options that apply to it. One that applies to none is refused."""
        measures = [self.measure(name) for name in names]
        unused = options.keys() - {option for measure in measures for option in measure.options}
        return {
            measure.name: self.get(
                measure.name,
                exact,
                {key: options[key] for key in options if key in measure.options or key in unused},
            )
            for measure in measures
        }

    def _make(self, name: str, exact: bool, *options: tuple[str, object]) -> Scorer:
        measure = self.measure(name)
        settings = measure.settings(dict(options))
        if measure.family == "walk":
            return self._walk_scorer(measure, exact, settings)
        if exact:
            raise UsageError(f"--exact applies to the walk measures, not to {name}. Leave it out.")
        if measure.family == "senses":
            from wordwalk.classic.scorers import classic_scorer

            return classic_scorer(self._store, measure, settings)
        if measure.family == "corpus":
            from wordwalk.corpus.scorer import CorpusScorer

            return CorpusScorer(self._store, measure, settings)
        from wordwalk.corpus.blend import BlendScorer

        return BlendScorer(self._store, measure, self.get(DEFAULT_MEASURE, False, {}))

    def _walk_scorer(self, measure: Measure, exact: bool, settings: Mapping[str, float | str]) -> Scorer:
        name = measure.name
        walks = self.walks(measure.model or str(settings["model"]), exact)
        if (walks.settings["lift"] is None) != (measure.model is None):
            raise UsageError(f"{name} does not fit that model. A model with `lift` is a measure of its own, by name.")
        alpha = float(settings.get("alpha", 0.5))
        powers = {
            "cosine": Powers(),
            "hellinger": Powers(0.5, 0.5, 1),
            "alpha": Powers(alpha, 1 - alpha, 1, 1 / (alpha * (1 - alpha))),
        }
        if (measure.model or name in powers) and not exact:
            return ProductScorer(walks, powers.get(name, Powers()))
        from wordwalk.query.joins import JoinScorer

        return JoinScorer(self._store, walks, measure, settings)
