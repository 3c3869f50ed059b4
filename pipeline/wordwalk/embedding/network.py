"""Runs a model's network on ONNX Runtime: its own graph, or one made from its safetensors."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordwalk.embedding.files import ModelFiles
from wordwalk.embedding.settings import Settings, refusal
from wordwalk.errors import InputError
from wordwalk.vectors.dense import Dense

type Ids = NDArray[np.int64]
_GRAPHS, _SAFETENSORS = ("onnx/model.onnx", "model.onnx"), "model.safetensors"
# These number their positions from after the padding's id.
_OFFSET_POSITIONS = ("roberta", "xlm-roberta", "camembert", "mpnet")
_TYPES = {"int32": np.int32, "int64": np.int64, "bool": np.bool_, "float": np.float32, "float16": np.float16}


def weight_files(files: ModelFiles, settings: Settings) -> list[str]:
    """The graph and then the files of weights that it names, or else the safetensors."""
    import onnx

    from wordwalk.embedding.bert import can_lay_out

    for name in _GRAPHS:
        if graph := files.find(settings.within(name)):
            tensors = onnx.load(graph, load_external_data=False).graph.initializer
            named = {entry.value for tensor in tensors for entry in tensor.external_data if entry.key == "location"}
            return [name, *(str(PurePosixPath(name).parent / file) for file in sorted(named))]
    config = files.settings(settings.within("config.json"))
    if can_lay_out(config) and files.find(settings.within(_SAFETENSORS)):
        return [_SAFETENSORS]
    raise InputError(
        f"{files.model} has no onnx/model.onnx, and is no BERT or RoBERTa with {_SAFETENSORS}: its type is "
        f"{config.get('model_type', 'not stated')}. Export it with sentence-transformers, by "
        f"SentenceTransformer({files.model!r}, backend='onnx').save(FOLDER), and give that folder."
    )


class Weights:
    """The arrays of a safetensors file, read as they are asked for."""

    def __init__(self, file: Path) -> None:
        from safetensors import safe_open

        self._file = safe_open(file, "numpy")
        # A network that was saved with a head has its name before each of its own.
        self._names = {re.sub(r"^(bert|roberta)\.", "", name): name for name in self._file.keys()}  # noqa: SIM118

    def all_but(self, *left_out: str) -> dict[str, NDArray[Any]]:
        return {name: self._file.get_tensor(stored) for name, stored in self._names.items() if name not in left_out}

    def rows(self, name: str, ids: Ids) -> NDArray[Any]:
        """The table of word pieces is most of a model, and a text needs only a few of its rows."""
        table, (distinct, places) = self._file.get_slice(self._names[name]), np.unique(ids, return_inverse=True)
        return np.concatenate([table[row : row + 1] for row in distinct.tolist()])[places.reshape(ids.shape)]


class Network:
    def __init__(self, files: ModelFiles, settings: Settings) -> None:
        # Otherwise ONNX Runtime writes an identifier into the home folder, and reports its use to its makers.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        names = settings.weights or weight_files(files, settings)
        main, *others = (files.require(settings.within(name)) for name in names)
        graph: Path | bytes = main
        options = onnxruntime.SessionOptions()
        # Its threads would otherwise spin on after a run, and hold up numpy's.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._makers: dict[str, Callable[[Ids], NDArray[Any]]] = {
            "input_ids": lambda ids: ids,
            "attention_mask": np.ones_like,
            "token_type_ids": np.zeros_like,
        }
        if main.name == _SAFETENSORS:
            from wordwalk.embedding.bert import WORDS, bert_graph

            weights = Weights(main)
            graph, constants = bert_graph(files.settings(settings.within("config.json")), weights.all_but(WORDS))
            # ONNX Runtime only points at these, so they must live as long as it does.
            self._constants = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, constants.values()))
            options.add_external_initializers(list(constants), self._constants)
            self._makers["inputs_embeds"] = partial(weights.rows, WORDS)
        elif others:
            # In the hub's cache these are links to another folder, which ONNX Runtime would not follow.
            contents = [np.memmap(file, mode="r") for file in others]
            listed = [file.relative_to(main.parent).as_posix() for file in others]
            options.add_external_initializers_from_files_in_memory(listed, contents, list(map(len, contents)))
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._inputs = self._session.get_inputs()
        for wanted in (wanted for wanted in self._inputs if wanted.name not in self._makers):
            self._makers[wanted.name] = _extra_input(files, settings, wanted)
        self._output = _chosen_output(files, self._session.get_outputs())

    def run(self, ids: Ids) -> Dense:
        """A vector for each token of each text. A graph that does its own pooling may give only one for each text."""
        inputs: dict[str, NDArray[Any]] = {
            wanted.name: self._makers[wanted.name](ids).astype(_TYPES[wanted.type[len("tensor(") : -1]], copy=False)
            for wanted in self._inputs
        }
        return np.asarray(self._session.run([self._output], inputs)[0], np.float32)


def _extra_input(files: ModelFiles, settings: Settings, wanted: Any) -> Callable[[Ids], NDArray[Any]]:
    if wanted.name == "position_ids":
        config = files.settings(settings.within("config.json"))
        first = config.get("pad_token_id", 1) + 1 if config.get("model_type") in _OFFSET_POSITIONS else 0
        return lambda ids: np.tile(np.arange(first, first + ids.shape[1]), (len(ids), 1))
    if wanted.name.startswith("past_key_values"):
        # A decoder is told what it has read before, which is nothing.
        return lambda ids: np.zeros([len(ids), *(size if isinstance(size, int) else 0 for size in wanted.shape[1:])])
    raise refusal(files, f"needs the input {wanted.name}")


def _chosen_output(files: ModelFiles, outputs: list[Any]) -> str:
    names = [output.name for output in outputs]
    known = [name for name in ("last_hidden_state", "token_embeddings", "sentence_embedding") if name in names]
    if not known and names[0] in ("logits", "start_logits", "pooler_output"):
        raise refusal(files, f"gives {names[0]} and no embedding")
    return str([*known, *names][0])
