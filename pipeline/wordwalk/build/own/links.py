"""Finds what each row of the user's stands on: WordNet's words and senses, or other own terms."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import groupby, permutations, product
from typing import NamedTuple

import pyarrow as pa

from wordwalk.lexicon.english import PIECE
from wordwalk.lexicon.languages import split_language
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.terms import Senses, Terms, suggestions
from wordwalk.lexicon.tokens import lemma_of
from wordwalk.lexicon.units import Unit, UnitReader
from wordwalk.tables.own_terms import DEFINED, EQUAL, KIND, MAPPED_FROM, MAPPED_TO, SAME, SOLR_ROLES
from wordwalk.warehouse.store import Store

MAX_DEPTH = 50
_POS_SUFFIX = re.compile(r"(.+?)(?:#([nvar])(?:#\d+)?|\.([nvar])\.\d+)")
# The noun that names a definition's class weighs this much more. These nouns name none.
_GENUS, _EMPTY_CLASSES = 1.6, {"kind", "type", "sort", "form", "variety", "piece"}


class Footing(NamedTuple):
    """One word that a link stands on: an own term, or else some of WordNet's nodes, each with a share."""

    weight: float
    nodes: Sequence[int] = ()
    shares: Sequence[float] = ()
    own: str | None = None
    pos: str | None = None
    # Its own term stands on the link's in turn, so only its identity counts, and WordNet's word of that name.
    is_cut: bool = False


@dataclass(eq=False)
class Link:
    set_name: str
    line: int
    term: str
    relation: str
    target: str
    key: str
    # The part of speech that was typed after the term.
    pos: str | None = None
    # One word, or for a definition all that are known.
    footings: list[Footing] = field(default_factory=list)
    # The other words of a target that is a phrase, and the lemmas of the target's or the definition's words.
    modifiers: list[Footing] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    # Which sense of the target was taken, whether it has others, and why the link cannot be used.
    taken: str | None = None
    had_choice: bool = False
    problem: str | None = None


