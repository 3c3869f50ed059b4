"""Metrics and plots."""

import wordwalk
from wordwalk.build.dvc_stage import WAREHOUSE, reporting
from wordwalk.evaluation.stage import evaluate_warehouse

with reporting() as params:
    evaluate_warehouse(wordwalk.open(WAREHOUSE), params.evaluate, WAREHOUSE / "evaluation")
