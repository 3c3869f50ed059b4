"""The shell, Python and SQL give the same answers, and notice the same mistakes."""

import csv
import io
import json
import random
import shutil

import duckdb
import pyarrow as pa
import pytest
from pytest import approx
from typer.testing import CliRunner

import wordwalk
from wordwalk.cli.main import app

TERMS = [
    *["dog", "Cats", " GEESE ", "shoes", "hot_dog", "warm puppy", "run#v", "ran", "hot", "quickly", "Felix", "move"],
    *["not hot", "not very cold", "without food", "dog -cat", "doggo", "zzz", "dog#q", "", "dog " * 51, "d'og"],
    *["IKEA cat", "cat tioxins", "the dog's tail, 5 cm", "hot food for geese.", "to dog", "a dog that runs"],
]
TAGS = ["", "", "", "n", "V", "noun", "NN", "VBD", "adj", "PROPN", "DT", "xyz", "7"]
OPTIONS = {
    "alpha": [0.3, 0.9, 5, -1],
    "gamma": [2, 0],
    "model": ["paper", "relatedness", "paper_nouns", "nonsense"],
    "corpus": ["pets", "plain", "zz"],
    "weighting": ["binary", "pmi", "tfidf"],
}
MISTAKE = "an error"


@pytest.fixture(scope="module")
def index(mini, shell, tmp_path_factory):
    """The miniature with a parsed corpus, a plain one and an embedding, so that it has every measure."""
    folder = tmp_path_factory.mktemp("interfaces")
    root = shutil.copytree(mini.path, folder / "warehouse")
    clauses = [("dog", "eat"), ("dog", "run"), ("cat", "eat"), ("doggo", "run"), ("goose", "honk"), ("cat", "move")]
    (folder / "pets.conllu").write_text(
        "".join(f"1\t{a}\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\t{b}\t_\t_\t_\t_\t0\troot\t_\t_\n\n" for a, b in clauses)
    )
    (folder / "plain.txt").write_text("hot dog\nhot food\ncold food\nshoes run\ndogs run\n")
    (folder / "vectors.txt").write_text("dog 1 2 0\ndoggo 1 2 1\ncat 2 1 0\nrun -1 0 2\ncold 0 -1 1\n")
    shell("corpus", "add", "pets", folder / "pets.conllu", on=root)
    shell("corpus", "add", "plain", folder / "plain.txt", on=root)
    shell("build", "--embedding", folder / "vectors.txt", on=root)
    return wordwalk.open(root)


@pytest.fixture(scope="module")
def connection(index):
    with duckdb.connect(index.path / "walks.db", read_only=True) as opened:
        yield opened


def drawn_options(chance, measure):
    """Mostly the measure's own options, with good and bad values, and now and then one of another measure."""
    names = [name for name in measure.options if name in OPTIONS and (name == "corpus" or chance.random() < 0.5)]
    names += chance.sample(sorted(OPTIONS), chance.random() < 0.1)
    return {name: chance.choice(OPTIONS[name]) for name in names}


def in_python(ask):
    try:
        return ask()
    except wordwalk.WordwalkError:
        return MISTAKE


def in_shell(index, arguments, options, stdin=None):
    words = [*(f"--{name}={value}" for name, value in options.items()), "--json", "--warehouse", str(index.path)]
    result = CliRunner().invoke(app, [arguments[0], *words, *arguments[1:]], stdin, catch_exceptions=False)
    return json.loads(result.stdout) if result.exit_code == 0 else MISTAKE


def in_sql(connection, query, options, parameters=()):
    arguments = "".join(f", {name} := {value!r}" for name, value in options.items())
    try:
        return connection.execute(query.format(arguments), parameters).fetchall()
    except duckdb.Error as error:
        assert not isinstance(error, duckdb.InternalException)
        return MISTAKE


def near(rows):
    if rows == MISTAKE:
        return rows
    return [tuple(approx(cell, abs=2e-9) if isinstance(cell, float) else cell for cell in row) for row in rows]


@pytest.mark.parametrize("seed", range(44))
def test_tables_of_pairs(index, connection, seed):
    chance = random.Random(seed)
    measure = index.measures()[seed % len(index.measures())]
    options = drawn_options(chance, measure) | ({"pos": chance.choice(TAGS[3:])} if chance.random() < 0.2 else {})
    strict = chance.random() < 0.3
    columns = {name: chance.choices(TERMS[:12] * 2 + TERMS, k=30) for name in ("word1", "word2")}
    for name in chance.choice([[], ["pos"], ["pos1", "pos2"], ["POS2", "pos"]]):
        columns[name] = chance.choices(TAGS, k=30)
    table = pa.table({"id": range(30)} | columns)

    def ask():
        scored = index.score_pairs(table, measure.name, strict=strict, **options)
        return [(row["score"], row["reason"], row["note"]) for row in scored.to_pylist()]

    expected = in_python(ask)
    text = io.StringIO()
    csv.writer(text).writerows([table.column_names, *(row.values() for row in table.to_pylist())])
    printed = in_shell(index, ["pairs", "-", "-m", measure.name, *["--strict"] * strict], options, text.getvalue())
    if printed != MISTAKE:
        printed = [(row[f"{measure.name}_score"], row["reason"], row["note"]) for row in printed]
    assert printed == near(expected)
    connection.register("given", table)
    query = f"select {measure.name}_score, reason, note from {measure.name}_pairs('given'{{}}) order by id"
    assert in_sql(connection, query, options | {"strict": strict}) == near(expected)


