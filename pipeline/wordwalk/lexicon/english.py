"""The rules of English that Python needs. Those that SQL needs are in sql/english."""

import re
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
# The twin of the macro `text_pieces`. An address is one piece, so that its parts are not taken for words.
PIECE = re.compile(
    r" ?(?:(?:https?://|www\.)\S+|[\w.+-]{1,64}@\w[\w.-]*|(?:[a-z]\.){2,}|\d+(?:[.,:/]\d+)+"
    r"|'(?:s|re|ve|ll|d|m)\b|#?[\w\u0300-\u036f]+(?:'t\b)?|\S)",
    re.IGNORECASE,
)
PENN_PREFIXES = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
# A description that opens so is of a word with this part of speech.
DESCRIBED_POS = {"to": "v"} | dict.fromkeys(["a", "an", "the", "one", "someone", "somebody"], "n")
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
