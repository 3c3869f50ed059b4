"""The synonym threshold that SimVerb dev supports, and with --simlex, the default export's precision on test data."""

import numpy as np

import wordwalk
from harness import arguments, print_row
from wordwalk.evaluation.ratings import read_rated

GOOD_RATING = 5
# A margin over the 90% wanted of new pairs, since dev is small.
PRECISION = 0.95


def exported(rated, mappings):
    """Which rated pairs are mapped in either direction. A synonym file knows no parts of speech."""
    firsts, seconds = ([term.partition("#")[0] for term in side.to_pylist()] for side in (rated.firsts, rated.seconds))
    return np.array(
        [b in mappings.get(a, ()) or a in mappings.get(b, ()) for a, b in zip(firsts, seconds, strict=True)]
    )


def share_good(ratings):
    return f"{(ratings >= GOOD_RATING).sum()} of {len(ratings)}"


given = arguments(__doc__, simverb="SimVerb-3500, with a split column", simlex="SimLex-999")
index = wordwalk.open(given.warehouse)
simverb = read_rated(given.simverb, "simverb")
dev = simverb.subsets["simverb-dev"]

# The export holds too few dev pairs to set a threshold by, so the score alone must reach the precision.
pairs = {"word1": simverb.firsts.filter(dev), "word2": simverb.seconds.filter(dev)}
scores = index.score_pairs(pairs, "similarity")["score"].to_numpy()
above = {step / 20: simverb.ratings[dev][scores >= step / 20] for step in range(6, 18)}
print_row("Threshold", "Dev pairs that score so high, rated 5 or more")
for threshold, ratings in above.items():
    print_row(threshold, share_good(ratings))
print("Chosen:", min(at for at, ratings in above.items() if np.mean(ratings >= GOOD_RATING) >= PRECISION))

if given.simlex:
    mappings = index.synonyms()
    simlex = read_rated(given.simlex)
    in_simverb = exported(simverb, mappings)
    print(f"{len(mappings):,} words, {sum(map(len, mappings.values())):,} pairs")
    print_row("Set", "Exported pairs rated 5 or more")
    print_row("SimVerb dev", share_good(simverb.ratings[in_simverb & dev]))
    print_row("SimVerb test", share_good(simverb.ratings[in_simverb & ~dev]))
    print_row("SimLex-999", share_good(simlex.ratings[exported(simlex, mappings)]))
