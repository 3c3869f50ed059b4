"""Metrics and plots."""

import wordwalk
from wordwalk.evaluation.stage import evaluate_warehouse
from wordwalk.stage import stage

with stage() as (workshop, params):
    evaluate_warehouse(wordwalk.open(workshop.root), params.evaluate, workshop.root / "evaluation")
