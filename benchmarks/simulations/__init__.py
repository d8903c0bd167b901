"""Simulations of the product's tests and intervals. benchmarks/validity.py runs them."""

from typing import Literal, NamedTuple

from scipy import stats

Kind = Literal["false positives", "coverage", "target met", "power"]
MOST_FALSE_POSITIVES = 0.07
LEAST = {"coverage": 0.93, "target met": 0.90, "power": 0.0}


class Rate(NamedTuple):
    figure: str  # the test or the interval
    design: str  # how the data sets were drawn
    kind: Kind
    hits: int  # the data sets in which it rejected, covered or met its target
    data_sets: int

    @property
    def share(self) -> float:
        return self.hits / self.data_sets

    def holds(self) -> bool:
        if self.kind == "false positives":
            return self.share <= MOST_FALSE_POSITIVES
        return self.share >= LEAST[self.kind]

    def could_hold(self) -> bool:
        """Whether a run of few data sets is within chance of holding."""
        low, high = stats.binomtest(self.hits, self.data_sets).proportion_ci(0.99)
        return low <= MOST_FALSE_POSITIVES if self.kind == "false positives" else high >= LEAST[self.kind]
