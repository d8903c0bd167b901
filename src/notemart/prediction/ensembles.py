"""Models that are made of other models' scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special

from notemart.core.cache import Arrays, fingerprint
from notemart.prediction.cases import Cases
from notemart.prediction.design import Design
from notemart.prediction.learners.base import Learner
from notemart.prediction.learners.logistic import Logistic
from notemart.prediction.parts import Part
from notemart.prediction.predictors import Predictor
from notemart.prediction.storage import cached_model
from notemart.prediction.trial import Scorer, Trial

STACK_VERSION = 1
SUREST_PROBABILITY = 1e-4


class Combiner(Part):
    def combine(self, scores: list[np.ndarray]) -> np.ndarray:
        """The ensemble's scores, from those of each member."""
        raise NotImplementedError


@dataclass
class Average(Combiner):
    kind = "average"

    weights: list[float]

    def combine(self, scores: list[np.ndarray]) -> np.ndarray:
        return np.average(scores, axis=0, weights=self.weights)


@dataclass
class Cascade(Combiner):
    """The last stage's score for a case that passes each earlier stage's threshold, and `floor` for the rest."""

    kind = "cascade"

    thresholds: list[float]
    floor: float

    def combine(self, scores: list[np.ndarray]) -> np.ndarray:
        fails = [stage < threshold for stage, threshold in zip(scores[:-1], self.thresholds, strict=True)]
        # A stage without a score for a case neither passes it nor turns it away.
        last_scores = np.where(np.isnan(scores[:-1]).any(axis=0), np.nan, scores[-1])
        return np.where(np.any(fails, axis=0), self.floor, last_scores)


@dataclass
class Stack(Combiner):
    """A linear model of the members' standardised scores. A member without a score for a case gets its mean."""

    kind = "stack"

    are_probabilities: list[bool]
    estimator: Learner

    def fit(self, scores: list[np.ndarray], labels: np.ndarray) -> "Stack":
        known = np.ma.masked_invalid(self._to_logits(scores))
        self.mean, spread = known.mean(axis=0).filled(0), known.std(axis=0).filled(0)
        self.spread = np.where(spread > 0, spread, 1)
        self.estimator.fit(self._design(scores), labels)
        return self

    def combine(self, scores: list[np.ndarray]) -> np.ndarray:
        return self.estimator.scores(self._design(scores))

    def _design(self, scores: list[np.ndarray]) -> Design:
        return Design(np.nan_to_num((self._to_logits(scores) - self.mean) / self.spread))

    def _to_logits(self, scores: list[np.ndarray]) -> np.ndarray:
        """The members' scores side by side, with probabilities as logits."""
        columns = []
        for member_scores, is_probability in zip(scores, self.are_probabilities, strict=True):
            if is_probability:
                member_scores = special.logit(member_scores.clip(SUREST_PROBABILITY, 1 - SUREST_PROBABILITY))
            columns.append(member_scores)
        return np.hstack(columns)


@dataclass
class EnsemblePredictor(Predictor):
    kind = "ensemble"

    members: list[Predictor]
    combiner: Combiner

    def scores(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return self.combiner.combine([member.scores(cases, rows) for member in self.members])


@dataclass
class EnsembleScorer:
    members: dict[str, Scorer]
    combiner: Combiner

    def test_scores(self) -> np.ndarray:
        return self.combiner.combine([member.test_scores() for member in self.members.values()])

    def inner_scores(self) -> np.ndarray:
        return self.combiner.combine([member.inner_scores() for member in self.members.values()])

    def chosen(self) -> dict[str, Any]:
        return _members_choices(self.members)

    def predictor(self) -> Predictor:
        return EnsemblePredictor([member.predictor() for member in self.members.values()], self.combiner)


@dataclass
class StackScorer:
    """Learns a stack from its members' inner out-of-fold scores."""

    members: dict[str, Scorer]
    trial: Trial

    def test_scores(self) -> np.ndarray:
        tested = [member.test_scores() for member in self.members.values()]
        key = fingerprint(self._key, tested)
        return self.trial.cache.arrays("fits", key, lambda: {"scores": self._final_stack.combine(tested)})["scores"]

    def inner_scores(self) -> np.ndarray:
        return self._cross_validated["scores"]

    def chosen(self) -> dict[str, Any]:
        weights = self._cross_validated["weights"].round(4).tolist()
        return _members_choices(self.members) | {"weights": dict(zip(self.members, weights, strict=False))}

    def predictor(self) -> Predictor:
        return EnsemblePredictor([member.predictor() for member in self.members.values()], self._final_stack)

    @cached_property
    def _member_inner_scores(self) -> list[np.ndarray]:
        return [member.inner_scores() for member in self.members.values()]

    @cached_property
    def _key(self) -> str:
        return fingerprint("stack", STACK_VERSION, self._member_inner_scores, self.trial.labels, self.trial.inner_folds)

    @cached_property
    def _final_stack(self) -> Stack:
        everyone = np.ones(len(self.trial.train), bool)
        if self.trial.keeps_model:
            return cached_model(self.trial.cache, self._key, lambda: self._fit(everyone))
        return self._fit(everyone)

    @cached_property
    def _cross_validated(self) -> Arrays:
        def cross_validate() -> Arrays:
            scores = np.empty((len(self.trial.train), len(self.trial.outcome.score_classes)))
            for held in self.trial.inner_splits():
                scores[held] = self._fit(~held).combine([member[held] for member in self._member_inner_scores])
            # With one column a member, each has one weight: that of a standard deviation.
            weights = self._final_stack.estimator.weights() if scores.shape[1] == 1 else None
            return {"scores": scores, "weights": np.empty(0) if weights is None else weights[0]}

        return self.trial.cache.arrays("fits", self._key, cross_validate)

    def _fit(self, used: np.ndarray) -> Stack:
        trial = self.trial
        trial.fits += 1
        score_kinds = [trial.catalog.score_kind(name, trial.outcome.name) for name in self.members]
        estimator = Logistic({"c": 1.0}, trial.outcome.class_count, trial.setup.seed)
        stack = Stack([kind == "probability" for kind in score_kinds], estimator)
        return stack.fit([member[used] for member in self._member_inner_scores], trial.labels[used])


def _members_choices(members: dict[str, Scorer]) -> dict[str, Any]:
    return {name: chosen for name, member in members.items() if (chosen := member.chosen())}
