"""Puts each own term after those that it stands on, and finds the links that make a circle or stand on nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from wordwalk.build.own.links import MAX_DEPTH, Footing, Link
from wordwalk.tables.own_terms import DEFINED, OPPOSITE, RELATED, SAME

# Two terms may well be related to each other, or each be the same as the other. Other relations allow no circle.
_MUTUAL = (SAME, RELATED, OPPOSITE, DEFINED)


def ordered_terms(links: Sequence[Link]) -> dict[str, list[Link]]:
    """Each term's usable links, after those of the terms that it stands on. The others are given their problem."""
    while True:
        by_term = _usable(links)
        _cut_mutual_links(by_term)
        needs = {
            key: {footing.own for _, footing in _own_footings(its) if not footing.is_cut}
            for key, its in by_term.items()
        }
        try:
            order = [str(key) for key in TopologicalSorter(needs).static_order()]
        except CycleError:
            _refuse_circles(by_term)
            continue
        depths: dict[str | None, int] = {}
        for key in order:
            depths[key] = 1 + max((depths[need] for need in needs[key]), default=0)
        if not (deep := [link for key in order if depths[key] == MAX_DEPTH + 1 for link in by_term[key]]):
            return {key: by_term[key] for key in order}
        for link in deep:
            link.problem = f"own terms may stand on each other at most {MAX_DEPTH} deep"


def _own_footings(links: Iterable[Link]) -> Iterator[tuple[Link, Footing]]:
    return ((link, footing) for link in links for footing in (*link.footings, *link.modifiers) if footing.own)


def _replace_footings(link: Link, term: str | None, /, **changes: Any) -> None:
    """Change the footings on an own term, and drop those that are then left with nothing."""
    for footings in (link.footings, link.modifiers):
        changed = (footing._replace(**changes) if footing.own == term else footing for footing in footings)
        footings[:] = [footing for footing in changed if footing.own or footing.nodes]


def _usable(links: Sequence[Link]) -> dict[str, list[Link]]:
    """A term that has lost all its links is gone, and so are the links that stood on it alone."""
    by_term: dict[str, list[Link]] = {}
    users: dict[str | None, list[Link]] = {}
    for link in links:
        by_term.setdefault(link.key, []).extend([] if link.problem else [link])
    for link, footing in _own_footings(links):
        users.setdefault(footing.own, []).append(link)
    lost = [key for key, its in by_term.items() if not any(link.footings for link in its)]
    while lost:
        # Beside another link, a definition of unknown words can still serve as the gloss.
        for link in by_term.pop(key := lost.pop()):
            link.problem = "no word of the definition is known"
        for link in (link for link in users.get(key, []) if not link.problem and link.footings):
            _replace_footings(link, key, own=None)
            if not link.footings:
                link.problem = f"it stands on {key!r}, which cannot be placed"
                by_term[link.key].remove(link)
                lost += [] if any(other.footings for other in by_term[link.key]) else [link.key]
    return by_term


def _circles(by_term: Mapping[str, Sequence[Link]], *, with_cut: bool) -> dict[str | None, int]:
    """A number for each term, which those share that stand on each other."""
    places: dict[str | None, int] = {key: place for place, key in enumerate(by_term)}
    edges = [
        (places[key], places[footing.own])
        for key, its in by_term.items()
        for _, footing in _own_footings(its)
        if with_cut or not footing.is_cut
    ]
    ends = np.array(edges, np.int32).reshape(-1, 2).T
    graph = sparse.csr_array((np.ones(len(edges)), tuple(ends)), shape=(len(places),) * 2)
    return (
        dict(zip(places, connected_components(graph, connection="strong")[1].tolist(), strict=True)) if places else {}
    )


def _cut_mutual_links(by_term: Mapping[str, Sequence[Link]]) -> None:
    """Within a circle, a term that has something else to stand on gives way."""
    circles = _circles(by_term, with_cut=True)
    for key, its in by_term.items():
        inner = [(link, footing) for link, footing in _own_footings(its) if circles[footing.own] == circles[key]]
        has_other_ground = bool(inner) and any(
            link.relation not in _MUTUAL or footing.own is None or circles[footing.own] != circles[key]
            for link in its
            for footing in link.footings
        )
        for link, footing in inner:
            is_loose = link.relation in _MUTUAL or footing in link.modifiers
            if is_loose and footing.own != key and (footing.nodes or has_other_ground):
                _replace_footings(link, footing.own, is_cut=True)


def _refuse_circles(by_term: Mapping[str, Sequence[Link]]) -> None:
    circles = _circles(by_term, with_cut=False)
    for key, its in by_term.items():
        for link, footing in _own_footings(its):
            if not footing.is_cut and circles[footing.own] == circles[key]:
                link.problem = f"a circle: {key!r} stands on {footing.own!r}, which leads back to it"
