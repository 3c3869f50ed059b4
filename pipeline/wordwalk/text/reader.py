"""Gives each content word of a text its sense."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from wordwalk.errors import UsageError
from wordwalk.progress import progress_bar
from wordwalk.session import Session
from wordwalk.text.dictionary import Dictionary
from wordwalk.text.senses import SenseRanker
from wordwalk.text.tokens import tagged_mentions, text_mentions

MAX_TEXT = 200_000_000
RUNNERS_UP = 3


class Candidate(NamedTuple):
    synset: str
    sense_key: str
    gloss: str
    confidence: float


class Annotation(NamedTuple):
    text: str
    # Characters of plain text, or places among tagged tokens. The end is exclusive.
    start: int
    end: int
    lemma: str
    pos: str
    synset: str
    sense_key: str
    gloss: str
    confidence: float
    runners_up: list[Candidate]

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"runners_up": [candidate._asdict() for candidate in self.runners_up]}

    def as_row(self) -> dict[str, Any]:
        row = {name: getattr(self, name) for name in ("text", "start", "end", "synset", "sense_key", "confidence")}
        return row | {"runners_up": [own.synset for own in self.runners_up], "gloss": self.gloss}


class Reader:
    def __init__(self, session: Session) -> None:
        self.dictionary = Dictionary(session)
        self.ranker = SenseRanker(session, self.dictionary)

    def annotate(self, text: str | Iterable[Any]) -> Iterator[Annotation]:
        if isinstance(text, bytes) or not isinstance(text, Iterable):
            raise UsageError("Pass text as a str, or a list of (text, tag) tokens.")
        if isinstance(text, str) and len(text) > MAX_TEXT:
            raise UsageError(f"A text has at most {MAX_TEXT:,} characters. Split it into several.")
        dictionary = self.dictionary
        mentions = text_mentions(text, dictionary) if isinstance(text, str) else tagged_mentions(text, dictionary)
        describe = self.dictionary.describe
        for mention, [(best, confidence), *others] in self.ranker.rank(mentions):
            runners_up = [Candidate(*describe(entry)[2:], round(own, 4)) for entry, own in others[:RUNNERS_UP]]
            yield Annotation(*mention[:3], *describe(best), round(confidence, 4), runners_up)

    def annotate_with_progress(self, text: str) -> Iterator[Annotation]:
        with progress_bar("Disambiguating", "characters", len(text)) as bar:
            for annotation in self.annotate(text):
                yield annotation
                bar.update(annotation.end - bar.n)
            bar.update(len(text) - bar.n)
