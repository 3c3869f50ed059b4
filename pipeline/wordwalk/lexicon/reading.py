"""What a term is read as, and why one has no score."""

from typing import NamedTuple

from wordwalk.lexicon.languages import split_language

MAX_TERM_LENGTH = 200
# Why a term has no score, in Python and SQL alike. {} is the term.
REASONS = {
    "empty": "a term is empty",
    "long": f"a term is longer than {MAX_TERM_LENGTH} characters",
    "unknown": "unknown word: {}",
    "negated": "a negation has no score, unless it is `not` and a word with an opposite: {}",
    "strict": "strict refuses a term that is not read whole: {}",
    "tag": "no part of speech: {}",
    "language": "no language {} is added",
    "lemmatizer": "SQL has only a language's stored forms, and this term needs the lemmatizer, which Python has: {}",
    "not_indexed": "not indexed: {}",
    "uncounted": "not in the corpus: {}",
    "sense": "this model walks a single sense on the spot, which SQL cannot: {}",
}
_SHOWN_SENSES = 4


class Reading(NamedTuple):
    """What a term stands for: nodes with shares that sum to 1, the greatest first. None if unknown."""

    term: str
    # The entry of the terms table that it matched. None if it is unknown, or composed from its words.
    key: str | None = None
    nodes: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    shares: tuple[float, ...] = ()
    # Whether it is no entry, and denies or excludes something.
    negated: bool = False
    # What was left out of a phrase, or guessed.
    note: str | None = None
    # Whether it names a language that is not added.
    lacks_language: bool = False

    @classmethod
    def of_node(cls, node: int, name: str = "") -> Reading:
        return cls(name, name, (node,), (name,), (1.0,))

    @property
    def composed(self) -> bool:
        return self.key is None and bool(self.nodes)

    @property
    def language(self) -> str | None:
        """The language that the term names, or None for English."""
        return None if self.lacks_language else split_language(self.term)[1]

    def __str__(self) -> str:
        names = [name.replace("_", " ") for name in self.names]
        if len(names) > 1:
            names = [f"{name} {share:.0%}" for name, share in zip(names, self.shares, strict=True)]
        if self.nodes and self.language:
            # A foreign word's nodes are its senses, which are too many to tell by their English names.
            names = [self.key] if self.key else names[:_SHOWN_SENSES] + ["…"] * (len(names) > _SHOWN_SENSES)
        remarks = "; ".join(filter(None, ["composed from its words" * self.composed, self.note]))
        return " + ".join(names) + (f" ({remarks})" if remarks else "")
