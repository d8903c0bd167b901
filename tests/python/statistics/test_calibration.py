import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from notemart.statistics.calibration import calibration_metrics
from notemart.statistics.logistic import recalibration

SLOPE, INTERCEPT, RATIO = "calibration_slope", "calibration_intercept", "observed_to_expected"
CASES = st.lists(st.tuples(st.sampled_from([0.0, 1e-10, 0.5, 1.0]) | st.floats(1e-10, 1), st.booleans()), min_size=1)


def measured(scores, events, patients=None, weights=1.0):
    cases = pl.DataFrame(
        {"score": np.array(scores, float), "label": np.array(events, int).astype(str), "weight": weights}
    )
    cases = cases.with_row_index("case_id").with_columns(
        pl.lit("1").alias("class"), patient_id="case_id" if patients is None else pl.Series(patients)
    )
    return {row["metric"]: row for row in calibration_metrics(cases, []).to_dicts()}


def ends(row):
    return row["ci_low"], row["ci_high"]


def overconfident(count, seed=0):
    random = np.random.default_rng(seed)
    logits = random.normal(-1, 1.5, count)
    return logits, (random.random(count) < special.expit(0.7 * logits - 0.5)).astype(float)


def by_statsmodels(logits, events, **covariance):
    line = sm.GLM(events, sm.add_constant(logits), sm.families.Binomial()).fit(**covariance)
    shift = sm.GLM(events, np.ones(len(events)), sm.families.Binomial(), offset=logits).fit(**covariance)
    return line, shift


@given(st.integers(0, 1000))
def test_the_estimates_are_those_of_statsmodels(seed):
    logits, events = overconfident(200, seed)
    found, (line, shift) = measured(special.expit(logits), events), by_statsmodels(logits, events)
    assert found[SLOPE]["value"] == pytest.approx(line.params[1], abs=1e-6)
    assert found[INTERCEPT]["value"] == pytest.approx(shift.params[0], abs=1e-6)
    assert found[RATIO]["value"] == pytest.approx(events.sum() / special.expit(logits).sum())
    assert recalibration(logits, events) == pytest.approx(tuple(line.params), abs=1e-6)


def test_with_many_patients_the_intervals_are_the_cluster_robust_ones():
    logits, events = (np.repeat(column, 3) for column in overconfident(3000))
    patients = np.arange(9000) // 3
    found = measured(special.expit(logits), events, patients)
    line, shift = by_statsmodels(logits, events, cov_type="cluster", cov_kwds={"groups": patients})
    assert ends(found[SLOPE]) == pytest.approx(tuple(line.conf_int()[1]), abs=0.003)
    assert ends(found[INTERCEPT]) == pytest.approx(tuple(shift.conf_int()[0]), abs=0.003)


def test_copies_of_a_patients_case_do_not_narrow_the_intervals():
    logits, events = overconfident(300)
    once = measured(special.expit(logits), events)
    copied = measured(np.tile(special.expit(logits), 9), np.tile(events, 9), np.tile(np.arange(300), 9))
    for metric, row in once.items():
        assert ends(copied[metric]) == pytest.approx(ends(row), abs=0.02)


@pytest.mark.parametrize(
    ("scores", "reasons"),
    [
        ([0.3] * 4, {SLOPE: "every score is the same"}),
        ([0.1, 0.4, 0.4, 0.9], {SLOPE: "separate"}),
        ([0.9, 0.8, 0.2, 0.1], {SLOPE: "separate"}),
        ([0, 0, 0, 0], {SLOPE: "the same", INTERCEPT: "0 or 1", RATIO: "is 0"}),
        ([0, 0.7, 0.2, 1], {}),
    ],
)
def test_an_undefined_figure_has_a_reason(scores, reasons):
    found = {metric: row["reason"] for metric, row in measured(scores, [0, 0, 1, 1]).items() if row["value"] is None}
    assert found.keys() == reasons.keys()
    assert all(words in found[metric] for metric, words in reasons.items())


@given(CASES, st.integers(1, 4))
def test_any_probabilities_give_a_figure_within_its_interval_or_a_reason(cases, cases_each):
    for row in measured(*zip(*cases, strict=True), np.arange(len(cases)) // cases_each).values():
        assert row["reason"] or -np.inf < row["ci_low"] <= row["value"] <= row["ci_high"] < np.inf


@given(CASES)
def test_any_cases_can_be_recalibrated(cases):
    assert np.isfinite(recalibration(*np.array(cases, float).T)).all()


def test_the_mart_can_be_recomputed_from_predictions(demo):
    where = {"task": "long_stay", "model": "calculator"}
    rows = demo.mart("predictions", **where).drop_nulls("label")
    for metric, expected in measured(rows["score"], rows["label"] == "1", rows["patient_id"]).items():
        found = demo.mart("model_metrics", metric=metric, slice="all", **where).row(0, named=True)
        assert (found["value"], *ends(found)) == pytest.approx((expected["value"], *ends(expected)), abs=1e-6)
        assert found["n"] == rows.height
    of_rules = demo.mart("model_metrics", model="icd_rule", metric=SLOPE)
    assert set(of_rules["reason"]) == {"the scores are not probabilities"}


@given(st.integers(0, 1000))
def test_a_weight_counts_as_so_many_copies_in_the_estimates_and_as_fewer_in_the_intervals(seed):
    logits, events = overconfident(200, seed)
    weights = np.random.default_rng(seed).integers(1, 20, 200)
    found = measured(special.expit(logits), events, weights=weights / 7)
    for metric, copied in measured(special.expit(logits).repeat(weights), events.repeat(weights)).items():
        assert found[metric]["value"] == pytest.approx(copied["value"], abs=1e-6)
        assert found[metric]["ci_low"] < copied["ci_low"] < copied["ci_high"] < found[metric]["ci_high"]
