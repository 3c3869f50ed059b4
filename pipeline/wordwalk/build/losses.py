"""What a build would take away from the index that answers now."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from wordwalk.build.recipe import built_model, built_models
from wordwalk.build.workshop import Site
from wordwalk.io.database import Database, parquet_views
from wordwalk.params import Model
from wordwalk.warehouse.snapshot import EMBEDDINGS, LEXICON, Part


class Loss(NamedTuple):
    # The part that stands for what is affected, as in Recipe.additions.
    part: str
    description: str


def model_losses(build: Site) -> Iterator[Loss]:
    """The losses that show in the settings. Only a changed vocabulary needs anything to be built."""
    live = build.workshop.live
    for name in built_models(live):
        if description := _model_loss(build, built_model(live, name)):
            yield Loss(f"walks-{name}", description)


def _model_loss(build: Site, old: Model) -> str | None:
    if old.name not in build.recipe.wanted:
        return f"the model {old.name}"
    new = build.recipe.models[old.name]
    if (old.walk.lift is None) != (new.walk.lift is None):
        return f"the measures of {old.name}, which differ with and without `lift`"
    if lost := sorted(set(old.graph["parts_of_speech"]) - set(new.graph["parts_of_speech"])):
        return f"the parts of speech {', '.join(lost)} of {old.name}"
    if old.walk.store and not new.walk.store:
        return f"the stored walks of {old.name}"
    if old.neighbors and not new.neighbors:
        return f"the stored neighbours of {old.name}"
    if not old.walk.store or new.vocabulary is None or (old.vocabulary and set(old.vocabulary) <= set(new.vocabulary)):
        return None
    if old.vocabulary is not None:
        from wordwalk.build.walks import vocabulary_nodes

        before, after = (vocabulary_nodes(build.folder(LEXICON), model.vocabulary or []) for model in (old, new))
        if set(before["node"].to_pylist()) <= set(after["node"].to_pylist()):
            return None
    return f"the words of {old.name} outside the new vocabulary"


def data_losses(build: Site, part: Part) -> Iterator[Loss]:
    """The losses that show only once a part is built: words that its new source lacks, or another corpus."""
    root, old = build.workshop.root, build.workshop.live.parts.get(part.name)
    if old is None or old.content == part.content or old.damaged_files(root):
        return
    folders = root / old.folder, root / part.folder
    if part.name == LEXICON and old.facts["checksum"] != part.facts["checksum"]:
        yield from _lost_words(part.name, "tokens", *folders, f"that this {part.facts['version']} lacks")
    elif part.name == EMBEDDINGS and not part.facts["model"] and old.settings["contents"] != part.settings["contents"]:
        if old.facts["model"]:
            yield Loss(part.name, f"the words that blend has only from the model {old.facts['model']}")
        else:
            yield from _lost_words(part.name, "embeddings", *folders, "that the new embedding lacks")
    elif part.name.startswith("corpus-") and old.settings != part.settings:
        yield Loss(part.name, f"the corpus {part.name.removeprefix('corpus-')} as it was added")
    elif part.name.startswith("terms-") and old.settings["checksum"] != part.settings["checksum"]:
        yield Loss(part.name, f"the terms {part.name.removeprefix('terms-')} as they were added")


def _lost_words(part: str, table: str, old: Path, new: Path, why: str) -> Iterator[Loss]:
    query = f"select word from {table}"
    words = []
    for folder in (old, new):
        with closing(Database(parquet_views(folder))) as database:
            words.append(set(database.arrow(query)["word"].to_pylist()))
    if lost := words[0] - words[1]:
        example = min(lost, key=lambda word: (not word.isalpha(), word))
        yield Loss(part, f"words {why} ({len(lost):,}, such as {example!r})")
