"""Spearman's ρ of the published measures on stored and on whole vectors, across their options' ranges."""

import numpy as np

import wordwalk
from harness import arguments, print_row
from reference import published_score
from wordwalk.evaluation.public_sets import available_sets
from wordwalk.evaluation.ratings import read_rated
from wordwalk.evaluation.statistics import correlations
from wordwalk.measures.batch import Batch
from wordwalk.walk.term_walks import walks_of

VARIANTS = [
    *(("alpha", {"alpha": alpha}) for alpha in (0.01, 0.1, 0.9, 0.99)),
    *(("zkl", {"gamma": gamma}) for gamma in (1, 2, 30, 1000)),
    ("kl", {}),
    *(("skew", {"alpha": alpha}) for alpha in (0.01, 0.5, 0.99, 0.999999)),
    ("hellinger", {}),
    ("cosine", {}),
]


def whole_scores(readings, firsts, seconds):
    """By the reference formulas, which the tests hold equal to --exact and which are quicker in bulk."""
    vectors = walks_of(index.session.store, "paper", True).of(readings)
    walks = np.zeros((len(readings), max(vector.dimensions.max() for vector in vectors) + 1), np.float32)
    for walk, (nodes, weights, _) in zip(walks, vectors, strict=True):
        walk[nodes] = weights
    walks = np.ascontiguousarray(walks[:, walks.any(axis=0)])
    pairs = list(zip(firsts, seconds, strict=True))
    return np.array(
        [[published_score(name, walks[a], walks[b], **options) for a, b in pairs] for name, options in VARIANTS]
    )


def spearmans(rated, members):
    batch = Batch(index.session.terms, rated.firsts.filter(members), rated.seconds.filter(members))
    stored = [
        batch.scored(index.session.scorers.get(name, False, options))["score"].to_numpy() for name, options in VARIANTS
    ]
    whole, _ = batch.apply(index.session.scorers.get("cosine", True, {}), whole_scores)
    return [
        [row["spearman"] for row in correlations([(rated.ratings[members], own) for own in scores])]
        for scores in (stored, whole)
    ]


given = arguments(__doc__, men="MEN's dev pairs, or all of MEN with a split column")
index = wordwalk.open(given.warehouse)
rg65, men = available_sets(None)["rg65"].narrowed("n"), read_rated(given.men, "men")
columns = [
    *spearmans(rg65, rg65.parts()["rg65"]),
    *spearmans(men, men.parts().get("men-dev", men.parts()["men"])),
]
print_row("Measure", "RG-65 stored", "RG-65 exact", "MEN dev stored", "MEN dev exact")
for (name, options), *figures in zip(VARIANTS, *columns, strict=True):
    print_row(" ".join([f"`{name}`", *map(str, options.values())]), *figures)
