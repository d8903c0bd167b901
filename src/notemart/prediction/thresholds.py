"""Decision thresholds, learnt from the inner out-of-fold scores of the training rows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import special

from notemart.prediction.settings import Threshold
from notemart.statistics.sampling import Sampling

CONFIDENCE = 0.95  # one-sided, that a threshold meets its target


class Cutoff(NamedTuple):
    at: float  # scores at or above it are positive
    reachable: float | None = None  # only if the target is out of reach: the highest that is not


class Curve(NamedTuple):
    """What each distinct score would flag as a threshold, from the highest down."""

    levels: np.ndarray
    level_of: np.ndarray  # for each case
    true_positives: np.ndarray
    false_positives: np.ndarray

    @classmethod
    def of(cls, scores: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> "Curve":
        negated, level_of = np.unique(-scores, return_inverse=True)
        true_positives, false_positives = (
            np.cumsum(np.bincount(level_of, weights * each)) for each in (labels, 1 - labels)
        )
        return cls(-negated, level_of, true_positives, false_positives)

    @property
    def sensitivity(self) -> np.ndarray:
        return self.true_positives / self.true_positives[-1]

    @property
    def specificity(self) -> np.ndarray:
        return (self.false_positives[-1] - self.false_positives) / self.false_positives[-1]

    @property
    def f1(self) -> np.ndarray:
        return 2 * self.true_positives / (self.true_positives + self.false_positives + self.true_positives[-1])

    def corners(self) -> np.ndarray:
        """The levels that add an event, and after which the next would add a false positive. No other is worth it."""
        adds_event = np.diff(self.true_positives, prepend=0) > 0
        next_adds_error = np.diff(self.false_positives, append=np.inf) > 0
        return np.flatnonzero(adds_event & next_adds_error)

    @property
    def thresholds(self) -> np.ndarray:
        """Halfway from each level to the next."""
        return (self.levels + np.append(self.levels[1:], self.levels[-1])) / 2

    def cutoff(self, level: int) -> Cutoff:
        return Cutoff(float(self.thresholds[level]))


def tuned_threshold(
    aim: Threshold,
    scores: np.ndarray,
    labels: np.ndarray,
    patients: np.ndarray,
    lowest_score: float = 0.0,
    sampling: Sampling | None = None,
    unread_scores: Mapping[int, np.ndarray] | None = None,
) -> Cutoff:
    """A target is met only by a threshold whose lower confidence bound meets it.

    If none does, no case is flagged. For a sensitivity every case is, by a threshold at `lowest_score`.
    `unread_scores` has those of all the other cases of some strata of the `sampling`.
    """
    weights = np.ones(len(labels)) if sampling is None else sampling.weights
    scored = ~np.isnan(scores) & (weights > 0)
    labels, patients = labels[scored], patients[scored]
    fallback = np.inf if aim.sensitivity is None else lowest_score
    if not 0 < labels.sum() < len(labels):
        return Cutoff(fallback, 0.0 if aim.target else None)
    curve = Curve.of(scores[scored], labels, weights[scored])
    if not aim.target:
        gain = curve.f1 if aim.best == "f1" else curve.sensitivity + curve.specificity
        return curve.cutoff(int(gain.argmax()))
    metric, target = aim.target
    corners = curve.corners()
    if sampling is None or sampling[scored].is_even:
        bounds = _lower_bounds(metric, curve, corners, labels, patients)
    else:
        bounds = _weighted_lower_bounds(metric, curve, labels, patients, sampling[scored], unread_scores or {})[corners]
    allowed = corners[bounds >= target]
    if not len(allowed):
        return Cutoff(fallback, float(np.floor(100 * bounds.max()) / 100))
    return curve.cutoff(allowed[0] if metric == "sensitivity" else allowed[-1])


def _lower_bounds(
    metric: str, curve: Curve, levels: np.ndarray, labels: np.ndarray, patients: np.ndarray
) -> np.ndarray:
    """Clopper and Pearson's bound on the metric at each of these levels, with the patient as the unit."""
    if metric == "ppv":
        flagged = (curve.true_positives + curve.false_positives)[levels]
        shares = curve.true_positives[levels] / flagged
        last_flagged = np.cumsum(np.bincount(curve.level_of))[levels] - 1
        sizes = _effective_sizes(patients[np.argsort(curve.level_of, kind="stable")])[last_flagged]
    elif metric == "sensitivity":
        shares, sizes = curve.sensitivity[levels], _effective_sizes(patients[labels == 1])[-1]
    else:
        shares, sizes = curve.specificity[levels], _effective_sizes(patients[labels == 0])[-1]
    bounds = special.betaincinv(shares * sizes, (1 - shares) * sizes + 1, 1 - CONFIDENCE)
    return np.where(shares > 0, bounds, 0)


