"""What the evaluate stage writes."""

import json
import re

import numpy as np
import pytest

from wordwalk.evaluation.agreement import Trial
from wordwalk.evaluation.report import MAX_POINTS, scatter
from wordwalk.evaluation.stage import evaluate_warehouse


@pytest.fixture
def settings(tmp_path):
    (folder := tmp_path / "sets").mkdir()
    (folder / "mc30.csv").write_text("word1,word2,score\ndog,puppy,4\ndog,cat,3\ncat,shoe,0\ncat,goose,2\n")
    (folder / "R&D's.csv").write_text("word1,word2,score\ndog,puppy,0\ndog,cat,3\ncat,shoe,4\n<b>,dog,1\n")
    return {"wsd": None, "ratings": str(folder), "alphas": [0.1, 0.9], "gammas": [1, 30]}


def test_associations_join_the_report(mini, settings, tmp_path):
    (tmp_path / "norms.tsv").write_text("cue\tresponse\ndog\tcat\n")
    evaluate_warehouse(mini.session, settings | {"associations": str(tmp_path / "norms.tsv")}, tmp_path / "out")
    assert '<section id="associations"' in (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "out/metrics.json").read_text())["associations"]["relatedness"]["familiar"] == 0.1


def test_the_report_is_whole_escaped_and_self_contained(mini, settings, tmp_path):
    evaluate_warehouse(mini.session, settings, tmp_path / "out")
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert re.findall(r'<section id="(\w+)"', page) == ["agreement", "table1", "sweeps", "pairs", "credits"]
    assert all(f"<th>{measure.name}</th>" in page for measure in mini.measures())
    assert "R&amp;D&#39;s" in page and "R&D" not in page
    assert "dog / puppy" in page
    assert not re.search(r'<script|src=|url\(|href="(?!#|data:)|\bnan\b|\bNone\b', page)
    metrics = json.loads((tmp_path / "out/metrics.json").read_text(encoding="utf-8"))
    [row] = [row for row in metrics["rows"] if (row["set"], row["measure"]) == ("R&D's", "alpha")]
    assert row["coverage"] == 0.75
    assert row["spearman_low"] <= metrics["spearman"]["alpha"]["R&D's"] <= row["spearman_high"]


def test_the_stage_runs_without_the_paper_model(mini, without, settings, tmp_path):
    evaluate_warehouse(without(mini, "walks-paper", "graph-paper").session, settings, tmp_path / "out")
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "sweeps are left out" in page and 'id="table1"' not in page
    assert (tmp_path / "out/alpha.csv").read_text() == "alpha,mc30,rg65,ws353-mc30\n"


def test_the_worst_pairs_are_scored_ones_furthest_in_rank():
    ratings = np.arange(2000.0)
    scores = ratings.copy()
    scores[[3, 1999]] = 5000, np.nan
    words = [str(place) for place in range(2000)]
    chart = scatter(Trial("set", "measure", words, words, ratings, scores))
    assert chart.worst[0].first == "3"
    assert "1999" not in [miss.first for miss in chart.worst]
    assert len(chart.scored) + len(chart.unscored) == MAX_POINTS
