"""One build with a task for each way of labelling the population of sampled.py."""

import json
import re

import polars as pl
import pytest
from sampled import CASES, SIZES, population, stratified_sample, true_figure


def notice(run, words):
    (message,) = run.mart("notices").filter(pl.col("message").str.contains(words, literal=True))["message"]
    return message


def labels_of(run, task):
    return run.warehouse("from notemart__task_labels").filter(task=task)


def test_each_task_says_whom_its_figures_are_about(sampled):
    coded = population()["coded"].sum()
    assert sampled.mart("task_designs").select("task", "design", "slice", "cases").sort("task").rows() == [
        ("case_control", "none", "labelled", 300),
        ("code_positive", "none", "labelled", coded),
        ("drawn", "sample", "all", CASES),
        ("half_read", "none", "labelled", 0),
        ("part_stratified", "strata", "sampled", coded),
        ("random", "none", "all", CASES),
        ("stratified", "strata", "all", CASES),
        ("trained", "none", "labelled", 0),
        ("unlabelled", "none", "labelled", 0),
        ("weighted", "weights", "all", CASES),
    ]
    assert "the rule coded flags more of them" in notice(sampled, "Task code_positive has no figures")


def test_a_task_without_labels_has_its_rules_cohorts_and_its_learners_wait(sampled):
    scored = sampled.mart("predictions", task="unlabelled").group_by("model").len()
    assert dict(scored.rows()) == {"codes": CASES, "terms": CASES}
    members = dict(sampled.mart("cohort_members").group_by("cohort").len().rows())
    assert members == {"by_codes": population()["coded"].sum(), "by_terms": population()["worded"].sum()}
    assert notice(sampled, "Skipped") == "Skipped the model words for unlabelled: it waits for labels."
    assert not (sampled.out / "frozen/too_early").exists()


def test_the_summary_gives_ppv_and_sensitivity_where_there_is_a_design(sampled):
    tasks = {lines.split()[0]: lines for lines in sampled.output.split("\n\n") if "95% interval" in lines}
    for metric in ("ppv", "sensitivity"):
        assert re.search(rf"{metric} +{sampled.metric('drawn', 'terms', metric):.3f} +\S+ to ", tasks["drawn"])
        assert metric not in tasks["case_control"]


def test_the_build_ends_with_the_next_step_at_each_stage(sampled):
    steps = sampled.output.split("\nNext:\n")[1]
    assert f"`notemart review sample unlabelled --size 200 --out {sampled.out}`" in steps
    assert "100 of the 300 charts of the sample half_read-1 are read. It gives figures once every stratum" in steps
    assert "Task trained has only training verdicts" in steps
    assert "reviewers differ on 1" in steps
    assert not sampled.mart("notices")["message"].str.contains(str(sampled.out), literal=True).any()


def test_label_checks_leave_samples_alone(sampled):
    offenders = sampled.mart("label_offenders").select("check_name", "task")
    assert set(offenders.rows()) == {("missing_rate", task) for task in ("random", "case_control", "code_positive")}


@pytest.mark.parametrize("task", ["case_control", "code_positive", "part_stratified"])
def test_picked_labels_give_no_population_figure(sampled, task):
    for mart in ("model_metrics", "prevalence"):
        figures = sampled.mart(mart, task=task).filter(~pl.col("slice").is_in(["labelled", "sampled"]))
        assert figures.height and figures["value"].count() == 0 and figures["reason"].null_count() == 0


def test_the_flattering_figures_stand_under_the_slice_labelled(sampled):
    codes = sampled.mart("model_metrics", model="codes", slice="labelled")
    assert codes.filter(task="case_control", metric="ppv")["value"].item() > 2 * true_figure("codes", "ppv")
    assert codes.filter(task="code_positive", metric="sensitivity")["value"].item() == 1


@pytest.mark.parametrize("task", ["drawn", "weighted", "stratified"])
def test_a_design_recovers_the_truth(sampled, task):
    codes = sampled.mart("model_metrics", task=task, model="codes", slice="all")
    for row, truth, tolerance in (
        (codes.filter(metric="ppv"), true_figure("codes", "ppv"), 0.07),
        (codes.filter(metric="sensitivity"), true_figure("codes", "sensitivity"), 0.1),
        (sampled.mart("prevalence", task=task, slice="all"), population()["truth"].mean(), 0.01),
    ):
        assert row["ci_low"].item() < truth < row["ci_high"].item()
        assert row["value"].item() == pytest.approx(truth, abs=tolerance)


