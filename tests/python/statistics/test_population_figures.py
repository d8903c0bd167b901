"""The figures of the study in sampled.py, whose truth is known, and of smaller designs that it lacks."""

import numpy as np
import polars as pl
import pytest
from sampled import CASES, population, true_figure
from scipy import stats
from sklearn import metrics
from support import build_of

from benchmarks.simulations._warehouse import Warehouse, blank
from notemart.core.cache import Cache
from notemart.statistics.by_design import accuracy_limits
from notemart.statistics.drift import score_bins

DESIGNED = ["drawn", "weighted", "stratified"]
WITHOUT_POPULATION = {"case_control": "labelled", "code_positive": "labelled", "part_stratified": "sampled"}


def only_row(run, mart, **where):
    (row,) = run.mart(mart, **where).to_dicts()
    return row


def judged(run, task, model):
    rows = run.mart("predictions", task=task, model=model).drop_nulls("label")
    return (
        (rows["label"] == "1").to_numpy(),
        (rows["predicted"] == "1").to_numpy(),
        *rows.select("score", "weight").to_numpy().T,
    )


@pytest.mark.parametrize("task", [*DESIGNED, "random"])
def test_the_intervals_hold_the_populations_figures(sampled, task):
    for model in ("codes", "terms"):
        for metric in ("ppv", "sensitivity"):
            row = only_row(sampled, "model_metrics", task=task, model=model, metric=metric, slice="all")
            assert row["ci_low"] < true_figure(model, metric) < row["ci_high"]
    for name, cases in {"all": population(), "site=north": population().filter(site="north")}.items():
        row = only_row(sampled, "prevalence", task=task, slice=name)
        assert row["ci_low"] < cases["truth"].mean() < row["ci_high"]
        assert row["cases_ci_low"] < cases["truth"].sum() < row["cases_ci_high"]
        assert row["cases"] == pytest.approx(row["value"] * cases.height)


def test_every_mart_can_be_recomputed_from_the_weights_in_predictions(sampled):
    where = {"task": "drawn", "model": "words"}
    truth, flagged, score, weight = judged(sampled, **where)
    assert sampled.metric("drawn", "words", "ppv") == pytest.approx(np.average(truth, weights=weight * flagged))
    assert sampled.metric("drawn", "words", "observed_to_expected") == pytest.approx(weight @ truth / (weight @ score))
    ranks = sampled.mart("predictions", **where).drop_nulls("label")["ranking_score"]
    auroc = only_row(sampled, "model_metrics", metric="auroc", slice="all", **where)
    assert auroc["value"] == pytest.approx(metrics.roc_auc_score(truth, ranks, sample_weight=weight))
    assert (auroc["n"], auroc["events"]) == (len(truth), truth.sum())

    cells = sampled.mart("confusion_matrices", slice="all", **where).sort("label", "predicted")
    assert cells["n"].to_list() == metrics.confusion_matrix(truth, flagged).ravel().tolist()
    assert cells["cases"].to_list() == pytest.approx(
        metrics.confusion_matrix(truth, flagged, sample_weight=weight).ravel()
    )

    points = sampled.mart("curve_points", **where).sort("threshold", descending=True)
    false_rate = metrics.roc_curve(truth, ranks, sample_weight=weight, drop_intermediate=False)[0]
    assert points["false_positive_rate"].to_list() == pytest.approx(false_rate[1:])
    bins = sampled.mart("calibration_points", **where)
    assert (bins["event_rate"] * bins["cases"]).sum() == pytest.approx(weight @ truth)
    assert (bins["mean_score"] * bins["cases"]).sum() == pytest.approx(weight @ score)
    benefit = np.average((score >= 0.2) * np.where(truth, 1, -1 / 4), weights=weight)
    assert only_row(sampled, "net_benefit", threshold=0.2, **where)["net_benefit"] == pytest.approx(benefit)
    original = only_row(sampled, "corrected_metrics", labels="original", metric="auroc", **where)
    assert original["value"] == auroc["value"]


@pytest.mark.parametrize(("task", "slice_name"), WITHOUT_POPULATION.items())
def test_labels_that_are_unlike_the_rest_give_no_figure_for_the_population(sampled, task, slice_name):
    reason = only_row(sampled, "task_designs", task=task)["reason"]
    for mart in ("model_metrics", "prevalence"):
        withheld = sampled.mart(mart, task=task).remove(slice=slice_name)
        assert set(withheld["slice"]) == {"all", "site=north", "site=south"}
        assert withheld.select("value", "ci_low", "reason").unique().rows() == [(None, None, reason)]
    truth, flagged, *_ = judged(sampled, task, "codes")
    shown = only_row(sampled, "model_metrics", task=task, model="codes", metric="ppv", slice=slice_name)
    assert shown["value"] == pytest.approx(truth[flagged].mean())
    assert only_row(sampled, "prevalence", task=task, slice=slice_name)["cases"] == truth.sum()
    for mart in ("confusion_matrices", "fold_metrics", "curve_points"):
        assert set(sampled.mart(mart, task=task)["slice"]) == {slice_name}
    assert sampled.mart("net_benefit", task=task).is_empty()
    assert not sampled.mart("mean_metrics")["task_names"].str.contains(task).any()


