"""The unified XML format of Raganato, Camacho-Collados and Navigli (2017)."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from wordwalk.errors import InputError
from wordwalk.files import open_text
from wordwalk.text.reader import Reader


class Element(NamedTuple):
    text: str
    tag: str
    lemma: str
    # Set for a word to be disambiguated.
    instance: str | None
    sentence: int


def is_unified(content: str) -> bool:
    head = content[:2000].lstrip()
    return head.startswith("<") and "<corpus" in head


def parse_unified(content: str, source: object) -> list[list[Element]]:
    """The elements of each text."""
    try:
        corpus = ElementTree.fromstring(content.strip())
    except (ElementTree.ParseError, UnicodeError) as error:
        raise InputError(f"{source} is not well-formed XML ({error}). Mend that place.") from None
    texts = []
    for text in corpus.findall("text") or [corpus]:
        elements = []
        for number, sentence in enumerate(text.iter("sentence")):
            for word in sentence:
                if word.tag == "instance" and not all(word.get(name) for name in ("id", "pos")):
                    raise InputError(f"{source}: the instance {word.text!r} lacks its id or pos. Give it both.")
                written = word.text or ""
                instance = word.get("id") if word.tag == "instance" else None
                elements.append(Element(written, word.get("pos", ""), word.get("lemma", written), instance, number))
        texts.append(elements)
    return texts


def sense_keys(reader: Reader, texts: list[list[Element]]) -> Iterator[tuple[str, str]]:
    """Each instance's id and sense key. One that WordNet lacks is left out."""
    for elements in texts:
        for annotation in reader.annotate(element[:3] for element in elements):
            if instance := elements[annotation.start].instance:
                yield instance, annotation.sense_key


def read_keys(path: Path) -> dict[str, set[str]]:
    with open_text(path) as text:
        rows = [(number, line.split()) for number, line in enumerate(text, 1) if line.strip()]
    for number, fields in rows:
        if len(fields) < 2 or "%" not in fields[1]:
            raise InputError(f"{path}, line {number}: write an instance's id, then its sense keys, parted by spaces.")
    return {fields[0]: set(fields[1:]) for _, fields in rows}
