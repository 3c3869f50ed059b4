"""Lays the weights of a BERT or RoBERTa out as an ONNX graph, for models that come without one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper

from wordwalk.vectors.dense import Dense

ARCHITECTURES = ("bert", "roberta", "xlm-roberta", "camembert")
WORDS = "embeddings.word_embeddings.weight"
# ONNX Runtime's own operators do attention and normalisation in one step each.
_FUSED = "com.microsoft"


def can_lay_out(config: Mapping[str, Any]) -> bool:
    is_plain = config.get("position_embedding_type", "absolute") == "absolute" and not config.get("is_decoder")
    return (
        config.get("model_type") in ARCHITECTURES
        and config.get("hidden_act") == "gelu"
        and is_plain
        and "auto_map" not in config
    )


def bert_graph(config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> tuple[bytes, dict[str, Dense]]:
    """A graph that takes `inputs_embeds` and `position_ids`, and its constants, which would be slow to copy into it."""
    nodes: list[NodeProto] = []
    constants: dict[str, Dense] = {}

    def constant(array: NDArray[Any]) -> str:
        constants[name := f"constant{len(constants)}"] = np.ascontiguousarray(array, np.float32)
        return name

    def apply(operator: str, *inputs: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(operator, inputs, [f"step{len(nodes)}"], **attributes))
        return str(nodes[-1].output[0])

    def product(states: str, layer: str) -> str:
        return apply("MatMul", states, constant(weights[f"{layer}.weight"].T))

    def normalised_sum(first: str, second: str, bias: NDArray[Any], norm: str) -> str:
        parameters = map(constant, (weights[f"{norm}.LayerNorm.weight"], weights[f"{norm}.LayerNorm.bias"], bias))
        return apply(
            "SkipLayerNormalization", first, second, *parameters, epsilon=config["layer_norm_eps"], domain=_FUSED
        )

    def added(states: str, found: str, layer: str) -> str:
        return normalised_sum(product(found, f"{layer}.dense"), states, weights[f"{layer}.dense.bias"], layer)

    places = apply("Gather", constant(weights["embeddings.position_embeddings.weight"]), "position_ids")
    states = normalised_sum(
        "inputs_embeds", places, weights["embeddings.token_type_embeddings.weight"][0], "embeddings"
    )
    for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        joined = (
            constant(
                np.concatenate(
                    [weights[f"{layer}.attention.self.{role}.{kind}"] for role in ("query", "key", "value")]
                ).T
            )
            for kind in ("weight", "bias")
        )
        attended = apply("Attention", states, *joined, num_heads=config["num_attention_heads"], domain=_FUSED)
        states = added(states, attended, f"{layer}.attention.output")
        inner = f"{layer}.intermediate.dense"
        widened = apply("BiasGelu", product(states, inner), constant(weights[f"{inner}.bias"]), domain=_FUSED)
        states = added(states, widened, f"{layer}.output")
    shape = ["texts", "tokens", config["hidden_size"]]
    inputs = [
        helper.make_tensor_value_info("inputs_embeds", TensorProto.FLOAT, shape),
        helper.make_tensor_value_info("position_ids", TensorProto.INT64, shape[:2]),
    ]
    outputs = [helper.make_tensor_value_info(states, TensorProto.FLOAT, shape)]
    graph = helper.make_graph(nodes, "bert", inputs, outputs, [_outside(name, constants[name]) for name in constants])
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString(), constants


def _outside(name: str, array: Dense) -> TensorProto:
    tensor = TensorProto(name=name, dims=array.shape, data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value=name)
    return tensor
