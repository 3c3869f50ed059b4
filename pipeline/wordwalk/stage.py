"""What the scripts in `stages/` share. They run at the top of a checkout."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordwalk.errors import WordwalkError
from wordwalk.params import Params, load_params
from wordwalk.warehouse.workshop import Workshop, open_workshop


@contextmanager
def stage() -> Iterator[tuple[Workshop, Params]]:
    try:
        params = load_params(Path("params.yaml"))
        with open_workshop(Path("warehouse").resolve()) as workshop:
            yield workshop, params
    except WordwalkError as error:
        sys.exit(f"wordwalk: {error}")
