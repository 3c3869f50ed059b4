"""The embeddings of WordNet's definitions, and of the senses and words that they define."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from wordwalk.vectors.dense import Dense, unit_rows

# One definition is too short to say all that a sense is about, so those of its relatives are added with this weight.
_RELATIVES = 0.75
# A model knows little of a rare word alone, so its senses have this share of its embedding.
_SENSES_SHARE = 0.55
type Numbers = NDArray[np.integer]


def with_senses(alone: Dense, senses: Dense) -> Dense:
    return unit_rows((1 - _SENSES_SHARE) * alone + _SENSES_SHARE * senses)


class Definitions:
    """`synsets` are ascending, and have a row of `vectors` each. A vocabulary leaves others out."""

    def __init__(self, synsets: Numbers, vectors: Dense, relations: pa.Table) -> None:
        self._synsets, self.vectors = synsets, vectors
        alike = relations.filter(pc.not_equal(relations["relation"], "antonym"))
        sources, targets = (self.rows(alike[side].to_numpy()) for side in ("source", "target"))
        held = (sources >= 0) & (targets >= 0)
        links = sparse.csr_array((np.ones(held.sum(), np.float32), (sources[held], targets[held])), (len(synsets),) * 2)
        self._relatives = links.sign()

    def rows(self, synsets: Numbers) -> NDArray[np.intp]:
        """-1 for a synset that has no row."""
        rows = self._synsets.searchsorted(synsets).clip(0, len(self._synsets) - 1)
        return np.where(self._synsets[rows] == synsets, rows, -1)

    def senses(self, synsets: Numbers) -> Dense:
        """Each definition together with those of its relatives. A synset that has no row gets zeros."""
        rows = self.rows(synsets)
        senses = unit_rows(self.vectors[rows] + _RELATIVES * unit_rows(self._relatives[rows] @ self.vectors))
        senses[rows < 0] = 0
        return senses

    def summed(self, owners: Numbers, synsets: Numbers, weights: NDArray[np.floating], count: int) -> Dense:
        """For each of `count` words, the weighted sum of the senses that it owns."""
        distinct, places = np.unique(synsets, return_inverse=True)
        mix = sparse.csr_array((weights.astype(np.float32), (owners, places)), (count, len(distinct)))
        return unit_rows(mix @ self.senses(distinct))
