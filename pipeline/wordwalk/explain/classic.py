"""Explains a classic measure: its best pair of senses, and their common ancestor or what their glosses share."""

from __future__ import annotations

from itertools import pairwise

import pyarrow as pa

from wordwalk.classic.sense_scorer import SenseScorer
from wordwalk.classic.taxonomy import VIRTUAL_ROOT, TaxonomyScorer
from wordwalk.explain.explanation import SHARED, Explanation, Shared, Step
from wordwalk.explain.names import node_name, sense_pair
from wordwalk.query.terms import Reading

_SHARED = {
    "lesk": (
        "Words in both definitions",
        "select word, 1 / count(*) over () from (from lesk_words('_a')) join lesk_words('_b') using (word) order by 1",
    ),
    "extended_lesk": ("Overlapping phrases", "select phrase, null from shared_phrases('_a', '_b')"),
    "vector": (
        "Words behind both vectors",
        "select word, null from vector_words('_a') join vector_words('_b') using (token) join tokens using (token) "
        "order by count desc, word",
    ),
}


def explain_senses(scorer: SenseScorer, terms: list[Reading], into: Explanation) -> None:
    if isinstance(scorer, TaxonomyScorer) and (meeting := scorer.meeting(*terms)):
        _, first, second = meeting.senses
        up, down = (_route(scorer, synset, meeting.ancestor) for synset in (first, second))
        into.ancestor = up[-1]
        into.path = [Step(a, "hypernym", b) for a, b in pairwise(up)]
        into.path += [Step(a, "hyponym", b) for a, b in pairwise(reversed(down))]
    elif (best := scorer.best(*terms)) and best.score:
        _, first, second = best
    else:
        return
    into.senses = [sense_pair(scorer.store, first, second)]
    if scorer.measure.name in _SHARED:
        into.shared_kind, query = _SHARED[scorer.measure.name]
        rows = scorer.store.database.rows(query, _a=pa.table({"synset": [first]}), _b=pa.table({"synset": [second]}))
        into.shared = [Shared(*row) for row in rows[:SHARED]]


def _route(scorer: TaxonomyScorer, synset: int, ancestor: int) -> list[str]:
    """The names on a shortest route up, both ends included."""
    route = [synset]
    while route[-1] != ancestor:
        above = scorer.ancestors(route[-1])
        parents = (parent for parent, up in above.items() if up == 1)
        route.append(
            next(
                own for own in parents if own == ancestor or scorer.ancestors(own).get(ancestor) == above[ancestor] - 1
            )
        )
    return ["(virtual root)" if own == VIRTUAL_ROOT else node_name(scorer.store, own) for own in route]
