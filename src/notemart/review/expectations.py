"""What is expected of the labels' distributions, and what the user's own suites expect of the inputs."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from notemart.core.cache import Cache
from notemart.core.decoding import decoded
from notemart.core.errors import NotemartError
from notemart.review.settings import Check, Limit
from notemart.review.validation import Configuration, validate

SCHEMA: dict[str, Any] = {
    "check_name": pl.String,
    "task": pl.String,
    "subject": pl.String,
    "severity": pl.String,
    "threshold": pl.Float64,
    "expectation": pl.String,
    "success": pl.Boolean,
    "observed": pl.Float64,
}
# The checks that are made here. SQL makes the others.
CHECKS: tuple[Check, ...] = ("missing_rate", "min_prevalence", "max_prevalence", "drift")
MEAN_BETWEEN = "expect_column_mean_to_be_between"
SMALLEST_GROUP = 30
STANDARD_ERRORS = 3

Result = tuple[Any, ...]  # a row of SCHEMA


class ExpectedMean(NamedTuple):
    """The mean of `values` should lie within `bounds`: a `min_value`, a `max_value` or both."""

    check: Check
    subject: str
    values: pl.Series
    severity: str
    threshold: float
    bounds: dict[str, float]


def check_labels(
    task: str,
    labels: pl.DataFrame,
    classes: Sequence[str],
    groups: pl.DataFrame,
    limits: Mapping[Check, Limit],
    cache: Cache,
) -> list[Result]:
    """Checks one task's labels for gaps, for each class's prevalence, and for drift between `groups` of cases."""
    if not labels["label"].count():
        return []
    means = list(_expected_means(task, labels.sort("case_id"), classes, groups, limits))
    if not means:
        return []
    frame = pl.DataFrame({str(position): mean.values for position, mean in enumerate(means)})
    suite = [
        {"type": MEAN_BETWEEN, "kwargs": {"column": str(position), **mean.bounds}}
        for position, mean in enumerate(means)
    ]
    return [
        (mean.check, task, mean.subject, mean.severity, mean.threshold, MEAN_BETWEEN, success, observed)
        for mean, (success, observed) in zip(means, validate(frame, suite, cache), strict=True)
    ]


def check_suite(folder: Path, file: str, rows: pl.DataFrame, cache: Cache) -> list[Result]:
    """Checks the rows against a Great Expectations suite that the user saved as JSON."""
    suite = _read_suite(folder, file)
    outcomes = validate(rows, suite, cache)
    results: list[Result] = []
    for number, (expectation, (success, observed)) in enumerate(zip(suite, outcomes, strict=True), 1):
        subject = f"{file} #{number} {expectation['kwargs'].get('column', '')}".strip()
        severity = "error" if expectation["severity"] == "critical" else "warn"
        results.append(("expectations", None, subject, severity, None, expectation["type"], success, observed))
    return results


def wide_cases(cases: pl.DataFrame, attributes: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """A row for each case, with its attributes and a column for each task. Columns of numbers are numeric."""
    cells = pl.concat([attributes, labels.select("case_id", name="task", value="label")])
    cells = cells.unique(["case_id", "name"], keep="last")
    wide = cases.select("case_id", "patient_id", "index_at").join(
        cells.pivot("name", index="case_id"), on="case_id", how="left"
    )
    as_numbers = (wide[name].cast(pl.Float64, strict=False) for name in cells["name"].unique())
    return wide.with_columns(column for column in as_numbers if column.count() == wide[column.name].count())


def _expected_means(
    task: str, labels: pl.DataFrame, classes: Sequence[str], groups: pl.DataFrame, limits: Mapping[Check, Limit]
) -> Iterator[ExpectedMean]:
    if not labels["has_design"].any():  # a sample is meant to leave most cases without a label
        is_missing = labels["label"].is_null().cast(float)
        for severity, level in limits["missing_rate"].levels():
            yield ExpectedMean("missing_rate", task, is_missing, severity, level, {"max_value": level})

    weights = labels["weight"]
    indicators = {f"class {name}": (labels["label"] == name).cast(float) for name in classes}
    for subject, indicator in indicators.items():
        values = _weighted(indicator, weights)
        for severity, level in limits["min_prevalence"].levels():
            yield ExpectedMean("min_prevalence", subject, values, severity, level, {"min_value": level})
        for severity, level in limits["max_prevalence"].levels():
            yield ExpectedMean("max_prevalence", subject, values, severity, level, {"max_value": level})

    compared = indicators or {"the mean": labels["label_number"]}  # a continuous task has no classes
    for (group,), members in groups.sort("slice").group_by("slice", maintain_order=True):
        is_member = labels["case_id"].is_in(members["case_id"].implode())
        for subject, values in compared.items():
            yield from _no_drift(f"{subject} in {group}", values, weights, is_member, limits["drift"])


def _weighted(values: pl.Series, weights: pl.Series) -> pl.Series:
    """Values whose plain mean is the weighted mean of these."""
    return values * weights / weights.filter(values.is_not_null()).mean()


def _no_drift(
    subject: str, values: pl.Series, weights: pl.Series, is_member: pl.Series, limit: Limit
) -> Iterator[ExpectedMean]:
    """A group's mean should differ from the rest's by no more than the limit, in standard deviations, or by chance."""
    is_known = values.is_not_null()
    known, weight, is_inside = (column.filter(is_known).to_numpy() for column in (values, weights, is_member))
    sizes = [_effective_size(weight[is_inside]), _effective_size(weight[~is_inside])]
    if min(sizes) < SMALLEST_GROUP:
        return
    deviation = np.sqrt(np.average((known - np.average(known, weights=weight)) ** 2, weights=weight))
    by_chance = STANDARD_ERRORS * np.sqrt(1 / sizes[0] + 1 / sizes[1])
    inside = _weighted(values.set(~is_member, None), weights)
    mean_outside = np.average(known[~is_inside], weights=weight[~is_inside])
    for severity, level in limit.levels():
        margin = deviation * max(level, by_chance) + 1e-9
        bounds = {"min_value": float(mean_outside - margin), "max_value": float(mean_outside + margin)}
        yield ExpectedMean("drift", subject, inside, severity, level, bounds)


def _effective_size(weights: np.ndarray) -> float:
    """Kish's: the number of equal weights that would give as precise a mean."""
    return float(weights.sum() ** 2 / (weights**2).sum()) if len(weights) else 0.0


def _read_suite(folder: Path, file: str) -> list[Configuration]:
    try:
        suite = json.loads(decoded((folder / file).read_bytes(), file))
        return [
            {"type": entry["type"], "kwargs": dict(entry["kwargs"]), "severity": entry.get("severity", "critical")}
            for entry in suite["expectations"]
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise NotemartError(
            f"quality.suites: {file} is not a Great Expectations suite in the data folder ({error})."
        ) from None
