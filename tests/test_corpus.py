import gzip
import json
import random
from collections import Counter
from math import log

import pyarrow.parquet as pq
import pytest
from pytest import approx

import wordwalk
from wordwalk.build.recipe import Request
from wordwalk.build.run import build
from wordwalk.io.database import Database

# Pinkal's (2010) example: how often three words are near `animal` and near `language`.
SLIDE = {"dolphin": (55, 15), "semantics": (15, 45), "fish": (70, 5)}
CLAUSES = [("cat", "eat")] * 2 + [("dog", "eat"), ("dog", "bark"), ("car", "stop"), ("cat", "purr")]


def conllu(clauses):
    return "".join(
        f"# text = {noun}s {verb}\n1\t{noun.title()}s\t{noun}\tNOUN\t_\t_\t2\tnsubj\t_\t_\n"
        f"2\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n3\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n"
        for noun, verb in clauses
    )


@pytest.fixture
def add(shell, scratch, tmp_path):
    def add_corpus(name, file, content, *options, status=0):
        (tmp_path / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        result = shell("corpus", "add", name, tmp_path / file, *options, on=scratch, status=status)
        return result.stderr if status else wordwalk.open(scratch)

    return add_corpus


@pytest.fixture
def slides(add):
    text = "".join(f"{word} animal\n" * a + f"The {word} of language\n" * b for word, (a, b) in SLIDE.items())
    return add("slides", "slides.txt.gz", gzip.compress(text.encode()))


def test_the_example_of_the_slides(slides, shell, sql):
    for pair, expected in {
        ("semantics", "dolphin"): 0.55,
        ("semantics", "fish"): 0.38,
        ("fish", "dolphin"): 0.98,
    }.items():
        score = slides.score(*pair, "window", weighting="frequency")
        assert score == approx(expected, abs=0.005)
        assert float(shell("score", *pair, "-m", "window", "--weighting", "frequency", on=slides.path).stdout) == score
        assert sql(slides, "select window_similarity(?, ?, weighting := 'frequency')", *pair) == [(score,)]


def test_weightings_by_hand(slides):
    def pmi(word):
        return [
            log(count * 410 / (sum(SLIDE[word]) * total)) for count, total in zip(SLIDE[word], (140, 65), strict=True)
        ]

    def cosine(a, b):
        return (a[0] * b[0] + a[1] * b[1]) / ((a[0] ** 2 + a[1] ** 2) * (b[0] ** 2 + b[1] ** 2)) ** 0.5

    a, b = pmi("dolphin"), pmi("semantics")
    assert slides.score("dolphin", "semantics", "window", weighting="binary") == 1
    assert slides.score("dolphin", "semantics", "window", weighting="pmi") == approx(cosine(a, b))
    assert slides.score("Dolphin#n", "semantics", "window") == approx(
        cosine(*([max(x, 0) for x in own] for own in (a, b)))
    )


def test_a_window_ends_at_its_size_and_at_the_line(add):
    index = add("c", "c.txt", "alpha of shared\nbeta shared\ngamma of the shared\nother\ndelta\n", "--window", 2)
    assert index.score_pairs([("alpha", own) for own in ("beta", "gamma", "zeta")], "window").to_pydict()["reason"] == [
        None,
        "a word has no context in the corpus",
        "not in the corpus: zeta",
    ]


def test_long_lines_are_counted_exactly_in_little_memory(add, monkeypatch):
    monkeypatch.setenv("WORDWALK_MEMORY", "100MiB")
    assert Database({}).rows("select current_setting('memory_limit')") == [("100.0 MiB",)]
    chance = random.Random(0)
    lines = [chance.choices(["alpha", "beta-gamma", "delta", "o’clock"], k=20_000) for _ in range(100)]
    index = add("c", "c.txt", "\n".join(", ".join(words) for words in lines), "--window", 2)
    near = Counter(pair for words in lines for gap in (1, 2) for pair in zip(words, words[gap:], strict=False))
    [file] = index.path.glob("parts/corpus-c/**/windows.parquet")
    assert sorted(pq.read_table(file)["count"].to_pylist()) == sorted(near[a, b] + near[b, a] for a, b in near)


def test_lins_measure_by_hand(add, sql):
    index = add("parsed", "c.conllu", conllu(CLAUSES))
    # Of 6 subjects, cat is 3 and dog 2; eat has 3 subjects, and bark and purr 1 each.
    assert index.score("cats", "dog", "dependency") == 0, "dog with eat is just chance, so it is no feature"
    index = add("parsed", "c.conllu", conllu([*CLAUSES, ("car", "start")]))
    cat_eat, cat_purr, dog_eat, dog_bark = log(2 * 7 / 9), log(7 / 3), log(7 / 6), log(7 / 2)
    expected = approx((cat_eat + dog_eat) / (cat_eat + cat_purr + dog_eat + dog_bark))
    assert index.score("cats", "dog", "dependency") == index.score("dog", "cat", "dependency") == expected
    assert index.neighbors("cat", measure="dependency") == [("dog", expected, False)]
    assert sql(index, "from shared_contexts('cat', 'dog', 'parsed', measure := 'dependency')") == [("nsubj-of eat", 1)]
    assert index.score("eat", "purr", "dependency") > 0


def test_neighbors_mark_antonyms(add, sql):
    index = add("c", "c.txt", "hot soup\ncold soup\nzesty soup\nzesty salad\nred car\n")
    found = index.neighbors("hot", measure="window")
    assert [(word, antonym) for word, _, antonym in found] == [("cold", True), ("zesty", False)]
    assert sql(index, "from corpus_neighbors('hot', 'c')") == found
    assert index.neighbors("zesty", 1, "window")[0].word == "cold"


def test_plain_text_is_parsed_by_spacy(add):
    pytest.importorskip("en_core_web_sm")
    index = add("c", "c.txt", "The cat ate the fish.\nThe dog ate the bone.\nA car hit a wall.\n", "--parse")
    assert index.score("cat", "dog", "dependency") > index.score("cat", "car", "dependency")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("bad.conllu", conllu(CLAUSES).replace("\tVERB", "", 1), "bad.conllu, line 3"),
        ("bad.conllu", conllu(CLAUSES).replace("2\tnsubj", "9\tnsubj", 1), "bad.conllu, line 2"),
        ("bad.txt", b"fine\ncaf\x81\n", "bad.txt, line 2"),
        ("bad.txt", conllu(CLAUSES), "Name the file .conllu"),
        ("bad.txt.gz", gzip.compress(b"dog cat\n" * 99)[:-9], "Cannot read"),
        ("bad.txt", "\n...\n", "no words"),
    ],
    ids=["fields", "head", "bytes", "misnamed", "cut", "empty"],
)
def test_a_failed_add_leaves_the_earlier_model_whole(slides, add, file, content, message):
    assert message in add("slides", file, content, status=1)
    assert wordwalk.open(slides.path).score("fish", "dolphin", "window") == slides.score("fish", "dolphin", "window")


