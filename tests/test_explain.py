import json
import math
import random
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from pytest import approx

import wordwalk
from conftest import MARKUP, MC30
from wordwalk.explaining.lettering import Style, wrapped
from wordwalk.explaining.story import PHRASES

SYNSET = re.compile(r"\.[nvasr]\.\d\d")
# Each text that leaves its box or the picture, and each pair of boxes that overlap.
CLASHES = """() => {
  const edges = (shape) => shape.getBoundingClientRect();
  const holds = (a, b) =>
    a.left <= b.left + 1 && b.right <= a.right + 1 && a.top <= b.top + 1 && b.bottom <= a.bottom + 1;
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
  const frameOf = (text) => text.closest(".box")?.querySelector("rect") ?? text.closest("svg");
  const texts = [...document.querySelectorAll("text")];
  const things = [...document.querySelectorAll(".box"), ...texts.filter((text) => !text.closest(".box"))];
  return [
    ...texts.filter((text) => !holds(edges(frameOf(text)), edges(text))),
    ...things.filter((thing, at) => things.slice(0, at).some((other) => meet(edges(thing), edges(other)))),
  ].map((shape) => shape.textContent);
}"""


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


def synsets_on(why):
    return [name for name in [why.path[0].source, *(step.target for step in why.path)] if SYNSET.search(name)]


def test_the_senses_on_the_path_are_the_ones_defined(real):
    rated = [line.split()[:2] for line in MC30.read_text().splitlines()[1:]]
    for a, b in [("moon", "satellite"), *rated]:
        why = real.explain(a, b)
        first, *between, last = synsets_on(why) * (1 if len(synsets_on(why)) > 1 else 2)
        assert (first, last) == why.senses[0].synsets
        assert not {sense.synset for word in (a, b) for sense in real.senses(word)} & set(between)
        assert all(gloss.rstrip(" ;:.") in " ".join(why.story) for gloss in why.senses[0].glosses)


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ("puppy|food|relatedness", "Here “puppy” means: a young dog."),
        ("geese|cat|cosine", "Here “geese” stands for “goose”: a honking animal."),
        ("hot|cold|similarity", "“hot” is the opposite of “cold”."),
        ("be|dog|relatedness", "Walks from the two words reach nothing in common."),
        ("corgi|food|relatedness", "“corgi” is described with “food”."),
        ("food|corgi|relatedness", "“food” helps to describe “corgi”."),
        ("dog|domestic dog|wup", "“dog” and “domestic dog” share a sense: an animal that chases cats."),
        ("puppy|cat|wup", "Both fall under “animal”: “puppy” by way of “dog”, and “cat” directly."),
        ("animal|puppy|lin", "“puppy” falls under “animal” by way of “dog”."),
        ("run|be|path", "They have no common ancestor, so they meet only at a root that is imagined above all verbs."),
        (
            "puppy|cat|hso",
            "“puppy” is a kind of “dog”, which is a kind of “animal”, which is a broader term for “cat”.",
        ),
        ("cat|puppy|hso", "The score is 8, less 3 for the links and 1 for changes of direction."),
        ("cat|felix|lesk", "Both definitions use “furry” and “small”."),
        ("tail|shoe|lesk", "No sense of the one has anything in common with a sense of the other."),
        ("dog|cat|window", "In the corpus c, both words occur near “eat” and “x<y”."),
    ],
)
def test_the_terminal_and_the_picture_tell_one_story_before_any_synsets_name(stocked, asked, told):
    why = stocked.explain(*asked.split("|"))
    assert told in why.story and not SYNSET.search(" ".join([why.heading, *why.story]))
    assert str(why).startswith("\n".join([why.heading, "", *why.story]))
    texts = ["".join(text.itertext()) for text in ElementTree.fromstring(why.svg()).iterfind(".//{*}text")]
    assert texts[: len(why.story) + 1] == [why.heading, *why.story]


def test_every_relation_has_its_plain_words(real, sql):
    assert {kind for (kind,) in sql(real, "select distinct kind from edges")} <= PHRASES.keys()


def test_a_chain_of_hso_is_one_that_earns_its_score(real):
    words, draw = (
        ["car", "bus", "dog", "wolf", "hot", "warm", "cold", "sofa", "chair", "roof", "run", "walk"],
        random.Random(0),
    )
    for why in (real.explain(*draw.sample(words, 2), "hso") for _ in range(12)):
        if 0 < why.score < 16:
            kinds = [step.kind for step in why.path]
            ways = [
                [bool(re.search(way, kind)) for way in ("hypernym|meronym|_by", "hyponym|holonym|ment|cause$")]
                for kind in kinds
            ]
            assert why.score == 8 - len(ways) - sum(a != b for a, b in pairwise(ways))
            assert (why.path[0].source, why.path[-1].target) == why.senses[0].synsets
    assert [step.target for step in real.explain("car", "bus", "hso").path] == ["roof.n.02", "bus.n.01"]


def test_wrapping_loses_no_letter_unless_it_says_so():
    draw, style = random.Random(0), Style(13)
    for _ in range(200):
        text = "".join(draw.choices("iW_ 犬é", k=draw.randrange(1, 80)))
        whole, cut = wrapped(text, style, room := draw.randrange(40, 200)), wrapped(text, style, room, 2)
        assert "".join(whole.lines).replace(" ", "") == text.replace(" ", "")
        assert max(whole.width, cut.width) <= room + 1e-9
        assert cut.lines == whole.lines or (len(cut.lines) == 2 and cut.lines[1].endswith("…"))


def test_the_pictures_of_every_family_are_legible(real, real_blend, stocked, browser):
    longest = "blood-oxygenation level dependent functional magnetic resonance imaging"
    explanations = [
        *(real.explain("furnace", "stove", measure) for measure in ("relatedness", "alpha", "hso", "extended_lesk")),
        *(real.explain(*pair, "wup") for pair in [("FBI", "CIA"), ("car", "automobile"), (longest, "run")]),
        *(real_blend.explain(word, "computer", "blend") for word in ("wireless mouse", "W" * 150)),
        stocked.explain("dog", "cat", "dependency"),
        stocked.explain(MARKUP, "corgi"),
    ]
    page = browser.new_page()
    for why in explanations:
        for picture in (why.svg(), why.graph_svg(320)):
            page.set_content(picture)
            assert page.evaluate(CLASHES) == []
        assert float(ElementTree.fromstring(picture).get("width")) <= 320 * 1.15
        assert f"= {why.score:.3f}" in "".join(ElementTree.fromstring(why.svg()).itertext())
    page.set_content(real.explain("policeman", "chef", "wup").svg())
    left, right, top = (
        page.locator(f"[data-term='{name}.n.01']").bounding_box() for name in ("policeman", "chef", "person")
    )
    assert top["y"] < left["y"] and abs(left["y"] - right["y"]) < 20 and abs(left["x"] - right["x"]) > left["width"] / 2
