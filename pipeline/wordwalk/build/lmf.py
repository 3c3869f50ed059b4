"""The reader of WN-LMF, the XML format of Open English WordNet and of the Global WordNet Association."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.build.lexicon import INTEGER, SOURCE_TABLES, TEXT, store_lexicon, table_of
from wordwalk.build.princeton import POSITION_MARKER, source_tables
from wordwalk.build.wordnets import LMF_FILE, WordNet
from wordwalk.errors import InputError
from wordwalk.io.collecting import without_collecting
from wordwalk.io.database import Database, sql_files

_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_RELATIONS = {name: name for name in ("hypernym", "hyponym", "instance_hypernym", "instance_hyponym", "antonym")} | {
    "holo_member": "member_holonym", "mero_member": "member_meronym", "holo_part": "part_holonym",
    "mero_part": "part_meronym", "holo_substance": "substance_holonym", "mero_substance": "substance_meronym",
    "domain_topic": "topic", "has_domain_topic": "topic_member", "domain_region": "region",
    "has_domain_region": "region_member", "exemplifies": "usage", "is_exemplified_by": "usage_member",
    "derivation": "derivation", "attribute": "attribute", "similar": "similar_to", "also": "also_see",
    "entails": "entailment", "is_entailed_by": "entailed_by", "causes": "cause", "is_caused_by": "caused_by",
    "participle": "participle_of", "pertainym": "pertainym",
}  # fmt: skip
_SENSE_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*:\d*")
_SENSE_COLUMNS = {
    "id": INTEGER, "sense_id": TEXT, "lemma": TEXT, "written": TEXT, "member": INTEGER, "place": INTEGER,
    "sense_key": TEXT, "count": INTEGER, "entry": TEXT,
}  # fmt: skip
_SYNSET_COLUMNS = {"synset_id": TEXT} | {
    field.name: field.type for field in SOURCE_TABLES["source_synsets"] if field.name != "lemmas"
}


def extract_lmf(wordnet: WordNet, folder: Path) -> dict[str, Any]:
    """Write the lexicon to `folder`, and return the facts for the manifest."""
    with without_collecting():
        tables, skipped = _parsed(_lexicon(wordnet))
    lent = (
        source_tables(wordnet.lender)[0]
        if wordnet.lender
        else {name: schema.empty_table() for name, schema in SOURCE_TABLES.items()}
    )
    with closing(Database(sql_files("build/lmf"))) as database:
        for name, table in (tables | {name.replace("source", "lent"): lent[name] for name in lent}).items():
            database.load(name, table)
        source = {name: database.arrow(f"from {name}") for name in SOURCE_TABLES}
    if not len(source["source_senses"]):
        raise InputError(
            f"{wordnet.location} has no senses of nouns, verbs, adjectives or adverbs. Give a whole wordnet."
        )
    return store_lexicon(wordnet, source, skipped, folder)


def _lexicon(wordnet: WordNet) -> Mapping[str, Any]:
    import wn.lmf

    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, LMF_FILE)).write_bytes(wordnet.files[LMF_FILE])
        try:
            lexicons = wn.lmf.load(file, progress_handler=None)["lexicons"]
        # wn checks the required attributes by assertions.
        except (wn.Error, AssertionError, KeyError, ValueError) as error:
            problem = error.__cause__ or str(error) or "an element lacks a required attribute"
            raise InputError(
                f"{wordnet.location} is not valid WN-LMF: {problem}. Mend it, or fetch it again."
            ) from None
    return next(lexicon for lexicon in lexicons if lexicon["language"].lower().partition("-")[0] == "en")


def _parsed(lexicon: Mapping[str, Any]) -> tuple[dict[str, pa.Table], Counter[str]]:
    from wn.constants import LEXICOGRAPHER_FILES

    entries = [entry for entry in lexicon.get("entries", []) if entry["lemma"]["partOfSpeech"] in _POS]
    # A synset need not state its part of speech.
    types = {sense["synset"]: entry["lemma"]["partOfSpeech"] for entry in entries for sense in entry.get("senses", [])}
    synsets = {synset["id"]: synset for synset in lexicon.get("synsets", []) if synset["id"] in types}
    types |= {name: kind for name, synset in synsets.items() if (kind := synset.get("partOfSpeech")) in _POS}
    numbers = {name: number for number, name in enumerate(synsets)}
    synset_rows = [
        (
            name, numbers[name], "en", synset["ili"] if re.fullmatch(r"i\d+", synset["ili"]) else None,
            int(offset[1]) if (offset := re.search(r"-(\d{8})-[nvars]$", name)) else None,
            _POS[types[name]], types[name] == "s",
            LEXICOGRAPHER_FILES.get(synset.get("lexfile") or (synset["meta"] or {}).get("subject", "")),
            "; ".join(definition["text"] for definition in synset.get("definitions", [])),
            [example["text"].strip('"') for example in synset.get("examples", [])],
        )
        for name, synset in synsets.items()
    ]  # fmt: skip
    senses = [(entry, sense) for entry in entries for sense in entry.get("senses", []) if sense["synset"] in synsets]
    links, skipped = [], Counter[str]()
    for source in (*synsets.values(), *(sense for _, sense in senses)):
        for link in source.get("relations", []):
            if link["relType"] in _RELATIONS:
                links.append((source["id"], link["target"], _RELATIONS[link["relType"]]))
            else:
                skipped[link["relType"]] += 1
    forms = [
        (_POS[entry["lemma"]["partOfSpeech"]], _written(form).lower(), _written(entry["lemma"]).lower())
        for entry in entries
        for form in entry.get("forms", [])
    ]
    return {
        "parsed_synsets": table_of(synset_rows, _SYNSET_COLUMNS),
        "parsed_senses": table_of(list(_sense_rows(lexicon, senses, synsets, numbers)), _SENSE_COLUMNS),
        "parsed_links": table_of(links, dict.fromkeys(["source", "target", "relation"], TEXT)),
        "parsed_forms": table_of(forms, dict.fromkeys(["pos", "form", "lemma"], TEXT)),
    }, skipped


def _written(form: Mapping[str, Any]) -> str:
    return "_".join(POSITION_MARKER.sub("", form["writtenForm"]).split())


def _sense_rows(
    lexicon: Mapping[str, Any], senses: list[tuple[Any, Any]], synsets: Mapping[str, Any], numbers: Mapping[str, int]
) -> Iterator[tuple[Any, ...]]:
    """A sense's key is its `dc:identifier`, or its id with the marks escaped. Editions escape the lemma differently."""
    from wn.compat.sensekey import unescape

    for place, (entry, sense) in enumerate(senses):
        written, members = _written(entry["lemma"]), synsets[sense["synset"]].get("members", [])
        stated = (sense["meta"] or {}).get("identifier") or unescape(sense["id"].removeprefix(lexicon["id"] + "-"))
        key = (
            f"{written.lower()}%{POSITION_MARKER.sub('', stated.rpartition('%')[2])}"
            if _SENSE_KEY.fullmatch(stated)
            else None
        )
        member = next((members.index(name) for name in (entry["id"], sense["id"]) if name in members), len(members))
        count = sum(count["value"] for count in sense.get("counts", []))
        # WN-LMF 1.4 may number the senses of a word across its entries, which then count as one.
        order, group = (sense["n"], entry.get("index", written.lower())) if sense.get("n") else (place, entry["id"])
        yield numbers[sense["synset"]], sense["id"], written.lower(), written, member, order, key, count, group