def test_the_leaderboard_says_whom_its_figures_are_about(sampled):
    boards = {text.split()[0]: text for text in sampled.output.split("\n\n") if "95% interval" in text}
    assert "only for the labelled cases" in boards["case_control"] and " to " in boards["case_control"]
    assert "weighted" in boards["drawn"] and "These" not in boards["random"]


def test_a_task_without_labels_has_a_reason_for_its_prevalence(sampled):
    row = only_row(sampled, "prevalence", task="unlabelled", slice="all")
    assert (row["value"], row["cases"], row["population"]) == (None, None, CASES) and "no label" in row["reason"]


def test_unsure_charts_bound_the_figures_both_ways(sampled):
    bounds = sampled.mart("unsure_bounds")
    assert bounds.select("task", "unsure").unique().rows() == [("drawn", 4)]
    charts = sampled.warehouse("from notemart__task_labels").filter(task="drawn").drop_nulls("read_weight")
    charts = charts.join(population(), on="case_id")
    for model, metric, rows in ((None, "prevalence", charts), ("terms", "ppv", charts.filter("worded"))):
        ways = [np.average(rows["label"].fill_null(way) == "1", weights=rows["read_weight"]) for way in "01"]
        found = bounds.filter(pl.col("model").eq_missing(model), metric=metric)
        assert found.select("low", "high").row(0) == pytest.approx(tuple(ways))
    figures = bounds.join(sampled.mart("model_metrics"), on=["task", "model", "slice", "metric"])
    assert (
        figures.height
        and figures.filter((pl.col("low") < pl.col("ci_low")) | (pl.col("high") > pl.col("ci_high"))).is_empty()
    )


def marts_of(folder, cases, design, classes=("0", "1"), slice_name="all"):
    """A task and a rule, from each case's `label`, `weight` and `stratum`, and perhaps what the rule `predicted`."""
    settings = pl.DataFrame(build_of(folder, "evaluation: {resamples: 200}").to_row())
    cases = pl.DataFrame(cases).with_columns(
        pl.col("stratum").cast(pl.String), task=pl.lit("t"), case_id=pl.int_range(pl.len()).cast(pl.String)
    )
    labels = cases.select(
        "task", "case_id", "label", "weight", "stratum",
        patient_id="case_id", corrected_label="label", read_weight="weight", prior=0.5,
    )  # fmt: skip
    said = pl.col("predicted") if "predicted" in cases else pl.lit("0")
    constants = {
        "model": "rule",
        "class": "1",
        "score_kind": "rule",
        "repeat": 1,
        "fold": 1,
        "threshold": 1,
        "chosen": "",
    }
    scores = cases.select("task", "case_id", predicted=said, score=said.cast(pl.Float64))
    task = {"task": "t", "kind": "binary" if len(classes) == 2 else "multiclass", "labels": [list(classes)]}
    model = {"task": "t", "model": "rule", "learns": False}
    no_reason = pl.lit(None, pl.String)
    reason = no_reason if slice_name == "all" else pl.lit("they are unlike")
    scores = scores.with_columns(**{name: pl.lit(value) for name, value in constants.items()})
    no_accuracy = dict.fromkeys(("model", "class", "metric"), pl.String) | {"value": pl.Float64}
    return Warehouse(
        study_frozen_accuracy=pl.DataFrame(schema=no_accuracy),
        frozen_scores=scores.with_columns(was_in_training=False),
        study=settings,
        checked_study=settings,
        study_tasks=pl.DataFrame(task),
        study_models=pl.DataFrame(model),
        task_models=pl.DataFrame(model).with_columns(skip_reason=no_reason),
        task_designs=cases.select(
            "task", design=pl.lit(design), slice=pl.lit(slice_name), reason=reason, cases=pl.len()
        )[0],
        task_labels=labels,
        pooled_sites=blank("pooled_sites"),
        case_slices=cases.select("case_id", slice=pl.lit("all")),
        scores=scores,
    )


