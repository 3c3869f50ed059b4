"""What is built, and from what."""

from __future__ import annotations

from typing import Any

from wordwalk.warehouse.snapshot import Snapshot


def summary(snapshot: Snapshot) -> dict[str, Any]:
    manifest = snapshot.manifest()
    models = {}
    for model, walks in snapshot.named("walks").items():
        graph = snapshot.part(f"graph-{model}")
        vocabulary = walks.settings["vocabulary"]
        settings = walks.settings | {"vocabulary": len(vocabulary) if vocabulary else None}
        models[model] = graph.facts | walks.facts | {"graph": graph.settings, "walk": settings}
    return {
        "warehouse": str(snapshot.root),
        "format_version": manifest["format_version"],
        "wordnet": manifest["wordnet"],
        "bytes": sum(file["bytes"] for part in snapshot.parts.values() for file in part.files.values()),
        "parts": list(snapshot.parts),
        "models": models,
        "corpora": corpora(snapshot),
    }


def corpora(snapshot: Snapshot) -> list[dict[str, Any]]:
    return [
        {"name": name}
        | {fact: part.facts[fact] for fact in ("tokens", "words", "triples")}
        | {"window": part.settings["window"], "files": len(part.settings["files"])}
        for name, part in snapshot.named("corpus").items()
    ]
