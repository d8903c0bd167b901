"""What several sections of the report read from the published marts."""

import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from notemart.publishing.report.confusion import Confusion
from notemart.publishing.report.disclosure import SMALLEST, Range
from notemart.publishing.report.outline import TaskOutline

Marts = Callable[[str], pl.DataFrame]  # gives a mart by its name

METRIC_TITLES = {
    "auroc": "AUROC",
    "auprc": "AUPRC",
    "f1": "F1",
    "ppv": "PPV",
    "sensitivity": "Sensitivity",
    "f1_macro": "Macro F1",
    "f1_weighted": "Weighted F1",
    "accuracy": "Accuracy",
    "rmse": "RMSE",
    "mae": "MAE",
    "r2": "R²",
}
SLICED_BY_DESIGN = ("model_metrics", "frozen_metrics", "temporal_metrics", "confusion_matrices", "prevalence")
HAS_ENOUGH_CASES = pl.min_horizontal("n", "events", pl.col("n") - pl.col("events")) >= SMALLEST


def read_marts(folder: Path) -> Marts:
    """A publication's marts. Where a task's figures stand under another slice, the page has only that, as `all`."""

    @cache
    def mart(name: str) -> pl.DataFrame:
        rows = pl.read_parquet(folder / "parquet" / f"{name}.parquet", glob=False)
        if name not in SLICED_BY_DESIGN:
            return rows
        own_slices = mart("task_designs").select("task", own_slice="slice")
        is_own = pl.col("slice") == pl.col("own_slice")
        return (
            rows.join(own_slices, on="task", maintain_order="left")
            .filter(is_own | (pl.col("own_slice") == "all"))
            .with_columns(slice=pl.when(is_own).then(pl.lit("all")).otherwise("slice"))
            .drop("own_slice")
        )

    return mart


def design_of(task: str, mart: Marts) -> dict[str, Any]:
    return mart("task_designs").row(by_predicate=pl.col("task") == task, named=True)


def confusion_of(task: TaskOutline, model: str, mart: Marts) -> Confusion:
    """Under sampling weights, its cells are the estimated cases of the population."""
    cells = mart("confusion_matrices").filter(task=task.name, model=model, slice="all")
    rows = cells.select("label", "predicted", "cases").rows()
    return Confusion(task.labels, {(label, predicted): round(cases) for label, predicted, cases in rows})


def interval_of(metric_row: dict[str, Any], figure: Range) -> Range | None:
    """None for a figure that is shown as a range, since its interval would give it away."""
    if not figure.is_exact or metric_row["ci_low"] is None:
        return None
    return Range(metric_row["ci_low"], metric_row["ci_high"])


def widened_interval(metric_row: dict[str, Any], figure: Range) -> Range | None:
    """As `interval_of`, but a range has one too: the interval's arms, rounded up, on the ends of the range.

    A sample's figures need this, as their ranges are often much narrower than their intervals.
    """
    if figure.is_exact or metric_row["ci_low"] is None:
        return interval_of(metric_row, figure)
    step = (figure.high - figure.low) / 2
    arms = (abs(metric_row[end] - metric_row["value"]) for end in ("ci_low", "ci_high"))
    below, above = (step * max(1, math.ceil(arm / step)) for arm in arms)
    return Range(max(0, figure.low - below), min(1, figure.high + above))
