"""Labels that only train, tasks with no labels, and labels with sampling weights. The cohorts are synthetic."""

import json

import numpy as np
import polars as pl
import pytest
from cohorts import experiment_on, planted, tables_of
from scipy import special
from support import build_of

from notemart.prediction.folds import assign_folds
from notemart.prediction.scorers import scorer_for
from notemart.prediction.storage import load_model, save_model

X = {"covariates": ["x"]}
LOGISTIC = {"features": X, "learner": "logistic"}


def run(folder, models, cohort, task="sick", kind=None, **design):
    """The experiment and its scores. `design` gives the columns weight, stratum, prior and only_trains."""
    study = json.dumps({"name": "s", "tasks": {task: kind or {}}, "folds": {"repeats": 1}, "models": models})
    settings = build_of(folder, study).study
    design = {"only_trains": False, "weight": 1.0, "stratum": None, "prior": None} | design
    labels = tables_of(settings, cohort)["task_labels"].with_columns(**design)
    is_judged = ~pl.col("only_trains") & pl.col("label_number").is_not_null()
    labels = labels.with_columns(pl.when(is_judged).then(pl.col("label_number", "weight")))
    _, experiment = experiment_on(folder, study, cohort, task_labels=labels)
    experiment.runs.append(("majority", task))
    scores = experiment.scores(assign_folds(settings.tasks, labels, settings.folds, settings.seed))
    return experiment, scores.cast({pl.Categorical: pl.String}).unique().join(cohort, on="case_id")


def case_control(seed=0):
    """150 cases and 150 controls are labelled among 4,000 at 5%. Returns the cohort, and its design."""
    random = np.random.default_rng(seed)
    place = np.arange(4000)
    truth, is_labelled = place < 200, (place < 150) | (place >= 3850)
    x = 2.0 * truth + random.normal(size=len(place))
    cohort = planted(len(place)).with_columns(patient_id="case_id", x=x, truth=truth, risk=special.expit(x))
    labelled = pl.when(pl.Series(is_labelled))
    cohort = cohort.with_columns(
        sick=labelled.then(pl.col("truth").cast(int)),
        days=labelled.then(10.0 * pl.col("truth")),
        level=labelled.then(pl.col("truth") * (1 + place % 2)),
    )
    return cohort, {"weight": np.where(truth, 200 / 150, 3800 / 150), "stratum": truth, "prior": 0.5}


def test_labels_that_only_train_give_every_case_a_score_and_a_decision(tmp_path):
    cohort = planted(200).with_columns(sick=pl.when(pl.int_range(200) < 100).then("sick"))
    models = {"m": {"features": X}, "sure": {"features": X, "threshold": {"ppv": 0.5}}}
    _, scores = run(tmp_path, models, cohort, only_trains=True)
    own = scores.filter(model="m")
    assert own.height == 200
    assert own["fold"].is_null().equals(own["sick"].is_null())
    assert ((own["predicted"] == "1") == (own["level"] == 2)).mean() > 0.9
    promised = scores.filter(model="sure")
    assert {json.loads(chosen)["reachable"] for chosen in promised["chosen"]} == {0}
    assert set(promised["predicted"]) == {"0"}


@pytest.mark.parametrize("labels", [0, 1])
def test_a_fixed_model_scores_every_case_with_nothing_to_learn_from(tmp_path, labels):
    cohort = case_control()[0].head(50).with_columns(sick=pl.when(pl.int_range(50) < labels).then(1))
    models = {"given": {"imported": "risk"}, "mean": {"average": ["given"]}, "fitted": LOGISTIC}
    _, scores = run(tmp_path, models, cohort)
    for model in ("given", "mean"):
        assert scores.filter(model=model).height == 50
    if not labels:
        assert set(scores["model"]) == {"given", "mean"}
        assert scores["predicted"].cast(int).cast(bool).equals(scores["risk"] >= 0.5)


