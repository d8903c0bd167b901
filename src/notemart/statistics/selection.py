"""Whether the labelled cases are plainly unlike the population that they were taken from."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse, special, stats

# A trait gives each case a value from 0 to 1. A `flag` or a `score` is about the task. A `group` is anything else.
Kind = Literal["flag", "score", "group"]

FALSE_ALARMS = 0.005  # over all traits: half for those about the task, and half for the groups, which are many
# Labelled cases are scored by the folds' models and the rest by the final one, so scores always differ a little.
LEAST_DIFFERENCE = {"flag": 0.1, "score": 0.05, "group": 0.1}
LEAST_ODDS_RATIO = 1.5  # of a flag, however rare: the odds of its sensitivity are off by this factor
LEAST_SHIFT = 0.03  # of the mean rank, from 0 to 1. Passing over a twentieth of the charts cannot reach it
SHUFFLES, SHUFFLES_AT_ONCE = 5000, 250


class Difference(NamedTuple):
    trait: int  # its column
    is_higher: bool  # among the labelled cases


def plain_differences(
    traits: sparse.csr_array, kinds: Sequence[Kind], weights: np.ndarray, patients: np.ndarray
) -> list[Difference]:
    """The traits whose mean among the labelled cases is off both by more than chance and by enough to matter.

    Each case has a row of `traits`, a weight, which is 0 unless it is labelled, and its patient's number. Some must be
    labelled and some not. The least likely difference comes first.
    """
    shares = weights / weights.sum()
    overall, labelled = np.clip(traits.mean(axis=0), 0, 1), np.clip(traits.T @ shares, 0, 1)
    variance = traits.power(2).mean(axis=0) - overall**2
    p_values = _p_values(labelled, overall, variance / _effective_size(shares, patients))

    is_group = np.array([kind == "group" for kind in kinds], bool)
    family_size = np.where(is_group, is_group.sum(), (~is_group).sum())
    is_significant = p_values * family_size < FALSE_ALARMS / 2
    found = [
        Difference(trait, bool(labelled[trait] > overall[trait]))
        for trait in np.flatnonzero(is_significant).tolist()
        if _matters(kinds[trait], labelled[trait], overall[trait])
    ]
    return sorted(found, key=lambda difference: p_values[difference.trait])


def is_selective(traits: np.ndarray, is_read: np.ndarray, strata: np.ndarray, patients: np.ndarray) -> bool:
    """Whether, within strata, the charts that were read differ in a trait by more than chance and enough to matter.

    Each chart has a row of `traits`, of which only the ranks count. Chance is judged by shuffling within strata.
    """
    groups = [np.flatnonzero(strata == stratum) for stratum in np.unique(strata[is_read])]
    ranks, contrast = np.zeros(traits.shape), np.zeros(len(traits))
    for rows in groups:
        ranks[rows] = (stats.rankdata(traits[rows], axis=0) - (len(rows) + 1) / 2) / len(rows)
        contrast[rows] = is_read[rows] / is_read[rows].mean() - 1
    matters = np.abs(contrast @ ranks) / len(traits) >= LEAST_SHIFT
    if not matters.any():
        return False

    # A patient's charts are alike and are read together, so they tell less than as many others would.
    terms = contrast[:, None] * ranks[:, matters]
    of_patients = np.zeros_like(terms)
    np.add.at(of_patients, np.unique(patients, return_inverse=True)[1], terms)
    design_effect = np.maximum(1, np.sum(of_patients**2, axis=0) / np.sum(terms**2, axis=0))
    observed = np.abs(terms.sum(axis=0)) / np.sqrt(design_effect)

    random, as_large = np.random.default_rng(0), np.zeros(len(observed))
    for _ in range(SHUFFLES // SHUFFLES_AT_ONCE):
        shuffled = np.tile(contrast, (SHUFFLES_AT_ONCE, 1))
        for rows in groups:
            shuffled[:, rows] = random.permuted(shuffled[:, rows], axis=1)
        as_large += np.sum(np.abs(shuffled @ ranks[:, matters]) >= observed - 1e-9, axis=0)
    return bool((as_large.min() + 1) / (SHUFFLES + 1) * traits.shape[1] < FALSE_ALARMS)


def _matters(kind: Kind, labelled: float, overall: float) -> bool:
    if kind == "flag" and abs(special.logit(labelled) - special.logit(overall)) >= np.log(LEAST_ODDS_RATIO):
        return True
    return abs(labelled - overall) >= LEAST_DIFFERENCE[kind]


def _effective_size(shares: np.ndarray, patients: np.ndarray) -> float:
    """The number of independent cases whose mean would vary as much. A patient's cases may all be alike, or none."""
    contrast = shares - 1 / len(shares)
    return float(1 / max(np.sum(contrast**2), np.sum(np.bincount(patients, contrast) ** 2)))


def _p_values(observed: np.ndarray, expected: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Two-sided, from the binomial with this mean and variance. A normal curve's tail is too thin for a rare trait."""
    varies = variance > 1e-15
    trials = np.divide(expected * (1 - expected), variance, out=np.ones_like(variance), where=varies)
    successes, failures = observed * trials, (1 - observed) * trials
    tail = np.where(
        observed > expected,
        special.betainc(successes, failures + 1, expected),
        special.betainc(failures, successes + 1, 1 - expected),
    )
    return np.where(varies, 2 * tail, 1.0)
