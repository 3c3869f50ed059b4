"""What a warehouse's user asked for. The manifest keeps it, so that a bare build gives the same index back."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from wordwalk.build.wordnets import located
from wordwalk.errors import InputError, UsageError
from wordwalk.io.database import SQL_FOLDER, Database
from wordwalk.io.files import checksum
from wordwalk.measures.measure import BLEND, DEFAULT_MEASURE
from wordwalk.measures.table import measure_table
from wordwalk.params import Model, Params, shipped_models
from wordwalk.walk.graph import WalkSettings
from wordwalk.warehouse.overlay import OWN, OWN_ADDED
from wordwalk.warehouse.snapshot import EMBEDDINGS, LEXICON, Part, Snapshot

# Names that --model takes beside those of models.
ALL = "all"
SHELL, DVC = "shell", "dvc"
# These are the defaults that have changed since format 1. A part that has one was left at its default.
_FORMAT_1_DEFAULTS: dict[str, dict[str, Any]] = {
    "relatedness": {"walk": {"keep": 2000, "tolerance": 0.0003}, "graph": {"mix": {"lemma": 0.6}}},
    "similarity": {"walk": {"keep": 1000, "tolerance": 0.0003, "lift": 20, "kinds": 0}},
}
MAX_WINDOW = 100
# The list of a recipe that names the parts of each kind.
_LISTS = {"walks": "wanted", "corpus": "corpora", "language": "languages", "terms": "terms"}


@dataclass(frozen=True)
class Request:
    """What one build is told. Whatever it is not told stays as the warehouse has it."""

    models: Sequence[str] = ()
    params: Params | None = None
    wordnet: Path | None = None
    vocabulary: list[str] | None = None
    all_words: bool = False
    embedding: str | None = None
    scheduler: str | None = None
    replace: bool = False

    @property
    def wordnet_path(self) -> Path | None:
        path = self.wordnet or (self.params.wordnet if self.params else None)
        return path and located(path)

    @property
    def embedding_source(self) -> str | None:
        """A params file's embedding counts unless --model leaves blend out."""
        listed = self.params and (not self.models or {BLEND, ALL} & set(self.models))
        return self.embedding or (self.params.embeddings.get(BLEND) if self.params and listed else None)

    @property
    def corpora(self) -> dict[str, dict[str, Any]]:
        return self.params.corpora if self.params and (not self.models or ALL in self.models) else {}

    @property
    def terms(self) -> dict[str, Path]:
        return self.params.terms if self.params and (not self.models or ALL in self.models) else {}

    @property
    def languages(self) -> list[str]:
        return self.params.languages if self.params and (not self.models or ALL in self.models) else []

    def named_models(self, known: Mapping[str, Model]) -> list[str]:
        """The models that it names, by --model or else by giving their settings."""
        given = self.params.models if self.params else {}
        groups = {ALL: list(given or known), BLEND: [DEFAULT_MEASURE]}
        choices = [*(given or known), *(name for name in known if given and name not in given), *groups]
        for name in self.models:
            if name not in choices:
                raise UsageError(f"There is no model {name!r}. Choose from {', '.join(choices)}.")
        asked = [*self.models, *([BLEND] if self.models and self.embedding else [])]
        return [model for name in asked for model in groups.get(name, [name])] or list(given)


