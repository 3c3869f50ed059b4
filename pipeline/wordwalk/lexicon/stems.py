"""Words as a search engine's English analyzer cuts and stems them."""

import re
from collections.abc import Sequence

# A single letter is mostly what a possessive or an initial leaves.
ANALYZED_WORD = re.compile(r"[^\W_]{2,}|\d")


def analyzed_words(text: str) -> list[str]:
    return ANALYZED_WORD.findall(text.lower())


def stems(words: Sequence[str]) -> list[str]:
    """Snowball's stems. A stemmer must not serve two threads, and takes a microsecond to make."""
    import Stemmer

    return list(Stemmer.Stemmer("english", 0).stemWords(words))
