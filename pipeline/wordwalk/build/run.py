"""Runs the stages. Every build makes the whole index that its recipe describes, and reuses what is already there."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from wordwalk.build.losses import Loss, data_losses, model_losses
from wordwalk.build.recipe import SHELL, CorpusSource, Recipe, Request, built_models
from wordwalk.build.stages import STAGES, part_names, walk_bytes, walks_job
from wordwalk.build.usage import store_usage
from wordwalk.build.user_data import remaking_command, resolved_source
from wordwalk.build.wordnets import WordNet, kept_wordnet, open_wordnet, wordnet_by_checksum
from wordwalk.build.workshop import Workshop, open_workshop
from wordwalk.catalog import CheckedDatabase
from wordwalk.errors import InputError, WarehouseError
from wordwalk.io.progress import note
from wordwalk.warehouse.overlay import OWN, OWN_ADDED
from wordwalk.warehouse.snapshot import EMBEDDINGS, LEXICON, USAGE, WORDNET, Part, Snapshot, command
from wordwalk.warehouse.store import Store

# Publishing takes about half a second, which a quick build would spend more of its time on than on building.
_SECONDS_BETWEEN_PUBLISHING = 10


class Build:
    """One run towards a recipe. Each part is made when it is first asked for, after its parents."""

    def __init__(self, workshop: Workshop, recipe: Recipe, request: Request, *, by_dvc: bool = False) -> None:
        self.workshop, self.request, self.by_dvc = workshop, request, by_dvc
        source = request.embedding_source
        self.recipe = replace(recipe, embedding=resolved_source(source, recipe.corpora)) if source else recipe
        self.scheduler = request.scheduler or (request.params.scheduler if request.params else None)
        self.corpora = {name: CorpusSource.of(listed) for name, listed in request.corpora.items()}
        self.terms, self.rereads_terms = dict(request.terms), False
        self.languages: dict[str, list[Path]] = {}
        self.made: dict[str, Part] = {}
        # Damaged parts whose sources are gone. They are reported once everything else is mended.
        self.beyond_repair: list[str] = []
        self._before = workshop.live

    @property
    def given(self) -> set[str]:
        """The corpora, languages, sets of terms and embeddings whose sources this build was told."""
        named = [f"corpus-{name}" for name in self.corpora] + [f"terms-{name}" for name in self.terms]
        named += [f"{kind}-{code}" for code in self.languages for kind in ("language", "words")]
        return {*named, *([EMBEDDINGS] if self.request.embedding_source else [])}

    @cached_property
    def wordnet(self) -> WordNet:
        """The one that was given, or else the one that the warehouse was built from, or else the default."""
        live, root = self._before, self.workshop.root
        origin = Recipe.of(live).wordnet
        if self.request.wordnet_path or (self.by_dvc and (origin or WORDNET not in live.parts)):
            return open_wordnet(self.request.wordnet_path)
        if (kept := live.parts.get(WORDNET)) and not kept.damaged_files(root):
            return kept_wordnet(root / kept.folder)
        if (record := kept or live.parts.get(LEXICON)) is None:
            return open_wordnet(Path(origin) if origin else None)
        if found := wordnet_by_checksum(record.facts["checksum"], [Path(origin)] if origin else []):
            return found
        raise InputError(
            f"{root} was built from {record.facts['version']} with the SHA-256 {record.facts['checksum']}, which is "
            f"not installed here. Say where it is: {command(root, 'build', '--wordnet', 'PATH')}."
        )

    def part(self, name: str) -> Part:
        if name not in self.made:
            self.made[name] = part = self._made_or_kept(name)
            self.refuse(data_losses(self, part))
        return self.made[name]

    def folder(self, name: str) -> Path:
        return self.workshop.root / self.part(name).folder

    def store(self, names: Iterable[str]) -> Store:
        """Some parts, open for questions."""
        snapshot = Snapshot(self.workshop.root, {name: self.part(name) for name in names})
        return Store(snapshot, CheckedDatabase, store_usage)

    def _made_or_kept(self, name: str) -> Part:
        kind, _, subject = name.partition("-")
        stage, live = STAGES[kind], self._before.parts.get(name)
        parents, code = list(map(self.part, stage.parent_names(self, name))), stage.code_digest()
        if kind == "walks":
            self._publish_pending(subject)
        try:
            job = stage.job(self, subject)
            return self.workshop.make(name, parents, job.settings, code, job.fill)
        except InputError as error:
            if kind not in ("corpus", "language", "words", "terms", EMBEDDINGS) or name in self.given or live is None:
                raise
            # A language's words are numbered by the lexicon, so they cannot stay beside another.
            if kind == "words" and live.parents[LEXICON] != self.part(LEXICON).content:
                raise WarehouseError(" ".join(self.beyond_repair)) from None
            if live.damaged_files(root := self.workshop.root):
                self.beyond_repair.append(f"{name} is damaged. {error} Run {remaking_command(root, live)}.")
            return live

    def refuse(self, losses: Iterable[Loss]) -> None:
        """Stop before anything is lost unasked. DVC may take away what it made, and a new file replaces an old."""
        if self.request.replace:
            return
        owners = Recipe.of(self._before).owners
        if self.by_dvc:
            lost = [loss.description for loss in losses if owners.get(loss.part) == SHELL]
            wordnet = [] if self.request.wordnet_path else ["--wordnet", self.wordnet.location]
            repeated = command(self.workshop.root, "build", "--params", "params.yaml", *wordnet, "--replace")
            remedy = f"That was added from the shell. Change params.yaml, or if you mean it, run {repeated}"
        else:
            lost = [loss.description for loss in losses if not loss.part.startswith(("corpus-", "terms-"))]
            remedy = "If you mean it, add --replace; or build in another --warehouse"
        if lost:
            raise WarehouseError(f"This build would take away {'; '.join(lost)}. Nothing was changed. {remedy}.")

    def start(self) -> None:
        """Refuse what can be refused at once, and check that there is room for the models that are new."""
        if self.scheduler:
            # This fails with the remedy if the extra is missing.
            import wordwalk.build.cluster  # noqa: F401
        self.refuse(model_losses(self))
        new = [name for name in self.recipe.wanted if not (self.workshop.root / "parts" / f"walks-{name}").exists()]
        senses = self.wordnet.senses
        self.workshop.require_space(sum(walk_bytes(senses, self.recipe.models[name]) + 400 * senses for name in new))
        self.workshop.remember(self.recipe)

    @property
    def _is_first(self) -> bool:
        """Whether this is a first build, perhaps resumed, which so far has replaced nothing that answers."""
        live = self.workshop.live
        stored = {name: part for name, part in live.parts.items() if not part.facts.get("pending")}
        resumed = live.recipe == self.recipe.split()[0] or not live.parts
        return resumed and all(stored[name] == self.made[name] for name in stored.keys() & self.made.keys())

    def publish_early(self) -> None:
        """Let a first build answer with what it has so far. A rebuild is published only when it is whole."""
        live = self.workshop.live
        if self._is_first and any(live.parts.get(name) != part for name, part in self.made.items()):
            self.workshop.publish(live.parts | self.made, self.recipe)

    def _publish_pending(self, name: str) -> None:
        """Before a first build walks a cosine model from every word, let that model answer by walking on the spot."""
        model, walks = self.recipe.models[name], f"walks-{name}"
        is_slow = model.walk.lift and model.walk.store and model.vocabulary is None
        if is_slow and self._is_first and not self.workshop.live.named("walks"):
            parents = [self.part(LEXICON), self.part(f"graph-{name}")]
            settings, fill = walks_job(self, name, pending=True)
            # Its code is marked, so that it is never taken for the part of a model that is meant to store nothing.
            part = self.workshop.make(walks, parents, settings, f"pending {STAGES['walks'].code_digest()}", fill)
            self.workshop.publish(self.workshop.live.parts | self.made | {walks: part}, self.recipe)

    def finish(self, *, to_share: bool = False) -> Snapshot:
        names, due = list(part_names(self.recipe)), time.monotonic() + _SECONDS_BETWEEN_PUBLISHING
        for name, following in zip(names, [*names[1:], None], strict=True):
            self.part(name)
            if name.startswith(("walks-", "neighbors-")) and following and time.monotonic() > due:
                self.publish_early()
                due = time.monotonic() + _SECONDS_BETWEEN_PUBLISHING
        snapshot = self.workshop.publish(self.made, self.recipe, tidy=True, to_share=to_share)
        if self.beyond_repair:
            raise WarehouseError(" ".join(self.beyond_repair))
        return snapshot


def build(root: Path, request: Request) -> Snapshot:
    """Bring a warehouse up to date, as `wordwalk build` does."""
    with open_workshop(root) as workshop:
        live = workshop.live
        run = Build(workshop, Recipe.of(live).after_shell(request, built_models(live)), request)
        if request.models and LEXICON in live.parts and live.parts[LEXICON].facts["checksum"] != run.wordnet.checksum:
            # The models that were not named belong to the old WordNet, and cannot stay beside the new one.
            named = request.named_models(run.recipe.models)
            run.recipe = run.recipe.without([f"walks-{name}" for name in run.recipe.wanted if name not in named])
        run.start()
        snapshot = run.finish()
    if not request.models and (others := [name for name in run.recipe.models if name not in run.recipe.wanted]):
        note(f"This warehouse leaves out {', '.join(others)}. `--model all` adds them.")
    return snapshot


def change_corpus(root: Path, name: str, source: CorpusSource | None) -> Snapshot:
    """Count a corpus with the lexicon that is live, or with no source remove it. Every other part stays as it is."""
    Snapshot.read(root)
    with open_workshop(root) as workshop:
        live, part = workshop.live, f"corpus-{name}"
        if source is None and part not in live.parts:
            corpora = ", ".join(live.named("corpus")) or "none"
            raise WarehouseError(f"There is no corpus {name}. The corpora are: {corpora}.")
        recipe = Recipe.of(live).with_addition(part) if source else Recipe.of(live).without([part])
        run = Build(workshop, recipe, Request())
        run.made = {other: live.parts[other] for other in live.parts if other != part}
        live.folder(LEXICON)
        # Format 1 lacks this part, and the synonyms in walks.db need it.
        run.part(USAGE)
        if source:
            run.corpora[name] = source
            run.part(part)
        return workshop.publish(run.made, recipe)


def change_terms(root: Path, name: str, file: Path | None) -> Snapshot:
    """Add a set of own terms to the index that is live, or with no file remove it. No walk is made again."""
    with _changing(root, f"terms-{name}", adds=file is not None) as run:
        if file:
            run.terms[name], run.rereads_terms = file, True
    return run.workshop.live


def change_language(root: Path, code: str, files: list[Path] | None) -> Snapshot:
    """Add a language to the index that is live, from the user's files or else published ones. With None, remove it."""
    with _changing(root, f"language-{code}", adds=files is not None) as run:
        if files is not None:
            run.languages[code] = files
    return run.workshop.live


