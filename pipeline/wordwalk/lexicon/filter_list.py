"""Profy's English list of offensive words. Its own matcher would take most of a minute over WordNet's words."""

import json
from importlib import resources


def filter_list() -> dict[str, str | None]:
    """Each entry, with its grade if it has one."""
    english = json.loads(resources.files("profy").joinpath("data/languages/english.json").read_bytes())
    grades = {entry: grade for grade, entries in english["severity"].items() for entry in entries}
    return {entry: grades.get(entry) for entry in english["profanities"]}
