"""The stages of a build. DVC runs them one by one, and `wordwalk build` all in a row."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from wordwalk.classic.tables import CLASSIC_PARTS, store_tables
from wordwalk.files import checksum
from wordwalk.graph.weights import assemble_graph, weight_folders
from wordwalk.lexicon.source import open_wordnet
from wordwalk.lexicon.usage import USAGE, store_usage, usage_sources
from wordwalk.measures import DEFAULT_MEASURE, EMBEDDINGS
from wordwalk.params import Model, Params
from wordwalk.warehouse.parts import LEXICON
from wordwalk.warehouse.snapshot import Snapshot
from wordwalk.warehouse.workshop import Workshop, open_workshop

BLEND = "blend"
DEFAULT_EMBEDDING = "Xenova/all-MiniLM-L6-v2"
_code = Workshop.code


def _shard_code() -> list[Path]:
    return [*_code("warehouse/layout.py"), *_code("warehouse/writing.py")]


def _walk_bytes(senses: int, model: Model, params: Params) -> float:
    """A little over what WordNet 3.0 takes, scaled by the number of senses."""
    vectors = senses * (0.9 if model.walk.lift else 0.6) if params.vocabulary is None else 10 * len(params.vocabulary)
    return min(vectors, senses) * min(model.walk.keep, senses) * 3.2 * model.walk.store


def extract(workshop: Workshop, params: Params, models: Iterable[Model]) -> None:
    """First checks that there is room for those of `models` that have never been walked."""
    from wordwalk.lexicon.extract import extract_lexicon

    wordnet = open_wordnet(params.wordnet)
    senses = wordnet.files["index.sense"].count(b"\n")
    new = [model for model in models if not (workshop.root / "parts" / f"walks-{model.name}").exists()]
    workshop.require_space(sum(_walk_bytes(senses, model, params) + 400 * senses for model in new))
    code = _code("lexicon/*.py", "terms", "extract")
    workshop.make(LEXICON, [], {"checksum": wordnet.checksum}, code, lambda folder: extract_lexicon(wordnet, folder))


def weights(workshop: Workshop, model: Model) -> None:
    code = _code("graph/weights.py", *weight_folders(model.graph["recipe"]))
    lexicon = workshop.folder(LEXICON)
    workshop.make(
        f"graph-{model.name}",
        [LEXICON],
        model.graph,
        code,
        lambda folder: assemble_graph(lexicon, model.graph, folder),
    )


def walk(workshop: Workshop, model: Model, params: Params) -> None:
    from wordwalk.walk.shards import store_walks

    vocabulary = params.vocabulary
    parents = [LEXICON, f"graph-{model.name}"]
    lexicon, graph = map(workshop.folder, parents)

    def fill(folder: Path) -> dict[str, Any]:
        written = sum(file.stat().st_size for file in folder.iterdir())
        workshop.require_space(_walk_bytes(workshop.receipt(LEXICON).facts["senses"], model, params) - written)
        return store_walks(lexicon, graph, model.walk, vocabulary, params.scheduler, folder)

    workshop.make(
        f"walks-{model.name}",
        parents,
        asdict(model.walk) | {"vocabulary": vocabulary and sorted(set(vocabulary))},
        [*_code("walk/*.py", "walk"), *_code("graph/matrix.py"), *_code("vector.py"), *_shard_code()],
        fill,
    )
    # A model answers as soon as it is walked, while the others build.
    workshop.publish()


def neighbors(workshop: Workshop, model: str, length: int) -> None:
    from wordwalk.neighbors.lists import store_neighbors

    parents = [LEXICON, f"walks-{model}"]
    lexicon, walks = map(workshop.folder, parents)
    workshop.make(
        f"neighbors-{model}",
        parents,
        {"length": length},
        [*_code("neighbors/*.py", "terms", "neighbors"), *_shard_code()],
        lambda folder: store_neighbors(lexicon, walks, length, folder),
    )
    workshop.publish()


def classic(workshop: Workshop) -> None:
    lexicon = workshop.folder(LEXICON)
    for part, tables in CLASSIC_PARTS.items():
        workshop.make(
            part, [LEXICON], tables, _code("classic/tables.py", "classic", part), partial(store_tables, lexicon, part)
        )
    workshop.make(USAGE, [LEXICON], usage_sources(), _code("lexicon/usage.py", USAGE), partial(store_usage, lexicon))


def corpus(workshop: Workshop, name: str, params: Params) -> None:
    from wordwalk.corpus.counting import CorpusSettings
    from wordwalk.corpus.keeping import store_corpus

    settings = dict(params.corpora[name])
    path = Path(settings.pop("path"))
    files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
    store_corpus(workshop, name, files, CorpusSettings(**settings))


def embed(workshop: Workshop, source: str, vocabulary: list[str] | None) -> None:
    """`source` is a corpus of the warehouse, a word2vec file, a model's folder, or its name on the hub."""
    from wordwalk.corpus.embedding import store_embeddings

    path, part = Path(source).expanduser(), f"corpus-{source}"
    counted = workshop.folder(part) if workshop.has(part) else None
    if path.exists() and not counted:
        source = str(path.resolve())
    files = [path] if path.is_file() else sorted(path.rglob("model.onnx"))
    contents = [workshop.receipt(part).content] if counted else [checksum(file) for file in files]
    settings = {"source": source, "vocabulary": vocabulary, "contents": contents}
    fill = partial(store_embeddings, workshop.folder(LEXICON), source, counted, vocabulary)
    # No parents: the vectors go by spelling, so they serve any later lexicon.
    workshop.make(EMBEDDINGS, [], settings, _code("corpus/embedding.py"), fill)


def build(root: Path, params: Params, names: Sequence[str] = ()) -> Snapshot:
    """Bring the named models, or all of them, up to date. `blend` names the embeddings and relatedness."""
    source = params.embeddings.get(BLEND) or (DEFAULT_EMBEDDING if BLEND in names else None)
    chosen = [DEFAULT_MEASURE if name == BLEND else name for name in names or params.models]
    models = [params.model(name) for name in dict.fromkeys(chosen)]
    with open_workshop(root) as workshop:
        extract(workshop, params, models)
        for model in models:
            weights(workshop, model)
            walk(workshop, model, params)
            if model.name in params.neighbors:
                neighbors(workshop, model.name, params.neighbors[model.name])
        classic(workshop)
        for name in () if names else params.corpora:
            corpus(workshop, name, params)
        if source and (BLEND in names or not names):
            workshop.publish()
            embed(workshop, source, params.vocabulary)
        return workshop.publish()
