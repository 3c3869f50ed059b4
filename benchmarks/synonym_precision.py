"""How people rate the pairs of the synonym file: on SimVerb dev by threshold, and with --simlex on test data.

With --oewn, also how many of the spellings that Open English WordNet marks as British and American it has.
"""

import gzip
from collections import defaultdict
from difflib import get_close_matches
from xml.etree import ElementTree

import numpy as np

import wordwalk
from harness import arguments, print_row
from wordwalk.evaluation.ratings import read_rated

GOOD_RATING = 5


def exported(rated, mappings):
    """Which rated pairs are mapped in either direction. A synonym file knows no parts of speech."""
    firsts, seconds = ([term.partition("#")[0] for term in side.to_pylist()] for side in (rated.firsts, rated.seconds))
    return np.array(
        [b in mappings.get(a, ()) or a in mappings.get(b, ()) for a, b in zip(firsts, seconds, strict=True)]
    )


def share_good(ratings):
    return f"{(ratings >= GOOD_RATING).sum()} of {len(ratings)}"


def marked_spellings(path):
    """Each British word, with the American word of its synset that is most like it."""
    marked = defaultdict(lambda: defaultdict(set))
    with gzip.open(path) as file:
        for entry in ElementTree.parse(file).iter("LexicalEntry"):
            for sense in entry.iter("Sense"):
                for link in sense.iter("SenseRelation"):
                    region = link.get("target").removeprefix("oewn-").partition("_spelling")[0]
                    marked[sense.get("synset")][region].add(entry.find("Lemma").get("writtenForm").lower())
    return {
        (british, get_close_matches(british, sorted(words["american"]), 1, 0)[0])
        for words in marked.values()
        for british in words["british"] - words["american"]
        if words["american"]
    }


given = arguments(__doc__, simverb="SimVerb-3500, with a split column", simlex="SimLex-999", oewn="Its .xml.gz file")
index = wordwalk.open(given.warehouse)
simverb = read_rated(given.simverb, "simverb")
dev = simverb.subsets["simverb-dev"]
print_row("Threshold", "Exported pairs of SimVerb dev that are rated 5 or more")
for threshold in (0.4, 0.45, 0.5, 0.55, 0.6, 0.7):
    print_row(threshold, share_good(simverb.ratings[exported(simverb, index.synonyms(threshold)) & dev]))

mappings = index.synonyms()
print(f"{len(mappings):,} words, {sum(map(len, mappings.values())):,} pairs")
if given.oewn:
    words = {word for (word,) in index.session.store.database.rows("select word from tokens") if word.isalpha()}
    held = [(one, other) for one, other in marked_spellings(given.oewn) if {one, other} <= words]
    found = sum(one in mappings.get(other, ()) and other in mappings.get(one, ()) for one, other in held)
    print(f"Spellings of single words that go both ways: {found:,} of {len(held):,}")
if given.simlex:
    simlex = read_rated(given.simlex)
    print_row("Set", "Exported pairs rated 5 or more")
    print_row("SimVerb test", share_good(simverb.ratings[exported(simverb, mappings) & ~dev]))
    print_row("SimLex-999", share_good(simlex.ratings[exported(simlex, mappings)]))
