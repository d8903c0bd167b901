from unittest import mock

import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn import metrics
from statsmodels.stats.multitest import multipletests

from notemart.statistics.intervals import sample_metrics

SCORES = st.sampled_from([0.0, 0.25, 0.5, 1.0]) | st.floats(0, 1) | st.sampled_from([None, float("nan")])
WEIGHTS = st.sampled_from([1.0, 1 / 3, 40.0]) | st.floats(0.001, 10_000)
NO_WEIGHTS = st.sampled_from([None, float("nan"), float("inf"), 0.0, -2.0])
COLUMNS = {"class": pl.String, "label": pl.String, "score": pl.Float64, "predicted": pl.String}


def run(sql, rows):
    with duckdb.connect() as connection:
        return connection.register("given", rows).sql(sql).pl()


def measured(macro_sql, rows, kind="probability", weights=None):
    frame = pl.DataFrame(rows, COLUMNS, orient="row").with_columns(task=pl.lit("t"), score_kind=pl.lit(kind))
    if weights is None:
        found = run(macro_sql["metrics"], frame)
    else:
        found = run(macro_sql["weighted_metrics"], frame.with_columns(weight=pl.Series(weights, dtype=pl.Float64)))
    assert (found["value"].is_null() == found["reason"].is_not_null()).all()
    return {(name, metric): value for name, metric, value in found.select("class", "metric", "value").rows()}


def class_reference(truth, flagged, score, weights=None):
    def defined(condition, metric, *columns):
        return metric(*columns, sample_weight=weights) if condition else None

    def at_95(truth, score, sample_weight):
        false_rate, true_rate, _ = metrics.roc_curve(truth, score, sample_weight=sample_weight, drop_intermediate=False)
        return true_rate[false_rate <= 0.05 + 1e-14].max()

    both = 0 < truth.sum() < len(truth)
    return {
        "auroc": defined(both, metrics.roc_auc_score, truth, score),
        "auprc": defined(both, metrics.average_precision_score, truth, score),
        "sensitivity_at_95_specificity": defined(both, at_95, truth, score),
        "ppv": defined(truth.any() and flagged.any(), metrics.precision_score, truth, flagged),
        "npv": defined(not truth.all() and not flagged.all(), metrics.precision_score, ~truth, ~flagged),
        "sensitivity": defined(truth.any(), metrics.recall_score, truth, flagged),
        "specificity": defined(not truth.all(), metrics.recall_score, ~truth, ~flagged),
        "f1": defined(truth.any(), metrics.f1_score, truth, flagged),
        "brier": metrics.brier_score_loss(truth, score, pos_label=True, sample_weight=weights),
    }


def overall_reference(label, predicted, weights=None):
    return {
        "accuracy": metrics.accuracy_score(label, predicted, sample_weight=weights),
        "f1_macro": metrics.f1_score(label, predicted, average="macro", sample_weight=weights),
        "f1_weighted": metrics.f1_score(label, predicted, average="weighted", sample_weight=weights),
    }


@given(st.lists(st.tuples(st.booleans(), st.booleans(), SCORES, WEIGHTS | NO_WEIGHTS), max_size=60), st.booleans())
@example([(True, True, 0.5, 1), (True, False, 0.5, 1)], False)
@example([(False, False, 0.5, 1), (False, False, 0.1, 1)], False)
@example([(True, True, float("nan"), 1), (True, False, 0.1, 1), (False, True, 0.9, 1)], False)
@example([(False, True, 0.9, 1 / 3), (True, True, 0.5, 7), *[(False, False, 0.1, 1 / 3)] * 19], True)
def test_binary_metrics_equal_scikit_learn(macro_sql, cases, is_weighted):
    rows = [("1", str(int(truth)), score, str(int(flagged))) for truth, flagged, score, _ in cases]
    found = measured(macro_sql, rows, weights=[case[3] for case in cases] if is_weighted else None)
    truth, flagged, score, weights = np.array(cases, float).reshape(-1, 4).T
    if not is_weighted:
        weights = np.ones(len(cases))
    counts = np.isfinite(score) & np.isfinite(weights) & (weights > 0)
    expected = {}
    if counts.any():
        truth, flagged, score, weights = truth[counts] == 1, flagged[counts] == 1, score[counts], weights[counts]
        expected = class_reference(truth, flagged, score, weights) | overall_reference(truth, flagged, weights)
    assert found == pytest.approx({("1", metric): value for metric, value in expected.items()}, abs=1e-9)


