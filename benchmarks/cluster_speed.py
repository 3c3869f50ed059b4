"""Walks on a loopback cluster of one worker and of two, and the costs that no worker shares."""

import pickle
import tempfile
from pathlib import Path

from distributed import LocalCluster

import wordwalk
from harness import arguments, print_row, seconds
from wordwalk.build.scheduling import write_shards
from wordwalk.build.walks import walk_shard
from wordwalk.params import load_params
from wordwalk.vectors.shards import SHARD_SIZE
from wordwalk.walk.graph import load_graph
from wordwalk.walk.walker import Walker, plan_walks

SHARDS = 16


def walk_seconds(address):
    with tempfile.TemporaryDirectory() as folder:
        firsts = range(0, SHARDS * SHARD_SIZE, SHARD_SIZE)
        spans = [range(first, first + SHARD_SIZE) for first in firsts]
        jobs = {Path(folder, str(span.start)): (landings[span.start : span.stop], span, "") for span in spans}
        return seconds(lambda: write_shards("Walking", walk_shard, walker, jobs, address))


if __name__ == "__main__":
    store = wordwalk.open(arguments(__doc__).warehouse).session.store
    folders = store.folder("lexicon"), store.folder("graph-paper")
    walker = Walker(load_graph(*folders), load_params().model("paper").walk, bulk=True, exact=False)
    landings = plan_walks(*folders, walker, None).landings
    print_row("Workers", f"Seconds for {SHARDS} of the {-(-landings.shape[0] // SHARD_SIZE)} shards of `paper`")
    for workers in (1, 2):
        with LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster:
            print_row(workers, f"{walk_seconds(cluster.scheduler_address):.1f}")
    print_row("Sent to each worker", f"{len(pickle.dumps(walker)) / 1e6:.0f} MB")
