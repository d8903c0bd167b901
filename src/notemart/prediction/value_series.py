"""The table of value summaries, as arrays in the order of the cases."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
import polars as pl

from notemart.prediction.cases import Cases
from notemart.prediction.value_windows import Window

Summary = Literal["lowest", "highest", "last", "mean", "count"]
SUMMARIES: tuple[Summary, ...] = get_args(Summary)


class SeriesKey(NamedTuple):
    name_key: str
    unit: str  # empty if it has none
    class_name: str  # of a report's field that has classes, and otherwise empty


@dataclass(frozen=True)
class Series:
    """One measurement in one unit and window. Most tests are of few cases, so only those that have it are held."""

    name: str  # as it is written
    is_copy: bool  # whether it repeats another series, in a second unit that a model asked for
    rows: np.ndarray  # ascending
    numbers: np.ndarray  # a row for each of `rows`, and a column for each of SUMMARIES

    def summaries(self, rows: np.ndarray) -> np.ndarray:
        """A row for each of these cases. It is all NaN for one without a value."""
        found = np.full((len(rows), len(SUMMARIES)), np.nan)
        if len(self.rows):
            places = np.searchsorted(self.rows, rows).clip(max=len(self.rows) - 1)
            is_held = self.rows[places] == rows
            found[is_held] = self.numbers[places[is_held]]
        return found


NO_VALUES = Series("", False, np.empty(0, np.int64), np.empty((0, len(SUMMARIES))))


def series_in(cases: Cases, window: Window) -> dict[SeriesKey, Series]:
    """Every series that any case has in the window, in the order of their keys."""

    def look_up() -> dict[SeriesKey, Series]:
        positions = cases.frame.select("case_id", row=pl.int_range(pl.len()))
        table = (
            cases.tables["value_summaries"]
            .filter(window_key=window.key)
            .join(positions, on="case_id")
            .with_columns(pl.col("unit", "class").fill_null(""))
        )
        found = {}
        for key, of_key in table.partition_by("name_key", "unit", "class", as_dict=True).items():
            in_order = of_key.sort("row")
            numbers = in_order.select(SUMMARIES).cast(pl.Float64).to_numpy()
            found[SeriesKey(*key)] = Series(
                of_key["name"][0], of_key["is_copy"][0], in_order["row"].to_numpy(), numbers
            )
        return dict(sorted(found.items()))

    return cases.once(("series", window), look_up)
