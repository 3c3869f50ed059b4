"""Corpora and embeddings. Their sources are the user's and may be gone, so a build keeps what it cannot make again."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordwalk.build.recipe import CorpusSettings, CorpusSource
from wordwalk.build.workshop import Job, Site
from wordwalk.errors import InputError, UsageError
from wordwalk.io.files import checksum
from wordwalk.measures.measure import DEFAULT_MEASURE
from wordwalk.warehouse.snapshot import EMBEDDINGS, LEXICON, Part, command

DEFAULT_EMBEDDING = "Xenova/all-MiniLM-L6-v2"


def check_corpus_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w.-]{0,59}", name, re.ASCII):
        raise UsageError("A corpus's name is up to 60 letters, digits, _, - and dots. Choose such a name.")


def corpus_job(build: Site, name: str) -> Job:
    """A corpus that the build was not given is counted again only from the very files that it was counted from."""
    from wordwalk.build.corpus import count_corpus

    check_corpus_name(name)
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
    """The source is a corpus of the warehouse, a word2vec file, a model's folder, or its name on the hub."""
    source = build.recipe.embedding or DEFAULT_EMBEDDING
    live = build.workshop.live.parts.get(EMBEDDINGS)
    vocabulary = build.recipe.models[DEFAULT_MEASURE].vocabulary if DEFAULT_MEASURE in build.recipe.wanted else None
    corpus = f"corpus-{source}" if source in build.recipe.corpora else None
    path = Path(source)
    files = [path] if path.is_file() else sorted(file for file in path.rglob("*") if file.suffix in (".onnx", ".json"))
    contents = [build.part(corpus).content] if corpus else [checksum(file) for file in files]
    known = live if live and live.settings["source"] == source else None
    if known and EMBEDDINGS not in build.given and known.settings["contents"] != contents:
        raise InputError("Its source has changed, or is gone.")

    def fill(folder: Path) -> dict[str, Any]:
        from wordwalk.build.embeddings import store_embeddings

        counted = build.folder(corpus) if corpus else None
        revision = known.facts["revision"] if known else None
        return store_embeddings(build.folder(LEXICON), source, revision, counted, vocabulary, folder)

    return Job({"source": source, "vocabulary": vocabulary, "contents": contents}, fill)


def resolved_source(source: str, corpora: Sequence[str]) -> str:
    """A file or folder goes by its whole path, so that a later build finds it from anywhere."""
    path = Path(source).expanduser()
    return str(path.resolve()) if source not in corpora and path.exists() else source


def remaking_command(root: Path, part: Part) -> str:
    """The command that makes a corpus or the embeddings again, with the settings that they had."""
    if part.name == EMBEDDINGS:
        return command(root, "build", "--embedding", part.settings["source"])
    files = part.facts.get("paths") or [name for name, _ in part.settings["files"]]
    options = {"--window": "window", "--min-count": "min_count", "--parser": "parser"}
    words = [word for option, key in options.items() if part.settings[key] for word in (option, part.settings[key])]
    return command(root, "corpus", "add", part.name.removeprefix("corpus-"), *files, *words)
