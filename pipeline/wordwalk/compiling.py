"""How wordwalk's inner loops are compiled."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile once per machine, without the GIL, and with sums free to be vectorised."""
    compiled: Function = njit(nogil=True, cache=True, fastmath={"reassoc", "contract"})(function)
    return compiled
