import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from notemart.statistics.drift import drift, score_bins

SCORES = st.lists(st.sampled_from([0.0, 1.0]) | st.floats(-5, 5), min_size=1, max_size=40).map(np.array)


def compared(then, now, patient=None):
    patient = np.arange(len(now)) if patient is None else patient
    return drift(now, patient, score_bins(then, np.arange(len(then))), len(then), seed=0)


@pytest.mark.filterwarnings("error")
@given(SCORES, SCORES)
def test_any_batch_gets_a_verdict_and_the_same_scores_are_stable(then, now):
    found = compared(then, now)
    assert found.stability_index >= 0 and 0 < found.p_value <= 1
    assert compared(then, then) == (0, 1, "stable")


@pytest.mark.parametrize(("shift", "verdict"), [(0.1, "stable"), (0.4, "shifting"), (0.8, "shifted")])
def test_a_large_batch_is_judged_by_the_size_of_its_shift(shift, verdict):
    then, now = np.random.default_rng(0).normal(size=(2, 20_000))
    found = compared(then, now + shift)
    assert found.verdict == verdict and found.p_value < 0.01
    # The index of two normal distributions is the square of their distance, of which ten bins keep nearly all.
    assert found.stability_index == pytest.approx(shift**2, rel=0.1, abs=0.005)


def test_many_cases_of_one_patient_are_no_shift():
    then, now = np.linspace(0, 1, 500), np.full(40, 0.75)
    assert compared(then, now).verdict == "shifted"
    assert compared(then, now, patient=np.zeros(40, int)).verdict == "stable"


def test_a_rule_that_flagged_nearly_everyone_can_drift():
    assert compared(1.0 * (np.arange(400) >= 20), 1.0 * (np.arange(100) >= 50)).verdict == "shifted"


def test_bins_without_a_size_take_it_from_the_training_cases():
    then, now = np.random.default_rng(0).normal(size=(2, 200))
    bins = [{key: row[key] for key in ("above", "up_to", "share")} for row in score_bins(then, np.arange(200))]
    assert drift(now + 1, np.arange(200), bins, 200, seed=0) == compared(then, now + 1)
