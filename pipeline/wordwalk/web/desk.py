"""Decides where each question is answered, so that a look-up is quick and a heavy call holds up no light one.

A look-up is answered in the event loop itself. Other questions go to one of two pools of threads.
"""

import asyncio
import gc
from codecs import BOM_UTF8
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from typing import Any, get_args, get_origin, get_type_hints
from urllib.parse import parse_qsl

import pyarrow as pa
from cachetools import LRUCache
from pydantic import ValidationError
from pydantic_core import from_json
from starlette.requests import Request

from wordwalk.errors import UsageError, WordwalkError
from wordwalk.index import Index
from wordwalk.io.collecting import without_collecting
from wordwalk.io.hurry import in_a_hurry
from wordwalk.web.questions import MAX_ADDRESS, MAX_BODY, Question
from wordwalk.web.replies import Reply, error_reply, refusal
from wordwalk.web.routes import Route

_LIGHT_THREADS, _HEAVY_THREADS = 6, 2
MAX_HEAVY_WAITING = 64
# A longer body is heavy whatever it asks.
_LIGHT_BODY = 50_000
# Recent answers to GET are kept, up to so many bytes. Each also costs about this much beside its text.
_KEPT_BYTES, _ENTRY_BYTES = 32_000_000, 400
# By then, nearly every call that began on the old index is over.
_SECONDS_UNTIL_RELEASE = 3


class Form:
    """How one route's question is read."""

    def __init__(self, route: Route) -> None:
        self.route = route
        self._model: type[Question] = get_type_hints(route.endpoint)["asked"]
        fields = self._model.model_fields
        self._lists = {name for name, field in fields.items() if _is_list(field.annotation)}
        self._required = {name for name, field in fields.items() if field.is_required()}

    def from_address(self, query: bytes) -> Question:
        """An empty option counts as left out, as a form sends it. A single one that is given twice is refused."""
        given: dict[str, Any] = {}
        for name, value in parse_qsl(query.decode(errors="replace"), keep_blank_values=True):
            if value or name in self._required:
                given.setdefault(name, []).append(value)
        for name, values in given.items():
            if len(values) == 1 and name not in self._lists:
                given[name] = values[0]
        return self._model.model_validate(given)

    def from_body(self, body: bytes) -> Question:
        try:
            with without_collecting():
                given = from_json(body.removeprefix(BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            raise UsageError(f"The body is no JSON in UTF-8: {error}. /openapi.json describes it.") from None
        return self._model.model_validate(given)


def _is_list(annotation: Any) -> bool:
    return any(get_origin(kind) is list for kind in (annotation, *get_args(annotation)))


class Desk:
    def __init__(self, index: Index) -> None:
        self.index, self._generation = index, index.generation
        self._kept: LRUCache[tuple[Form, bytes], tuple[Reply, int]] = LRUCache(_KEPT_BYTES, lambda entry: entry[1])
        self._light = ThreadPoolExecutor(_LIGHT_THREADS, "light")
        self._heavy, self._heavy_turns = ThreadPoolExecutor(_HEAVY_THREADS, "heavy"), asyncio.Semaphore(_HEAVY_THREADS)
        self._heavy_calls = 0

    async def answer(self, form: Form, request: Request) -> Reply:
        generation, query = self._follow_rebuild(), request.scope["query_string"]
        if form.route.method == "POST":
            return await self._answer_body(form, request)
        if len(query) > MAX_ADDRESS:
            return refusal(
                f"A query string has at most {MAX_ADDRESS:,} bytes. Ask for less.", HTTPStatus.REQUEST_URI_TOO_LONG
            )
        if kept := self._kept.get((form, query)):
            return kept[0]
        reply = await self._dispatch(form, partial(form.from_address, query), request)
        size = len(query) + len(reply.body) + _ENTRY_BYTES
        is_lasting = reply.status in (HTTPStatus.OK, HTTPStatus.NOT_FOUND) and generation == self._generation
        if is_lasting and size < _KEPT_BYTES // 100:
            self._kept[form, query] = reply, size
        return reply

    def _follow_rebuild(self) -> int:
        if (generation := self.index.generation) != self._generation:
            self._generation = generation
            self._kept.clear()
            asyncio.get_running_loop().call_later(_SECONDS_UNTIL_RELEASE, self._light.submit, _release_memory)
        return generation

    async def _answer_body(self, form: Form, request: Request) -> Reply:
        if request.scope["query_string"]:
            return refusal("A POST takes its options in its JSON body. Move them there.", HTTPStatus.BAD_REQUEST)
        if (body := await _limited_body(request)) is None:
            reason = f"A body has at most {MAX_BODY:,} bytes. Send it in several parts."
            return refusal(reason, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        read = partial(form.from_body, body)
        if len(body) <= _LIGHT_BODY:
            return await self._dispatch(form, read, request)
        # It waits as bytes, which take a tenth of the memory of what they are read into.
        return await self._in_turn(partial(self._reply, form.route, read), request)

    async def _dispatch(self, form: Form, read: Callable[[], Question], request: Request) -> Reply:
        try:
            is_heavy = (asked := read()).is_heavy(self.index)
        except (ValidationError, WordwalkError) as error:
            return error_reply(error, self.index.path)
        job = partial(self._reply, form.route, lambda: asked)
        if is_heavy:
            return await self._in_turn(job, request)
        if form.route.is_look_up and (at_once := in_a_hurry(job)) is not None:
            return at_once
        return await asyncio.wrap_future(self._light.submit(job))

    async def _in_turn(self, job: Callable[[], Reply], request: Request) -> Reply:
        if self._heavy_calls >= _HEAVY_THREADS + MAX_HEAVY_WAITING:
            return refusal("Too many heavy calls are waiting. Ask again in a while.", HTTPStatus.TOO_MANY_REQUESTS)
        self._heavy_calls += 1
        try:
            async with self._heavy_turns:
                if await request.is_disconnected():
                    return refusal("The caller has left.", HTTPStatus.REQUEST_TIMEOUT)
                return await asyncio.wrap_future(self._heavy.submit(job))
        finally:
            self._heavy_calls -= 1

    def _reply(self, route: Route, read: Callable[[], Question]) -> Reply:
        try:
            return route.endpoint(self.index, read())
        except (ValidationError, WordwalkError) as error:
            return error_reply(error, self.index.path)


async def _limited_body(request: Request) -> bytes | None:
    """None as soon as it is known to be too long."""
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        return None
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_BODY:
            return None
    return bytes(body)


def _release_memory() -> None:
    """The old index is full of cycles, which Python may not otherwise look for in hours."""
    gc.collect()
    pa.default_memory_pool().release_unused()
