"""The user's collection, as expansion knows it: which words occur there, and which go with a query."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordwalk.errors import WarehouseError
from wordwalk.lexicon.stems import analyzed_words, stems
from wordwalk.text.dictionary import Dictionary, Word
from wordwalk.warehouse.snapshot import command
from wordwalk.warehouse.store import Store, as_numpy

type Stems = NDArray[np.intp]
# So many passages that BM25 finds are scored again, with this share for their cosine in the latent space.
_RESCORED, _LATENT_SHARE = 200, 0.6
# The best so many then speak for the query. One that scores this much below the best, of 1, counts 1/e as much.
_PASSAGES, _FALL = 20, 0.12


class Feedback(NamedTuple):
    """The stems of the passages that best fit a query, the weightiest first."""

    stems: Stems
    weights: NDArray[np.float64]


def collection_of(store: Store, name: str) -> Collection:
    corpora = store.snapshot.named("corpus")
    if not isinstance(name, str) or name not in corpora:
        raise WarehouseError(
            f"There is no corpus {str(name)[:60]}. The corpora are: {', '.join(corpora) or 'none'}. "
            f"To add one, run {command(store.snapshot.root, 'corpus', 'add', 'NAME', 'FILES')}."
        )
    if "passages" not in corpora[name].facts:
        adding = command(store.snapshot.root, "corpus", "add", name, "FILES")
        raise WarehouseError(f"The corpus {name} was stored without its passages, which this needs. Run {adding}.")
    return store.once(
        (Collection, name), lambda: Collection(store.shared(Dictionary), partial(store.read, part=f"corpus-{name}"))
    )


class Collection:
    def __init__(self, dictionary: Dictionary, read: Callable[[str], pa.Table]) -> None:
        """`read` gives the tables of build/passages.py."""
        from scipy import sparse

        self._dictionary = dictionary
        table = read("stems")
        self._ids = dict(zip(table["stem"].to_pylist(), range(len(table)), strict=True))
        self._forms = table["forms"]
        passages, ids, weights = map(as_numpy, read("passages").columns)
        count = int(passages[-1]) + 1 if len(passages) else 0
        starts = passages.searchsorted(np.arange(count + 1, dtype=passages.dtype)).astype(ids.dtype)
        rows = sparse.csr_array((weights, ids, starts), shape=(count, len(table)))
        self._postings = rows.tocsc()
        lengths = np.sqrt(np.bincount(passages, np.square(weights), count)).astype(np.float32)
        self._unit_rows = sparse.csr_array((weights / lengths[passages], ids, starts), shape=rows.shape)
        self.frequencies = np.diff(self._postings.indptr)
        self.idf = bm25_idf(self.frequencies, count)
        vectors = read("latent")["vector"].combine_chunks()
        # The rows of rare stems stay zero, and take no memory.
        self._latent = np.zeros((len(table), vectors.type.list_size), np.float32)
        self._latent[: len(vectors)] = as_numpy(vectors.values).reshape(len(vectors), vectors.type.list_size)
        self.forms = lru_cache(maxsize=100_000)(lambda stem: list(self._forms[stem].as_py()))
        self.stems_of = lru_cache(maxsize=100_000)(self._find_stems)
        self.written = lru_cache(maxsize=100_000)(self._find_written)

    def word(self, stem: int) -> Word | None:
        """The word of WordNet that a stem's commonest form is likeliest."""
        return next(iter(self._dictionary.words(self.forms(stem)[0])), None)

    def _find_stems(self, text: str) -> tuple[int, ...]:
        """Those of a text's content words that occur here."""
        words = [word for word in analyzed_words(text) if not self._dictionary.is_function(word)]
        return tuple(self._ids[stem] for stem in stems(words) if stem in self._ids)

    def _find_written(self, term: str) -> str | None:
        """A term as the collection has it, which may be only inflected. A phrase's words must share a passage."""
        words, ids = analyzed_words(term), self.stems_of(term)
        if not words or len(ids) != len(words):
            return None
        if len(ids) > 1 and not len(reduce(np.intersect1d, (self._passages(stem)[0] for stem in ids))):
            return None
        if all(word in self.forms(stem) for word, stem in zip(words, ids, strict=True)):
            return term
        inflected = (
            form for form in self.forms(ids[-1]) for word in self._dictionary.words(form) if word.lemma == words[-1]
        )
        form = next(inflected, None)
        return form and term.removesuffix(words[-1]) + form

    def _passages(self, stem: int) -> tuple[NDArray[np.integer], NDArray[np.float32]]:
        span = slice(self._postings.indptr[stem], self._postings.indptr[stem + 1])
        return self._postings.indices[span], self._postings.data[span]

    def feedback(self, query: Sequence[int]) -> Feedback:
        """Searches the passages. The latent space favours those that say the same in other words too."""
        counts = Counter(stem for stem in query if self.frequencies[stem])
        if not counts:
            return Feedback(np.zeros(0, np.intp), np.zeros(0))
        matches = np.zeros(self._postings.shape[0], np.float32)
        for stem, count in counts.items():
            passages, weights = self._passages(stem)
            matches[passages] += count * weights
        found = _greatest(matches, _RESCORED)
        rows, asked = self._unit_rows[found], list(counts)
        latent = rows @ self._latent
        cosines = latent @ (np.array(list(counts.values())) * self.idf[asked] @ self._latent[asked])
        cosines /= np.linalg.norm(latent, axis=1).clip(1e-9)
        scores = (1 - _LATENT_SHARE) * matches[found] / matches[found[0]] + _LATENT_SHARE * cosines / max(
            cosines.max(), 1e-9
        )
        voices = np.zeros(len(found))
        best = _greatest(scores, _PASSAGES)
        voices[best] = np.exp((scores[best] - scores.max()) / _FALL)
        weights = voices @ rows
        used = _greatest(weights, len(weights))
        return Feedback(used, weights[used])

    def nearest(self, stems: Sequence[int], among: Sequence[int]) -> list[int]:
        """For each stem, the place among some others of the one that the collection uses most alike."""
        others = self._latent[list(among)]
        others /= np.linalg.norm(others, axis=1, keepdims=True).clip(1e-9)
        return list((self._latent[list(stems)] @ others.T).argmax(axis=1).tolist())


def bm25_idf(frequencies: NDArray[np.integer], documents: int) -> NDArray[np.float64]:
    return np.asarray(np.log(1 + (documents - frequencies + 0.5) / (frequencies + 0.5)))


def _greatest(values: NDArray[np.floating], count: int) -> Stems:
    """The places of the greatest positive values, in falling order. Of equal ones the earlier come first."""
    places = np.flatnonzero(values > 0)
    if len(places) > count:
        least = np.partition(values[places], -count)[-count]
        places = np.concatenate([places[values[places] > least], places[values[places] == least][:count]])
    return places[np.argsort(-values[places], kind="stable")[:count]]
