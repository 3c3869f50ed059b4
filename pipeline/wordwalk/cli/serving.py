"""The command `serve`."""

from typing import Annotated

import typer

from wordwalk.cli.options import Warehouse
from wordwalk.errors import UsageError
from wordwalk.index import Index


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in, with no password.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="How many processes answer.")] = 1,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also answer under this host name. Repeat for several.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Let this site's pages call it, as https://shop.example. Repeat for several."),
    ] = None,
    warehouse: Warehouse = None,
) -> None:
    """Answer over HTTP, and show the explorer in a browser.

    Example: wordwalk serve --port 8000
    """
    try:
        from wordwalk.web.server import run_server
    except ModuleNotFoundError as error:
        raise UsageError(f"Serving needs {error.name}. In wordwalk's folder, run `pip install '.[serve]'`.") from None
    run_server(Index(warehouse).path, host, port, workers, allow_host or [], allow_origin or [])