@given(st.integers(0, 10_000), st.integers(1, 50), st.booleans())
def test_multiclass_metrics_equal_scikit_learn(macro_sql, seed, count, is_weighted):
    random, classes = np.random.default_rng(seed), np.array(["a", "b", "c"])
    label, scores = random.choice(classes, count), random.dirichlet([1, 1, 1], count).round(1)
    predicted = classes[scores.argmax(axis=1)]
    weights = random.lognormal(0, 2, count) if is_weighted else None
    rows = [
        (str(c), str(label[n]), scores[n, k], str(predicted[n])) for n in range(count) for k, c in enumerate(classes)
    ]
    expected = {(None, metric): value for metric, value in overall_reference(label, predicted, weights).items()}
    for k, name in enumerate(classes.tolist()):
        reference = class_reference(label == name, predicted == name, scores[:, k], weights)
        expected |= {(name, metric): value for metric, value in reference.items()}
    found = measured(macro_sql, rows, weights=weights.repeat(3) if is_weighted else None)
    assert found == pytest.approx(expected, abs=1e-9)


@given(st.lists(st.tuples(st.integers(-9, 9), st.floats(-20, 20), WEIGHTS), min_size=1, max_size=40), st.booleans())
def test_regression_metrics_equal_scikit_learn(macro_sql, cases, is_weighted):
    truth, score, weights = zip(*cases, strict=True)
    weights = weights if is_weighted else None
    expected = {
        (None, "mae"): metrics.mean_absolute_error(truth, score, sample_weight=weights),
        (None, "rmse"): metrics.root_mean_squared_error(truth, score, sample_weight=weights),
        (None, "r2"): metrics.r2_score(truth, score, sample_weight=weights) if len(set(truth)) > 1 else None,
    }
    found = measured(macro_sql, [(None, str(t), s, str(s)) for t, s, _ in cases], "value", weights)
    scale = max(1, abs(expected[None, "r2"] or 0))  # uneven weights can give an R² of minus millions
    assert found == pytest.approx(expected, abs=1e-9 * scale)


def test_a_weight_is_any_expression_and_the_order_of_the_rows_changes_no_digit(macro_sql):
    random = np.random.default_rng(0)
    rows = pl.DataFrame(
        {"truth": random.random(999) < 0.3, "score": random.integers(4, size=999), "probability": random.random(999)}
    )
    query = f"select {macro_sql['weighted_ppv']}, ({macro_sql['weighted_auroc']}) from given"
    weights = 1 / rows["probability"]
    expected = (
        metrics.precision_score(rows["truth"], rows["score"] > 1, sample_weight=weights),
        metrics.roc_auc_score(rows["truth"], rows["score"], sample_weight=weights),
    )
    assert run(query, rows).row(0) == run(query, rows.reverse()).row(0) == pytest.approx(expected)


def test_margins_have_no_brier_score(macro_sql):
    found = measured(macro_sql, [("1", "1", 2.0, "1"), ("1", "0", -1.0, "0")], "margin")
    assert (found["1", "brier"], found["1", "auroc"]) == (None, 1)


def test_auroc_macro_works_on_any_table(macro_sql):
    rows = pl.DataFrame({"truth": [True, False, True, False, None], "score": [3, 3, 2, 1, 9]})
    assert run(macro_sql["auroc"], rows).item() == 0.625


@given(st.lists(st.sampled_from([0.01, 0.2]) | st.floats(0, 1), min_size=1, max_size=12))
def test_holm_equals_statsmodels(macro_sql, p_values):
    rows = pl.DataFrame({"task": "t", "p_value": [*p_values, None]}).with_row_index()
    found = run(macro_sql["holm"], rows).sort("index")["p_adjusted"].to_list()
    with mock.patch("gc.collect"):  # statsmodels calls it each time, which takes seconds late in a run
        expected = multipletests(p_values, method="holm")[1]
    assert found == pytest.approx([*expected, None], abs=1e-12)


@given(st.integers(0, 10_000))
def test_a_resample_equals_scikit_learn_on_repeated_cases(seed):
    random = np.random.default_rng(seed)
    truth, flagged, score = random.random(80) < 0.4, random.random(80) < 0.5, random.random(80).round(1)
    weights = random.integers(0, 4, 80)
    sample = {
        "classes": np.array(["1"]),
        "label": truth.astype(int).astype(str),
        "predicted": flagged.astype(int).astype(str),
        "scores": score[None],
    }
    found = {metric: values.item() for (_, metric), values in sample_metrics(sample, weights[:, None].astype(float))}
    truth, flagged, score = (column.repeat(weights) for column in (truth, flagged, score))
    assert found == pytest.approx(class_reference(truth, flagged, score) | overall_reference(truth, flagged))