@dataclass(frozen=True)
class Recipe:
    # Every model that may be built, and in order, those that are.
    models: dict[str, Model]
    wanted: list[str]
    corpora: list[str]
    # Whether blend is built, and from which source. None is the default one.
    blend: bool = False
    embedding: str | None = None
    # Where the WordNet came from, or None for the default one. The warehouse keeps a copy of it.
    wordnet: str | None = None
    # Whether the shell or DVC added each of `additions`. Format 1 does not say, so those have no owner.
    owners: dict[str, str] = field(default_factory=dict)
    # Those of `additions` that params.yaml lists, which are all that DVC shares. None outside a warehouse of DVC's.
    listed: list[str] | None = None
    # The names of the sets of own terms.
    terms: list[str] = field(default_factory=list)
    # The codes of the added languages.
    languages: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, snapshot: Snapshot) -> Recipe:
        """Whatever the user left at its default takes the value that this release ships."""
        if snapshot.recipe is None:
            return _inferred(snapshot)
        stored = dict(snapshot.recipe)
        for key, added in snapshot.added["recipe"].items() if snapshot.added else ():
            stored[key] = (
                list(dict.fromkeys(stored.get(key, []) + added))
                if isinstance(added, list)
                else (stored[key] | added if isinstance(added, dict) else added)
            )
        changed = {name: _restored(name, changes) for name, changes in stored["models"].items()}
        return replace(cls(**stored), models=shipped_models() | changed)

    def stored(self) -> dict[str, Any]:
        """The recipe as JSON, with each model as its differences from the shipped one."""
        changes = {
            name: _differences(asdict(model), _defaults(name, model.graph)) for name, model in self.models.items()
        }
        return asdict(self) | {"models": {name: changed for name, changed in changes.items() if changed}}

    @property
    def additions(self) -> list[str]:
        """The parts that stand for what a user adds: the lexicon, models, corpora, embeddings, languages and terms."""
        walks, corpora = (f"walks-{name}" for name in self.wanted), (f"corpus-{name}" for name in self.corpora)
        return [
            LEXICON,
            *walks,
            *corpora,
            *([EMBEDDINGS] if self.blend else []),
            *(f"language-{code}" for code in self.languages),
            *(f"terms-{name}" for name in self.terms),
        ]

    def is_private(self, part: str) -> bool:
        """Whether a part belongs to what the shell added to a warehouse of DVC's."""
        addition = re.sub("^words-", "language-", re.sub("^(graph|neighbors)-", "walks-", part))
        return part == OWN_ADDED or (
            self.listed is not None and addition in self.additions and addition not in self.listed
        )

    @property
    def own_parts(self) -> dict[str, list[str]]:
        """The parts that are made from sets of own terms, with their sets. What DVC shares has none of the shell's."""
        shared = [name for name in self.terms if not self.is_private(f"terms-{name}")]
        has_private = any(
            self.is_private(part) and part.startswith(("terms-", "walks-", "language-")) for part in self.additions
        )
        return {part: sets for part, sets in {OWN: shared, OWN_ADDED: self.terms * has_private}.items() if sets}

    def split(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The stored recipe without what is private, and what it lacks for that."""
        private = list(filter(self.is_private, self.additions))
        whole, shared = self.stored(), self.without(private).stored()
        if self.listed is not None:
            shared["models"] = {name: model for name, model in shared["models"].items() if name in shared["wanted"]}
        return shared, {
            key: [item for item in value if item not in shared[key]] if isinstance(value, list) else value
            for key, value in _differences(whole, shared).items()
        }

    def after_shell(self, request: Request, built: Sequence[str]) -> Recipe:
        """The recipe once `wordwalk build` has had its say. `built` are the models that the warehouse has."""
        named, params = request.named_models(self.models), request.params
        wanted = [*built, *named] if named else self.wanted or list(self.models)
        source = request.embedding_source
        if source and DEFAULT_MEASURE not in wanted:
            wanted = [*wanted, DEFAULT_MEASURE]
        given = params.models if params else {}
        models = self.models | {name: model for name, model in given.items() if name in named or name not in built}
        vocabulary = request.vocabulary or (params.vocabulary if params else None)
        for name in wanted:
            words = self._vocabulary(name)
            if (vocabulary or request.all_words) and (name in named or not request.models):
                words = None if request.all_words else vocabulary
            models[name] = replace(models[name], vocabulary=words and sorted(set(words)))
        recipe = Recipe(
            models,
            [name for name in models if name in wanted],
            list(dict.fromkeys([*self.corpora, *request.corpora])),
            self.blend or bool(source) or BLEND in request.models,
            source or self.embedding,
            str(request.wordnet_path) if request.wordnet_path else self.wordnet,
            listed=self.listed,
            terms=list(dict.fromkeys([*self.terms, *request.terms])),
            languages=list(dict.fromkeys([*self.languages, *request.languages])),
        )
        added = [name for name in recipe.additions if not self.wanted or name not in self.additions]
        return recipe._owned(self.owners | dict.fromkeys([*added, *([EMBEDDINGS] if request.embedding else [])], SHELL))

    def after_dvc(self, params: Params) -> Recipe:
        """params.yaml is the whole truth about what DVC made. Whatever else the warehouse has stays."""
        listed = Recipe(
            params.models,
            list(params.models),
            list(params.corpora),
            bool(params.embeddings),
            terms=list(params.terms),
            languages=params.languages,
        )
        kept = {name for name in self.additions if self.owners.get(name) != DVC}
        others = {name: self.models[name] for name in self.wanted if f"walks-{name}" in kept}
        recipe = Recipe(
            params.models | {name: model for name, model in others.items() if name not in params.models},
            list(dict.fromkeys([*params.models, *others])),
            list(dict.fromkeys([*params.corpora, *(name for name in self.corpora if f"corpus-{name}" in kept)])),
            listed.blend or EMBEDDINGS in kept,
            params.embeddings.get(BLEND) or (self.embedding if EMBEDDINGS in kept else None),
            str(located(params.wordnet)) if params.wordnet else None,
            listed=listed.additions,
            terms=list(dict.fromkeys([*params.terms, *(name for name in self.terms if f"terms-{name}" in kept)])),
            languages=list(
                dict.fromkeys([*params.languages, *(code for code in self.languages if f"language-{code}" in kept)])
            ),
        )
        return recipe._owned(dict.fromkeys(listed.additions, DVC) | self.owners)

    def with_addition(self, part: str) -> Recipe:
        """With a corpus, a language or a set of terms from the shell."""
        kind, _, name = part.partition("-")
        names: dict[str, Any] = {_LISTS[kind]: list(dict.fromkeys([*getattr(self, _LISTS[kind]), name]))}
        return replace(self, **names)._owned(self.owners | {part: SHELL})

    def without(self, parts: Sequence[str]) -> Recipe:
        recipe = replace(self, blend=False, embedding=None) if EMBEDDINGS in parts else self
        kept: dict[str, Any] = {
            names: [name for name in getattr(self, names) if f"{kind}-{name}" not in parts]
            for kind, names in _LISTS.items()
        }
        return replace(recipe, **kept)._owned(self.owners)

    def _owned(self, owners: Mapping[str, str]) -> Recipe:
        check_model_names(self.wanted)
        return replace(self, owners={name: owners[name] for name in self.additions if name in owners})

    def _vocabulary(self, model: str) -> list[str] | None:
        """A model that is new takes the vocabulary that all the others have."""
        vocabularies = [self.models[name].vocabulary for name in ([model] if model in self.wanted else self.wanted)]
        return vocabularies[0] if vocabularies and vocabularies.count(vocabularies[0]) == len(vocabularies) else None


def built_model(snapshot: Snapshot, name: str) -> Model:
    """The settings that a warehouse's model was built with."""
    walk, lists = dict(snapshot.parts[f"walks-{name}"].settings), snapshot.parts.get(f"neighbors-{name}")
    vocabulary, graph = walk.pop("vocabulary"), snapshot.parts[f"graph-{name}"].settings
    return Model(name, graph, WalkSettings(**walk), vocabulary, lists.settings["length"] if lists else None)


def built_models(snapshot: Snapshot) -> list[str]:
    return [name for name in snapshot.named("walks") if f"graph-{name}" in snapshot.parts]


def _inferred(snapshot: Snapshot) -> Recipe:
    """Format 1 keeps no recipe, but each part has its settings."""
    models = shipped_models() | {name: built_model(snapshot, name) for name in built_models(snapshot)}
    for name, defaults in _FORMAT_1_DEFAULTS.items():
        if name in built_models(snapshot) and snapshot.parts[f"walks-{name}"].format == 1:
            models[name] = _restored(
                name, _differences(asdict(models[name]), _overlaid(_defaults(name, models[name].graph), defaults))
            )
    embeddings = snapshot.parts.get(EMBEDDINGS)
    return Recipe(
        models,
        [name for name in models if name in built_models(snapshot)],
        list(snapshot.named("corpus")),
        embeddings is not None,
        embeddings.settings["source"] if embeddings else None,
    )


def _defaults(name: str, graph: Mapping[str, Any]) -> dict[str, Any]:
    """A model of the user's own has none, and nor has one that was given another kind of graph."""
    shipped = shipped_models().get(name)
    return asdict(shipped) if shipped and graph.get("recipe") in (None, shipped.graph["recipe"]) else {}


def _restored(name: str, changes: Mapping[str, Any]) -> Model:
    settings = _overlaid(_defaults(name, changes.get("graph", {})), changes)
    return replace(Model(**settings), walk=WalkSettings(**settings["walk"]))


def _differences(value: Mapping[str, Any], default: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _differences(item, default[key]) if isinstance(item, dict) and key in default else item
        for key, item in value.items()
        if key not in default or item != default[key]
    }


def _overlaid(default: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    return dict(default) | {
        key: _overlaid(default[key], item) if isinstance(item, dict) and key in default else item
        for key, item in changes.items()
    }


@dataclass(frozen=True)
class CorpusSettings:
    window: int = 5
    # None is 1 for a small corpus, rising to 5 at a million words.
    min_count: int | None = None
    # The spaCy pipeline that parses plain text, for the dependency measure.
    parser: str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.window, int) and 1 <= self.window <= MAX_WINDOW):
            raise UsageError(f"The window must be from 1 to {MAX_WINDOW} words, not {self.window}.")
        if self.min_count is not None and not (isinstance(self.min_count, int) and 1 <= self.min_count < 2**31):
            raise UsageError(f"The least count must be a whole number from 1 up, not {self.min_count}.")


