"""Writes an expanded query for a search engine: in Lucene's syntax, or as Elasticsearch's JSON."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from wordwalk.errors import UsageError
from wordwalk.search.expansion import Expanded, Expansion
from wordwalk.search.parts import searched_text
from wordwalk.search.query import QUOTES, Clause, Token, required

_HYPHENATED = re.compile(r"[(/]*([^\W\d_]{2,}(?:[-/][^\W\d_]{2,})+)[/).,;:?]*")
_WHOLE_WEIGHT = 0.1


class _Node(NamedTuple):
    """A clause of the query that is written. Its body is text, a group, or None for every document."""

    body: str | list[_Node] | None
    weight: float = 1
    joint: str = ""
    sign: str = ""
    field: str = ""
    is_required: bool = False
    is_excluded: bool = False


def lucene_query(expanded: Expanded) -> str:
    """Every term is quoted, so no text of the user's can be an operator, a field or a wildcard."""
    return _lucene(_tree(expanded))


def elasticsearch_query(expanded: Expanded, field: str) -> dict[str, Any]:
    """The body of a search. Its queries all take text, and parse no syntax."""
    if not isinstance(field, str) or not field.strip():
        raise UsageError("Name the field that Elasticsearch is to search, such as title.")
    nodes = _tree(expanded)
    return {"query": _boolean(nodes, field) if nodes else {"match_none": {}}}


def _tree(expanded: Expanded) -> list[_Node]:
    nodes = _nodes(expanded.clauses, expanded)
    if not expanded.related:
        return nodes
    related = _added(expanded.related)
    if not expanded.has_operators:
        return [*nodes, _Node(_any_of(related), joint="OR")]
    # The operators alone decide what matches, and the related words only rank it.
    ranking = _any_of([*related, _Node(None, 0)])
    return [_Node(nodes, is_required=True), _Node(ranking, joint="AND", is_required=True)]


def _nodes(clauses: Sequence[Clause], expanded: Expanded) -> list[_Node]:
    """The clauses, with each word or entry made one group with its alternatives."""
    nodes: list[_Node] = []
    for clause, is_required in zip(clauses, required(clauses), strict=True):
        if clause.is_excluded and not expanded.has_operators:
            continue
        joint = clause.joint if expanded.has_operators else "OR"
        node = _Node(None, 1, joint, clause.sign, clause.field, is_required, clause.is_excluded)
        if not isinstance(token := clause.body, Token):
            nodes.append(node._replace(body=_nodes(token, expanded)))
            continue
        term, weight, *_ = expanded.typed.get(token) or Expansion(searched_text(token), 1)
        nodes.append(node._replace(body=_typed(term, expanded.has_operators), weight=weight))
        if token in expanded.alternatives:
            size, added = expanded.alternatives[token]
            first, *rest = nodes[-size:]
            bare = _Node(first.body, first.weight)
            typed = [_Node([bare, *rest])] if rest and expanded.has_operators else [bare, *rest]
            nodes[-size:] = [first._replace(body=_any_of([*typed, *_added(added)]), weight=1)]
    # Lucene finds nothing by exclusions alone.
    return [_Node(None), *nodes] if nodes and all(node.is_excluded for node in nodes) else nodes


def _typed(term: str, has_operators: bool) -> str | list[_Node]:
    """Quotes would make `high-speed` a phrase, where a plain search finds either word. So it is written both ways."""
    if len(term) > 2 and {term[0], term[-1]} <= set(QUOTES):
        return term[1:-1]
    if has_operators or not (found := _HYPHENATED.fullmatch(term)):
        return term
    return _any_of([*map(_Node, re.split("[-/]", found[1])), _Node(term, _WHOLE_WEIGHT)])


def _added(expansions: Sequence[Expansion]) -> list[_Node]:
    return [_Node(added.term, added.weight) for added in expansions]


def _any_of(nodes: Sequence[_Node]) -> list[_Node]:
    return [node._replace(joint="OR") for node in nodes]


def _lucene(nodes: Sequence[_Node]) -> str:
    clauses = []
    for place, (body, weight, joint, sign, field, *_) in enumerate(nodes):
        if isinstance(body, str):
            text = '"' + re.sub(r'["\\]', r"\\\g<0>", " ".join(body.split())) + '"'
        else:
            text = "*:*" if body is None else f"({_lucene(body)})"
        operators = f"{joint} " * bool(joint and place) + sign + " " * (sign == "NOT") + f"{field}:" * bool(field)
        clauses.append(operators + text + f"^{weight:g}" * (weight != 1))
    return " ".join(clauses)


def _boolean(nodes: Sequence[_Node], field: str) -> dict[str, Any]:
    groups: dict[str, list[dict[str, Any]]] = {}
    for node in nodes:
        occurrence = "must_not" if node.is_excluded else "must" if node.is_required else "should"
        groups.setdefault(occurrence, []).append(_json(node, node.field or field))
    return {"bool": groups}


def _json(node: _Node, field: str) -> dict[str, Any]:
    if isinstance(node.body, list):
        return _boolean(node.body, field)
    boost = {} if node.weight == 1 else {"boost": node.weight}
    if node.body is None:
        return {"match_all": boost}
    # A stop word that is required would otherwise match nothing.
    if_empty = {"zero_terms_query": "all"} if node.is_required else {}
    return {"match" if node.body.isalnum() else "match_phrase": {field: {"query": node.body} | boost | if_empty}}
