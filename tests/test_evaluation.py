import json

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from wordwalk.evaluation.agreement import Trial, summarise
from wordwalk.evaluation.statistics import RESAMPLES, bootstrap, correlations, resample_counts

RATED = "word1,word2,score\ndog,puppy,9\ndog,cat,7\ncat,goose,5\ndog,shoe,1\nfood,shoe,2\ndog,qqq,3\n"


def rows_of(ratings, **scores):
    return summarise([Trial("set", name, [], [], np.array(ratings), np.array(own)) for name, own in scores.items()])


def spearman(ratings, scores):
    return stats.spearmanr(ratings, scores).statistic


@pytest.mark.parametrize("seed", range(3))
def test_correlations_match_scipy_with_ties_and_gaps(seed):
    random = np.random.default_rng(seed)
    ratings = random.integers(0, 6, 60).astype(float)
    scores = (ratings + random.integers(0, 5, 60)) * np.where(random.random(60) < 0.2, np.nan, 1)
    covered = ~np.isnan(scores)
    [found] = correlations([(ratings, scores)])
    assert found == approx(
        {
            "pairs": 60,
            "covered": covered.sum(),
            "spearman": stats.spearmanr(ratings, np.nan_to_num(scores, nan=-1)).statistic,
            "spearman_covered": stats.spearmanr(ratings[covered], scores[covered]).statistic,
            "pearson": stats.pearsonr(ratings, np.nan_to_num(scores, nan=np.nanmin(scores))).statistic,
            "pearson_covered": stats.pearsonr(ratings[covered], scores[covered]).statistic,
        }
    )


def test_each_resample_matches_scipy_on_the_pairs_that_it_drew():
    random = np.random.default_rng(1)
    ratings = random.integers(0, 9, 900).astype(float)
    scores = np.where(random.random(900) < 0.2, np.nan, ratings + random.integers(0, 9, 900))
    [rho], [r] = bootstrap(ratings, [scores])
    counts = np.hstack(list(resample_counts(900))).astype(int)
    assert counts.shape == (900, RESAMPLES)
    for place in range(0, RESAMPLES, 111):
        x, y = ratings.repeat(counts[:, place]), scores.repeat(counts[:, place])
        assert rho[place] == approx(spearman(x, np.nan_to_num(y, nan=-1)))
        assert r[place] == approx(stats.pearsonr(x, np.nan_to_num(y, nan=np.nanmin(scores))).statistic)


def test_intervals_and_the_paired_test_match_scipys_bootstrap():
    random = np.random.default_rng(2)
    ratings = random.normal(size=200)
    good, poor = (ratings + random.normal(size=200) * noise for noise in (0.7, 2))
    first, second, same = rows_of(ratings, good=good, poor=poor, same=good * 2)

    def bounds(statistic, *samples):
        found = stats.bootstrap(samples, statistic, paired=True, n_resamples=1000, method="percentile", random_state=0)
        return approx(list(found.confidence_interval), abs=0.02)

    assert [first["spearman_low"], first["spearman_high"]] == bounds(spearman, ratings, good)
    assert [first["pearson_low"], first["pearson_high"]] == bounds(lambda x, y: np.corrcoef(x, y)[0, 1], ratings, good)
    assert [second["difference_low"], second["difference_high"]] == bounds(
        lambda x, a, b: spearman(x, a) - spearman(x, b), ratings, good, poor
    )
    assert (first["against"], first["p"]) == (None, None)
    assert (second["against"], second["p"]) == ("good", 2 / (RESAMPLES + 1))
    assert (same["difference"], same["p"]) == (0, 1)
    assert rows_of(ratings, poor=poor)[0]["spearman_low"] == second["spearman_low"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("ratings", "scores"), [([1, 2, 3], [0.1] * 3), ([0.1] * 3, [1, 2, 3]), ([1, 2, 3], [np.nan] * 3)]
)
def test_undefined_figures_are_null(ratings, scores):
    _, row = rows_of(ratings, first=[1, 3, 2], second=scores)
    defined = {name for name, value in row.items() if value is not None}
    assert defined == {"set", "measure", "pairs", "covered", "coverage", "against"}


def test_the_command_gives_json_rows_and_a_narrow_table(shell, tmp_path):
    (file := tmp_path / "mine.csv").write_text(RATED)
    command = ["evaluate", file, "-m", "alpha", "-m", "cosine"]
    alpha, cosine = json.loads(shell(*command, "--json").stdout)
    assert (alpha["set"], alpha["pairs"], alpha["covered"]) == ("mine", 6, 5)
    assert cosine["difference"] == approx(alpha["spearman"] - cosine["spearman"])
    printed = shell(*command)
    assert "dog/qqq" in printed.stderr
    table = printed.stdout
    assert "alpha − cosine" in table
    assert max(len(line.expandtabs()) for line in table.splitlines()) <= 100


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RATED + "Total,,27\n", "line 8: a word is missing"),
        (RATED + "hot,warm,n/a\n", "line 8: the rating 'n/a'"),
        ("word1,score\ndog,1\ncat,2\nshoe,3\n", "only two columns"),
    ],
)
def test_a_file_that_would_mislead_is_refused(shell, tmp_path, text, message):
    (file := tmp_path / "mine.csv").write_text(text)
    assert message in shell("evaluate", file, "-m", "alpha", status=1).stderr


def test_files_of_one_name_stay_apart(shell, tmp_path):
    files = [tmp_path / "mine.csv", tmp_path / "mine.txt"]
    files[0].write_text(RATED)
    files[1].write_text(RATED + "hot,warm,8\n")
    rows = json.loads(shell("evaluate", *files, "-m", "alpha", "--json").stdout)
    assert [(row["set"], row["pairs"]) for row in rows] == [(str(files[0]), 6), (str(files[1]), 7)]


def test_table1_reaches_its_targets(real, shell):
    result = shell("evaluate", "--table1", "--json", on=real.path)
    [alpha] = [row for row in json.loads(result.stdout) if (row["measure"], row["model"]) == ("alpha", "paper")]
    assert alpha["mc30"] >= 0.88
    assert alpha["rg65"] >= 0.80
    assert alpha["ws353-mc30"] >= 0.85
    for row in json.loads(result.stdout):
        if row["measure"] in ("path", "wup", "extended_lesk", "vector"):
            assert all(row[name] >= row[f"published_{name}"] - 0.05 for name in ("mc30", "rg65")), row
    assert "β = 0.1" in result.stderr
