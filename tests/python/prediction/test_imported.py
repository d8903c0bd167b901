import json

import numpy as np
import polars as pl
import pytest
from cohorts import experiment_on, planted, scores_of
from scipy import special
from sklearn.linear_model import LogisticRegression
from support import build_of

from notemart.core.errors import NotemartError
from notemart.prediction.scorers import scorer_for
from notemart.prediction.storage import load_model, save_model

SICK = "folds: {count: 3, repeats: 1}\ntasks: {sick: binary}\n"


def study(settings):
    return SICK + f"models: {{m: {{imported: {{column: risk, {settings}}}}}}}"


def with_risks(*markers):
    """The first ten cases have the markers in turn."""
    cohort = planted()
    risks = special.expit(cohort["x"].to_numpy() + np.random.default_rng(0).normal(size=150)).astype(str).tolist()
    return cohort.with_columns(risk=pl.Series([*(markers * 10)[:10], *risks[10:]] if markers else risks))


@pytest.mark.parametrize(
    ("named", "cells"), [("-1", ["-1", "-1.0"]), ("0", ["0.00"]), ("[999, Not done]", ["999", "not done", "NOT DONE"])]
)
def test_a_marker_is_no_score(tmp_path, named, cells):
    scores = scores_of(tmp_path, study(f"missing: {named}"), with_risks(*cells)).filter(model="m")
    assert scores.height == 140 and scores["case_id"].min() == "c0010"
    assert scores["score"].to_list() == pytest.approx(scores["risk"].cast(float).to_list())


@pytest.mark.parametrize(("cell", "cause"), [("-1", "not a probability"), ("85", "percentages"), ("late", "numbers")])
def test_a_marker_that_is_not_named_is_refused_with_the_remedy(tmp_path, cell, cause):
    with pytest.raises(NotemartError, match=f"column risk: 10 rows.*{cause}") as error:
        scores_of(tmp_path, study("recalibrate: true"), with_risks(cell))
    assert "missing" in str(error.value)


@pytest.mark.parametrize(("kind", "to_log_odds"), [("probability", special.logit), ("margin", np.asarray)])
def test_recalibration_learns_only_from_the_training_rows(tmp_path, kind, to_log_odds):
    scores = scores_of(tmp_path, study(f"score_kind: {kind}, missing: -1, recalibrate: true"), with_risks("-1"))
    scores = scores.filter(model="m")
    log_odds, tested = to_log_odds(scores["risk"].cast(float).to_numpy())[:, None], (scores["fold"] == 1).to_numpy()
    peer = LogisticRegression(C=np.inf, tol=1e-10).fit(log_odds[~tested], scores["sick"].filter(~tested))
    fold = scores.filter(tested)
    assert fold["score"].to_numpy() == pytest.approx(peer.predict_proba(log_odds[tested])[:, 1], abs=1e-5)
    assert json.loads(fold["chosen"][0])["slope"] == pytest.approx(peer.coef_.item(), rel=1e-4)
    assert set(scores["score_kind"]) == {"probability"} and scores.height == 140


def test_a_score_that_separates_the_classes_is_recalibrated_short_of_certainty(tmp_path):
    scores = scores_of(tmp_path, study("recalibrate: true"), planted().with_columns(risk="sick")).filter(model="m")
    assert scores["score"].is_between(0.001, 0.999).all()
    assert (scores["predicted"].cast(int) == scores["sick"]).all()


def test_a_recalibrated_score_is_stored_with_its_marker(tmp_path):
    _, experiment = experiment_on(tmp_path, study("missing: -1, recalibrate: true"), with_risks("-1"))
    trial = experiment.final_trial("sick")
    save_model(scorer_for(trial.catalog.models["m"], trial).predictor(), tmp_path / "model")
    scores = load_model(tmp_path / "model").scores(trial.outcome.cases, trial.train)[:, 0]
    assert np.isnan(scores[:10]).all() and scores[10:].sum() == pytest.approx(trial.labels[10:].sum())


def test_a_number_cannot_be_recalibrated(tmp_path):
    with pytest.raises(NotemartError, match="binary task"):
        build_of(tmp_path, study("recalibrate: true").replace("binary", "continuous"))
