"""The pairs of a synonym file for an added language."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wordwalk.lexicon.foreign import Language
from wordwalk.lexicon.terms import Terms
from wordwalk.measures.batch import Batch
from wordwalk.measures.families.cosines import cosine_scorer
from wordwalk.warehouse.store import Store


def foreign_synonym_table(
    store: Store, language: Language, threshold: float, vocabulary: Sequence[str] | None
) -> pa.Table:
    terms, suffix = store.shared(Terms), f"@{language.code}"
    keys = (
        reading.key for reading in terms.read_many([word + suffix for word in vocabulary or ()]) if not reading.note
    )
    used = pa.table({"word": pa.array([key.removesuffix(suffix) for key in keys if key], pa.string())})
    query = "from foreign_synonym_pairs(?, 'used', ?)"
    pairs = store.database.arrow(query, [language.code, vocabulary is None], used=used)
    sides = (pa.array([word + suffix for word in pairs[side].to_pylist()], pa.string()) for side in ("word", "synonym"))
    scores = Batch(terms, *sides).scored(cosine_scorer(store, "similarity"))["score"].to_numpy()
    scored = pairs.append_column("score", pa.array(scores)).filter(np.nan_to_num(scores, nan=-1) >= threshold)
    return store.database.arrow("from foreign_synonym_lines(?, 'scored')", [language.code], scored=scored)
