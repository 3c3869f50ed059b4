"""The ways in which sentence-transformers makes one vector of a text's token vectors."""

from collections.abc import Callable

import numpy as np

from wordwalk.vectors.dense import Dense

# Each is given the vectors by text and token, and the first token to pool, which may be the one after the prompt.
POOLINGS: dict[str, Callable[[Dense, int], Dense]] = {
    "cls": lambda states, first: states[:, first],
    "lasttoken": lambda states, first: states[:, -1],
    "max": lambda states, first: states[:, first:].max(axis=1),
    "mean": lambda states, first: states[:, first:].mean(axis=1),
    "mean_sqrt_len_tokens": lambda states, first: states[:, first:].sum(axis=1) / (states.shape[1] - first) ** 0.5,
    "weightedmean": lambda states, first: np.average(states[:, first:], 1, np.arange(first, states.shape[1]) + 1),
}
# These go by the names of PyTorch's classes.
ACTIVATIONS: dict[str, Callable[[Dense], Dense]] = {
    "Identity": lambda vectors: vectors,
    "Tanh": np.tanh,
    "ReLU": lambda vectors: vectors.clip(0),
}
