"""The marts that compare models, on synthetic scores of a stratified sample."""

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from benchmarks.simulations._studies import warehouse_of
from benchmarks.simulations.weighted_comparisons import DESIGNS, study_scores


@pytest.fixture(scope="module")
def scores():
    random = np.random.default_rng(0)
    tasks = [study_scores(DESIGNS[1], random).with_columns(task=pl.lit(name)) for name in ("one", "two", "unlike")]
    return pl.concat(tasks).with_columns(
        purpose=pl.lit("phenotype"),
        slice=pl.when(task="unlike").then(pl.lit("labelled")).otherwise(pl.lit("all")),
    )


@pytest.fixture(scope="module")
def marts(scores):
    return warehouse_of(scores)


@pytest.mark.parametrize(
    ("metric", "measure", "column"), [("f1", f1_score, "predicted"), ("auroc", roc_auc_score, "score")]
)
def test_a_difference_is_weighted_and_no_surer_than_the_design_allows(scores, marts, metric, measure, column):
    charts = scores.filter(task="one", repeat=1).drop_nulls("label").cast({"label": int, "predicted": int})
    first, second = (
        measure(own["label"], own[column], sample_weight=own["weight"]) for own in charts.partition_by("model")
    )
    error = marts["design_errors"].filter(task="one", model_b="b", metric=metric)["standard_error"].item()
    rows = marts["model_comparisons"].filter(task="one", metric=metric)
    assert rows["difference"].to_list() == pytest.approx([first - second] * (2 if metric == "f1" else 1))
    assert error > 0.01
    assert (rows["ci_high"] - rows["difference"]).min() > 1.95 * error


def test_a_task_whose_labels_are_unlike_the_rest_says_so_and_is_in_no_mean(marts):
    for mart in ("model_comparisons", "informative_models"):
        assert set(marts[mart].select("task", "slice").rows()) == {
            ("one", "all"),
            ("two", "all"),
            ("unlike", "labelled"),
        }
    mean = marts["mean_comparisons"].filter(metric="f1").row(0, named=True)
    errors = marts["design_errors"].filter(pl.col("task") != "unlike", model_b="b", metric="f1")["standard_error"]
    assert mean["task_names"] == "one, two"
    assert mean["ci_high"] - mean["difference"] > 1.95 * np.hypot(*errors) / 2
