"""Corpora, embeddings, languages and own terms. A build keeps those whose sources are gone."""

import re
import shutil
from collections.abc import Sequence
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

from wordwalk.build.recipe import CorpusSettings, CorpusSource
from wordwalk.build.workshop import Job, Site
from wordwalk.embedding.stored import MODEL_JOINER
from wordwalk.errors import InputError, UsageError
from wordwalk.io.files import checksum
from wordwalk.measures.measure import DEFAULT_MEASURE
from wordwalk.warehouse.overlay import OWN_ADDED
from wordwalk.warehouse.snapshot import EMBEDDINGS, LEXICON, USAGE, Part, command

# The first knows English's new words and is quick. The second knows other languages, and errs in other places.
DEFAULT_MODELS = ("Xenova/all-MiniLM-L6-v2", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")


def check_name(name: str, of: str) -> None:
    if not re.fullmatch(r"\w[\w.-]{0,59}", name, re.ASCII):
        raise UsageError(f"A {of}'s name is up to 60 letters, digits, _, - and dots. Choose such a name.")


def corpus_job(build: Site, name: str) -> Job:
    """A corpus that the build was not given is counted again only from the very files that it was counted from."""
    from wordwalk.build.corpus import count_corpus

    check_name(name, "corpus")
    if source := build.corpora.get(name):
        settings = source.recorded()
    else:
        part = build.workshop.live.part(f"corpus-{name}")
        settings, paths = part.settings, [Path(path) for path in part.facts.get("paths", [])]
        source = CorpusSource(paths, CorpusSettings(**{key: settings[key] for key in settings if key != "files"}))

    def fill(folder: Path) -> dict[str, Any]:
        if name not in build.corpora and source.recorded() != settings:
            raise InputError("Its files have changed, or were not recorded.")
        facts = count_corpus(build.folder(LEXICON), source.files, source.settings, folder)
        return facts | {"paths": [str(file.resolve()) for file in source.files]}

    return Job(settings, fill)


def embeddings_job(build: Site, _: str) -> Job:
    """The source is a corpus of the warehouse, a word2vec file, or one or two models, by folder or name on the hub."""
    source = build.recipe.embedding or MODEL_JOINER.join(DEFAULT_MODELS)
    live = build.workshop.live.parts.get(EMBEDDINGS)
    vocabulary = build.recipe.models[DEFAULT_MEASURE].vocabulary if DEFAULT_MEASURE in build.recipe.wanted else None
    corpus = f"corpus-{source}" if source in build.recipe.corpora else None
    path = Path(source)
    models = [] if corpus or path.is_file() else _models(source)
    files = [path] if path.is_file() else [file for model in models for file in _model_files(Path(model))]
    contents = [build.part(corpus).content] if corpus else [checksum(file) for file in files]
    known = live if live and live.settings["source"] == source else None
    if known and EMBEDDINGS not in build.given and known.settings["contents"] != contents:
        raise InputError("Its source has changed, or is gone.")

    # A model embeds the definitions of one WordNet too, and is run again for another.
    defined = {"wordnet": build.part(LEXICON).facts["checksum"]} if models else {}

    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.build.embeddings import store_embeddings

        recorded = known.facts.get("models", [known.facts]) if known else []
        revisions = dict.fromkeys(models) | {
            its["model"]: its["revision"] for its in recorded if its["model"] in models
        }
        found = revisions or (build.folder(corpus) if corpus else path)
        return store_embeddings(build.folder(LEXICON), found, vocabulary, folder) | defined

    return Job({"source": source, "vocabulary": vocabulary, "contents": contents} | defined, fill)


def _models(source: str) -> list[str]:
    models = [source] if Path(source).exists() else [model.strip() for model in source.split(MODEL_JOINER)]
    if len(models) > 2 or not all(models):
        raise UsageError(f"An embedding is one model, or two with {MODEL_JOINER} between them. Give no more.")
    return models


def _model_files(folder: Path) -> list[Path]:
    """A graph may keep its weights under any name. What is hidden belongs to Git or to a cache."""
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".md")
    return sorted(file for file in files if not any(name.startswith(".") for name in file.relative_to(folder).parts))


def terms_job(build: Site, name: str) -> Job:
    """A set stays as it was read until its file changes, so that its senses are the same ones in any later WordNet."""
    check_name(name, "set")
    live, root = build.workshop.live.parts.get(f"terms-{name}"), build.workshop.root
    path = build.terms.get(name) or Path(build.workshop.live.part(f"terms-{name}").facts["paths"][0])
    content = checksum(path) if path.is_file() else None
    is_unchanged = live and content == live.settings["checksum"] and not build.rereads_terms
    if live and (is_unchanged or name not in build.terms) and not live.damaged_files(root):
        return Job(live.settings, partial(_copy_set, root / live.folder, live.facts))
    if name not in build.terms and not is_unchanged:
        raise InputError("Its file has changed, or is gone.")

    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.build.own.stage import keep_set

        return keep_set(build.folder(LEXICON), path, folder)

    return Job({"file": path.name, "checksum": content, "wordnet": build.part(LEXICON).facts["checksum"]}, fill)


