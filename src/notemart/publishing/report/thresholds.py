"""Each binary model's threshold, and its sensitivity, specificity, PPV and NPV there."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from notemart.core.runtime import heavy_import
from notemart.publishing.report.confusion import Confusion
from notemart.publishing.report.disclosure import Range, share
from notemart.publishing.report.leaderboard import Result
from notemart.publishing.report.marts import Marts, design_of, interval_of, widened_interval
from notemart.publishing.report.outline import ModelOutline

# The cells, by label and prediction, in which each figure counts a case as right and as wrong.
CELLS = {
    "sensitivity": (("1", "1"), ("1", "0")),
    "specificity": (("0", "0"), ("0", "1")),
    "ppv": (("1", "1"), ("0", "1")),
    "npv": (("0", "0"), ("1", "0")),
}
TAIL = 0.025


class Share(NamedTuple):
    figure: Range
    interval: Range | None


class OperatingPoint(NamedTuple):
    threshold: str  # its value, or its range over the folds. Empty for a model that only says yes or no
    chosen_by: str
    shares: dict[str, Share | None]  # in the order of CELLS
    flagged: Range | None  # the share of all cases
    risk: float | None = None  # the threshold, if the study fixes it as a probability


def operating_points(
    task: str, results: Sequence[Result], models: Mapping[str, ModelOutline], mart: Marts
) -> dict[str, OperatingPoint]:
    is_weighted = design_of(task, mart)["design"] != "none"
    labelled = mart("predictions").filter(task=task).drop_nulls("label")
    points = {}
    for result in results:
        if result.confusion is None:
            continue
        cases = labelled.filter(model=result.model)
        metrics = mart("model_metrics").filter(task=task, model=result.model, slice="all")
        rows = {row["metric"]: row for row in metrics.to_dicts()}
        cases_a_patient = _cases_a_patient(cases)
        shares: dict[str, Share | None] = dict.fromkeys(CELLS)
        for metric in CELLS:
            if figure := result.figures.get(metric):
                interval = (
                    widened_interval(rows[metric], figure)
                    if is_weighted
                    else _interval(rows[metric], figure, result.confusion, cases_a_patient)
                )
                shares[metric] = Share(figure, interval)
        flagged = share(result.confusion.flagged("1"), result.confusion.flagged("0"))
        if (cases["score_kind"] == "rule").all(ignore_nulls=False):
            points[result.model] = OperatingPoint("", "It says yes or no, and has no threshold", shares, flagged)
        else:
            threshold = _in_words(fold_thresholds(task, result.model, mart))
            model, is_risk = models[result.model], (cases["score_kind"] == "probability").all(ignore_nulls=False)
            risk = model.fixed_threshold if is_risk and 0 < (model.fixed_threshold or 0) < 1 else None
            points[result.model] = OperatingPoint(threshold, model.threshold, shares, flagged, risk)
    return points


def fold_thresholds(task: str, model: str, mart: Marts) -> pl.Series:
    """Those behind the page's figures, which are of the first repeat. Null where a fold flagged no case."""
    return mart("model_fits").filter(task=task, model=model, repeat=1).drop_nulls("fold")["threshold"]


def _in_words(thresholds: pl.Series) -> str:
    found = thresholds.drop_nulls().sort()
    if found.is_empty():
        return "none met its aim"
    lowest, highest = _rounded(found[0]), _rounded(found[-1])
    words = lowest if lowest == highest else f"{lowest} to {highest}"
    return f"{words}, and none in some folds" if thresholds.has_nulls() else words


def _rounded(threshold: float) -> str:
    """The risks of a rare outcome need more decimals."""
    return f"{threshold:z.2f}" if abs(threshold) >= 0.1 else f"{threshold:z.2g}"


def _interval(row: dict[str, Any], figure: Range, confusion: Confusion, cases_a_patient: float) -> Range | None:
    """The mart's own, unless that gives a hidden cell away. Then Clopper and Pearson's, at the ranges' ends."""
    right, wrong = (confusion.cells[cell] for cell in CELLS[row["metric"]])
    if right.is_exact and wrong.is_exact:
        return interval_of(row, figure)
    low = _lower_limit(right.low / cases_a_patient, wrong.high / cases_a_patient)
    return Range(low, 1 - _lower_limit(wrong.low / cases_a_patient, right.high / cases_a_patient))


def _lower_limit(hits: float, misses: float) -> float:
    return float(heavy_import("scipy.special").betaincinv(hits, misses + 1, TAIL)) if hits else 0.0


def _cases_a_patient(cases: pl.DataFrame) -> float:
    """Kish's design effect, if a patient's cases all go the same way."""
    sizes = cases.group_by(pl.coalesce("patient_id", "case_id")).len()["len"].cast(pl.Float64)
    return float((sizes**2).sum()) / max(1.0, float(sizes.sum())) or 1.0
