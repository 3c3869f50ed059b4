"""How often people write each English form, by wordfreq."""

from functools import cache

import numpy as np
import pyarrow as pa


@cache
def form_frequencies() -> pa.Table:
    """Zipf's scale is the logarithm of a form's uses in a billion words."""
    from wordfreq import get_frequency_dict

    used = get_frequency_dict("en")
    return pa.table({"form": list(used), "zipf": np.log10(list(used.values())) + 9})
