"""Models are run as sentence-transformers runs them.

`make test` runs this on the newest libraries, and `make test-floors` on the oldest. benchmarks/library_agreement.py
compares with that library itself, which is too large to install here.
"""

import json
import os
from dataclasses import replace

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from pytest import approx
from safetensors.numpy import save_file

from wordwalk import InputError
from wordwalk.build.user_data import DEFAULT_MODELS
from wordwalk.embedding.encoder import Encoder, model_settings
from wordwalk.embedding.files import ModelFiles

# The original's settings cut a text at 256 pieces, where those of this copy's tokenizer would pad and cut at 128.
PIECES = {"dog": "dog", "Hot Café": "hot cafe", "doggo!": "dogg ##o !", "cat " * 300: "cat " * 254}
WORDS = ["[UNK]", "[CLS]", "[SEP]", "query", "dog", "cat", "a", "Dog"]
TABLE, PLACES = np.random.default_rng(0).standard_normal((2, len(WORDS), 4)).astype(np.float32)
MODULE = "sentence_transformers.models."


def encoder(model):
    return Encoder(model_settings(str(model)))


def toy_model(folder, pooling=None, about=None, network=None, later=(), inputs=("input_ids", "position_ids")):
    """Its vector for a token is that of its word plus that of its place. The weights lie outside the graph."""
    nodes = [
        helper.make_node("Gather", ["table", inputs[0]], ["words"]),
        helper.make_node("Gather", ["places", inputs[1]], ["offsets"]),
        helper.make_node("Add", ["words", "offsets"], ["last_hidden_state"]),
    ]
    graph = helper.make_graph(
        nodes,
        "toy",
        [helper.make_tensor_value_info(name, TensorProto.INT32, ["texts", "tokens"]) for name in inputs],
        [helper.make_tensor_value_info("last_hidden_state", TensorProto.FLOAT, ["texts", "tokens", 4])],
        [numpy_helper.from_array(TABLE, "table"), numpy_helper.from_array(PLACES, "places")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    (folder / "onnx").mkdir(parents=True)
    onnx.save(
        model, folder / "onnx/model.onnx", save_as_external_data=True, location="model.onnx_data", size_threshold=0
    )
    # The hub's cache keeps each file elsewhere, under another name.
    (folder / "onnx/model.onnx_data").rename(folder / "blob")
    (folder / "onnx/model.onnx_data").symlink_to("../blob")
    kinds = ["Transformer", "Pooling", *later]
    files = {
        "modules.json": [{"path": f"{at}_{kind}" * bool(at), "type": MODULE + kind} for at, kind in enumerate(kinds)],
        "1_Pooling/config.json": pooling or {"pooling_mode_mean_tokens": True},
        "config_sentence_transformers.json": about or {},
        "sentence_bert_config.json": network or {},
        "tokenizer.json": {
            "version": "1.0", "truncation": None, "added_tokens": [], "normalizer": None, "decoder": None,
            "pre_tokenizer": {"type": "Whitespace"},
            "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
            "model": {
                "type": "WordPiece", "vocab": {word: at for at, word in enumerate(WORDS)}, "unk_token": "[UNK]",
                "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
            },
        },
    }  # fmt: skip
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    return folder


def states(text):
    return TABLE[[WORDS.index(word) for word in text.split()]] + PLACES[: len(text.split())]


def test_vectors_are_the_means_over_unpadded_word_pieces():
    vectors = encoder(DEFAULT_MODELS[0]).encode(list(PIECES))
    # ONNX Runtime reads this setting when it is first imported, so the encoder must come first.
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    import onnxruntime

    files = ModelFiles(DEFAULT_MODELS[0])
    numbers = files.settings("tokenizer.json")["model"]["vocab"]
    session = onnxruntime.InferenceSession(files.require("onnx/model.onnx"))
    for pieces, vector in zip(PIECES.values(), vectors, strict=True):
        ids = np.array([[numbers[piece] for piece in f"[CLS] {pieces} [SEP]".split()]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        assert vector == approx(mean / np.linalg.norm(mean), abs=1e-5)


def test_a_graph_made_from_safetensors_gives_what_an_exported_one_does():
    files = ModelFiles("sentence-transformers/all-MiniLM-L6-v2")
    settings = replace(model_settings(files.model), weights=["model.safetensors"])
    assert Encoder(settings).encode(list(PIECES)) == approx(encoder(DEFAULT_MODELS[0]).encode(list(PIECES)), abs=1e-5)


PLAIN, PROMPTED = states("[CLS] dog cat [SEP]"), states("[CLS] query dog cat [SEP]")
PROMPTS = {"prompts": {"query": "query ", "document": ""}}
DEFAULT_PROMPT = PROMPTS | {"default_prompt_name": "query"}
RUNS = {
    "cls": ({"pooling": {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}}, PLAIN[0]),
    "last token": ({"pooling": {"pooling_mode": "lasttoken"}}, PLAIN[3]),
    "weighted": ({"pooling": {"pooling_mode": "weightedmean"}}, np.array([1, 2, 3, 4]) @ PLAIN / 10),
    "two at once": (
        {"pooling": {"pooling_mode_mean_sqrt_len_tokens": True, "pooling_mode_max_tokens": True}},
        [*PLAIN.max(axis=0), *PLAIN.sum(axis=0) / 2],
    ),
    "a prompt": ({"about": DEFAULT_PROMPT}, PROMPTED.mean(axis=0)),
    "a prompt that is no default": ({"about": PROMPTS}, PLAIN.mean(axis=0)),
    "a prompt that is not pooled": (
        {"about": DEFAULT_PROMPT, "pooling": {"include_prompt": False}},
        PROMPTED[2:].mean(axis=0),
    ),
    "fewer dimensions": ({"about": {"truncate_dim": 2}}, PLAIN.mean(axis=0)[:2]),
    "fewer tokens": ({"network": {"max_seq_length": 3}}, states("[CLS] dog [SEP]").mean(axis=0)),
}


@pytest.mark.parametrize("case", RUNS)
def test_a_model_is_run_by_its_own_settings(tmp_path, case):
    settings, vector = RUNS[case]
    assert encoder(toy_model(tmp_path, **settings)).encode(["a", "dog cat"])[1] == approx(vector, abs=1e-6)


def test_case_and_the_layers_after_pooling(tmp_path):
    toy_model(tmp_path, network={"do_lower_case": True}, later=["Dense", "Normalize"])
    (tmp_path / "2_Dense").mkdir()
    (tmp_path / "2_Dense/config.json").write_text('{"activation_function": "torch.nn.modules.activation.Tanh"}')
    save_file({"linear.weight": TABLE[:3], "linear.bias": PLACES[0, :3]}, tmp_path / "2_Dense/model.safetensors")
    dense = np.tanh(TABLE[:3] @ PLAIN.mean(axis=0) + PLACES[0, :3])
    assert encoder(tmp_path).encode(["Dog cat"])[0] == approx(dense / np.linalg.norm(dense), abs=1e-6)


def test_a_word_in_its_sentence_has_its_own_tokens(tmp_path):
    [rows] = encoder(toy_model(tmp_path, about=DEFAULT_PROMPT)).in_context([["a", "dog cat"]])
    tokens = states("[CLS] query a dog cat [SEP]")
    assert rows == approx(np.array([tokens[2], tokens[3:5].mean(axis=0)]), abs=1e-6)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"later": ["WeightedLayerPooling"]}, "module WeightedLayerPooling"),
        ({"pooling": {"pooling_mode": "attention"}}, "pools by attention"),
        ({"about": {"model_type": "SparseEncoder"}}, "SparseEncoder"),
        ({"inputs": ["input_ids", "task_id"]}, "input task_id"),
        ({"about": {"default_prompt_name": "query"}}, "settings unlike"),
    ],
)
def test_what_cannot_be_run_as_it_is_meant_is_refused_by_name(tmp_path, settings, named):
    with pytest.raises(InputError, match=named):
        encoder(toy_model(tmp_path, **settings))


@pytest.mark.parametrize(("file", "said"), [("blob", "lacks onnx/model.onnx_data"), ("onnx/model.onnx", "Export it")])
def test_a_missing_file_is_named(tmp_path, file, said):
    (toy_model(tmp_path) / file).unlink()
    with pytest.raises(InputError, match=said):
        encoder(tmp_path)
