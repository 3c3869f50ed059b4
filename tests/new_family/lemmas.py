"""A small family of measures, to show all that one takes."""

from pathlib import Path

from wordwalk.measures.measure import Measure
from wordwalk.measures.sense_scorer import SenseScorer

PLACE = 9


def measures(parts):
    description, formula = "The lemmas that two synsets share", "walks.shared_lemmas('_pairs', '_senses')"
    return [Measure("lemmas", "0 or more", description, "lexicon", SenseScorer, Path(__file__).parent, formula)]