def _weighted_lower_bounds(
    metric: str,
    curve: Curve,
    labels: np.ndarray,
    patients: np.ndarray,
    sampling: Sampling,
    unread_scores: Mapping[int, np.ndarray],
) -> np.ndarray:
    """Fay and Feuer's gamma bound on the metric at every level, with the patient as the unit.

    The weights of the right decisions and of the wrong ones are each taken as a gamma variable. Clopper and Pearson add
    one wrong decision, which is twice Jeffreys' prior. Here each stratum adds twice its own prior, at its own weight,
    but all together add no more than Fay and Feuer do: one wrong patient of the heaviest kind.
    """
    of_events, of_others = sampling.weights * labels, sampling.weights * (1 - labels)
    count = len(curve.levels)

    def flagged(weights: np.ndarray) -> np.ndarray:
        return _running_moments(curve.level_of, count, weights, patients)

    def unflagged(weights: np.ndarray) -> np.ndarray:
        # Counted from the lowest level up, and without the level itself.
        return _running_moments(count - curve.level_of, count + 1, weights, patients)[:, -2::-1]

    if metric == "ppv":
        right, wrong = flagged(of_events), flagged(of_others)
    elif metric == "sensitivity":
        right, wrong = flagged(of_events), unflagged(of_events)
    else:
        right, wrong = unflagged(of_others), flagged(of_others)
    of_all_strata, heaviest = np.zeros((2, 2, count))
    for unseen in sampling.unseen_patients(patients):
        weight = np.full(count, unseen.weight)
        if metric != "sensitivity" and unseen.stratum:
            # Only the flagged ones of a patient's cases can be false positives.
            total, squares = flagged(sampling.weights * (sampling.strata == unseen.stratum))
            np.divide(squares, total, out=weight, where=total > 0)
        if metric != "sensitivity" and unseen.stratum in unread_scores:
            # A stratum cannot hide more false positives than it has flagged cases.
            descending = np.sort(-unread_scores[unseen.stratum])
            weight = np.minimum(weight, np.searchsorted(descending, -curve.thresholds, "right").clip(min=1))
        moments = np.array([weight, weight**2])
        of_all_strata += 2 * unseen.prior * moments
        heaviest = np.maximum(heaviest, moments)
    wrong = wrong + np.minimum(of_all_strata, heaviest)
    with np.errstate(invalid="ignore"):
        right_scale, wrong_scale = right[1] / right[0], wrong[1] / wrong[0]
        share = special.betaincinv(right[0] / right_scale, wrong[0] / wrong_scale, 1 - CONFIDENCE)
        bounds = share * right_scale / (share * right_scale + (1 - share) * wrong_scale)
    return np.nan_to_num(bounds)


def _running_moments(level_of: np.ndarray, count: int, weights: np.ndarray, patients: np.ndarray) -> np.ndarray:
    """Two rows: the total weight up to each level, and its variance, the sum of the patients' squared totals."""
    order = np.argsort(level_of, kind="stable")
    level_of, weights = level_of[order], weights[order]
    squares = _growth_of_squares(patients[order], weights)
    return np.cumsum([np.bincount(level_of, each, count) for each in (weights, squares)], axis=1)


def _effective_sizes(patients: np.ndarray) -> np.ndarray:
    """Kish's effective size of the first case, the first two, and so on, if a patient's cases all go the same way."""
    squared_counts = np.cumsum(_growth_of_squares(patients, np.ones(len(patients))))
    return np.arange(1, len(patients) + 1) ** 2 / squared_counts


def _growth_of_squares(patients: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """How much each case, in this order, adds to the square of its patient's total weight."""
    by_patient = np.argsort(patients, kind="stable")
    in_order, before = patients[by_patient], np.cumsum(weights[by_patient]) - weights[by_patient]
    earlier = np.empty(len(patients))
    earlier[by_patient] = before - before[np.searchsorted(in_order, in_order)]
    return weights * (2 * earlier + weights)
