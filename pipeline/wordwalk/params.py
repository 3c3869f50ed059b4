"""Reads and checks params.yaml."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from wordwalk.errors import InputError, UsageError
from wordwalk.io.database import sql_files
from wordwalk.io.files import open_text
from wordwalk.measures.neighbors import MAX_STORED
from wordwalk.walk.graph import WalkSettings

DEFAULT_PARAMS = Path(__file__).with_name("params.yaml")
_WALK_RANGES = {
    "beta": (0.01, 0.99),
    "keep": (1, 20_000),
    "tolerance": (1e-7, 0.1),
    "lift": (1e-3, 1e6),
    "dimensions": (1, 10_000_000),
    "contrast": (0, 10),
    "kinds": (0, 0.5),
}
# A graph of the mixed recipe may leave these out, and every relation and every word of a gloss then weighs the same.
_OPTIONAL_WEIGHTS = {"relation_weights", "negated_weight"}


@dataclass(frozen=True)
class Model:
    name: str
    graph: dict[str, Any]
    walk: WalkSettings
    # These are the words to walk from, sorted. None stands for every word.
    vocabulary: list[str] | None = None
    # This many neighbours are stored for each word. With None, no list is stored.
    neighbors: int | None = None


@dataclass(frozen=True)
class Params:
    wordnet: Path | None
    vocabulary: list[str] | None
    scheduler: str | None
    models: dict[str, Model]
    corpora: dict[str, dict[str, Any]]
    embeddings: dict[str, str]
    evaluate: dict[str, Any]
    terms: dict[str, Path]
    languages: list[str]

    def model(self, name: str) -> Model:
        if name not in self.models:
            raise UsageError(f"There is no model {name!r}. Choose from {', '.join(self.models)}.")
        return self.models[name]


def load_params(path: Path = DEFAULT_PARAMS) -> Params:
    """The settings in a file. What it leaves out at the top level comes from the shipped one."""
    shipped = _read(DEFAULT_PARAMS)
    settings = shipped | _read(path)
    recipes = {model["graph"]["recipe"]: model["graph"] for model in shipped["models"].values()}
    try:
        _require(isinstance(settings["models"], dict), "models", "a mapping from names to models")
        models = {name: _model(name, model, recipes) for name, model in settings["models"].items()}
        wordnet, vocabulary = settings["wordnet"], settings["vocabulary"]
        _require(isinstance(wordnet, str | None), "wordnet", "a path or null")
        _require(isinstance(settings["scheduler"], str | None), "scheduler", "an address or null")
        listed = isinstance(vocabulary, list) and vocabulary and all(isinstance(word, str) for word in vocabulary)
        _require(bool(listed) or vocabulary is None, "vocabulary", "a list of words or null")
        vocabulary = vocabulary and sorted(set(vocabulary))
        _require(isinstance(settings["neighbors"], dict), "neighbors", "a mapping from models to counts")
        neighbors = {name: count for name, count in settings["neighbors"].items() if name in models}
        for name, count in neighbors.items():
            _require(
                isinstance(count, int) and 1 <= count <= MAX_STORED, f"neighbors.{name}", f"from 1 to {MAX_STORED}"
            )
            _require(bool(models[name].walk.lift and models[name].walk.store), name, "stored with lift, for neighbors")
        _check_corpora_and_embeddings(settings["corpora"], settings["embeddings"])
        terms = settings["terms"]
        are_files = isinstance(terms, dict) and all(isinstance(text, str) for pair in terms.items() for text in pair)
        _require(are_files, "terms", "a mapping from names to files")
        languages = settings["languages"]
        are_codes = isinstance(languages, list) and all(
            isinstance(code, str) and re.fullmatch("[a-z]{2,3}", code) for code in languages
        )
        _require(are_codes, "languages", "a list of codes, such as [fr, de]. Norwegian is nb")
        _require(isinstance(settings["evaluate"], dict), "evaluate", "a mapping")
        _require(set(settings) == set(shipped), "the top level", f"made of {', '.join(shipped)}")
    except ValueError as error:
        raise InputError(f"{path}: {error}.") from None
    return Params(
        Path(wordnet).expanduser() if wordnet else None,
        vocabulary,
        settings["scheduler"],
        {name: replace(model, vocabulary=vocabulary, neighbors=neighbors.get(name)) for name, model in models.items()},
        settings["corpora"],
        settings["embeddings"],
        shipped["evaluate"] | settings["evaluate"],
        {name: Path(file).expanduser() for name, file in terms.items()},
        list(dict.fromkeys(languages)),
    )


@cache
def shipped_models() -> dict[str, Model]:
    return load_params().models


def _read(path: Path) -> dict[str, Any]:
    import yaml

    class Loader(yaml.SafeLoader):
        """Reads 1e-3 as a number, as YAML 1.2 and so DVC do."""

    Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[\d.]+[eE][-+]?\d+$"), list("0123456789."))
    with open_text(path) as text:
        try:
            settings = yaml.load(content := text.read(), Loader)
        except (yaml.YAMLError, ValueError) as error:
            raise InputError(f"{path} is not valid YAML. Mend this: {error}") from None
    if not isinstance(settings, dict):
        raise InputError(f"{path} holds no settings. Start from a copy of wordwalk's params.yaml.")
    if isinstance(settings.get("vocabulary"), list):
        # Words stay as they were typed, although YAML would make False of `no` and 7 of `007`.
        settings["vocabulary"] = yaml.load(content, yaml.BaseLoader).get("vocabulary", settings["vocabulary"])
    return settings


def _require(holds: bool, setting: str, what: str) -> None:
    if not holds:
        raise ValueError(f"{setting} must be {what}")


def _is_number(value: object, low: float = 0, high: float = math.inf) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high and value < math.inf


def _model(name: object, model: Any, recipes: Mapping[str, dict[str, Any]]) -> Model:
    where = f"models.{name}"
    is_name = isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name)
    _require(bool(is_name), f"the name of {where}", "lower-case letters, digits and _, in quotes if YAML needs them")
    has_sections = isinstance(model, dict) and all(isinstance(model.get(key), dict) for key in ("graph", "walk"))
    _require(has_sections and len(model) == 2, where, "made of the mappings graph and walk")
    graph, walk = model["graph"], model["walk"]
    _require(str(graph.get("recipe")) in recipes, f"{where}.graph.recipe", " or ".join(recipes))
    optional = _OPTIONAL_WEIGHTS if graph["recipe"] == "mixed" else set()
    given, shipped = (
        {key: its[key] for key in its if key not in optional} for its in (graph, recipes[graph["recipe"]])
    )
    _check_like(given, shipped, f"{where}.graph")
    graph = _with_optional_weights(graph, f"{where}.graph") if optional else graph
    _require(graph.get("mix", {}).get("sense", 1) > 0, f"{where}.graph.mix.sense", "above 0")
    keys = "made of beta, keep and tolerance, and optionally lift, dimensions, contrast, kinds and store"
    _require({"beta", "keep", "tolerance"} <= set(walk) <= {*_WALK_RANGES, "store"}, f"{where}.walk", keys)
    needs_lift = {"dimensions", "contrast", "kinds"} & set(walk)
    _require("lift" in walk or not needs_lift, f"{where}.walk.lift", "set, for dimensions, contrast or kinds")
    for key, (low, high) in _WALK_RANGES.items():
        _require(_is_number(walk.get(key, low), low, high), f"{where}.walk.{key}", f"from {low} to {high}")
    for key in ("keep", "dimensions"):
        _require(isinstance(walk.get(key, 1), int), f"{where}.walk.{key}", "a whole number")
    _require(isinstance(walk.get("store", True), bool), f"{where}.walk.store", "true or false")
    return Model(str(name), graph, WalkSettings(**walk))


def _with_optional_weights(graph: dict[str, Any], where: str) -> dict[str, Any]:
    """Each is spelled out, since a warehouse takes a setting that its recipe lacks for the shipped model's."""
    _require(_is_number(graph.get("negated_weight", 1)), f"{where}.negated_weight", "a number, 0 or more")
    weights, known = graph.get("relation_weights", {}), _relations()
    are_weights = isinstance(weights, dict) and all(name in known and _is_number(weights[name]) for name in weights)
    _require(are_weights, f"{where}.relation_weights", f"a mapping to numbers, 0 or more, from {', '.join(known)}")
    return {"negated_weight": 1} | graph | {"relation_weights": dict.fromkeys(known, 1) | weights}


