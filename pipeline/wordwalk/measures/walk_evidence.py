"""Explains a score that compares two walks: the senses that carry it, the path between those, and where both go."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from wordwalk.explaining.evidence import KINDS, SENSE_PAIRS, SHARED, TOLD, Evidence, Meeting, Shared, Step
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.terms import Senses, Terms
from wordwalk.lexicon.tokens import Tokens, lemma_of
from wordwalk.measures.familiarity import Familiarities
from wordwalk.measures.measure import Scores
from wordwalk.vectors.vector import Vector
from wordwalk.walk.paths import Edge, Paths
from wordwalk.walk.term_walks import Walks
from wordwalk.warehouse.store import Store

# A model of probabilities walks each sense on the spot, so only a word's likeliest are tried.
_SENSES_TRIED = 16
# It gives the nodes in both of two vectors, and what each adds to the score. -1 is all the kinds of word.
type Overlap = Callable[[Vector, Vector], tuple[NDArray[np.integer], Scores]]


class WalkExplainer:
    def __init__(self, store: Store, walks: Walks, overlap: Overlap, terms: Sequence[Reading], into: Evidence) -> None:
        self._store, self._walks, self._overlap, self._terms, self._into = store, walks, overlap, terms, into
        self._senses = store.shared(Senses)
        self._paths = store.once((Paths, walks.model), lambda: Paths(store, walks.model))

    def explain(self) -> None:
        into = self._into
        nodes, parts = self._overlap(*self._walks.of(self._terms))
        total = float(parts.sum())
        best = np.argsort(-(parts / total).round(12), kind="stable")[:SHARED] if total > 0 else np.zeros(0, int)
        chances = list(map(self._sense_chances, self._terms))
        # Where the walks are set against each other, the senses that tell why are the most opposed ones.
        leading = self._leading_pairs(chances, -1 if total < 0 else 1)
        pair = next(iter(leading), None) or (next(iter(chances[0])), next(iter(chances[1])))
        for synsets, share in (leading or {pair: 0}).items():
            into.add_senses(self._store, synsets, [term.names for term in self._terms], share)
        telling = self._telling(dict(zip(nodes[best].tolist(), parts[best].tolist(), strict=True)), pair)
        path, meetings = self._routes(pair, telling)
        path = self._direct_link(*pair, total < 0) or path
        if not (path or leading):
            into.senses = []
        into.path = self._steps([*self._lead_in(pair[0]), *path]) if path or pair[0] == pair[1] else []
        into.meetings = [Meeting(*map(self._steps, ways)) for ways in meetings]
        names = (KINDS if node < 0 else into.name(self._store, node) for node in nodes[best].tolist())
        into.shared = list(map(Shared, names, (parts[best] / total).tolist(), strict=True))
        into.findings.append(self._finding(total, [into.name(self._store, node) for node in telling[:TOLD]]))

    def _finding(self, total: float, told: Sequence[str]) -> str:
        into = self._into
        if total < 0:
            return "They are opposites, or stand under opposites, and that outweighs all that they share."
        if not into.shared:
            return "Walks from the two words reach nothing in common."
        if into.shared[0].name == KINDS:
            return "They share little, beyond being words for the same broad kinds of thing."
        return f"Walks from both words lead to {into.quoted(told or [into.shared[0].name])}."

    def _telling(self, parts: dict[int, float], pair: tuple[int, int]) -> list[int]:
        """The shared nodes that tell a reader most: familiar words, and no mere names of the two senses. No slur."""
        tokens, known = self._store.shared(Tokens), self._store.shared(Familiarities).familiarity
        typed, merits = {lemma_of(name) for term in self._terms for name in term.names}, {}
        for node, part in parts.items():
            if node < 0 or set(pair) & set(self._senses.of_node(node)):
                continue
            word = self._into.meaning(self._into.name(self._store, node)).word.lower()
            if word not in typed and (token := tokens.find(word)) >= 0 and known[token - tokens.first]:
                merits[node] = part * float(known[token - tokens.first])
        return sorted(merits, key=lambda node: -merits[node])

    def _direct_link(self, first: int, second: int, are_opposed: bool) -> list[Edge]:
        """What the graph may lack: that two senses are opposites, and what a user said of an own term."""
        if are_opposed and any(row[1] == second for row in self._store.table("opposites", "synset").tuples(first)):
            return [Edge(first, "antonym", second)]
        if first == second or not (defining := self._store.own_table("gloss_texts", "synset", "glosses")):
            return []
        for own, other, kind in ((first, second, "gloss"), (second, first, "use")):
            if own >= self._store.own_nodes.first:
                for row in self._store.table("relations", "source").rows(first):
                    if row["target"] == second:
                        return [Edge(first, row["relation"], second)]
                words = (word for row in defining.rows(own) if row["field"] == "definition" for word in row["words"])
                if any(other in self._senses.of(self._store.shared(Terms).entry(word)) for word in words):
                    return [Edge(first, kind, second)]
        return []

    def _sense_chances(self, term: Reading) -> dict[int, float]:
        """The chance that a walk from the term starts at each of its own senses, the likeliest first."""
        senses = set(self._senses.of(term))
        chances: dict[int, float] = defaultdict(float)
        for node, share in zip(term.nodes, term.shares, strict=True):
            if node >= self._store.own_nodes.first:
                for synset, chance in zip(self._senses.of_node(node), self._senses.chances(node), strict=True):
                    chances[synset] += share * chance
            for row in self._store.table("lead_ins", "node", f"graph-{self._walks.model}").rows(node):
                if row["visited"] in senses:
                    chances[row["visited"]] += share * row["chance"]
        return dict(sorted(chances.items(), key=lambda item: -item[1])[:_SENSES_TRIED])

    def _leading_pairs(self, chances: Sequence[dict[int, float]], sign: int) -> dict[tuple[int, int], float]:
        """The pairs of senses that carry most of the score, each with its share."""
        synsets = list({*chances[0], *chances[1]})
        vectors = dict(zip(synsets, self._walks.of(list(map(Reading.of_node, synsets))), strict=True))
        carried = {
            (a, b): chances[0][a] * chances[1][b] * max(sign * float(self._overlap(vectors[a], vectors[b])[1].sum()), 0)
            for a, b in product(*chances)
        }
        leading = sorted((pair for pair in carried if carried[pair] > 0), key=lambda pair: -carried[pair])
        return {pair: carried[pair] / sum(carried.values()) for pair in leading[:SENSE_PAIRS]}

    def _lead_in(self, synset: int) -> list[Edge]:
        """From the first term's word to one of its senses. A foreign word, or a sense, is there already."""
        node = next(node for node in self._terms[0].nodes if synset in self._senses.of_node(node))
        if node == synset:
            return []
        return self._paths.lead_in(node, synset) or [Edge(node, "sense", synset)]

    def _routes(
        self, pair: tuple[int, int], shared: Sequence[int]
    ) -> tuple[list[Edge], list[tuple[list[Edge], list[Edge]]]]:
        """The path between two senses, and the ways from each of them to the shared nodes.

        None leads through another sense of either term, which would tell another story. Own terms are not in the
        graph, so each first follows its weightiest link down to WordNet.
        """
        down, up = (self._grounds(synset) for synset in pair)
        if (meeting := next((node for node in down if node in up), None)) is not None:
            down, up = (dict(list(steps.items())[: list(steps).index(meeting) + 1]) for steps in (down, up))
        descents = [[Edge(a, steps[a], b) for a, b in pairwise(steps)] for steps in (down, up)]
        ascent = [Edge(edge.target, f"{edge.kind}, backwards", edge.source) for edge in reversed(descents[1])]
        start, end = next(reversed(down)), next(reversed(up))
        if start == end:
            return [*descents[0], *ascent], []
        avoided = {synset for term in self._terms for synset in self._senses.of(term)} - {start, end}
        from_first, from_second = self._paths.searches(start, end, avoided)
        if (middle := from_first(end)) is None:
            return [], []
        ways = ((from_first(node), from_second(node)) for node in shared)
        meetings = [([*descents[0], *a], [*descents[1], *b]) for a, b in ways if a is not None and b is not None]
        return [*descents[0], *middle, *ascent], meetings

    def _grounds(self, node: int) -> dict[int, str]:
        """The nodes from one down to the first of WordNet's, each with the relation that leads on from it."""
        grounds, steps = self._store.own_table("grounds", "node"), {}
        while grounds and (rows := grounds.tuples(node)):
            [(_, steps[node], node)] = rows
        return steps | {node: ""}

    def _steps(self, edges: Iterable[Edge]) -> list[Step]:
        """A sense that is reached from one of its words goes by that word."""
        steps = []
        for edge in edges:
            source = self._into.name(self._store, edge.source)
            target = self._into.name(self._store, edge.target, [lemma_of(source)] * (edge.kind == "sense"))
            steps.append(Step(source, edge.kind, target, edge.probability))
        return steps