@dataclass(frozen=True)
class CorpusSource:
    files: Sequence[Path]
    settings: CorpusSettings

    @classmethod
    def of(cls, listed: dict[str, Any]) -> CorpusSource:
        """A corpus as params.yaml lists it, by a file or a folder."""
        path = Path(listed["path"]).expanduser()
        files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
        return cls(files, CorpusSettings(**{key: value for key, value in listed.items() if key != "path"}))

    def recorded(self) -> dict[str, Any]:
        for file in self.files:
            if not file.is_file():
                raise InputError(f"{file} is not a file. Name the corpus's files, as in texts/*.txt.")
        return asdict(self.settings) | {"files": [[file.name, checksum(file)] for file in self.files]}


def check_model_names(names: Sequence[str]) -> None:
    """A model's name becomes that of a measure and of SQL macros, which must not hide any others."""
    if not (added := [name for name in names if name not in shipped_models()]):
        return
    fixed = measure_table({})
    measures = measure_table({f"walks-{name}": Part(name, "", {}, {"lift": 1}, {}, {}) for name in added})
    uses = Counter(name for measure in measures.values() for name in measure.sql_names.values())
    uses.update({file.stem for file in SQL_FOLDER.rglob("*.sql")})
    with closing(Database({})) as database:
        uses.update(name for (name,) in database.rows("select distinct function_name from duckdb_functions()"))
    for name in added:
        if name in (*fixed, "all") or any(uses[macro] > 1 for macro in measures[name].sql_names.values()):
            raise InputError(f"A model cannot be named {name}: a measure, view or macro has that name. Rename it.")
