"""A model with no learner, calibration, and covariates with gaps. All cases are synthetic."""

import json
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from cohorts import experiment_on, planted, scores_of
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, special
from sklearn import metrics
from support import build_of

from notemart.explaining.final_fits import final_fits
from notemart.prediction.calibration import Calibration
from notemart.prediction.design import Design
from notemart.prediction.features.covariates import Covariate
from notemart.prediction.grids import Path
from notemart.prediction.parts import described, parts_of
from notemart.prediction.scaling import Scaling
from notemart.prediction.scorers import scorer_for
from notemart.prediction.storage import load_model, save_model

FOLDS = "folds: {count: 2, repeats: 1}\n"
SICK = FOLDS + "tasks: {sick: binary}\n"
WORDS = "models: {m: {features: {tfidf: text}}}"


def long_notes(count=240):
    """One word in 150 decides."""
    random, cohort = np.random.default_rng(0), planted(count)
    filler = [" ".join(f"w{n}" for n in random.integers(400, size=150)) for _ in range(count)]
    return cohort.with_columns(text=pl.col("text") + " " + pl.Series(filler))


def chosen(scores):
    return json.loads(scores["chosen"][0])


def test_one_deciding_word_is_found_in_long_notes(tmp_path):
    scores = scores_of(tmp_path, SICK + WORDS, long_notes())
    assert metrics.f1_score(scores["sick"], scores["predicted"].cast(int)) > 0.98
    assert chosen(scores).keys() == {"learner.penalty", "learner.terms", "learner.c", "calibration.slope"}
    assert (chosen(scores)["learner.penalty"], chosen(scores)["learner.terms"]) == ("l1", "binary")


def test_many_weak_signs_get_a_dense_penalty(tmp_path):
    random, cohort = np.random.default_rng(0), planted(240)
    texts = [" ".join(f"w{n}" for n in random.integers(400, size=40) + 100 * sick) for sick in cohort["sick"]]
    scores = scores_of(tmp_path, SICK + WORDS, cohort.with_columns(text=pl.Series(texts)))
    assert (chosen(scores)["learner.penalty"], chosen(scores)["learner.terms"]) == ("l2", "weighted")


@pytest.mark.parametrize("task", ["sick: binary", "level: {kind: ordinal, classes: [0, 1, 2]}", "days: continuous"])
def test_its_top_terms_are_the_deciding_words_and_it_is_stored_whole(tmp_path, task):
    _, experiment = experiment_on(tmp_path, f"{FOLDS}tasks: {{{task}}}\n{WORDS}", long_notes(120))
    terms = final_fits(experiment)["top_terms"][0].struct.unnest().sort("weight")
    assert terms["term"][-1] in ("calm", "worse", "failing") and terms["weight"].ne(0).all()
    trial = experiment.final_trial(task.split(":")[0])
    predictor = scorer_for(experiment.catalog.models["m"], trial).predictor()
    save_model(predictor, tmp_path / "model.skops")
    everyone = trial.outcome.cases, trial.train
    assert np.array_equal(load_model(tmp_path / "model.skops").scores(*everyone), predictor.scores(*everyone))


def test_a_number_that_many_covariates_settle_is_not_shrunk(tmp_path):
    values = pl.DataFrame(np.random.default_rng(0).normal(size=(150, 20)))
    cohort = planted().hstack(values).with_columns(days=values.sum_horizontal())
    study = FOLDS + f"tasks: {{days: continuous}}\nmodels: {{m: {{features: {{covariates: {values.columns}}}}}}}"
    scores = scores_of(tmp_path, study, cohort)
    assert metrics.r2_score(scores["days"], scores["score"]) > 0.99


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("events", [1, 2, 4])
def test_a_few_events_give_modest_probabilities(tmp_path, events):
    is_event = pl.int_range(60).is_in(range(0, 2 * events, 2))
    cohort = planted(60).with_columns(sick=is_event.cast(int), level=pl.when(is_event).then(2).otherwise("sick"))
    study = FOLDS + "tasks: {sick: binary, level: {kind: multiclass, classes: [0, 1, 2]}}\n" + WORDS
    scores = scores_of(tmp_path, study, cohort)
    assert scores["score"].is_between(0, 1).all() and scores.height == 60 * 4
    assert scores.filter(task="sick")["score"].mean() < 0.2


