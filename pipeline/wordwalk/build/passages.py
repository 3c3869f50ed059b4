"""What expansion needs of a corpus: its passages as a search engine weighs them, and a latent space of their words."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import svds

from wordwalk.io.database import Database
from wordwalk.lexicon.stems import analyzed_words, stems

_DIMENSIONS = 100
# The space is fitted on this many of the commonest stems, in a sample of the passages that holds this many entries.
_LATENT_STEMS, _LATENT_ENTRIES = 20_000, 500_000


def store_passages(database: Database, folder: Path) -> int:
    """Writes `stems`, `passages` and `latent`, from the tables of sql/build/corpus. Returns the number of passages."""
    written = database.arrow("select distinct written from spellings")["written"]
    pieces = pa.array(map(analyzed_words, written.to_pylist()), pa.list_(pa.string()))
    stemmed = pa.ListArray.from_arrays(pieces.offsets, pa.array(stems(pieces.values.to_pylist()), pa.string()))
    database.load("analyzed", pa.table({"written": written, "pieces": pieces, "stemmed": stemmed}))
    database.save("from stems order by id", folder / "stems.parquet")
    database.save("from passages order by passage, id", folder / "passages.parquet", 1 << 20)
    [(count, entries)] = database.rows("select coalesce(max(passage) + 1, 0), count(*) from passages")
    query = "select passage // $1, id, weight from passages where passage % $1 = 0 and id < $2"
    sample = database.arrow(query, [entries // _LATENT_ENTRIES + 1, _LATENT_STEMS])
    rows, columns, weights = (column.to_numpy() for column in sample.columns)
    latent = _directions(sparse.csr_array((weights, (rows, columns)))) if len(weights) else np.zeros((0, 1), np.float32)
    vectors = pa.FixedSizeListArray.from_arrays(latent.ravel(), latent.shape[1])
    pq.write_table(pa.table({"vector": vectors}), folder / "latent.parquet", use_dictionary=False)
    return int(count)


def _directions(passages: sparse.csr_array) -> NDArray[np.float32]:
    """A row for each stem, in the strongest directions of the passages at length 1: latent semantic analysis."""
    lengths = np.sqrt((passages * passages).sum(axis=1)).clip(1e-9)
    unit = sparse.diags_array(1 / lengths) @ passages
    if min(unit.shape) <= 2 * _DIMENSIONS:
        directions = np.linalg.svd(unit.toarray(), full_matrices=False)[2][:_DIMENSIONS]
    else:
        directions = svds(unit, _DIMENSIONS, tol=0.01, random_state=0, return_singular_vectors="vh")[2]
    return np.ascontiguousarray(directions.T, np.float32)
