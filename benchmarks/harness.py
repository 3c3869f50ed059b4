"""What the benchmarks share: timing, peak memory, rated sets and printing."""

import argparse
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import wordwalk

BIN = Path(sys.executable).parent


def arguments(description, **paths):
    """The command line: --warehouse, and a path for each keyword, whose value is its help."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--warehouse", type=Path, default=Path("warehouse"))
    for name, text in paths.items():
        parser.add_argument(f"--{name}", type=Path, help=text)
    return parser.parse_args()


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def run_measured(*command):
    """The seconds and the peak MiB of a command. GNU time starts it, or our own memory would count."""
    start = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *map(os.fspath, command)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024


@contextmanager
def served(warehouse, *options):
    """`wordwalk serve` on a free port of loopback. The process has its `greeting`, its `url` and its later `log`."""
    command = [BIN / "wordwalk", "serve", "--port", "0", "--warehouse", warehouse, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = server.stderr.readline()
            found = re.search(r"http://127.0.0.1:\d+", line)
            assert found, line + server.stderr.read()
            server.greeting, server.url, server.log = line, found[0], []
            threading.Thread(target=server.log.extend, args=[server.stderr], daemon=True).start()
            yield server
        finally:
            server.terminate()
            server.wait()


def random_words(index, count, kind="token", seed=0):
    query = "select name from nodes where kind = ? order by hash(node, ?) limit ?"
    return [name for (name,) in index.session.store.database.rows(query, [kind, seed, count])]


def print_row(*cells):
    """A row of a Markdown table."""
    print(
        "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |",
        flush=True,
    )


def _look_ups(warehouse, words):
    index = wordwalk.open(warehouse)
    index.score("entity", "thing"), index.neighbors("entity")
    return [
        seconds(lambda: [index.score(a, b) for a, b in zip(words[::2], words[1::2], strict=True)]),
        seconds(lambda: [index.neighbors(word) for word in words]),
        run_measured(BIN / "wordwalk", "score", "furnace", "stove", "--warehouse", warehouse)[0],
        run_measured(BIN / "wordwalk", "neighbors", "happy", "--warehouse", warehouse)[0],
    ]


def print_look_ups(changed, original):
    """How long English look-ups take in a changed copy of an index, as a share of their time in the original."""
    words = random_words(original, 1000)
    ratios = [np.divide(_look_ups(changed, words), _look_ups(original.path, words)) for _ in range(7)]
    jobs = ("`score` loop", "`neighbors` loop", "new process, `score`", "new process, `neighbors`")
    medians = zip(jobs, np.median(ratios, axis=0), strict=True)
    print_row("Time against none", "; ".join(f"{job} {ratio:.2f}" for job, ratio in medians))
