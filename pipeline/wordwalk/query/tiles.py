"""Runs a measure's SQL over numbered pairs, a tile at a time, so that memory stays bounded."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np
import pyarrow as pa

from wordwalk.measures import SCORE_PLACES
from wordwalk.progress import advance
from wordwalk.query.scorer import Places, Scores
from wordwalk.query.store import Store

TILE_PAIRS = 50_000


def tile_scores(store: Store, call: str, firsts: Places, seconds: Places, **tables: pa.Table) -> Scores:
    """The score that `call` gives each pair, which it finds in `_pairs`. NaN where it gives none."""
    pairs = pa.table({"id1": firsts.astype(np.int32), "id2": seconds.astype(np.int32), "place": np.arange(len(firsts))})
    # Adding 0 turns a negated zero into a plain one.
    query = f"select round(score, {SCORE_PLACES}) + 0 from _pairs left join {call} using (id1, id2) order by place"
    scores: Scores = store.database.arrow(query, _pairs=pairs, **tables)[0].to_numpy()
    advance(len(scores))
    return scores


def tiled_scores(
    store: Store,
    call: str,
    firsts: Places,
    seconds: Places,
    size: int = TILE_PAIRS,
    tables_for: Callable[[Places], Mapping[str, pa.Table]] = lambda ids: {},
) -> Scores:
    """`tables_for` gives the other tables that `call` names, for the terms of one tile."""
    scores = np.empty(len(firsts))
    for start in range(0, len(firsts), size):
        sides = firsts[start : start + size], seconds[start : start + size]
        scores[start : start + size] = tile_scores(store, call, *sides, **tables_for(np.concatenate(sides)))
    return scores
