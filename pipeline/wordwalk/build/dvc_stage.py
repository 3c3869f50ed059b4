"""What the scripts in `stages/` call. They run at the top of a checkout."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordwalk.build.recipe import Recipe, Request
from wordwalk.build.run import Build
from wordwalk.build.stages import STAGES, part_names
from wordwalk.build.workshop import open_workshop, write_if_changed
from wordwalk.errors import WordwalkError
from wordwalk.params import Params, load_params

WAREHOUSE = Path("warehouse")


@contextmanager
def reporting() -> Iterator[Params]:
    try:
        yield load_params(Path("params.yaml"))
    except WordwalkError as error:
        sys.exit(f"wordwalk: {error}")


@contextmanager
def _started() -> Iterator[Build]:
    with reporting() as params, open_workshop(WAREHOUSE.resolve()) as workshop:
        build = Build(workshop, Recipe.of(workshop.live).after_dvc(params), Request(params=params), by_dvc=True)
        build.start()
        yield build


def run_stage(dvc_stage: str, subject: str = "") -> None:
    """Make one stage's parts, for one model or corpus, and write the receipts that DVC tracks."""
    with _started() as build:
        (WAREHOUSE / "receipts").mkdir(exist_ok=True)
        for name in part_names(build.recipe):
            kind, _, its_subject = name.partition("-")
            if (STAGES[kind].dvc_stage, its_subject) == (dvc_stage, subject):
                write_if_changed(WAREHOUSE / "receipts" / f"{name}.json", build.part(name).record)
        if dvc_stage in ("classic", "walk", "neighbors"):
            build.publish_early()


def publish() -> None:
    """Bring what the shell added up to date too, and publish it all in one step."""
    with _started() as build:
        build.finish(to_share=True)


def publish_additions() -> None:
    """Put what the shell added back into walks.db, once DVC has taken its copy."""
    with reporting(), open_workshop(WAREHOUSE.resolve()) as workshop:
        if workshop.live.added:
            workshop.publish(workshop.live.parts, Recipe.of(workshop.live))
