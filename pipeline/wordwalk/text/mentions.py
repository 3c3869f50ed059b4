"""Finds the content words of a text, each with the words of WordNet that it may be."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from wordwalk.errors import UsageError
from wordwalk.lexicon.english import PARTS_OF_SPEECH, PENN_PREFIXES, PIECE
from wordwalk.lexicon.reading import MAX_TERM_LENGTH
from wordwalk.text.dictionary import Dictionary, Word

_SENTENCE_PIECES, _PASSAGE_WORDS = 200, 80
# These keep a text's length, so that spans count in the text as it was given.
PLAIN_MARKS = str.maketrans("’‘ʼ‐‑_\n\r\t\xa0", "'" * 3 + "--" + " " * 5)
_PARAGRAPH = re.compile(r"\n[^\S\n]*\n")


class Mention(NamedTuple):
    """A content word or phrase, with the words of WordNet that it may be."""

    text: str
    start: int
    end: int
    words: tuple[Word, ...]
    # A function word that is given as a target gets a sense, but is no evidence for others.
    informative: bool = True


class Passage(NamedTuple):
    """A sentence's words, and where each ends, as a mention's span counts."""

    words: list[str]
    ends: list[int]


def text_mentions(text: str, dictionary: Dictionary) -> Iterator[Mention]:
    for sentence in _sentences(text):
        pieces = [found[0] for found in sentence]
        # The capital that opens a sentence says nothing, but those of an acronym do.
        pieces[0] = pieces[0] if pieces[0].isupper() else pieces[0].lower()
        for unit in dictionary.reader.units(pieces):
            if unit.choice:
                start, end = sentence[unit.first].start() + (pieces[unit.first][0] == " "), sentence[unit.end - 1].end()
                yield Mention(text[start:end], start, end, dictionary.words_of(unit.choice))


def text_passages(text: str) -> Iterator[Passage]:
    """The sentences of a text, as a model is to read them."""
    for sentence in _sentences(text):
        yield from _cut([found[0].strip() for found in sentence], [found.end() for found in sentence])


def tagged_passages(tokens: Iterable[Any]) -> Iterator[Passage]:
    words = [_checked(place, token)[0].replace("_", " ") for place, token in enumerate(tokens)]
    ends = [place + 1 for place, word in enumerate(words) if word in (".", "!", "?")]
    for first, end in pairwise([0, *ends, len(words)]):
        yield from _cut(words[first:end], list(range(first + 1, end + 1)))


def _cut(words: list[str], ends: list[int]) -> Iterator[Passage]:
    """A sentence that is too long for a model is cut into equal parts."""
    parts = -(-len(words) // _PASSAGE_WORDS)
    for first, end in pairwise(len(words) * part // max(parts, 1) for part in range(parts + 1)):
        yield Passage(words[first:end], ends[first:end])


def _sentences(text: str) -> Iterator[Sequence[re.Match[str]]]:
    """Text without punctuation is cut at a fixed length."""
    sentence: list[re.Match[str]] = []
    for found in PIECE.finditer(_PARAGRAPH.sub(lambda gap: "!".ljust(len(gap[0])), text).translate(PLAIN_MARKS)):
        sentence.append(found)
        if found[0][-1] in ".!?" or len(sentence) == _SENTENCE_PIECES:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def tagged_mentions(tokens: Iterable[Any], dictionary: Dictionary) -> Iterator[Mention]:
    """Tokens are (text, tag) or (text, tag, lemma), with Penn, universal or WordNet tags. Spans count tokens."""
    for place, token in enumerate(tokens):
        text, tag = _checked(place, token)[:2]
        pos = PARTS_OF_SPEECH.get(tag.lower()) or PENN_PREFIXES.get(tag[:2].upper())
        form = (token[2] if len(token) == 3 else text).strip().lower().replace("_", " ")
        written = text if text.lower() == form else form
        words = dictionary.words(written, pos) if pos and len(form) <= MAX_TERM_LENGTH else ()
        if len(token) == 3:
            words = tuple(word for word in words if word.lemma.replace("_", " ") == form) or words
        if words:
            yield Mention(text, place, place + 1, words, not dictionary.is_function(form))


def _checked(place: int, token: Any) -> Sequence[str]:
    if not (isinstance(token, tuple | list) and len(token) in (2, 3) and all(isinstance(item, str) for item in token)):
        raise UsageError(f"Token {place} is not (text, tag) or (text, tag, lemma). Pass such tokens, or one str.")
    return token
