"""Holds each model's stored vectors against a float64 solve to 1e-10, on 200 random words."""

import numpy as np

import wordwalk
from harness import arguments, print_row, random_words
from reference import walk_errors

index = wordwalk.open(arguments(__doc__).warehouse)
words = random_words(index, 200, "word")
print_row("Model", "Mean L1", "Worst L1", "Right entries", "Worst word")
for model, part in index.session.store.snapshot.named("walks").items():
    if part.facts["vectors"]:
        errors, right = np.hstack([walk_errors(index, model, words[at : at + 20]) for at in range(0, 200, 20)])
        print_row(model, f"{errors.mean():.1e}", f"{errors.max():.1e}", f"{right.mean():.2%}", f"{right.min():.1%}")