@pytest.mark.parametrize("seed", range(66))
def test_neighbors(index, connection, seed, tmp_path):
    chance = random.Random(seed)
    measures = index.measures()
    measure = measures[seed % len(measures)] if seed % 3 else chance.choice(measures[:2])
    name = measure.name if seed % 20 else "nonsense"
    term, k = chance.choice(TERMS[:14] * 2 + TERMS), chance.choice([0, 3, 3, 10, 10, 10, 100, 100, -1])
    options = drawn_options(chance, measure) | ({"pos": chance.choice(TAGS[3:])} if chance.random() < 0.3 else {})
    options |= {"rank": chance.choice(["score", "score", "score", "best"])} if chance.random() < 0.3 else {}
    antonyms = chance.random() < 0.7
    terms = [term, *chance.sample(TERMS[:12], chance.choice([0, 0, 0, 1, 2]))]
    minus = chance.sample(TERMS[:12], chance.random() < 0.2)
    within = ["Cats", "dog", "warm food", "cold", "zzz", "run#v", "goose"] if chance.random() < 0.2 else None

    asked = {"antonyms": antonyms, "minus": minus, "within": within}
    expected = in_python(lambda: index.neighbors(terms, k, name, **asked, **options))
    flags = [
        "-m",
        name,
        f"-k{k}",
        "--antonyms" if antonyms else "--no-antonyms",
        *(f"--minus={away}" for away in minus),
    ]
    if within:
        (tmp_path / "tags.txt").write_text("\n".join(within))
        flags.append(f"--within={tmp_path / 'tags.txt'}")
    printed = in_shell(index, ["neighbors", *flags, "--", *terms], options)
    assert (printed if printed == MISTAKE else [tuple(row.values()) for row in printed]) == near(expected)
    query = "from neighbors(?, k := ?, measure := ?, antonyms := ?, minus := ?, within := ?{})"
    given = terms if len(terms) > 1 else term
    assert in_sql(connection, query, options, [given, k, name, *asked.values()]) == near(expected)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("from neighbors('dog', measure := 'nonsense')", "measure must name one of: relatedness, similarity"),
        ("from neighbors('dog', pos := 'nouns')", "no part of speech: nouns"),
        ("from neighbors('dog', k := 2.5)", "whole number"),
        ("from neighbors('dog', rank := 'best')", "rank must be familiar or score"),
        ("from neighbors([])", "1 to 100 terms"),
        ("from neighbors_by_sense('dog', measure := 'wup')", "must have stored neighbours"),
        ("from neighbors('zzz')", "unknown word: zzz"),
        ("from neighbors('zzz', measure := 'wup')", "unknown word: zzz"),
        ("from corpus_neighbors('dog', 'zz')", "corpus must name one of: pets, plain"),
        ("from corpus_neighbors('dog', 'pets', measure := 'wup')", "window or dependency"),
        ("from corpus_neighbors('puppy', 'pets')", "not in the corpus: puppy"),
        ("from shared_contexts('dog', 'cat', 'zz')", "corpus must name"),
        ("from shared_nodes('dog', 'cat', measure := 'wup')", "must name a model"),
        ("from word_senses('zzz')", "unknown word: zzz"),
        ("select alpha_similarity('dog', 'cat', model := 'relatedness')", "model must name one of: paper"),
        ("select alpha_similarity('zzz', 'cat', alpha := null)", "alpha must be from"),
        ("select dependency_similarity('dog', 'food', corpus := 'plain')", "is not parsed"),
    ],
)
def test_sql_names_each_mistake(connection, query, message):
    with pytest.raises(duckdb.Error, match=message):
        connection.sql(query).fetchall()


def test_sql_answers_as_the_shell_does(index, connection):
    verbs = connection.sql("from neighbors('cat', pos := 'verb')").fetchall()
    assert {word for word, _, _ in verbs} == {"dog", "chase", "run", "move"}
    assert connection.sql("select word from neighbors('puppy', 1, measure := 'wup')").fetchall() == [("dog",)]
    assert connection.execute("select relatedness(?, 'cat')", ["dog " * 51]).fetchall() == [(None,)]
    each = "select term, word from (values ('dog'), ('hot')) as terms (term), neighbors(term, k := 1) order by term"
    assert connection.sql(each).fetchall() == [(term, index.neighbors(term, 1)[0].word) for term in ("dog", "hot")]


def test_tags_narrow_or_are_a_reason(index, connection):
    table = pa.table({"word1": ["dog"] * 4, "word2": ["chase"] * 4, "pos": ["VBZ", "verb", "DT", "3"]})
    as_verbs, whole = index.score("dog#v", "chase#v"), index.score("dog", "chase")
    expected = [(as_verbs, None), (as_verbs, None), (None, "no part of speech: DT"), (whole, None)]
    assert as_verbs != whole
    assert [(row["score"], row["reason"]) for row in index.score_pairs(table).to_pylist()] == expected
    connection.register("tagged", table)
    scored = connection.sql("from relatedness_pairs('tagged')")
    assert scored.columns == ["word1", "word2", "pos", "relatedness_score", "reason", "note"]
    assert {row[2]: row[3:5] for row in scored.fetchall()} == dict(
        zip(table["pos"].to_pylist(), near(expected), strict=True)
    )