@cache
def _relations() -> list[str]:
    [table] = sql_files("build/lexicon/inverse_relations.sql").values()
    return sorted(set(re.findall(r"'(\w+)'", table)))


def _check_corpora_and_embeddings(corpora: Any, embeddings: Any) -> None:
    _require(isinstance(corpora, dict), "corpora", "a mapping from names to settings")
    for name, corpus in corpora.items():
        has_path = isinstance(corpus, dict) and isinstance(corpus.get("path"), str) and isinstance(name, str)
        has_known_keys = has_path and set(corpus) <= {"path", "window", "min_count", "parser"}
        _require(has_known_keys, f"corpora.{name}", "made of path, and optionally window, min_count and parser")
    only_blend = isinstance(embeddings, dict) and set(embeddings) <= {"blend"}
    _require(only_blend and isinstance(embeddings.get("blend", ""), str), "embeddings", "{} or {blend: SOURCE}")


def _check_like(value: Any, shipped: Any, where: str) -> None:
    """A recipe's settings have the same keys and types as in the shipped model of that recipe."""
    if isinstance(shipped, dict):
        _require(isinstance(value, dict) and set(value) == set(shipped), where, f"made of {', '.join(shipped)}")
        for key in shipped:
            _check_like(value[key], shipped[key], f"{where}.{key}")
    elif isinstance(shipped, list):
        listed = isinstance(value, list) and len(value) > 0 and all(pos in list("nvar") for pos in value)
        _require(listed, where, "a list drawn from n, v, a and r")
    elif _is_number(shipped):
        _require(_is_number(value), where, "a number, 0 or more")
