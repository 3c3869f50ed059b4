"""The sub-commands of `terms`."""

from pathlib import Path
from typing import Annotated

import typer

from wordwalk.cli.options import Json, Warehouse
from wordwalk.cli.output import print_rows
from wordwalk.index import Index
from wordwalk.io.progress import note

_Name = Annotated[str, typer.Argument(help="The set's name.")]


def add(
    name: _Name,
    file: Annotated[Path, typer.Argument(help="A table with the columns term, relation and target, or a Solr file.")],
    warehouse: Warehouse = None,
) -> None:
    """Add a set of your own terms. One of the same name is replaced, once the new one is complete.

    Example: wordwalk terms add shop shop-terms.csv
    """
    facts = Index(warehouse).add_terms(name, file)
    note(f"Terms that the set {name} adds or changes: {facts['terms']:,}")


def list_(
    name: Annotated[str | None, typer.Argument(help="Show this set's links, and how each was read.")] = None,
    as_json: Json = False,
    warehouse: Warehouse = None,
) -> None:
    """List the sets, or the links of one.

    Example: wordwalk terms list
    """
    index = Index(warehouse)
    print_rows(index.info()["terms"] if name is None else index.own_terms(name), as_json)


list_.__name__ = "list"


def remove(name: _Name, warehouse: Warehouse = None) -> None:
    """Delete a set. Every answer is then as if it had never been added.

    Example: wordwalk terms remove shop
    """
    Index(warehouse).remove_terms(name)
