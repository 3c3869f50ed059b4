"""Scores a table of pairs a chunk at a time, keeping its rows and columns."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wordwalk.errors import UsageError
from wordwalk.io.collecting import without_collecting
from wordwalk.io.progress import following, note, progress_bar
from wordwalk.lexicon.languages import checked_tag
from wordwalk.lexicon.terms import Terms, part_of_speech
from wordwalk.measures.batch import Batch
from wordwalk.measures.measure import Scorer
from wordwalk.tables.columns import named_columns, tag_columns, term_columns, unused_name
from wordwalk.tables.pairs import table_pairs
from wordwalk.tables.sources import open_table

# Each chunk reads every vector that it needs once, so large chunks are much the faster.
_CHUNK_ROWS = 1_000_000
_CHUNK_BYTES = 200_000_000


class ScoredFile:
    """The input's columns, then `<measure>_score` for each scorer, then `reason` and `note`."""

    def __init__(
        self,
        terms: Terms,
        path: Path,
        scorers: Mapping[str, Scorer],
        columns: Sequence[str] | None,
        pos: str | None,
        sheet: str | None = None,
        strict: bool = False,
        lang: str | None = None,
    ) -> None:
        if columns is not None and len(columns) != 2:
            raise UsageError("--columns takes two names or numbers, as in --columns query,product.")
        self._terms, self._scorers, self._strict = terms, scorers, strict
        self._pos, self._lang = pos and part_of_speech(pos), checked_tag(lang)
        self.source = table = open_table(path, columns, sheet=sheet)
        if columns:
            self._term_places = named_columns(table.names, columns, table.source)
        else:
            self._term_places = term_columns(table.names, table.sample, table.source)
        self._tag_places = tag_columns(table.names, self._term_places)
        fields = list(table.schema)
        if not table.has_header:
            for place, name in zip(self._term_places, ("word1", "word2"), strict=True):
                fields[place] = fields[place].with_name(name)
        added: dict[str, pa.DataType] = {}
        for name, scorer in scorers.items():
            added[f"{name}_score"] = pa.float64()
            if scorer.measure.has_sources:
                added[f"{name}_source"] = pa.string()
        for name, kind in (added | {"reason": pa.string(), "note": pa.string()}).items():
            # A file that was scored before keeps its columns, and the new ones are numbered.
            fields.append(pa.field(unused_name(name, [field.name for field in fields]), kind))
        self.schema = pa.schema(fields, table.schema.metadata)

    def tables(self) -> Iterator[pa.Table]:
        rows = unscored = noted = 0
        with progress_bar("Scoring", "scores") as bar:
            for chunk in self._chunks():
                steps = len(chunk) * len(self._scorers)
                bar.total = bar.n + steps
                with following(bar, steps), without_collecting():
                    scored = self._scored(chunk)
                reasons, notes = (pc.coalesce(*(table[name] for table in scored)) for name in ("reason", "note"))
                scores = (column for table in scored for column in table.columns[:-2])
                yield pa.table([*chunk.columns, *scores, reasons, notes], schema=self.schema)
                rows, unscored = rows + len(chunk), unscored + len(chunk) - reasons.null_count
                noted += len(chunk) - notes.null_count
        if noted:
            note(f"In {noted:,} of {rows:,} pairs a word was left out or guessed; the note column says which.")
        if unscored:
            note(f"{unscored:,} of {rows:,} pairs have no score; the reason column says why.")

    def _scored(self, chunk: pa.Table) -> list[pa.Table]:
        batch = Batch(self._terms, *table_pairs(chunk, self._term_places, self._tag_places, self._pos, self._lang))
        return [batch.scored(scorer, self._strict) for scorer in self._scorers.values()]

    def _chunks(self) -> Iterator[pa.Table]:
        held: list[pa.RecordBatch] = []
        rows = size = 0
        for _, batch in self.source.batches:
            held.append(batch)
            rows, size = rows + len(batch), size + batch.nbytes
            if rows >= _CHUNK_ROWS or size >= _CHUNK_BYTES:
                yield pa.Table.from_batches(held)
                held, rows, size = [], 0, 0
        if held:
            yield pa.Table.from_batches(held)
