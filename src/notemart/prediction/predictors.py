"""Fitted models that score any cases with no training data at hand. They are what is explained and frozen."""

import math
from dataclasses import dataclass

import numpy as np

from notemart.prediction.cases import Cases
from notemart.prediction.design import design_of
from notemart.prediction.features.base import Feature
from notemart.prediction.learners.base import Learner
from notemart.prediction.parts import Part

ROWS_AT_ONCE = 5000


class Predictor(Part):
    def scores(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        """A row for each of these cases, and a column for each scored class. NaN is no score."""
        raise NotImplementedError

    def content_by_row(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        """As a feature's, for a predictor that has no parts. Where its scores cost nothing, they serve."""
        return self.scores(cases, rows)


@dataclass
class FittedPredictor(Predictor):
    kind = "fitted"

    features: list[Feature]
    estimator: Learner

    def scores(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        batches = np.array_split(rows, max(1, math.ceil(len(rows) / ROWS_AT_ONCE)))
        return np.vstack([self.estimator.scores(design_of(self.features, cases, batch)) for batch in batches])


@dataclass
class RulePredictor(Predictor):
    kind = "rule"

    rule: str

    def scores(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return cases.meets(self.rule)[rows, None]


@dataclass
class ExtractedPredictor(Predictor):
    """The class that an extractor gave the report field of the task's name. A value of no class counts as the first."""

    kind = "extracted"

    method: str
    task: str
    classes: list[str]

    def scores(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        found = cases.aligned("extractions", method=self.method, field=self.task)[rows]
        places = found["value"].replace_strict({name: place for place, name in enumerate(self.classes)}, default=0)
        scores = np.eye(len(self.classes))[places.to_numpy()]
        scores[found["method"].is_null().to_numpy()] = np.nan
        return scores[:, 1:] if len(self.classes) == 2 else scores