def language_job(build: Site, code: str) -> Job:
    """A language stays as it was read until it is added again, whatever becomes of its sources."""
    from wordwalk.build.languages.sources import keep_language, language_code

    if (shortest := language_code(code)) != code:
        raise InputError(f"List the language {code} as {shortest}.")
    live, root = build.workshop.live.parts.get(f"language-{code}"), build.workshop.root
    if live and code not in build.languages and not live.damaged_files(root):
        return Job(live.settings, partial(_copy_set, root / live.folder, live.facts))
    files = build.languages.get(code, list(map(Path, live.facts["paths"])) if live else [])
    if lacking := [file for file in files if not file.is_file()]:
        raise InputError(f"{lacking[0]} is not a file. Name a wordnet in OMW's tab format or in WN-LMF.")
    settings = {"files": [[file.name, checksum(file)] for file in files]}
    if live and code not in build.languages and settings != live.settings:
        raise InputError("Its files have changed.")
    return Job(settings, partial(keep_language, code, files))


def words_job(build: Site, code: str) -> Job:
    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.build.languages.words import store_words

        if build.part(source := f"language-{code}").damaged_files(build.workshop.root):
            raise InputError(f"{source} is damaged.")
        return store_words(build.store([LEXICON, USAGE, source]), code, folder)

    return Job({package: metadata.version(package) for package in ("simplemma", "wordfreq")}, fill)


def _copy_set(source: Path, facts: dict[str, Any], folder: Path) -> dict[str, Any]:
    for file in source.glob("*.parquet"):
        shutil.copy(file, folder)
    return facts


def own_parents(build: Site, part: str) -> list[str]:
    """What DVC shares is made from shared parts alone. A set that is beyond repair is left out."""
    recipe = build.recipe
    models = [recipe.models[name] for name in recipe.wanted if recipe.models[name].walk.lift]
    kinds = {model.name: ["graph", "walks", *["neighbors"] * bool(model.neighbors)] for model in models}
    walked = [f"{kind}-{model}" for model in kinds for kind in kinds[model]]
    sets = [f"terms-{name}" for name in recipe.own_parts[part]]
    sound = [name for name in sets if not build.part(name).damaged_files(build.workshop.root)]
    # Only a set that names a language stands on the languages.
    has_foreign_terms = any(build.part(name).facts.get("names_language") for name in sound)
    languages = [f"words-{code}" for code in recipe.languages if has_foreign_terms]
    return [
        name
        for name in (LEXICON, USAGE, "taxonomy", "glosses", *walked, *languages, *sound)
        if part == OWN_ADDED or not recipe.is_private(name)
    ]


def own_job(build: Site, part: str) -> Job:
    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.build.own.stage import store_own

        store, live = build.store(own_parents(build, part)), build.workshop.live.named("terms")
        sets = store.snapshot.named("terms")
        new = [name for name in sets if name not in live or live[name].settings != sets[name].settings]
        return store_own(store, list(sets), new, folder)

    return Job({}, fill)


def resolved_source(source: str, corpora: Sequence[str]) -> str:
    """A file or folder goes by its whole path, so that a later build finds it from anywhere."""
    path = Path(source).expanduser()
    if source in corpora or MODEL_JOINER not in source or path.exists():
        return str(path.resolve()) if source not in corpora and path.exists() else source
    return MODEL_JOINER.join(resolved_source(model, ()) for model in _models(source))


def remaking_command(root: Path, part: Part) -> str:
    """The command that makes a part from the user's sources again, with the settings that it had."""
    if part.name == EMBEDDINGS:
        return command(root, "build", "--embedding", part.settings["source"])
    if part.name.startswith(("language-", "words-")):
        return command(root, "language", "add", part.name.partition("-")[2], *part.facts.get("paths", []))
    if part.name.startswith("terms-"):
        return command(root, "terms", "add", part.name.removeprefix("terms-"), *part.facts["paths"])
    files = part.facts.get("paths") or [name for name, _ in part.settings["files"]]
    options = {"--window": "window", "--min-count": "min_count", "--parser": "parser"}
    words = [word for option, key in options.items() if part.settings[key] for word in (option, part.settings[key])]
    return command(root, "corpus", "add", part.name.removeprefix("corpus-"), *files, *words)
