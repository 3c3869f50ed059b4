"""Compares the taxonomy measures with NLTK on 2,000 random and 2,000 near pairs each of nouns and verbs.

The warehouse must be built from NLTK's own WordNet, which with `wordnet_ic` must be on NLTK_DATA.
Pairs are compared wherever NLTK is right; docs/from-nltk.md says where it is not.
"""

import random

import nltk
from nltk.corpus import wordnet, wordnet_ic

import wordwalk
from harness import arguments, print_row

index = wordwalk.open(arguments(__doc__).warehouse)
IC_NAME = "ic-brown.dat"
counts = wordnet_ic.ic(IC_NAME)
random.seed(0)


def parents(synset):
    return synset.hypernyms() + synset.instance_hypernyms()


def near(synset):
    other = synset
    for _ in range(random.randint(1, 4)):
        other = random.choice(sorted(parents(other) + other.hyponyms() + other.instance_hyponyms()) or [other])
    return other


def is_right(measure, a, b):
    single = all(len(parents(own)) < 2 for synset in (a, b) for own in [synset, *synset.closure(parents)])
    if measure in ("path", "lch"):
        return a.pos() == "n" or single
    if measure == "wup":
        return single and (a.pos() == "n" or not a.common_hypernyms(b))
    counted = all(0 < counts[own.pos()].get(own.offset(), 0) < counts[own.pos()][0] for own in (a, b))
    return counted and (measure != "jcn" or a.jcn_similarity(b, counts) < 1e299)


samples = []
for pos in "nv":
    synsets = list(wordnet.all_synsets(pos))
    samples += [(random.choice(synsets), random.choice(synsets)) for _ in range(2000)]
    samples += [pair for a in random.choices(synsets, k=4000) if (pair := (a, near(a)))[1] != a][:2000]
print_row("Measure", "Pairs compared", "Differing by over 1e-9")
for measure in ("path", "wup", "lch", "res", "lin", "jcn"):
    options = {"ic": nltk.data.find(f"corpora/wordnet_ic/{IC_NAME}")} if measure in ("res", "lin", "jcn") else {}
    pairs = [pair for pair in samples if is_right(measure, *pair)]
    theirs = [getattr(a, f"{measure}_similarity")(b, *[counts] * len(options)) for a, b in pairs]
    ours = index.score_pairs([(a.name(), b.name()) for a, b in pairs], measure, **options)["score"].to_pylist()
    print_row(f"`{measure}`", len(pairs), sum(abs(x - y) > 1e-9 * max(y, 1) for x, y in zip(ours, theirs, strict=True)))
