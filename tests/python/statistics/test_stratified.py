import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from notemart.statistics.stratified import stratified_estimates, stratified_intervals, stratified_prevalence


def stratum(name, labels, unread=0, predicted="0", prior=0.5, cases_each=1):
    """`labels` has a character for each patient that was read: 0, 1, or ? for unsure."""
    read = [None if label == "?" else label for label in labels for _ in range(cases_each)]
    total = len(read) + unread
    return pl.DataFrame(
        {
            "case_id": [f"{name} {predicted} {number}" for number in range(total)],
            "patient_id": [f"{name} {predicted} {number // cases_each}" for number in range(total)],
            "label": read + [None] * unread,
            "read_weight": [total / max(1, len(read))] * len(read) + [None] * unread,
            "weight": [label and total / (len(read) - read.count(None)) for label in read] + [None] * unread,
        },
        schema_overrides={"label": pl.String, "read_weight": pl.Float64, "weight": pl.Float64},
    ).with_columns(
        pl.lit("1").alias("class"),
        stratum=pl.lit(name),
        prior=prior,
        predicted=pl.lit(predicted),
        score=float(predicted),
    )


def limits(charts, metric):
    return stratified_intervals(charts, 4000, 0).filter(metric=metric).select("ci_low", "ci_high").row(0)


def prevalence(charts):
    return stratified_prevalence(charts, ["1"], 4000, 0).row(0, named=True)


FLAGGED = stratum("flagged", "1" * 30 + "0" * 10, unread=160, predicted="1")
REST = stratum("rest", "0" * 50, unread=1950)


def test_ppv_in_one_stratum_has_jeffreys_interval():
    expected = stats.beta.ppf([0.025, 0.975], 30.5, 10.5)
    assert limits(pl.concat([FLAGGED, REST]), "ppv") == pytest.approx(expected, abs=0.01)


def test_a_stratum_without_a_case_may_still_hold_some():
    charts = pl.concat([FLAGGED, REST])
    low, high = limits(charts, "sensitivity")
    missed = 2000 * stats.beta.ppf(0.975, 0.5, 50.5)
    assert (low, high) == pytest.approx((150 / (150 + missed), 1), abs=0.04)
    assert prevalence(charts)["ci_high"] > (150 + missed / 2) / 2200


def test_a_small_prior_counts_only_until_a_miss_is_found():
    def most_cases(likely_misses, prior):
        strata = [FLAGGED, stratum("likely", likely_misses), stratum("rest", "0" * 50, unread=1950, prior=prior)]
        return prevalence(pl.concat(strata))["ci_high"]

    assert most_cases("0" * 20, prior=0.1) < most_cases("0" * 20, prior=0.5) - 0.02
    assert most_cases("1" + "0" * 19, prior=0.1) == pytest.approx(most_cases("1" + "0" * 19, prior=0.5), abs=0.005)


def test_the_one_miss_that_was_found_may_be_the_only_one():
    likely = stratum("likely", "1" + "0" * 49, unread=150)
    assert limits(pl.concat([FLAGGED, likely, REST]), "sensitivity")[1] > 150 / 151


def test_reading_every_chart_settles_prevalence_but_not_accuracy():
    charts = pl.concat([stratum("flagged", "1" * 20, predicted="1"), stratum("rest", "0" * 80)])
    assert set(prevalence(charts).values()) == {"1", 0.2}
    assert limits(charts, "ppv") == pytest.approx((stats.beta.ppf(0.025, 20.5, 0.5), 1), abs=0.015)


def test_flags_that_the_sample_missed_widen_the_ppv():
    unseen_flags = stratum("rest", "", unread=60, predicted="1")
    assert limits(pl.concat([FLAGGED, REST, unseen_flags]), "ppv")[0] < 0.54


def test_many_small_strata_do_not_add_up_to_false_positives():
    small = [stratum(f"small {number}", "1" * 5, unread=10, predicted="1") for number in range(10)]
    charts = pl.concat([*small, stratum("one error", "11110", unread=10, predicted="1"), REST])
    assert limits(charts, "ppv")[1] == pytest.approx(stats.beta.ppf(0.975, 59.5, 1.5), abs=0.005)


def test_a_patients_charts_count_as_one():
    repeated = stratum("flagged", "1" * 30 + "0" * 10, unread=800, predicted="1", cases_each=5)
    assert limits(pl.concat([repeated, REST]), "ppv") == pytest.approx(limits(FLAGGED, "ppv"), abs=0.015)


def test_unsure_charts_are_left_out_and_bound_the_estimate():
    charts = pl.concat([stratum("flagged", "111111" + "00" + "??", 90, "1"), stratum("rest", "0" * 9 + "?", 90)])
    found = stratified_estimates(charts).select("metric", "value", "unsure_low", "unsure_high")
    assert found.filter(metric="ppv").row(0)[1:] == pytest.approx((0.75, 0.6, 0.8))
    assert found.filter(metric="sensitivity").row(0)[1:] == pytest.approx((1, 6 / 7, 1))
    share = prevalence(charts)
    assert (share["value"], share["unsure_low"], share["unsure_high"]) == pytest.approx((0.375, 0.3, 0.45))


def test_without_a_label_there_is_no_figure():
    charts = stratum("rest", "??", unread=5)
    assert stratified_intervals(charts, 400, 0).is_empty()
    assert stratified_prevalence(charts, ["1"], 400, 0).is_empty()


def test_estimates_of_several_classes_equal_scikit_learns():
    random, classes = np.random.default_rng(0), ["a", "b", "c"]
    label, predicted = random.choice(classes, (2, 60))
    weight = np.repeat([2.0, 30.0], 30)
    cases = pl.DataFrame({"label": label, "predicted": predicted, "read_weight": weight}).with_row_index("case_id")
    cases = cases.with_columns(patient_id="case_id", stratum="read_weight", weight="read_weight", prior=0.5)
    charts = cases.join(pl.DataFrame({"class": classes}), how="cross").with_columns(score=random.random(180))
    found = stratified_estimates(charts).join(
        stratified_intervals(charts, 400, 0), ["class", "metric"], nulls_equal=True
    )
    expected = metrics.f1_score(label, predicted, average="macro", sample_weight=weight)
    assert found.filter(metric="f1_macro")["value"].item() == pytest.approx(expected)
    assert found.select((pl.col("ci_low") < pl.col("ci_high")).all()).item()
    assert stratified_prevalence(cases, classes, 400, 0)["value"].sum() == pytest.approx(1)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.text("01?", min_size=1, max_size=8), st.text("01?", max_size=8), st.integers(0, 300), st.integers(1, 3))
def test_an_interval_holds_its_estimate_and_bounds(flagged, rest, unread, cases_each):
    charts = pl.concat([stratum("a", flagged, unread, "1"), stratum("b", "0" + rest, unread, "0", 0.1, cases_each)])
    figures = stratified_estimates(charts).join(stratified_intervals(charts, 400, 0), ["class", "metric"])
    order = ["ci_low", "unsure_low", "value", "unsure_high", "ci_high"]
    for table in (figures.drop_nulls("value"), stratified_prevalence(charts, ["1"], 400, 0)):
        assert (np.diff(table.select(order).to_numpy(), axis=1) > -1e-12).all()
