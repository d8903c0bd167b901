import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from notemart.clustering.outcomes import Labelled, associations
from notemart.clustering.runs import matched
from notemart.core.vectors import unit_length
from notemart.statistics.kmeans import kmeans, memberships


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(-20, 20)), min_size=3, max_size=60))
def test_tau_and_its_p_value_equal_scipys(macro_sql, pairs):
    rows = pl.DataFrame(pairs, ["x", "y"], orient="row").with_columns(task=1)
    with duckdb.connect() as connection:
        connection.register("given", rows)
        _, _, tau, z = connection.sql(macro_sql["kendall_tau"]).fetchall()[0]
    expected = stats.kendalltau(rows["x"], rows["y"], method="asymptotic")
    if np.isnan(expected.statistic):
        assert tau is None
    else:
        assert (tau, 2 * stats.norm.sf(abs(z))) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("spherical", [True, False])
def test_weighted_k_means_finds_the_clusters_of_scikit_learn(spherical):
    random = np.random.default_rng(0)
    points = unit_length(random.normal(size=(5, 12)).repeat(40, axis=0) + random.normal(0, 0.2, (200, 12)))
    weights = random.integers(1, 9, 200)
    found = memberships(points, kmeans(points, weights, 5, spherical=spherical), spherical).argmax(axis=1)
    assert (
        adjusted_rand_score(found, KMeans(5, n_init=10, random_state=0).fit_predict(points, sample_weight=weights)) == 1
    )


@given(st.integers(1, 12), st.integers(2, 8))
def test_no_cluster_is_empty(count, k):
    points = np.random.default_rng(count).normal(size=(count, 3))
    centroids = kmeans(points, np.ones(count), k)
    assert len(set(memberships(points, centroids).argmax(axis=1))) == len(centroids) == min(k, count)


def test_matching_finds_the_best_pairs_where_a_greedy_one_does_not():
    clusters, reference = np.array([(0, 0)] * 5 + [(0, 1)] * 4 + [(1, 0)] * 4).T
    assert (matched(clusters, reference) == reference).sum() == 8


def test_the_outcome_mart_equals_scipy(demo):
    members = demo.warehouse("from notemart__cluster_runs where clustering = 'operation'")
    labelled = demo.mart("predictions", model="majority").drop_nulls("label").join(members, on="case_id")
    rows = demo.mart("cluster_outcomes", clustering="operation")
    assert rows.height == 7 * demo.mart("predictions")["task"].n_unique()
    for row in rows.iter_rows(named=True):
        runs = [
            ((cases["cluster"] == row["cluster"]).cast(int), cases["label"].cast(float))
            for cases in labelled.filter(task=row["task"]).sort("run").partition_by("run")
        ]
        assert row["kendall_tau"] == pytest.approx(np.nanmean([stats.kendalltau(*run)[0] for run in runs]))
        assert row["p_adjusted"] == pytest.approx(min(1, row["p_value"] * rows.height))
        if row["odds_ratio"]:
            table = stats.contingency.crosstab(*runs[0]).count
            assert row["odds_ratio"] == pytest.approx(stats.fisher_exact(table)[0])


def association(inside, labels, patients, is_binary=False):
    return associations([1], {"task": Labelled(np.atleast_2d(inside), labels, patients, is_binary)})[0]


@given(st.integers(0, 1000))
def test_independent_cases_without_skew_have_scipys_p_value(seed):
    inside, labels = np.arange(60) % 2, np.random.default_rng(seed).integers(4, size=60) * 1.0
    row = association(inside, labels, np.arange(60))
    assert (row["kendall_tau"], row["p_value"]) == pytest.approx(tuple(stats.kendalltau(inside, labels)))


@given(st.integers(0, 1000))
def test_copies_of_a_patients_case_are_no_more_evidence(seed):
    random = np.random.default_rng(seed)
    cases = (random.random(400) < 0.3) * 1, (random.random(400) < 0.3) * 1.0, np.arange(400)
    once, copied = association(*cases, True), association(*(column.repeat(4) for column in cases), True)
    for figure in ("kendall_tau", "p_value", "odds_ratio_ci_low", "effective_n"):
        assert copied[figure] == pytest.approx(once[figure], rel=0.05)


def test_two_events_in_a_small_cluster_are_about_as_surprising_as_fishers_test_says():
    inside, labels = (np.arange(400) < 12) * 1, np.isin(np.arange(400), [0, 1, 100, 101, 102, 103]) * 1.0
    one_sided = stats.fisher_exact([[2, 10], [4, 384]], alternative="greater").pvalue
    assert stats.kendalltau(inside, labels).pvalue < one_sided / 100
    assert association(inside, labels, np.arange(400))["p_value"] == pytest.approx(2 * one_sided, rel=0.75)


def test_a_cluster_gets_no_star_for_the_cases_that_it_has_only_in_other_runs():
    labels = np.arange(100.0)
    row = association([labels % 2, labels > 50, labels > 50], labels, np.arange(100))
    assert row["kendall_tau"] > 0.4 and row["p_value"] > 0.5


def test_a_run_that_lacks_the_cluster_is_left_out_of_its_mean():
    inside, labels = np.arange(20) % 2, np.arange(20.0)
    row = association([inside, np.zeros(20)], labels, np.arange(20))
    assert row["kendall_tau"] == pytest.approx(stats.kendalltau(inside, labels)[0])


def test_agreement_is_the_mean_over_runs(demo):
    runs = demo.warehouse(
        "from notemart__cluster_runs join notemart__case_attributes using (case_id) "
        "where clustering = 'operation' and name = 'expert_group'"
    ).partition_by("run")
    expected = [
        np.mean([score(run["cluster"], run["value"]) for run in runs])
        for score in (adjusted_rand_score, adjusted_mutual_info_score)
    ]
    assert demo.mart("cluster_agreement", clustering="operation").select("ari", "ami").row(0) == pytest.approx(expected)
    assert demo.mart("cluster_stability")["overlap"].is_between(0, 1).all()


def test_every_cluster_has_its_own_readable_label(demo):
    labels = demo.mart("cluster_profiles", clustering="operation")["label"]
    assert labels.n_unique() == 7 and labels.str.contains("(?i)transplant").any()