@contextmanager
def _changing(root: Path, part: str, *, adds: bool) -> Iterator[Build]:
    """Yields a build to be told the part's sources. Then that part is made or dropped, with those that stand on it."""
    Snapshot.read(root)
    with open_workshop(root) as workshop:
        live, (kind, _, name) = workshop.live, part.partition("-")
        if not adds and part not in live.parts:
            noun, names = "set" if kind == "terms" else kind, ", ".join(live.named(kind)) or "none"
            raise WarehouseError(f"There is no {noun} {name}. The {noun}s are: {names}.")
        recipe = Recipe.of(live).with_addition(part) if adds else Recipe.of(live).without([part])
        run, changed = (
            Build(workshop, recipe, Request()),
            {part, f"words-{name}" * (kind == "language"), OWN, OWN_ADDED},
        )
        run.made = {other: live.parts[other] for other in live.parts if other not in changed}
        needed = [other for other in part_names(recipe) if other not in changed and not other.startswith("terms-")]
        is_unfinished = any(other not in run.made or run.made[other].facts.get("pending") for other in needed)
        if is_unfinished or live.parts[LEXICON].format == 1:
            raise WarehouseError(
                f"Own terms and languages need a finished index of this release. First run {command(root, 'build')}."
            )
        yield run
        for other in part_names(recipe):
            run.part(other)
        workshop.publish(run.made, recipe)
