"""Finds the content words of a text: tokens, their parts of speech, and phrases such as `interest rate`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from wordwalk.errors import UsageError
from wordwalk.lexicon.english import CLIPPED, PARTS_OF_SPEECH, PENN_PREFIXES, TOKEN, tagger_votes
from wordwalk.lexicon.terms import MAX_TERM_LENGTH
from wordwalk.text.dictionary import Dictionary, Word

_SENTENCE_TOKENS = 200
LONGEST_PHRASE = 4


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def form(self) -> str:
        return self.text.lower().replace("’", "'")


class Mention(NamedTuple):
    """A content word or phrase, with the words of WordNet that it may be."""

    text: str
    start: int
    end: int
    words: tuple[Word, ...]
    # A function word that is given as a target gets a sense, but is no evidence for others.
    informative: bool = True


def tokenize(text: str, dictionary: Dictionary) -> Iterator[Token]:
    """A hyphenated word that WordNet lacks is taken apart, unless it is a code."""
    for found in TOKEN.finditer(text):
        token = Token(found[0], *found.span())
        if "-" in token.text and token.text.replace("-", "").isalpha() and not any_words(token.form, dictionary):
            pieces = re.finditer("[^-]+", token.text)
            yield from (Token(piece[0], token.start + piece.start(), token.start + piece.end()) for piece in pieces)
        else:
            yield token


def any_words(form: str, dictionary: Dictionary) -> tuple[Word, ...]:
    if len(form) > MAX_TERM_LENGTH:
        return ()
    return tuple(word for pos in "nvar" for word in dictionary.words(form, pos))


def is_content(token: Token, text: str, dictionary: Dictionary) -> bool:
    """Numbers, initials and clitics are in WordNet, but running text seldom means those entries."""
    form = token.form
    if len(form) < 2 or not form[0].isalpha() or form == "n't" or CLIPPED.match(text, token.end):
        return False
    return form not in dictionary.function_words or token.text in dictionary.acronyms


def phrases_at(tokens: Sequence[Token], first: int, dictionary: Dictionary) -> Iterator[tuple[int, str]]:
    """The end and the form of each phrase that starts at a token, the longest first."""
    forms = [token.form for token in tokens[first : first + LONGEST_PHRASE]]
    for length in range(len(forms), 1, -1):
        if (form := " ".join(forms[:length]).replace(" 's", "'s")) in dictionary.phrases:
            yield first + length, form


def text_mentions(text: str, dictionary: Dictionary) -> Iterator[Mention]:
    for sentence in _sentences(tokenize(text, dictionary)):
        votes = tagger_votes([token.text.replace("’", "'") for token in sentence])
        content = [is_content(token, text, dictionary) for token in sentence]
        place = 0
        while place < len(sentence):
            end, words = _words_at(sentence, place, content, votes, dictionary)
            if words:
                span = sentence[place].start, sentence[end - 1].end
                yield Mention(text[slice(*span)], *span, words)
            place = end


def _words_at(
    tokens: Sequence[Token],
    place: int,
    content: Sequence[bool],
    votes: Sequence[dict[str, float]],
    dictionary: Dictionary,
) -> tuple[int, tuple[Word, ...]]:
    # The capital that opens a sentence says nothing, but those of an acronym do.
    form = tokens[place].text if place or tokens[place].text.isupper() else tokens[place].form
    alone = _in_likeliest_pos(any_words(form, dictionary), votes[place]) if content[place] else ()
    for end, form in phrases_at(tokens, place, dictionary):
        words = _in_likeliest_pos(any_words(form, dictionary), votes[end - 1 if content[end - 1] else place])
        if not words or (words[0].pos == "v" and not (alone and alone[0].pos == "v")):
            continue
        # `sat in` and `of course` are entries, but a phrase with a function word at its edge is mostly
        # chance, unless SemCor met it often, also beside its first word alone.
        needed = max(3, 0.1 * alone[0].frequency if alone else 0)
        if (content[place] and content[end - 1]) or words[0].frequency >= needed:
            return end, words
    return place + 1, alone


def _in_likeliest_pos(words: tuple[Word, ...], votes: dict[str, float]) -> tuple[Word, ...]:
    best = max(words, key=lambda word: word.frequency * votes.get(word.pos, 1), default=None)
    return tuple(word for word in words if best and word.pos == best.pos)


def _sentences(tokens: Iterable[Token]) -> Iterator[list[Token]]:
    """Text without punctuation is cut at a fixed length."""
    sentence: list[Token] = []
    for token in tokens:
        sentence.append(token)
        if token.text[0] in ".!?\n" or len(sentence) == _SENTENCE_TOKENS:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def tagged_mentions(tokens: Iterable[Any], dictionary: Dictionary) -> Iterator[Mention]:
    """Tokens are (text, tag) or (text, tag, lemma), with Penn, universal or WordNet tags. Spans count tokens."""
    for place, token in enumerate(tokens):
        sound = (
            isinstance(token, tuple | list) and len(token) in (2, 3) and all(isinstance(item, str) for item in token)
        )
        if not sound:
            raise UsageError(f"Token {place} is not (text, tag) or (text, tag, lemma). Pass such tokens, or one str.")
        text, tag = token[:2]
        pos = PARTS_OF_SPEECH.get(tag.lower()) or PENN_PREFIXES.get(tag[:2].upper())
        form = (token[2] if len(token) == 3 else text).strip().lower().replace("_", " ")
        written = text if text.lower() == form else form
        words = dictionary.words(written, pos) if pos and len(form) <= MAX_TERM_LENGTH else ()
        if len(token) == 3:
            words = tuple(word for word in words if word.lemma.replace("_", " ") == form) or words
        if words:
            yield Mention(text, place, place + 1, words, form not in dictionary.function_words)
