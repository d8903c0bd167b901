"""Platt scaling: turns a model's scores into probabilities that hold, as judged by its inner out-of-fold scores.

Under a sample's weights they hold in its population. Learners are fitted without weights, which enter only here.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import optimize, special

from notemart.prediction.ensembles import Combiner, EnsemblePredictor
from notemart.prediction.predictors import Predictor
from notemart.prediction.trial import Scorer, Trial

SUREST_LOGIT = 30.0
# Normal priors on the slope's logarithm and the intercepts. With few events, probabilities stay much as they were.
SLOPE_PRIOR_SD = 0.5
MARGIN_SLOPE_PRIOR_SD = 2.0
INTERCEPT_PRIOR_SD = 10.0


@dataclass
class Calibration(Combiner):
    """One slope, and an intercept for each class. The slope is positive, so a binary model ranks cases as before."""

    kind = "calibration"

    reads_margins: bool
    slope: float
    intercepts: np.ndarray

    @classmethod
    def of(
        cls, scores: np.ndarray, labels: np.ndarray, reads_margins: bool, weights: np.ndarray | None = None
    ) -> "Calibration":
        logits, classes = _logits(scores, reads_margins), labels.astype(int)
        weights = np.ones(len(classes)) if weights is None else weights
        # A class that an inner fold never saw has no score there, and would flatten everyone else's.
        relative = logits[np.arange(len(classes)), classes] - logits.max(axis=1)
        is_usable = (relative > -SUREST_LOGIT) & (weights > 0)
        logits, classes, weights = logits[is_usable], classes[is_usable], weights[is_usable]
        parameters = np.zeros(1 + logits.shape[1])
        if len(np.unique(classes)) > 1:
            prior_sds = np.full(len(parameters), INTERCEPT_PRIOR_SD)
            prior_sds[0] = MARGIN_SLOPE_PRIOR_SD if reads_margins else SLOPE_PRIOR_SD
            # The priors and Platt's targets are worth so many cases, of the class that was sampled most densely.
            weights = weights / min(weights[classes == each].mean() for each in np.unique(classes))
            data = logits, _targets(classes, logits.shape[1], weights), weights[:, None], prior_sds**-2
            parameters = optimize.minimize(_loss_and_gradient, parameters, data, "L-BFGS-B", jac=True).x
        return cls(reads_margins, float(np.exp(parameters[0])), parameters[1:])

    @property
    def intercept(self) -> float:
        """Of a binary model's log odds."""
        return float(self.intercepts[1] - self.intercepts[0])

    def combine(self, scores: list[np.ndarray]) -> np.ndarray:
        probabilities = special.softmax(self.slope * _logits(scores[0], self.reads_margins) + self.intercepts, axis=1)
        return probabilities[:, 1:] if scores[0].shape[1] == 1 else probabilities


def _logits(scores: np.ndarray, are_margins: bool) -> np.ndarray:
    """A column for each class, a binary task's negative class included."""
    is_binary = scores.shape[1] == 1
    if not are_margins:
        with np.errstate(divide="ignore"):
            scores = special.logit(scores) if is_binary else np.log(scores / scores.max(axis=1, keepdims=True))
    logits = scores.clip(-SUREST_LOGIT, SUREST_LOGIT)
    return np.hstack([np.zeros_like(logits), logits]) if is_binary else logits


def _targets(classes: np.ndarray, class_count: int, weights: np.ndarray) -> np.ndarray:
    """Platt's targets fall short of 0 and 1, so that a few well-parted cases do not give certainty."""
    doubt = 1 / (np.bincount(classes, weights)[classes] + 2)
    is_own = classes[:, None] == np.arange(class_count)
    return np.where(is_own, 1 - doubt[:, None], doubt[:, None] / (class_count - 1))


def _loss_and_gradient(
    parameters: np.ndarray, logits: np.ndarray, targets: np.ndarray, weights: np.ndarray, precisions: np.ndarray
) -> tuple[float, np.ndarray]:
    sloped = np.exp(parameters[0]) * logits
    log_probabilities = special.log_softmax(sloped + parameters[1:], axis=1)
    errors = weights * (np.exp(log_probabilities) - targets)
    loss = precisions @ parameters**2 / 2 - (weights * targets * log_probabilities).sum()
    return loss, precisions * parameters + np.append((errors * sloped).sum(), errors.sum(axis=0))


@dataclass
class Line(Combiner):
    """The calibration of a continuous task's predictions, by weighted least squares."""

    kind = "line"

    slope: float
    intercept: float

    @classmethod
    def of(cls, scores: np.ndarray, labels: np.ndarray, weights: np.ndarray | None) -> "Line":
        weights = np.ones(len(labels)) if weights is None else weights
        is_usable = np.isfinite(scores[:, 0]) & (weights > 0)
        predicted, labels, weights = scores[is_usable, 0], labels[is_usable], weights[is_usable]
        if len(np.unique(labels)) < 2:
            return cls(1.0, 0.0)
        (variance, covariance), (_, label_variance) = np.cov(predicted, labels, aweights=weights, bias=True)
        # The slope has a normal prior about 1, so that predictions which hardly vary are only shifted.
        effective_size = weights.sum() ** 2 / (weights @ weights)
        ridge = label_variance / (effective_size * SLOPE_PRIOR_SD**2)
        slope = max(0.0, float((covariance + ridge) / (variance + ridge)))
        return cls(slope, float(np.average(labels - slope * predicted, weights=weights)))

    def combine(self, scores: list[np.ndarray]) -> np.ndarray:
        return self.intercept + self.slope * scores[0]


@dataclass
class CalibratedScorer:
    uncalibrated: Scorer
    reads_margins: bool
    trial: Trial

    def test_scores(self) -> np.ndarray:
        return self._calibration.combine([self.uncalibrated.test_scores()])

    def inner_scores(self) -> np.ndarray:
        return self._calibration.combine([self.uncalibrated.inner_scores()])

    def chosen(self) -> dict[str, Any]:
        chosen = self.uncalibrated.chosen() | {"calibration.slope": round(self._calibration.slope, 2)}
        if self.trial.weights is not None and self.trial.outcome.class_count <= 2:
            chosen["calibration.intercept"] = round(self._calibration.intercept, 2)
        return chosen

    def predictor(self) -> Predictor:
        return EnsemblePredictor([self.uncalibrated.predictor()], self._calibration)

    @property
    def slope(self) -> float:
        return self._calibration.slope

    @cached_property
    def _calibration(self) -> Calibration | Line:
        scores, trial = self.uncalibrated.inner_scores(), self.trial
        if not trial.outcome.class_count:
            return Line.of(scores, trial.labels, trial.weights)
        return Calibration.of(scores, trial.labels, self.reads_margins, trial.weights)
