"""95% limits from an estimate, its variance, and the step by which one more patient could move it.

A sample that happens to hold few errors also shows too little variance. So each limit is taken as if one more patient
had gone against the estimate, as in Fay and Feuer's interval for weighted rates. For a proportion of independent cases
this is Clopper and Pearson's exact interval. The arguments are arrays, with an element for each figure.
"""

import numpy as np
import polars as pl
from scipy import special

TAIL = 0.025
Limits = tuple[np.ndarray, np.ndarray]


def share_limits(estimate: np.ndarray, variance: np.ndarray, fall: np.ndarray, rise: np.ndarray) -> Limits:
    """For figures that lie between 0 and 1, from beta distributions."""
    return _lowest_share(estimate, variance, fall), 1 - _lowest_share(1 - estimate, variance, rise)


def loss_limits(estimate: np.ndarray, variance: np.ndarray, fall: np.ndarray, rise: np.ndarray) -> Limits:
    """For figures that have no upper bound. As a scale has, they have an inverse gamma distribution."""

    def quantile(mean: np.ndarray, step: np.ndarray, level: float) -> np.ndarray:
        shape = mean**2 / (variance + step**2)
        return np.where(np.isfinite(shape) & (shape > 0), mean * shape / special.gammainccinv(shape, level), mean)

    with np.errstate(divide="ignore", invalid="ignore"):
        return quantile(estimate - fall, fall, TAIL), quantile(estimate + rise, rise, 1 - TAIL)


def proportion_intervals(patients: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """`ci_low` and `ci_high` for each group, from a row for each patient with their `hits` out of `trials`."""
    hits, trials = pl.col("hits").cast(pl.Float64), pl.col("trials").cast(pl.Float64)
    share = hits.sum() / trials.sum()
    patient_size = (trials**2).sum() / trials.sum()
    groups = (
        patients.filter(trials > 0)
        .sort(*by, "hits", "trials")  # sums in a fixed order
        .group_by(by, maintain_order=True)
        .agg(
            share=share,
            variance=((hits - share * trials) ** 2).sum() / trials.sum() ** 2,
            one_more=patient_size / (trials.sum() + patient_size),
        )
    )
    estimate, variance, one_more = groups.select("share", "variance", "one_more").to_numpy().T
    low, high = share_limits(estimate, variance, estimate * one_more, (1 - estimate) * one_more)
    return groups.select(by).with_columns(ci_low=low, ci_high=high)


def _lowest_share(estimate: np.ndarray, variance: np.ndarray, fall: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        # The moments of a Bayesian bootstrap in which the added patient scores 0, and has this part of the weight.
        part = fall / estimate
        mean = estimate - fall
        variance = (1 - part) * ((1 - part) * variance + fall**2) / (1 + part)
        size = np.maximum(mean * (1 - mean) / variance - 1, 1)
        lowest = special.betaincinv(mean * size, (1 - mean) * size, TAIL)
    return np.where((variance > 1e-18) & (mean > 0) & (mean < 1), lowest, mean)
