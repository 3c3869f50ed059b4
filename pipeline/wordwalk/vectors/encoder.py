"""Dense vectors for blend: a sentence-embedding model, run by ONNX Runtime, and their centring."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordwalk.errors import InputError
from wordwalk.io.download import writable_or_temporary
from wordwalk.io.progress import progress_bar

Vectors = NDArray[np.float32]
_BATCH = 128


class Encoder:
    """`model` is a folder or a name on the Hugging Face hub, with tokenizer.json and an ONNX file."""

    def __init__(self, model: str, revision: str | None = None) -> None:
        # Otherwise ONNX Runtime writes an identifier into the home folder, and reports its use to its makers.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        try:
            import onnxruntime
            import tokenizers

            folder = Path(model) if Path(model).is_dir() else _download(model, revision)
        except ImportError:
            raise InputError(
                "Embedding models need the extra. In wordwalk's checkout: pip install '.[blend]'"
            ) from None
        # The hub's cache names a folder after its commit, by which later look-ups get the same weights.
        self.revision = None if Path(model).is_dir() else folder.name
        graph = next((file for file in (folder / "onnx/model.onnx", folder / "model.onnx") if file.exists()), None)
        if graph is None or not (folder / "tokenizer.json").exists():
            raise InputError(f"{model} lacks onnx/model.onnx or tokenizer.json. Choose a model exported to ONNX.")
        try:
            # tokenizers 1.0 turns padding off by another call than earlier releases, and encodes only once compiled.
            settings = json.loads((folder / "tokenizer.json").read_bytes()) | {"padding": None}
            tokenizer: Any = tokenizers.Tokenizer.from_str(json.dumps(settings))
            self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
            self._session = onnxruntime.InferenceSession(graph, providers=["CPUExecutionProvider"])
        except Exception as error:  # Neither library has a base class for its errors.
            raise InputError(f"Cannot load {model}: {error}. Fetch or export the model again.") from None

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The mean of each text's token vectors. Texts of one length go together, so none is padded."""
        by_length = defaultdict(list)
        for place, encoding in enumerate(self._tokenizer.encode_batch(list(texts))):
            by_length[len(encoding.ids)].append((place, encoding.ids))
        vectors: dict[int, NDArray[np.float32]] = {}
        with progress_bar("Embedding", "texts", len(texts)) as bar:
            for group in by_length.values():
                for start in range(0, len(group), _BATCH):
                    places, ids = map(np.array, zip(*group[start : start + _BATCH], strict=True))
                    inputs = {
                        "input_ids": ids,
                        "attention_mask": np.ones_like(ids),
                        "token_type_ids": np.zeros_like(ids),
                    }
                    taken = {wanted.name: inputs[wanted.name] for wanted in self._session.get_inputs()}
                    states = self._session.run(None, taken)[0]
                    vectors.update(
                        zip(places.tolist(), states.mean(axis=1) if states.ndim == 3 else states, strict=True)
                    )
                    bar.update(len(places))
        return np.array([vectors[place] for place in range(len(texts))], np.float32)


def _download(model: str, revision: str | None) -> Path:
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    files = ["tokenizer.json", "onnx/model.onnx"]
    try:
        # A cache that holds the model serves even if it is read-only, as in a container's image.
        held = all(isinstance(try_to_load_from_cache(model, file, revision=revision), str) for file in files)
        cache = None if held else writable_or_temporary(Path(constants.HF_HUB_CACHE))
        fetch = partial(hf_hub_download, model, revision=revision, cache_dir=cache)
        try:
            paths = [fetch(file) for file in files]
        except PermissionError:
            # The client looks for a saved login in the home folder, which may be another user's.
            paths = [fetch(file, token=False) for file in files]
    except Exception as error:  # The hub's errors span OSError, ValueError and its HTTP client's.
        raise InputError(
            f"{model} is no folder, file or corpus here, and the Hugging Face hub did not give its tokenizer.json "
            f"and onnx/model.onnx ({type(error).__name__}). Check the name and the network."
        ) from None
    return Path(paths[0]).parent


def transformed(vectors: Vectors, transform: Vectors) -> Vectors:
    """Rounded to half precision, which costs no accuracy and saves half the disk."""
    return unit_rows((unit_rows(vectors) - transform[0]) @ transform[1:]).astype(np.float16).astype(np.float32)


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors.astype(float), axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-30), np.float32)
