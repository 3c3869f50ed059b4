"""Runs jobs on an existing dask.distributed cluster. Workers return bytes, so they need no disk in common with us."""

import uuid
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from itertools import islice
from pathlib import Path
from typing import Any

from wordwalk.errors import UsageError, WarehouseError

try:
    import distributed
except ImportError:
    raise UsageError(
        "Walking on a cluster needs the extra. In wordwalk's checkout: pip install '.[cluster]'. "
        "Or leave out the scheduler, to walk on this machine."
    ) from None

_WAIT_SECONDS = 30
# Most of the client in `distributed` has no type annotations, which strict mypy would refuse to call.
_dask: Any = distributed


class _Shared(distributed.WorkerPlugin):
    """Carries a value to every worker, even a late one. As a task's input, it would draw all jobs to one worker."""

    def __init__(self, value: object) -> None:
        self.value = value


def make_shard(make: Callable[..., bytes], plugin: str, *arguments: object) -> bytes:
    return make(_dask.get_worker().plugins[plugin].value, *arguments)


def cluster_results(
    make: Callable[..., bytes], shared: object, jobs: Mapping[Path, tuple[Any, ...]], address: str
) -> Iterator[tuple[Path, bytes]]:
    try:
        client = _dask.Client(address, timeout=_WAIT_SECONDS / 3, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WarehouseError(f"No Dask scheduler answers at {address} ({error}). Start one, or leave it out.") from None
    plugin = f"wordwalk-{uuid.uuid4().hex}"
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
            client.register_plugin(_Shared(shared), name=plugin)
            waiting, running = iter(jobs), _dask.as_completed(loop=client.loop)
            paths: dict[str, Path] = {}
            while True:
                # Enough jobs are submitted to keep every thread busy, but not so many that finished shards pile up.
                for path in islice(waiting, max(2 * sum(client.nthreads().values()) + 2 - len(paths), 0)):
                    future = client.submit(make_shard, make, plugin, *jobs[path], pure=False)
                    paths[future.key] = path
                    running.add(future)
                if not paths:
                    break
                future = next(running)
                yield paths.pop(future.key), future.result()
                future.release()
            client.unregister_worker_plugin(plugin)
        except (OSError, CancelledError, ImportError, distributed.KilledWorker) as error:
            raise WarehouseError(
                f"The cluster at {address} did not finish ({error}). Start workers that have this version "
                "of wordwalk installed, then run the build again; it resumes."
            ) from None
