"""The rules of English that Python needs. Those that SQL needs are in sql/english."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterable

# WordNet's own names, then Penn's tags, then the universal ones. MEN writes j for an adjective.
PARTS_OF_SPEECH = {
    tag: pos
    for pos, tags in {
        "n": "n noun nn nns nnp nnps propn",
        "v": "v verb vb vbd vbg vbn vbp vbz aux",
        "a": "a s j adj adjective jj jjr jjs",
        "r": "r adv adverb rb rbr rbs",
    }.items()
    for tag in tags.split()
}
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f])+"
# Addresses are one token, so that their pieces are not taken for words.
TOKEN = re.compile(
    rf"(?:https?://|www\.)\S+|[\w.+-]{{1,64}}@\w[\w.-]*|(?:[A-Za-z]\.){{2,}}|\d+(?:[.,:]\d+)+|[^\W\d_]{{1,8}}(?=n['’]t\b)|n['’]t\b"
    rf"|['’](?:s|re|ve|ll|d|m)\b|{_LETTERS}(?:-{_LETTERS})*|\n[^\S\n]*\n|\S",
    re.IGNORECASE,
)
# What is left of can't and won't.
CLIPPED = re.compile(r"n['’]t\b", re.IGNORECASE)
PENN_PREFIXES = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_TAGGER = threading.Lock()
# How much a part of speech gains, as a factor on its frequency, when a tagger gives it.
_LEXICON_VOTE, _CONTEXT_VOTE = 4, 30
CONTRACTED_NOT = re.compile(r"\w+n't|(?:is|are|was|were|do|does|did|ca|wo)nt")
# These deny a noun with its modifiers, as in `no artificial colors`. The other negations deny one word.
DENIES_NOUN = {"no", "without", "except", "excluding"}


def brill_tags(tokens: Iterable[str]) -> list[str]:
    """The Penn tag of each token in Brill's lexicon: its commonest, or else one by its spelling.

    No tag depends on a neighbour, so a caller need only pass distinct tokens.
    """
    from textblob.en import parser

    # Alone, each token counts as opening a sentence, so a capital does not make it a name.
    return [parser.find_tags([token])[0][1] for token in tokens]


def tagger_votes(tokens: list[str]) -> list[dict[str, float]]:
    """Brill's tags by lexicon and by context. His rules may give a tag that a word never has, so they only vote."""
    from textblob.en import lexicon, parser

    # TextBlob loads its tables on first use, and a second thread would see them half filled.
    with _TAGGER:
        tagged = parser.find_tags(tokens)
        in_context = lexicon.context.apply(tagged)
    votes = [{PENN_PREFIXES.get(tag[:2], ""): float(_LEXICON_VOTE)} for _, tag in tagged]
    for vote, (_, tag) in zip(votes, in_context, strict=True):
        pos = PENN_PREFIXES.get(tag[:2], "")
        vote[pos] = vote.get(pos, 1) * _CONTEXT_VOTE
    return votes
