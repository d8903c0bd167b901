"""The points of a decision curve that may be drawn. Each is a confusion matrix, and so keeps the floor on counts."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from markupsafe import Markup

from notemart.publishing.report import charts
from notemart.publishing.report.disclosure import SMALLEST, is_small
from notemart.publishing.report.leaderboard import Result
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import StudyOutline
from notemart.publishing.report.thresholds import fold_thresholds

DRAWN_PERCENTS = (*range(1, 10), *range(10, 30, 2), *range(30, 100, 5))
ODDS_RATIO = 8  # thresholds are drawn while their odds are within this factor of the outcome's


def decision_chart(task: str, results: Sequence[Result], study: StudyOutline, mart: Marts) -> Markup | None:
    """None if no model has a point to draw."""
    labelled = mart("predictions").filter(task=task).drop_nulls("label")
    curves = {}
    for result in results:
        curve = mart("net_benefit").filter(task=task, model=result.model, is_frozen=False)
        thresholds = fold_thresholds(task, result.model, mart).unique()
        # One threshold for all folds cuts the same scores, so the model's matrix is one more point of this curve.
        own_threshold = thresholds[0] if len(thresholds) == 1 and not result.is_hiding else None
        curves[result.model] = curve, decision_points(curve, labelled.filter(model=result.model), own_threshold)
    sizes = {model: labelled.filter(model=model).height for model, (_, points) in curves.items() if points.height}
    if not sizes:
        return None
    all_cases, fullest = labelled["case_id"].n_unique(), max(sizes, key=sizes.__getitem__)
    lines = []
    for model, (_, points) in curves.items():
        caveat = " (on fewer cases)" if sizes.get(model, all_cases) < all_cases else ""
        lines.append((study.model_title(model) + caveat, points))
    return charts.decision_curves(lines, useful_thresholds(curves[fullest][0]))


def useful_thresholds(curve: pl.DataFrame) -> pl.DataFrame:
    """Far from the prevalence, one would act on all cases or on none, whatever a model says."""
    # Acting on all has the net benefit (prevalence - threshold) / (1 - threshold).
    threshold = pl.col("threshold")
    prevalence = pl.col("treat_all") * (1 - threshold) + threshold
    ratio = (threshold / (1 - threshold)) / (prevalence / (1 - prevalence))
    is_drawn = (100 * threshold).round().cast(pl.Int32).is_in(DRAWN_PERCENTS)
    return curve.filter(is_drawn, ratio.is_between(1 / ODDS_RATIO, ODDS_RATIO)).sort("threshold")


def decision_points(curve: pl.DataFrame, cases: pl.DataFrame, own_threshold: float | None = None) -> pl.DataFrame:
    """Those with no small cell, and with no small number of events or of non-events between any two of them."""
    scores = cases["score"].to_numpy()
    is_event = (cases["label"] == "1").to_numpy()
    percents = np.floor((100 * scores).round(8))  # as the mart compares them

    def by_label(is_flagged: np.ndarray) -> np.ndarray:
        return np.bincount(is_event[is_flagged], minlength=2)

    totals = np.bincount(is_event, minlength=2)
    shown = [] if own_threshold is None else [by_label(scores >= own_threshold)]
    useful, kept = useful_thresholds(curve), []
    for threshold in useful["threshold"]:
        flagged = by_label(percents >= round(100 * threshold))
        between = (count for other in shown for count in abs(flagged - other))
        if min(*flagged, *(totals - flagged)) >= SMALLEST and not any(map(is_small, between)):
            shown.append(flagged)
            kept.append(threshold)
    return useful.filter(pl.col("threshold").is_in(kept))
