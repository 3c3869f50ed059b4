"""Which words an export covers."""

from __future__ import annotations

from typing import Any

import pyarrow as pa

from wordwalk.errors import InputError
from wordwalk.query.inputs import text_array
from wordwalk.session import Session


def chosen_tokens(session: Session, vocabulary: Any) -> pa.Table:
    """The `token` and `word` of every word in alphabetical order, or of the base forms of a vocabulary."""
    database = session.store.database
    if vocabulary is None:
        return database.arrow("from listed_tokens order by word")
    chosen = database.arrow(
        "from listed_tokens where word in "
        "(select replace(split_part(name, '#', 1), '_', ' ') from read_terms('asked') where not composed) "
        "order by word",
        asked=pa.table({"term": text_array(vocabulary)}),
    )
    if not len(chosen):
        raise InputError("No word of the vocabulary is in WordNet. List one word or phrase at a time.")
    return chosen
