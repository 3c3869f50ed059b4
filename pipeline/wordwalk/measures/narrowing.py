"""Lets the words of a phrase narrow each other's senses: the array form of the macro `narrowed_starts`."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordwalk.lexicon.reading import Reading
from wordwalk.measures.measure import Places, Scores
from wordwalk.warehouse.store import Store, as_numpy

# So many of a word's senses compete.
SENSES_TRIED = 8
# A sense's odds are multiplied by its mean cosine with the other words, plus the floor, to this power.
_FLOOR, _POWER = 0.003, 2
# A sense whose chance gains this much takes over its word's share, as far as it has closed the gap to certainty.
_LEAST_GAIN = 0.3


def starting_odds(count: Any, sense_number: Any) -> Any:
    """A word's own walk starts at its senses by about these odds."""
    return ((count + 1) / sense_number) ** 0.5


def supported_odds(odds: Scores, mean_cosines: Scores) -> Scores:
    return odds * (_FLOOR + mean_cosines) ** _POWER


def all_pairs(first_sizes: Places, second_sizes: Places) -> tuple[Places, Places, Places]:
    """For pairs of runs with these sizes, every pair of their members: the runs' number, and a place in each run."""
    counts = first_sizes * second_sizes
    run = np.arange(len(counts)).repeat(counts)
    return run, *np.divmod(np.arange(len(run)) - (counts.cumsum() - counts)[run], second_sizes[run])


class Narrower:
    def __init__(self, store: Store) -> None:
        table = store.read("senses", columns=["word", "synset", "sense_number", "count"])
        self._words, self._synsets, self._numbers, self._counts = map(as_numpy, table.columns)

    def narrowed(
        self, phrases: Sequence[Reading], cosines: Callable[[NDArray[np.integer], NDArray[np.integer]], Scores]
    ) -> list[Reading]:
        """Each phrase, with a part of each word's share moved to the sense that the other words favour."""
        sizes = np.array([len(phrase.nodes) for phrase in phrases])
        nodes = np.fromiter(chain.from_iterable(phrase.nodes for phrase in phrases), self._words.dtype)
        shares = np.fromiter(chain.from_iterable(phrase.shares for phrase in phrases), float)
        phrase_of, starts = np.arange(len(sizes)).repeat(sizes), sizes.cumsum() - sizes
        firsts = self._words.searchsorted(nodes)
        tried = np.minimum(self._words.searchsorted(nodes, "right") - firsts, SENSES_TRIED)
        tried[(tried < 2) | (shares == 1)] = 0
        if not tried.any():
            return [phrase._replace(key="") for phrase in phrases]
        owner, place, _ = all_pairs(tried, np.ones_like(tried))
        rows = firsts[owner] + place
        sense, _, other = all_pairs(np.ones_like(owner), sizes[phrase_of[owner]])
        other += starts[phrase_of[owner[sense]]]
        sense, other = sense[other != owner[sense]], other[other != owner[sense]]
        support = np.bincount(sense, cosines(self._synsets[rows[sense]], nodes[other]).clip(0) * shares[other])

        before = starting_odds(self._counts[rows], self._numbers[rows])
        after = supported_odds(before, support / (1 - shares[owner]))
        before, after = (odds / np.bincount(owner, odds)[owner] for odds in (before, after))
        rounded, openings = after.round(9), (tried.cumsum() - tried)[tried > 0]
        best = np.flatnonzero(rounded == np.maximum.reduceat(rounded, openings).repeat(tried[tried > 0]))
        best = best[best.searchsorted(openings)]
        best = best[after[best] - before[best] >= _LEAST_GAIN]

        moved = shares[owner[best]] * (after[best] - before[best]) / (1 - before[best])
        shares[owner[best]] -= moved
        order = np.argsort(owners := np.concatenate([phrase_of, phrase_of[owner[best]]]), kind="stable")
        all_nodes = np.concatenate([nodes, self._synsets[rows[best]]])[order].tolist()
        all_shares, ends = np.concatenate([shares, moved])[order].tolist(), np.bincount(owners).cumsum().tolist()
        # The empty key says that a phrase has been narrowed.
        return [
            Reading(phrase.term, "", tuple(all_nodes[first:end]), phrase.names, tuple(all_shares[first:end]))
            for phrase, first, end in zip(phrases, [0, *ends], ends, strict=False)
        ]
