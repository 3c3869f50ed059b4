"""Query expansion in front of SQLite's FTS5: what it finds that the bare query misses, and what it lets in.

The documents were written for this example, and their relevance is model-labelled.
"""

import sqlite3

import wordwalk

QUERY = "cheap car repair"
DOCUMENTS = {
    "Cheap car repair while you wait": True,
    "Inexpensive auto repair in the town centre": True,
    "How to fix your automobile when parts must be cheap": True,
    "We mend any car at an inexpensive hourly rate": True,
    "Low prices at the garage on every service": True,
    "Inexpensive ways to repair a leaking roof": False,
    "A cheap fix for the model railway car": False,
    "Luxury automobiles for sale": False,
    "Expensive car repair by the dealer": False,
}


def quoted(term):
    return '"' + term.replace('"', '""') + '"'


def compare(index, database):
    database.execute("create virtual table documents using fts5(body, tokenize = porter)")
    database.executemany("insert into documents values (?)", [(body,) for body in DOCUMENTS])
    bare = {word: [word] for word in QUERY.split()}
    expanded = {word: [word] for word in QUERY.split()}
    for term, _, source, _ in index.expand(QUERY):
        if source in expanded:
            expanded[source].append(term)
    counts = {}
    for name, groups in {"bare": bare, "expanded": expanded}.items():
        # Every word must match, by itself or by any of its expansions.
        match = " AND ".join(f"({' OR '.join(map(quoted, terms))})" for terms in groups.values())
        hits = [DOCUMENTS[body] for (body,) in database.execute("select body from documents(?)", [match])]
        counts |= {f"relevant, {name}": hits.count(True), f"irrelevant, {name}": hits.count(False)}
    return counts


if __name__ == "__main__":
    for name, count in compare(wordwalk.open(), sqlite3.connect(":memory:")).items():
        print(f"{name}: {count}")
