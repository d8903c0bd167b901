"""What labelled cases stand for in their population, and what a sample of them may have missed."""

from dataclasses import dataclass

import numpy as np
import polars as pl

JEFFREYS_PRIOR = 0.5


@dataclass(frozen=True)
class Sampling:
    """A value for each case. A label that only trains has a weight of 0: it stands for no case."""

    weights: np.ndarray
    strata: np.ndarray  # numbered from 1, and 0 for a case in none
    priors: np.ndarray  # of the case's stratum

    @classmethod
    def of(cls, labels: pl.DataFrame) -> "Sampling":
        """`labels` has `weight`, `stratum` and `prior`, which may be null."""
        return cls(
            labels["weight"].cast(pl.Float64).fill_null(0).to_numpy(),
            labels["stratum"].cast(pl.String).rank("dense").fill_null(0).to_numpy(),
            labels["prior"].cast(pl.Float64).fill_null(JEFFREYS_PRIOR).to_numpy(),
        )

    def __getitem__(self, rows: np.ndarray) -> "Sampling":
        return Sampling(self.weights[rows], self.strata[rows], self.priors[rows])

    @property
    def is_even(self) -> bool:
        """Whether every case counts, and all alike, so that the weights change nothing."""
        return bool(self.weights.all() and np.allclose(self.weights, self.weights[:1], rtol=1e-9, atol=0))

    def unseen_patients(self, patients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each stratum, the cases that one more patient would stand for, and the prior count of such patients.

        A stratum in which nothing went wrong still hides some errors. Without strata, the heaviest patient stands in.
        """
        weights, priors = [], []
        for stratum in np.unique(self.strata):
            is_member = self.strata == stratum
            totals = np.bincount(np.unique(patients[is_member], return_inverse=True)[1], self.weights[is_member])
            weights.append(totals @ totals / totals.sum() if stratum else totals.max())
            priors.append(self.priors[is_member][0])
        return np.array(weights), np.array(priors)
