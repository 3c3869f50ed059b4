"""Expanded queries as search engines take them. Lucene itself says what each one matches."""

import random
import shutil

import pytest

import search

needs_lucene = pytest.mark.skipif(
    not (search.JARS and shutil.which("javac")), reason="It needs liblucene8-java and a JDK."
)
SOFA, TRUCK = '("sofa" OR "couch"^0.162)', '("lorry" OR "truck"^0.8)'
DOCUMENTS = [
    "sofa",
    "couch",
    "couch lorry",
    "sofa truck",
    "truck",
    "red sofa",
    "sofa red",
    "cat",
    "high speed",
    "speed",
]
MATCHES = {
    "sofa AND lorry": {2, 3},
    "sofa && lorry": {2, 3},
    "+sofa lorry": {0, 1, 2, 3, 5, 6},
    "sofa NOT truck": {0, 1, 2, 5, 6},
    "sofa -red -truck": {0, 1, 2},
    "sofa AND (NOT red)": {0, 1, 2, 3},
    '"red sofa" OR cat': {5, 7},
    '(sofa OR cat) AND NOT "red sofa"': {0, 1, 2, 3, 6, 7},
    "text:lorry": {2, 3, 4},
    "-(sofa couch speed)": {4, 7},
    "(cat OR (": {7},
    "cat AND": {7},
    "ca* secret:* /c.t/ cot~ *:*": set(),
}


@pytest.mark.parametrize(
    ("query", "written"),
    [
        ("sofa AND lorry", f"{SOFA} AND {TRUCK}"),
        ('+sofa -"red car" NOT cat', f'+{SOFA} -"red car" NOT "cat"'),
        ("title:sofa secret:sofa", f'title:{SOFA} "secret:sofa"'),
        ('secret:"a b" title:(sofa || zzz)', f'"secret:\\"a b\\"" title:({SOFA} OR "zzz")'),
        ("coffee pot", '(("coffee" "pot") OR "coffeepot"^0.8)'),
        ("+zzz pot", '+"zzz" "pot"'),
        ("(zzz OR yyy)^2 AND xxx -cat#n", '("zzz" OR "yyy") AND "xxx" -"cat"'),
        ("-cat", '*:* -"cat"'),
        ("AND zzz NOT", '"AND" "zzz" "NOT"'),
    ],
)
def test_operators_survive(real, query, written):
    assert real.lucene_query(query, operators=True, fields=["title"]) == written


def test_without_operators_words_are_groups_and_nothing_is_syntax(real):
    assert real.lucene_query("sofa AND title:x lorry -cat") == f'{SOFA} OR "AND" OR "title:x" OR {TRUCK}'
    assert (
        real.lucene_query("zig-zog coffee pot")
        == '("zig" OR "zog" OR "zig-zog"^0.1) OR ("coffee" OR "pot" OR "coffeepot"^0.8)'
    )


def test_elasticsearch_gets_the_same_structure(real):
    def match(text, field="body", kind="match", **options):
        return {kind: {field: {"query": text} | options}}

    lorry = {"bool": {"should": [match("lorry"), match("truck", boost=0.8)]}}
    assert real.elasticsearch_query("lorry +*", "body") == {
        "query": {"bool": {"should": [lorry, match("+*", kind="match_phrase")]}}
    }
    assert real.elasticsearch_query('lorry AND the title:zzz -"a b"', "body", operators=True, fields="title")["query"][
        "bool"
    ] == {
        "must": [lorry, match("the", zero_terms_query="all")],
        "should": [match("zzz", "title")],
        "must_not": [match("a b", kind="match_phrase")],
    }
    assert real.elasticsearch_query("", "body") == {"query": {"match_none": {}}}


def matches(query, text):
    """Whether a document matches Elasticsearch's JSON, by that engine's documented rules."""
    [(kind, body)] = query.items()
    if kind != "bool":
        return kind == "match_all" or f" {body['text']['query']} " in f" {text} "
    must, should, must_not = (
        [matches(inner, text) for inner in body.get(key, [])] for key in ("must", "should", "must_not")
    )
    return all(must) and not any(must_not) and (bool(must) or any(should))


@needs_lucene
def test_lucene_matches_what_the_operators_say(real, without, tmp_path):
    index = without(real)
    (tmp_path / "text.txt").write_text("\n".join(DOCUMENTS))
    index.add_corpus("text", [tmp_path / "text.txt"])
    words = ["sofa", "cat", "AND", "OR", "NOT", "text:", "x:", '"red', "TO", "&&", "||", "\\", "é"]
    draw, marks = random.Random(0), [*words, *'()[]{}"+-!^~*?:/     ']
    noise = ["".join(draw.choices(marks, k=12)) for _ in range(300)]
    written = [
        *(
            index.lucene_query(query, corpus=corpus, operators=True, fields=["text"])
            for corpus in (None, "text")
            for query in MATCHES
        ),
        *map(index.lucene_query, ["high-speed", "sofa AND truck"]),
        *(index.lucene_query(query, operators=True, fields=["text"]) for query in noise),
        *map(index.lucene_query, noise),
    ]
    # A query that Lucene cannot parse ends the run with an error.
    found = list(map(set, search.lucene(tmp_path, DOCUMENTS, [("lucene", query) for query in written])))
    assert found[: 2 * len(MATCHES) + 2] == [*MATCHES.values(), *MATCHES.values(), {8, 9}, {0, 1, 2, 3, 4, 5, 6}]
    for query, numbers in MATCHES.items():
        body = index.elasticsearch_query(query, "text", corpus="text", operators=True, fields=["text"])["query"]
        assert {number for number, text in enumerate(DOCUMENTS) if matches(body, text)} == numbers


@needs_lucene
def test_lucene_loads_the_synonym_file_and_plurals_work(real, tmp_path):
    real.export_synonyms(tmp_path / "synonyms.txt")
    documents = ["two couches", "a colourful colour", "cell phone", "grey trousers", "organised"]
    queries = ["Sofas", "colors", "cellphones", "pants", "gray", "organizing"]
    found = search.lucene(tmp_path, documents, [(way, query) for way in ("synonyms.txt", "plain") for query in queries])
    assert list(map(list, found)) == [[0], [1], [2], [3], [3], [4], *[[]] * 6]
