"""Which terms a query gains. test_engines.py has how they are written, and test_retrieval.py what they are worth."""

import json
from collections import defaultdict

import pytest

import wordwalk

RIVERS = """
the river bank was muddy after the flood water rose
we walked along the river bank down the slope to the water
a steep slope of mud makes the bank of the river
reeds grow on the riverside where the bank meets the water
the hill falls to the river in a grassy slope
"""
LOANS = """
the bank gave a loan at a low interest rate
she put the money and cash in the bank
the bank lends money and charges interest on each loan
cash is safe in a bank account
a mortgage is a loan from the bank
"""


def test_expansion_follows_the_sense(real):
    expansions = real.expand("river bank")
    assert [own[:2] for own in expansions[:2]] == [("river", 1), ("bank", 1)]
    added = {own.term: own.weight for own in expansions[2:]}
    assert "riverbank" in added and "loan" not in added
    assert max(added.values()) < 1
    assert "riverbank" not in {own.term for own in real.expand("bank loan")}


def added(index, query):
    """The terms that are added for each part of a query."""
    terms = defaultdict(set)
    for term, _, source, _ in index.expand(query, k=50):
        if source:
            terms[source].add(term)
    return terms


def test_expansion_adds_no_antonym_or_sibling(real):
    terms = set().union(
        *(terms for word in ("cheap", "increase", "monday", "hot") for terms in added(real, word).values())
    )
    assert "inexpensive" in terms and not terms & {"expensive", "decrease", "tuesday", "cold"}


@pytest.mark.parametrize(
    ("query", "kept", "excluded"),
    [
        ("jaguar NOT cat", "jaguar", ["cat"]),
        ("laptop -apple", "laptop", ["apple"]),
        ("LAPTOP –APPLE", "LAPTOP", ["APPLE"]),
        ("bank AND NOT loan", "bank", ["loan"]),
        ("!loan bank OR NOT 2020", "bank", ["loan", "2020"]),
        ('bank -"loan rate" -t-shirt', "bank", ['"loan rate"', "t-shirt"]),
        ('bank NOT(loan OR (sea "a ) b")) car', "bank car", ['(loan OR (sea "a ) b"))']),
        ("bank (NOT loan) -title:sea^2", "bank", ["loan", "title:sea^2"]),
        ("bank -(loan sea", "bank", ["(loan sea"]),
        ('bank NOT 24" car', "bank car", ['24"']),
        ("BANK NOT LOAN", "BANK", ["LOAN"]),
        ("CAR AND NOT HAPPY", "CAR", ["HAPPY"]),
        ("NOT river", "", ["river"]),
    ],
)
def test_a_query_is_expanded_as_if_its_exclusions_were_not_there(real, query, kept, excluded):
    assert real.expand(query) == real.expand(kept)
    assert real.exclusions(query) == excluded


def test_the_lucene_query_leaves_out_what_is_excluded(real, shell):
    assert shell("expand", "tioxins NOT cat", "--lucene", on=real.path).stdout == '"tioxins"\n'


@pytest.mark.parametrize(
    "query",
    ["t-shirt - pre- -5 -.5 -40C --force != wow! NOT", "DO NOT DISTURB", "FILE NOT FOUND", "TO BE OR NOT TO BE"],
)
def test_what_only_looks_like_an_exclusion(real, query):
    assert [term for term, weight, *_ in real.expand(query) if weight == 1] == query.split()


@pytest.mark.parametrize("phrase", ['"car -auto"', 'title:"car NOT auto"', '("car -auto"'])
def test_an_operator_in_quotes_is_text(real, phrase):
    assert [term for term, *_ in real.expand(f"{phrase} tioxins")] == [phrase, "tioxins"]


@pytest.mark.parametrize(
    ("kept", "unwanted", "term"),
    [
        ("red car", "-Automobiles", "automobile"),
        ("red car", "NOT (bus OR title:automobile)", "automobile"),
        ("red car", "without automobiles", "automobile"),
        ("laptop", "-computers", "notebook computer"),
        ("laptop", '-"notebook computers"', "notebook computer"),
        ("river bank", "-sides", "riverside"),
    ],
)
def test_no_added_term_holds_an_unwanted_word(real, kept, unwanted, term):
    before, after = (set().union(*added(real, query).values()) for query in (kept, f"{kept} {unwanted}"))
    assert before - after == {term}


