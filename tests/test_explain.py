import json
import math
from xml.etree import ElementTree

import pytest
from pytest import approx

import wordwalk


def test_furnace_and_stove(real, sql):
    why = real.explain("furnace", "stove")
    assert why.score == real.score("furnace", "stove")
    assert why.senses[0].synsets[0] == "furnace.n.01" and why.senses[0].synsets[1].startswith("stove.n")
    assert [(own.name, approx(own.share)) for own in why.shared] == sql(
        real, "from shared_nodes('furnace', 'stove') limit 10"
    )
    assert why.path[0].source == "furnace" and why.path[-1].target.startswith("stove.n")
    assert real.explain("moon", "satellite", "alpha").senses[0].synsets[0].startswith("moon.n")


@pytest.mark.parametrize(("measure", "model"), [("relatedness", "relatedness"), ("zkl", "paper")])
def test_the_path_is_the_most_probable(mini, sql, measure, model):
    edges = sql(mini, "select source, target, kind, probability from edges where model = ?", model)
    best = {"puppy": 1.0}
    for _ in range(20):
        for source, target, _, probability in edges:
            best[target] = max(best.get(target, 0), best.get(source, 0) * probability)
    path = mini.explain("puppy", "food", measure).path
    assert all((step.source, step.target, step.kind, step.probability) in edges for step in path)
    assert math.prod(step.probability for step in path) == approx(best["food.n.01"])


def test_unconnected_words_have_no_path(mini):
    why = mini.explain("be", "dog")
    assert (why.score, why.senses, why.shared, why.path) == (0, [], [], [])


def test_classic_explanations(mini, real):
    assert real.explain("policeman.n.01", "chef.n.01", "wup").ancestor == "person.n.01"
    assert [step.target for step in mini.explain("run", "be", "path").path] == [
        "move.v.01",
        "(virtual root)",
        "be.v.01",
    ]
    assert [own.name for own in mini.explain("cat", "felix", "lesk").shared] == ["furry", "small"]
    assert [own.name for own in mini.explain("cat", "goose", "extended_lesk").shared] == ["living entity", "animal"]
    assert mini.explain("dog", "chase", "hso").senses[0].synsets == ("chase.v.01", "chase.v.01")
    assert "animal" in [own.name for own in mini.explain("cat", "goose", "vector").shared]


def test_shared_contexts_and_text_that_stays_text(shell, scratch, tmp_path):
    odd = "<script>&"
    (tmp_path / "c.conllu").write_text(
        "".join(
            f"1\t{a}\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\t{b}\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
            for a, b in [(odd, "x<y"), ("cat", "x<y"), ("car", "z")]
        )
    )
    shell("corpus", "add", "c", tmp_path / "c.conllu", on=scratch)
    printed = shell(
        "explain", odd, "cat", "-m", "dependency", "--json", "--svg", tmp_path / "why.svg", on=scratch
    ).stdout
    assert json.loads(printed)["shared"] == [{"name": "nsubj-of x<y", "share": 1}]
    assert odd in "".join(ElementTree.parse(tmp_path / "why.svg").getroot().itertext())
    assert (tmp_path / "why.svg").read_text() == wordwalk.open(scratch).explain(odd, "cat", "dependency")._repr_svg_()
