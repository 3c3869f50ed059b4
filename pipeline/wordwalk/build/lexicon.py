"""The extract stage: the tables that a reader fills become the lexicon, which no longer shows what was read."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import pyarrow as pa

from wordwalk.io.database import TERM_SQL, Database, sql_files
from wordwalk.lexicon.english import PENN_PREFIXES, brill_tags

_TEXT, _INTEGER, _TEXTS = pa.string(), pa.int32(), pa.list_(pa.string())
# What a reader must give. `id` is its own number for a synset, and lemmas are in lower case except in `lemmas`.
SOURCE_TABLES = {
    "source_synsets": pa.schema({
        "id": _INTEGER, "language": _TEXT, "ili": _TEXT, "byte_offset": _INTEGER, "pos": _TEXT, "satellite": pa.bool_(),
        "lexicographer_file": _INTEGER, "lemmas": _TEXTS, "definition": _TEXT, "examples": _TEXTS,
    }),
    "source_senses": pa.schema({
        "id": _INTEGER, "lemma": _TEXT, "sense_number": _INTEGER, "sense_key": _TEXT, "count": _INTEGER,
    }),
    "source_relations": pa.schema({
        "source_id": _INTEGER, "target_id": _INTEGER, "relation": _TEXT, "source_lemma": _TEXT, "target_lemma": _TEXT,
    }),
    "source_forms": pa.schema({"pos": _TEXT, "form": _TEXT, "lemma": _TEXT}),
}  # fmt: skip
# Each stored table has an order and a size of row group. Small groups make a look-up by the first key read little.
TABLES = {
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
}


def store_lexicon(source: Mapping[str, pa.Table], folder: Path) -> dict[str, int]:
    """Write the lexicon's tables to `folder`, and return their numbers of rows."""
    with closing(Database(sql_files(*TERM_SQL, "english/inflection", "build/lexicon"))) as database:
        for name, schema in SOURCE_TABLES.items():
            database.load(name, source[name].select(schema.names).cast(schema))
        tokens = [token for (token,) in database.rows("select distinct text from gloss_tokens")]
        tags = brill_tags(tokens)
        columns = {"text": tokens, "tag": tags, "pos": [PENN_PREFIXES.get(tag[:2]) for tag in tags]}
        database.load("tags", pa.table(columns, pa.schema(dict.fromkeys(columns, _TEXT))))
        for name, (order, row_group_size) in TABLES.items():
            database.save(f"from {name} order by {order}", folder / f"{name}.parquet", row_group_size)
        return {name: database.rows(f"select count(*) from {name}")[0][0] for name in TABLES}
