"""How long a warm `expand` takes, on queries that it has not seen and on a second pass."""

import json
import os
import shutil
import statistics
import tempfile
from pathlib import Path

import wordwalk
from harness import BIN, arguments, print_row, run_measured, seconds

given = arguments(
    __doc__, retrieval="A folder of collections in BEIR's layout", shop="A table that opens with a column of queries"
)


def median_times(name, queries, corpus):
    """A tenth of the queries warm the index, and the rest are timed."""
    index, warming = wordwalk.open(scratch), len(queries) // 10
    for query in queries[:warming]:
        index.expand(query, corpus=corpus)
    passes = [
        [seconds(lambda query=query: index.expand(query, corpus=corpus)) for query in queries[warming:]]
        for _ in range(2)
    ]
    words = statistics.median(len(query.split()) for query in queries)
    cold, _ = run_measured(
        BIN / "wordwalk", "expand", queries[0], "--warehouse", scratch, *["--corpus", corpus] * bool(corpus)
    )
    print_row(
        name,
        f"{words:.0f}",
        corpus or "",
        *(f"{statistics.median(times) * 1000:.1f}" for times in passes),
        f"{cold:.1f}",
    )


with tempfile.TemporaryDirectory(dir=given.warehouse.parent) as scratch:
    # A finished part never changes, so links will do.
    shutil.copytree(given.warehouse, scratch, dirs_exist_ok=True, copy_function=os.link)
    print_row("Queries", "Words", "Corpus", "New, ms", "Again, ms", "New process, s")
    median_times("shop", [line.split("\t")[0] for line in given.shop.read_text().splitlines()[1:]], None)
    for folder in sorted(path.parent for path in given.retrieval.glob("*/corpus.jsonl")):
        wordwalk.open(scratch).add_corpus(folder.name, [folder / "corpus.jsonl"])
        queries = [json.loads(line)["text"] for line in Path(folder, "queries.jsonl").read_text().splitlines()]
        for corpus in (None, folder.name):
            median_times(folder.name, queries, corpus)