def test_margins_can_be_calibrated_and_tuned_by_log_loss(tmp_path):
    models = """models:
      raw: &svm {features: {covariates: x}, learner: {name: linear_svm, c: [0.1, 1]}, tune_by: log_loss}
      calibrated: {<<: *svm, calibrate: true}"""
    scores = scores_of(tmp_path, SICK + models, planted()).filter(fold=1).sort("case_id")
    raw, calibrated = scores.filter(model="raw"), scores.filter(model="calibrated")
    assert (raw["score_kind"][0], calibrated["score_kind"][0]) == ("margin", "probability")
    assert raw["score"].rank().equals(calibrated["score"].rank())
    assert calibrated["score"].mean() == pytest.approx(calibrated["sick"].mean(), abs=0.07)


def test_a_stated_learner_keeps_its_defaults_and_the_settings_that_cache_keys_hold(tmp_path):
    models = "models: {m: {features: {covariates: x}, learner: {c: 2}}, both: {stack: m}}"
    for model in build_of(tmp_path, SICK + models).study.models.values():
        assert (model.learner.name, model.tune_by, model.is_calibrated) == ("logistic", "auroc", False)
        assert not any(f'"{key}"' in model.model_dump_json() for key in ("calibrate", "missing"))
    assert list(described(Covariate("x"))["settings"]) == ["name", "categorical", "log", "min_patients"]


@given(st.integers(0, 1000), st.floats(0.3, 3), st.sampled_from([2, 4]))
def test_calibration_undoes_a_wrong_slope(seed, distortion, class_count):
    random = np.random.default_rng(seed)
    logits = random.normal(0, 1.2, (3000, class_count))
    labels = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)
    scores = special.softmax(distortion * logits + np.arange(class_count), axis=1)
    calibration = Calibration.of(scores[:, 1:] if class_count == 2 else scores, labels, reads_margins=False)
    assert calibration.slope * distortion == pytest.approx(1, abs=0.15)


@given(st.integers(0, 9), st.integers(0, 9))
def test_a_path_is_climbed_to_its_top_and_no_further(start, top):
    tried = []

    def attempt(choice, neighbour):
        tried.append(choice)
        return SimpleNamespace(merit=-abs(choice - top), choice=choice)

    assert Path(list(range(10)), start).climb(attempt, least_gain=lambda merit: 0, to_beat=-np.inf).choice == top
    assert len(tried) <= abs(top - start) + 3


@given(st.integers(0, 1000), st.floats(0.01, 100))
def test_each_block_is_scaled_to_the_same_variance(seed, size):
    random = np.random.default_rng(seed)
    terms = sparse.csr_matrix(random.random((50, 30)) < 0.5, dtype=float)
    blocks = [("numbers", random.normal(size=(50, 4))), ("vectors", random.normal(1, size, (50, 9))), ("terms", terms)]
    design = Design.of(blocks)
    variances = Scaling.for_l2(design).apply(design).toarray().var(axis=0)
    assert [variances[span].sum() for _, span in design.spans()] == pytest.approx([1, 1, 1])


@pytest.mark.parametrize("learner", ["auto", "logistic"])
@pytest.mark.parametrize("value", [pl.col("x"), pl.lit("raised")])
def test_a_covariate_that_is_mostly_missing_still_predicts(tmp_path, learner, value):
    cohort = planted().with_columns(lactate=pl.when(pl.col("sick") == 1).then(value))
    scores = scores_of(
        tmp_path, SICK + f"models: {{m: {{features: {{covariates: lactate}}, learner: {learner}}}}}", cohort
    )
    assert metrics.roc_auc_score(scores["sick"], scores["score"]) == 1
    assert "dropped" not in chosen(scores)


@pytest.mark.parametrize(("rule", "expected"), [("drop", {"dropped": ["rare"]}), ("fill", {})])
def test_other_rules_for_gaps(tmp_path, rule, expected):
    row = pl.int_range(150)
    cohort = planted().with_columns(x=pl.when(row % 9 > 0).then("x"), rare=pl.when(row % 4 == 0).then("days"))
    model = f"{{features: {{covariates: {{columns: [x, rare], missing: {rule}}}}}, learner: logistic}}"
    scores = scores_of(tmp_path, SICK + f"models: {{m: {model}}}", cohort)
    assert scores["score"].is_finite().sum() == 150
    assert chosen(scores) == expected


def test_a_model_for_another_site_holds_no_value_of_a_few_patients(tmp_path):
    cohort = planted().with_columns(rare=pl.when(pl.int_range(150) < 6).then("days"))
    _, experiment = experiment_on(tmp_path, SICK + "models: {m: {features: {covariates: rare}}}", cohort)
    for min_patients, is_held in ((1, True), (11, False)):
        predictor = scorer_for(experiment.catalog.models["m"], experiment.final_trial("sick", min_patients)).predictor()
        [covariate] = (part for part in parts_of(predictor) if isinstance(part, Covariate))
        assert (covariate.standardiser is not None) == is_held
