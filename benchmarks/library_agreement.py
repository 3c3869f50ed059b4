"""How far our vectors are from those of sentence-transformers, which must be installed, for each model named."""

import sys

import numpy as np
from sentence_transformers import SentenceTransformer

from wordwalk.embedding.encoder import Encoder, model_settings

TEXTS = [
    "dog",
    "Hot Café",
    "doggo!",
    "a small domesticated carnivorous mammal",
    "狗 und Straße",
    "cat " * 600,
    " spaced ",
]

for model in sys.argv[1:]:
    settings = model_settings(model)
    difference = np.abs(Encoder(settings).encode(TEXTS) - SentenceTransformer(model).encode(TEXTS)).max()
    print(f"{settings} The greatest difference is {difference:.0e}.")
