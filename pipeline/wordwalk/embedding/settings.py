"""How a model's authors meant it to be run, by the files that sentence-transformers saves beside the weights."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from wordwalk.embedding.files import ModelFiles
from wordwalk.embedding.pooling import ACTIVATIONS, POOLINGS
from wordwalk.errors import InputError

# Before its release 6, the library saved a flag for each way of pooling, and joined their vectors in this order.
_POOLING_FLAGS = {
    "cls_token": "cls", "max_tokens": "max", "mean_tokens": "mean", "mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "weightedmean_tokens": "weightedmean", "lasttoken": "lasttoken",
}  # fmt: skip
_LONGEST_TEXT = 512


@dataclass(frozen=True)
class Settings:
    """The manifest records these, so that a new term is embedded just as the stored words were."""

    model: str
    revision: str | None = None
    # The folder within the model that has the tokenizer and the network, and the network's files there.
    folder: str = ""
    weights: Sequence[str] = ()
    pooling: Sequence[str] = ("mean",)
    prompt: str = ""
    pools_prompt: bool = True
    lower_case: bool = False
    # Without this, texts are cut where the tokenizer's own file says.
    max_tokens: int | None = None
    # What follows pooling. A dense layer has its folder and its activation, and a normalisation neither.
    layers: Sequence[Mapping[str, str]] = ()
    dimensions: int | None = None

    def within(self, name: str) -> str:
        return str(PurePosixPath(self.folder, name))

    def __str__(self) -> str:
        prompt = f"the prompt {self.prompt!r}" if self.prompt else "no prompt"
        dense = ["a dense layer" for layer in self.layers if layer]
        return f"{self.model} is run with {', '.join([' and '.join(self.pooling) + ' pooling', *dense, prompt])}."


def refusal(files: ModelFiles, what: str) -> InputError:
    return InputError(f"{files.model} {what}, which wordwalk cannot run. Choose another model.")


def read_settings(files: ModelFiles) -> Settings:
    try:
        return replace(_read(files), revision=files.revision)
    except (AttributeError, KeyError, TypeError) as error:
        raise refusal(files, f"has settings unlike those of sentence-transformers ({error!r})") from None


def _read(files: ModelFiles) -> Settings:
    modules = files.settings("modules.json")
    config = files.settings(str(PurePosixPath(modules[0]["path"] if modules else "", "config.json")))
    tasks = [name for name in config.get("architectures") or () if re.search("Classification|QuestionAnswering", name)]
    if tasks and not modules:
        raise refusal(files, f"is no embedding model, but a {tasks[0]}")
    settings = _with_modules(Settings(files.model), files, modules) if modules else _of_copy(files, config)
    limits = (
        files.settings(settings.within("tokenizer_config.json")).get("model_max_length"),
        config.get("max_position_embeddings"),
    )
    return replace(settings, max_tokens=settings.max_tokens or int(min(filter(None, limits), default=_LONGEST_TEXT)))


def _of_copy(files: ModelFiles, config: Mapping[str, Any]) -> Settings:
    """An ONNX copy on the hub leaves its settings behind, but names its original. A bare network has the library's."""
    is_causal = any(name.endswith("ForCausalLM") for name in config.get("architectures") or ())
    bare, modules = Settings(files.model, pooling=("lasttoken" if is_causal else "mean",)), []
    original = ModelFiles(config.get("_name_or_path") or files.model)
    if not files.is_local and original.model != files.model and re.fullmatch(r"[\w-]+/[\w.-]+", original.model):
        with suppress(InputError):
            modules = original.settings("modules.json")
    settings = _with_modules(bare, original, modules) if modules else bare
    if any(settings.layers):
        raise InputError(f"{files.model} lacks the dense layer of its original. Use that: {original.model}")
    return replace(settings, folder="")


def _with_modules(settings: Settings, files: ModelFiles, modules: Sequence[Mapping[str, str]]) -> Settings:
    about = files.settings("config_sentence_transformers.json")
    if (kind := about.get("model_type", "SentenceTransformer")) != "SentenceTransformer":
        raise refusal(files, f"is a {kind}")
    kinds = [re.sub(r"^sentence_transformers\.(\w+\.)*", "", module["type"]) for module in modules]
    for place, kind in enumerate(kinds):
        if kind not in (["Transformer"], ["Pooling"], ["Dense", "Normalize", "Dropout"])[min(place, 2)]:
            raise refusal(files, f"has a module {kind}")
    if len(kinds) < 2:
        raise refusal(files, "has no pooling")
    network = files.settings(str(PurePosixPath(modules[0]["path"], "sentence_bert_config.json")))
    pooling = files.settings(f"{modules[1]['path']}/config.json")
    modes = pooling.get("pooling_mode") or [
        mode for flag, mode in _POOLING_FLAGS.items() if pooling.get(f"pooling_mode_{flag}")
    ]
    if not pooling:
        files.require(f"{modules[1]['path']}/config.json")
    modes = [modes] if isinstance(modes, str) else modes or ["mean"]
    for mode in set(modes) - POOLINGS.keys():
        raise refusal(files, f"pools by {mode}")
    later = zip(kinds[2:], modules[2:], strict=True)
    return replace(
        settings,
        folder=modules[0]["path"],
        pooling=modes,
        prompt=about["prompts"][name] if (name := about.get("default_prompt_name")) else "",
        pools_prompt=pooling.get("include_prompt", True),
        lower_case=network.get("do_lower_case", False),
        max_tokens=network.get("max_seq_length"),
        layers=[
            _dense(files, module["path"]) if kind == "Dense" else {} for kind, module in later if kind != "Dropout"
        ],
        dimensions=about.get("truncate_dim"),
    )


def _dense(files: ModelFiles, folder: str) -> dict[str, str]:
    layer = files.settings(f"{folder}/config.json")
    activation = layer.get("activation_function", "Tanh").rpartition(".")[2]
    if activation not in ACTIVATIONS:
        raise refusal(files, f"has a dense layer with the activation {activation}")
    if layer.get("use_residual") or layer.get("module_input_name", "sentence_embedding") != "sentence_embedding":
        raise refusal(files, "has a dense layer with a residual, or on other input than the pooled vector")
    return {"folder": folder, "activation": activation}
