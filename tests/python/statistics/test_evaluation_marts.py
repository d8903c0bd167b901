import numpy as np
import polars as pl
import pytest
from scipy import stats
from sklearn import metrics

from notemart.core.cache import Cache
from notemart.statistics.intervals import metric_intervals


def scored(demo, model):
    rows = demo.mart("predictions", task="long_stay", model=model).drop_nulls("label")
    return (rows["label"] == "1").to_numpy(), rows["score"].to_numpy(), (rows["predicted"] == "1").to_numpy()


def test_metrics_can_be_recomputed_from_predictions(demo):
    truth, score, flagged = scored(demo, "tfidf")
    assert demo.metric("long_stay", "tfidf", "auroc") == pytest.approx(metrics.roc_auc_score(truth, score), abs=1e-9)
    assert demo.metric("long_stay", "tfidf", "ppv") == pytest.approx(truth[flagged].mean(), abs=1e-9)
    counts = demo.mart("confusion_matrices", task="long_stay", model="tfidf", slice="all").sort("label", "predicted")
    assert counts["n"].to_list() == metrics.confusion_matrix(truth, flagged).ravel().tolist()


def test_every_figure_has_an_interval_or_a_reason(demo):
    rows = demo.mart("model_metrics")
    assert set(rows["slice"]) == {"all", "site=north", "site=south"}
    assert (rows["value"].is_null() == rows["reason"].is_not_null()).all()
    assert (rows["value"].is_null() == rows["ci_low"].is_null()).all()


def test_the_interval_matches_scipys_bootstrap(demo):
    truth, score, _ = scored(demo, "baseline")
    expected = stats.bootstrap(
        (truth, score),
        metrics.roc_auc_score,
        paired=True,
        vectorized=False,
        n_resamples=600,
        method="percentile",
        rng=0,
    ).confidence_interval
    found = demo.mart("model_metrics", task="long_stay", model="baseline", metric="auroc", slice="all")
    assert found.select("ci_low", "ci_high").row(0) == pytest.approx(tuple(expected), abs=0.012)


def test_copies_of_a_patients_case_do_not_narrow_the_interval(tmp_path):
    random = np.random.default_rng(0)
    once = pl.DataFrame({"label": random.choice(["0", "1"], 60), "score": random.random(60)}).select(
        pl.all(), patient_id=pl.int_range(60).cast(pl.String), predicted=pl.lit("1"), task=pl.lit("t")
    )

    def interval(rows):
        rows = rows.with_row_index("case_id").with_columns(pl.lit("1").alias("class"))
        return metric_intervals(rows, ["task"], 1000, 0, Cache(tmp_path)).filter(metric="auroc").row(0)[-2:]

    assert interval(pl.concat([once] * 9)) == pytest.approx(interval(once), abs=0.002)


def test_curves_calibration_and_net_benefit(demo):
    truth, score, _ = scored(demo, "expert")
    where = {"task": "long_stay", "model": "expert"}
    points = demo.mart("curve_points", **where).sort("threshold", descending=True)
    false_rate, true_rate, _ = metrics.roc_curve(truth, score, drop_intermediate=False)
    assert points["false_positive_rate"].to_list() == pytest.approx(false_rate[1:])
    assert points["sensitivity"].to_list() == pytest.approx(true_rate[1:])
    top = demo.mart("calibration_points", bin=10, **where)
    assert top["event_rate"].item() == pytest.approx(truth[np.argsort(-score)[: top["n"].item()]].mean())
    treated = score >= 0.2
    benefit = ((treated & truth).sum() - (treated & ~truth).sum() / 4) / len(truth)
    assert demo.mart("net_benefit", threshold=0.2, **where)["net_benefit"].item() == pytest.approx(benefit)


def test_the_primary_comparison_is_the_gap_between_two_figures_and_is_not_adjusted(demo):
    found = demo.mart("model_comparisons", task="long_stay", metric="auroc", model_a="baseline", model_b="tfidf")
    baseline, tfidf = (demo.metric("long_stay", model, "auroc") for model in ("baseline", "tfidf"))
    assert found["difference"].item() == pytest.approx(baseline - tfidf, abs=1e-9)
    assert found["ci_high"].item() < 0 and found["p_adjusted"].item() == found["p_value"].item()


def test_an_imported_score_is_compared_on_the_cases_that_have_it(demo):
    rows = demo.mart("predictions", task="long_stay").drop_nulls("label")
    have_it = rows.filter(model="calculator")["case_id"]
    found = demo.mart("model_comparisons", metric="auroc", model_a="calculator", model_b="tfidf")
    assert found["n"].item() == len(have_it) < rows["case_id"].n_unique()