def test_no_phrase_spans_an_exclusion(real):
    assert "coffee pot" in added(real, "coffee pot")
    assert "coffee pot" not in added(real, "coffee -cat pot")


@pytest.mark.parametrize(
    ("query", "expanded"),
    [
        ("gray car", "gray car"),
        ("cheap car", "cheap car"),
        ("not gray", ""),
        ("NOT GRAY", ""),
        ("not really gray or cheap car", "car"),
        ("isn’t very cheap car", "car"),
        ("non cheap car", "car"),
        ("sofa without a cheap car", "sofa"),
        ("no coffee, sofa or car for gray tioxins", "gray"),
        ("car free sofa", "sofa"),
        ("sofa free of cars", "sofa"),
        ("no, cheap", "cheap"),
        ("sofa free shipping", "sofa"),
    ],
)
def test_a_negated_word_stays_but_is_not_expanded(real, query, expanded):
    assert [term for term, weight, *_ in real.expand(query) if weight == 1] == query.split()
    assert list(added(real, query)) == expanded.split()


def test_what_passes_through_unexpanded(real):
    tokens = ["in", "or", '"cheap car"', "CAR-2000", "car_x", "tioxins", "+car", "title:car"]
    assert real.expand(" ".join(tokens)) == [(token, 1, None, None) for token in tokens]
    assert real.expand("") == []


def test_the_lucene_query_keeps_text_as_text(real, shell):
    query = shell("expand", 'c++ AND x:y\\ a"b', "--lucene", on=real.path).stdout
    assert query == '"c++" OR "AND" OR "x:y\\\\" OR "a\\"b"\n'
    assert '"automobile"^0.' in shell("expand", "car", "--lucene", on=real.path).stdout


@pytest.mark.parametrize(
    "query", ["iphone charger", "queen mattress", "men's boots", "mens boots", "animal print", "short story"]
)
def test_a_sense_in_doubt_adds_nothing(real, query):
    assert set().union(*added(real, query).values()) <= {"creature", "beast"}


@pytest.mark.parametrize(
    ("query", "term", "weight"),
    [
        ("color", "colour", 0.8),
        ("grey pants", "trousers", 0.8),
        ("cell phone case", "cellphone", 0.8),
        ("paracetamol", "acetaminophen", 0.8),
        # `sofa` has one sense. `couch` has three as a noun and one as a verb, with 5, 0, 0 and 1 uses in SemCor.
        ("sofas", "couch", 0.25 * 6 / (6 + 2**-0.5 + 3**-0.5 + 2)),
        ("renal", "kidney", 0.25),
    ],
)
def test_other_spellings_weigh_more_than_synonyms(real, query, term, weight):
    assert {found.term: found.weight for found in real.expand(query)}[term] == pytest.approx(weight, abs=0.001)


def test_a_word_may_name_its_part_of_speech(real):
    typed, *others = real.expand("watch#n")
    assert typed == ("watch", 1, None, None)
    assert ("wristwatch", "watch.n.01") in [(term, synset) for term, _, _, synset in others]
    assert {synset.split(".")[1] for *_, synset in others} == {"n"}
    assert "wristwatch" not in added(real, "pocket sized watch#n")["watch"]


def test_only_prose_gains_words_on_its_whole_subject(real):
    prose = added(real, "which fuel is best for the furnace of a kitchen stove or a lantern in a tent")
    assert "lamp" in set().union(*prose.values())
    assert "lamp" not in set().union(*added(real, "fuel furnace kitchen stove lantern tent").values())
    terms = set().union(*added(real, "is the hot coffee of a doctor in a mug on monday an increase").values())
    assert terms and not terms & {"cold", "tuesday", "decrease"}


@pytest.fixture(scope="module")
def collections(real, without, tmp_path_factory):
    index = without(real)
    for name, text in {
        "rivers": RIVERS,
        "loans": LOANS,
        "rude": "toilet crapper fuckwits shitshow door\n" * 3 + "cat\nhot cold lamp\nhot cold lamp\n",
    }.items():
        (file := tmp_path_factory.mktemp("text") / "text.txt").write_text(text)
        index.add_corpus(name, [file])
    return index


