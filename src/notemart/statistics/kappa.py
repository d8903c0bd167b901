"""Cohen's kappa of two raters, with a 95% interval."""

from typing import NamedTuple

import numpy as np

ADDED_PAIRS = 2


class Kappa(NamedTuple):
    value: float
    ci_low: float
    ci_high: float


def kappa(table: np.ndarray) -> Kappa | None:
    """`table` counts the pairs by first and second answer. Kappa is undefined if all are in one cell of agreement.

    The large-sample interval has no width when the raters always agree. So it is that of a table with a few more
    pairs, spread evenly as in Agresti and Coull's interval for a share, and it takes in the estimate.
    """
    if table.diagonal().max(initial=0) == table.sum():
        return None
    from statsmodels.stats.inter_rater import cohens_kappa  # slow to import

    with np.errstate(all="ignore"):  # its test of zero, which is not used, may have no variance
        value = float(cohens_kappa(table, return_results=False))
        smoothed = cohens_kappa(table + ADDED_PAIRS / table.size)
    return Kappa(value, min(value, max(-1.0, smoothed.kappa_low)), max(value, min(1.0, smoothed.kappa_upp)))
