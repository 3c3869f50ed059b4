"""Metrics and plots."""

from wordwalk.build.dvc_stage import WAREHOUSE, reporting
from wordwalk.evaluation.stage import evaluate_warehouse
from wordwalk.session import Session

with reporting() as params:
    evaluate_warehouse(Session(WAREHOUSE.resolve()), params.evaluate, WAREHOUSE / "evaluation")
