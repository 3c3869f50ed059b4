"""Spreads shards over Dask's threads, and renames each into place as it arrives."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import dask.threaded
from dask.system import CPU_COUNT

from wordwalk.files import replacing
from wordwalk.progress import progress_bar


def write_shards(label: str, make: Callable[..., bytes], shared: object, jobs: Mapping[Path, tuple[Any, ...]]) -> None:
    """Write `make(shared, *arguments)` to each path that an earlier attempt has not written."""
    missing = {path: arguments for path, arguments in jobs.items() if not path.exists()}
    with progress_bar(label, "shards", len(jobs), len(jobs) - len(missing)) as bar:

        def write(path: Path) -> None:
            content = make(shared, *missing[path])
            with replacing(path) as draft:
                draft.write_bytes(content)
            bar.update()

        tasks = {path.name: (write, path) for path in missing}
        dask.threaded.get(tasks, list(tasks), num_workers=CPU_COUNT)
