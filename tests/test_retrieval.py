"""Whether expansion makes a search better, and the evaluation that says so."""

import json
from math import log, log2

import pytest
from pytest import approx

import search
from test_engines import needs_lucene
from wordwalk.evaluation.retrieval import Engine
from wordwalk.search.expansion import Expansion

# A query, and the synset whose kinds it is to find.
TOPICS = {
    "automobiles": "car.n.01", "sofa": "sofa.n.01", "lorries": "truck.n.01", "physician": "doctor.n.01",
    "dog": "hunting_dog.n.01", "lamp": "lamp.n.02", "coffee": "coffee.n.01", "shoes": "shoe.n.01",
    "pants": "trouser.n.01", "money": "currency.n.01", "tent": "tent.n.01", "colour": "chromatic_color.n.01",
}  # fmt: skip


def write_collection(folder, documents, queries, judgements):
    (folder / "qrels").mkdir(parents=True, exist_ok=True)
    for name, texts in {"corpus": documents, "queries": queries}.items():
        lines = (json.dumps({"_id": key, "title": "", "text": text}) + "\n" for key, text in texts.items())
        (folder / f"{name}.jsonl").write_text("".join(lines))
    rows = "".join("\t".join(map(str, row)) + "\n" for row in judgements)
    (folder / "qrels/test.tsv").write_text("query-id\tcorpus-id\tscore\n" + rows)
    return folder


@pytest.fixture
def tiny(tmp_path):
    documents = {"a": "cat cat", "b": "the cat and a bowl", "c": "bowl", "d": "shoe"}
    judgements = [("1", "b", 1), ("1", "c", 1), ("1", "a", 0), ("2", "d", 1), ("3", "a", 0)]
    return write_collection(tmp_path, documents, {"1": "Cats", "2": "zzz", "3": "cat", "4": "dog"}, judgements)


def test_the_metrics_by_hand(shell, tiny):
    rows = json.loads(shell("evaluate", "--retrieval", tiny, "--json").stdout)
    assert [row["search"] for row in rows] == ["bm25", "expand", "synonyms", "expand --corpus", "synonyms --corpus"]
    # The first query finds a, then b, and misses c. The second finds nothing, and the others have nothing to find.
    plain, expanded = rows[0], rows[3]
    assert (plain["queries"], plain["map"], plain["recall"]) == (2, approx(1 / 2 / 2 / 2), approx(1 / 2 / 2))
    assert plain["ndcg"] == approx(1 / log2(3) / (1 + 1 / log2(3)) / 2)
    assert (expanded["recall"], expanded["recall_difference"], expanded["recall_p"]) == (0.5, 0.25, None)
    assert "nDCG@10" in shell("evaluate", "--retrieval", tiny).stdout


def test_intervals_and_the_paired_test(mini, tmp_path):
    documents = {"a": "cat cat", "b": "the cat and a bowl", "c": "bowl", "d": "shoe"}
    queries = {str(number): "cat" if number % 2 else "zzz" for number in range(100)}
    rows = mini.evaluate_retrieval(
        write_collection(tmp_path, documents, queries, [(query, "c", 1) for query in queries])
    )
    # With the corpus, half the queries go from 0 to 1, so the mean's standard error is 0.05.
    assert (rows[3]["recall_difference_low"], rows[3]["recall_difference_high"]) == approx((0.402, 0.598), abs=0.015)
    assert (rows[3]["recall_p"], rows[1]["recall_p"], rows[0]["recall_p"]) == (approx(2 / 1001), 1, None)


def test_the_engine_is_bm25_by_hand():
    engine = Engine(["cat cat", "the cat and a goose", "goose", "shoe"])
    idf, norm = log(1 + 2.5 / 2.5), 1.2 * (0.25 + 0.75 * 2 / 1.5)
    twice, once = idf * 2 / (2 + norm), idf / (1 + norm)
    terms = [Expansion("cats", 1), Expansion("cat goose", 0.5, "cats")]
    assert engine.weighted(terms).tolist() == approx([twice, once + 0.5 * 2 * once, 0, 0])
    # The rare `shoe` is scored as if it were as common as `cat`.
    short = idf / (1 + 1.2 * (0.25 + 0.75 / 1.5))
    assert engine.with_synonyms({("cat",): ["cat", "shoe"]}, "Cat").tolist() == approx([twice, once, 0, short])


@pytest.mark.parametrize(
    "judged", ["1 0 b 1\n1 Q0 c 1\n2 0 d 1", "My set\n\nDoc;Query;grade\nb;1;1\n;;\nc;1;1.0\r\nd;2;1"]
)
def test_judgements_as_people_save_them(mini, tiny, judged):
    clean = mini.evaluate_retrieval(tiny)
    (tiny / "qrels/test.tsv").write_text(judged)
    assert mini.evaluate_retrieval(tiny) == clean


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("qrels/test.tsv", None, "A collection is a folder with"),
        ("qrels/test.tsv", "1\tb\t1\n1\tc\tyes", "line 2"),
        ("qrels/test.tsv", "9\tb\t1", "same ids"),
        ("qrels/test.tsv", "1\tz\t1", "no document"),
        ("corpus.jsonl", '{"_id": "b", "text": "the of"}', "only stop words"),
        ("corpus.jsonl", '{"_id": "b", "text": "x"}\n[1]', "line 2"),
        ("corpus.jsonl", '{"_id": "b", "text": "x"}\n{"_id": "b", "text": "y"}', "of its own"),
    ],
)
def test_a_faulty_collection_is_refused(shell, tiny, file, content, message):
    (tiny / file).write_text(content) if content else (tiny / file).unlink()
    assert message in shell("evaluate", "--retrieval", tiny, status=1).stderr


@needs_lucene
def test_lucene_finds_more_with_our_queries_and_our_synonyms(real, without, sql, tmp_path):
    """The documents are WordNet's own definitions of the kinds of a dozen things."""
    query = """
        select wide.name, narrow.name, narrow.definition
        from ancestors join synsets as narrow using (synset) join synsets as wide on wide.synset = ancestor
        where up > 0 and list_contains(?, wide.name) order by all
    """
    kinds, asked = sql(real, query, list(TOPICS.values())), {synset: text for text, synset in TOPICS.items()}
    folder = write_collection(
        tmp_path, {name: text for _, name, text in kinds}, asked, [(*row[:2], 1) for row in kinds]
    )
    index = without(real)
    index.add_corpus("kinds", [folder / "corpus.jsonl"])
    lucene = {way: figures["MAP"] for way, figures in search.compare(index, folder, "kinds").items()}
    assert min(lucene["expand"], lucene["synonyms"], lucene["synonyms --corpus"]) > lucene["bm25"] + 0.1
    assert lucene["expand --corpus"] > lucene["expand"] + 0.02
    assert {row["search"]: row["map"] for row in index.evaluate_retrieval(folder, corpus="kinds")} == approx(
        lucene, abs=0.03
    )
