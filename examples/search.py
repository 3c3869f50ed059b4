"""Searches a collection in BEIR's layout with Lucene: plainly, with wordwalk's synonym file, and with its queries.

sudo apt-get install --no-install-recommends liblucene8-java default-jdk-headless
wordwalk corpus add NAME FOLDER/corpus.jsonl
python examples/search.py FOLDER NAME
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import pytrec_eval

import wordwalk

JARS = [
    jar
    for name in ("core", "analyzers-common", "queryparser")
    for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")
]
METRICS = {"nDCG@10": "ndcg_cut_10", "MAP": "map"}


def lucene(folder, documents, questions):
    """For each pair of a way to search and a query, the scores of the documents found, by their numbers."""
    (folder / "documents.txt").write_text(
        "".join(" ".join(text.split()) + "\n" for text in documents), encoding="utf-8"
    )
    command = ["java", "-cp", ":".join(map(str, JARS)), Path(__file__).with_name("Search.java"), folder]
    asked = "".join(f"{way}\t{' '.join(query.split())}\n" for way, query in questions)
    answers = subprocess.run(command, input=asked, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    hits = ([hit.split(":") for hit in line.split()] for line in answers.splitlines())
    return [{int(number): float(score) for number, score in found} for found in hits]


def records(path):
    with path.open(encoding="utf-8") as lines:
        return {record["_id"]: f"{record.get('title', '')} {record['text']}" for record in map(json.loads, lines)}


def compare(index, collection, corpus):
    """The mean of each metric, for each way to search."""
    documents, queries, grades = records(collection / "corpus.jsonl"), records(collection / "queries.jsonl"), {}
    with (collection / "qrels/test.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            grades.setdefault(row["query-id"], {})[row["corpus-id"]] = int(row["score"])
    ways = {
        "bm25": lambda query: ("plain", query),
        "synonyms": lambda query: ("general.txt", query),
        "synonyms --corpus": lambda query: ("own.txt", query),
        "expand": lambda query: ("lucene", index.lucene_query(query)),
        "expand --corpus": lambda query: ("lucene", index.lucene_query(query, corpus=corpus)),
    }
    with tempfile.TemporaryDirectory() as scratch:
        index.export_synonyms(Path(scratch, "general.txt"))
        index.export_synonyms(Path(scratch, "own.txt"), corpus=corpus)
        questions = [way(queries[query]) for way in ways.values() for query in grades]
        answers = iter(lucene(Path(scratch), documents.values(), questions))
    names, judge, figures = list(documents), pytrec_eval.RelevanceEvaluator(grades, set(METRICS.values())), {}
    for way in ways:
        results = judge.evaluate({query: {names[at]: score for at, score in next(answers).items()} for query in grades})
        figures[way] = {
            name: mean(results.get(query, {}).get(metric, 0) for query in grades) for name, metric in METRICS.items()
        }
    return figures


if __name__ == "__main__":
    if len(sys.argv) != 3 or not JARS:
        sys.exit(__doc__)
    for way, figures in compare(wordwalk.open(), Path(sys.argv[1]), sys.argv[2]).items():
        print(f"{way:18}", *(f"{name} {value:.3f}" for name, value in figures.items()))
