"""Each kind of model, as a scorer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from notemart.errors import NotemartError, counted
from notemart.prediction.features.covariates import attribute_numbers
from notemart.prediction.fitting import FittedScorer
from notemart.prediction.trial import Scorer, Trial
from notemart.study.models import Imported, Model


def scorer_for(model: Model, trial: Trial) -> Scorer:
    if model.imported:
        return FixedScorer(_imported_scores(model.imported, trial), trial)
    if model.average:
        members = {name: scorer_for(trial.study.models[name], trial) for name in model.average}
        return AverageScorer(members, list(model.average.values()))
    if model.per_field and model.features:
        members = {field: FittedScorer(model.for_field(field), trial) for field in model.features.fields}
        return AverageScorer(members, [1.0] * len(members))
    return FittedScorer(model, trial)


@dataclass
class FixedScorer:
    """Scores that were settled without the study's labels. NaN is no score."""

    scores: np.ndarray
    trial: Trial

    def test_scores(self) -> np.ndarray:
        return self.scores[self.trial.test, None]

    def inner_scores(self) -> np.ndarray:
        return self.scores[self.trial.train, None]

    def chosen(self) -> dict[str, Any]:
        return {}


@dataclass
class AverageScorer:
    members: dict[str, Scorer]
    weights: list[float]

    def test_scores(self) -> np.ndarray:
        return np.average([member.test_scores() for member in self.members.values()], axis=0, weights=self.weights)

    def inner_scores(self) -> np.ndarray:
        return np.average([member.inner_scores() for member in self.members.values()], axis=0, weights=self.weights)

    def chosen(self) -> dict[str, Any]:
        return {name: chosen for name, member in self.members.items() if (chosen := member.chosen())}


def _imported_scores(imported: Imported, trial: Trial) -> np.ndarray:
    scores = attribute_numbers(trial.outcome.cases, imported.column)
    if scores is None:
        raise NotemartError(f"cases, column {imported.column}: imported scores must be numbers.")
    outside = int(((scores < 0) | (scores > 1)).sum())
    if outside and imported.score_kind == "probability" and trial.outcome.class_count:
        raise NotemartError(
            f"cases, column {imported.column}: {counted(outside, 'row')}: not a probability from 0 to 1. "
            "Divide percentages by 100, or set `score_kind: margin`."
        )
    return scores
