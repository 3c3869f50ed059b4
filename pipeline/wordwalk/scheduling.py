"""Spreads shards over Dask's threads or a cluster, and renames each into place as it arrives."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import dask.threaded
from dask.system import CPU_COUNT

from wordwalk.errors import WarehouseError
from wordwalk.files import replacing
from wordwalk.progress import progress_bar

Make = Callable[..., bytes]
Jobs = Mapping[Path, tuple[Any, ...]]
Save = Callable[[Path, bytes], None]
WAIT_SECONDS = 30


def write_shards(label: str, make: Make, shared: object, jobs: Jobs, scheduler: str | None = None) -> None:
    """Write `make(shared, *arguments)` to each path that an earlier attempt has not written."""
    missing = {path: arguments for path, arguments in jobs.items() if not path.exists()}
    with progress_bar(label, "shards", len(jobs), len(jobs) - len(missing)) as bar:

        def save(path: Path, content: bytes) -> None:
            with replacing(path) as draft:
                draft.write_bytes(content)
            bar.update()

        if scheduler and missing:
            _on_cluster(make, shared, missing, save, scheduler)
        else:
            tasks = {path.name: (lambda path: save(path, make(shared, *missing[path])), path) for path in missing}
            dask.threaded.get(tasks, list(tasks), num_workers=CPU_COUNT)


def _on_cluster(make: Make, shared: object, jobs: Jobs, save: Save, address: str) -> None:
    """Workers return bytes, so they need no disk in common with the warehouse."""
    import pickle
    from concurrent.futures import CancelledError

    import distributed

    dask_cluster: Any = distributed
    try:
        client = dask_cluster.Client(address, timeout=WAIT_SECONDS / 3, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WarehouseError(f"No Dask scheduler answers at {address} ({error}). Start one, or leave it out.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
            # A task rather than scattered data, so that the scheduler can make it again for a lost worker.
            with dask.config.set({"distributed.admin.large-graph-warning-threshold": "10GB"}):
                sent = client.submit(pickle.loads, pickle.dumps(shared), pure=False)
            waiting = iter(jobs)
            paths: dict[str, Path] = {}
            running = dask_cluster.as_completed(loop=client.loop)

            def top_up() -> None:
                """Enough to keep every thread busy, but not so many that finished shards pile up."""
                for path in islice(waiting, max(2 * sum(client.nthreads().values()) + 2 - len(paths), 0)):
                    future = client.submit(make, sent, *jobs[path], pure=False)
                    paths[future.key] = path
                    running.add(future)

            top_up()
            for future in running:
                save(paths.pop(future.key), future.result())
                future.release()
                top_up()
        except (TimeoutError, CancelledError, ImportError, distributed.KilledWorker) as error:
            raise WarehouseError(
                f"The cluster at {address} did not finish ({error}). Start workers that have this version "
                "of wordwalk installed, then run the build again; it resumes."
            ) from None
