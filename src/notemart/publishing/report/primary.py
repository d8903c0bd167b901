"""The two models that the study set out to compare, side by side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from notemart.publishing.report.calibration import Estimate, estimates_of
from notemart.publishing.report.differences import Difference, difference_between
from notemart.publishing.report.disclosure import SMALLEST
from notemart.publishing.report.leaderboard import Result
from notemart.publishing.report.marts import Marts, design_of
from notemart.publishing.report.outline import TaskOutline
from notemart.publishing.report.subgroups import has_few_scores
from notemart.publishing.report.verdicts import Judge

AT_95_SPECIFICITY = "sensitivity_at_95_specificity"
OTHER_MEASURES = {
    "auprc": "AUPRC",
    AT_95_SPECIFICITY: "Sensitivity at a specificity of 0.95",
    "brier": "Brier score (lower is better)",
}


class Measure(NamedTuple):
    title: str
    estimates: list[Estimate]  # of the first model and the second
    difference: Difference
    decimals: int


class Primary(NamedTuple):
    first: Result
    second: Result
    difference: Difference | None  # in the main metric
    gain: tuple[float, float] | None  # its interval, turned so that over 0 favours the first model
    other_measures: list[Measure]


def primary_comparison(task: TaskOutline, models: Sequence[str], judge: Judge, mart: Marts) -> Primary | None:
    """None unless the study names one, and both of its models have a row."""
    results = {result.model: result for result in judge.ranking}
    if not (models and results.keys() >= set(models)):
        return None
    first, second = (results[model] for model in models)
    difference = judge.shown_difference(first, second)
    if difference is None:
        return Primary(first, second, None, None, [])
    gain = (-difference.high, -difference.low) if judge.metric == "rmse" else (difference.low, difference.high)
    return Primary(first, second, difference, gain, list(_other_measures(task, first, second, mart)))


def _other_measures(task: TaskOutline, first: Result, second: Result, mart: Marts) -> Iterator[Measure]:
    """None where they could follow from a few counts, or where the labels are a sample."""
    if task.kind != "binary" or design_of(task.name, mart)["design"] != "none":
        return
    if any(result.is_hiding or has_few_scores(task, result.model, mart) for result in (first, second)):
        return
    metrics = mart("model_metrics").filter(task=task.name, slice="all")
    found = [estimates_of(metrics.filter(model=result.model), list(OTHER_MEASURES)) for result in (first, second)]
    for metric, title in OTHER_MEASURES.items():
        tests = mart("model_comparisons").filter(task=task.name, metric=metric, test="corrected_t")
        difference = difference_between(first.model, second.model, tests)
        if difference is None or not all(metric in estimates for estimates in found):
            continue
        pair = metrics.filter(pl.col("model").is_in([first.model, second.model]), metric=metric)
        if metric != AT_95_SPECIFICITY or pair.select(_has_no_small_cell().all()).item():
            yield Measure(title, [each[metric] for each in found], difference, 3 if metric == "brier" else 2)


def _has_no_small_cell() -> pl.Expr:
    """A sensitivity at 95% specificity is a confusion matrix too."""
    sensitivity, events = pl.col("value"), pl.col("events")
    cells = ((sensitivity * events).round(), ((1 - sensitivity) * events).round(), (pl.col("n") - events) // 20)
    return pl.min_horizontal(cells) >= SMALLEST
