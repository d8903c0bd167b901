"""Decision thresholds, learnt from the inner out-of-fold scores of the training rows."""

from typing import NamedTuple

import numpy as np
from scipy import special

from notemart.prediction.settings import Threshold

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
    def of(cls, scores: np.ndarray, labels: np.ndarray) -> "Curve":
        negated, level_of = np.unique(-scores, return_inverse=True)
        true_positives, false_positives = (np.cumsum(np.bincount(level_of, each)) for each in (labels, 1 - labels))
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

    def cutoff(self, level: int) -> Cutoff:
        return Cutoff(float(self.levels[level : level + 2].mean()))  # halfway to the next score


def tuned_threshold(
    aim: Threshold, scores: np.ndarray, labels: np.ndarray, patients: np.ndarray, lowest_score: float = 0.0
) -> Cutoff:
    """A target is met only by a threshold whose lower confidence bound meets it.

    If none does, no case is flagged. For a sensitivity every case is, by a threshold at `lowest_score`.
    """
    scored = ~np.isnan(scores)
    labels, patients = labels[scored], patients[scored]
    fallback = np.inf if aim.sensitivity is None else lowest_score
    if not 0 < labels.sum() < len(labels):
        return Cutoff(fallback, 0.0 if aim.target else None)
    curve = Curve.of(scores[scored], labels)
    if not aim.target:
        gain = curve.f1 if aim.best == "f1" else curve.sensitivity + curve.specificity
        return curve.cutoff(int(gain.argmax()))
    metric, target = aim.target
    corners = curve.corners()
    bounds = _lower_bounds(metric, curve, corners, labels, patients)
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
        sizes = _effective_sizes(patients[np.argsort(curve.level_of, kind="stable")])[flagged.astype(int) - 1]
    elif metric == "sensitivity":
        shares, sizes = curve.sensitivity[levels], _effective_sizes(patients[labels == 1])[-1]
    else:
        shares, sizes = curve.specificity[levels], _effective_sizes(patients[labels == 0])[-1]
    bounds = special.betaincinv(shares * sizes, (1 - shares) * sizes + 1, 1 - CONFIDENCE)
    return np.where(shares > 0, bounds, 0)


def _effective_sizes(patients: np.ndarray) -> np.ndarray:
    """Kish's effective size of the first case, the first two, and so on, if a patient's cases all go the same way."""
    by_patient = np.argsort(patients, kind="stable")
    in_order = patients[by_patient]
    earlier_cases = np.empty(len(patients))
    earlier_cases[by_patient] = np.arange(len(patients)) - np.searchsorted(in_order, in_order)
    # A patient's count of cases, squared, grows by this much with each case.
    squared_counts = np.cumsum(2 * earlier_cases + 1)
    return np.arange(1, len(patients) + 1) ** 2 / squared_counts
