"""Logistic regression on one score, without a penalty."""

from typing import NamedTuple

import numpy as np
from scipy import special

SUREST_PROBABILITY = 1e-6  # 0 and 1 have no logit
MOST_STEPS = 100
LONGEST_STEP = 10.0  # in log odds, for the average case
TOLERANCE = 1e-10  # in deviance, for each case

Weights = np.ndarray | float  # of the cases, with a mean of 1


class LogisticFit(NamedTuple):
    coefficients: np.ndarray
    risks: np.ndarray
    deviance: float


def to_logit(probabilities: np.ndarray) -> np.ndarray:
    return special.logit(probabilities.clip(SUREST_PROBABILITY, 1 - SUREST_PROBABILITY))


def deviance(log_odds: np.ndarray, events: np.ndarray, weights: Weights = 1.0) -> float:
    return 2 * float((weights * np.logaddexp(0, log_odds)).sum() - (weights * events) @ log_odds)


def separates(scores: np.ndarray, events: np.ndarray) -> bool:
    """Whether some threshold has all events on one side and all others on the other, ties aside."""
    of_events, of_others = scores[events == 1], scores[events == 0]
    if not (len(of_events) and len(of_others)):
        return True
    return bool(of_events.min() >= of_others.max() or of_events.max() <= of_others.min())


def fit_intercept(offsets: np.ndarray, events: np.ndarray, weights: Weights = 1.0, start: float = 0.0) -> LogisticFit:
    """The constant that, added to each log odds, makes the risks sum to the number of events."""
    return _fit(np.ones((len(events), 1)), events, weights, offsets, np.array([start]))


def fit_line(scores: np.ndarray, events: np.ndarray, weights: Weights = 1.0) -> LogisticFit:
    """The intercept and slope of the log odds. The scores must vary, and must not separate the events."""
    centre, spread = scores.mean(), scores.std()
    design = np.column_stack([np.ones(len(scores)), (scores - centre) / spread])
    start = np.array([special.logit((weights * events).mean()), 0])
    fit = _fit(design, events, weights, np.zeros(len(scores)), start)
    intercept, slope = fit.coefficients
    return fit._replace(coefficients=np.array([intercept - slope * centre / spread, slope / spread]))


def recalibration(scores: np.ndarray, events: np.ndarray) -> tuple[float, float]:
    """The intercept and slope that turn margins or logits into log odds. Both are finite for any cases."""
    if separates(scores, events):
        # Platt's targets, which stop short of 0 and 1 by the rule of succession.
        count, others = events.sum(), len(events) - events.sum()
        events = np.where(events == 1, (count + 1) / (count + 2), 1 / (others + 2))
    if np.ptp(scores) == 0:
        return float(special.logit(events.mean())), 0.0
    intercept, slope = fit_line(scores, events).coefficients
    return float(intercept), float(slope)


def _fit(
    design: np.ndarray, events: np.ndarray, weights: Weights, offsets: np.ndarray, start: np.ndarray
) -> LogisticFit:
    """Newton's method. Intervals take dozens of these fits, so a library's overhead would be most of their cost."""

    def fit_at(coefficients: np.ndarray) -> LogisticFit:
        log_odds = offsets + design @ coefficients
        return LogisticFit(coefficients, special.expit(log_odds), deviance(log_odds, events, weights))

    fit, tolerance = fit_at(start), TOLERANCE * len(events)
    for _ in range(MOST_STEPS):
        gradient = (weights * (events - fit.risks)) @ design
        information = weights * np.maximum(fit.risks * (1 - fit.risks), 1e-12)
        step = np.linalg.solve((design.T * information) @ design, gradient)
        is_last = gradient @ step < tolerance
        # Where the risks are all near 0 or 1, a whole step overshoots.
        step /= max(1, np.abs(step).max() / LONGEST_STEP)
        while (better := fit_at(fit.coefficients + step)).deviance > fit.deviance + tolerance:
            step /= 2
        fit = better
        if is_last:
            break
    return fit
