"""Validation on later cases and at other sites, from the split in SQL through real fits to the marts. All synthetic."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from cohorts import experiment_on, folds_of, tables_of
from scipy import special
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from support import build_of

from benchmarks.simulations._warehouse import Warehouse
from notemart.core.errors import NotemartError
from notemart.steps.prediction import retrained_scores
from notemart.steps.settings_tables import COLUMNS

DATE = datetime(2021, 1, 1)
COUNT = 400
TASK = "tasks: {sick: binary}\n"
GIVEN = "models: {given: {imported: risk, threshold: 0.5}}\n"
MODELS = """models:
  words: {features: {tfidf: text}, learner: logistic, threshold: 0.5}
  given: {imported: risk, threshold: 0.5}
"""


def evaluation(settings):
    return f"evaluation: {{{settings}, resamples: 100}}\n"


LATER = evaluation("temporal: 2021-01-01")


def cohort_of(count=COUNT):
    """A case a day, of which the second half is from DATE on. From then, `risk` is too high."""
    random, number = np.random.default_rng(0), np.arange(count)
    level, is_later = random.integers(3, size=count), number >= count // 2
    log_odds = 1.5 * level - 2.0
    fillers = random.choice(["seen today", "on the ward", "in clinic"], count)
    days = [DATE + timedelta(days=int(day)) for day in number - count // 2]
    return pl.DataFrame(
        {
            "case_id": [f"c{n:03}" for n in number],
            "patient_id": [f"p{n:03}" for n in number],
            "index_at": days,
            "window": 0,
            "year": np.where(is_later, 10, 9),  # as text, 10 comes before 9
            "site": np.where(number % 2, "large", [f"s{n % 80:02}" for n in number]),
            "text": [f"{['calm', 'worse', 'failing'][k]} {words}" for k, words in zip(level, fillers, strict=True)],
            "codes": [["local:a"]] * count,
            "risk": special.expit(log_odds + 1.5 * is_later).round(4),
            "sick": (random.random(count) < special.expit(log_odds)).astype(int),
        }
    ).with_columns(pl.col("text") + pl.when(pl.col("year") == 10).then(pl.lit(" novel")).otherwise(pl.lit("")))


def marts_of(folder, study, cohort, fitted=True, slice_name="all"):
    build, experiment = experiment_on(folder, study, cohort)
    settings, tables = pl.DataFrame(build.to_row()), tables_of(build.study, cohort)
    label = pl.col("label_number").cast(pl.String)
    labels = tables["task_labels"].with_columns(label=label, corrected_label=label)
    if "weight" in cohort.columns:
        labels = labels.drop("weight", "stratum").join(cohort.select("case_id", "weight", "stratum"), on="case_id")
    no_text = pl.lit(None, pl.String)
    runs = pl.DataFrame(experiment.runs, dict.fromkeys(("model", "task"), pl.String), orient="row")
    reason = no_text if slice_name == "all" else pl.lit("they are unlike")
    # Each window at risk is open for as many days as `window` says, and an event comes on the first.
    closes_at = pl.col("index_at") + pl.duration(days="window")
    outcomes = cohort.select(
        "case_id",
        predicted_at="index_at",
        known_at=pl.when(sick=1).then("index_at").otherwise(closes_at),
        closes_at=closes_at,
        follow_up_ends_at=pl.lit(None, pl.Datetime),
    )
    given = {
        "study": settings,
        "checked_study": settings,
        "study_tasks": pl.DataFrame(settings["tasks"].item().to_list(), COLUMNS["tasks"]),
        "cases": cohort.select("case_id", "patient_id", "index_at", ended_at="index_at"),
        "case_outcomes": labels.select("task", "case_id").join(outcomes, on="case_id"),
        "case_attributes": tables["attributes"],
        "task_labels": labels.with_columns(read_weight="weight").cast({"stratum": pl.String, "prior": pl.Float64}),
        "task_models": runs.with_columns(skip_reason=no_text),
        "task_designs": labels.group_by("task").agg(cases=pl.len(), slice=pl.lit(slice_name), reason=reason),
    }
    marts = Warehouse(**given)
    if not fitted:
        return marts
    pools, parts = (marts.connection.from_arrow(marts[name].to_arrow()) for name in ("site_pools", "temporal_cases"))
    scores = retrained_scores(build, experiment, folds_of(build.study, cohort), pools, parts)
    return Warehouse(**given, retrained_scores=pl.DataFrame(scores))


def peer_scores(train, test):
    peer = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(tol=1e-8))
    return peer.fit(train["text"], train["sick"]).predict_proba(test["text"])[:, 1]


def figures(mart, **where):
    return {row["metric"]: row for row in mart.filter(**where).to_dicts()}


def parts_of(marts):
    return dict(marts["temporal_split"].select("part", "n").rows())


def changed(cohort, rows, **values):
    is_changed = pl.int_range(pl.len()).is_in(list(rows))
    return cohort.with_columns(
        pl.when(is_changed).then(pl.lit(value)).otherwise(name).alias(name) for name, value in values.items()
    )


def test_figures_on_later_cases_equal_scikit_learns_and_show_a_planted_drift(tmp_path):
    cohort = cohort_of()
    earlier, later = cohort[: COUNT // 2], cohort[COUNT // 2 :]
    mart = marts_of(tmp_path, TASK + MODELS + LATER, cohort)["temporal_metrics"]
    for model, scores in {"words": peer_scores(earlier, later), "given": later["risk"].to_numpy()}.items():
        found = figures(mart, model=model, slice="all")
        expected = {
            "auroc": metrics.roc_auc_score(later["sick"], scores),
            "brier": metrics.brier_score_loss(later["sick"], scores),
            "ppv": metrics.precision_score(later["sick"], scores >= 0.5),
            "observed_to_expected": later["sick"].sum() / scores.sum(),
        }
        for metric, value in expected.items():
            row = found[metric]
            assert row["ci_low"] < row["value"] == pytest.approx(value, abs=1e-3) and row["value"] < row["ci_high"]
            assert (row["n"], row["events"]) == (later.height, later["sick"].sum())
            assert (row["training_cases"], row["training_events"]) == (earlier.height, earlier["sick"].sum())
    ratios = mart.filter(slice="all", metric="observed_to_expected")
    assert ratios.filter(model="given")["ci_high"].item() < 1 < ratios.filter(model="words")["ci_high"].item()


def test_nothing_about_the_later_cases_reaches_a_fit(tmp_path):
    """The default model searches a grid, calibrates and sets a threshold, all in inner folds."""
    study = "tasks: {sick: binary, risk: continuous}\nmodels: {words: {features: {tfidf: text}}}\n" + LATER
    cohort = cohort_of(120)
    other = changed(changed(cohort, range(60, 120), sick=1, risk=0.0), range(90, 120), text="failing anew")
    columns = ("task", "model", "case_id", "score", "threshold", "chosen")
    first, second = (
        marts_of(tmp_path / name, study, rows)["retrained_scores"].filter(pl.col("case_id") < "c090").select(columns)
        for name, rows in {"first": cohort, "second": other}.items()
    )
    assert first.height == 30 * 2 and first.sort(columns).equals(second.sort(columns))


@pytest.mark.parametrize("stratum", [None, "sick"])
def test_weights_and_a_design_that_is_not_the_population_are_respected(tmp_path, stratum):
    cohort = cohort_of().with_columns(weight=4.0 - 3 * pl.col("sick"), stratum=stratum)
    study = TASK + GIVEN + LATER
    mart, later = marts_of(tmp_path, study, cohort, slice_name="sampled")["temporal_metrics"], cohort[COUNT // 2 :]
    ppv = metrics.precision_score(later["sick"], later["risk"] >= 0.5, sample_weight=later["weight"])
    row = figures(mart, model="given", slice="sampled")["ppv"]
    assert row["ci_low"] < row["value"] == pytest.approx(ppv) and row["value"] < row["ci_high"]
    assert mart.filter(slice="all").select("value", "reason").unique().rows() == [(None, "they are unlike")]


def test_cases_that_would_leak_or_cannot_be_placed_are_left_out_and_counted(tmp_path):
    cohort = changed(changed(cohort_of(), [300, 301, 302], patient_id="p000"), [5, 390], index_at=None)
    marts = marts_of(tmp_path, TASK + GIVEN + LATER, cohort.with_columns(window=10))
    left_out = {"patient in training": 3, "undated": 2, "outcome not yet known": 10}
    assert parts_of(marts) == {"trained on": 189, "tested": 196} | left_out
    assert marts["temporal_metrics"].filter(slice="all").select("n", "training_cases").unique().rows() == [(196, 189)]
    assert "leaves out 2 cases without a value of index_at." in " ".join(
        marts.macro("notice_left_out_of_temporal")["message"]
    )


@pytest.mark.parametrize("split", ["{by: year, from: 10}", "{by: day, from: 2021-01-01}"])
def test_an_attribute_is_compared_as_a_number_or_as_a_date(tmp_path, split):
    cohort = cohort_of().with_columns(day=pl.col("index_at").dt.date())
    marts = marts_of(tmp_path, TASK + evaluation(f"temporal: {split}"), cohort, fitted=False)
    assert parts_of(marts) == {"trained on": 200, "tested": 200} and marts.macro("check_temporal_split").is_empty()


def test_a_task_without_later_labels_has_a_reason(tmp_path):
    cohort = cohort_of().with_columns(old=pl.when(pl.col("year") == 9).then("sick"))
    mart = marts_of(tmp_path, "tasks: {sick: binary, old: binary}\n" + GIVEN + LATER, cohort)["temporal_metrics"]
    reasons = mart.filter(task="old", model="given").select("value", "reason").rows()
    assert reasons == [(None, "no later case of a new patient has a label")]


def test_a_model_that_had_no_event_to_learn_from_has_a_reason_and_no_figure(tmp_path):
    mart = marts_of(tmp_path, TASK + MODELS + LATER, changed(cohort_of(), range(COUNT // 2), sick=0))[
        "temporal_metrics"
    ]
    assert mart.filter(model="words").select("value", "reason").rows() == [
        (None, "every earlier case has the same label")
    ]
    assert figures(mart, model="given", slice="all")["auroc"]["value"] > 0.7


@pytest.mark.parametrize(
    ("split", "changes", "words"),
    [
        ("2030-01-01", {}, "no labelled case has its index_at at or after 2030-01-01, so there is none to test on"),
        ("{by: year, from: 9}", {}, "no labelled case has its year before 9, so there is none to train on"),
        ("2021-01-01", {"index_at": None}, "no labelled case has a value of index_at"),
        ("{by: yeer, from: 10}", {}, "no labelled case has a value of yeer"),
        ("{by: site, from: 10}", {}, "in 400 cases, site is not a number."),
        ("{by: site, from: 2021-01-01}", {"site": "03/04/21"}, "site is not a date that is written like 2021-01-31"),
        ("2021-01-01", {"patient_id": "one"}, "every later case is of a patient who is trained on"),
    ],
)
def test_a_split_that_cannot_be_made_is_refused(tmp_path, split, changes, words):
    cohort = changed(cohort_of(), range(COUNT), **changes)
    marts = marts_of(tmp_path, TASK + evaluation(f"temporal: {split}"), cohort, fitted=False)
    assert words in marts.macro("check_temporal_split")["message"].item()


@pytest.mark.parametrize(
    ("study", "words"),
    [
        (evaluation("temporal: 2021"), "give a date such as 2021-01-01"),
        (evaluation("temporal: 01/02/2021"), "give a date such as 2021-01-01"),
        (evaluation("temporal: 2021-01-01T00:00Z"), "without an offset"),
        ("offsets: minutes\n" + LATER, "times that are offsets have no dates"),
        (evaluation("bands: {age_years: 65}"), "add age_years to `slices`"),
        (evaluation("slices: bmi, bands: {bmi: [30, 25]}"), "from lowest to highest"),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, study, words):
    with pytest.raises(NotemartError, match=words):
        build_of(tmp_path, study)


def test_each_site_or_pool_is_left_out_in_turn_and_also_trains_alone(tmp_path):
    cohort = changed(cohort_of(), [1], patient_id="p000")  # who is also at a small site
    marts = marts_of(tmp_path, TASK + MODELS + evaluation("site_transfer: true, retrained: words"), cohort)
    cohort = cohort.join(marts["site_pools"], on="site")
    pools, aurocs = set(cohort["pool"]), marts["site_transfer"].filter(metric="auroc")
    assert "large" in pools and 2 < len(pools) < 6 and aurocs.height == len(pools) ** 2
    assert set(marts["task_slices"]["slice"]) == {"all", *(f"site={pool}" for pool in pools)}
    for row in aurocs.to_dicts():
        is_tested = pl.col("pool") == row["tested_on"]
        train = cohort.filter(~is_tested if row["is_left_out"] else pl.col("pool") == row["trained_on"])
        test = cohort.filter(is_tested).join(train, on="patient_id", how="anti")
        assert row["value"] == pytest.approx(metrics.roc_auc_score(test["sick"], peer_scores(train, test)), abs=1e-3)
        assert row["n"] == test.height
        assert row["is_left_out"] == (row["trained_on"] == "all other sites") == (row["ci_low"] is not None)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [("region", {"small sites (east)", "small sites (west)"}), ("none", {f"s{n:02}" for n in range(0, 80, 2)})],
)
def test_a_study_can_pool_by_an_attribute_or_not_at_all(tmp_path, settings, expected):
    cohort = cohort_of().with_columns(
        region=pl.when(pl.col("site") < "s40").then(pl.lit("east")).otherwise(pl.lit("west"))
    )
    marts = marts_of(tmp_path, TASK + evaluation(f"site_pools: {settings}"), cohort, fitted=False)
    assert set(marts["site_pools"]["pool"]) == {"large"} | expected
