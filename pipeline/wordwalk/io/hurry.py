"""Lets a server's event loop try a question itself, and hand it to a thread if it proves to be no mere look-up."""

from collections.abc import Callable
from contextvars import ContextVar

_IS_HURRIED = ContextVar("is_hurried", default=False)


class _WouldWait(BaseException):
    """It is no Exception, so that nothing on its way takes it for a failure."""


def may_wait() -> None:
    """Call this before work that may take more than a few milliseconds."""
    if _IS_HURRIED.get():
        raise _WouldWait


def in_a_hurry[Result](job: Callable[[], Result]) -> Result | None:
    """The job's result, or None if it came to work that may wait. It can then be run again in the usual way."""
    token = _IS_HURRIED.set(True)
    try:
        return job()
    except _WouldWait:
        return None
    finally:
        _IS_HURRIED.reset(token)
