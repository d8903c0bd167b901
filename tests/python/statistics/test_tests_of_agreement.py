import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import cohen_kappa_score, f1_score

from notemart.statistics.randomisation import yeh_test


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abd")), min_size=1, max_size=30))
def test_kappa_equals_scikit_learns(macro_sql, pairs):
    rows = pl.DataFrame(pairs, ["x", "y"], orient="row").with_columns(task=1)
    with duckdb.connect() as connection:
        connection.register("given", rows)
        kappa = connection.sql(macro_sql["kappa"]).fetchall()[0][2]
    assert (
        kappa is None
        if len({*rows["x"], *rows["y"]}) == 1
        else kappa == pytest.approx(cohen_kappa_score(rows["x"], rows["y"]))
    )


def test_yehs_test_agrees_with_scipys_exact_permutation_test():
    truth, one, other = np.array(
        [[1, 1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 1, 0, 0, 0, 0, 1], [1, 0, 0, 1, 0, 1, 1, 0, 0]]
    )
    exact = stats.permutation_test(
        (one, other), lambda a, b: f1_score(truth, a) - f1_score(truth, b), permutation_type="samples"
    )
    p_value, _ = yeh_test(*(np.column_stack([flags * truth, flags]) for flags in (one, other)), truth.sum(), 0)
    assert p_value == pytest.approx(exact.pvalue, abs=0.015)


def test_a_cascade_flags_only_what_its_first_stage_did(demo):
    flagged = demo.mart("predictions", task="fontan", predicted="1")
    assert set(flagged.filter(model="codes_then_text")["case_id"]) < set(flagged.filter(model="icd_rule")["case_id"])
    test = demo.mart("model_comparisons", task="fontan", model_a="icd_rule", model_b="term_rule", test="randomisation")
    assert test["difference"].item() < 0 and test["p_value"].item() < 0.01


def test_retrained_models_and_disagreements(demo):
    curve = demo.mart("learning_curves", task="long_stay", model="baseline", metric="auroc").sort("share")["value"]
    assert curve[0] != curve[-1] == demo.metric("long_stay", "baseline", "auroc")
    transfer = demo.mart("site_transfer", task="fontan", metric="f1")
    assert transfer.select("trained_on", "tested_on").rows() == [("north", "south"), ("south", "north")]
    wrong = demo.mart("model_disagreements", task="fontan", model="icd_rule", is_wrong=True, predicted="1")
    assert set(wrong["evidence"]) == {"icd10cm Q23.4"}


def test_explanations_name_the_planted_signal(demo):
    assert "inotropes" in " ".join(
        demo.mart("top_terms", task="long_stay", model="tfidf").sort("weight").tail(15)["term"]
    )
    assert demo.mart("case_explanations", task="long_stay", case_id="synthetic-0001").height == 10
