"""What the benchmarks share: timing, peak memory, rated sets and printing."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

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


def random_words(index, count, kind="token", seed=0):
    query = "select name from nodes where kind = ? order by hash(node, ?) limit ?"
    return [name for (name,) in index.session.store.database.rows(query, [kind, seed, count])]


def print_row(*cells):
    """A row of a Markdown table."""
    print(
        "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |",
        flush=True,
    )
