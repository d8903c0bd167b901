"""Yeh's approximate randomisation test of a difference in F1. A patient's decisions are swapped together."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import polars as pl
from scipy import special

SHUFFLES = 9999
SHUFFLES_AT_ONCE = 101
LEVEL = 0.05
TIE = 1e-11  # differences this close are equal
# Swapping decisions shows the luck of the cases that are scored. In cross-validation the same cases also train the
# models of the other folds, so their luck counts twice, which doubles the variance.
FITTED_SPREAD = np.sqrt(2)
SCHEMA = {"task": pl.String, "model_a": pl.String, "model_b": pl.String, "p_value": pl.Float64, "margin": pl.Float64}


def randomisation_tests(
    decisions: pl.DataFrame, seed: int, design_errors: Mapping[tuple[str, str, str], float]
) -> pl.DataFrame:
    """A test for each task and pair of models, on the cases that both decided.

    `decisions` has a row for each task, model and case, with `patient_id`, `learns`, `weight`, `is_event` and
    `is_flagged`. `design_errors` has the standard errors that a weighted sample gives, by task and pair.
    """
    rows = []
    for (task,), task_decisions in decisions.group_by("task"):
        by_model = task_decisions.sort("model").partition_by("model", maintain_order=True)
        for model_a, model_b in combinations(by_model, 2):
            shared = model_a.join(model_b.select("case_id", is_flagged_b="is_flagged"), on="case_id")
            if not (events := float(shared.filter("is_event")["weight"].sum())):
                continue
            pair, counts = (task, model_a["model"][0], model_b["model"][0]), _patient_counts(shared)
            spread = FITTED_SPREAD if model_a["learns"][0] or model_b["learns"][0] else 1
            p_value, margin = yeh_test(counts[:, :2], counts[:, 2:], events, seed, spread, design_errors.get(pair, 0))
            rows.append((*pair, p_value, margin))
    return pl.DataFrame(rows, SCHEMA, orient="row")


def yeh_test(
    counts_a: np.ndarray, counts_b: np.ndarray, events: float, seed: int, spread: float = 1, least_error: float = 0
) -> tuple[float, float]:
    """The p-value of the difference in F1, and the half-width of its 95% interval.

    The counts are each patient's true positives and positives. `spread` widens the shuffled differences.
    No shuffle shows the charts that a sample missed, so the test is never surer than a normal one of `least_error`.
    """

    def f1(totals: np.ndarray) -> np.ndarray:
        true_positives, positives = totals[..., 0], totals[..., 1]
        return 2 * true_positives / (positives + events)

    def f1_difference(moved: np.ndarray) -> np.ndarray:
        return f1(counts_a.sum(axis=0) - moved) - f1(counts_b.sum(axis=0) + moved)

    # Patients who differ alike are interchangeable, so only how many of them swap is drawn.
    differs = (counts_a != counts_b).any(axis=1)
    gaps, patients = np.unique((counts_a - counts_b)[differs], axis=0, return_counts=True)
    random, shape = np.random.default_rng(seed), (SHUFFLES_AT_ONCE, len(patients))
    moved = np.vstack([random.binomial(patients, 0.5, shape) @ gaps for _ in range(SHUFFLES // SHUFFLES_AT_ONCE)])
    normal = least_error * special.ndtri(0.5 + np.arange(SHUFFLES) / (2 * SHUFFLES))
    shuffled = np.maximum(np.sort(spread * np.abs(f1_difference(moved))), normal) + TIE
    as_extreme = int((shuffled >= abs(f1_difference(np.zeros(2)))).sum())
    # The largest difference that would not be significant, so that the interval holds 0 just when the test does.
    margin = shuffled[1 - round(LEVEL * (SHUFFLES + 1))]
    return (1 + as_extreme) / (SHUFFLES + 1), float(margin)


def _patient_counts(cases: pl.DataFrame) -> np.ndarray:
    """Each patient's true positives and positives under the first model, and then under the second."""
    counts = {}
    for column in ("is_flagged", "is_flagged_b"):
        counts[f"true_{column}"] = pl.col("weight").filter(column, "is_event").sum()
        counts[column] = pl.col("weight").filter(column).sum()
    # Rounded, so that patients who differ alike are found to, in whatever order their weights were added.
    return cases.group_by("patient_id").agg(**counts).drop("patient_id").to_numpy().round(9)
