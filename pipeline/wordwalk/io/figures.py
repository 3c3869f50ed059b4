"""Figures as short text, for the terminal and the report."""

import math
from collections.abc import Mapping
from typing import Any

type Row = Mapping[str, Any]
_METRICS = {"ndcg": "nDCG@10", "map": "MAP", "recall": "recall@100"}


def figure(value: float | None, places: int = 3) -> str:
    """A correlation without its leading zero, as papers print it."""
    return "n/a" if value is None else f"{value:z.{places}f}".replace("0.", ".", 1)


def bounds(row: Row, name: str, places: int = 3) -> str:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return "" if low is None else f"[{figure(low, places)}, {figure(high, places)}]"


def coverage(row: Row) -> str:
    """The share of pairs with a score. It is rounded down, so that 100% means every pair."""
    return f"{math.floor(1000 * row['covered'] / row['pairs']) / 10:g}%"


def agreement_row(row: Row) -> dict[str, str]:
    return {
        "set": row["set"],
        "measure": row["measure"],
        "covered": f"{row['covered']}/{row['pairs']}",
        "spearman": _estimate(row, "spearman", 2),
        "ρ cov.": figure(row["spearman_covered"]),
        "pearson": _estimate(row, "pearson", 2),
        "r cov.": figure(row["pearson_covered"]),
    }


def comparison_row(row: Row) -> dict[str, str]:
    return {
        "set": row["set"],
        "paired test": f"{row['against']} − {row['measure']}",
        "difference in ρ": _estimate(row, "difference", 3),
        "p": figure(row["p"]),
    }


def retrieval_row(row: Row) -> dict[str, str]:
    return {"search": row["search"]} | {title: _estimate(row, metric, 3) for metric, title in _METRICS.items()}


def retrieval_lead_rows(row: Row) -> list[dict[str, str]]:
    return [
        {
            "search": row["search"],
            "metric": title,
            "lead": _estimate(row, f"{metric}_difference", 3),
            "p": figure(row[f"{metric}_p"]),
        }
        for metric, title in _METRICS.items()
    ]


def _estimate(row: Row, name: str, places: int) -> str:
    return f"{figure(row[name])} {bounds(row, name, places)}".strip()
