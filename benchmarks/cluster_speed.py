"""Walks on a loopback cluster of one worker and of two, and the costs that no worker shares."""

import pickle
import tempfile
from pathlib import Path

from distributed import LocalCluster

import wordwalk
from harness import arguments, print_row, seconds
from wordwalk.graph.matrix import load_graph
from wordwalk.params import load_params
from wordwalk.scheduling import write_shards
from wordwalk.walk.plan import plan_walks
from wordwalk.walk.shards import walk_shard
from wordwalk.walk.walker import Walker
from wordwalk.warehouse.layout import SHARD_SIZE

SHARDS = 16


def walk_seconds(address):
    with tempfile.TemporaryDirectory() as folder:
        firsts = range(0, SHARDS * SHARD_SIZE, SHARD_SIZE)
        jobs = {Path(folder, str(first)): (landings[first : first + SHARD_SIZE], first, "") for first in firsts}
        return seconds(lambda: write_shards("Walking", walk_shard, walker, jobs, address))


if __name__ == "__main__":
    store = wordwalk.open(arguments(__doc__).warehouse).store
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
