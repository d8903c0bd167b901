"""Each kind of model, as a scorer."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from notemart.prediction.calibration import CalibratedScorer
from notemart.prediction.ensembles import Average, Cascade, EnsembleScorer, StackScorer
from notemart.prediction.fitting import FittedScorer
from notemart.prediction.imported import ImportedPredictor, recalibrated
from notemart.prediction.learners.base import LOWEST_MARGIN
from notemart.prediction.predictors import ExtractedPredictor, Predictor, RulePredictor
from notemart.prediction.score_rows import DIGITS
from notemart.prediction.settings import Imported, Model
from notemart.prediction.thresholds import Cutoff, tuned_threshold
from notemart.prediction.trial import Scorer, Trial
from notemart.prediction.tuning import HeadScorer


def scorer_for(model: Model, trial: Trial, is_member: bool = False) -> Scorer:
    """What is learnt from a weighted sample is calibrated to its population. A margin has no level to correct."""
    gives_margins = bool(model.features) and model.learner.learner.gives_margins and trial.outcome.class_count > 0
    is_calibrated = bool(model.features) and model.is_calibrated and trial.outcome.class_count > 0
    if is_calibrated or (model.learns and trial.weights is not None and not gives_margins):
        return CalibratedScorer(_uncalibrated_scorer(model, trial, is_member=True), gives_margins, trial)
    return _uncalibrated_scorer(model, trial, is_member)


def _uncalibrated_scorer(model: Model, trial: Trial, is_member: bool) -> Scorer:
    if model.imported:
        return _imported_scorer(model.imported, trial)
    if rule := model.rule_for(trial.outcome.name):
        return FixedScorer(RulePredictor(rule), trial)
    if model.extracted:
        classes = [name.lower() for name in trial.outcome.settings.classes or ("no", "yes")]
        return FixedScorer(ExtractedPredictor(model.extracted, trial.outcome.name, classes), trial)
    if model.tuned:
        return HeadScorer(model.tuned, trial, is_member)
    members = {name: scorer_for(trial.catalog.models[name], trial, is_member=True) for name in model.members}
    if model.average:
        return EnsembleScorer(members, Average(list(model.average.values())))
    if model.stack:
        return StackScorer(members, trial)
    if model.cascade:
        thresholds = [threshold_for(name, members[name], trial).at for name in model.cascade[:-1]]
        gives_margins = trial.catalog.score_kind(model.cascade[-1], trial.outcome.name) == "margin"
        return EnsembleScorer(members, Cascade(thresholds, LOWEST_MARGIN if gives_margins else 0.0))
    if model.per_field:
        members = {name: FittedScorer(model.for_field(name), trial) for name in model.fields}
        return EnsembleScorer(members, Average([1.0] * len(members)))
    return FittedScorer(model, trial)


def _imported_scorer(settings: Imported, trial: Trial) -> Scorer:
    is_probability = settings.score_kind == "probability" and trial.outcome.class_count > 0
    imported = ImportedPredictor(settings.column, is_probability, settings.missing)
    if not settings.recalibrate:
        return FixedScorer(imported, trial)
    # A line keeps the order of the cases, so the training rows' own scores serve as their inner ones.
    line = recalibrated(imported, trial.outcome.cases, trial.train, trial.labels)
    return FixedScorer(line, trial, line.coefficients())


def threshold_for(name: str, scorer: Scorer, trial: Trial) -> Cutoff:
    """The lowest score that a binary model calls positive."""
    aim = trial.catalog.models[name].threshold
    if aim.at is not None:
        return Cutoff(aim.at)
    score_kind = trial.catalog.score_kind(name, trial.outcome.name)
    if score_kind == "rule":
        return Cutoff(0.5)
    scores, lowest_score = scorer.inner_scores()[:, 0].round(DIGITS), LOWEST_MARGIN if score_kind == "margin" else 0.0
    if aim.target or trial.weights is not None or (trial.sampling is None and len(trial.train)):
        unread = _unread_scores(name, scorer, trial) if aim.ppv or aim.specificity else None
        cutoff = tuned_threshold(aim, scores, trial.labels, trial.patients, lowest_score, trial.sampling, unread)
    else:
        # No label stands for the population, and charts that were picked for being hard would mislead.
        cutoff = Cutoff(0.0 if score_kind == "margin" else 0.5)
    if isinstance(scorer, EnsembleScorer) and isinstance(scorer.combiner, Cascade):
        # A case that it has turned away stays negative.
        return cutoff._replace(at=max(cutoff.at, scorer.combiner.floor + 10**-DIGITS))
    return cutoff


def _unread_scores(name: str, scorer: Scorer, trial: Trial) -> dict[int, np.ndarray]:
    """By stratum, the scores of the cases for which a sample's charts stand. A fold's tuning cannot score them."""
    sampling, cases = trial.outcome.sampling, trial.outcome.cases
    if sampling is None or trial.weights is None or trial.catalog.tunings_read(name):
        return {}
    unread = {stratum: rows for stratum, rows in sampling.unread_rows().items() if len(rows)}
    predictor = cache(scorer.predictor)
    return {stratum: predictor().scores(cases, rows)[:, 0].round(DIGITS) for stratum, rows in unread.items()}


@dataclass
class FixedScorer:
    """Scores from a predictor that needs no inner folds."""

    fixed: Predictor
    trial: Trial
    choices: dict[str, Any] = field(default_factory=dict)

    def test_scores(self) -> np.ndarray:
        return self.fixed.scores(self.trial.outcome.cases, self.trial.test)

    def inner_scores(self) -> np.ndarray:
        return self.fixed.scores(self.trial.outcome.cases, self.trial.train)

    def chosen(self) -> dict[str, Any]:
        return self.choices

    def predictor(self) -> Predictor:
        return self.fixed
