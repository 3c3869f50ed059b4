import json

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from wordwalk.evaluation.statistics import correlations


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


def test_table1_reaches_its_targets(real, shell):
    result = shell("evaluate", "--table1", "--json", on=real.path)
    [alpha] = [row for row in json.loads(result.stdout) if (row["measure"], row["model"]) == ("alpha", "paper")]
    assert alpha["mc30"] >= 0.88
    assert alpha["rg65"] >= 0.80
    assert alpha["ws353-mc30"] >= 0.85
    assert "β = 0.1" in result.stderr
