"""Adds corpus models to a warehouse, and removes them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from wordwalk.corpus.counting import CorpusSettings, count_corpus
from wordwalk.errors import InputError, UsageError, WarehouseError
from wordwalk.files import checksum
from wordwalk.warehouse.parts import LEXICON, Part
from wordwalk.warehouse.snapshot import Snapshot
from wordwalk.warehouse.workshop import Workshop, open_workshop


def add_corpus(root: Path, name: str, files: Sequence[Path], settings: CorpusSettings) -> Part:
    Snapshot.read(root)
    with open_workshop(root) as workshop:
        return store_corpus(workshop, name, files, settings)


def store_corpus(workshop: Workshop, name: str, files: Sequence[Path], settings: CorpusSettings) -> Part:
    """It has no parents: WordNet only lends it base forms, so no later build can make it stale."""
    if not re.fullmatch(r"\w[\w.-]{0,59}", name, re.ASCII):
        raise UsageError("A corpus's name is up to 60 letters, digits, _, - and dots. Choose such a name.")
    for file in files:
        if not file.is_file():
            raise InputError(f"{file} is not a file. Name the corpus's files, as in texts/*.txt.")
    recorded = asdict(settings) | {"files": [[file.name, checksum(file)] for file in files]}
    fill = partial(count_corpus, workshop.folder(LEXICON), files, settings)
    part = workshop.make(f"corpus-{name}", [], recorded, workshop.code("corpus/counting.py", "corpus"), fill)
    workshop.publish()
    return part


def remove_corpus(root: Path, name: str) -> None:
    names = Snapshot.read(root).named("corpus")
    with open_workshop(root) as workshop:
        if not workshop.has(f"corpus-{name}"):
            raise WarehouseError(f"There is no corpus {name}. The corpora are: {', '.join(names) or 'none'}.")
        workshop.remove(f"corpus-{name}")
