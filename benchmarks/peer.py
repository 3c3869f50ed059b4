"""The peer: NLTK's wup_similarity, at its best over two words' senses of like part of speech.

NLTK needs its own `wordnet` on NLTK_DATA. Run as a script, this prints one score.
"""

import sys

from nltk.corpus import wordnet


def best_score(first, second, measure="wup_similarity", *arguments, parts_of_speech="nvar"):
    scores = (
        getattr(a, measure)(b, *arguments)
        for pos in parts_of_speech
        for a in wordnet.synsets(first, pos)
        for b in wordnet.synsets(second, pos)
    )
    return max((score for score in scores if score is not None), default=None)


if __name__ == "__main__":
    print(best_score(*sys.argv[1:]))
