"""Whether a binary model's risks can be taken at face value: its figures, and the points that may be drawn."""

from dataclasses import astuple, dataclass
from operator import add
from typing import NamedTuple

import polars as pl

from notemart.publishing.report.disclosure import SMALLEST, Range, is_small
from notemart.publishing.report.marts import HAS_ENOUGH_CASES

METRICS = ("observed_to_expected", "calibration_intercept", "calibration_slope")
DRAWN_THRESHOLDS = (0.01, 0.02, 0.03, *(percent / 100 for percent in range(5, 100, 5)))


class Estimate(NamedTuple):
    value: float
    interval: Range


class Calibration(NamedTuple):
    model: str
    estimates: list[Estimate | None]  # in the order of METRICS
    words: str


@dataclass(frozen=True)
class CalibrationBin:
    cases: int
    events: int
    # The sums of the cases' weights, of the events' weights, and of each weight times its score.
    weight: float
    event_weight: float
    summed_scores: float

    @property
    def is_thin(self) -> bool:
        return min(self.events, self.cases - self.events) < SMALLEST

    def __add__(self, other: "CalibrationBin") -> "CalibrationBin":
        return CalibrationBin(*map(add, astuple(self), astuple(other)))


def calibration_of(model: str, metrics: pl.DataFrame, cases: pl.DataFrame) -> Calibration | None:
    """From the model's metrics over all cases, and its labelled predictions. None if it has nothing to show."""
    rows = metrics.filter(pl.col("metric").is_in(METRICS), HAS_ENOUGH_CASES).drop_nulls("value")
    if rows.is_empty():
        return None
    if _gives_away_a_count(cases):
        return Calibration(model, [None] * len(METRICS), "Hidden, since it would give a small count away")
    found = {row["metric"]: Estimate(row["value"], Range(row["ci_low"], row["ci_high"])) for row in rows.to_dicts()}
    words = _in_plain_words(found.get("observed_to_expected"), found.get("calibration_slope"))
    return Calibration(model, [found.get(metric) for metric in METRICS], words)


def calibration_points(bins: pl.DataFrame) -> list[tuple[float, float]]:
    """The mean score and event rate of neighbouring bins, merged until each has enough cases of both kinds."""
    merged: list[CalibrationBin] = []
    for row in bins.sort("bin").iter_rows(named=True):
        weight = row["cases"]
        next_bin = CalibrationBin(
            row["n"], row["events"], weight, weight * row["event_rate"], weight * row["mean_score"]
        )
        if merged and merged[-1].is_thin:
            merged[-1] += next_bin
        else:
            merged.append(next_bin)
    if len(merged) > 1 and merged[-1].is_thin:
        last_bin = merged.pop()
        merged[-1] += last_bin
    shown = [part for part in merged if not part.is_thin]
    return [(part.summed_scores / part.weight, part.event_weight / part.weight) for part in shown]


def decision_points(curve: pl.DataFrame, cases: pl.DataFrame) -> pl.DataFrame:
    """Each point of a decision curve is a confusion matrix, so only those without a small cell are kept."""

    def has_no_small_cell(threshold: float) -> bool:
        cells = cases.group_by("label", pl.col("score") >= threshold).len()["len"].to_list()
        return len(cells) == 4 and min(cells) >= SMALLEST

    return curve.filter(pl.col("threshold").is_in([*filter(has_no_small_cell, DRAWN_THRESHOLDS)])).sort("threshold")


def _gives_away_a_count(cases: pl.DataFrame) -> bool:
    """With few distinct scores, the figures and their intervals can be solved for the events at each score."""
    return cases["score"].n_unique() < SMALLEST and any(map(is_small, cases.group_by("score", "label").len()["len"]))


def _in_plain_words(ratio: Estimate | None, slope: Estimate | None) -> str:
    """A fault is named only where the interval leaves out the ideal of 1."""
    faults = []
    if ratio and ratio.interval.high < 1:
        faults.append("too high on the whole")
    if ratio and ratio.interval.low > 1:
        faults.append("too low on the whole")
    if slope and slope.interval.high < 1:
        faults.append("too extreme")
    if slope and slope.interval.low > 1:
        faults.append("too close to the average")
    return f"Its risks are {', and '.join(faults)}" if faults else "Its risks are not shown to be off"
