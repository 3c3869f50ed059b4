"""A model's graph as sparse matrices, and the settings of a walk on it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy import sparse


@dataclass(frozen=True)
class Graph:
    # P[target, source]. A column sums to 1, or to 0 where a node has no way out.
    transitions: sparse.csr_array
    # [synset, opposite], for synsets alone, which are the first nodes. A row sums to 1 or 0.
    opposites: sparse.csr_array
    # For each word, its kind: the lexicographer's file of its first sense, such as animals or verbs of motion. The
    # file's first synset stands for it.
    kinds: NDArray[np.int32] | None = None

    @property
    def synsets(self) -> int:
        return int(self.opposites.shape[0])


def load_graph(lexicon: Path, graph: Path) -> Graph:
    size, synsets = (pq.read_metadata(lexicon / f"{name}.parquet").num_rows for name in ("nodes", "synsets"))
    edges = pq.ParquetFile(graph / "edges.parquet").read(["source", "target", "probability"])
    source, target, probability = (column.to_numpy() for column in edges.columns)
    # Stored as float32, so the sums are restored here.
    exact = probability / np.bincount(source, probability, size)[source]
    opposed = pq.ParquetFile(lexicon / "opposites.parquet").read()
    synset, opposite, _ = (column.to_numpy() for column in opposed.filter(opposed["to_head"]).columns)
    return Graph(
        sparse.csr_array((exact, (target, source)), shape=(size, size)),
        sparse.csr_array((1 / np.bincount(synset)[synset], (synset, opposite)), shape=(synsets, synsets)),
        _kinds(lexicon, size),
    )


def _kinds(lexicon: Path, size: int) -> NDArray[np.int32]:
    files = pq.ParquetFile(lexicon / "synsets.parquet").read(["lexicographer_file"])[0].to_numpy()
    _, firsts, file_of = np.unique(files, return_index=True, return_inverse=True)
    senses = pq.ParquetFile(lexicon / "senses.parquet").read(["word", "synset"])
    words, first_senses = np.unique(senses["word"].to_numpy(), return_index=True)
    kinds = np.zeros(size, np.int32)
    kinds[words] = firsts[file_of[senses["synset"].to_numpy()[first_senses]]]
    return kinds


@dataclass(frozen=True)
class WalkSettings:
    beta: float
    keep: int
    tolerance: float
    # None stores probabilities. A number stores log(1 + p / (lift × background)), for the cosine.
    lift: float | None = None
    # With lift: only this many of the most visited words are entries of a vector.
    dimensions: int = 30_000
    # With lift: how much of what only a word's antonyms have is subtracted from it.
    contrast: float = 0
    # With lift: the share of a score that goes by what kinds of word two walks meet.
    kinds: float = 0
    store: bool = True
