"""Disambiguates documents: plain text, or the unified XML format of Raganato, Camacho-Collados and Navigli (2017)."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from wordwalk.errors import InputError
from wordwalk.io.files import open_text, read_text
from wordwalk.io.progress import note
from wordwalk.text.disambiguation import MAX_TEXT, Annotation, Disambiguator

_REMEDY = "Give the unified format, with <corpus>, <sentence> and <instance>, or plain text without tags."


class Element(NamedTuple):
    text: str
    tag: str
    lemma: str
    # Only a word that is to be disambiguated has an id.
    instance: str | None
    sentence: int


class Instance(NamedTuple):
    id: str
    sense_key: str


def disambiguate_document(
    disambiguator: Disambiguator, document: str | os.PathLike[str]
) -> Iterator[Annotation] | list[Instance]:
    content = document if isinstance(document, str) else read_text(Path(document), MAX_TEXT)
    if not _is_xml(content):
        return disambiguator.annotate_with_progress(content)
    texts = parse_unified(content, "The text" if isinstance(document, str) else document)
    instances = list(sense_keys(disambiguator, texts))
    if missing := _count_instances(texts) - len(instances):
        note(f"{missing:,} instances have no sense: WordNet lacks their lemma in their part of speech.")
    return instances


def parse_unified(content: str, source: object) -> list[list[Element]]:
    """The elements of each text."""
    # Senseval's files are often not well-formed, so they are recognised first: mending them would not help.
    if re.search(r"<(?:\w+:)?lexelt\b", content):
        raise InputError(f"{source} is in Senseval's lexelt format, which wordwalk does not read. {_REMEDY}")
    try:
        corpus = ElementTree.fromstring(content.strip())
    except (ElementTree.ParseError, UnicodeError) as error:
        raise InputError(f"{source} is not well-formed XML ({error}). Mend that place. {_REMEDY}") from None
    for node in corpus.iter():
        node.tag = node.tag.rpartition("}")[2].lower()
    texts = []
    for text in list(corpus.iter("text")) or [corpus]:
        elements = []
        for number, sentence in enumerate(text.iter("sentence")):
            for word in (node for node in sentence.iter() if node.tag in ("wf", "instance")):
                if word.tag == "instance" and not all(word.get(name) for name in ("id", "pos")):
                    raise InputError(f"{source}: the instance {word.text!r} lacks its id or pos. Give it both.")
                written = "".join(word.itertext()).strip()
                instance = word.get("id") if word.tag == "instance" else None
                elements.append(Element(written, word.get("pos", ""), word.get("lemma", written), instance, number))
        texts.append(elements)
    if not 0 < _count_instances(texts) == len(list(corpus.iter("instance"))):
        has_instance = corpus.find(".//instance") is not None
        problem = "an <instance> outside a text's <sentence>" if has_instance else "no <instance>"
        raise InputError(f"{source} is XML whose <{corpus.tag[:40]}> has {problem}. {_REMEDY}")
    return texts


def sense_keys(disambiguator: Disambiguator, texts: list[list[Element]]) -> Iterator[Instance]:
    """Each instance's id and sense key. One that WordNet lacks is left out."""
    for elements in texts:
        for annotation in disambiguator.annotate(element[:3] for element in elements):
            if instance := elements[annotation.start].instance:
                yield Instance(instance, annotation.sense_key)


def read_keys(path: Path) -> dict[str, set[str]]:
    with open_text(path) as text:
        rows = [(number, line.split()) for number, line in enumerate(text, 1) if line.strip()]
    for number, fields in rows:
        if len(fields) < 2 or "%" not in fields[1]:
            raise InputError(f"{path}, line {number}: write an instance's id, then its sense keys, parted by spaces.")
    return {fields[0]: set(fields[1:]) for _, fields in rows}


def _is_xml(content: str) -> bool:
    """Whether the text opens as only a document of tags does, or ends by closing the tag that it opens with."""
    start = re.match(r"\s*<(?:\?xml|!--|!DOCTYPE|(?:\w+:)?(?:corpus|lexelt)\b|([\w:.-]+)[\s>])", content, re.IGNORECASE)
    return bool(start and (not start[1] or content[-1000:].rstrip().endswith(f"</{start[1]}>")))


def _count_instances(texts: list[list[Element]]) -> int:
    return sum(element.instance is not None for elements in texts for element in elements)
