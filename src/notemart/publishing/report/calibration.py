"""Whether a binary model's risks can be taken at face value: its figures, and the points that may be drawn."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from operator import add
from typing import NamedTuple

import polars as pl

from notemart.publishing.report.disclosure import SMALLEST, Range, exact, is_small
from notemart.publishing.report.marts import HAS_ENOUGH_CASES, interval_of

METRICS = ("observed_to_expected", "calibration_intercept", "calibration_slope")


class Estimate(NamedTuple):
    value: float
    interval: Range | None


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
    found = estimates_of(metrics, METRICS)
    if not found:
        return None
    if _gives_away_a_count(cases):
        return Calibration(model, [None] * len(METRICS), "Hidden, since it would give a small count away")
    intervals = {metric: estimate.interval for metric, estimate in found.items()}
    words = _in_plain_words(intervals.get("observed_to_expected"), intervals.get("calibration_slope"))
    return Calibration(model, [found.get(metric) for metric in METRICS], words)


def estimates_of(metrics: pl.DataFrame, wanted: Sequence[str]) -> dict[str, Estimate]:
    """Those of one model's wanted metrics that rest on enough cases of each kind."""
    rows = metrics.filter(pl.col("metric").is_in(wanted), HAS_ENOUGH_CASES).drop_nulls("value").to_dicts()
    return {row["metric"]: Estimate(row["value"], interval_of(row, exact(row["value"]))) for row in rows}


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


def _gives_away_a_count(cases: pl.DataFrame) -> bool:
    """With few distinct scores, the figures and their intervals can be solved for the events at each score."""
    return cases["score"].n_unique() < SMALLEST and any(map(is_small, cases.group_by("score", "label").len()["len"]))


def _in_plain_words(ratio: Range | None, slope: Range | None) -> str:
    """A fault is named only where the interval leaves out the ideal of 1."""
    faults = []
    if ratio and ratio.high < 1:
        faults.append("too high on the whole")
    if ratio and ratio.low > 1:
        faults.append("too low on the whole")
    if slope and slope.high < 1:
        faults.append("too extreme")
    if slope and slope.low > 1:
        faults.append("too close to the average")
    return f"Its risks are {', and '.join(faults)}" if faults else "Its risks are not shown to be off"
