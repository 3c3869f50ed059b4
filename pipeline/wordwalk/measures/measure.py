"""What every family of measures provides: its rows of the table of measures, and a scorer for each."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import NoScore, UsageError
from wordwalk.explaining.evidence import Evidence
from wordwalk.io.database import literal
from wordwalk.io.progress import advance
from wordwalk.lexicon.reading import Reading
from wordwalk.vectors.dense import Dense
from wordwalk.vectors.priors import Priors
from wordwalk.warehouse.store import Store

if TYPE_CHECKING:
    from scipy import sparse

DEFAULT_MEASURE, BLEND = "relatedness", "blend"
# Scores are rounded to this many places, so that the order of a sum never shows. The macro `rounded` does the same.
SCORE_PLACES = 9
TILE_PAIRS = 50_000
MODEL_HELP = "The model under a published measure (paper), or under blend: relatedness or similarity."
# The floor of a geometric mean keeps one zero from deciding.
_FLOOR = 0.005
type Places = NDArray[np.int64]
type Scores = NDArray[np.float64]
type Settings = Mapping[str, float | str]


def rounded(score: float) -> float:
    """Python's own `round` would differ from DuckDB's and numpy's in the last place."""
    return round(score * 10.0**SCORE_PLACES) / 10.0**SCORE_PLACES


def geometric_mean(scores: Scores, shares: Sequence[float]) -> Scores:
    mean: Scores = np.exp(np.array(shares) @ np.log(scores.clip(0) + _FLOOR) / sum(shares)) - _FLOOR
    return mean


@dataclass(frozen=True)
class Option:
    default: float | str
    # What the shell's help says of it.
    help: str
    # The range of a number. An option without one takes a name.
    bounds: tuple[float, float] | None = None
    # The names to choose from, unless any will do.
    choices: tuple[str, ...] | None = None
    # Whether any value but the default is the path of a file, which a server must not open for a caller.
    names_file: bool = False


@dataclass(frozen=True)
class Measure:
    name: str
    range: str
    description: str
    # The part of the warehouse that it needs, under its default options.
    part: str
    scorer: Callable[[Store, Measure, Settings], Scorer] = field(repr=False)
    # The folder of its family's SQL, within sql/, and the call that scores a table `_pairs`, which may name options.
    sql: str | Path = field(repr=False)
    formula: str = field(repr=False)
    options: Mapping[str, Option] = field(default_factory=dict)
    directional: bool = False
    # Why two known terms may still have no score.
    gap: str = ""
    # A word that scores no more than this is no neighbour.
    nothing_shared: float = 0
    # The model that a measure is the cosine of, if it is one.
    model: str | None = None
    # Whether it can walk on the spot and score whole vectors, and whether it reads terms as WordNet's words.
    has_exact: bool = False
    reads_lexicon: bool = True
    # Whether its neighbours are the words that a term brings to mind, rather than those that can replace it.
    is_association: bool = False
    # Whether each score comes with the name of the source that gave it.
    has_sources: bool = False
    # The values of `$names` in its SQL templates, and the conditions on its options with the error for each.
    sql_values: Mapping[str, str] = field(default_factory=dict, repr=False)
    sql_checks: Mapping[str, str] = field(default_factory=dict, repr=False)

    @property
    def sql_names(self) -> dict[str, str]:
        """The macro that each template makes. A model or a blend of models is named without `_similarity`."""
        names = {f"MEASURE_{kind}": f"{self.name}_{kind}" for kind in ("similarity", "pairs", "scores", "ranked")}
        return names | ({"MEASURE_similarity": self.name} if self.model or self.has_sources else {})

    def as_json(self) -> dict[str, Any]:
        about = {"name": self.name, "range": self.range, "directional": self.directional}
        return about | {"options": [f"--{name}" for name in self.options], "description": self.description}

    def call(self, settings: Settings) -> str:
        """The formula, with values in place of the options that it names."""
        values = {name: literal(value) for name, value in settings.items()}
        return re.sub(r"'[^']*'|\w+", lambda found: values.get(found[0], found[0]), self.formula)

    def settings(self, given: Mapping[str, object]) -> dict[str, float | str]:
        """The value of each of its options."""
        settings: dict[str, float | str] = {}
        for name, option in self.options.items():
            value = given.get(name, option.default)
            if option.bounds is None:
                settings[name] = str(value)
            elif (
                isinstance(value, Real)
                and not isinstance(value, bool)
                and option.bounds[0] <= float(value) <= option.bounds[1]
            ):
                settings[name] = float(value)
            else:
                low, high = option.bounds
                raise UsageError(f"For {self.name}, {name} must be from {low:g} to {high:g}, not {value}.")
            if option.choices is not None and settings[name] not in option.choices:
                remedy = f"one of: {', '.join(option.choices)}" if option.choices else f"one. Run `wordwalk {name} add`"
                raise UsageError(f"For {self.name}, --{name} must name {remedy}.")
        return settings


