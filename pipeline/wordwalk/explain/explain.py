"""Picks the explanation that suits a measure."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from wordwalk.classic.sense_scorer import SenseScorer
from wordwalk.corpus.blend import BlendScorer
from wordwalk.corpus.scorer import CorpusScorer
from wordwalk.explain.classic import explain_senses
from wordwalk.explain.explanation import SHARED, Explanation, Shared
from wordwalk.explain.walks import explain_walks
from wordwalk.query.joins import JoinScorer
from wordwalk.query.products import ProductScorer
from wordwalk.session import Session


def explain(session: Session, a: str, b: str, measure: str, options: Mapping[str, object]) -> Explanation:
    scorer = session.scorers.get(measure, False, options)
    terms = [session.scorable(scorer, term) for term in (a, b)]
    found = Explanation(a, b, measure, scorer.score(*terms), (str(terms[0]) or a, str(terms[1]) or b))
    if isinstance(scorer, BlendScorer):
        # An embedding gives no reasons, so what can be explained is the part that WordNet gave.
        [found.source] = scorer.sources(terms, np.array([0]), np.array([1]))
        if "wordnet" not in str(found.source):
            return found
        scorer = scorer.relatedness
    if isinstance(scorer, ProductScorer | JoinScorer):
        explain_walks(session, scorer.walks, scorer.powers if isinstance(scorer, ProductScorer) else None, terms, found)
    elif isinstance(scorer, SenseScorer):
        explain_senses(scorer, terms, found)
    elif isinstance(scorer, CorpusScorer):
        found.read_as, found.shared_kind = (a, b), "Shared contexts, by their share of the score"
        query = f"from shared_contexts(?, ?, ?, measure := ?, weighting := ?) limit {SHARED}"
        found.shared = [Shared(*row) for row in session.store.database.rows(query, [a, b, *scorer.arguments])]
    return found
