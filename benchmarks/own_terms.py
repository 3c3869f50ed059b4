"""Own terms: how well a word is placed from one hypernym and one definition, and what many of them cost."""

import csv
import os
import random
import shutil
import tempfile
from pathlib import Path

import numpy as np

import wordwalk
from harness import BIN, arguments, print_look_ups, print_row, run_measured
from wordwalk.evaluation.ratings import read_rated
from wordwalk.evaluation.statistics import correlations

given = arguments(__doc__, men="MEN, with a split column", sizes="Numbers of terms, parted by commas")
original = wordwalk.open(given.warehouse)
NOUNS = """
select lemma, arg_min(parent.name, target), arg_min(parent.lemmas[1], target), any_value(synsets.definition)
from senses
join synsets using (synset)
join relations on source = senses.synset and relation like '%hypernym'
join synsets as parent on parent.synset = target
where senses.pos = 'n' and sense_number = 1
group by lemma order by hash(lemma)
"""
nouns = {lemma: about for lemma, *about in original.session.store.database.rows(NOUNS)}


def anew(lemma):
    return "zq" + lemma.replace("_", " ")


def term_file(lemmas, *, by_sense=False):
    with (path := Path(scratch, "terms.csv")).open("w", newline="", encoding="utf-8") as text:
        writer = csv.writer(text)
        writer.writerow(["term", "relation", "target"])
        for lemma in lemmas:
            sense, word, definition = nouns[lemma]
            writer.writerow([anew(lemma), "kind of", sense if by_sense else word])
            writer.writerow([anew(lemma), "defined as", definition])
    return path


def accuracy():
    rated = read_rated(given.men, "men")
    dev = rated.parts()["men-dev"]
    firsts, seconds_, ratings = (
        rated.firsts.filter(dev).to_pylist(),
        rated.seconds.filter(dev).to_pylist(),
        rated.ratings[dev],
    )
    sides = zip(firsts + seconds_, seconds_ + firsts, [*ratings, *ratings], strict=True)
    lemmas, others, ratings = zip(
        *((a[:-2], b, rating) for a, b, rating in sides if a.endswith("#n") and a[:-2] in nouns), strict=True
    )

    def spearman(terms):
        scores = wordwalk.open(copy).score_pairs(list(zip(terms, others, strict=True)))["score"].to_numpy()
        return correlations([(np.array(ratings), scores)])[0]["spearman"]

    print_row(f"ρ of WordNet's own entries, on {len(ratings):,} pairs", spearman([f"{lemma}#n" for lemma in lemmas]))
    for by_sense, named in ((True, "sense"), (False, "word")):
        wordwalk.open(copy).add_terms("bench", term_file(sorted(set(lemmas)), by_sense=by_sense))
        print_row(f"ρ entered anew, with the hypernym as a {named}", spearman(map(anew, lemmas)))


def speed(count):
    file = term_file(list(nouns)[:count])
    taken, memory = run_measured(BIN / "wordwalk", "terms", "add", "bench", file, "--warehouse", copy)
    size = wordwalk.open(copy).info()["bytes"] - original.info()["bytes"]
    print_row(f"Adding {count:,} terms", f"{taken:.1f} s, {memory:,.0f} MiB at peak, {size / 1e6:.0f} MB on disk")
    print_look_ups(copy, original)


with tempfile.TemporaryDirectory(dir=original.path.parent) as scratch:
    copy = Path(scratch, "warehouse")
    shutil.copytree(original.path, copy, copy_function=os.link)
    if given.men:
        accuracy()
    for size in str(given.sizes or "10000,100000").split(","):
        speed(int(size))
    wordwalk.open(copy).remove_terms("bench")
    pairs = [random.sample(list(nouns), 2) for _ in range(500)]
    print_row("Scores are restored by removal", wordwalk.open(copy).score_pairs(pairs) == original.score_pairs(pairs))
