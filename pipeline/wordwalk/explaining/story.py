"""Puts evidence in plain words. The terminal, the picture and the explorer all show these sentences and links."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from wordwalk.explaining.evidence import VIRTUAL_ROOT, Evidence, Step

# Each kind of step as it reads forwards, and then the kind of the way back as that reads.
_BOTH_WAYS = [
    ("hypernym", "is a kind of", "hyponym", "is a broader term for"),
    ("instance_hypernym", "is an instance of", "instance_hyponym", "has the instance"),
    ("member_holonym", "is a member of", "member_meronym", "has the member"),
    ("part_holonym", "is part of", "part_meronym", "has the part"),
    ("substance_holonym", "goes into", "substance_meronym", "is made with"),
    ("topic", "belongs to the field", "topic_member", "is the field of"),
    ("region", "belongs to the region", "region_member", "is the region of"),
    ("usage", "has the usage", "usage_member", "is the usage of"),
    ("entailment", "involves", "entailed_by", "is involved in"),
    ("cause", "causes", "caused_by", "is caused by"),
    ("participle_of", "is a participle of", "has_participle", "has the participle"),
    ("pertainym", "pertains to", "has_pertainym", "gives the word"),
    ("gloss", "is described with", "use", "helps to describe"),
    ("sense", "can mean", "lemma", "is called"),
    # These are the links of own terms.
    ("kind of", "is a kind of", "kind of, backwards", "is a broader term for"),
    ("part of", "is part of", "part of, backwards", "has the part"),
    ("opposite of", "is the opposite of", "opposite of, backwards", "is the opposite of"),
    ("defined as", "is described with", "defined as, backwards", "helps to describe"),
]
PHRASES = {kind: phrase for row in _BOTH_WAYS for kind, phrase in (row[:2], row[2:])} | {
    "antonym": "is the opposite of",
    "derivation": "shares a root with",
    "attribute": "goes with",
    "similar_to": "is similar to",
    "verb_group": "is close in sense to",
    "also_see": "is related to",
    "overlap": "shares a word with",
    "token": "can be",
}
# Two steps through a word read better as one link between two senses.
_JOINED = {
    ("gloss", "sense"): "gloss",
    ("lemma", "use"): "use",
    ("lemma", "sense"): "overlap",
    ("defined as", "sense"): "gloss",
    ("lemma", "defined as, backwards"): "use",
}
_LONG_CHAIN = 4


class Link(NamedTuple):
    source: str
    phrase: str
    target: str


def links(steps: Sequence[Step]) -> list[Link]:
    joined: list[Step] = []
    for step in steps:
        if joined and (kind := _JOINED.get((joined[-1].kind, step.kind))):
            joined[-1] = Step(joined[-1].source, kind, step.target)
        else:
            joined.append(step)
    return [Link(step.source, PHRASES.get(step.kind, PHRASES["also_see"]), step.target) for step in joined]


def route(evidence: Evidence) -> list[Link]:
    """The links from the first leading sense to the second. The steps from the word to its own sense tell nothing."""
    start = evidence.senses[0].synsets[0] if evidence.senses else None
    return links(list(dropwhile(lambda step: step.source != start, evidence.path)))


def branches(evidence: Evidence) -> tuple[list[str], list[str]]:
    """In a taxonomy, the names from each of the two senses up to their common ancestor."""
    names = [evidence.senses[0].synsets[0], *(step.target for step in evidence.path)]
    top = names.index(str(evidence.ancestor))
    return names[: top + 1], names[top:][::-1]


def tell(evidence: Evidence) -> list[str]:
    """Which senses count, how they are linked, and what decides the score. No synset is named."""
    told = [*_senses(evidence), *(_ancestry(evidence) if evidence.ancestor else _chain(evidence))]
    return [*told, *evidence.findings]


def _senses(evidence: Evidence) -> Iterator[str]:
    if not evidence.senses:
        return
    pair, typed = evidence.senses[0], (evidence.word1.strip(), evidence.word2.strip())
    if pair.synsets[0] == pair.synsets[1]:
        yield _sentence(f"“{typed[0]}” and “{typed[1]}” share a sense: {pair.glosses[0]}")
        return
    for term, synset, gloss in zip(typed, pair.synsets, pair.glosses, strict=True):
        word = evidence.meaning(synset).word
        yield _sentence(f"Here “{term}” {'means' if word.lower() == term.lower() else f'stands for “{word}”'}: {gloss}")


def _chain(evidence: Evidence) -> Iterator[str]:
    if not (found := route(evidence)):
        return
    clauses, aside = [], ""
    for link in found:
        if link is not found[-1] and evidence.meaning(link.source).word == evidence.meaning(link.target).word:
            aside = "in another sense "
        else:
            clauses.append(f"{aside}{link.phrase} {evidence.quoted([link.target])}")
            aside = ""
    opening = "Only a long chain links them: " if len(found) >= _LONG_CHAIN else ""
    yield f"{opening}{evidence.quoted([found[0].source])} {', which '.join(clauses)}."


def _ancestry(evidence: Evidence) -> Iterator[str]:
    def way(branch: Sequence[str]) -> str:
        return f"by way of {evidence.quoted(branch[1:-1])}" if len(branch) > 2 else "directly"

    climbs, top = [branch for branch in branches(evidence) if len(branch) > 1], str(evidence.ancestor)
    if top == VIRTUAL_ROOT:
        yield "They have no common ancestor, so they meet only at a root that is imagined above all verbs."
    elif len(climbs) == 1:
        yield f"{evidence.quoted(climbs[0][:1])} falls under {evidence.quoted([top])} {way(climbs[0])}."
    elif climbs:
        ways = ", and ".join(f"{evidence.quoted(branch[:1])} {way(branch)}" for branch in climbs)
        yield f"Both fall under {evidence.quoted([top])}: {ways}."


def _sentence(text: str) -> str:
    return text.rstrip(" ;:,.") + "."
