"""What a family of measures finds out about a score. Each fills the sections that apply to it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from wordwalk.lexicon.tokens import lemma_of, written_word
from wordwalk.warehouse.store import Store

# An explanation lists at most this many pairs of senses, and this many shared items. Its story names the first few.
SENSE_PAIRS, SHARED, TOLD = 3, 10, 4
# These stand among the names of nodes.
VIRTUAL_ROOT, KINDS = "(virtual root)", "(kinds of word)"


@dataclass(frozen=True)
class SensePair:
    synsets: tuple[str, str]
    glosses: tuple[str, str]
    share: float


@dataclass(frozen=True)
class Shared:
    name: str
    share: float | None


@dataclass(frozen=True)
class Step:
    source: str
    kind: str
    target: str
    probability: float | None = None


@dataclass(frozen=True)
class Meeting:
    """How the walks from the two leading senses each reach one shared node."""

    first: list[Step]
    second: list[Step]


@dataclass(frozen=True)
class Meaning:
    """A node in plain words. Only a synset has a gloss."""

    word: str
    gloss: str | None = None


@dataclass
class Evidence:
    word1: str
    word2: str
    measure: str
    score: float
    read_as: tuple[str, str]
    source: str | None = None
    # The path joins the first of these pairs.
    senses: list[SensePair] = field(default_factory=list)
    ancestor: str | None = None
    # This heading says what `shared` lists, and what its shares are shares of.
    shared_kind: str = ""
    shared: list[Shared] = field(default_factory=list)
    path: list[Step] = field(default_factory=list)
    meetings: list[Meeting] = field(default_factory=list)
    # These are the family's own sentences on what decides the score, which end the story.
    findings: list[str] = field(default_factory=list)
    meanings: dict[str, Meaning] = field(default_factory=dict)
    # For foreign terms, their languages' words for each synset or English word that is named above.
    words: dict[str, list[str]] = field(default_factory=dict)

    def name(self, store: Store, node: int, preferred: Container[str] = ()) -> str:
        """A node's name, whose meaning is noted. A synset goes by a preferred word if it has one, else by its first."""
        if not store.is_synset(node):
            name = str(store.table("nodes", "node").rows(node)[0]["name"])
            self.meanings.setdefault(name, Meaning(written_word(lemma_of(name))))
            return name
        synset = store.table("synsets", "synset").rows(node)[0]
        lemmas = [lemma.replace("_", " ") for lemma in synset["lemmas"]]
        word = min(lemmas, key=lambda lemma: (lemma not in preferred, lemma.lower() not in preferred))
        self.meanings.setdefault(synset["name"], Meaning(written_word(word), synset["definition"]))
        return str(synset["name"])

    def add_senses(
        self, store: Store, synsets: Sequence[int], names: Sequence[Sequence[str]], share: float = 1
    ) -> None:
        """`names` are those of each term's nodes, so that a sense goes by the word that was typed."""
        a, b = (self.name(store, synset, set(map(lemma_of, its))) for synset, its in zip(synsets, names, strict=True))
        self.senses.append(SensePair((a, b), (self.meanings[a].gloss or "", self.meanings[b].gloss or ""), share))

    def meaning(self, name: str) -> Meaning:
        """What is no node, such as a phrase of two glosses, stands for itself."""
        return self.meanings.get(name) or Meaning(name.replace("_", " "))

    def quoted(self, names: Sequence[str]) -> str:
        """The plain words for some names, as a list in a sentence."""
        *words, last = dict.fromkeys(f"“{self.meaning(name).word}”" for name in names)
        return f"{', '.join(words)} and {last}" if words else last

    def names(self) -> list[str]:
        """Every synset and word that it names."""
        return list(dict.fromkeys([*self.meanings, *(item.name for item in self.shared)]))

    def shown(self, name: str) -> str:
        return f"{name} [{', '.join(self.words[name])}]" if name in self.words else name
