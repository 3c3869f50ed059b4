"""Holds each model against a float64 solve: `paper` by its weights, and the cosine models by their scores."""

import random

import numpy as np

import wordwalk
from harness import arguments, print_row, random_words
from reference import score_errors, walk_errors
from wordwalk.evaluation.ratings import read_rated

given = arguments(__doc__, men="MEN", simverb="SimVerb")
index = wordwalk.open(given.warehouse)
words = random_words(index, 200, "word")
errors, right = np.hstack([walk_errors(index, "paper", words[at : at + 20]) for at in range(0, 200, 20)])
print_row("Model", "Mean L1", "Worst L1", "Right entries", "Worst word")
print_row("paper", f"{errors.mean():.1e}", f"{errors.max():.1e}", f"{right.mean():.2%}", f"{right.min():.1%}")

print_row("Model", "Within 0.01", "Median error", "Worst error")
# The float64 solves take about a second for each pair, and longer with the antonyms of `similarity`.
for model, path, count in (("relatedness", given.men, 100), ("similarity", given.simverb, 60)):
    rated = read_rated(path)
    pairs = zip(rated.firsts.to_pylist(), rated.seconds.to_pylist(), strict=True)
    pairs = random.Random(0).sample(
        [pair for pair in pairs if all(len(term.nodes) == 1 for term in index.readings(*pair))], count
    )
    errors = np.hstack([score_errors(index, model, pairs[at : at + 20]) for at in range(0, len(pairs), 20)])
    print_row(model, f"{np.mean(errors <= 0.01):.1%}", f"{np.median(errors):.4f}", f"{errors.max():.4f}")
