"""Spares the garbage collector's time where many objects are made to last."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """Searching a million new tuples for cycles, again and again, would take a third of the time of making them."""
    # A thread that finds it off must leave it alone, or it could turn it off for good just after another turned it on.
    if was_collecting := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
