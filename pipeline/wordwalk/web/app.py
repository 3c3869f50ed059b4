"""Puts the routes, the explorer's files and the guard together as one application."""

from collections.abc import Callable, Coroutine, Sequence
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from wordwalk.index import Index
from wordwalk.web import questions
from wordwalk.web.answers import Problem
from wordwalk.web.desk import Desk, Form
from wordwalk.web.guard import LOOPBACK_NAMES, Guard
from wordwalk.web.replies import SVG, refusal
from wordwalk.web.routes import ROUTES

_EXPLORER = Path(__file__).with_name("explorer")
_PAGE_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    # A browser must ask again, or it could mix the scripts of two releases.
    "cache-control": "no-cache",
}
_DESCRIPTION = (
    "How related are two words? Options have their Python names, and answers are those of the shell's --json. "
    f"A body has at most {questions.MAX_BODY:,} bytes. A matrix has at most {questions.MAX_CELLS:,} cells by "
    f"relatedness, similarity or blend, and {questions.MAX_PAIRS:,} by any other measure."
)
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "A mistake, a limit, or a term with no score"},
    503: {"model": Problem, "description": "The warehouse is damaged, or the machine is out of memory or disk"},
}
_PICTURE: dict[int | str, dict[str, Any]] = {200: {"content": {SVG: {"schema": {"type": "string"}}}}}
_FORMS = {route.endpoint: Form(route) for route in ROUTES}


class _DeskRoute(APIRoute):
    """FastAPI describes a route from its signature, but the desk reads its question and calls it.

    FastAPI's own handler would take longer over the parameters than a look-up takes, and read bodies in the event loop.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        form = _FORMS[self.endpoint]

        async def handle(request: Request) -> Response:
            desk: Desk = request.app.state.desk
            return (await desk.answer(form, request)).response()

        return handle


class _Shortcut:
    """Takes look-ups straight to the desk. The way through the router would take as long as most of them do."""

    def __init__(self, app: ASGIApp, desk: Desk) -> None:
        self._app, self._desk = app, desk
        self._forms = {form.route.path: form for form in _FORMS.values() if form.route.is_look_up}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET" and (form := self._forms.get(scope["path"])):
            await (await self._desk.answer(form, Request(scope, receive))).response()(scope, receive, send)
        else:
            await self._app(scope, receive, send)


class _ExplorerFiles(StaticFiles):
    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        response = super().file_response(*arguments, **keywords)
        response.headers.update(_PAGE_HEADERS)
        return response


def create_app(
    index: Index, hosts: Sequence[str] = LOOPBACK_NAMES, origins: Sequence[str] = (), *, allows_addresses: bool = False
) -> FastAPI:
    """`hosts` are the names that it answers under, and `origins` the other sites whose pages may call it."""
    # FastAPI's pages of documentation would load their scripts from other sites.
    app = FastAPI(
        title="wordwalk", version=version("wordwalk"), description=_DESCRIPTION, docs_url=None, redoc_url=None
    )
    app.state.desk = Desk(index)
    for route in ROUTES:
        app.router.add_api_route(
            route.path,
            route.endpoint,
            methods=[route.method],
            operation_id=route.endpoint.__name__,
            response_model=route.answer,
            responses=_PROBLEMS if route.answer else _PROBLEMS | _PICTURE,
            route_class_override=_DeskRoute,
        )
    files = _ExplorerFiles(directory=_EXPLORER)

    @app.get("/", include_in_schema=False)
    async def explorer(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    app.mount("/explorer", files)
    app.add_exception_handler(HTTPException, _routing_fault)
    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=HTTPStatus.BAD_REQUEST))
    # The last of these comes first.
    app.add_middleware(_Shortcut, desk=app.state.desk)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])
    app.add_middleware(Guard, hosts=hosts, allows_addresses=allows_addresses, origins=origins)
    return app


async def _routing_fault(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = refusal(
        f"{error.detail}. /openapi.json lists the routes and their methods.", error.status_code
    ).response()
    response.headers.update(error.headers or {})
    return response
