"""Keeps other sites' pages out. A browser would send their requests to loopback as readily as anywhere else."""

import re
from collections.abc import Sequence
from http import HTTPStatus
from ipaddress import ip_address

from starlette.types import ASGIApp, Receive, Scope, Send

from wordwalk.web.replies import Reply, refusal

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
ANY = "*"
_HOST = re.compile(r"(?:\[([\da-f:.]+)\]|([\w.-]+?)\.?)(?::\d*)?", re.ASCII)


def host_name(header: str) -> str | None:
    """The name in a Host header, without its port, brackets or last dot."""
    return found[1] or found[2] if (found := _HOST.fullmatch(header.lower())) else None


def is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


class Guard:
    """Another site can point its own name at this machine, and so pass for the same origin, but no bare address."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str], allows_addresses: bool, origins: Sequence[str]) -> None:
        self._app, self._hosts, self._origins = app, set(hosts), set(origins)
        self._allows_addresses = allows_addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = self._refusal(scope) if scope["type"] == "http" else None
        await (refused.response() if refused else self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> Reply | None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1")
        name = host_name(host) or ""
        if not (name in self._hosts or ANY in self._hosts or (self._allows_addresses and is_address(name))):
            reason = f"This server does not answer as {host[:80]!r}. To let it, start it with --allow-host."
            return refusal(reason, HTTPStatus.BAD_REQUEST)
        if (origin := headers.get(b"origin")) is not None:
            site = origin.decode("latin-1").lower()
            is_allowed = site in self._origins or ANY in self._origins or site.partition("://")[2] == host.lower()
        else:
            # Another site's image or script sends no origin. Only a link that a person follows may come from there.
            is_foreign = headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
            is_allowed = not is_foreign or headers.get(b"sec-fetch-dest") == b"document"
        if is_allowed:
            return None
        return refusal(
            "Pages of that origin may not call this server. Start it with --allow-origin.", HTTPStatus.FORBIDDEN
        )
