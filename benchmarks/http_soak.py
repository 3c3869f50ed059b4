"""Five minutes of mixed load from 32 clients, with a rebuild that changes every score of relatedness.

Each answer is held against Python's, on the old index and on the new. The server's memory is read on Linux.
"""

import hashlib
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import yaml

import wordwalk
from harness import BIN, arguments, print_row, random_words, served

CLIENTS, SECONDS, REBUILD_AT, LEAST_AFTER = 32, 300, 80, 80
# A client waits this long on average between requests, which leaves the rebuild a share of two cores.
PAUSE = 0.15
old = wordwalk.open(arguments(__doc__).warehouse)
words = random_words(old, 3000) + [word for word, _ in old.complete("", 3000)]
draw = random.Random(0)


def some(count):
    return draw.sample(words, count)


def two_terms():
    return dict(zip("ab", some(2), strict=True))


# For each kind of question: its route, its share of the load, how many different ones there are, and their maker.
KINDS = [
    ("score", 45, 8000, two_terms),
    ("score", 3, 300, lambda: {"a": " ".join(some(2)), "b": some(1)[0] + "qq" * draw.randrange(2)}),
    ("neighbors", 30, 4000, lambda: {"word": some(1)[0]}),
    ("neighbors", 3, 300, lambda: {"word": some(2), "k": 60}),
    ("senses", 2, 100, lambda: {"word": some(1)[0]}),
    ("explain", 2, 100, two_terms),
    ("expand", 8, 1000, lambda: {"query": " ".join(some(3))}),
    ("pairs", 2, 30, lambda: {"pairs": [some(2) for _ in range(500)]}),
    ("matrix", 2, 30, lambda: {"words": some(30)}),
    ("disambiguate", 3, 100, lambda: {"text": " ".join(some(20))}),
]
QUESTIONS = [(route, make()) for route, _, count, make in KINDS for _ in range(count)]
WEIGHTS = np.cumsum([share / count for _, share, count, _ in KINDS for _ in range(count)]).tolist()


def python_answer(index, route, asked):
    match route:
        case "score":
            return index.score_details(**asked)
        case "pairs":
            return index.score_pairs(**asked).rename_columns({"score": "relatedness_score"}).to_pylist()
        case "matrix":
            return asked | {"others": asked["words"], "scores": index.matrix(**asked).tolist()}
        case "explain":
            return index.explain(**asked).as_json()
        case "disambiguate":
            return [row.as_json() for row in index.disambiguate(**asked)]
    return [row._asdict() for row in getattr(index, route)(*asked.values())]


def digest(text):
    return hashlib.sha256(json.dumps(json.loads(text), sort_keys=True).encode()).digest()


def client(seed):
    """For each request: its question, when it was sent and answered, its status, and the digest of its answer."""
    own, connection, log = random.Random(seed), HTTPConnection(server.url.removeprefix("http://")), []
    while time.time() < end:
        [number] = own.choices(range(len(QUESTIONS)), cum_weights=WEIGHTS)
        (route, asked), sent = QUESTIONS[number], time.time()
        if route in ("pairs", "matrix", "disambiguate"):
            connection.request("POST", f"/api/{route}", json.dumps(asked).encode())
        else:
            connection.request("GET", f"/api/{route}?{urlencode(asked, doseq=True)}")
        response = connection.getresponse()
        log.append((number, sent, time.time(), response.status, digest(response.read())))
        time.sleep(own.expovariate(1 / PAUSE))
    return log


def mebibytes():
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) // 1024


def python_answers(index, numbers):
    return {n: digest(json.dumps(python_answer(index, *QUESTIONS[n]))) for n in numbers}


with tempfile.TemporaryDirectory(dir=old.path.parent) as scratch:
    copy = shutil.copytree(old.path, Path(scratch, "warehouse"), copy_function=os.link)
    params = yaml.safe_load(Path(wordwalk.__file__).with_name("params.yaml").read_bytes())
    model = params["models"]["relatedness"]
    model["walk"] = model["walk"] | {"beta": model["walk"]["beta"] * 1.5}
    (changed := Path(scratch, "params.yaml")).write_text(yaml.safe_dump(params))
    command = [BIN / "wordwalk", "build", "--model", "relatedness", "--params", changed, "--warehouse", copy]
    start, end, build, published, memory = time.time(), np.inf, None, None, {}
    with served(copy) as server, ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client, seed) for seed in range(CLIENTS)]
        while (now := time.time()) < end:
            memory[int(now - start) // 20 * 20 + 20] = mebibytes()
            if build is None and now > start + REBUILD_AT:
                build = subprocess.Popen(command, stderr=subprocess.DEVNULL)
            if build and not published and build.poll() is not None:
                published, end = (copy / "manifest.json").stat().st_mtime, max(start + SECONDS, now + LEAST_AFTER)
            time.sleep(1)
        log = [entry for done in clients for entry in done.result()]
    assert build.returncode == 0
    before = python_answers(old, {number for number, sent, *_ in log if sent < published + 1})
    after = python_answers(wordwalk.open(copy), {number for number, _, answered, *_ in log if answered > published - 1})

wrong = [
    QUESTIONS[number]
    for number, sent, answered, _, answer in log
    if not (
        (sent < published + 1 and answer == before[number]) or (answered > published - 1 and answer == after[number])
    )
]
print_row("Requests", f"{len(log):,} in {end - start:.0f} s, by status {dict(Counter(entry[3] for entry in log))}")
print_row("Rebuild", f"from {REBUILD_AT} s to {published - start:.0f} s")
print_row("Answers that it changed", f"{np.mean([before[n] != after[n] for n in before.keys() & after.keys()]):.0%}")
print_row("Wrong answers, or old ones a second after it", len(wrong), str(wrong[:3])[:300])
print_row("Lines in the server's log", len(server.log))
print_row("MiB by second", ", ".join(f"{second}: {size}" for second, size in memory.items()))
