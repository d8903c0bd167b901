import polars as pl
import pytest
from cohorts import folds_of, planted, scores_of
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from support import build_of

from notemart.core.errors import NotemartError

FOLDS = "folds: {count: 3, repeats: 1}\n"
SICK = FOLDS + "tasks: {sick: binary}\n"


@pytest.mark.parametrize(
    "learner",
    [
        "auto",
        "logistic",
        "linear_svm",
        "svm",
        "{name: random_forest, trees: 15}",
        "{name: xgboost, trees: 40, rate: 0.2}",
    ],
)
def test_each_learner_learns_each_kind_of_task(tmp_path, learner):
    study = f"""{FOLDS}tasks:
      sick: binary
      level: {{kind: ordinal, classes: [0, 1, 2]}}
      group: {{kind: multiclass, classes: [a, b, c]}}
      days: continuous\nmodels: {{m: {{features: {{tfidf: text, covariates: x}}, learner: {learner}}}}}"""
    scores = scores_of(tmp_path, study, planted().with_columns(group="level"))
    sick, level, name, days = (scores.filter(task=task) for task in ("sick", "level", "group", "days"))
    assert metrics.f1_score(sick["sick"], sick["predicted"].cast(int)) > 0.9
    assert (level["predicted"].cast(int) == level["level"]).mean() > 0.9
    assert (name["predicted"] == pl.Series(list("abc")).gather(name["level"])).mean() > 0.9
    assert metrics.r2_score(days["days"], days["score"]) > 0.85


@pytest.mark.parametrize(
    ("learner", "peer"),
    [("logistic", LogisticRegression(tol=1e-8)), ("svm", SVC()), ("{name: svm, kernel: linear}", SVC(kernel="linear"))],
)
def test_tfidf_scores_equal_a_scikit_learn_pipeline(tmp_path, learner, peer):
    cohort = planted().with_columns(sick=pl.col("x").gt(1).cast(int), text=pl.col("text") + " " + pl.col("patient_id"))
    scores = scores_of(tmp_path, SICK + f"models: {{m: {{features: {{tfidf: text}}, learner: {learner}}}}}", cohort)
    train, test = scores.filter(pl.col("fold") > 1).sort("case_id"), scores.filter(fold=1)
    fitted = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), peer).fit(train["text"], train["sick"])
    expected = (
        fitted.predict_proba(test["text"])[:, 1] if learner == "logistic" else fitted.decision_function(test["text"])
    )
    assert test["score"].to_numpy() == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("learner", ["auto", "{c: [0.1, 10]}"])
def test_nothing_of_a_held_out_case_reaches_its_fold_mates(tmp_path, learner):
    study = (
        SICK + f"models: {{m: {{features: {{tfidf: text, bag_of_codes: text, covariates: x}}, learner: {learner}}}}}"
    )
    cohort = planted()
    before = scores_of(tmp_path / "a", study, cohort).filter(fold=1)
    changed = pl.col("case_id").is_in(before["case_id"].head(25).implode())
    altered = cohort.with_columns(
        sick=pl.when(changed).then(1 - pl.col("sick")).otherwise("sick"),
        x=pl.when(changed).then(900).otherwise("x"),
        text=pl.when(changed).then(pl.lit("calm failing unheard of")).otherwise("text"),
    )
    folds = pl.DataFrame(folds_of(build_of(tmp_path, study).study, cohort))
    after = scores_of(tmp_path / "b", study, altered, folds).filter(fold=1)
    columns = ["case_id", "score", "threshold", "chosen"]
    assert after.filter(~changed)[columns].equals(before.filter(~changed)[columns])


def test_new_unlabelled_cases_are_scored_without_a_new_fit(tmp_path, capsys):
    study = (
        SICK + "models: {m: {features: {tfidf: text, covariates: x}}, b: {features: {covariates: x}, learner: xgboost}}"
    )
    cohort = planted(170).with_columns(sick=pl.when(pl.int_range(170) < 150).then("sick"))
    first = scores_of(tmp_path, study, cohort.head(160)).filter(pl.col("fold").is_null())
    capsys.readouterr()
    second = scores_of(tmp_path, study, cohort).filter(pl.col("fold").is_null())
    assert "Scoring: 0 new fits" in capsys.readouterr().err
    assert second.height == 40
    assert (second["predicted"].eq("1") == second["level"].eq(2)).mean() > 0.85
    assert second.join(first, on=["model", "case_id", "score"]).height == 20


def test_an_average_weighs_its_members(tmp_path):
    study = SICK + "models: {a: {features: {tfidf: text}}, b: {features: {covariates: x}}, c: {average: {a: 3, b: 1}}}"
    wide = scores_of(tmp_path, study, planted()).pivot("model", index="case_id", values="score")
    assert wide["c"].to_numpy() == pytest.approx((0.75 * wide["a"] + 0.25 * wide["b"]).to_numpy())


def test_imported_percentages_are_refused(tmp_path):
    with pytest.raises(NotemartError, match=r"column days.*not a probability"):
        scores_of(tmp_path, SICK + "models: {m: {imported: days}}", planted())


@given(st.integers(0, 1000), st.integers(2, 6))
def test_folds_keep_patients_whole_and_share_out_events(tmp_path_factory, seed, count):
    study = build_of(tmp_path_factory.mktemp("f"), f"tasks: {{sick: binary}}\nseed: {seed}\nfolds: {count}").study
    cohort = planted(seed=seed)
    folds = folds_of(study, cohort).join(cohort, on="case_id")
    assert folds.group_by("repeat", "patient_id").n_unique()["fold"].max() == 1
    events = folds.group_by("repeat", "fold").agg(pl.col("sick").sum())["sick"]
    assert events.max() - events.min() <= 3
