"""A task's models in order, with the figures that the page may show."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from notemart.publishing.report.confusion import Confusion, Figures, exact_figures
from notemart.publishing.report.disclosure import Range, added, exact
from notemart.publishing.report.marts import Marts, confusion_of, design_of, interval_of, widened_interval
from notemart.publishing.report.outline import TaskOutline


@dataclass(frozen=True)
class Size:
    cases: Range
    events: int | None


@dataclass
class Result:
    """A model's row, with nothing in it that the page may not show."""

    model: str
    size: Size
    main: Range  # the metric by which the models are ranked
    interval: Range | None
    figures: Figures
    confusion: Confusion | None
    has_two_scores: bool  # as a rule has, so that its curve is one point

    @property
    def is_hiding(self) -> bool:
        return bool(self.confusion and self.confusion.is_hiding)


def ranked_results(task: TaskOutline, main_metric: str, metric_rows: pl.DataFrame, mart: Marts) -> list[Result]:
    """Best first. The order follows what is shown, because the true order would narrow the ranges."""
    results = [_result(task, row, mart) for row in metric_rows.sort("model").iter_rows(named=True)]
    return sorted(results, key=lambda result: result.main.middle, reverse=main_metric != "rmse")


def size_of(task: TaskOutline, metric_row: dict[str, Any], mart: Marts) -> Size:
    """The cases behind a row of model_metrics, widened by the hidden classes among them."""
    if task.kind == "continuous":
        return Size(exact(metric_row["n"]), None)
    if design_of(task.name, mart)["design"] != "none":  # its matrix counts the population, and this counts charts
        return Size(exact(metric_row["n"]), metric_row["events"])
    return Size(added(confusion_of(task, metric_row["model"], mart).totals.values()), metric_row["events"])


def _result(task: TaskOutline, metric_row: dict[str, Any], mart: Marts) -> Result:
    model = metric_row["model"]
    metrics = mart("model_metrics").filter(task=task.name, model=model, slice="all")
    values = dict(metrics.select("metric", "value").rows())
    has_two_scores = mart("curve_points").filter(task=task.name, model=model).height <= 2
    confusion = None if task.kind == "continuous" else confusion_of(task, model, mart)
    figures = confusion.figures(values, has_two_scores) if confusion else exact_figures(values)
    main = figures[metric_row["metric"]] or Range(0, 1)
    size = size_of(task, metric_row, mart)
    is_sampled = design_of(task.name, mart)["design"] != "none"
    interval = widened_interval(metric_row, main) if is_sampled else interval_of(metric_row, main)
    return Result(model, size, main, interval, figures, confusion, has_two_scores)
