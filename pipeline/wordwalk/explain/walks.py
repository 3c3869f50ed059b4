"""Explains a walk measure."""

from __future__ import annotations

from collections import defaultdict
from itertools import product

import numpy as np
from numpy.typing import NDArray

from wordwalk.explain.explanation import SENSE_PAIRS, SHARED, Explanation, Shared
from wordwalk.explain.names import node_name, sense_pair
from wordwalk.explain.paths import Paths
from wordwalk.query.products import Powers
from wordwalk.query.senses import Senses
from wordwalk.query.terms import Reading
from wordwalk.query.walks import Walks
from wordwalk.session import Session
from wordwalk.vector import Vector

# A model of probabilities walks each sense on the spot, so only a word's likeliest are tried.
_SENSES_TRIED = 16


def explain_walks(
    session: Session, walks: Walks, powers: Powers | None, terms: list[Reading], into: Explanation
) -> None:
    """`powers` is None for a divergence. That is no sum over shared nodes, so the walks' overlap is shown."""
    store = session.store
    into.shared_kind = f"Shared nodes, by their share of the {'score' if powers else 'overlap'}"
    powers = powers or Powers(0.5, 0.5)
    first, second = walks.of(terms)
    nodes, parts = _overlap(first, second, powers)
    if into.score != 0 and parts.sum() > 0:
        best = np.argsort(-parts, kind="stable")[:SHARED]
        into.shared = [Shared(node_name(store, int(nodes[at])), float(parts[at] / parts.sum())) for at in best]

    chances = [_sense_chances(session, walks.model, term) for term in terms]
    synsets = list({*chances[0], *chances[1]})
    vectors = dict(zip(synsets, walks.of([Reading.of_node(synset) for synset in synsets]), strict=True))
    carried = {
        (a, b): chances[0][a] * chances[1][b] * max(float(_overlap(vectors[a], vectors[b], powers)[1].sum()), 0)
        for a, b in product(*chances)
    }
    leading = sorted((pair for pair in carried if carried[pair] > 0), key=lambda pair: -carried[pair])[:SENSE_PAIRS]
    into.senses = [sense_pair(store, *pair, carried[pair] / sum(carried.values())) for pair in leading]
    into.path = session.tool(Paths).most_probable(walks.model, terms[0].nodes[0], chances[1])


def _overlap(first: Vector, second: Vector, powers: Powers) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """The nodes in both, and what each adds to the score, but for a common factor."""
    nodes, own, other = np.intersect1d(first.nodes, second.nodes, assume_unique=True, return_indices=True)
    return nodes, first.weights[own].astype(float) ** powers.first * second.weights[other].astype(
        float
    ) ** powers.second


def _sense_chances(session: Session, model: str, term: Reading) -> dict[int, float]:
    """The chance that a walk from the term starts at each of its own senses."""
    senses = set(session.tool(_senses).of(term))
    chances: dict[int, float] = defaultdict(float)
    for node, share in zip(term.nodes, term.shares, strict=True):
        for row in session.store.table("lead_ins", "node", f"graph-{model}").rows(node):
            if row["visited"] in senses:
                chances[row["visited"]] += share * row["chance"]
    return dict(sorted(chances.items(), key=lambda own: -own[1])[:_SENSES_TRIED])


def _senses(session: Session) -> Senses:
    return Senses(session.store)
