"""Times `wordwalk build --model paper` from nothing, beside the published loop on the same cores."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import wordwalk
from harness import BIN, print_row, random_words, run_measured, seconds
from reference import model_matrix, point_starts, published_walk

WALKS_EACH = 12


def loop_seconds(warehouse, seed):
    """The published loop's time for one walk."""
    index = wordwalk.open(warehouse)
    transitions = model_matrix(index, "paper")
    nodes = [index.session.terms.read(word).nodes[0] for word in random_words(index, WALKS_EACH, "word", seed)]
    starts = point_starts(transitions.shape[0], nodes).T.copy()
    return seconds(lambda: [published_walk(transitions, start) for start in starts]) / WALKS_EACH


if __name__ == "__main__":
    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        taken, memory = run_measured(BIN / "wordwalk", "build", "--model", "paper", "--warehouse", folder)
        size = sum(file.stat().st_size for file in Path(folder).rglob("*"))
        with ProcessPoolExecutor(cores) as pool:
            each = sum(pool.map(loop_seconds, [folder] * cores, range(cores))) / cores
        [(words,)] = wordwalk.open(folder).session.store.database.rows("select count(*) from nodes where kind = 'word'")
    loop = each * words / cores
    print_row("Published loop", f"{each * 1000:.0f} ms a walk; {loop / 3600:.1f} h for {words:,} on {cores} cores")
    print_row("wordwalk", f"{taken:.0f} s, {memory:,.0f} MiB at peak, {size / 1e6:.0f} MB on disk")
    print_row("Ratio", f"{loop / taken:.0f}")