class Candidates(NamedTuple):
    """Words that may be close to some terms, with a row of scores for each term."""

    # -1 stands for a word outside WordNet.
    tokens: NDArray[np.integer]
    scores: Scores
    # Without these, each is its token's word.
    words: Sequence[str] | None = None
    # What the familiar order multiplies by each word's weight, if the scorer knows better than its scores.
    closeness: Scores | None = None


class Search(NamedTuple):
    """What a scorer that does not score every word may go by."""

    # How each term counts in the search: 1 if it draws, -1 if it repels, and 0 if it is only to be scored.
    pulls: Sequence[int]
    k: int
    pos: str | None
    # In the familiar order, the priors of the query.
    priors: Priors | None


class Scorer(ABC):
    """One measure with its options set. It is given only terms that it does not refuse.

    A family must say which terms it refuses, and score pairs. Every other answer follows from those two, and a family
    overrides it where it has a quicker way or more to tell.
    """

    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        self.store, self.measure, self.settings = store, measure, settings

    @abstractmethod
    def refusal(self, reading: Reading) -> NoScore | None:
        """Why a term cannot be scored with any other, if it cannot."""

    @abstractmethod
    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        """The score of each pair of places in `readings`, or NaN for the measure's gap. No pair occurs twice."""

    def holds(self, reading: Reading) -> bool:
        """Whether a term is scored from what is stored. Unlike `refusal`, it must be quick for every word."""
        return self.refusal(reading) is None

    def score(self, first: Reading, second: Reading) -> float:
        [score] = self.scores([first, second], np.array([0]), np.array([1]))
        if np.isnan(score):
            raise NoScore(self.measure.gap)
        return float(score)

    def matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> Scores:
        firsts, seconds = np.divmod(np.arange(len(rows) * len(columns)), len(columns))
        return self.scores([*rows, *columns], firsts, seconds + len(rows)).reshape(len(rows), len(columns))

    def sources(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> list[str | None]:
        """For a measure with several sources, which of them answers for each pair."""
        return [None] * len(firsts)

    def source(self, first: Reading, second: Reading) -> str | None:
        return self.sources([first, second], np.array([0]), np.array([1]))[0]

    def explain(self, terms: Sequence[Reading], into: Evidence) -> None:  # noqa: B027
        """Fill those sections of an explanation that apply."""

    def stored_neighbors(self, reading: Reading, familiar: bool) -> tuple[Candidates, float] | None:
        """A term's stored list, if it has one, and how many of the first words of that order it is sure to hold."""
        return None

    def candidates(self, terms: Sequence[Reading], search: Search) -> Candidates:
        """The words among which the closest are."""
        words = self.listed_words()
        return Candidates(np.array([word.nodes[0] for word in words], int), self.among(terms, words))

    def among(self, terms: Sequence[Reading], words: Sequence[Reading]) -> Scores:
        """As `matrix`, for a few terms and many words, which may be asked about again."""
        return Scorer.matrix(self, terms, words)

    def listed_words(self) -> list[Reading]:
        """Every word that may be listed, and that this scorer holds."""
        listed = self.store.database.rows("from listed_tokens order by token")
        return list(filter(self.holds, (Reading.of_node(token, word) for token, word in listed)))

    def in_stored_order(self, readings: list[Reading]) -> list[Reading]:
        """Terms in the order that takes the fewest reads."""
        return readings

    def unit_vectors(self, readings: Sequence[Reading]) -> sparse.csr_array:
        """A row for each term, such that the product of two is their score."""
        raise UsageError(
            f"{self.measure.name} is no cosine of two vectors. Use relatedness, similarity or cosine, "
            "or give blend --dimensions."
        )

    def dense_vectors(self, readings: Sequence[Reading], dimensions: int) -> Dense:
        """A row of length 1 for each term, such that the products of rows rank pairs nearly as the scores do."""
        raise UsageError(f"{self.measure.name} has no dense vectors. Use relatedness, similarity or blend.")

    def scores_in_sql(self, call: str, firsts: Places, seconds: Places, **tables: pa.Table) -> Scores:
        """The score that `call` gives each pair, which it finds in `_pairs`. NaN where it gives none."""
        pairs = pa.table(
            {"id1": firsts.astype(np.int32), "id2": seconds.astype(np.int32), "place": np.arange(len(firsts))}
        )
        query = f"select rounded(score) from _pairs left join {call} using (id1, id2) order by place"
        scores: Scores = self.store.database.arrow(query, _pairs=pairs, **tables)[0].to_numpy()
        advance(len(scores))
        return scores

    def tiled_scores(
        self,
        firsts: Places,
        seconds: Places,
        size: int = TILE_PAIRS,
        tables_for: Callable[[Places], Mapping[str, pa.Table]] = lambda ids: {},
    ) -> Scores:
        """Run the formula a tile at a time, so that memory stays bounded. `tables_for` gives its other tables."""
        scores, call = np.empty(len(firsts)), self.measure.call(self.settings)
        for start in range(0, len(firsts), size):
            sides = firsts[start : start + size], seconds[start : start + size]
            scores[start : start + size] = self.scores_in_sql(call, *sides, **tables_for(np.concatenate(sides)))
        return scores
