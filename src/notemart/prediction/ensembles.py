"""Models that are made of other models' scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special

from notemart.cache import Arrays, fingerprint
from notemart.prediction.design import Design
from notemart.prediction.learners import Estimator, constant_scores
from notemart.prediction.trial import Scorer, Trial

STACK_VERSION = 1
SUREST_PROBABILITY = 1e-4


def _members_choices(members: dict[str, Scorer]) -> dict[str, Any]:
    return {name: chosen for name, member in members.items() if (chosen := member.chosen())}


@dataclass
class AverageScorer:
    members: dict[str, Scorer]
    weights: list[float]

    def test_scores(self) -> np.ndarray:
        return np.average([member.test_scores() for member in self.members.values()], axis=0, weights=self.weights)

    def inner_scores(self) -> np.ndarray:
        return np.average([member.inner_scores() for member in self.members.values()], axis=0, weights=self.weights)

    def chosen(self) -> dict[str, Any]:
        return _members_choices(self.members)


@dataclass
class StackScorer:
    """A linear model of the members' scores, learnt from their inner out-of-fold scores."""

    members: dict[str, Scorer]
    trial: Trial

    def test_scores(self) -> np.ndarray:
        return self._fitted["test"]

    def inner_scores(self) -> np.ndarray:
        return self._fitted["inner"]

    def chosen(self) -> dict[str, Any]:
        weights = self._fitted["weights"].round(4).tolist()
        return _members_choices(self.members) | {"weights": dict(zip(self.members, weights, strict=False))}

    @cached_property
    def _fitted(self) -> Arrays:
        inner = np.hstack([self._on_a_line(name, member.inner_scores()) for name, member in self.members.items()])
        test = np.hstack([self._on_a_line(name, member.test_scores()) for name, member in self.members.items()])
        trial = self.trial
        key = fingerprint("stack", STACK_VERSION, inner, test, trial.labels, trial.inner_folds)
        return trial.cache.arrays("fits", key, lambda: self._fit(inner, test))

    def _on_a_line(self, name: str, scores: np.ndarray) -> np.ndarray:
        if self.trial.study.score_kind(name, self.trial.outcome.name) != "probability":
            return scores
        return special.logit(scores.clip(SUREST_PROBABILITY, 1 - SUREST_PROBABILITY))

    def _fit(self, inner: np.ndarray, test: np.ndarray) -> Arrays:
        trial, known = self.trial, np.ma.masked_invalid(inner)
        mean, spread = known.mean(axis=0).filled(0), known.std(axis=0).filled(0)
        # A member without a score for a case gets its mean.
        inner, test = (np.nan_to_num((scores - mean) / np.where(spread > 0, spread, 1)) for scores in (inner, test))
        out_of_fold = np.empty((len(inner), len(trial.outcome.score_classes)))
        for held in trial.inner_splits():
            out_of_fold[held] = self._scores(inner[~held], trial.labels[~held], inner[held])[0]
        scores, weights = self._scores(inner, trial.labels, test)
        return {"inner": out_of_fold, "test": scores, "weights": weights}

    def _scores(self, train: np.ndarray, labels: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The scores, and with one column a member, each member's weight for a standard deviation."""
        class_count = self.trial.outcome.class_count
        if len(np.unique(labels)) < 2:
            return constant_scores(labels, class_count, len(test)), np.empty(0)
        self.trial.fits += 1
        estimator = Estimator("logistic", {"c": 1.0}, class_count, self.trial.study.seed).fit(Design(train), labels)
        return estimator.scores(Design(test), None), estimator.model.coef_.ravel() if class_count < 3 else np.empty(0)


@dataclass
class CascadeScorer:
    """The last stage's score for a case that passes each earlier stage's threshold, and `floor` for the rest."""

    members: dict[str, Scorer]
    thresholds: list[float]
    floor: float

    def test_scores(self) -> np.ndarray:
        return self._gated([member.test_scores() for member in self.members.values()])

    def inner_scores(self) -> np.ndarray:
        return self._gated([member.inner_scores() for member in self.members.values()])

    def chosen(self) -> dict[str, Any]:
        return _members_choices(self.members)

    def _gated(self, stages: list[np.ndarray]) -> np.ndarray:
        passes = [scores >= threshold for scores, threshold in zip(stages[:-1], self.thresholds, strict=True)]
        return np.where(np.all(passes, axis=0), stages[-1], self.floor)
