"""Finds the rated sets that are at hand."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from wordwalk.errors import InputError
from wordwalk.evaluation.ratings import RatedSet, joined, read_rated, read_several
from wordwalk.evaluation.sources import SOURCES, download_folder

_IN_GENSIM = {"ws353": "wordsim353.tsv", "simlex999": "simlex999.txt"}
_TABLES = (".tsv", ".tab", ".csv", ".txt", ".xlsx", ".parquet")
# Hidden files, a spreadsheet's lock files, and the notes that come with a set.
_NO_SET = re.compile(r"^[.~]|readme|licen[cs]e", re.IGNORECASE)
MC_IN_WS = "ws353-mc30"


def available_sets(folder: Path | None) -> dict[str, RatedSet]:
    """The sets in `folder`, or else those downloaded. Copies in wordwalk and gensim fill the gaps."""
    sets = _folder_sets(folder.expanduser() if folder else download_folder())
    if folder and not sets:
        raise InputError(
            f"{folder} is not a folder of rated sets. Check the path, or fill it with `wordwalk download {folder}`."
        )
    sets |= {name: read_rated(path, name) for name, path in _installed().items() if name not in sets}
    if "ws353" in sets:
        sets["ws353"] = _with_mc_pairs(sets["ws353"], sets["mc30"])
    return {source.name: sets[source.name] for source in SOURCES if source.name in sets} | sets


def shortfall(sets: Mapping[str, RatedSet]) -> list[str]:
    """A note on the public sets that are missing, if any are."""
    found = {name for rated in sets.values() for name in rated.parts()}
    missing = [file.name for source in SOURCES for file in source.files if file.name not in found]
    if "simlex999" in sets and "#" not in sets["simlex999"].firsts[0].as_py():
        missing.append("the parts of speech of simlex999")
    return [f"Not at hand: {', '.join(missing)}. `wordwalk download` fetches them."] if missing else []


def _installed() -> dict[str, Path]:
    files = {source.name: Path(__file__).with_name(f"{source.name}.tsv") for source in SOURCES if not source.files}
    if (gensim := find_spec("gensim")) and gensim.origin:
        data = Path(gensim.origin).parent / "test" / "test_data"
        files |= {name: data / file for name, file in _IN_GENSIM.items() if (data / file).exists()}
    return files


def _folder_sets(folder: Path) -> dict[str, RatedSet]:
    """Files with upstream names get their sets' names. Any other table is a set named after its file."""
    if not (os.access(folder, os.R_OK) and folder.is_dir()):
        return {}
    paths = {path.name: path for path in sorted(folder.iterdir()) if path.is_file()}
    sets: dict[str, RatedSet] = {}
    for source in SOURCES:
        splits = [read_rated(paths.pop(file.file_name), file.name) for file in source.files if file.file_name in paths]
        if len(splits) > 1:
            splits = [joined(source.name, splits)]
        sets |= {rated.name: rated for rated in splits}
    taken = {name for rated in sets.values() for name in rated.parts()}
    others = [path for path in paths.values() if path.suffix.lower() in _TABLES and not _NO_SET.search(path.name)]
    for rated in read_several(others):
        if twice := taken & rated.parts().keys():
            raise InputError(f"{folder} holds {min(twice)} twice, once under its upstream name. Rename or move one.")
        sets[rated.name] = rated
    return sets


def _with_mc_pairs(ws353: RatedSet, mc30: RatedSet) -> RatedSet:
    """Xu's WS-353 column is the 30 pairs that MC-30 has too, in either order."""

    def pairs(rated: RatedSet) -> list[frozenset[str]]:
        return [frozenset(pair) for pair in zip(rated.firsts.to_pylist(), rated.seconds.to_pylist(), strict=True)]

    shared = set(pairs(mc30))
    members = np.array([pair in shared for pair in pairs(ws353)])
    return replace(ws353, subsets=ws353.subsets | {MC_IN_WS: members}) if members.any() else ws353
