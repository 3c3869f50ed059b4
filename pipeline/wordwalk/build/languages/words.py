"""Fits a language's words to the lexicon, and stores how each of its usual forms is read."""

import math
from collections.abc import Mapping
from contextlib import closing
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.build.languages.rules import learned_rules
from wordwalk.build.lexicon import INTEGER, TEXT, table_of
from wordwalk.io.collecting import without_collecting
from wordwalk.io.database import Database, literal, parquet_views, sql_files
from wordwalk.lexicon.foreign import rules_of
from wordwalk.lexicon.guessing import Entry, Guesser, Meaning, mixed
from wordwalk.lexicon.negators import NEGATORS
from wordwalk.lexicon.scripts import CODE, PIECE, foreign_key, lowered, size, unaccented_spellings
from wordwalk.warehouse.snapshot import LEXICON, USAGE
from wordwalk.warehouse.store import Store

# So many of a language's commonest forms are stored if they are forms of listed words, and so many even as guesses.
_FORMS, _GUESSES = 100_000, 15_000
# The function words are those among so many commonest that are short or not listed.
_COMMONEST, _SHORT = 60, 4
_FREQUENCY_CODES = {"hr": "sh", "sr": "sh", "bs": "sh", "nn": "nb"}
_FILES = {name: (name, 122_880) for name in ("grammar", "keys", "rules")} | {
    "terms": ("stored_terms order by key, share desc, node", 4096),
    "words": ("stored_words order by synset, word", 122_880),
}
_MEANINGS = {"key": TEXT, "node": INTEGER, "name": TEXT, "pos": TEXT, "share": pa.float64()}
_ENTRIES = {"key": TEXT, "word": TEXT, "composed": pa.bool_(), "note": TEXT}


def store_words(store: Store, code: str, folder: Path) -> dict[str, Any]:
    source, zipf = store.snapshot.part(f"language-{code}"), _frequencies(code)
    views = parquet_views(store.folder(LEXICON)) | parquet_views(store.folder(USAGE))
    statements = (
        views | parquet_views(store.folder(source.name)) | sql_files("build/languages", "search/sense_shares.sql")
    )
    with closing(Database(statements)) as database, without_collecting():
        database.load(
            "word_frequencies", pa.table({"key": pa.array(zipf, TEXT), "zipf": pa.array(zipf.values(), pa.float64())})
        )
        listed = {
            key: Entry(rows[0][1], [Meaning(*row[2:]) for row in rows])
            for key, of_key in groupby(
                database.rows("select * exclude (evidence) from listed_terms order by key, share desc, node"),
                itemgetter(0),
            )
            if (rows := list(of_key))
        }
        grammar = _grammar(code, zipf, listed, database)
        keys, rules = sorted(key for key in listed if key == lowered(key)), learned_rules(database)
        guesser = Guesser(store, code, keys, listed.get, rules_of(rules), grammar, is_bulk=True)
        forms, guesses = _forms(guesser, listed, zipf, grammar)
        evidence = dict(database.rows("select distinct key, evidence from listed_terms"))
        guesses |= _also_inflected(guesser, {key: listed[key] for key in keys}, evidence)
        tables = {
            "grammar": table_of(sorted(grammar.items()), {"key": TEXT, "negates": pa.bool_()}),
            "keys": table_of([(key,) for key in keys], {"key": TEXT}),
            "rules": table_of(rules, {"kind": TEXT, "affix": TEXT, "other": TEXT, "count": INTEGER}),
            "found_forms": table_of(list(forms.items()), {"form": TEXT, "key": TEXT}),
            "guessed_entries": table_of([(key, entry.word, *entry[2:]) for key, entry in guesses.items()], _ENTRIES),
            "guessed_meanings": table_of([(key, *its) for key in guesses for its in guesses[key].meanings], _MEANINGS),
        }
        for name, table in tables.items():
            database.load(name, table)
        for name, (query, group_size) in _FILES.items():
            database.save(f"select *, {literal(code)} as language from {query}", folder / f"{name}.parquet", group_size)
        [(words, synsets)] = database.rows("select count(distinct word), count(distinct synset) from stored_words")
        [(stored,)] = database.rows("select count(distinct key) from stored_terms")
    return {"aliases": source.facts["aliases"], "words": words, "synsets": synsets, "forms": stored}


def _frequencies(code: str) -> dict[str, float]:
    """The Zipf frequency of a language's commonest forms, the commonest first. wordfreq has about forty languages."""
    from wordfreq import available_languages, get_frequency_dict

    if (code := _FREQUENCY_CODES.get(code, code)) not in available_languages():
        return {}
    zipf: dict[str, float] = {}
    for form, frequency in islice(get_frequency_dict(code).items(), _FORMS):
        zipf.setdefault(form if form.isascii() else foreign_key(form), math.log10(frequency) + 9)
    return zipf


def _grammar(code: str, zipf: Mapping[str, float], listed: Mapping[str, Entry], database: Database) -> dict[str, bool]:
    commonest = [
        key for key in islice(zipf, _COMMONEST) if key.isalpha() and (size(key) <= _SHORT or key not in listed)
    ]
    query = "select key from listed_terms where name in ('not#r#1', 'never#r#1') and share >= 0.5"
    negators = NEGATORS.get(code, "").split() or [key for (key,) in database.rows(query)]
    return dict.fromkeys(commonest, False) | dict.fromkeys(negators, True)


def _also_inflected(guesser: Guesser, listed: Mapping[str, Entry], evidence: Mapping[str, float]) -> dict[str, Entry]:
    """Listed words that are also forms of another in the same part of speech, each read as both by their evidence.

    A wordnet may list `chiens` for a genus alone, where people mean the plural of chien.
    """
    entries = {}
    for key, entry in listed.items():
        base = guesser.base_form(key) if " " not in key else None
        if base is None or (lemma := lowered(base.word)) == key:
            continue
        if meanings := [meaning for meaning in base.meanings if meaning.pos == entry.meanings[0].pos]:
            word = base.word if evidence[lemma] * sum(its.share for its in meanings) > evidence[key] else entry.word
            entries[key] = Entry(word, mixed([(entry.meanings, evidence[key]), (meanings, evidence[lemma])]))
    return entries


def _forms(
    guesser: Guesser, listed: Mapping[str, Entry], zipf: Mapping[str, float], grammar: Mapping[str, bool]
) -> tuple[dict[str, str], dict[str, Entry]]:
    """The listed key that each other form is read as, and the guesses at common words. SQL can read only these."""
    forms: dict[str, str] = {}
    guesses: dict[str, Entry] = {}
    bare = (spelling for key in listed if not key.isascii() for spelling in sorted(unaccented_spellings(lowered(key))))
    for place, form in enumerate(dict.fromkeys([*zipf, *bare])):
        if form in listed or not form or CODE.fullmatch(form):
            continue
        is_guessed = place < min(_GUESSES, len(zipf)) and PIECE.fullmatch(form)
        if (entry := guesser.read(form) if is_guessed else guesser.form(form)) and entry.note:
            guesses[form] = entry
        elif entry:
            forms[form] = lowered(entry.word)
    for key in listed:
        words = [piece for piece in PIECE.findall(key) if piece not in grammar and not CODE.fullmatch(piece)]
        # A hyphen and a space stand for each other, and a reflexive verb is often typed without its pronoun.
        is_reflexive = len(words) == 1 and listed[key].meanings[0].pos == "v" and not any(map(grammar.get, key.split()))
        for form in [key.replace("-", " "), *words[:is_reflexive]]:
            if form not in listed and form not in forms:
                forms[form] = key
                guesses.pop(form, None)
    return forms, guesses
