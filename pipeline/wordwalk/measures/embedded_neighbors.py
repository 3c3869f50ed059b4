"""The words that an embedding proposes: those near some vectors, and those whose definitions fit a description."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordwalk.lexicon.tokens import Tokens
from wordwalk.measures.embedded_terms import EmbeddedTerms
from wordwalk.measures.familiarity import Familiarities
from wordwalk.measures.measure import Scores, Search
from wordwalk.measures.narrowing import starting_odds
from wordwalk.vectors.dense import Dense, leading
from wordwalk.vectors.priors import prior_weight
from wordwalk.warehouse.store import Store, as_numpy

# Twice as many words are proposed as are wanted, and this many more.
_SPARE = 60
# A sense's cosine is lowered by this times the logarithm of how much rarer it is than its word's commonest.
_RARE_SENSE = 0.045


class _Senses(NamedTuple):
    """The senses of the words that may be listed, word by word."""

    vectors: Dense
    rows: NDArray[np.intp]
    handicaps: Scores
    # For each word, where its senses start, and its place among all the words.
    starts: NDArray[np.intp]
    places: NDArray[np.intp]


class Proposer:
    """Its answers have a number for each of `tokens`, which are the words that may be listed."""

    def __init__(self, store: Store) -> None:
        self._store, self._embedded = store, store.shared(EmbeddedTerms)
        self._embedding = self._embedded.embedding
        self.tokens = as_numpy(store.database.arrow("select token from listed_tokens order by token")[0])
        self._priors = cache(lambda power: store.shared(Familiarities).priors(self.tokens, power))

    def best(self, closeness: Scores, search: Search, power: float) -> NDArray[np.intp]:
        """The places among `tokens` of those that come first in the order asked for. NaN is no closeness."""
        merits = np.nan_to_num(closeness * (prior_weight(*self._priors(power), *search.priors) if search.priors else 1))
        if search.pos:
            merits *= self._store.shared(Tokens).have(self.tokens, search.pos)
        places = leading(merits, _SPARE + 2 * search.k)
        return places[merits[places] > 0]

    def products(self, aim: Dense) -> Scores:
        rows, is_own = self._embedded.token_rows[self.tokens - self._store.shared(Tokens).first], self._is_own
        products = np.where(rows < 0, np.nan, (self._embedding.held[1] @ aim)[rows])
        products[is_own] = self._own_vectors @ aim
        return products

    @cached_property
    def _is_own(self) -> NDArray[np.bool_]:
        return self.tokens >= self._store.own_nodes.first

    @cached_property
    def _own_vectors(self) -> Dense:
        return self._embedded.of_tokens(self.tokens[self._is_own])

    def fits(self, description: str) -> Scores:
        """How close a description is to the best of each word's senses."""
        senses, fits = self._senses, np.full(len(self.tokens), np.nan)
        cosines = (senses.vectors @ self._embedding.of_definitions([description])[0])[senses.rows]
        fits[senses.places] = np.maximum.reduceat(cosines - senses.handicaps, senses.starts)
        return fits

    @cached_property
    def _senses(self) -> _Senses:
        table = self._store.read("senses", columns=["token", "synset", "count", "sense_number"]).sort_by("token")
        tokens, synsets, counts, numbers = map(as_numpy, table.columns)
        is_defined = (self._embedding.definitions.rows(synsets) >= 0) | (synsets >= self._store.own_nodes.first)
        held = is_defined & np.isin(tokens, self.tokens)
        words, starts, sizes = np.unique(tokens[held], return_index=True, return_counts=True)
        distinct, rows = np.unique(synsets[held], return_inverse=True)
        odds = np.log(starting_odds(counts[held], numbers[held]))
        handicaps = _RARE_SENSE * (np.maximum.reduceat(odds, starts).repeat(sizes) - odds)
        return _Senses(self._embedding.of_senses(distinct), rows, handicaps, starts, self.tokens.searchsorted(words))
