"""How much of the exact top 10 the stored neighbours hold, on 500 random words."""

import numpy as np

import wordwalk
from harness import arguments, print_row
from wordwalk.walk.term_walks import walks_of

index = wordwalk.open(arguments(__doc__).warehouse)
words = [word for (word,) in index.session.store.database.rows("select word from listed_tokens order by hash(token)")]
asked = words[:500]
print_row("Measure", "Of the exact top 10", "Greatest difference from `score`")
for measure in index.session.store.snapshot.named("neighbors"):
    # In the order of their vectors, the words are read in one pass.
    walks = walks_of(index.session.store, measure, False)
    others = [reading.term for reading in sorted(index.session.terms.read_many(words), key=walks.place)]
    place = {word: at for at, word in enumerate(others)}
    held, differences = [], [0.0]
    for word, scores in zip(asked, index.matrix(asked, measure, others=others), strict=True):
        found = index.neighbors(word, 10, measure)
        scores[place[word]] = -1
        # Any of several words tied for tenth place is right.
        tenth = np.partition(scores, -10)[-10]
        held.append(sum(neighbor.score >= tenth - 1e-6 for neighbor in found) / max(min((scores > 0).sum(), 10), 1))
        differences += [abs(score - index.score(word, other, measure)) for other, score, _ in found[:3]]
    print_row(f"`{measure}`", f"{np.mean(held):.1%}", f"{max(differences):.0e}")
