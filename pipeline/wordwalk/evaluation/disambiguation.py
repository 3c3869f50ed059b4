"""F1 of sense disambiguation on annotated text, beside the first sense and NLTK's `lesk`."""

from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.errors import InputError
from wordwalk.io.database import Database, sql_files
from wordwalk.io.files import open_text
from wordwalk.measures.measure import DEFAULT_MEASURE
from wordwalk.session import Session
from wordwalk.text.disambiguation import Disambiguator, disambiguator_of
from wordwalk.text.mentions import tagged_mentions
from wordwalk.text.unified import Element, parse_unified, read_keys, sense_keys

_DATA, _KEYS = ".data.xml", ".gold.key.txt"
SYSTEMS = ["wordwalk", "first_sense", "nltk_lesk"]


def evaluate_senses(session: Session, folder: Path, measure: str = DEFAULT_MEASURE) -> list[dict[str, Any]]:
    """A row for each set under `folder` and each part of speech, and for all sets together."""
    files = [folder] if folder.name.endswith(_DATA) else sorted(folder.rglob(f"*{_DATA}"))
    if not files:
        raise InputError(f"{folder} has no annotated text. Give a folder of NAME{_DATA} and NAME{_KEYS} files.")
    # The framework ships its sets a second time, joined.
    files = [file for file in files if file.name != f"ALL{_DATA}"] or files
    disambiguator = disambiguator_of(session.store, measure)
    answers = []
    for file in files:
        name = file.name.removesuffix(_DATA)
        gold = read_keys(file.with_name(name + _KEYS))
        with open_text(file) as content:
            texts = parse_unified(content.read(), file)
        tags = {element.instance: element.tag for text in texts for element in text if element.instance}
        if strays := gold.keys() - tags.keys():
            raise InputError(f"{file} lacks the instance {min(strays)}. Pair it with its own {_KEYS} file.")
        choices = [dict(sense_keys(disambiguator, texts)), *_baselines(disambiguator, texts)]
        answers += [
            {
                "set": name,
                "pos": tags[instance].upper(),
                "system": system,
                "right": chosen[instance] in keys if instance in chosen else None,
            }
            for system, chosen in zip(SYSTEMS, choices, strict=False)
            for instance, keys in gold.items()
        ]
    if not answers:
        raise InputError(f"{folder} has no annotated instances. Check its {_KEYS} files.")
    with closing(Database(sql_files("evaluation"))) as database:
        return list(database.arrow("from f1_scores('answers')", answers=pa.Table.from_pylist(answers)).to_pylist())


class _Sense:
    """What `nltk.wsd.lesk` asks of a synset, so that it runs on this WordNet rather than on a download."""

    def __init__(self, key: str, gloss: str) -> None:
        self.key, self._gloss = key, gloss

    def definition(self) -> str:
        return self._gloss


def _baselines(disambiguator: Disambiguator, texts: list[list[Element]]) -> list[dict[str, str]]:
    """The first sense of each instance, and the one that NLTK's `lesk` chooses. With no answer, the list is empty."""
    from nltk.wsd import lesk

    dictionary, first_senses, lesk_senses = disambiguator.dictionary, {}, {}
    for elements in texts:
        sentences = defaultdict(list)
        for element in elements:
            sentences[element.sentence].append(element.text)
        for mention in tagged_mentions((element[:3] for element in elements), dictionary):
            if instance := (element := elements[mention.start]).instance:
                descriptions = map(dictionary.describe, dictionary.entries(mention.words[0].node))
                senses = [_Sense(sense.sense_key, sense.gloss) for sense in descriptions]
                first_senses[instance] = senses[0].key
                lesk_senses[instance] = lesk(sentences[element.sentence], element.lemma, synsets=senses).key
    return [first_senses, lesk_senses] if first_senses else []
