"""The errors that wordwalk raises. Each message names a remedy."""

from collections.abc import Callable
from functools import cached_property


class WordwalkError(Exception):
    """The base of every error that is not a bug."""


class UsageError(WordwalkError, ValueError):
    """An option or argument is out of range, or does not apply."""


class InputError(WordwalkError):
    """A file that the user supplied cannot be read as what it should be."""


class WarehouseError(WordwalkError):
    """The warehouse is missing, damaged, busy, or lacks what was asked for."""


class Unavailable(WarehouseError):
    """The fault lies with the warehouse's files or with the machine, and not with the question."""


class NoScore(WordwalkError):
    """The measure has no value for these terms. `reason` is what a batch shows in its place."""

    def __init__(self, reason: str, remedy: str = "") -> None:
        super().__init__(reason, remedy)
        self.reason = reason
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.reason}. {self.remedy}".strip()


class UnknownWord(NoScore):
    """A term is not in the lexicon."""

    # This is called only on demand, so that a loop that skips unknown words does not pay for it.
    suggest: Callable[[], list[str]] = list

    @cached_property
    def suggestions(self) -> list[str]:
        """Words that are spelled nearly the same."""
        return self.suggest()

    def __str__(self) -> str:
        remedy = f"Did you mean {', '.join(self.suggestions)}?" if self.suggestions else "Check its spelling."
        return f"{self.reason}. {self.remedy or remedy}"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self.args, {"suggestions": self.suggestions}


class NotIndexed(NoScore):
    """A term is in WordNet, but outside the vocabulary that was walked."""
