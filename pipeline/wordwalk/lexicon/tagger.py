"""Part-of-speech tags from Brill's lexicon, as TextBlob ships it."""

from __future__ import annotations

from collections.abc import Iterable

from textblob.en import parser


def brill_tags(tokens: Iterable[str]) -> list[str]:
    """The Penn tag of each token: its commonest, or for an unknown token one by its spelling.

    No tag depends on a neighbour, so a caller need only pass distinct tokens.
    """
    # Alone, each token counts as opening a sentence, so a capital does not make it a name.
    return [parser.find_tags([token])[0][1] for token in tokens]
