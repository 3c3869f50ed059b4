"""Synonym mappings, and the Solr format that Elasticsearch and OpenSearch read too."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordwalk.errors import UsageError
from wordwalk.files import STANDARD_INPUT, replacing

if TYPE_CHECKING:
    import pyarrow as pa

    from wordwalk.session import Session

# Chosen on SimVerb dev by benchmarks/synonym_precision.py.
DEFAULT_THRESHOLD = 0.6
_SYNTAX = re.compile(r"[\\,=>#]")


def withheld_senses(session: Session) -> pa.Table:
    """What is never added to a search. As a session's tool, it also supplies the table to views that lack it."""
    from wordwalk.lexicon.usage import USAGE, read_withheld

    withheld = read_withheld(session.store.snapshot)
    if USAGE not in session.store.snapshot.parts:
        session.store.database.load("withheld_senses", withheld)
    return withheld


def synonym_mappings(session: Session, threshold: float, vocabulary: Any) -> dict[str, list[str]]:
    from wordwalk.export.selection import chosen_tokens

    if not 0 <= threshold <= 1:
        raise UsageError(f"The threshold must be from 0 to 1, not {threshold}.")
    session.store.folder("neighbors-similarity")
    session.tool(withheld_senses)
    return dict(
        session.store.database.rows(
            "select word, list(synonym order by score desc, synonym) from synonym_candidates "
            "where score >= ? and word in (select word from chosen) and synonym in (select word from chosen) "
            "group by word order by word",
            [threshold],
            chosen=chosen_tokens(session, vocabulary),
        )
    )


def solr_line(word: str, synonyms: Sequence[str]) -> str:
    """A mapping replaces its source, so the source is also its own first target."""
    terms = [_SYNTAX.sub(r"\\\g<0>", term) for term in (word, *synonyms)]
    return f"{terms[0]} => {', '.join(terms)}\n"


def write_synonyms(path: Path | None, mappings: Mapping[str, Sequence[str]]) -> None:
    lines = (solr_line(word, synonyms) for word, synonyms in mappings.items())
    if path is None or path == STANDARD_INPUT:
        sys.stdout.writelines(lines)
        return
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as text:
        text.writelines(lines)
