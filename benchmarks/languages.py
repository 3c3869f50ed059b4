"""Other languages: what adding each one costs, how fast its batches are, and how well it agrees with people."""

import os
import random
import shutil
import statistics
import tempfile
from pathlib import Path

import numpy as np

import wordwalk
from harness import BIN, arguments, print_row, random_words, run_measured, seconds

given = arguments(
    __doc__,
    ratings="A folder of rated sets with lang1 and lang2, named multisimlex* or otherwise",
    languages="Codes, parted by commas",
    keep="Where to leave the warehouse with the languages",
)
original = wordwalk.open(given.warehouse)
CODES = "ar bg ca da de el es eu fi fr gl he hr id is it ja lt ms nb nl nn pl pt ro ru sk sl sq sv th zh"
PAIRS, WORDS = 100_000, 5_000


def batch_seconds(code):
    """Random pairs of the words that have the commonest English words' synsets, from a newly opened index."""
    index = wordwalk.open(copy)
    query = """
        with used as (select synset, sum(count) as uses from senses group by synset)
        select word from (select word, synset from foreign_words where language = ?) join used using (synset)
        group by word order by sum(uses) desc, word limit ?
    """
    english = "select lemma from senses where ? = 'en' group by lemma order by sum(count) desc, lemma limit ?"
    words = [word for (word,) in index.session.store.database.rows(english if code == "en" else query, [code, WORDS])]
    draw = random.Random(0)
    pairs = [draw.sample(words, 2) for _ in range(PAIRS)]
    return seconds(lambda: index.score_pairs(pairs, lang=code))


def english_look_ups(warehouse, words):
    index = wordwalk.open(warehouse)
    index.score("entity", "thing"), index.neighbors("entity")
    return [
        seconds(lambda: [index.score(a, b) for a, b in zip(words[::2], words[1::2], strict=True)]),
        seconds(lambda: [index.neighbors(word) for word in words]),
        run_measured(BIN / "wordwalk", "score", "furnace", "stove", "--warehouse", warehouse)[0],
    ]


with tempfile.TemporaryDirectory(dir=original.path.parent) as scratch:
    copy = given.keep or Path(scratch, "warehouse")
    shutil.copytree(original.path, copy, copy_function=os.link)
    in_english = statistics.median(batch_seconds("en") for _ in range(3))
    print_row("Language", "Words", "Synsets", "MB", "Seconds to add", "Batch rate against English", "Licences")
    for code in str(given.languages).split(",") if given.languages else CODES.split():
        taken, _ = run_measured(BIN / "wordwalk", "language", "add", code, "--warehouse", copy)
        [about] = [language for language in wordwalk.open(copy).info()["languages"] if language["code"] == code]
        sizes = f"{about['words']:,}", f"{about['synsets']:,}", f"{about['bytes'] / 1e6:.1f}"
        licences = "; ".join(f"{source['name']}: {source['licence']}" for source in about["sources"])
        print_row(code, *sizes, f"{taken:.0f}", f"{in_english / batch_seconds(code):.2f}", licences)
    for file in sorted(given.ratings.glob("*.tsv")) if given.ratings else ():
        measure = "similarity" if file.name.startswith("multisimlex") else "relatedness"
        for row in wordwalk.open(copy).evaluate([file], [measure]):
            print_row(file.stem, measure, f"{row['covered']:,} of {row['pairs']:,}", row["spearman"])
    words = random_words(original, 1000)
    ratios = [np.divide(english_look_ups(copy, words), english_look_ups(original.path, words)) for _ in range(7)]
    print_row("English `score`, `neighbors` and a new process, against no languages", *np.median(ratios, axis=0))
