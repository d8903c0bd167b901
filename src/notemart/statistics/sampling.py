"""What labelled cases stand for in their population, and what a sample of them may have missed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from notemart.statistics.posterior import JEFFREYS


class UnseenPatient(NamedTuple):
    """A stratum in which nothing went wrong still hides some errors."""

    stratum: int
    weight: float  # the cases that such a patient would stand for
    prior: float  # how many such patients the stratum is taken to have shown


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
            labels["prior"].cast(pl.Float64).fill_null(JEFFREYS).to_numpy(),
        )

    def __getitem__(self, rows: np.ndarray) -> "Sampling":
        return Sampling(self.weights[rows], self.strata[rows], self.priors[rows])

    @property
    def is_even(self) -> bool:
        """Whether every case counts, and all alike, so that the weights change nothing."""
        return bool(self.weights.all() and np.allclose(self.weights, self.weights[:1], rtol=1e-9, atol=0))

    def unseen_patients(self, patients: np.ndarray) -> list[UnseenPatient]:
        """One for each stratum. Without strata, it is as heavy as the heaviest patient."""
        unseen = []
        for stratum in np.unique(self.strata).tolist():
            is_member = self.strata == stratum
            totals = np.bincount(np.unique(patients[is_member], return_inverse=True)[1], self.weights[is_member])
            weight = totals @ totals / totals.sum() if stratum else totals.max()
            unseen.append(UnseenPatient(stratum, weight, self.priors[is_member][0]))
        return unseen

    def unread_rows(self) -> dict[int, np.ndarray]:
        """The cases without a weight, of each stratum that lists all the cases for which its charts stand."""
        listed, stood_for = np.bincount(self.strata), np.bincount(self.strata, self.weights)
        whole = np.flatnonzero(listed > stood_for - 1).tolist()
        return {stratum: np.flatnonzero((self.strata == stratum) & (self.weights == 0)) for stratum in whole if stratum}
