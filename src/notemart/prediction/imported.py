"""Scores that were computed elsewhere, as they are or recalibrated to the study's cases."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from scipy import special

from notemart.core.errors import NotemartError, counted
from notemart.prediction.cases import Cases
from notemart.prediction.predictors import Predictor
from notemart.statistics.logistic import recalibration, to_logit


@dataclass
class ImportedPredictor(Predictor):
    """A score from a column of the cases."""

    kind = "imported"

    column: str
    is_probability: bool
    missing: list[float | str] = field(default_factory=list)

    def scores(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        key = ("imported", self.column, self.is_probability, *self.missing)
        return cases.once(key, lambda: self._read(cases))[rows, None]

    def log_odds(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        """The logit of a probability, or a margin as it is."""
        scores = self.scores(cases, rows)
        return to_logit(scores) if self.is_probability else scores

    def _read(self, cases: Cases) -> np.ndarray:
        values = cases.attribute(self.column)
        numbers = values.distinct.cast(pl.Float64, strict=False).to_numpy()
        is_missing = values.distinct.str.to_lowercase().is_in(["", *map(str, self.missing)]).to_numpy()
        is_missing = is_missing | np.isin(numbers, [marker for marker in self.missing if not isinstance(marker, str)])
        if words := int((~is_missing & ~np.isfinite(numbers))[values.index].sum()):
            raise NotemartError(
                f"cases, column {self.column}: {counted(words, 'row')}: imported scores must be numbers. "
                "If a word stands for no score, name it under `missing`."
            )
        scores = np.where(is_missing, np.nan, numbers)[values.index]
        if self.is_probability and (outside := int(((scores < 0) | (scores > 1)).sum())):
            raise NotemartError(
                f"cases, column {self.column}: {counted(outside, 'row')}: not a probability from 0 to 1. "
                f"If a number stands for no score, name it, as in `imported: {{column: {self.column}, missing: -1}}`. "
                "Divide percentages by 100. For points or any other scale, set `score_kind: margin`, "
                "and `recalibrate: true` to turn them into probabilities."
            )
        return scores


@dataclass
class RecalibratedPredictor(Predictor):
    """The probability whose log odds are a line in those of an imported score."""

    kind = "recalibrated"

    imported: ImportedPredictor
    intercept: float
    slope: float

    def scores(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return special.expit(self.intercept + self.slope * self.imported.log_odds(cases, rows))

    def coefficients(self) -> dict[str, float]:
        """To six digits, and none if there was nothing to learn from."""
        line = {"intercept": self.intercept, "slope": self.slope}
        return {name: float(f"{value:.6g}") for name, value in line.items() if np.isfinite(value)}


def recalibrated(
    imported: ImportedPredictor, cases: Cases, rows: np.ndarray, labels: np.ndarray
) -> RecalibratedPredictor:
    """Learns from those of the rows that have a score. If none has, it scores no case."""
    log_odds = imported.log_odds(cases, rows)[:, 0]
    is_scored = ~np.isnan(log_odds)
    if not is_scored.any():
        return RecalibratedPredictor(imported, np.nan, np.nan)
    return RecalibratedPredictor(imported, *recalibration(log_odds[is_scored], labels[is_scored]))
