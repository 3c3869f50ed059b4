"""The server's rates beside an empty route of FastAPI, and beside Python's batches. It needs wrk."""

import json
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import wordwalk
from harness import arguments, print_row, random_words, seconds, served

given = arguments(__doc__, only="The name of one section")
index, scratch, draw = wordwalk.open(given.warehouse), tempfile.TemporaryDirectory(), random.Random(0)
BY_USE = "select word, pow(10, zipf) from tokens join frequencies using (token) order by zipf desc, word"
WORDS, USES = zip(*index.session.store.database.rows(BY_USE), strict=True)
COMMON, EVERY = WORDS[:2000], random_words(index, 200_000)
EMPTY = """
import sys, fastapi, uvicorn
app = fastapi.FastAPI()
@app.get("/async")
async def in_the_loop(): return {}
@app.get("/def")
def in_a_thread(): return {}
uvicorn.run(app, port=int(sys.argv[1]), log_level="warning", access_log=False, proxy_headers=False, server_header=False)
"""
SCRIPT = """
local requests, place = {}, 0
function init(arguments) for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end end
function request() place = place % #requests + 1; return requests[place] end
"""


def rate(url, paths, duration=3):
    """Requests a second over 32 connections, which ask for the paths in turn."""
    (script := Path(scratch.name, "paths.lua")).write_text(SCRIPT)
    (listed := Path(scratch.name, "paths.txt")).write_text("\n".join(paths))
    report = subprocess.check_output(["wrk", "-t1", "-c32", f"-d{duration}", "-s", script, url, listed], text=True)
    assert "Non-2xx" not in report and "Socket errors" not in report, report
    return float(re.search(r"Requests/sec: +([\d.]+)", report)[1])


def scores(pairs):
    return [f"/api/score?{urlencode({'a': a, 'b': b})}" for a, b in pairs]


def neighbors(words):
    return [f"/api/neighbors?{urlencode({'word': word})}" for word in words]


def pairs_of(words, count):
    return list(zip(draw.choices(words, k=count), draw.choices(words, k=count), strict=True))


def fetched(url, path, body=None):
    connection = HTTPConnection(url.removeprefix("http://"))
    connection.request("POST" if body else "GET", path, body)
    response = connection.getresponse()
    assert response.status == 200
    return response.read()


def look_ups(url):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, "-c", EMPTY, str(port)]) as empty:
        try:
            # This opens every file, and fills the caches as a few minutes of traffic would.
            rate(url, scores(pairs_of(EVERY, 20_000)) + scores(pairs_of(COMMON, 20_000)), 8)
            rate(url, neighbors(draw.choices(WORDS, USES, k=200_000)), 8)
            print_row("Requests", "A second", "Against an empty `async def` route", "Against an empty `def` route")
            for name, paths in {
                "`/api/score`, new pairs of any words": lambda: scores(pairs_of(EVERY, 50_000)),
                "`/api/score`, new pairs of 2,000 words": lambda: scores(pairs_of(COMMON, 100_000)),
                "`/api/neighbors`, words as often as people use them": lambda: neighbors(
                    draw.choices(WORDS, USES, k=100_000)
                ),
                "`/api/neighbors`, any words": lambda: neighbors(draw.sample(EVERY, 50_000)),
            }.items():
                rate(url, paths(), 2)
                ours = rate(url, paths())
                peers = [rate(f"http://127.0.0.1:{port}", [path], 2) for path in ("/async", "/def")]
                print_row(name, f"{ours:,.0f}", *(f"{ours / peer:.2f} of {peer:,.0f}" for peer in peers))
        finally:
            empty.terminate()


def batches(url):
    print_row("`/api/pairs`", "Pairs a second", "Against Python")
    for count, words in ((1000, COMMON), (10_000, COMMON), (100_000, COMMON), (10_000, EVERY)):
        times = []
        for _ in range(8):
            body = json.dumps({"pairs": (pairs := pairs_of(words, count))}).encode()
            times.append((seconds(lambda: fetched(url, "/api/pairs", body)), seconds(lambda: index.score_pairs(pairs))))  # noqa: B023
        ours, python = (statistics.median(side[1:]) for side in zip(*times, strict=True))
        print_row(
            f"{count:,} pairs of {len(words):,} words",
            f"{count / ours:,.0f}",
            f"{python / ours:.2f} of {count / python:,.0f}",
        )


def beside_heavy_calls(url):
    heavy = {
        "pairs": {"pairs": pairs_of(EVERY, 100_000)},
        "matrix": {"words": COMMON[:1000]},
        "disambiguate": {"text": " ".join(draw.choices(WORDS, USES, k=20_000))},
    }
    print_row("A new score, beside", "Median", "Worst")
    for route, body in heavy.items():
        call = threading.Thread(target=fetched, args=[url, f"/api/{route}", json.dumps(body).encode()])
        call.start()
        waits = []
        while call.is_alive():
            waits.append(seconds(lambda: fetched(url, *scores(pairs_of(COMMON, 1)))))
            time.sleep(0.01)
        print_row(f"`/api/{route}`", *(f"{1000 * wait:.0f} ms" for wait in (statistics.median(waits), max(waits))))


with served(index.path) as server:
    for section in (look_ups, batches, beside_heavy_calls):
        if given.only in (None, Path(section.__name__)):
            section(server.url)
