"""Progress and notes, on standard error."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_FOLLOWED: ContextVar[tqdm[NoReturn] | None] = ContextVar("followed", default=None)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def progress_bar(label: str, unit: str, total: int | None = None, done: int = 0) -> tqdm[NoReturn]:
    """A bar with the time left. Quick jobs show none, and a log gets a line now and then."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(desc=label, unit=f" {unit}", total=total, initial=done, delay=1, mininterval=interval, smoothing=0.1)


@contextmanager
def following(bar: tqdm[NoReturn], steps: int) -> Iterator[None]:
    """Let nested code move the bar by calling `advance`. Whatever it reports, the bar ends `steps` further on."""
    goal, token = bar.n + steps, _FOLLOWED.set(bar)
    try:
        yield
    finally:
        _FOLLOWED.reset(token)
    bar.update(goal - bar.n)


def advance(steps: int) -> None:
    if (bar := _FOLLOWED.get()) is not None:
        bar.update(steps)


def printable(text: str) -> str:
    """Text that cannot break a row or steer the terminal."""
    return _CONTROL.sub(" ", text)