def test_if_every_case_has_a_label_the_count_is_known_and_the_share_has_the_exact_interval(tmp_path):
    cases = {"label": ["a"] * 3 + ["b"] * 37, "weight": 1.0, "stratum": None}
    found = marts_of(tmp_path, cases, "none", "abc")["prevalence"].sort("class")
    assert found.select("cases_ci_low", "cases", "cases_ci_high").rows() == [(3, 3, 3), (37, 37, 37), (0, 0, 0)]
    for row in found.to_dicts():
        expected = stats.binomtest(row["events"], 40).proportion_ci()
        assert (row["ci_low"], row["ci_high"]) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(("unlabelled", "size"), [(0, 1020), (1, 1020), (460, 500)])
def test_weights_give_the_population_only_where_the_study_lacks_it(tmp_path, unlabelled, size):
    weights = [1.0] * 20 + [50.0] * 20 + [None] * unlabelled
    cases = {"label": ["1"] * 20 + ["0"] * 20 + [None] * unlabelled, "weight": weights, "stratum": weights}
    (row,) = marts_of(tmp_path, cases, "weights")["prevalence"].to_dicts()
    assert (row["population"], row["cases"]) == pytest.approx((size, size * 20 / 1020))


def test_a_stratified_sample_with_few_events_has_wide_intervals_and_no_auroc(tmp_path):
    flags = ["1"] * 20 + ["0"] * 20
    cases = {"label": ["1"] * 3 + ["0"] * 37, "predicted": flags, "stratum": flags, "weight": [1.0] * 20 + [50.0] * 20}
    found = {row["metric"]: row for row in marts_of(tmp_path, cases, "strata")["model_metrics"].to_dicts()}
    assert found["ppv"]["value"] == 0.15
    # No miss was seen, but each unflagged chart stands for 50 cases.
    assert found["sensitivity"]["value"] == 1 and found["sensitivity"]["ci_low"] < 0.1
    assert found["auroc"]["reason"] == "too few events: 3 of the 5 needed"


@pytest.mark.parametrize("slice_name", ["all", "sampled"])
def test_a_frozen_model_is_measured_under_the_design_as_any_other(tmp_path, slice_name):
    flags = ["1"] * 20 + ["0"] * 20
    labels = ["1"] * 15 + ["0"] * 24 + ["1"]
    cases = {"label": labels, "predicted": flags, "stratum": flags, "weight": [1.0] * 20 + [45.0] * 20}
    marts = marts_of(tmp_path, cases, "strata", slice_name=slice_name)
    columns = ("slice", "metric", "value", "ci_low", "ci_high", "n", "reason")
    frozen, own = (marts[name].select(columns).sort(columns) for name in ("frozen_metrics", "model_metrics"))
    assert frozen.equals(own)
    found = dict(frozen.filter(metric="sensitivity").select("slice", "value").rows())
    assert found == {"all": None} | {slice_name: 15 / 60}


def test_controls_of_which_none_is_flagged_leave_the_ppv_in_doubt(tmp_path):
    """1 in 50 controls could be flagged and none be drawn. That is 80 false alarms beside 120 true cases."""
    weights = [1.0] * 150 + [26.0] * 150
    cases = {"label": ["1"] * 150 + ["0"] * 150, "predicted": ["1"] * 120 + ["0"] * 180}
    found = marts_of(tmp_path, cases | {"weight": weights, "stratum": weights}, "weights")["model_metrics"]
    assert found.filter(metric="ppv").select("value", pl.col("ci_low") < 120 / 200).row(0) == (1, True)


def test_an_error_of_the_folds_keeps_its_weight_where_the_final_fit_makes_none(tmp_path):
    """One chart in 40 of a stratum of 2,000 is flagged wrongly, and no unread case is."""
    sure = pl.DataFrame({"label": ["1"] * 40, "predicted": "1", "stratum": "high", "read_weight": 1.0})
    low = {"label": ["0"] * 40 + [None] * 1960, "predicted": ["1"] + ["0"] * 1999, "stratum": "low"}
    rows = pl.concat([sure, pl.DataFrame(low | {"read_weight": [50.0] * 40 + [None] * 1960})]).with_row_index("case_id")
    rows = rows.with_columns(
        pl.lit("1").alias("class"),
        score=pl.col("predicted").cast(pl.Float64),
        patient_id="case_id",
        weight="read_weight",
    )
    found = accuracy_limits(rows.with_columns(prior=0.5, learns=True), ["learns"], 400, 0, Cache(tmp_path))
    assert found.filter(metric="ppv")["ci_low"].item() < 0.35 < 40 / 90


def test_a_frozen_model_records_the_weighted_tenths_of_its_scores():
    scores, weights = np.linspace(0, 1, 1000), np.repeat([9.0, 1.0], 500)
    bins = score_bins(scores, np.arange(1000), weights)
    assert bins[-1]["above"] == pytest.approx(0.5, abs=0.002)
    assert [row["share"] for row in bins] == pytest.approx([0.1] * 10, abs=0.003)
    assert bins[0]["effective_size"] == round(5000**2 / (weights @ weights))
