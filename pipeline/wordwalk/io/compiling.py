"""How wordwalk's inner loops are compiled."""

from collections.abc import Callable
from functools import partial
from typing import Any

from numba import njit


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile once per machine, without the GIL, and with sums free to be vectorised."""
    compiler = partial(njit, nogil=True, fastmath={"reassoc", "contract"})
    try:
        compiled: Function = compiler(cache=True)(function)
    except RuntimeError:
        # numba can write neither beside this file nor in the home folder, so each process compiles for itself.
        # A cache in the shared temporary folder would let another user plant code in it.
        compiled = compiler()(function)
    return compiled
