"""The public rated sets: which there are, and where to find them."""

from __future__ import annotations

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from wordwalk.evaluation.ratings import RatedSet, read_rated

_SHIPPED = {name: Path(__file__).with_name(f"{name}.tsv") for name in ("mc30", "rg65")}
_IN_GENSIM = {"ws353": "wordsim353.tsv", "simlex999": "simlex999.txt"}
MC_IN_WS = "ws353-mc30"


def available_sets(folder: Path | None) -> dict[str, RatedSet]:
    """The two sets that wordwalk ships, and those that gensim ships if it is installed."""
    files = dict(_SHIPPED)
    if (gensim := find_spec("gensim")) and gensim.origin:
        data = Path(gensim.origin).parent / "test" / "test_data"
        files |= {name: data / file for name, file in _IN_GENSIM.items() if (data / file).exists()}
    sets = {name: read_rated(path, name) for name, path in files.items()}
    if "ws353" in sets:
        sets["ws353"] = _with_mc_pairs(sets["ws353"], sets["mc30"])
    return sets


def _with_mc_pairs(ws353: RatedSet, mc30: RatedSet) -> RatedSet:
    """Xu's WS-353 column is the 30 pairs that MC-30 has too, in either order."""

    def pairs(rated: RatedSet) -> list[frozenset[str]]:
        return [frozenset(pair) for pair in zip(rated.firsts.to_pylist(), rated.seconds.to_pylist(), strict=True)]

    shared = set(pairs(mc30))
    return replace(ws353, subsets={MC_IN_WS: np.array([pair in shared for pair in pairs(ws353)])})
