"""Spreads shards over Dask's threads or a cluster, and renames each into place as it arrives."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import dask.threaded
from dask.system import CPU_COUNT

from wordwalk.io.files import replacing
from wordwalk.io.progress import progress_bar

type Make = Callable[..., bytes]
type Jobs = Mapping[Path, tuple[Any, ...]]


def write_shards(label: str, make: Make, shared: object, jobs: Jobs, scheduler: str | None = None) -> None:
    """Write `make(shared, *arguments)` to each path that an earlier attempt has not written."""
    missing = {path: arguments for path, arguments in jobs.items() if not path.exists()}
    with progress_bar(label, "shards", len(jobs), len(jobs) - len(missing)) as bar:

        def save(path: Path, content: bytes) -> None:
            with replacing(path) as draft:
                draft.write_bytes(content)
            bar.update()

        if scheduler and missing:
            from wordwalk.build.cluster import cluster_results

            for path, content in cluster_results(make, shared, missing, scheduler):
                save(path, content)
        else:
            tasks = {path.name: (lambda path: save(path, make(shared, *missing[path])), path) for path in missing}
            dask.threaded.get(tasks, list(tasks), num_workers=CPU_COUNT)