def test_folds_share_out_each_stratum_and_the_judged_labels(tmp_path):
    place = np.arange(150)
    cohort = planted().with_columns(patient_id="case_id", stratum=place % 3, only_trains=place >= 90)
    _, scores = run(tmp_path, {"m": LOGISTIC}, cohort, stratum=cohort["stratum"], only_trains=cohort["only_trains"])
    judged = scores.filter(model="m", only_trains=False)
    assert judged["fold"].value_counts()["count"].to_list() == [18] * 5
    for _, cell in judged.group_by("stratum", "sick"):
        assert np.ptp(np.bincount(cell["fold"], minlength=6)[1:]) <= 1


def test_probabilities_and_decisions_from_a_case_control_sample_are_the_populations(tmp_path):
    cohort, design = case_control()
    models = {
        "auto": {"features": X},
        "logistic": LOGISTIC,
        "forest": {"features": X, "learner": {"name": "random_forest", "trees": 10, "depth": 2}},
        "stack": {"stack": ["auto", "logistic"]},
        "mean": {"average": ["auto", "logistic"]},
        "given": {"imported": {"column": "risk", "recalibrate": True}},
    }
    experiment, scores = run(tmp_path, models | {"sure": LOGISTIC | {"threshold": {"ppv": 0.9}}}, cohort, **design)
    for model in models:
        own = scores.filter(model=model)
        assert own["score"].mean() == pytest.approx(0.05, abs=0.015)
        assert own.filter(predicted="1")["truth"].mean() > 0.35  # without the weights it is about 0.2
    assert set(scores.filter(model="majority")["predicted"]) == {"0"}
    assert set(scores.filter(model="sure")["predicted"]) == {"0"}

    trial = experiment.final_trial("sick")
    save_model(scorer_for(experiment.catalog.models["stack"], trial).predictor(), tmp_path / "stored")
    stored = load_model(tmp_path / "stored").scores(trial.outcome.cases, np.arange(cohort.height))
    assert stored.mean() == pytest.approx(0.05, abs=0.015)


def test_the_scores_of_unread_cases_bring_a_ppv_within_reach(tmp_path):
    place = np.arange(2000)
    is_flagged, is_read = place < 100, (place < 80) | (place >= 1960)
    cohort = planted(2000).with_columns(patient_id="case_id", x=is_flagged * 1.0)
    cohort = cohort.with_columns(sick=pl.when(pl.Series(is_read)).then(pl.col("x").cast(int)))
    model = {"m": LOGISTIC | {"threshold": {"ppv": 0.8}}}
    for strata, members in ((is_flagged, 100), (pl.when(pl.Series(is_read)).then(pl.Series(is_flagged)), 0)):
        _, scores = run(tmp_path, model, cohort, weight=np.where(is_flagged, 100 / 80, 1900 / 40), stratum=strata)
        assert scores.filter(model="m", predicted="1").height == members


def test_classes_and_values_are_the_populations_too(tmp_path):
    cohort, design = case_control()
    _, days = run(tmp_path, {"m": LOGISTIC}, cohort, "days", {"kind": "continuous"}, **design)
    assert days.group_by("model").agg(pl.mean("score"))["score"].to_list() == pytest.approx([0.5, 0.5], abs=0.2)
    _, levels = run(
        tmp_path, {"m": LOGISTIC}, cohort, "level", {"kind": "multiclass", "classes": list("012")}, **design
    )
    shares = levels.filter(model="m").group_by("class").agg(pl.mean("score")).sort("class")["score"]
    assert shares.to_list() == pytest.approx([0.95, 0.025, 0.025], abs=0.015)


def test_equal_weights_change_no_score_and_other_weights_cost_no_new_fit(tmp_path):
    def scored(**design):
        return run(tmp_path, {"m": {"features": X}}, planted(), **design)[1].sort("model", "case_id")

    plain = scored()
    stored = set(tmp_path.rglob("*.npz"))
    assert scored(weight=7.0).equals(plain)
    assert not scored(weight=1.0 + np.arange(150) % 7).equals(plain)
    assert stored
    assert set(tmp_path.rglob("*.npz")) == stored
