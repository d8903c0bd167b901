"""Puts numbers on a normal scale by their ranks among the training cases."""

from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from notemart.prediction.parts import Part

KNOTS = 25
NORMAL = NormalDist()


@dataclass
class NormalScores(Part):
    """The rank-based inverse normal transform, as straight lines between some quantiles.

    Skew goes, a change of unit changes nothing, and a wild value counts as no more than the highest or the lowest.
    """

    kind = "normal_scores"

    quantiles: np.ndarray  # ascending
    scores: np.ndarray  # for each of them
    median: float

    @classmethod
    def of(cls, numbers: np.ndarray, outermost: int = 1) -> "NormalScores":
        """The scale ends at the value of rank `outermost` from each end, and keeps nothing of those beyond."""
        ordered = np.sort(numbers)
        quantiles = np.unique(ordered[_knot_ranks(len(ordered), outermost)])
        # Equal values share the middle of their ranks.
        ranks = (np.searchsorted(ordered, quantiles, "left") + np.searchsorted(ordered, quantiles, "right")) / 2
        scores = np.array([NORMAL.inv_cdf(rank / len(ordered)) for rank in ranks])
        return cls(quantiles, scores, float(np.median(ordered)))

    @property
    def varies(self) -> bool:
        return len(self.quantiles) > 1

    def apply(self, numbers: np.ndarray) -> np.ndarray:
        """A gap takes the median's score."""
        return np.interp(np.nan_to_num(numbers, nan=self.median), self.quantiles, self.scores)


@cache
def _knot_ranks(count: int, outermost: int) -> np.ndarray:
    """Ranks, from 0, whose normal scores are evenly spaced."""
    lowest = NORMAL.inv_cdf(min((outermost - 0.5) / count, 0.5))
    return np.array([int(count * NORMAL.cdf(score)) for score in np.linspace(lowest, -lowest, KNOTS)])
