"""The measures of Xu (2011), which compare two walks of a model of probabilities."""

import math
from collections.abc import Mapping

from wordwalk.measures.measure import MODEL_HELP, Measure, Option, Settings
from wordwalk.measures.walk_scorers import JoinScorer, Powers, ProductScorer, WalkScorer
from wordwalk.warehouse.snapshot import Part, named_parts
from wordwalk.warehouse.store import Store

PLACE = 1
PAPER_MODEL = "paper"


def measures(parts: Mapping[str, Part]) -> list[Measure]:
    models = [model for model, part in named_parts(parts, "walks").items() if not part.settings["lift"]]

    def published(name: str, range: str, description: str, formula: str, **options: Option) -> Measure:
        options["model"] = Option(PAPER_MODEL, MODEL_HELP)
        problem = f"model must name one of: {', '.join(models)}." if models else "Run `wordwalk build --model paper`."
        return Measure(
            name, range, description, f"walks-{PAPER_MODEL}", _scorer, "measures/published", f"walks.{formula}",
            options, directional=name not in ("hellinger", "cosine"), has_exact=True,
            nothing_shared=0 if "product" in formula else -math.inf,
            sql_values={"model": "model"},
            sql_checks={f"list_contains({models}::varchar[], model)": problem},
        )  # fmt: skip

    alpha = "α of alpha (0.9) and skew (0.99)."
    return [
        published(
            "alpha", "0 to 1 / (α (1 − α))", "Xu's α-similarity of two walks",
            "power_product('_pairs', '_entries', alpha, 1 - alpha, 1, 1 / (alpha * (1 - alpha)))",
            alpha=Option(0.9, alpha, (0.01, 0.99)),
        ),
        published(
            "zkl", "0 or less", "Zero-KL divergence, negated; an unreachable node costs γ",
            "divergence('_pairs', '_entries', model, 'zkl', gamma)", gamma=Option(30, "γ of zkl (30).", (1, 1000)),
        ),
        published(
            "kl", "-27.7 to 0", "KL divergence, negated; probabilities are floored at 1e-12",
            "divergence('_pairs', '_entries', model, 'kl', 1e-12)",
        ),
        published(
            "skew", "ln(1 − α) to 0", "Lee's skew divergence, negated",
            "divergence('_pairs', '_entries', model, 'skew', alpha)", alpha=Option(0.99, alpha, (0.01, 0.999999)),
        ),
        published(
            "hellinger", "0 to 1", "Hellinger affinity of two walks",
            "power_product('_pairs', '_entries', 0.5, 0.5, 1, 1)",
        ),
        published("cosine", "0 to 1", "Cosine of two walks", "power_product('_pairs', '_entries', 1, 1, 2, 1)"),
    ]  # fmt: skip


def _scorer(store: Store, measure: Measure, settings: Settings) -> WalkScorer:
    """Products are scored in arrays, and all else by the measure's SQL."""
    alpha = float(settings.get("alpha", 0.5))
    products = {
        "cosine": Powers(),
        "hellinger": Powers(0.5, 0.5, 1),
        "alpha": Powers(alpha, 1 - alpha, 1, 1 / (alpha * (1 - alpha))),
    }
    if measure.name in products:
        return ProductScorer(store, measure, settings, products[measure.name])
    return JoinScorer(store, measure, settings)
