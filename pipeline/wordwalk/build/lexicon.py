"""The extract stage: turns the tables that a format's reader fills into the lexicon, which is alike for all formats."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.build.wordnets import WordNet
from wordwalk.io.database import TERM_SQL, Database, sql_files
from wordwalk.io.progress import note
from wordwalk.lexicon.english import PENN_PREFIXES, brill_tags
from wordwalk.lexicon.frequencies import form_frequencies
from wordwalk.warehouse.store import STORED_VIEWS

TEXT, INTEGER, TEXTS = pa.string(), pa.int32(), pa.list_(pa.string())
# A reader must give these tables. `id` is its number for a synset. Lemmas are in lower case, except in `lemmas`.
SOURCE_TABLES = {
    "source_synsets": pa.schema({
        "id": INTEGER, "language": TEXT, "ili": TEXT, "byte_offset": INTEGER, "pos": TEXT, "satellite": pa.bool_(),
        "lexicographer_file": INTEGER, "lemmas": TEXTS, "definition": TEXT, "examples": TEXTS,
    }),
    "source_senses": pa.schema({
        "id": INTEGER, "lemma": TEXT, "sense_number": INTEGER, "sense_key": TEXT, "count": INTEGER,
    }),
    "source_relations": pa.schema({
        "source_id": INTEGER, "target_id": INTEGER, "relation": TEXT, "source_lemma": TEXT, "target_lemma": TEXT,
    }),
    "source_forms": pa.schema({"pos": TEXT, "form": TEXT, "lemma": TEXT}),
}  # fmt: skip
# Each stored table has an order and a size of row group. Small groups make a look-up by the first key read little.
_TABLES = {
    "synsets": ("synset", 4096),
    "senses": ("word, sense_number", 8192),
    "nodes": ("node", 8192),
    "relations": ("all", 16_384),
    "opposites": ("all", 16_384),
    "tokens": ("token", 122_880),
    "antonyms": ("node", 2048),
    "gloss_words": ("synset, passage, position", 122_880),
    "forms": ("all", 122_880),
    "terms": ("key, share desc, node", 8192),
    "plain_terms": ("key, share desc, node", 4096),
    **{name: (order, 4096) for name, order in STORED_VIEWS.items()},
}


def table_of(rows: Sequence[Sequence[Any]], columns: Mapping[str, pa.DataType]) -> pa.Table:
    arrays = [pa.array([row[place] for row in rows], kind) for place, kind in enumerate(columns.values())]
    return pa.table(arrays, names=list(columns))


def store_lexicon(
    wordnet: WordNet, source: Mapping[str, pa.Table], skipped: Mapping[str, int], folder: Path
) -> dict[str, Any]:
    """Write the lexicon's tables to `folder`, and return the facts for the manifest. `skipped` counts links by kind."""
    if skipped:
        note(f"Skipped links of unknown kinds: {', '.join(f'{count:,} of {kind}' for kind, count in skipped.items())}")
    with closing(
        Database(sql_files(*TERM_SQL, "english/inflection", "english/derivation", "build/lexicon"))
    ) as database:
        for name, schema in SOURCE_TABLES.items():
            database.load(name, source[name].select(schema.names).cast(schema))
        tokens = [token for (token,) in database.rows("select distinct text from gloss_tokens")]
        tags = brill_tags(tokens)
        columns = {"text": tokens, "tag": tags, "pos": [PENN_PREFIXES.get(tag[:2]) for tag in tags]}
        database.load("tags", pa.table(columns, pa.schema(dict.fromkeys(columns, TEXT))))
        database.load("form_frequencies", form_frequencies())
        for name in STORED_VIEWS:
            database.materialize(name)
        for name, (order, row_group_size) in _TABLES.items():
            database.save(f"from {name} order by {order}", folder / f"{name}.parquet", row_group_size)
        sizes = {name: database.rows(f"select count(*) from {name}")[0][0] for name in _TABLES}
    facts = {"version": wordnet.version, "checksum": wordnet.checksum, "notice": wordnet.notice}
    return facts | sizes | {"skipped_links": dict(skipped)}
