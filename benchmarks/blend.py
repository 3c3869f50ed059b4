"""How quick `blend` is, how many of the true neighbours it finds, and what dense vectors lose."""

import time

import numpy as np

import wordwalk
from harness import arguments, print_row
from wordwalk.evaluation.ratings import read_rated
from wordwalk.evaluation.statistics import correlations

given = arguments(__doc__, men="MEN, or its dev pairs", simverb="SimVerb, or its dev pairs", text="A plain text")
index = wordwalk.open(given.warehouse)
rows = index.session.store.database.rows
common = [
    word
    for (word,) in rows(
        "select word from listed_tokens join tokens using (token, word) where count > 2 order by md5(word)"
    )
]


def milliseconds(terms, measure):
    started = time.perf_counter()
    for term in terms:
        index.neighbors(term, measure=measure)
    return f"{(time.perf_counter() - started) / len(terms) * 1000:.2f} ms"


descriptions = [
    text
    for (text,) in rows("select definition from synsets where length(definition) < 60 order by md5(name) limit 400")
]
descriptions = [term.term for term in index.readings(*descriptions) if term.composed]
print_row("Ten neighbours, not asked before, of", "`relatedness`", "`blend`")
for name, terms in {
    "A word": common[:2000],
    "Two words": list(zip(common[:200], common[200:400], strict=True)),
    "A description": descriptions[:200],
}.items():
    for measure in ("relatedness", "blend"):
        milliseconds(terms[::2], measure)
    print_row(name, *(milliseconds(terms[1::2], measure) for measure in ("relatedness", "blend")))

everything, asked = [word for (word,) in rows("select word from listed_tokens")], common[:100]
scores = index.matrix(asked, "blend", others=everything)
tenths = np.sort(np.nan_to_num(scores), axis=1)[:, -11]
found = [
    neighbor.score >= tenth - 1e-6
    for word, tenth in zip(asked, tenths, strict=True)
    for neighbor in index.neighbors(word, measure="blend", rank="score")
]
print_row("Of the ten best by score, found", np.sum(found) / 10 / len(asked))

text = given.text.read_text(encoding="utf-8")
index.disambiguate("A first sentence loads the model", "blend")
started = time.perf_counter()
index.disambiguate(text, "blend")
print_row("Words disambiguated a second", round(len(text.split()) / (time.perf_counter() - started)))

print_row("ρ", "Scores", "768 dimensions", "300 dimensions")
for path, model in ((given.men, "relatedness"), (given.simverb, "similarity")):
    rated = read_rated(path, "set")
    dev = rated.parts().get("set-dev", rated.parts()["set"])
    sides = rated.firsts.filter(dev), rated.seconds.filter(dev)
    for options in ({"measure": model}, {"measure": "blend", "model": model}):
        scores = [index.score_pairs({"word1": sides[0], "word2": sides[1]}, **options)["score"].to_numpy()]
        scores += [
            np.einsum("ij,ij->i", *(index.vectors(side, dimensions=size, **options) for side in sides))
            for size in (768, 300)
        ]
        print_row(
            " ".join(options.values()), *(correlations([(rated.ratings[dev], its)])[0]["spearman"] for its in scores)
        )
