"""Riley's criteria against the examples of pmsampsize, and weights against the scores of the models themselves."""

import numpy as np
import polars as pl
import pytest
from cohorts import experiment_on, planted
from scipy import special

from notemart.describing.sample_sizes import sample_sizes
from notemart.explaining.final_fits import final_fits
from notemart.prediction.scorers import scorer_for
from notemart.prediction.settings import Target
from notemart.statistics.sample_size import binary_criteria, continuous_criteria, highest_r2


def test_the_criteria_give_the_published_examples():
    assert binary_criteria(parameters=24, prevalence=0.174, r2=0.288) == (623, 662, 221)
    assert highest_r2(0.174) == pytest.approx(0.603, abs=5e-4)
    assert continuous_criteria(parameters=25, r2=0.2) == (918, 401, 259)


@pytest.mark.parametrize(
    ("task", "counts", "parameters", "verdicts"),
    [
        (Target(), {"1": 300, "0": 2700}, (10, 0), (300, "enough", "enough")),
        (Target(), {"1": 60, "0": 540}, (30, 0), (60, "too few", "too few")),
        (Target(), {"1": 540, "0": 60}, (30, 0), (540, "too few", "too few")),
        (Target(), {"0": 500}, (1, 0), (0, "too few", "too few")),
        (Target(), {"1": 300, "0": 2700}, (None, None), (300, "unknown", "enough")),
        (Target(kind="multiclass"), {"a": 900, "b": 800, "c": 30}, (20, 0), (30, "too few", "too few")),
        (Target(kind="continuous"), {"1.5": 200, "2.5": 200}, (3, 900), (None, "too few for its text", None)),
    ],
)
def test_the_verdict_follows_the_rarest_class(task, counts, parameters, verdicts):
    keys = {"task": "t", "model": "m"}
    models = pl.DataFrame([keys | dict(zip(("parameters", "text_parameters"), parameters, strict=True))])
    cases = pl.DataFrame(keys | {"label": list(counts), "cases": list(counts.values())})
    sizes = sample_sizes({"t": task}, models, cases, cases, cases)
    assert sizes.select("events", "to_fit", "to_judge").row(0) == verdicts


@pytest.mark.parametrize(
    ("only_train", "with_small_steps", "expected"),
    [
        (3000, [], (3200, "enough")),
        (3000, ["t"], (None, "enough")),
        (20, [], (None, "too few")),
        (0, ["t"], (200, "too few")),
    ],
)
def test_labels_that_only_train_count_for_fitting_and_not_for_judging(only_train, with_small_steps, expected):
    keys = {"task": "t", "model": "m"}
    models = pl.DataFrame([keys | {"parameters": 10, "text_parameters": 0}])
    judged = pl.DataFrame(keys | {"label": ["1", "0"], "cases": [40, 160]})
    learnt = judged.with_columns(pl.col("cases") * (200 + only_train) // 200)
    sizes = sample_sizes({"t": Target()}, models, judged, learnt, judged, with_small_steps)
    assert sizes.select("cases", "to_fit", "to_judge").row(0) == (*expected, "too few")


@pytest.mark.parametrize(
    ("task", "learner", "scale"),
    [
        ("sick: binary", "auto", "log odds"),
        ("sick: binary", "linear_svm", "margin"),
        ("days: continuous", "auto", "outcome"),
    ],
)
def test_a_weight_is_the_slope_of_the_models_own_score(tmp_path, task, learner, scale):
    cohort = planted().with_columns(x=pl.col("x") + pl.Series(np.random.default_rng(1).normal(size=150)))
    study = f"tasks: {{{task}}}\nmodels: {{m: {{features: {{covariates: x}}, learner: {learner}}}}}"
    _, experiment = experiment_on(tmp_path, study, cohort)
    (column,) = final_fits(experiment)["top_columns"][0]
    trial = experiment.final_trial(task.split(":")[0])
    scores = (
        scorer_for(experiment.catalog.models["m"], trial).predictor().scores(trial.outcome.cases, trial.train)[:, 0]
    )
    slope, _ = np.polyfit(cohort["x"], special.logit(scores) if scale == "log odds" else scores, 1)
    assert (column["scale"], column["weight"]) == (scale, pytest.approx(slope * cohort["x"].std(ddof=0), abs=1e-4))


def test_trees_have_their_parameters_counted_and_no_weights(tmp_path):
    study = "{tasks: {sick: binary}, models: {m: {features: {covariates: x, bag_of_codes: text}, learner: xgboost}}}"
    fit = final_fits(experiment_on(tmp_path, study, planted())[1])
    assert fit.select("parameters", "text_parameters", "top_terms", "top_columns").row(0) == (1, 8, [], [])
