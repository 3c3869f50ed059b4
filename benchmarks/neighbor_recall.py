"""How much of the exact top 10 the neighbours hold: from the stored lists, and from a search."""

import numpy as np

import wordwalk
from harness import arguments, print_row
from wordwalk.walk.term_walks import walks_of

index = wordwalk.open(arguments(__doc__).warehouse)
database = index.session.store.database
listed = database.rows("select word, pos from tokens semi join listed_tokens using (token) order by hash(token)")
words, verbs = [word for word, _ in listed], {word for word, pos in listed if "v" in pos}
common = [word for (word,) in database.rows("select word from tokens where count > 5 order by hash(token) limit 400")]
phrases = [f"{a} {b}" for a, b in zip(common[::2], common[1::2], strict=True)]
QUERIES = {
    "Stored lists": (words[:200], 10, None),
    "k = 500": (words[200:400], 500, None),
    "Two-word phrases": ([reading.term for reading in index.readings(*phrases) if reading.composed], 10, None),
    "Verbs only": (words[400:600], 10, "v"),
}


def recall(term, found, scores, allowed):
    """Any of several words tied for tenth place is right."""
    names = {name.partition("#")[0].replace("_", " ") for name in index.read(term).names}
    best = np.sort(scores[allowed & ~np.isin(others, list(names)) & (scores > 0)])[-10:]
    return np.mean([neighbor.score >= best[0] - 1e-6 for neighbor in found[:10]]) if len(best) == 10 else np.nan


def familiar_recall(term, k, measure, pos):
    """With a k of a million, every word is scored."""
    found, exact = (index.neighbors(term, count, measure, pos=pos)[:10] for count in (k, 1_000_000))
    return len(set(found) & set(exact)) / len(exact) if exact else 1


print_row("Of the exact top 10", *QUERIES)
for measure in index.session.store.snapshot.named("neighbors"):
    # In the order of their vectors, the words are read in one pass.
    walks = walks_of(index.session.store, measure, False)
    others = np.array([reading.term for reading in sorted(index.session.terms.read_many(words), key=walks.place)])
    is_verb = np.array([word in verbs for word in others])
    rows = iter(index.matrix([term for terms, *_ in QUERIES.values() for term in terms], measure, others=others))
    cells = [
        [
            recall(term, index.neighbors(term, k, measure, pos=pos, rank="score"), next(rows), is_verb | (not pos))
            for term in terms
        ]
        for terms, k, pos in QUERIES.values()
    ]
    print_row(f"`{measure}`", *(f"{np.nanmean(cell):.1%}" for cell in cells))
    cells = [
        np.mean([familiar_recall(term, k, measure, pos) for term in terms[:25]]) for terms, k, pos in QUERIES.values()
    ]
    print_row(f"`{measure}`, familiar", *(f"{cell:.1%}" for cell in cells))
