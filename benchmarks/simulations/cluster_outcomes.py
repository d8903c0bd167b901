"""Clusters against an outcome: how often a study has a star, and how often an odds ratio's interval covers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special

from benchmarks.simulations import Rate
from notemart.clustering.outcomes import Labelled, associations
from notemart.publishing.report.differences import SIGNIFICANCE_LEVEL

SHARES = [0.1, 0.3, 0.2, 0.15, 0.1, 0.07, 0.05, 0.03]  # of the clusters
RUNS = 3


class Design(NamedTuple):
    name: str
    patients: int
    cases_each: int | None  # None is 1 to about 20, with a mean of 3
    prevalence: float | None  # None is a skewed number
    odds_ratio: float = 1  # of the first cluster
    redrawn: float = 0  # the share of cases whose cluster, and whose outcome, is not their patient's

    def draw(self, random: np.random.Generator) -> Labelled:
        patients = np.arange(self.patients).repeat(self.cases_each or random.geometric(1 / 3, self.patients))

        def by_case() -> np.ndarray:
            """A uniform number for each case, which is its patient's unless it is redrawn."""
            own, shared = random.random(len(patients)), random.random(self.patients)[patients]
            return np.where(random.random(len(patients)) < self.redrawn, own, shared)

        published = np.searchsorted(np.cumsum(SHARES), by_case())
        # Each other run puts a tenth of the patients in the next cluster.
        moves = random.random((RUNS - 1, self.patients))[:, patients] < 0.1
        clusters = np.vstack([published, (published + moves) % len(SHARES)])
        if self.prevalence is None:
            return Labelled(clusters, -np.log(by_case()), patients, is_binary=False)
        risks = special.expit(special.logit(self.prevalence) + np.log(self.odds_ratio) * (published == 0))
        return Labelled(clusters, (by_case() < risks) * 1.0, patients, is_binary=True)


DESIGNS = [
    Design("400 patients with 1 case, 20% events", 400, 1, 0.2),
    Design("400 patients with 2 cases, 20% events", 400, 2, 0.2),
    Design("400 patients with 4 cases, 20% events", 400, 4, 0.2),
    Design("400 patients with 1 case, 2% events", 400, 1, 0.02),
    Design("400 patients with 1 to 20 cases, 3% events", 400, None, 0.03),
    Design("100 patients with 1 to 20 cases that differ, a number", 100, None, None, redrawn=0.3),
    Design("400 patients with 1 case, odds ratio 4", 400, 1, 0.2, odds_ratio=4),
    Design("400 patients with 4 cases, odds ratio 4", 400, 4, 0.2, odds_ratio=4),
]


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    for number, design in enumerate(DESIGNS):
        random = np.random.default_rng([seed, number])
        stars, covered = 0, []
        for _ in range(data_sets):
            rows = associations(list(range(len(SHARES))), {"outcome": design.draw(random)})
            first = rows[0]
            judged = rows if design.odds_ratio == 1 else [first]
            stars += any(row.get("p_adjusted", 1) < SIGNIFICANCE_LEVEL for row in judged)
            if "odds_ratio" in first:
                covered.append(first["odds_ratio_ci_low"] <= design.odds_ratio <= first["odds_ratio_ci_high"])
        kind = "false positives" if design.odds_ratio == 1 else "power"
        yield Rate("A star in `cluster_outcomes`", design.name, kind, stars, data_sets)
        if covered:
            yield Rate("A cluster's odds ratio", design.name, "coverage", int(sum(covered)), len(covered))
