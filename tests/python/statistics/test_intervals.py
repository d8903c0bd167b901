import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks.simulations.intervals import binary, continuous, three_classes
from notemart.core.cache import Cache
from notemart.statistics.intervals import metric_intervals, sample_intervals, sample_metrics
from notemart.statistics.limits import proportion_intervals


def limits(sample, weights=None, resamples=200):
    weights = np.ones(len(sample["label"])) if weights is None else weights
    found = sample_intervals(sample, weights, resamples, 0)
    return {(name, metric): (low, high) for name, metric, low, high in zip(*found.values(), strict=True)}


def sample_of(label, predicted, scores, classes=("1",)):
    arrays = {"classes": np.array(classes, str), "label": np.array(label), "predicted": np.array(predicted)}
    return arrays | {"patient": np.arange(len(label)), "scores": np.array([scores], float)}


def of_patients(hits, trials):
    return proportion_intervals(pl.DataFrame({"field": "f", "hits": hits, "trials": trials}), ["field"]).row(0)[1:]


@given(st.integers(0, 60), st.integers(0, 60))
def test_independent_values_get_the_exact_binomial_interval(right, wrong):
    if right + wrong:
        expected = stats.binomtest(right, right + wrong).proportion_ci()
        assert of_patients([1] * right + [0] * wrong, 1) == pytest.approx(tuple(expected), abs=1e-9)


def test_an_r2_that_a_handful_of_cases_cannot_bound_has_no_interval(tmp_path):
    ids = list("abcde")
    cases = pl.DataFrame({"case_id": ids, "patient_id": ids, "label": ["20.0", "20.1", "20.2", "150.0", "300.0"]})
    no_class = dict.fromkeys(("class", "predicted"), pl.lit(None, pl.String))
    found = metric_intervals(cases.with_columns(task=1, score=100.0, **no_class), ["task"], 200, 0, Cache(tmp_path))
    assert found.filter(metric="r2").select("ci_low", "ci_high").row(0) == (None, None)
    assert found.remove(metric="r2")["ci_high"].is_finite().to_list() == [True, True]


def test_a_patients_repeated_values_count_once():
    assert of_patients([5] * 18 + [0] * 2, 5) == pytest.approx(of_patients([1] * 18 + [0] * 2, 1))


def test_a_ppv_is_close_to_the_exact_binomial_interval():
    sample = sample_of(["1"] * 40 + ["0"] * 160, ["1"] * 50 + ["0"] * 150, [1] * 50 + [0] * 150)
    expected = stats.binomtest(40, 50).proportion_ci()
    assert limits(sample, resamples=2000)["1", "ppv"] == pytest.approx(tuple(expected), abs=0.005)


def test_a_perfect_model_has_an_interval():
    label = ["1"] * 23 + ["0"] * 100
    found = limits(sample_of(label, label, np.linspace(1, 0, 123)))
    assert found["1", "ppv"] == pytest.approx((0.025 ** (1 / 23), 1))
    assert found["1", "auroc"] == pytest.approx((0.925, 1), abs=0.005)


def test_a_constant_score_ranks_exactly_as_chance_does():
    assert limits(sample_of(["1", "0"] * 20, ["0"] * 40, [0.3] * 40))["1", "auroc"] == pytest.approx((0.5, 0.5))


def test_exact_predictions_have_no_error():
    found = limits(sample_of([1.0, 2.0, 4.0], [""] * 3, [1, 2, 4], classes=()))
    assert found == {("", "mae"): (0, 0), ("", "rmse"): (0, 0), ("", "r2"): (1, 1)}


DRAWS = [
    lambda random, patients: binary(random, patients, rate=0.2, auroc=0.9),
    lambda random, patients: binary(random, patients, rate=0.8, auroc=0.9, cases=3, is_rule=True),
    lambda random, patients: three_classes(random, patients, cases=2),
    lambda random, patients: continuous(random, patients, is_skewed=True),
]


@pytest.mark.filterwarnings("error")
@given(st.sampled_from(DRAWS), st.integers(1, 40), st.integers(0, 100))
def test_a_defined_metric_lies_in_its_interval_whatever_the_scale_of_the_weights(draw, patients, seed):
    random = np.random.default_rng(seed)
    sample = draw(random, patients)
    weights = random.integers(1, 4, len(sample["label"])).astype(float)
    found, rescaled = limits(sample, weights), limits(sample, 8 * weights)
    with np.errstate(divide="ignore", invalid="ignore"):
        values = dict(sample_metrics(sample, weights[:, None]))
    for name, (value,) in values.items():
        if np.isfinite(value):
            low, high = found[name]
            assert low - 1e-9 <= value <= high + 1e-9
            assert rescaled[name] == pytest.approx(found[name])
