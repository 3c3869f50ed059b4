"""Reads documents and queries from JSON Lines, as search engines and BEIR keep them."""

import json
from pathlib import Path

from wordwalk.errors import InputError

_IDS = ("_id", "id")


def read_record(line: str, path: Path, number: int) -> tuple[str | None, str]:
    """A record's id, and its `title` and `text`. One without `text` is all its values that are text, but its id."""
    try:
        record = json.loads(line)
        keys = ["title", "text"] if "text" in record else [key for key in record if key not in _IDS]
        texts = [text for key in keys if isinstance(text := record.get(key), str)]
    except ValueError, TypeError, AttributeError, RecursionError:
        raise InputError(f"{path}, line {number}: write one JSON object on each line.") from None
    name = next((str(record[key]).strip() for key in _IDS if key in record), None)
    # JSON can spell half a character, which no file can hold.
    return name, " ".join(" ".join(texts).encode(errors="replace").decode().split())
