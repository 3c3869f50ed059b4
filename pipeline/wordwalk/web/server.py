"""Runs the application on uvicorn, in one process or several."""

import gc
import json
import os
import re
import socket
import sys
import threading
import time
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from wordwalk.errors import UsageError, WordwalkError
from wordwalk.index import Index
from wordwalk.io.progress import note
from wordwalk.web.app import create_app
from wordwalk.web.guard import ANY, LOOPBACK_NAMES, host_name, is_address

# uvicorn starts each worker by the name of a function, so its settings travel in the environment.
_SETTINGS = "WORDWALK_SERVER_SETTINGS"
# Clients keep a connection for about a minute, and fail a request if the server closes it first.
_KEEP_ALIVE_SECONDS = 75
# A light call waits this long, each time that it needs the interpreter back from a heavy one. Python's default is 5 ms.
_SWITCH_SECONDS = 0.0005


def run_server(
    warehouse: Path, host: str, port: int, workers: int, hosts: Sequence[str], origins: Sequence[str]
) -> None:
    names, sites = [*LOOPBACK_NAMES, *map(_checked_host, [host, *hosts])], list(map(_checked_origin, origins))
    address, port = _free_address(host.strip("[]"), port)
    if is_everywhere := ip_address(address).is_unspecified:
        names.append(socket.gethostname().lower())
    if not ip_address(address).is_loopback:
        note("Other machines can reach this server, and it asks for no password.")
    os.environ[_SETTINGS] = json.dumps([str(warehouse), [*names, address], sites, is_everywhere])
    nearby = ("::1" if ":" in address else "127.0.0.1") if is_everywhere else address
    threading.Thread(target=_announce, args=(nearby, port), daemon=True).start()
    uvicorn.run(
        f"{__name__}:{worker_app.__name__}", factory=True, host=address, port=port, workers=workers, ws="none",
        lifespan="off", log_level="warning", access_log=False, proxy_headers=False, server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
    )  # fmt: skip


def worker_app() -> FastAPI:
    warehouse, hosts, origins, allows_addresses = json.loads(os.environ[_SETTINGS])
    sys.setswitchinterval(_SWITCH_SECONDS)
    # What is imported stays for good, so no collection need stop to search it.
    gc.freeze()
    return create_app(Index(warehouse), hosts, origins, allows_addresses=allows_addresses)


def _checked_host(given: str) -> str:
    if name := given.lower() if given == ANY or is_address(given) else host_name(given):
        return name
    raise UsageError(f"{given[:80]!r} is no host. Give a name or an address alone, such as words.example.com.")


def _checked_origin(given: str) -> str:
    """As a browser writes it."""
    origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", given.lower().removesuffix("/"))
    scheme, _, host = origin.partition("://")
    if origin != ANY and not (scheme and host_name(host)):
        raise UsageError(f"{given[:80]!r} is no origin. Give a scheme and a host, such as https://shop.example.")
    return origin


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Tries the port, since uvicorn would name no remedy if it is taken, and would not say which one 0 gave."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            address, port = trial.getsockname()[:2]
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise WordwalkError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None
    return address, port


def _announce(address: str, port: int) -> None:
    """Only once it listens, so that a script may wait for this line."""
    while True:
        try:
            socket.create_connection((address, port)).close()
        except OSError:
            time.sleep(0.02)
        else:
            note(f"The explorer and the API are at http://{f'[{address}]' if ':' in address else address}:{port}/")
            return
