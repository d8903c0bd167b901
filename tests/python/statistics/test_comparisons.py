"""The marts that compare models, built from synthetic scores without dbt."""

import numpy as np
import polars as pl
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score
from statsmodels.stats.multitest import multipletests
from support import build_of

from benchmarks.simulations._studies import Design, draw, warehouse_of
from notemart.core.errors import NotemartError
from notemart.steps.evaluation import out_of_fold_intervals

LARGE = {"patients": 400, "event_patients": 120}


def scores_of(strengths, **settings):
    return draw(Design("task", strengths, **LARGE | settings), 1, np.random.default_rng(0)).scores


def figures(marts, metric="auroc"):
    return dict(marts["repeat_metrics"].filter(repeat=1, metric=metric).select("model", "value").rows())


@pytest.fixture(scope="module")
def four_models():
    return warehouse_of(scores_of((2, 1.6, 1.2, 0), repeats=2), primary_comparison=["c", "b"])


@pytest.mark.parametrize("metric", ["auroc", "auprc", "f1"])
def test_a_difference_is_that_of_the_figures_that_rank_the_models(four_models, metric):
    values = figures(four_models, metric)
    for row in four_models["model_comparisons"].filter(metric=metric).iter_rows(named=True):
        assert row["difference"] == pytest.approx(values[row["model_a"]] - values[row["model_b"]], abs=1e-11)
        assert (row["ci_low"] <= 0 <= row["ci_high"]) == (row["p_value"] >= 0.05)


def test_the_corrected_t_test_and_its_interval(four_models):
    folds = four_models["fold_metrics"].filter(metric="auroc").sort("repeat", "fold")
    gaps = (folds.filter(model="a")["value"] - folds.filter(model="c")["value"]).to_numpy()
    error = np.sqrt(gaps.var(ddof=1) * (1 / 10 + 1 / 4) + gaps.reshape(2, 5).mean(axis=1).var() * 25 / 8)
    found = four_models["model_comparisons"].filter(metric="auroc", model_a="a", model_b="c").row(0, named=True)
    assert found["p_value"] == pytest.approx(2 * stats.t.sf(abs(found["difference"]) / error, 9), rel=1e-6)
    assert (found["ci_low"], found["ci_high"]) == pytest.approx(stats.t.interval(0.95, 9, found["difference"], error))


def test_each_comparison_is_adjusted_within_its_family(four_models):
    rows = four_models["model_comparisons"].filter(metric="auroc").sort("model_a", "model_b")
    assert rows["family"].to_list() == [*["against_best"] * 3, "primary", *["all_pairs"] * 2]
    raw = rows["p_value"].to_list()
    expected = [*multipletests(raw[:3], method="holm")[1], raw[3], *multipletests(raw, method="holm")[1][4:]]
    assert rows["p_adjusted"].to_list() == pytest.approx(expected)


@pytest.mark.parametrize(("pair", "fault"), [("[a]", "two different"), ("[a, a]", "two different"), ("[a, c]", "'c'")])
def test_a_primary_comparison_needs_two_known_models(tmp_path, pair, fault):
    study = "tasks: {outcome: binary}\nmodels: {a: {imported: x}, b: {imported: y}}\n"
    with pytest.raises(NotemartError, match=fault):
        build_of(tmp_path, study + f"evaluation: {{primary_comparison: {pair}}}")


def test_only_models_with_a_signal_beat_guessing(four_models):
    assert sorted(four_models["informative_models"].filter("beats_guessing")["model"]) == ["a", "b", "c"]


def test_a_fixed_score_is_tested_against_chance_as_by_mann_and_whitney():
    scores = scores_of((0.5,)).with_columns(learns=False)
    events, others = (scores.filter(label=label)["score"] for label in "10")
    expected = stats.mannwhitneyu(events, others, alternative="greater").pvalue
    found = warehouse_of(scores)["informative_models"]["p_value"].item()
    assert stats.norm.isf(found) == pytest.approx(stats.norm.isf(expected), rel=0.01)


def test_folds_on_different_scales_give_the_figure_of_the_folds(tmp_path):
    marts = warehouse_of(scores_of((1.5,), scales_differ=True))
    rows = marts["predictions"]
    truth, found = rows["label"] == "1", figures(marts)["a"]
    assert found == pytest.approx(marts["fold_metrics"].filter(metric="auroc")["value"].mean(), abs=0.002)
    assert found > roc_auc_score(truth, rows["score"]) + 0.05
    assert found == pytest.approx(roc_auc_score(truth, rows["ranking_score"]))
    assert figures(marts, "auprc")["a"] == pytest.approx(average_precision_score(truth, rows["ranking_score"]))
    tables = [marts.connection.table(f"notemart__{name}") for name in ("predictions", "sliced_labels", "study_models")]
    interval = pl.DataFrame(out_of_fold_intervals(build_of(tmp_path), *tables)).filter(metric="auroc")
    assert (interval["ci_low"] + interval["ci_high"]).item() / 2 == pytest.approx(found, abs=0.015)


@pytest.mark.parametrize(("scales_differ", "learns"), [(False, True), (True, False)])
def test_scores_on_one_scale_are_ranked_as_they_are(scales_differ, learns):
    rows = warehouse_of(scores_of((1.5,), scales_differ=scales_differ).with_columns(learns=learns))["predictions"]
    assert rows["ranking_score"].equals(rows["score"])


def test_the_mean_over_tasks():
    scores = scores_of((2, 1), tasks=3)
    marts = warehouse_of(scores.remove(pl.col("task").str.ends_with("2"), model="b"))
    tasks = marts["repeat_metrics"].filter(metric="auroc").sort("task")
    first, second = (tasks.filter(model=model)["value"] for model in "ab")
    means = marts["mean_metrics"].filter(metric="auroc").sort("model")
    assert means["tasks"].to_list() == [3, 2]
    assert means["value"].to_list() == pytest.approx([first.mean(), second.mean()])
    assert ((means["ci_low"] < means["value"]) & (means["value"] < means["ci_high"])).all()
    difference = marts["mean_comparisons"].filter(metric="auroc").row(0, named=True)
    assert difference["difference"] == pytest.approx((first[:2] - second).mean())
    assert difference["tasks"] == 2 and difference["ci_low"] > 0


def test_a_mean_is_over_the_tasks_of_one_moment_of_prediction():
    scores = scores_of((2, 1))
    moments = {"w": 0.0, "x": 0.0, "y": 24.0, "z": 24.0}
    marts = warehouse_of(
        pl.concat(scores.with_columns(task=pl.lit(name), predict_at=moments[name]) for name in moments)
    )
    for mart in (marts["mean_metrics"], marts["mean_comparisons"]):
        assert set(mart.select("predict_at", "task_names").rows()) == {(0, "w, x"), (24, "y, z")}


def test_copies_of_a_task_do_not_narrow_the_interval_of_a_mean():
    scores = scores_of((2, 1))
    marts = warehouse_of(pl.concat(scores.with_columns(task=pl.lit(name)) for name in "xyz"))
    of_one, of_all = (marts[name].filter(metric="auroc") for name in ("model_comparisons", "mean_comparisons"))
    assert of_all["ci_low"].item() == pytest.approx(of_one["ci_low"][0])