@pytest.mark.parametrize(
    ("corpus", "text", "synset", "term"),
    [("rivers", RIVERS, "bank.n.01", "river"), ("loans", LOANS, "depository_financial_institution.n.01", "loan")],
)
def test_a_corpus_gives_its_own_words_and_settles_the_sense(collections, corpus, text, synset, term):
    typed, *others = collections.expand("bank", corpus=corpus)
    assert term in {found.term for found in others} <= set(text.split())
    assert {found.synset for found in others} == {synset}
    assert typed.weight >= 1 > max(found.weight for found in others) and len(others) <= 5


def test_a_corpus_adds_nothing_that_is_unwanted(collections):
    assert "loan" not in {found.term for found in collections.expand("bank -loans", corpus="loans")}
    assert "loan" not in {found.term for found in collections.expand("bank without loans", corpus="loans")}
    assert [found.term for found in collections.expand("toilet", corpus="rude")] == ["toilet", "door"]
    for query in ("bank -cash/loans", "bank -loan~2", "loan-free bank", "bank non-loan"):
        assert "loan" not in {found.term for found in collections.expand(query, 50, corpus="loans")}
    assert collections.expand("loan-free bank", corpus="loans")[0].weight == 1
    for query in ("hot lamp", '"hot" lamp', "HOT lamp"):
        assert "cold" not in {found.term for found in collections.expand(query, corpus="rude")}
    for query in ("", "tioxins", "the", "sofa"):
        assert collections.expand(query, corpus="loans") == [(query, 1, None, None)] * bool(query)
    assert collections.expand("bank", 0, corpus="loans") == [("bank", 1, None, None)]


def test_a_word_that_the_corpus_lacks_is_searched_by_its_synonym(collections, tmp_path):
    lines = [
        {"_id": 1, "title": "Couches", "text": "leather\ncushion"},
        {"id": "x", "name": "couches cushion"},
        {"text": "cat"},
    ]
    (tmp_path / "shop.jsonl").write_text("\n".join(map(json.dumps, lines)))
    collections.add_corpus("shop", [tmp_path / "shop.jsonl"])
    assert [found.term for found in collections.expand("sofa", corpus="shop")] == ["sofa", "couches", "cushion"]
    assert collections.synonyms(corpus="shop") == {"sofa": ["couches"], "sofas": ["couches"]}


def test_a_corpus_that_cannot_serve_names_the_remedy(shell, mini):
    assert "corpus add NAME" in shell("expand", "dog", "--corpus", "none", status=1).stderr
    with pytest.raises(wordwalk.UsageError, match="32 deep"):
        mini.expand("(" * 100 + "dog", operators=True)


def test_a_file_of_queries_has_an_answer_on_each_line(real, shell, tmp_path):
    queries = ["cheap car", "", "sofa -couch"]
    (tmp_path / "queries.txt").write_text("\r\n".join(queries), encoding="utf-16")

    def lines(*options):
        return shell("expand", "--file", tmp_path / "queries.txt", *options, on=real.path).stdout.splitlines()

    assert list(map(json.loads, lines("--json"))) == [
        [found._asdict() for found in real.expand(query)] for query in queries
    ]
    assert lines("--lucene") == list(map(real.lucene_query, queries))
    assert list(map(json.loads, lines("--elasticsearch", "title"))) == [
        real.elasticsearch_query(query, "title") for query in queries
    ]
    assert lines()[-1].split() == ["3", "sofa", "1.000"]
    assert "line 2" in shell("expand", "--file", "-", stdin="dog\n" + "dog " * 30_000, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("", "a query or --file"),
        ("dog --file x", "a query or --file"),
        ("dog --lucene --json", "only one"),
        ("dog --field title", "--operators"),
        ("dog --operators --field a:b", "no name of a field"),
        ("--file x -k 51", "from 0 to 50"),
    ],
)
def test_options_that_do_not_fit(shell, arguments, remedy):
    assert remedy in shell("expand", *arguments.split(), status=2).stderr
