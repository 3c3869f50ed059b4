"""Progress and notes, on standard error."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def progress_bar(label: str, unit: str, total: int | None = None, done: int = 0) -> tqdm[NoReturn]:
    """A bar with the time left. Quick jobs show none, and a log gets a line now and then."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(desc=label, unit=f" {unit}", total=total, initial=done, delay=1, mininterval=interval, smoothing=0.1)
