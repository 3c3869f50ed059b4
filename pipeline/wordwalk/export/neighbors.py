"""The stored neighbours of many words, as one long table."""

from __future__ import annotations

from typing import Any

import pyarrow as pa

from wordwalk.errors import UsageError
from wordwalk.export.selection import chosen_tokens
from wordwalk.session import Session

_BATCH_ROWS = 500_000
_SCHEMA = pa.schema(
    {"word": pa.string(), "rank": pa.int32(), "neighbor": pa.string(), "score": pa.float64(), "antonym": pa.bool_()}
)


def neighbor_batches(session: Session, k: int, measure: str, vocabulary: Any) -> pa.RecordBatchReader:
    store = session.store
    if session.scorers.measure(measure).model is None:
        raise UsageError(f"{measure} has no stored neighbours. Use relatedness or similarity.")
    store.folder(part := f"neighbors-{measure}")
    length = store.snapshot.part(part).settings["length"]
    if not isinstance(k, int) or not 1 <= k <= length:
        raise UsageError(f"The index stores {length} neighbours a word, so k must be from 1 to {length}, not {k}.")
    chosen = chosen_tokens(session, vocabulary)
    step = _BATCH_ROWS // k
    query = "from stored_neighbors('chosen', ?, ?) order by word, rank"
    tables = (
        store.database.arrow(query, [measure, k], chosen=chosen.slice(first, step))
        for first in range(0, len(chosen), step)
    )
    return pa.RecordBatchReader.from_batches(_SCHEMA, (batch for table in tables for batch in table.to_batches()))
