"""Each kind of model, as a scorer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from notemart.errors import NotemartError, counted
from notemart.prediction.ensembles import AverageScorer, CascadeScorer, StackScorer
from notemart.prediction.features.covariates import attribute_numbers
from notemart.prediction.fitting import FittedScorer
from notemart.prediction.learners import LOWEST_MARGIN
from notemart.prediction.thresholds import tuned_threshold
from notemart.prediction.trial import Scorer, Trial
from notemart.study.models import Imported, Model

DIGITS = 10


def scorer_for(model: Model, trial: Trial) -> Scorer:
    if model.imported:
        return FixedScorer(_imported_scores(model.imported, trial), trial)
    if rule := model.rule_for(trial.outcome.name):
        return FixedScorer(trial.outcome.cases.meets(rule), trial)
    members = {name: scorer_for(trial.study.models[name], trial) for name in model.members}
    if model.average:
        return AverageScorer(members, list(model.average.values()))
    if model.stack:
        return StackScorer(members, trial)
    if model.cascade:
        thresholds = [threshold_for(name, members[name], trial) for name in model.cascade[:-1]]
        gives_margins = trial.study.score_kind(model.cascade[-1], trial.outcome.name) == "margin"
        return CascadeScorer(members, thresholds, LOWEST_MARGIN if gives_margins else 0.0)
    if model.per_field and model.features:
        members = {field: FittedScorer(model.for_field(field), trial) for field in model.features.fields}
        return AverageScorer(members, [1.0] * len(members))
    return FittedScorer(model, trial)


def threshold_for(name: str, scorer: Scorer, trial: Trial) -> float:
    """The lowest score that a binary model calls positive."""
    aim = trial.study.models[name].threshold
    if aim.at is not None:
        return aim.at
    if trial.study.score_kind(name, trial.outcome.name) == "rule":
        return 0.5
    threshold = tuned_threshold(aim, scorer.inner_scores()[:, 0].round(DIGITS), trial.labels)
    # A case that a cascade has turned away stays negative.
    return max(threshold, scorer.floor + 10**-DIGITS) if isinstance(scorer, CascadeScorer) else threshold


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
