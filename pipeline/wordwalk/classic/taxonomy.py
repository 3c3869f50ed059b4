"""path, wup, lch, res, lin and jcn for single pairs: the fast twin of the `taxonomy_scores` macro."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordwalk.classic.sense_scorer import BestSenses, SenseScorer
from wordwalk.measures import SEMCOR, TAXONOMY_FORMULAS, Measure
from wordwalk.query.store import Store, stamp
from wordwalk.query.terms import Reading
from wordwalk.warehouse.reading import as_numpy

VIRTUAL_ROOT = -1
# For each ancestor of a term, the senses below it: (synset, edges up, information content).
Climbs = dict[int, list[tuple[int, int, float]]]


class Meeting(NamedTuple):
    senses: BestSenses
    ancestor: int


class TaxonomyScorer(SenseScorer):
    def __init__(self, store: Store, measure: Measure, settings: Mapping[str, float | str]) -> None:
        super().__init__(store, measure, settings)
        self._synsets, self._ancestors, self._ups = map(as_numpy, store.read("ancestors", measure.part).columns)
        concepts = store.read("concepts", measure.part, ["synset", "depth", "height", "information"])
        information = concepts["information"]
        if settings.get("ic", SEMCOR) != SEMCOR:
            from wordwalk.classic.information import load_information

            path = Path(str(settings["ic"])).expanduser()
            store.watched[path] = stamp(path)
            table = load_information(store.database, path)
            self.settings = {**settings, "ic": table}
            information = store.database.arrow(f"select information from {table} order by synset")[0]
        # The virtual root sorts first. Rolled to the end, it is where an index of -1 finds it.
        shift = -int(concepts["synset"][0].as_py() == VIRTUAL_ROOT)
        self._depth, self._height, self._information = (
            np.roll(as_numpy(column), shift).tolist() for column in (concepts["depth"], concepts["height"], information)
        )
        # One text is the formula in both languages.
        self._formula = eval(
            f"lambda distance, depth, height, shared, own1, own2: {TAXONOMY_FORMULAS[measure.name]}",
            {"ln": math.log, "greatest": max},
        )
        self._climbs = lru_cache(maxsize=20_000)(self._find_climbs)

    def best(self, first: Reading, second: Reading) -> BestSenses | None:
        meeting = self.meeting(first, second)
        return meeting and meeting.senses

    def meeting(self, first: Reading, second: Reading) -> Meeting | None:
        """The best pair of senses, and the common ancestor by which they score."""
        climbs, others = self._climbs(first), self._climbs(second)
        chosen: dict[tuple[int, int], tuple[int, float, int, int]] = {}
        for ancestor in climbs.keys() & others.keys():
            depth, height, shared = self._depth[ancestor], self._height[ancestor], self._information[ancestor]
            precedence = depth if self.measure.name == "wup" else 0
            for synset, up, own in climbs[ancestor]:
                for other, other_up, other_own in others[ancestor]:
                    found = (
                        precedence,
                        self._formula(up + other_up, depth, height, shared, own, other_own),
                        depth,
                        ancestor,
                    )
                    if (synset, other) not in chosen or found > chosen[synset, other]:
                        chosen[synset, other] = found
        if not chosen:
            return None
        pair = max(chosen, key=lambda pair: chosen[pair][1])
        return Meeting(BestSenses(chosen[pair][1], *pair), chosen[pair][3])

    def ancestors(self, synset: int) -> dict[int, int]:
        """The fewest edges up to each ancestor."""
        key = np.int32(synset)
        rows = slice(self._synsets.searchsorted(key), self._synsets.searchsorted(key, "right"))
        return dict(zip(self._ancestors[rows].tolist(), self._ups[rows].tolist(), strict=True))

    def _find_climbs(self, reading: Reading) -> Climbs:
        climbs: Climbs = {}
        for synset in self.senses.of(reading):
            for ancestor, up in self.ancestors(synset).items():
                climbs.setdefault(ancestor, []).append((synset, up, self._information[synset]))
        if self.measure.name == "wup":
            return climbs
        # The others only fall as a sense is further below an ancestor, so the nearest will do.
        nearness = itemgetter(2 if "ic" in self.settings else 1)
        return {ancestor: [min(below, key=nearness)] for ancestor, below in climbs.items()}