def test_a_model_that_is_frozen_on_picked_labels_records_no_accuracy(sampled):
    frozen = json.loads((sampled.out / "frozen/from_case_control/model.json").read_bytes())
    assert [figure for figure in frozen["accuracy"] if figure["value"] is not None] == []
    assert {row["effective_size"] for row in frozen["score_bins"]} == {CASES}


def test_no_target_is_promised_on_labels_that_do_not_stand_for_the_population(sampled):
    for cohort in ("flattered", "unproven"):
        assert sampled.mart("cohort_members", cohort=cohort).is_empty()
        assert "no labels stand for the population" in notice(sampled, f"The cohort {cohort} is refused")


@pytest.mark.parametrize("task", ["drawn", "weighted", "stratified"])
def test_the_weights_of_each_design_are_the_strata_sizes(sampled, task):
    judged = labels_of(sampled, task).drop_nulls("read_weight").join(stratified_sample(), on="case_id")
    assert judged.height == sum(SIZES.values()) and judged["stratum"].n_unique() == len(SIZES)
    assert judged["read_weight"].to_list() == pytest.approx(judged["weight_right"].to_list())
    assert judged["weight"].sum() == pytest.approx(CASES)


def test_only_validation_verdicts_judge_and_a_correction_changes_none(sampled):
    labels = labels_of(sampled, "drawn").join(
        population().select("case_id", truth=pl.col("truth").cast(pl.String)), "case_id"
    )
    assert labels.filter(pl.col("label") != pl.col("truth")).is_empty()
    assert labels.filter(pl.col("label") != pl.col("corrected_label")).height == 1
    assert (labels["label"].count(), labels["corrected_label"].count()) == (296, 336)
    assert sampled.mart("label_review_rounds", task="drawn")["n"].sum() == 1
    for task in ("trained", "half_read"):
        assert sampled.mart("model_metrics", task=task)["value"].count() == 0
        assert sampled.mart("predictions", task=task, model="terms").height == CASES


def test_the_marts_show_the_flow_of_charts(sampled):
    charts = sampled.mart("review_samples", sample="drawn-1")
    assert sorted(charts["position"]) == list(range(1, 301))
    assert (1 / charts["probability"]).sum() == pytest.approx(CASES)
    assert dict(charts.group_by("verdict").len().remove(pl.col("verdict").is_in(["0", "1"])).rows()) == {
        "unsure": 3,
        "disputed": 1,
    }
    training = sampled.mart("review_samples", use="train")
    assert training.height == 80 and training["stratum"].count() == training["probability"].count() == 0

    totals = sampled.mart("review_progress", judges=True).select("cases", "drawn", "read", "unsure", "disputed").sum()
    assert totals.row(0) == (CASES, 300, 300, 3, 1)
    assert sampled.mart("review_agreement").select("double_read", "agreed", "settled").rows() == [(20, 18, 1)]
    assert dict(sampled.mart("attrition", task="drawn").select("reason", "n").rows()) == {
        "not in the sample": 3660,
        "its label only trains": 40,
        "its reviewer was unsure": 3,
        "its reviewers differ": 1,
    }


def test_a_rule_that_was_edited_after_reading_is_named(sampled):
    assert sampled.mart("task_designs").drop_nulls("edited_rules").select("task", "edited_rules").rows() == [
        ("drawn", "worded")
    ]
    assert "review sample drawn --new" in notice(sampled, "was edited")


def test_the_sample_size_counts_labels_that_only_train_and_gives_no_step_of_the_flow_away(sampled):
    sizes = sampled.mart("sample_sizes", model="words")
    cases = dict(sizes.select("task", "cases").rows())
    assert cases["trained"] == sampled.mart("attrition", task="trained", reason="its label only trains")["n"].item()
    assert cases["drawn"] is None  # a few of its charts are unsure
