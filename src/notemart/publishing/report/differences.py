"""The difference between two models, as the marts tested it."""

from typing import NamedTuple

import polars as pl

SIGNIFICANCE_LEVEL = 0.05
MOST_DECIMALS = 4


class Difference(NamedTuple):
    value: float
    low: float
    high: float
    p_adjusted: float

    @property
    def holds_after_adjustment(self) -> bool:
        return self.p_adjusted < SIGNIFICANCE_LEVEL


def difference_between(first: str, second: str, comparisons: pl.DataFrame) -> Difference | None:
    """The first model's figure minus the second's, from one metric's comparisons. None if it was not tested."""
    model_a, model_b = sorted((first, second))
    tested = comparisons.filter(pl.col("ci_low").is_not_null(), model_a=model_a, model_b=model_b)
    if tested.is_empty():
        return None
    value, low, high, p_adjusted = tested.select("difference", "ci_low", "ci_high", "p_adjusted").row(0)
    if first == model_a:
        return Difference(value, low, high, p_adjusted)
    return Difference(-value, -high, -low, p_adjusted)


def shown_difference(difference: Difference, fewest_decimals: int = 2) -> str:
    """With enough decimals to see on which side of 0 its interval ends."""
    nearest_end = min(abs(difference.low), abs(difference.high))
    decimals = next(
        (count for count in range(fewest_decimals, MOST_DECIMALS) if round(nearest_end, count)), MOST_DECIMALS
    )
    value, low, high = (_signed(number, decimals) for number in (difference.value, difference.low, difference.high))
    return f"{value} ({low} to {high})"


def shown_margin(size: float) -> str:
    """How far one end of an interval lies from 0."""
    return f"{size:.2f}" if size >= 0.005 else f"{size:.1g}"


def _signed(number: float, decimals: int) -> str:
    return f"{number:+.{decimals}f}" if round(number, decimals) else f"{0:.{decimals}f}"
