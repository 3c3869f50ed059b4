"""Answers and errors as the bytes of a response."""

import re
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import ValidationError
from pydantic_core import ErrorDetails, to_json
from starlette.responses import Response

from wordwalk.errors import NoScore, Unavailable, UnknownWord, WarehouseError, WordwalkError

JSON, SVG = "application/json", "image/svg+xml"
# An answer holds the caller's own text, so a browser must neither guess its type nor run anything in it.
_HEADERS = {"x-content-type-options": "nosniff", "content-security-policy": "default-src 'none'"}
_STATUSES = {
    NoScore: HTTPStatus.NOT_FOUND,
    Unavailable: HTTPStatus.SERVICE_UNAVAILABLE,
    WarehouseError: HTTPStatus.CONFLICT,
    WordwalkError: HTTPStatus.BAD_REQUEST,
}
_WAREHOUSE_OPTION = re.compile(r" --warehouse [^`]*(?=`)")


class Reply(NamedTuple):
    body: bytes
    status: int = HTTPStatus.OK
    media_type: str = JSON

    def response(self) -> Response:
        return Response(self.body, int(self.status), _HEADERS, self.media_type)


def json_reply(value: object, status: int = HTTPStatus.OK) -> Reply:
    return Reply(to_json(value, inf_nan_mode="null"), status)


def table_reply(table: pa.Table) -> Reply:
    """A JSON object for each row. Arrow joins the text, which is quicker than Python and lets other threads run."""
    if not len(table):
        return json_reply([])
    pieces: list[Any] = [",{"]
    for name, cells in zip(table.column_names, table.combine_chunks().to_batches()[0].columns, strict=True):
        pieces[-1] += to_json(name).decode() + ":"
        if cells.null_count == len(cells):
            pieces[-1] += "null,"
        else:
            pieces += [_json_cells(cells), ","]
    pieces[-1] = pieces[-1].removesuffix(",") + "}"
    rows = pc.binary_join_element_wise(*pieces, "", null_handling="replace", null_replacement="null")
    # The rows lie end to end in one buffer, each after a comma.
    return Reply(b"".join([b"[", memoryview(rows.buffers()[2])[1 : pc.sum(pc.binary_length(rows)).as_py()], b"]"]))


def _json_cells(cells: pa.Array) -> pa.Array:
    if cells.type != pa.string():
        return cells.cast(pa.string())
    encoded = cells.dictionary_encode()
    return pa.array(map(to_json, encoded.dictionary.to_pylist()), pa.string()).take(encoded.indices)


def refusal(reason: str, status: int) -> Reply:
    return json_reply({"reason": reason}, status)


def error_reply(error: WordwalkError | ValidationError, warehouse: Path) -> Reply:
    """The shell's message, but for where the warehouse is, which a caller has no need to know."""
    if isinstance(error, ValidationError):
        return refusal(_told(_nearest_fault(error)), HTTPStatus.BAD_REQUEST)
    reason = _WAREHOUSE_OPTION.sub("", str(error)).replace(f"{warehouse}/", "").replace(str(warehouse), "The warehouse")
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    suggestions = {"suggestions": error.suggestions} if isinstance(error, UnknownWord) else {}
    return json_reply({"reason": reason, **suggestions}, status)


def _nearest_fault(error: ValidationError) -> ErrorDetails:
    """Of a value that may have two forms, it is the fault in the form that came nearest to fitting."""
    faults = error.errors(include_url=False, include_input=False)
    return max(faults, key=lambda fault: (fault["type"].endswith("too_long"), len(fault["loc"])))


def _told(fault: ErrorDetails) -> str:
    # After the first, only numbers and plain names are places in the question. The others name pydantic's own types.
    first, *others = fault["loc"] or ["The body"]
    place = str(first)[:40] + "".join(f"[{part}]" for part in others if re.fullmatch(r"\w{1,6}", str(part)))
    kind, limits = fault["type"], fault.get("ctx", {})
    if kind == "value_error":
        return f"{limits['error']}."
    if kind == "less_than_equal":
        return f"{place} is at most {limits['le']:,} here. Ask for less."
    if kind.endswith("too_long") and "[" not in place:
        unit = "characters" if kind.startswith("string") else "items"
        return f"{place} has at most {limits['max_length']:,} {unit}. Send it in several parts."
    if kind == "literal_error":
        return f"{place} can only be {limits['expected']} here, since the server opens no file. Leave it out."
    problems = {
        "model_type": "it must be an object",
        "missing": "it is needed",
        "extra_forbidden": "this route takes nothing of that name",
    }
    problem = problems.get(kind) or fault["msg"][:1].lower() + fault["msg"][1:]
    return f"{place}: {problem}. /openapi.json describes what each route takes."
