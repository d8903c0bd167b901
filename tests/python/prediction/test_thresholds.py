import json

import numpy as np
import pytest
from cohorts import planted, scores_of
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from notemart.prediction.settings import Threshold
from notemart.prediction.thresholds import tuned_threshold
from notemart.statistics.sampling import Sampling

TARGETS = st.sampled_from(["ppv", "sensitivity", "specificity"])


def drawn(seed, count=200):
    random = np.random.default_rng(seed)
    labels = (np.arange(count) % 3 == 0) * 1.0
    return (2.5 * labels + random.normal(size=count)).round(1), labels, np.arange(count)


@given(st.integers(0, 1000))
def test_the_tuned_threshold_gives_the_best_f1(seed):
    random = np.random.default_rng(seed)
    labels, scores = np.arange(40) % 3 == 0, random.random(40).round(1)
    threshold = tuned_threshold(Threshold(best="f1"), scores, labels * 1.0, np.arange(40)).at
    best = max(metrics.f1_score(labels, scores >= level) for level in set(scores))
    assert metrics.f1_score(labels, scores >= threshold) == pytest.approx(best)


@given(st.integers(0, 1000), TARGETS)
def test_a_target_is_met_by_an_exact_binomial_test(seed, metric):
    scores, labels, patients = drawn(seed)
    flagged = scores >= tuned_threshold(Threshold(**{metric: 0.7}), scores, labels, patients).at
    is_event = labels == 1
    right = {"ppv": is_event[flagged], "sensitivity": flagged[is_event], "specificity": ~flagged[~is_event]}[metric]
    assert stats.binomtest(right.sum(), len(right), 0.7, alternative="greater").pvalue <= 0.05


@given(st.integers(0, 1000), TARGETS)
def test_copies_of_a_patients_case_are_no_more_evidence(seed, metric):
    aim, once = Threshold(**{metric: 0.9}), drawn(seed)
    assert tuned_threshold(aim, *(np.tile(column, 4) for column in once)) == tuned_threshold(aim, *once)


@given(st.integers(0, 1000), TARGETS)
def test_what_is_said_to_be_reachable_is_the_highest_target_that_is_met(seed, metric):
    def reachable(target):
        return tuned_threshold(Threshold(**{metric: target}), *drawn(seed)).reachable

    highest = reachable(1)
    assert reachable(highest) is None
    assert reachable(highest + 0.01) == highest


def in_strata(weights, strata=1, priors=0.5):
    return Sampling(*np.broadcast_arrays(weights * 1.0, strata, priors))


@given(st.integers(0, 1000), st.sampled_from(["f1", "youden"]))
def test_a_weight_counts_as_so_many_copies_and_none_as_no_case(seed, best):
    scores, labels, patients = drawn(seed)
    weights, aim = np.random.default_rng(seed).integers(4, size=200) ** 3, Threshold(best=best)
    copies = (column.repeat(weights) for column in (scores, labels, patients))
    assert tuned_threshold(aim, scores, labels, patients, sampling=in_strata(weights)) == tuned_threshold(aim, *copies)


@given(st.integers(0, 1000), TARGETS)
def test_the_weighted_bound_is_clopper_and_pearsons_where_weights_hardly_differ(seed, metric):
    aim, sampling = Threshold(**{metric: 0.8}), in_strata(30 + np.arange(200) * 1e-7)
    assert tuned_threshold(aim, *drawn(seed), sampling=sampling) == tuned_threshold(aim, *drawn(seed))


def test_a_thin_stratum_hides_misses_and_no_more_false_positives_than_it_has_flagged_cases():
    labels = (np.arange(200) < 100) * 1.0
    sampling = in_strata(np.where(labels, 2, 40), 2 - labels.astype(int), np.where(labels, 0.5, 0.25))

    def reachable(metric, unread=None):
        return tuned_threshold(Threshold(**{metric: 1}), labels, labels, np.arange(200), 0, sampling, unread).reachable

    assert reachable("sensitivity", {2: np.zeros(3900)}) == reachable("sensitivity") < 0.75
    assert reachable("ppv", {2: np.ones(3900)}) == reachable("ppv") < 0.75
    assert reachable("ppv", {2: np.zeros(3900)}) > 0.95


@given(st.integers(0, 1000), TARGETS)
def test_dividing_a_stratum_adds_no_unseen_errors(seed, metric):
    aim, weights = Threshold(**{metric: 1}), np.repeat([3, 30], 100)
    two, twenty = (in_strata(weights, 1 + np.arange(200) // size) for size in (100, 10))
    assert tuned_threshold(aim, *drawn(seed), sampling=twenty) == tuned_threshold(aim, *drawn(seed), sampling=two)


def test_a_patients_unflagged_cases_hide_no_false_positive():
    labels = (np.arange(200) % 5 == 0) * 1.0
    aim, sampling = Threshold(ppv=1), in_strata(np.repeat([3, 30], 100))
    alone, in_fives = (tuned_threshold(aim, labels, labels, np.arange(200) // n, sampling=sampling) for n in (1, 5))
    assert in_fives.reachable == alone.reachable > 0.85


@pytest.mark.parametrize(("metric", "decision"), [("ppv", "0"), ("specificity", "0"), ("sensitivity", "1")])
def test_a_target_out_of_reach_errs_on_its_safe_side(tmp_path, metric, decision):
    model = f"{{imported: {{column: x, score_kind: margin}}, threshold: {{{metric}: 0.999}}}}"
    scores = scores_of(tmp_path, f"tasks: {{sick: binary}}\nmodels: {{x: {model}}}", planted()).filter(model="x")
    assert set(scores["predicted"]) == {decision}
    assert all(0.5 < json.loads(chosen)["reachable"] < 0.999 for chosen in scores["chosen"])
