"""Weighs neighbours by how well people know them: the array form of the macro `familiar_weight`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordwalk.lexicon.english import DESCRIBED_POS
from wordwalk.lexicon.reading import Reading
from wordwalk.lexicon.tokens import Tokens, lemma_of
from wordwalk.measures.measure import Measure, Scores
from wordwalk.vectors.priors import THESAURUS_POWER, Priors, prior_weight, query_priors
from wordwalk.warehouse.snapshot import USAGE
from wordwalk.warehouse.store import Store, as_numpy

# A description is of one word, so the very commonest words, which are close to everything, get no more than this.
_DESCRIBED_CEILING = 6
# A thesaurus lists the best-known synonym as if it were this familiar.
_SYNONYM_FAMILIARITY = 10
# People seldom answer a word with its own derivative, and often with its opposite.
_KIN, _ANTONYM = 0.6, 1.4
# A word counts this much if it lacks the part of speech that a description opens like.
_OTHER_POS = 0.5


def familiarity_power(measure: Measure) -> float:
    return 1 if measure.is_association else THESAURUS_POWER


class Familiarities:
    def __init__(self, store: Store) -> None:
        self.tokens, self.slurs_for = store.shared(Tokens), store.table("slurs_for", "node", USAGE)
        columns = map(as_numpy, store.read("familiarities", USAGE).columns[1:])
        self.familiarity, self.standing, self.synonym, self.first_kin, self.last_kin = columns

    def priors(self, tokens: NDArray[np.integer], power: float) -> Priors:
        """A word outside WordNet has those of the first token."""
        places = np.maximum(tokens - self.tokens.first, 0)
        return Priors(self.familiarity[places].astype(float) ** power, self.standing[places].astype(float))


class Weigher:
    """The weights of words beside one query."""

    def __init__(self, known: Familiarities, measure: Measure, terms: Sequence[Reading]) -> None:
        self._known, self._measure, self._power = known, measure, familiarity_power(measure)
        words = [known.tokens.find(lemma_of(name)) - known.tokens.first for term in terms for name in term.names]
        shares = [share for term in terms for share in term.shares]
        # The place of its main word, if the query is one word.
        self._word = words[0] if len(terms) == 1 and terms[0].key else None
        level = sum(share * float(known.familiarity[word]) for share, word in zip(shares, words, strict=True))
        self.priors = query_priors(
            level / sum(shares) if words else np.inf,
            min((known.standing[word] for word in words), default=1),
            self._power,
            _DESCRIBED_CEILING if self._word is None else np.inf,
        )
        is_described = len(terms) == 1 and terms[0].composed
        self._pos = DESCRIBED_POS.get(terms[0].term.lower().split()[0]) if is_described else None
        # A foreign word has many rare senses, and `dog` is no slur beside `chien` although that may mean a cad.
        nodes = (node for term in terms for node in (term.nodes[:1] if term.language else term.nodes))
        rows = (row for node in nodes for row in known.slurs_for.tuples(node))
        self._slurs = [token for _, tokens in rows for token in tokens]

    def weights(self, tokens: NDArray[np.integer], antonyms: NDArray[np.bool_]) -> Scores:
        """A slur weighs 0. A corpus is the user's own, so all its other words are familiar."""
        known, word = self._known, self._word
        weights: Scores = prior_weight(*known.priors(tokens, self._power), *self.priors)
        if self._measure.is_association:
            weights[antonyms] *= _ANTONYM
        if self._pos:
            weights[~known.tokens.have(tokens, self._pos)] *= _OTHER_POS
        if word is not None:
            weights[(tokens >= known.first_kin[word]) & (tokens <= known.last_kin[word])] *= _KIN
            if not self._measure.is_association:
                weights[tokens == known.synonym[word]] = min(
                    self.priors.familiarity[0], _SYNONYM_FAMILIARITY**self._power
                )
        if not self._measure.reads_lexicon:
            weights = np.where(tokens < 0, 1, np.sign(weights))
        if self._slurs:
            weights[is_among(tokens, self._slurs)] = 0
        return weights


def is_among(tokens: NDArray[np.integer], listed: Sequence[int]) -> NDArray[np.bool_]:
    """For a short list this is much quicker than numpy's `isin`."""
    ordered = np.array([*sorted(listed), -2])
    found: NDArray[np.bool_] = ordered[ordered[:-1].searchsorted(tokens)] == tokens
    return found
