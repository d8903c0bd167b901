"""Each model as fitted on all of a task's labelled cases: how many parameters it has, and what weighs most in it."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from notemart.core.cache import Arrays, fingerprint
from notemart.explaining.weights import top_columns, top_terms
from notemart.prediction.calibration import CalibratedScorer
from notemart.prediction.experiment import Experiment, quiet_solvers
from notemart.prediction.fitting import FittedScorer
from notemart.prediction.scorers import scorer_for
from notemart.prediction.settings import MAJORITY, Model
from notemart.prediction.trial import Trial

VERSION = 3  # of what is cached
TERM = {**dict.fromkeys(("class", "field", "term"), pl.String()), "weight": pl.Float64()}
COLUMN = {
    **dict.fromkeys(("class", "predictor", "direction", "per", "scale", "hidden_because"), pl.String()),
    "rank": pl.Int32(),
    "weight": pl.Float64(),
}
SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("task", "model"), pl.String()),
        **dict.fromkeys(("parameters", "text_parameters"), pl.Int64()),
        "top_terms": pl.List(pl.Struct(TERM)),
        "top_columns": pl.List(pl.Struct(COLUMN)),
    }
)

Row = dict[str, Any]


def final_fits(experiment: Experiment) -> pl.DataFrame:
    """A row for each task and model. A tuned transformer's parameters are not counted."""
    rows = []
    with quiet_solvers():
        for name, task in experiment.runs:
            if name == MAJORITY:
                continue
            row: Row = {"task": task, "model": name}
            if not experiment.catalog.tunings_read(name):
                row |= _description(name, experiment.final_trial(task))
            rows.append(row)
    return pl.DataFrame(rows, SCHEMA)


def _description(name: str, trial: Trial) -> Row:
    members = trial.catalog.with_members(name)
    fits = [_fit(part, trial) for member in members for part in _fitted_parts(member)]
    # Each member is fitted on its own, so an ensemble needs the cases that its largest fit does.
    of_stacks = [len(member.stack) for member in members]
    of_lines = [1 for member in members if member.imported and member.imported.recalibrate]
    row = {
        "parameters": max(*of_stacks, *of_lines, *(fit["parameters"] for fit in fits), 0),
        "text_parameters": max((fit["text_parameters"] for fit in fits), default=0),
    }
    model = trial.catalog.models[name]
    if not model.features or model.per_field:
        return row
    (fit,), classes = fits, trial.outcome.score_classes
    factor, scale = _scale(model, trial) if fit["columns"] else (1, "")
    terms = [term | {"class": classes[term["column"]]} for term in fit["terms"]]
    columns = [column | {"class": classes[column["column"]], "scale": scale} for column in fit["columns"]]
    for column in columns:
        if "weight" in column:
            column["weight"] = round(factor * column["weight"], 6)
    return row | {"top_terms": terms, "top_columns": columns}


def _fitted_parts(model: Model) -> Iterator[Model]:
    if model.per_field:
        yield from map(model.for_field, model.fields)
    elif model.features:
        yield model


def _fit(model: Model, trial: Trial) -> Row:
    scorer = FittedScorer(model, trial)
    key = fingerprint(VERSION, scorer.fit_key.current, trial.patients)
    return json.loads(trial.cache.arrays("weights", key, partial(_described_fit, scorer))["json"].item())


def _described_fit(scorer: FittedScorer) -> Arrays:
    cases, rows = scorer.trial.outcome.cases, scorer.trial.train
    features = scorer.fitted_features()
    widths = np.array([feature.transform(cases, rows[:1]).shape[1] for feature in features], int)
    is_number = np.array([feature.block_kind == "numbers" for feature in features], bool)

    weighted = []
    # A learner that cannot be linear is not fitted, since it would have nothing to show.
    if widths.any() and scorer.model.learner.learner.can_be_linear:
        weights = scorer.fit_on_all().estimator.weights()
        if weights is not None:
            weighted = list(zip(features, np.split(weights, np.cumsum(widths)[:-1], axis=1), strict=True))
    classes = scorer.trial.labels.astype(int) if scorer.trial.outcome.class_count else np.zeros(len(rows), int)
    described = {
        "parameters": int(widths[is_number].sum()),
        "text_parameters": int(widths[~is_number].sum()),
        "terms": list(top_terms(weighted, cases, rows)),
        "columns": list(top_columns(weighted, cases, rows, classes)),
    }
    return {"json": np.array(json.dumps(described))}


def _scale(model: Model, trial: Trial) -> tuple[float, str]:
    """What turns the learner's weights into those of the model's own score, and the name of that scale."""
    if trial.outcome.class_count > 2:
        return 1, "class score before calibration"
    scorer = scorer_for(model, trial)
    slope = scorer.slope if isinstance(scorer, CalibratedScorer) else 1
    if not trial.outcome.class_count:
        return slope * float(trial.labels.std()), "outcome"  # learners are fitted to standardised outcomes
    return slope, "margin" if model.gives_margins else "log odds"
