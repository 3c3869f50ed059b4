"""The one table of measures, gathered from the modules in `families`."""

import os
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from importlib import import_module

from wordwalk.errors import UsageError
from wordwalk.io.hurry import may_wait
from wordwalk.measures import families
from wordwalk.measures.measure import Measure, Scorer
from wordwalk.warehouse.snapshot import Part
from wordwalk.warehouse.store import Store


def measure_table(parts: Mapping[str, Part]) -> dict[str, Measure]:
    """Every measure of a warehouse with these parts, built or not. A family's PLACE orders it among the others."""
    # pkgutil would list the modules too, but its imports would slow every look-up.
    files = (file for folder in families.__path__ for file in sorted(os.listdir(folder)))  # noqa: PTH208
    names = [file.removesuffix(".py") for file in files if file.endswith(".py") and not file.startswith("_")]
    modules = sorted((import_module(f"{families.__name__}.{name}") for name in names), key=lambda family: family.PLACE)
    return {measure.name: measure for family in modules for measure in family.measures(parts)}


class Scorers:
    """Makes the scorer for a measure and its options, and keeps those in use."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.measures = measure_table(store.snapshot.parts)
        self._made = lru_cache(maxsize=32)(self._make)

    def built(self) -> list[Measure]:
        return [measure for measure in self.measures.values() if measure.part in self._store.snapshot.parts]

    def measure(self, name: str) -> Measure:
        if name not in self.measures:
            raise UsageError(f"There is no measure {name!r}. Choose from {', '.join(self.measures)}.")
        return self.measures[name]

    def get(self, name: str, exact: bool, options: Mapping[str, object]) -> Scorer:
        try:
            return self._made(name, exact, *options.items())
        except TypeError:
            if all(isinstance(value, Hashable) for value in (name, *options.values())):
                raise
            raise UsageError("A measure is one name, and each option one name or number. Pass no list.") from None

    def several(self, names: Sequence[str], exact: bool, options: Mapping[str, object]) -> dict[str, Scorer]:
        """Each measure takes the options that apply to it. One that applies to none is refused."""
        unused = options.keys() - {option for name in names for option in self.measure(name).options}
        return {
            name: self.get(
                name, exact, {key: options[key] for key in options if key in {*self.measures[name].options, *unused}}
            )
            for name in names
        }

    def _make(self, name: str, exact: bool, *options: tuple[str, object]) -> Scorer:
        """An option that the measure would ignore is refused."""
        measure = self.measure(name)
        for option in (option for option, _ in options if option not in measure.options):
            takers = [other.name for other in self.measures.values() if option in other.options]
            remedy = f"It is an option of {', '.join(takers)}." if takers else "Leave it out."
            raise UsageError(f"{name} takes no {option}. {remedy}")
        if exact and not measure.has_exact:
            raise UsageError(f"--exact applies to the walk measures, not to {name}. Leave it out.")
        may_wait()
        return measure.scorer(self._store, measure, measure.settings(dict(options)) | ({"exact": 1} if exact else {}))
