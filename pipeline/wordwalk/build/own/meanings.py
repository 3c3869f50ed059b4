"""What each own term means: its senses, and for each of its nodes a mixture of WordNet's."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordwalk.build.own.links import Footing, Link, stated_relation, written
from wordwalk.lexicon.english import DESCRIBED_POS
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.terms import Senses, Terms
from wordwalk.lexicon.tokens import SHARP
from wordwalk.measures.narrowing import SENSES_TRIED, Narrower, starting_odds, supported_odds
from wordwalk.tables.own_terms import DEFINED, KIND, MEANS, OPPOSITE, PART, RELATED, SAME
from wordwalk.warehouse.overlay import POS_ORDER, OwnNodes
from wordwalk.warehouse.store import Store, as_numpy

# How hard each relation draws a new sense in a model of association, and in one of interchangeability. A part is tied
# to its whole, but cannot replace it.
_PULLS = {KIND: (1, 1), DEFINED: (1.8, 0.6), PART: (1, 0.2), RELATED: (0.9, 0.15), OPPOSITE: (0.9, 0.05)}
# A new sense has a dimension to itself, as a walk returns to its start. Otherwise a kind of a thing would be the thing.
_IDENTITY = 0.8
# Of a word that WordNet has too, the user's senses count this many times as much as WordNet's.
_PRECEDENCE = 3
_MIXED_NODES = 48
# Narrowing takes time by the square of a definition's words, and in a long one a stray sense hardly counts.
_NARROWED_WORDS, _NARROWED_AT_ONCE = 6, 50_000
_WORDNET_RELATIONS = {KIND: "hypernym", PART: "part_holonym", RELATED: "also_see", OPPOSITE: "antonym"}
# A mixture has weights on WordNet's nodes, and on the tokens of own terms for their identities.
type Mixture = dict[int, float]
type Cosines = Callable[[NDArray[np.integer], NDArray[np.integer]], NDArray[np.float64]]


class Sense(NamedTuple):
    synset: int
    word: int
    pos: str
    tagged: int
    number: int


class Component(NamedTuple):
    """A node that a term is the same as, in some share."""

    weight: float
    node: int
    relation: str


class Meanings:
    """`terms` has each term after those that it stands on. Without `cosines`, a word's commonest sense is taken."""

    def __init__(self, store: Store, terms: Mapping[str, Sequence[Link]], cosines: Cosines | None) -> None:
        self._store, self._rows = store, store.shared(Senses).rows
        table = store.read("senses", columns=["synset", "word", "count", "sense_number"])
        self._synsets, self._words, self._counts, self._numbers = map(as_numpy, table.columns)
        self._synset_pos = store.read("synsets", columns=["pos"])["pos"].to_pylist()
        self.nodes = OwnNodes(store.own_nodes.first, len(terms))
        entries = dict(zip(terms, store.shared(Terms).read_many(list(terms)), strict=True))
        # In the name of a node, # would open its part of speech.
        self.words = {
            key: (key if entries[key].key == key else written(links[0].term)).replace("#", SHARP)
            for key, links in terms.items()
        }
        order = sorted(terms, key=lambda key: self.words[key].replace(" ", "_"))
        self.tokens = {key: self.nodes.first + place for place, key in enumerate(order)}
        self.senses: dict[int, list[Sense]] = {}
        self.mixtures: tuple[dict[int, Mixture], dict[int, Mixture]] = {}, {}
        # These are the rows of the new synsets, of their relations, and of each node's first step towards WordNet.
        self.synsets: list[tuple[int, int, str, str, list[str]]] = []
        self.relations: list[tuple[int, int, str]] = []
        self.grounds: list[tuple[int, str, int]] = []
        # For each link, the synset that was taken, and among how many.
        self.taken: dict[Link, tuple[int | None, int]] = {}
        self._chosen = self._choose_senses(terms, entries, cosines)
        if cosines:
            self._narrow_definitions(terms.values(), cosines)
        for key, links in terms.items():
            entry = entries[key]
            self._add(self.tokens[key], links, entry if entry.key == key and not entry.note else Reading(key))

    def senses_of(self, node: int) -> list[Sense]:
        """The commonest first."""
        if node not in self.senses:
            if node < len(self._synset_pos):
                return [Sense(node, node, self._synset_pos[node], 0, 1)]
            columns = (
                column[self._rows(node)].tolist()
                for column in (self._synsets, self._words, self._counts, self._numbers)
            )
            senses = [
                Sense(synset, word, self._synset_pos[synset], *rest)
                for synset, word, *rest in zip(*columns, strict=True)
            ]
            self.senses[node] = sorted(senses, key=lambda sense: -sense.tagged)
        return self.senses[node]

    def _candidates(self, link: Link, links: Sequence[Link], nodes: Iterable[int]) -> list[Sense]:
        """The senses that a target may mean. Kinds and parts are mostly nouns, unless the term is said to be a verb."""
        senses = [sense for node in nodes for sense in self.senses_of(node)]
        relation = stated_relation(link)
        wanted = (
            (_stated_pos(links) or "n")
            if relation in (KIND, PART)
            else _stated_pos(links)
            if relation == OPPOSITE
            else None
        )
        return [sense for sense in senses if sense.pos == (link.footings[0].pos or wanted)] or senses

    def _choose_senses(
        self, terms: Mapping[str, Sequence[Link]], entries: Mapping[str, Reading], cosines: Cosines | None
    ) -> dict[Link, Sense]:
        """For each target that is a word of WordNet's, the sense that the term's other words favour."""
        contests, firsts, seconds, weights, owners = [], [], [], [], []
        odds: list[float] = []
        for key, links in terms.items():
            words = [
                (link, footing) for link in links for footing in (*link.footings, *link.modifiers) if footing.nodes
            ]
            for link in (
                link for link in links if stated_relation(link) not in (SAME, DEFINED) and link.footings[0].nodes
            ):
                senses = self._candidates(link, links, link.footings[0].nodes)
                if link.relation == MEANS and entries[key].key:
                    has = {sense.synset for node in entries[key].nodes for sense in self.senses_of(node)}
                    senses = [sense for sense in senses if sense.synset in has] or senses
                self.taken[link] = None, len(senses)
                contests.append((link, senses := senses[:SENSES_TRIED]))
                context = [footing.nodes[0] for _, footing in words if footing is not link.footings[0]]
                context += entries[key].nodes if entries[key].composed else ()
                context = [
                    node
                    for node in context
                    if not {self.senses_of(node)[0].word, node} & {sense.word for sense in senses}
                ]
                for sense in senses:
                    for node in context if len(senses) > 1 else ():
                        firsts.append(sense.synset)
                        seconds.append(node)
                        weights.append(1 / len(context))
                        owners.append(len(odds))
                    odds.append(starting_odds(sense.tagged, sense.number))
        support = np.zeros(len(odds))
        if cosines and firsts:
            support += np.bincount(owners, cosines(np.array(firsts), np.array(seconds)).clip(0) * weights, len(odds))
        merits = iter(supported_odds(np.array(odds), support).tolist())
        return {link: max(senses, key=lambda _: next(merits)) for link, senses in contests}

    def _narrow_definitions(self, terms: Iterable[Sequence[Link]], cosines: Cosines) -> None:
        """The words of a definition narrow each other's senses as those of a phrase do, so that a hood is no thug."""
        phrases: dict[Link, Reading] = {}
        for link in (link for links in terms for link in links if link.relation == DEFINED):
            weights: dict[int, float] = {}
            for word in (word for word in link.footings if not word.own):
                for node, share in zip(word.nodes, word.shares, strict=True):
                    weights[node] = weights.get(node, 0) + word.weight * share
            if 1 < len(weights) <= _NARROWED_WORDS:
                total = sum(weights.values())
                phrases[link] = Reading(
                    "", None, tuple(weights), (), tuple(weight / total for weight in weights.values())
                )
        links, narrower = list(phrases), Narrower(self._store)
        for first in range(0, len(links), _NARROWED_AT_ONCE):
            chunk = links[first : first + _NARROWED_AT_ONCE]
            for link, phrase in zip(chunk, narrower.narrowed([phrases[link] for link in chunk], cosines), strict=True):
                total = sum(word.weight for word in link.footings if not word.own)
                narrowed = [
                    Footing(total * share, [node], [1]) for node, share in zip(phrase.nodes, phrase.shares, strict=True)
                ]
                link.footings = narrowed + [word for word in link.footings if word.own]

    def _own_node(self, footing: Footing) -> int:
        token = self.tokens[str(footing.own)]
        word = self.nodes.word(token, footing.pos) if footing.pos else token
        return word if word in self.senses else token

    def _sense(self, link: Link, links: Sequence[Link]) -> Sense | None:
        """The one sense that a link stands on. None for an own term that is yet to be placed."""
        footing = link.footings[0]
        if footing.own and not footing.is_cut:
            sense, *others = self._candidates(link, links, [self._own_node(footing)])
            self.taken[link] = sense.synset, 1 + len(others)
        elif link in self._chosen:
            sense = self._chosen[link]
            self.taken[link] = sense.synset, self.taken[link][1]
        else:
            return None
        return sense

    def _shares(self, footing: Footing) -> list[tuple[float, int]]:
        """A cut footing has its own term's token, which stands for that term's identity alone."""
        if footing.own and not footing.is_cut:
            return [(1, self._own_node(footing))]
        return list(zip(footing.shares, footing.nodes, strict=True)) or [(0.5, -self.tokens[str(footing.own)])]

    def _add(self, token: int, links: Sequence[Link], entry: Reading) -> None:
        components = []
        describing = [link for link in links if stated_relation(link) in _PULLS]
        if any(link.footings for link in describing):
            components.append(Component(1, self._add_synset(token, describing, links), "sense"))
        for link in links:
            if link.relation == MEANS and (sense := self._sense(link, links)):
                components.append(Component(1, sense.synset, MEANS))
            elif stated_relation(link) == SAME:
                shares = [(share, node) for share, node in self._shares(link.footings[0]) if node >= 0]
                shares = [
                    (share, word) for share, node in shares if (word := self._in_pos(node, link.pos)) is not None
                ] or shares
                components += [Component(share, node, SAME) for share, node in shares]
                senses = {sense.synset for _, node in shares for sense in self.senses_of(node)}
                self.taken[link] = (min(senses), 1) if len(senses) == 1 else (None, len(senses))
        keeps_wordnet = not any(link.relation == MEANS for link in links)
        self._add_senses(
            token, components, [sense for node in entry.nodes for sense in self.senses_of(node)], keeps_wordnet
        )
        if keeps_wordnet:
            weight = sum(component.weight for component in components) / _PRECEDENCE
            components += [
                Component(weight * share, node, "word") for node, share in zip(entry.nodes, entry.shares, strict=True)
            ]
        self._add_node(token, components)
        for pos in {sense.pos for sense in self.senses[token]}:
            word = self.nodes.word(token, pos)
            self.senses[word] = [sense for sense in self.senses[token] if sense.pos == pos]
            narrowed = [(part, self._in_pos(part.node, pos)) for part in components]
            self._add_node(word, [part._replace(node=node) for part, node in narrowed if node is not None])

    def _in_pos(self, node: int, pos: str | None) -> int | None:
        return node if pos is None else next((sense.word for sense in self.senses_of(node) if sense.pos == pos), None)

    def _add_senses(
        self, token: int, components: Sequence[Component], known: Sequence[Sense], keeps_known: bool
    ) -> None:
        stated = {sense.synset: sense for part in components for sense in self.senses_of(part.node)}
        counts = {sense.synset: sense.tagged for sense in stated.values()}
        counts |= {sense.synset: sense.tagged for sense in known if keeps_known or sense.synset in stated}
        if known and keeps_known:
            lead = (
                _PRECEDENCE
                * (sum(sense.tagged for sense in known) + 1)
                / sum(sense.tagged + 1 for sense in stated.values() or known)
            )
            counts |= {synset: counts[synset] + round(lead * (sense.tagged + 1)) for synset, sense in stated.items()}
        pos_of = {sense.synset: sense.pos for sense in (*stated.values(), *known)}
        ranked = sorted(counts, key=lambda synset: -counts[synset])
        self.senses[token] = [
            Sense(synset, self.nodes.word(token, pos_of[synset]), pos_of[synset], counts[synset], place)
            for place, synset in enumerate(ranked, 1)
        ]

    def _add_node(self, node: int, components: Sequence[Component]) -> None:
        _, heaviest, relation = max(components, key=itemgetter(0))
        self.grounds.append((node, relation, heaviest))
        for mixtures in self.mixtures:
            mixtures[node] = _mixed(mixtures, [(weight, part) for weight, part, _ in components])

    def _add_synset(self, token: int, describing: Sequence[Link], links: Sequence[Link]) -> int:
        synset, pos = self.nodes.synset(token), _stated_pos(links)
        pulled: list[tuple[str, list[tuple[float, int]]]] = []
        for link in describing:
            relation, sense = stated_relation(link), None if link.relation == DEFINED else self._sense(link, links)
            if sense:
                pos = pos or (sense.pos if relation in (KIND, OPPOSITE) else None)
                self.relations.append((synset, sense.synset, _WORDNET_RELATIONS[relation]))
                pulled.append((relation, [(1, sense.synset)]))
            elif relation != DEFINED:
                self.relations.append(
                    (synset, self.nodes.synset(self.tokens[str(link.footings[0].own)]), _WORDNET_RELATIONS[relation])
                )
                pulled.append((relation, self._shares(link.footings[0])))
            if words := link.footings if relation == DEFINED else link.modifiers:
                size = math.hypot(*(word.weight for word in words), 0 if relation == DEFINED else 7)
                pulled.append(
                    (
                        DEFINED,
                        [(word.weight / size * share, node) for word in words for share, node in self._shares(word)],
                    )
                )
        for kind, mixtures in enumerate(self.mixtures):
            parts = [(_PULLS[relation][kind] * share, node) for relation, shares in pulled for share, node in shares]
            mixtures[synset] = _mixed(mixtures, [*parts, (_IDENTITY, -token)])
        steps = [
            (relation == KIND, _PULLS[relation][0] * share, relation, node)
            for relation, shares in pulled
            for share, node in shares
            if node >= 0
        ]
        self.grounds.append((synset, *max(steps)[2:]))
        definitions = [link for link in describing if link.relation == DEFINED]
        gloss = "; ".join(
            [link.target for link in definitions] or [f"{link.relation} {link.target}" for link in describing]
        )
        self.synsets.append(
            (
                synset,
                token,
                pos := pos or POS_ORDER[0],
                gloss,
                [word for link in definitions or describing for word in link.words],
            )
        )
        self.senses[synset] = [Sense(synset, synset, pos, 0, 1)]
        return synset


def _stated_pos(links: Sequence[Link]) -> str | None:
    """The part of speech that was typed after a term, or that its definition opens like."""
    openings = (DESCRIBED_POS.get(link.target.lower().split()[0]) for link in links if link.relation == DEFINED)
    return next(filter(None, (*(link.pos for link in links), *openings)), None)


def _mixed(mixtures: Mapping[int, Mixture], parts: Sequence[tuple[float, int]]) -> Mixture:
    """A weighted sum, at length 1 if its nodes had nothing in common. A negated token is that term's identity."""
    if len(parts) == 1 and parts[0][1] in mixtures:
        return mixtures[parts[0][1]]
    total: Mixture = {}
    for weight, part in parts:
        for node, share in mixtures[part].items() if part in mixtures else [(abs(part), 1.0)]:
            total[node] = total.get(node, 0) + weight * share
    kept = nlargest(_MIXED_NODES, total.items(), itemgetter(1)) if len(total) > _MIXED_NODES else total.items()
    size = math.hypot(*(weight for _, weight in kept))
    return {node: weight / size for node, weight in kept}
