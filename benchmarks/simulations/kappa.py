"""The interval of Cohen's kappa between two reviewers."""

from collections.abc import Iterator

import numpy as np

from benchmarks.simulations import Rate
from notemart.statistics.kappa import kappa

# The charts that are read twice, each answer's share, and the true kappa.
DESIGNS = {
    "40 charts, 40% yes, kappa 0.8": (40, [0.6, 0.4], 0.8),
    "40 charts, 40% yes, kappa 0.95": (40, [0.6, 0.4], 0.95),
    "40 charts, 10% yes, kappa 0.7": (40, [0.9, 0.1], 0.7),
    "20 charts, 30% yes, kappa 0.5": (20, [0.7, 0.3], 0.5),
    "40 charts, 35% yes and 5% unsure, kappa 0.8": (40, [0.6, 0.35, 0.05], 0.8),
    "200 charts, 5% yes, kappa 0.6": (200, [0.95, 0.05], 0.6),
    "100 charts, five classes, kappa 0.7": (100, [0.4, 0.3, 0.15, 0.1, 0.05], 0.7),
}


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    for name, (charts, shares, truth) in DESIGNS.items():
        cells = truth * np.diag(shares) + (1 - truth) * np.outer(shares, shares)
        tables = np.random.default_rng(seed).multinomial(charts, cells.ravel(), data_sets).reshape(-1, *cells.shape)
        found = [result for result in map(kappa, tables) if result]
        covered = sum(result.ci_low <= truth <= result.ci_high for result in found)
        yield Rate("kappa", name, "coverage", covered, len(found))
