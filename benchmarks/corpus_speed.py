"""Builds `window` on Brown and Reuters beside gensim's Word2Vec, then on ten times the text.

NLTK needs both corpora on NLTK_DATA.
"""

import os
import re
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from nltk.corpus import brown, reuters

import wordwalk
from harness import BIN, arguments, print_row, run_measured, seconds
from wordwalk.evaluation.ratings import read_rated
from wordwalk.evaluation.statistics import correlations

given = arguments(__doc__, men="MEN, or its dev pairs")
men = read_rated(given.men, "men")
dev = men.parts().get("men-dev", men.parts()["men"])
pairs = list(
    zip(
        *([term.partition("#")[0] for term in side.filter(dev).to_pylist()] for side in (men.firsts, men.seconds)),
        strict=True,
    )
)
documents = [
    re.findall(r"\w+", " ".join(own.words(file)).lower()) for own in (brown, reuters) for file in own.fileids()
]


def spearman(scores):
    [row] = correlations([(men.ratings[dev], np.array(scores, float))])
    return f"{row['spearman']:.3f} over all, {row['spearman_covered']:.3f} over the {row['covered']:,} covered"


def add(copies):
    """Each further copy respells a tenth of the words, so that new words and pairs keep coming."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{copy}.txt") for copy in range(copies)]
        for copy, file in enumerate(files):
            respell = {word: f"{word}x{copy}" for word in vocabulary[copy::10]} if copy else {}
            file.write_text("\n".join(" ".join(respell.get(word, word) for word in words) for words in documents))
        return run_measured(BIN / "wordwalk", "corpus", "add", "benchmark", *files, "--warehouse", given.warehouse)


vocabulary = sorted({word for words in documents for word in words})
trained = []
peer = seconds(lambda: trained.append(Word2Vec(documents, workers=len(os.sched_getaffinity(0))).wv))
known = [trained[0].similarity(a, b) if a in trained[0] and b in trained[0] else np.nan for a, b in pairs]
print_row("Model", "Tokens", "Time", "Peak memory", "ρ on MEN dev", "`expand`, two words")
print_row("Word2Vec", f"{sum(map(len, documents)):,}", f"{peer:.1f} s", "", spearman(known))
for copies in (1, 10):
    taken, memory = add(copies)
    ours = wordwalk.open(given.warehouse).score_pairs(pairs, "window", corpus="benchmark")["score"].to_numpy()
    index = wordwalk.open(given.warehouse)
    times = [seconds(partial(index.expand, " ".join(pair), corpus="benchmark")) for pair in pairs[:300]]
    figures = [f"{taken:.1f} s", f"{memory:,.0f} MiB", spearman(ours) if copies == 1 else ""]
    print_row("`window`", f"{copies} × as many", *figures, f"{np.median(times) * 1000:.1f} ms")
run_measured(BIN / "wordwalk", "corpus", "remove", "benchmark", "--warehouse", given.warehouse)
