"""The table of stages. It gives the order of a build and each part's fingerprint, and a test holds dvc.yaml to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wordwalk.build.workshop import Fill
from wordwalk.classic.tables import CLASSIC_PARTS, store_tables
from wordwalk.database import SQL_FOLDER
from wordwalk.errors import WarehouseError
from wordwalk.graph.weights import assemble_graph
from wordwalk.lexicon.usage import USAGE, store_usage, usage_sources
from wordwalk.measures import EMBEDDINGS
from wordwalk.params import Model
from wordwalk.warehouse.parts import LEXICON, WORDNET, digest

if TYPE_CHECKING:
    from wordwalk.build.recipe import Recipe
    from wordwalk.build.run import Build

PACKAGE = Path(__file__).parent.parent


class Job(NamedTuple):
    """All that decides a part beside its code and parents, and the function that writes it."""

    settings: dict[str, Any]
    fill: Fill


@dataclass(frozen=True)
class Stage:
    # The stage of dvc.yaml that runs it.
    dvc_stage: str
    # The parts that it is built from. {} stands for the model.
    parents: tuple[str, ...]
    # The files and folders whose text decides what it builds: those of sql/, and those of the package.
    code: tuple[str, ...]
    # It is given the build, and the name of the model or corpus.
    job: Callable[[Build, str], Job]

    def code_digest(self) -> str:
        files = []
        for name in self.code:
            path = SQL_FOLDER / name.removeprefix("sql/") if name.startswith("sql/") else PACKAGE / name
            if not (found := [path] if path.is_file() else sorted([*path.rglob("*.py"), *path.rglob("*.sql")])):
                raise WarehouseError(f"This installation of wordwalk lacks {path}. Install it again.")
            files += found
        return digest([file.read_text(encoding="utf-8") for file in files])


def walk_bytes(senses: int, model: Model) -> float:
    """A little over what WordNet 3.0 takes, scaled by the number of senses."""
    vectors = senses * (0.9 if model.walk.lift else 0.6) if model.vocabulary is None else 10 * len(model.vocabulary)
    return min(vectors, senses) * min(model.walk.keep, senses) * 3.2 * model.walk.store


def _wordnet(build: Build, _: str) -> Job:
    return Job({"checksum": build.wordnet.whole_checksum}, build.wordnet.keep)


def _lexicon(build: Build, _: str) -> Job:
    from wordwalk.lexicon.extract import extract_lexicon

    return Job({}, partial(extract_lexicon, build.wordnet))


def _classic(part: str, build: Build, _: str) -> Job:
    return Job(CLASSIC_PARTS[part], partial(store_tables, build.folder(LEXICON), part))


def _usage(build: Build, _: str) -> Job:
    return Job(usage_sources(), partial(store_usage, build.folder(LEXICON)))


def _graph(build: Build, name: str) -> Job:
    settings = build.recipe.models[name].graph
    return Job(settings, partial(assemble_graph, build.folder(LEXICON), settings))


def _walks(build: Build, name: str) -> Job:
    model = build.recipe.models[name]

    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.walk.shards import store_walks

        written = sum(file.stat().st_size for file in folder.iterdir())
        build.workshop.require_space(walk_bytes(build.part(LEXICON).facts["senses"], model) - written)
        lexicon, graph = build.folder(LEXICON), build.folder(f"graph-{name}")
        return store_walks(lexicon, graph, model.walk, model.vocabulary, build.scheduler, folder)

    return Job(asdict(model.walk) | {"vocabulary": model.vocabulary}, fill)


def _neighbors(build: Build, name: str) -> Job:
    length = build.recipe.models[name].neighbors or 0

    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.neighbors.lists import store_neighbors

        return store_neighbors(build.folder(LEXICON), build.folder(f"walks-{name}"), length, folder)

    return Job({"length": length}, fill)


def _corpus(build: Build, name: str) -> Job:
    from wordwalk.build.own_data import corpus_job

    return corpus_job(build, name)


def _embeddings(build: Build, _: str) -> Job:
    from wordwalk.build.own_data import embeddings_job

    return embeddings_job(build)


_SHARDS = ("vector.py", "warehouse/layout.py", "warehouse/writing.py")
# A corpus and the embeddings have no parents. They go by spelling, so they serve any later lexicon.
STAGES = {
    WORDNET: Stage("extract", (), ("lexicon/source.py",), _wordnet),
    LEXICON: Stage(
        "extract",
        (WORDNET,),
        ("lexicon/extract.py", "lexicon/parse.py", "lexicon/tagger.py", "sql/terms", "sql/extract"),
        _lexicon,
    ),
    **{
        part: Stage(
            "classic",
            (LEXICON,),
            ("classic/tables.py", "sql/terms", "sql/classic", f"sql/{part}"),
            partial(_classic, part),
        )
        for part in CLASSIC_PARTS
    },
    USAGE: Stage("classic", (LEXICON,), ("lexicon/usage.py", "sql/usage"), _usage),
    "graph": Stage("weights", (LEXICON,), ("graph/weights.py", "sql/terms", "sql/weights"), _graph),
    "walks": Stage(
        "walk", (LEXICON, "graph-{}"), ("walk", "graph/matrix.py", *_SHARDS, "sql/terms", "sql/walk"), _walks
    ),
    "neighbors": Stage(
        "neighbors",
        (LEXICON, "walks-{}"),
        ("neighbors", *_SHARDS, "warehouse/reading.py", "sql/terms", "sql/neighbors"),
        _neighbors,
    ),
    "corpus": Stage(
        "corpus", (), ("corpus/counting.py", "corpus/reading.py", "files.py", "sql/terms", "sql/corpus"), _corpus
    ),
    EMBEDDINGS: Stage(
        "embed",
        (),
        ("corpus/embedding.py", "corpus/encoder.py", "corpus/word2vec.py", "files.py", "sql/terms"),
        _embeddings,
    ),
}


def part_names(recipe: Recipe) -> Iterator[str]:
    """Every part of an index, in the order of building. What is quick comes first, so that it answers first."""
    yield from (WORDNET, LEXICON, *CLASSIC_PARTS, USAGE)
    for name in recipe.wanted:
        yield from (f"graph-{name}", f"walks-{name}")
        if recipe.models[name].neighbors:
            yield f"neighbors-{name}"
    yield from (f"corpus-{name}" for name in recipe.corpora)
    if recipe.blend:
        yield EMBEDDINGS
