"""The terms that weigh most in each linear model. Only terms of enough patients are shown."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from notemart.core.cache import Arrays
from notemart.core.privacy import FEWEST_PATIENTS
from notemart.prediction.catalog import Catalog
from notemart.prediction.experiment import Experiment
from notemart.prediction.features.bag_of_codes import CodeBag
from notemart.prediction.features.tfidf import TermWeights, Tfidf
from notemart.prediction.fitting import FittedScorer

SCHEMA = pl.Schema({**dict.fromkeys(("task", "model", "class", "field", "term"), pl.String()), "weight": pl.Float64()})
EACH_WAY = 15  # how many of the highest weights are shown, and of the lowest
COLUMNS = {"column": int, "field": str, "term": str, "weight": float}


def top_terms(experiment: Experiment) -> pl.DataFrame:
    cache = experiment.setup.cache
    frames = [pl.DataFrame(schema=SCHEMA)]
    for name, task in experiment.runs:
        if not _weighs_terms(experiment.catalog, name):
            continue
        scorer = FittedScorer(experiment.catalog.models[name], experiment.final_trial(task))
        key = cache.migrated("terms", scorer.fit_key.within(after=[scorer.trial.patients]))
        found = pl.DataFrame(cache.arrays("terms", key, partial(_as_arrays, scorer)))
        classes = pl.Series("class", scorer.trial.outcome.score_classes, pl.String).gather(found["column"])
        named = found.with_columns(classes, task=pl.lit(task), model=pl.lit(name))
        frames.append(named.select(SCHEMA.names()).cast(SCHEMA))
    return pl.concat(frames)


def _weighs_terms(catalog: Catalog, name: str) -> bool:
    model = catalog.models.get(name)
    if model is None or model.per_field or catalog.tunings_read(name):
        return False
    has_terms = any(isinstance(feature, Tfidf | CodeBag) for feature in model.features.values())
    return has_terms and model.learner.learner.can_be_linear


def _as_arrays(scorer: FittedScorer) -> Arrays:
    rows = list(_extreme_weights(scorer))
    return {name: np.array([row[place] for row in rows], dtype) for place, (name, dtype) in enumerate(COLUMNS.items())}


def _extreme_weights(scorer: FittedScorer) -> Iterator[tuple[int, str, str, float]]:
    """The column of scores, the text field, the term and its weight."""
    predictor, cases, rows = scorer.fit_on_all(), scorer.trial.outcome.cases, scorer.trial.train
    weights = predictor.estimator.weights()
    if weights is None:
        return
    start = 0
    for feature in predictor.features:
        end = start + feature.transform(cases, rows[:1]).shape[1]
        if isinstance(feature, TermWeights):
            common = np.flatnonzero(feature.patient_counts(cases, rows) >= FEWEST_PATIENTS)
            for column, term_weights in enumerate(weights[:, start:end]):
                ranked = common[np.argsort(term_weights[common], kind="stable")]
                ranked = ranked[term_weights[ranked] != 0]  # a sparse model leaves most terms out
                extreme = np.union1d(ranked[:EACH_WAY], ranked[-EACH_WAY:])
                for term, weight in zip(feature.spelt(cases, extreme), term_weights[extreme].round(6), strict=True):
                    yield column, feature.field, term, weight
        start = end
