"""Other languages: what adding each one costs, how fast its batches are, and how well it agrees with people."""

import os
import random
import shutil
import statistics
import tempfile
from pathlib import Path

import numpy as np

import wordwalk
from harness import BIN, arguments, print_look_ups, print_row, run_measured, seconds

given = arguments(
    __doc__,
    ratings="A folder of rated sets with lang1 and lang2, named multisimlex* or otherwise",
    languages="Codes, parted by commas",
    keep="Where to leave the warehouse with the languages",
)
original = wordwalk.open(given.warehouse)
CODES = "ar bg ca da de el es eu fi fr gl he hr id is it ja lt ms nb nl nn pl pt ro ru sk sl sq sv th zh"
PAIRS, WORDS = 100_000, 5_000
ORDERS = {"any words": "hash(word)", "commonest words": "max(zipf) desc, hash(word)"}


def batch_seconds(code, order):
    """Random pairs of a language's first listed words in some order, from a newly opened index."""
    index = wordwalk.open(copy)
    listed = (
        "select lemma as word, zipf from senses join frequencies using (token) where ? = 'en'"
        if code == "en"
        else "select word, zipf from foreign_words where language = ?"
    )
    query = f"select word from ({listed}) group by word order by {order} limit ?"
    words = [word for (word,) in index.session.store.database.rows(query, [code, WORDS])]
    draw = random.Random(0)
    pairs = [draw.sample(words, 2) for _ in range(PAIRS)]
    return seconds(lambda: index.score_pairs(pairs, lang=code))


with tempfile.TemporaryDirectory(dir=original.path.parent) as scratch:
    copy = given.keep or Path(scratch, "warehouse")
    shutil.copytree(original.path, copy, copy_function=os.link)
    in_english = [statistics.median(batch_seconds("en", order) for _ in range(3)) for order in ORDERS.values()]
    print_row(
        "Language", "Words", "Synsets", "MB", "Seconds to add", *(f"Rate, {words}" for words in ORDERS), "Licences"
    )
    for code in str(given.languages).split(",") if given.languages else CODES.split():
        taken, _ = run_measured(BIN / "wordwalk", "language", "add", code, "--warehouse", copy)
        [about] = [language for language in wordwalk.open(copy).info()["languages"] if language["code"] == code]
        sizes = f"{about['words']:,}", f"{about['synsets']:,}", f"{about['bytes'] / 1e6:.1f}"
        licences = ", ".join(dict.fromkeys(source["licence"] for source in about["sources"]))
        rates = np.divide(in_english, [batch_seconds(code, order) for order in ORDERS.values()])
        print_row(code, *sizes, f"{taken:.0f}", *(f"{rate:.2f}" for rate in rates), licences)
    for file in sorted(given.ratings.glob("*.tsv")) if given.ratings else ():
        measure = "similarity" if file.name.startswith("multisimlex") else "relatedness"
        for row in wordwalk.open(copy).evaluate([file], [measure]):
            has_blend = "blend" in [built.name for built in original.measures()]
            blended = wordwalk.open(copy).evaluate([file], ["blend"], model=measure) if has_blend else []
            print_row(
                file.stem,
                measure,
                f"{row['covered']:,} of {row['pairs']:,}",
                *(its["spearman"] for its in [row, *blended]),
            )
    print_look_ups(copy, original)
