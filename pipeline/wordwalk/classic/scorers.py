"""Picks the scorer of a classic measure."""

from __future__ import annotations

from collections.abc import Mapping

from wordwalk.classic.sense_scorer import SenseScorer
from wordwalk.classic.taxonomy import TaxonomyScorer
from wordwalk.measures import TAXONOMY_FORMULAS, Measure
from wordwalk.query.store import Store


def classic_scorer(store: Store, measure: Measure, settings: Mapping[str, float | str]) -> SenseScorer:
    if measure.name == "vector":
        from wordwalk.classic.gloss_vectors import GlossVectorScorer

        return GlossVectorScorer(store, measure, settings)
    return (TaxonomyScorer if measure.name in TAXONOMY_FORMULAS else SenseScorer)(store, measure, settings)
