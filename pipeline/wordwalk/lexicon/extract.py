"""The extract stage: WordNet's files to Parquet tables."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.database import Database, sql_files
from wordwalk.lexicon.parse import malformed, parse_wordnet
from wordwalk.lexicon.source import WordNet
from wordwalk.lexicon.tagger import brill_tags
from wordwalk.progress import note

# Each table with its order. Small row groups make a look-up by the first key read little.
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


def extract_lexicon(wordnet: WordNet, folder: Path) -> dict[str, Any]:
    """Write the lexicon's tables to `folder`, and return the facts for the manifest."""
    with closing(Database(sql_files("terms", "extract"))) as database:
        for name, table in parse_wordnet(wordnet).items():
            database.load(name, table)
        for file, line, problem in database.rows("from faults limit 1"):
            raise malformed(wordnet, file, line, problem)
        tokens = [token for (token,) in database.rows("select distinct text from gloss_tokens")]
        tags = pa.table([tokens, brill_tags(tokens)], pa.schema({"text": pa.string(), "tag": pa.string()}))
        database.load("tags", tags)
        for name, (order, row_group_size) in TABLES.items():
            database.save(f"from {name} order by {order}", folder / f"{name}.parquet", row_group_size)
        skipped = dict(database.rows("from skipped_links"))
        counts = {name: database.rows(f"select count(*) from {name}")[0][0] for name in TABLES}
    if skipped:
        note(f"Skipped links of unknown kinds: {', '.join(f'{count:,} of {kind}' for kind, count in skipped.items())}")
    facts = {"version": wordnet.version, "checksum": wordnet.checksum, "notice": wordnet.notice}
    return facts | counts | {"skipped_links": skipped}
