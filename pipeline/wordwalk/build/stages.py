"""The table of stages. It gives the order of a build and each part's fingerprint, and a test holds dvc.yaml to it."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

from wordwalk.build.recipe import Recipe
from wordwalk.build.sql_stages import CLASSIC_PARTS, assemble_graph, store_tables
from wordwalk.build.usage import USAGE_SQL, store_usage, usage_sources
from wordwalk.build.user_data import (
    corpus_job,
    embeddings_job,
    language_job,
    own_job,
    own_parents,
    terms_job,
    words_job,
)
from wordwalk.build.workshop import Job, Site
from wordwalk.errors import WarehouseError
from wordwalk.io.database import SQL_FOLDER, TERM_SQL
from wordwalk.measures.measure import DEFAULT_MEASURE
from wordwalk.params import Model
from wordwalk.warehouse.overlay import OWN, OWN_ADDED
from wordwalk.warehouse.snapshot import EMBEDDINGS, LEXICON, USAGE, WORDNET, digest

PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class Stage:
    # The stage of dvc.yaml that runs it.
    dvc_stage: str
    # The parts that it is built from. {} stands for the model. A function finds them by the name of the part.
    parents: tuple[str, ...] | Callable[[Site, str], list[str]]
    # The files and folders whose text decides what it builds: those of sql/, and those of the package.
    code: tuple[str, ...]
    # It is given the build, and the name of the model or corpus.
    job: Callable[[Site, str], Job]

    def parent_names(self, build: Site, part: str) -> list[str]:
        if callable(self.parents):
            return self.parents(build, part)
        return [parent.format(part.partition("-")[2]) for parent in self.parents]

    def code_digest(self) -> str:
        files = []
        for name in self.code:
            path = SQL_FOLDER / name[4:] if name.partition("/")[0] == "sql" else PACKAGE / name
            if not (found := [path] if path.is_file() else sorted([*path.rglob("*.py"), *path.rglob("*.sql")])):
                raise WarehouseError(f"This installation of wordwalk lacks {path}. Install it again.")
            files += found
        return digest([file.read_text(encoding="utf-8") for file in files])


def walk_bytes(senses: int, model: Model) -> float:
    """A little over what WordNet 3.0 takes, scaled by the number of senses."""
    vectors = senses * (0.9 if model.walk.lift else 0.6) if model.vocabulary is None else 10 * len(model.vocabulary)
    return min(vectors, senses) * min(model.walk.keep, senses) * (1.6 if model.walk.lift else 3.2) * model.walk.store


def _wordnet(build: Site, _: str) -> Job:
    return Job({"checksum": build.wordnet.whole_checksum}, build.wordnet.keep)


def _lexicon(build: Site, _: str) -> Job:
    from wordwalk.build.lmf import extract_lmf
    from wordwalk.build.princeton import extract_princeton

    extract = extract_lmf if build.wordnet.is_lmf else extract_princeton
    return Job({"wordfreq": metadata.version("wordfreq")}, partial(extract, build.wordnet))


def _classic(part: str, build: Site, _: str) -> Job:
    return Job(CLASSIC_PARTS[part], partial(store_tables, build.folder(LEXICON), part))


def _usage(build: Site, _: str) -> Job:
    return Job(usage_sources(), partial(store_usage, build.folder(LEXICON)))


def _graph(build: Site, name: str) -> Job:
    settings = build.recipe.models[name].graph
    return Job(settings, partial(assemble_graph, build.folder(LEXICON), settings))


def walks_job(build: Site, name: str, *, pending: bool = False) -> Job:
    """Pending walks store nothing. They stand in while a first build walks, so that the model answers meanwhile."""
    model = build.recipe.models[name]
    model = replace(model, walk=replace(model.walk, store=False), vocabulary=None) if pending else model

    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.build.walks import store_walks

        written = sum(file.stat().st_size for file in folder.iterdir())
        build.workshop.require_space(walk_bytes(build.part(LEXICON).facts["senses"], model) - written)
        lexicon, graph = build.folder(LEXICON), build.folder(f"graph-{name}")
        facts = store_walks(lexicon, graph, model.walk, model.vocabulary, None if pending else build.scheduler, folder)
        return facts | {"pending": True} if pending else facts

    return Job(asdict(model.walk) | {"vocabulary": model.vocabulary}, fill)


def _neighbors(build: Site, name: str) -> Job:
    length = build.recipe.models[name].neighbors or 0

    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.build.neighbors import store_neighbors

        walks = f"walks-{name}"
        folders = build.folder(LEXICON), build.folder(USAGE), build.folder(walks)
        return store_neighbors(*folders, build.part(walks).facts, length, name == DEFAULT_MEASURE, folder)

    return Job({"length": length}, fill)


def _sql(*places: str) -> list[str]:
    return [f"sql/{place}" for place in places]


_SOLVER = [f"walk/{module}.py" for module in ("graph", "kernels", "solver", "walker")]
_STORE = [f"vectors/{module}.py" for module in ("levels", "selection", "shards", "vector")]
_MODEL = [
    f"embedding/{module}.py"
    for module in ("bert", "definitions", "encoder", "files", "network", "pooling", "settings", "stored")
]
_WALKS = ("build/walks.py", *_SOLVER, *_STORE, *_sql(*TERM_SQL, "build/walks"))
_CLASSIC = ("build/sql_stages.py", *_sql("english", "measures/taxonomy/smoothed_information.sql"))
# Own terms are read and scored by the code that answers questions.
_OWN = ("build/own", "embedding", "explaining", "lexicon", "measures", "tables", "vectors", "walk", "sql")
_LANGUAGE = ("build/languages", "build/lexicon.py", "lexicon", *_sql("build/languages", "search/sense_shares.sql"))
# A corpus and the embeddings have no parents. They go by spelling, so they serve any later lexicon.
STAGES = {
    WORDNET: Stage("extract", (), ("build/wordnets.py",), _wordnet),
    LEXICON: Stage(
        "extract",
        (WORDNET,),
        (
            "build/princeton.py",
            "build/lmf.py",
            "build/lexicon.py",
            "lexicon/english.py",
            "lexicon/frequencies.py",
            *_sql(*TERM_SQL, "build/princeton", "build/lmf", "build/lexicon"),
        ),
        _lexicon,
    ),
    **{
        part: Stage("classic", (LEXICON,), (*_CLASSIC, f"sql/build/{part}"), partial(_classic, part))
        for part in CLASSIC_PARTS
    },
    USAGE: Stage(
        "classic",
        (LEXICON,),
        (
            "build/usage.py",
            "lexicon/filter_list.py",
            "lexicon/frequencies.py",
            *_sql(*TERM_SQL, "build/princeton", *USAGE_SQL),
        ),
        _usage,
    ),
    "graph": Stage("weights", (LEXICON,), ("build/sql_stages.py", *_sql("english", "build/graph")), _graph),
    "walks": Stage("walk", (LEXICON, "graph-{}"), _WALKS, walks_job),
    "neighbors": Stage(
        "neighbors",
        (LEXICON, USAGE, "walks-{}"),
        (
            "build/neighbors.py",
            "vectors/priors.py",
            "vectors/context.py",
            "vectors/kernels.py",
            "vectors/nearest.py",
            *_STORE,
            *_sql(*TERM_SQL, "build/neighbors"),
        ),
        _neighbors,
    ),
    "corpus": Stage(
        "corpus",
        (),
        (
            "build/corpus.py",
            "build/passages.py",
            "lexicon/stems.py",
            "io/files.py",
            "io/records.py",
            *_sql("english", "build/corpus"),
        ),
        corpus_job,
    ),
    EMBEDDINGS: Stage(
        "embed",
        (),
        (
            "build/embeddings.py",
            *_MODEL,
            "tables/word2vec.py",
            "vectors/dense.py",
            "io/files.py",
            *_sql(*TERM_SQL, "build/embeddings"),
        ),
        embeddings_job,
    ),
    "language": Stage("language", (), _LANGUAGE, language_job),
    "words": Stage("language", (LEXICON, USAGE, "language-{}"), _LANGUAGE, words_job),
    "terms": Stage("terms", (), _OWN, terms_job),
    OWN: Stage("warehouse", own_parents, _OWN, lambda build, added: own_job(build, OWN_ADDED if added else OWN)),
}


def part_names(recipe: Recipe) -> Iterator[str]:
    """Every part of an index, in the order of building. What is quick comes first, so that it answers first."""
    yield from (WORDNET, LEXICON, *CLASSIC_PARTS)
    for name in recipe.wanted:
        yield from (f"graph-{name}", f"walks-{name}")
        if name == recipe.wanted[0]:
            yield USAGE
        if recipe.models[name].neighbors:
            yield f"neighbors-{name}"
    yield from (f"corpus-{name}" for name in recipe.corpora)
    if recipe.blend:
        yield EMBEDDINGS
    yield from (f"{kind}-{code}" for code in recipe.languages for kind in ("language", "words"))
    yield from (f"terms-{name}" for name in recipe.terms)
    yield from recipe.own_parts
