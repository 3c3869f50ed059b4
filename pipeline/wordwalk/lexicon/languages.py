"""How a term names its language, and which languages a warehouse has."""

import re
from collections.abc import Mapping
from typing import Any

from wordwalk.errors import UsageError
from wordwalk.warehouse.snapshot import Part, named_parts

ENGLISH = "en"
_TAG = r"([A-Za-z]{2,8})(?:[-_][A-Za-z0-9]{2,8})*"
_NAMED = re.compile(rf"(?<=\S)@{_TAG} *$")


def split_language(term: str) -> tuple[str, str | None]:
    """A term without the language that it names, and that language: fr for `chien@fr-CA`, and None for English."""
    if "@" not in term or not (found := _NAMED.search(term)):
        return term, None
    return term[: found.start()], None if (tag := found[1].lower()) in (ENGLISH, "eng") else tag


def checked_tag(lang: str | None) -> str | None:
    """The language that an option names, or None for English."""
    if lang is not None and not (isinstance(lang, str) and re.fullmatch(_TAG, lang.strip())):
        raise UsageError(f"{str(lang)[:20]!r} is no language. Give its BCP 47 code, such as fr.")
    return lang and split_language(f"x@{lang.strip()}")[1]


def in_language(term: str, lang: str | None) -> str:
    """The term in a language, unless it already names its own. The macro of this name does the same."""
    if not lang or not isinstance(term, str) or lang.strip().lower() in ("", ENGLISH):
        return term
    return f"{term.strip()}@{lang.strip()}" if term.strip() and split_language(term)[0] == term else term


def language_codes(parts: Mapping[str, Part]) -> dict[str, str]:
    """The code of each added language, by each of its names: zh by zh, zho, chi and cmn."""
    return {alias: code for code, part in named_parts(parts, "words").items() for alias in part.facts["aliases"]}


def language_summaries(parts: Mapping[str, Part]) -> list[dict[str, Any]]:
    """A row for each added language."""
    return [
        {"code": code}
        | {fact: part.facts[fact] for fact in ("words", "synsets", "forms")}
        | {"bytes": sum(file["bytes"] for its in (part, source) for file in its.files.values())}
        | {"sources": source.facts["sources"]}
        for code, part in named_parts(parts, "words").items()
        if (source := parts.get(f"language-{code}"))
    ]
