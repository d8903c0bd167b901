"""Each frozen model's row of the report: how it did on new cases, and how far its scores have drifted."""

from typing import Any

import polars as pl

from notemart.publishing.report import charts
from notemart.publishing.report.calibration import calibration_of, calibration_points
from notemart.publishing.report.confusion import Confusion, exact_figures
from notemart.publishing.report.decisions import decision_points
from notemart.publishing.report.disclosure import SMALLEST
from notemart.publishing.report.marts import HAS_ENOUGH_CASES, METRIC_TITLES, Marts, interval_of
from notemart.statistics.drift import SHIFTING


def frozen_rows(mart: Marts) -> list[dict[str, Any]]:
    metrics = mart("frozen_metrics").filter(pl.col("metric").is_in(["auroc", "rmse"]), HAS_ENOUGH_CASES, slice="all")
    drift = (
        mart("score_drift")
        .filter(pl.col("n") >= SMALLEST, period="all")
        .select("model", "class", "stability_index", "verdict", "is_overlap_known", scored="n")
        .with_columns(is_within_chance=(pl.col("verdict") == "stable") & (pl.col("stability_index") >= SHIFTING))
    )
    rows = drift.join(metrics, on=["model", "class"], how="left", nulls_equal=True).sort("model", "class")
    slices = dict(mart("task_designs").select("task", "slice").rows())
    return [row | _shown_metric(row, mart) | {"slice": slices.get(row["task"])} for row in rows.iter_rows(named=True)]


def frozen_calibrations(mart: Marts) -> list[dict[str, Any]]:
    """The calibration figures and the curves of each frozen model of a binary task, where it has any to show."""
    metrics = mart("frozen_metrics").filter(slice="all")
    binary = metrics.filter(metric="auroc").filter(pl.len().over("model") == 1, HAS_ENOUGH_CASES)
    sections = []
    for model in binary["model"].sort():
        cases = mart("frozen_predictions").filter(model=model, was_in_training=False).drop_nulls("label")
        figures = calibration_of(model, metrics.filter(model=model), cases)
        points = calibration_points(mart("calibration_points").filter(model=model, is_frozen=True))
        decisions = decision_points(mart("net_benefit").filter(model=model, is_frozen=True), cases)
        if points or decisions.height:
            sections.append({"model": model, "figures": figures, "curves": charts.frozen_curves(points, decisions)})
    return sections


def _shown_metric(row: dict[str, Any], mart: Marts) -> dict[str, Any]:
    """A frozen rule's AUROC follows from its confusion matrix, which the study's own leaderboard may hide."""
    if row["value"] is None:
        return {}
    values = {row["metric"]: row["value"]}
    figures = exact_figures(values)
    if class_name := row["class"]:
        cases = mart("frozen_predictions").filter(
            pl.col("label").is_not_null(), pl.col("class") == class_name, model=row["model"], was_in_training=False
        )
        against_the_rest = (pl.col("label", "predicted") == class_name).cast(pl.Int8).cast(pl.String)
        cells = cases.group_by(against_the_rest).len()
        confusion = Confusion(["0", "1"], {(label, predicted): n for label, predicted, n in cells.rows()})
        figures = confusion.figures(values, has_two_scores=cases["score"].n_unique() <= 2)
    figure = figures[row["metric"]]
    interval = interval_of(row, figure) if figure else None
    return {"title": METRIC_TITLES[row["metric"]], "figure": figure, "interval": interval}
