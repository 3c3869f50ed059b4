"""Nodes as people read them."""

from __future__ import annotations

from wordwalk.explain.explanation import SensePair
from wordwalk.query.store import Store


def node_name(store: Store, node: int) -> str:
    return str(store.table("nodes", "node").rows(node)[0]["name"])


def sense_pair(store: Store, first: int, second: int, share: float = 1.0) -> SensePair:
    a, b = (store.table("synsets", "synset").rows(synset)[0] for synset in (first, second))
    return SensePair((a["name"], b["name"]), (a["definition"], b["definition"]), share)
