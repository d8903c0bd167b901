"""What defines each task's outcome, and what was and was not checked about time."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import StudyOutline, TaskOutline


@dataclass(frozen=True)
class Outcome:
    task: TaskOutline
    rules: list[dict[str, Any]]  # those of its label and its exclusions
    timed: str | None  # whether all, some or none of a prediction's outcomes have a time
    assumed: dict[str, list[str]]  # the predictors that were taken to be known in time, by kind


def outcome_of(task: TaskOutline, study: StudyOutline, mart: Marts) -> Outcome:
    read = mart("predictors").filter(task=task.name)
    assumed: dict[str, list[str]] = {}
    undated = read.filter(role="predictor", timing="assumed").select("kind", "name").unique(maintain_order=True)
    for kind, name in undated.rows():
        assumed.setdefault(kind, []).append(study.title_with_unit(name, None))
    return Outcome(task, read.filter(pl.col("role") != "predictor").to_dicts(), _timed(task.name, mart), assumed)


def _timed(task: str, mart: Marts) -> str | None:
    for outcomes, timed in mart("outcome_times").filter(task=task).select("outcomes", "timed").rows():
        if timed == outcomes:
            return "all"
        return "some" if timed else "none"
    return None