def test_corpora_are_listed_outlive_rebuilds_and_can_be_removed(slides, add, shell):
    before, root = slides.score("fish", "dolphin", "window"), slides.path
    add("other", "o.txt", "dog cat\n")
    assert "other, slides" in shell("score", "fish", "dolphin", "-m", "window", on=root, status=2).stderr
    (root / "manifest.json").unlink()
    build(root, Request(["paper"], vocabulary=["dog"], replace=True))
    assert wordwalk.open(root).score("fish", "dolphin", "window", corpus="slides") == before
    shell("corpus", "remove", "other", on=root)
    assert [row["name"] for row in json.loads(shell("corpus", "list", "--json", on=root).stdout)] == ["slides"]
    assert not (root / "parts/corpus-other").exists()
    add("../up", "o.txt", "dog cat\n", status=2)


def test_precision_and_map_by_hand(add, shell, tmp_path):
    index = add("c", "c.txt", "hot soup\ncold soup\nzesty soup\nzesty salad\nred car\n")
    (tmp_path / "gold.csv").write_text("Hot;zesty;spicy\n\nunheard;of\n")
    command = ["evaluate", "-m", "window", "-k", 2, "--json", "--thesaurus"]
    # hot's neighbours are cold, then zesty: one of two synonyms, at rank 2.
    [row] = json.loads(shell(*command, tmp_path / "gold.csv", on=index.path).stdout)
    assert (row["words"], row["precision_at_k"], row["map"]) == (1, 1 / 2, 1 / 2 / 2)
    assert "no fair judge" in shell("evaluate", "--thesaurus", "wordnet").stderr