class Linker:
    """`rows` has the columns of a stored set, with `set_name`, and `node` for a target that names a sense."""

    def __init__(self, store: Store, rows: pa.Table) -> None:
        self._store, self._terms, self._reader = store, store.shared(Terms), store.shared(UnitReader)
        texts = {text for name in ("term", "target") for text in rows[name].unique().to_pylist()}
        self._keys = dict(store.database.rows("select t, term_key(t) from texts", texts=pa.table({"t": list(texts)})))
        listed = rows.to_pylist()
        self.links: list[Link] = []
        # One-way pairs of terms that the user gave as synonyms, as keys.
        self.synonyms: set[tuple[str, str]] = set()
        named = {row["target"] for row in listed if row["relation"] != DEFINED} | {row["term"] for row in listed}
        self._readings = dict(zip(named, self._terms.read_many(list(named)), strict=True))
        stated = [(self._link(row), row) for row in listed if row["relation"] not in SOLR_ROLES]
        self._own = {link.key for link, _ in stated}
        solr = (row for row in listed if row["relation"] in SOLR_ROLES)
        self._add_solr_lines([list(line) for _, line in groupby(solr, lambda row: (row["set_name"], row["line"]))])
        for link, row in stated:
            self.links.append(link)
            if link.relation == DEFINED:
                self._read_definition(link)
            elif row["sense_key"]:
                link.footings = [] if row["node"] is None else [Footing(1, [row["node"]], [1])]
                link.words = [row["sense_key"].partition("%")[0]]
                link.problem = None if link.footings else f"this WordNet lacks the sense {row['sense_key']}"
            else:
                self._read_target(link)
                self._pair(link)

    def _split(self, text: str) -> tuple[str, str | None]:
        """A key, and the part of speech that was typed after it."""
        key, tag = split_language(self._keys[text])
        found, suffix = _POS_SUFFIX.fullmatch(key), f"@{tag}" * bool(tag)
        return (found[1] + suffix, found[2] or found[3]) if found else (key + suffix, None)

    def _link(self, row: Mapping[str, object], relation: str | None = None, target: str | None = None) -> Link:
        term, line = str(row["term"]), int(str(row["line"]))
        stated = relation or str(row["relation"]), target or str(row["target"])
        return Link(str(row["set_name"]), line, term, *stated, *self._split(term))

    def _pair(self, link: Link) -> None:
        if link.relation == SAME and not link.problem and (other := self._split(link.target)[0]) != link.key:
            self.synonyms |= {(link.key, other), (other, link.key)}

    def _own_key(self, key: str, reading: Reading | None = None) -> str | None:
        """The own term that a word is, or is an inflection of."""
        stems = (
            [lemma_of(reading.names[0])]
            if reading and reading.key
            else [key.removesuffix("s"), key[:-2] * key.endswith("es")]
        )
        return next((form for form in (key, *stems) if form in self._own), None)

    def _read_target(self, link: Link) -> None:
        (key, pos), reading = self._split(link.target), self._readings[link.target]
        link.words = [name.partition("#")[0] for name in reading.names] or [key]
        is_entry = reading.key is not None and not (reading.note or "").startswith("left out")
        footing = Footing(1, reading.nodes, reading.shares, None, pos) if is_entry else Footing(1, pos=pos)
        is_foreign = split_language(link.target)[1] is not None
        if is_foreign and key in self._own:
            own: str | None = key
        else:
            own = (
                None
                if is_foreign or (is_entry and self._store.is_synset(reading.nodes[0]))
                else self._own_key(key, reading)
            )
        # A word that names itself means WordNet's word.
        if own and not (own == link.key and is_entry):
            link.footings = [footing._replace(own=own)]
        elif is_entry:
            link.footings = [footing]
        elif not is_foreign and (known := self._phrase(link, reading)):
            units = self._units(link.target)
            head = max(range(len(units)), key=lambda place: (units[place].is_noun, place))
            link.footings, link.modifiers = [known[head]._replace(weight=1)], known[:head] + known[head + 1 :]
        else:
            link.problem = f"unknown target {link.target!r}"

    def _phrase(self, link: Link, reading: Reading) -> list[Footing]:
        """The words of a target, if it is a phrase with nothing to leave out, such as the 07 of `cat.n.07`."""
        footings = [self._footing(unit, link) for unit in self._units(link.target)]
        is_whole = all(footings) and not reading.negated and not re.search(r"[\d#]", link.target)
        return list(filter(None, footings)) if is_whole else []

    def _units(self, text: str) -> list[Unit]:
        units = self._reader.units(PIECE.findall(text.replace("’", "'").replace("_", " ")))
        return [unit for unit in units if unit.kind in ("word", "joined", "unknown") or unit.text.lower() in self._own]

    def _footing(self, unit: Unit, link: Link) -> Footing | None:
        if (choice := unit.choice) is None:
            own = self._own_key(unit.text.lower())
            # An own term tells as much as WordNet's rarest words.
            return Footing(7, own=own) if own and own != link.key else None
        own = next((key for key in (unit.text.lower(), lemma_of(choice.names[0])) if key in self._own), None)
        return Footing(choice.weight, choice.nodes, choice.shares, None if own == link.key else own, choice.pos)

    def _read_definition(self, link: Link) -> None:
        units = self._units(link.target)
        footings = {unit.first: footing for unit in units if (footing := self._footing(unit, link))}
        # The first run of nouns ends in the class that the term belongs to: a *sweatshirt* with a hood.
        nouns = [unit for unit in units if unit.is_noun and unit.text.lower() not in _EMPTY_CLASSES]
        starts = {unit.first for unit in nouns}
        genus = next((unit for unit in nouns if unit.end not in starts), None)
        if genus and genus.first in footings:
            footings[genus.first] = footings[genus.first]._replace(weight=footings[genus.first].weight * _GENUS)
        link.footings = list(footings.values())
        link.words = [unit.choice.names[0].partition("#")[0] if unit.choice else unit.text.lower() for unit in units]

    def _add_solr_lines(self, lines: list[list[dict[str, object]]]) -> None:
        """A line whose terms are all new may stand on another line, so lines are taken as they come to be known."""
        for _ in range(MAX_DEPTH):
            count, lines = len(lines), [line for line in lines if not self._add_solr_line(line)]
            if len(lines) == count and not sum(map(self._describe_phrases, lines)):
                break
        for line in lines:
            self.links.append(link := self._link(line[0], SAME, str(line[-1]["term"])))
            link.problem = f"unknown target {link.target!r}"

    def _describe_phrases(self, rows: Sequence[Mapping[str, object]]) -> bool:
        """In `flash drive, thumb drive` no term is known and no sense of `drive` fits, so the phrases define one."""
        phrases = [row for row in rows if self._readings[str(row["term"])].nodes]
        if not phrases or any(self._is_known(str(row["term"])) for row in rows):
            return bool(phrases)
        self.links.append(link := self._link(phrases[0], DEFINED, ", ".join(str(row["term"]) for row in phrases)))
        self._read_definition(link)
        self._own.add(link.key)
        return True

    def _add_solr_line(self, rows: Sequence[Mapping[str, object]]) -> bool:
        sides = {role: [str(row["term"]) for row in rows if row["relation"] == role] for role in SOLR_ROLES}
        terms = [*sides[EQUAL], *sides[MAPPED_TO], *sides[MAPPED_FROM]]
        senses = {term: self._senses(term) for term in terms if self._is_known(term)}
        if not senses:
            return False
        votes = Counter(sense for its in senses.values() for sense in its)
        # Each known term's sense that most of the line's terms have.
        shared = {term: max(its, key=votes.__getitem__, default=-1) for term, its in senses.items()}
        # In `mobile, cellphone` the word with the fewest senses says best what is meant.
        clearest = min(
            senses, key=lambda term: (term in sides[MAPPED_FROM], -max(votes[shared[term]], 1), len(senses[term]))
        )
        for row in rows:
            term, role = str(row["term"]), row["relation"]
            anchors = [other for other in sides[MAPPED_TO] if other in senses and role == MAPPED_FROM] or [clearest]
            if (term in senses and role == MAPPED_TO) or self._keys[term] in map(self._keys.get, anchors):
                continue
            # A word that WordNet already gives as a synonym stays as it is.
            for anchor in (anchor for anchor in anchors if set(senses[anchor]).isdisjoint(senses.get(term, ()))):
                self.links.append(link := self._link(row, SAME, anchor))
                self._read_target(link)
                self._own.add(link.key)
                if votes[shared[anchor]] > 1 and link.footings and not link.footings[0].own:
                    link.footings = [Footing(1, [shared[anchor]], [1])]
        pairs = [*permutations(sides[EQUAL], 2), *product(sides[MAPPED_FROM], sides[MAPPED_TO])]
        self.synonyms.update((self._keys[a], self._keys[b]) for a, b in pairs if self._keys[a] != self._keys[b])
        return True

    def _senses(self, term: str) -> list[int]:
        return self._store.shared(Senses).of(self._readings[term]) if self._readings[term].key else []

    def _is_known(self, term: str) -> bool:
        reading = self._readings[term]
        return self._keys[term] in self._own or (reading.key is not None and not reading.note)

    def written_synonyms(self) -> list[tuple[str, str]]:
        """The pairs of synonyms, in lower case but with their accents."""
        spellings = {key: written(text) for text, key in self._keys.items()}
        return [(spellings.get(a, a), spellings.get(b, b)) for a, b in self.synonyms]

    def advice(self, link: Link) -> str:
        """What to do about a link's problem."""
        if str(link.problem).startswith("a circle"):
            return "Make one of its terms stand on another word."
        if not str(link.problem).startswith("unknown"):
            return "Make it stand on a word that is known."
        key = self._split(link.target)[0]
        alike = [own for own in self._own if own[0] == key[:1] and own != link.key]
        words = [*get_close_matches(key, alike, 2, 0.8), *suggestions(self._store, link.target)]
        return f"Did you mean {', '.join(words)}?" if words else "Check its spelling, or give it a row of its own."


def written(term: str) -> str:
    """A term as it is shown: in lower case, and without a part of speech."""
    text = " ".join(unicodedata.normalize("NFC", term).lower().replace("_", " ").replace("’", "'").split())
    text, tag = split_language(text)
    return (found[1] if (found := _POS_SUFFIX.fullmatch(text)) else text) + f"@{tag}" * bool(tag)


def stated_relation(link: Link) -> str:
    """To be the same as a phrase is to be a kind of its head, as the other words describe."""
    return KIND if link.relation == SAME and link.modifiers else link.relation
