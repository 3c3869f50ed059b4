"""`make test` runs this on the newest tokenizers and hub client, and `make test-floors` on the oldest."""

import json
import os

import numpy as np
from pytest import approx

from wordwalk.build.user_data import DEFAULT_EMBEDDING
from wordwalk.vectors.encoder import Encoder, _download

# The model's own settings pad every text to 128 pieces, and cut it there.
PIECES = {"dog": "dog", "Hot Café": "hot cafe", "doggo!": "dogg ##o !", "cat " * 200: "cat " * 126}


def test_vectors_are_the_means_over_unpadded_word_pieces():
    vectors = Encoder(DEFAULT_EMBEDDING).encode(list(PIECES))
    # ONNX Runtime reads this setting when it is first imported, so the encoder must come first.
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    import onnxruntime

    folder = _download(DEFAULT_EMBEDDING, None)
    numbers = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    session = onnxruntime.InferenceSession(folder / "onnx/model.onnx")
    for pieces, vector in zip(PIECES.values(), vectors, strict=True):
        ids = np.array([[numbers[piece] for piece in f"[CLS] {pieces} [SEP]".split()]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        assert vector == approx(session.run(None, inputs)[0][0].mean(axis=0), abs=1e-5)
