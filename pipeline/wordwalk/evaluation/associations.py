"""A measure's neighbours against the words that people said first to a cue."""

import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from wordwalk.errors import InputError, UsageError
from wordwalk.io.progress import progress_bar
from wordwalk.measures.measure import Scorer
from wordwalk.measures.neighbors import RANKS, Question, closest_words
from wordwalk.session import Session
from wordwalk.tables.columns import NUMBER, column, holds, named_columns, plain, term_columns
from wordwalk.tables.pairs import text_array
from wordwalk.tables.sources import open_table

_MAX_K = 1000
# A measure without stored neighbours takes seconds for each cue, so unless told otherwise it is judged on a sample.
_SLOW_CUES = 100


def read_associations(session: Session, path: Path) -> dict[str, set[str]]:
    """The responses to each cue. The columns are `cue` and `response` or `target`, or else the two that hold words."""
    table = open_table(path)
    names = set(map(plain, table.names))
    if "cue" in names and (second := next((name for name in ("response", "target") if name in names), None)):
        places = named_columns(table.names, ["cue", second], table.source)
    else:
        places = term_columns(table.names, table.sample, table.source)
    if holds(NUMBER, column(table.sample[1:] or table.sample, places[1])):
        raise InputError(f"{table.source} has numbers where responses should be. Name its columns cue and response.")
    responses: dict[str, set[str]] = {}
    for _, batch in table.batches:
        for cue, response in zip(
            *(text_array(batch[place]).fill_null("").to_pylist() for place in places), strict=True
        ):
            if cue.strip() and response.strip():
                responses.setdefault(session.terms.key(cue), set()).add(session.terms.key(response))
    return responses


def evaluate_associations(
    session: Session, path: Path, scorers: Mapping[str, Scorer], k: int, words: int | None
) -> list[dict[str, Any]]:
    """A row for each measure and order, over the cues that are entries of WordNet and that every measure has."""
    if not 1 <= k <= _MAX_K or (words is not None and words < 1):
        raise UsageError(f"k must be from 1 to {_MAX_K:,}, and the number of words at least 1.")
    responses = read_associations(session, path)
    cues = [
        cue
        for cue in session.terms.read_many(sorted(responses))
        if cue.key and not cue.note and not any(scorer.refusal(cue) for scorer in scorers.values())
    ]
    if not cues:
        raise InputError(f"No cue of {path} can be scored. Write a cue and a response on each line.")
    if words is None and not all(scorer.measure.model for scorer in scorers.values()):
        words = _SLOW_CUES
    if words is not None and words < len(cues):
        cues = random.Random(0).sample(cues, words)
    rows = []
    with progress_bar("Ranking", "cues", len(cues) * len(scorers) * len(RANKS)) as bar:
        for name, scorer in scorers.items():
            for rank in RANKS:
                hits = []
                for cue in cues:
                    found = closest_words(scorer, Question([cue], k, rank=rank))
                    hits.append(sum(neighbor.word in responses[cue.term] for neighbor in found) / k)
                    bar.update()
                mean, margin = float(np.mean(hits)), 1.96 * float(np.std(hits)) / len(hits) ** 0.5
                figures = {"precision_at_k": mean, "low": max(mean - margin, 0), "high": min(mean + margin, 1)}
                rows.append({"measure": name, "rank": rank, "cues": len(cues), "k": k} | figures)
    return rows
