"""What each kind of edge and each weighting is worth: Spearman's ρ on the dev splits without it."""

import tempfile
from dataclasses import replace
from pathlib import Path

import wordwalk
from harness import arguments, print_row
from wordwalk.build.recipe import Request
from wordwalk.build.run import build
from wordwalk.evaluation.ratings import read_rated
from wordwalk.evaluation.statistics import correlations
from wordwalk.params import load_params

CHANGES = {
    "Nothing": {},
    **{f"`{family}` edges": {"mix": {family: 0}} for family in ("relation", "gloss", "lemma", "overlap", "use")},
    "Examples": {"graph": {"example_weight": 0}},
    "SemCor counts": {"graph": {"count_power": 0}},
    "The limit on `dimensions`": {"walk": {"dimensions": 10_000_000}},
    "`relation_weights`": {"graph": {"relation_weights": {}}},
    "`negated_weight`": {"graph": {"negated_weight": 1}},
    "`kinds`": {"walk": {"kinds": 0}},
    "`contrast`": {"walk": {"contrast": 0}},
}


def changed(model, change):
    graph = model.graph | change.get("graph", {}) | {"mix": model.graph["mix"] | change.get("mix", {})}
    return replace(model, graph=graph, walk=replace(model.walk, **change.get("walk", {})))


def dev_spearman(model, path, root):
    rated = read_rated(path, "set")
    dev = rated.parts().get("set-dev", rated.parts()["set"])
    pairs = {"word1": rated.firsts.filter(dev), "word2": rated.seconds.filter(dev)}
    words = [word for column in pairs.values() for word in column.to_pylist()]
    alone = replace(params, models={model.name: replace(model, neighbors=None)})
    build(root, Request(params=alone, vocabulary=words, replace=True))
    scores = wordwalk.open(root).score_pairs(pairs, model.name)["score"].to_numpy()
    return correlations([(rated.ratings[dev], scores)])[0]["spearman"]


given = arguments(__doc__, men="MEN, or its dev pairs", simverb="SimVerb, or its dev pairs")
params = load_params()
trials = [(params.model("relatedness"), given.men), (params.model("similarity"), given.simverb)]
print_row("Without", "`relatedness`, MEN dev", "`similarity`, SimVerb dev")
with tempfile.TemporaryDirectory() as folder:
    for name, change in CHANGES.items():
        cells = [
            dev_spearman(changed(model, change), path, Path(folder))
            if changed(model, change) != model or not change
            else "unused"
            for model, path in trials
        ]
        print_row(name, *cells)
