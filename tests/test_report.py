"""What the evaluate stage writes."""

import json
import re

import numpy as np
import pytest

from wordwalk.evaluation.agreement import Trial, summarise
from wordwalk.evaluation.public_sets import SOURCES
from wordwalk.evaluation.report import MAX_POINTS, scatter, standing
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
    assert re.findall(r'<section id="(\w+)"', page) == ["agreement", "table1", "sweeps", "sets", "credits"]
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


def test_the_best_measure_is_tested_against_the_rest_wherever_it_stands():
    draw, words = np.random.default_rng(0), [""] * 200
    ratings, noise = np.arange(200.0), draw.normal(size=200)
    scores = {"poor": noise, "best": ratings + 20 * noise, "close": ratings + 20 * noise + draw.normal(size=200) * 4}
    scores["none"] = np.full(200, np.nan)
    rows = summarise(
        [Trial("set", name, words, words, ratings, its) for name, its in scores.items()], against_best=True
    )
    ranked = standing(rows).rows
    assert [row["measure"] for row in ranked[2:]] == ["poor", "none"]
    assert [row["difference"] for row in ranked[1:3]] == [
        ranked[0]["spearman"] - row["spearman"] for row in ranked[1:3]
    ]
    assert standing(rows).verdict.endswith(f"Its lead over {ranked[1]['measure']} could be chance.")
    assert standing([ranked[0], ranked[2]]).verdict.endswith("It is clearly ahead of every other measure.")


def test_the_report_with_every_set_is_readable_on_a_phone(mini, settings, tmp_path, browser):
    pairs = ["dog,puppy,4", "dog,cat,3", "cat,shoe,0", "cat,goose,2", "hot,cold,1", "zzz,dog,1"] * 2
    rows = "".join(f"{pair},{'dev' if place < 6 else 'test'}\n" for place, pair in enumerate(pairs))
    for source in SOURCES:
        (tmp_path / f"sets/{source.name}.csv").write_text(f"word1,word2,score,split\n{rows}")
    (tmp_path / "norms.tsv").write_text("cue\tresponse\ndog\tcat\n")
    evaluate_warehouse(mini.session, settings | {"associations": str(tmp_path / "norms.tsv")}, tmp_path / "out")
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto((tmp_path / "out/report.html").as_uri())
    page.evaluate("document.querySelectorAll('#set-1 details').forEach((details) => { details.open = true; })")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.eval_on_selector_all(".scroll", "(boxes) => boxes.filter((box) => box.checkVisibility()).length") == 0
    size = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.closest('svg').getScreenCTM().a"
    assert min(page.eval_on_selector_all(":is(#sweeps, #set-1) svg text", f"(texts) => texts.map({size})")) >= 11
    assert "whole walks" in page.inner_text("#table1 .measured") and "stored" in page.inner_text("#agreement .measured")
    assert "Xu .926" in page.inner_text("#table1")
    assert {source.name for source in SOURCES} <= set(page.locator(".verdicts a").all_inner_texts())
    page.locator(".verdicts a").get_by_text("rw2034", exact=True).click()
    assert page.inner_text(":target h3").startswith("rw2034") and abs(page.locator(":target").bounding_box()["y"]) < 40
