"""Whether probabilities are right as risks: calibration slope, calibration in the large, and observed over expected.

Each 95% interval is a profile likelihood interval, which holds with few events. As in Rao and Scott's test, it is
widened by the design effect: how far the variance over patients exceeds that which the likelihood assumes.
With unequal weights it is the weighted likelihood, and each end also allows for one heavy case that was not drawn.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import optimize, special

from notemart.statistics.limits import TAIL
from notemart.statistics.logistic import deviance, fit_intercept, fit_line, separates, to_logit
from notemart.statistics.weighted_metrics import case_weights

MOST_LEVERAGE = 0.75  # Fay and Graubard's bound
COLUMNS = {"metric": pl.String, "value": pl.Float64, "ci_low": pl.Float64, "ci_high": pl.Float64, "reason": pl.String}


class Profile(NamedTuple):
    """An estimate, with what its interval is worked out from."""

    estimate: float
    deviance_at: Callable[[float], float]  # of the best fit that has this value
    residuals: np.ndarray  # each case's term in the derivative of the log likelihood
    information: np.ndarray  # the variance of each, by the likelihood
    least_variance: float  # of their sum, if cases are independent
    effects: np.ndarray | float = 1.0  # on that derivative, of each case's being an event
    to_metric: Callable[[float], float] = float


class UndefinedError(Exception):
    """Its message is the reason for a null."""


def calibration_metrics(predictions: pl.DataFrame, by: Sequence[str], with_intervals: bool = True) -> pl.DataFrame:
    """A row for each group, class and metric.

    `predictions` has the columns `by`, and `case_id`, `patient_id`, `class`, `label` and `score`, a probability.
    It may have a `weight`.
    """
    keys = [*by, "class"]
    cases = predictions.sort(*keys, "case_id").select(
        *keys,
        "score",
        pl.selectors.by_name("weight", require_all=False),
        event=(pl.col("label") == pl.col("class").cast(pl.String)).cast(pl.Float64),
        patient=pl.col("patient_id").rank("dense").over(keys) - 1,
    )
    rows = []
    for group, of_group in cases.group_by(keys, maintain_order=True):
        risks, events, patients = (of_group[column].to_numpy() for column in ("score", "event", "patient"))
        weights = case_weights(of_group)
        weights /= weights.mean()
        for metric, profile_of in PROFILES.items():
            try:
                if np.ptp(events) == 0:
                    raise UndefinedError("every label is the same")
                profile = profile_of(risks, events, weights)
            except UndefinedError as reason:
                rows.append((*group, metric, None, None, None, str(reason)))
                continue
            ends = _interval(profile, patients, weights) if with_intervals else (None, None)
            rows.append((*group, metric, profile.to_metric(profile.estimate), *ends, None))
    return pl.DataFrame(rows, {**cases.select(keys).schema, **COLUMNS}, orient="row")


def _slope(risks: np.ndarray, events: np.ndarray, weights: np.ndarray) -> Profile:
    logits = to_logit(risks)
    if np.ptp(logits) == 0:
        raise UndefinedError("every score is the same")
    if separates(logits, events):
        raise UndefinedError("the scores separate the classes, so the slope is infinite")
    fit = fit_line(logits, events, weights)
    intercept, slope = fit.coefficients
    variances = weights * fit.risks * (1 - fit.risks)
    # About this centre, the intercept hardly moves with the slope.
    centre = np.average(logits, weights=variances)
    centred = logits - centre
    information = variances * centred**2

    def deviance_at(other_slope: float) -> float:
        return fit_intercept(other_slope * centred, events, weights, start=intercept + slope * centre).deviance

    residuals = weights * (events - fit.risks) * centred
    return Profile(slope, deviance_at, residuals, information, weights @ information, effects=centred)


def _intercept(risks: np.ndarray, events: np.ndarray, weights: np.ndarray) -> Profile:
    if np.isin(risks, (0, 1)).all():
        raise UndefinedError("every probability is 0 or 1")
    logits = to_logit(risks)
    fit = fit_intercept(logits, events, weights)
    information = weights * fit.risks * (1 - fit.risks)
    return Profile(
        fit.coefficients[0],
        lambda intercept: deviance(logits + intercept, events, weights),
        weights * (events - fit.risks),
        information,
        weights @ information,
    )


def _observed_to_expected(risks: np.ndarray, events: np.ndarray, weights: np.ndarray) -> Profile:
    """The log of the ratio, by Poisson's likelihood. Events vary less than that where risks are high."""
    observed, expected = (weights * events).sum(), (weights * risks).sum()
    if not expected:
        raise UndefinedError("every probability is 0")
    shifted_risks = fit_intercept(to_logit(risks), events, weights).risks
    return Profile(
        np.log(observed / expected),
        lambda log_ratio: 2 * (expected * np.exp(log_ratio) - observed * log_ratio),
        weights * (events - risks * observed / expected),
        information=weights * shifted_risks,
        least_variance=(weights**2 * shifted_risks) @ (1 - shifted_risks),
        to_metric=np.exp,
    )


PROFILES = {
    "calibration_slope": _slope,
    "calibration_intercept": _intercept,
    "observed_to_expected": _observed_to_expected,
}


def _limit(profile: Profile, patients: np.ndarray, weights: np.ndarray) -> float:
    """How far the root of the deviance may rise within the interval. It is 1.96 where the likelihood is right."""
    # With few events the variance over patients is often too small by chance, so it may only widen the interval.
    margin = special.ndtri(1 - TAIL) * np.sqrt(profile.least_variance)
    information = profile.information.sum()
    leverage = np.bincount(patients, profile.information) / information
    # As in the jackknife, since the fit leans towards a patient who weighs much.
    squares = np.square(np.bincount(patients, profile.residuals) / (1 - leverage.clip(max=MOST_LEVERAGE)))
    if fourth_powers := squares @ squares:
        # Kish's effective number of patients. A sample understates heavy tails, so Satterthwaite's is too many.
        degrees_of_freedom = squares.sum() ** 2 / fourth_powers
        margin = max(margin, special.stdtrit(degrees_of_freedom, 1 - TAIL) * np.sqrt(squares.sum()))
    # Heavy cases may all have gone one way by luck. The likelihood allows for that only at the lightest weight.
    unseen = np.sqrt(np.average(np.square((weights - weights.min()) * profile.effects), weights=weights))
    return float(np.hypot(margin, special.ndtri(1 - TAIL) * unseen) / np.sqrt(information))


def _interval(profile: Profile, patients: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    limit = _limit(profile, patients, weights)
    least_deviance = profile.deviance_at(profile.estimate)

    @cache
    def excess(distance: float) -> float:
        """The root of the rise in deviance is nearly linear, so few steps find where it meets the limit."""
        return np.sqrt(max(0, profile.deviance_at(profile.estimate + distance) - least_deviance)) - limit

    def end(distance: float) -> float:
        inside = 0.0
        while excess(distance) < 0:
            inside, distance = distance, 2 * distance
        return profile.to_metric(profile.estimate + optimize.brentq(excess, inside, distance, rtol=1e-5))

    walds_distance = limit / np.sqrt(profile.information.sum())
    return end(-walds_distance), end(walds_distance)
