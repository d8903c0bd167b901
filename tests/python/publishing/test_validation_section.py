"""The report's account of a chart review."""

import re

import pytest
from bs4 import BeautifulSoup
from report_pages import evaluated, rendered, rows_of, text_of
from support import build_of

RULE_STUDY = """
rules: {gout: {terms: gout}}
tasks: {outcome: {purpose: phenotype}}
models: {terms: {rule: gout}}
"""


@pytest.fixture(scope="module")
def page(sampled):
    return (sampled.out / "current/report.html").read_text(encoding="utf-8")


def section(page, selector):
    return " ".join(BeautifulSoup(page, "html.parser").select_one(selector).get_text(" ").split())


def test_a_sample_has_its_design_flow_and_agreement(page):
    assert ["Neither", "3,480", "150", "150"] in rows_of(page, "[data-task=drawn] .strata")
    flow = dict(rows_of(page, "[data-task=drawn] .flow"))
    assert (flow["Drawn"], flow["Read"], flow["Read, and unsure"]) == ("300", "300", "<11")
    text = section(page, "[data-task=drawn]")
    assert "Another 40 charts were read to train models" in text
    assert "A second reviewer read 20 charts, and differed on <11. Cohen's kappa is 0.76" in text


def test_accuracy_and_prevalence_are_the_marts_own_with_their_intervals(sampled, page):
    (ppv,) = sampled.mart("model_metrics", task="drawn", model="codes", metric="ppv", slice="all").to_dicts()
    accuracy = {model: cells for model, *cells in rows_of(page, "[data-task=drawn] .accuracy")}
    assert accuracy["codes"][0].startswith("{value:.2f} {ci_low:.2f} to {ci_high:.2f}".format(**ppv))
    (common,) = sampled.mart("prevalence", task="drawn", slice="all").to_dicts()
    (bounds,) = sampled.mart("unsure_bounds", task="drawn", metric="prevalence").to_dicts()
    shown = "{value:.1%} {ci_low:.1%} to {ci_high:.1%} {low:.1%} to {high:.1%} with the unsure".format(
        **common | bounds
    )
    assert rows_of(page, "[data-task=drawn] .prevalence")[1][1] == shown


def test_only_the_task_whose_rule_was_edited_says_so(page):
    assert "Edited after the charts were read: worded" in section(page, "[data-task=drawn]")
    assert text_of(page).count("Edited after the charts") == 1


@pytest.mark.parametrize("task", ["case_control", "code_positive"])
def test_labels_that_are_unlike_the_rest_give_no_figure_for_the_population(page, task):
    assert "No figure here holds for the population" in section(page, f"#task-{task}")
    assert not rows_of(page, f"[data-task={task}]")
    glance = {row[0].lower().replace(" ", "_"): row[-1] for row in rows_of(page, "#results")}
    assert glance[task] == "Holds only for the labelled cases"


@pytest.mark.parametrize("task", ["unlabelled", "half_read", "trained"])
def test_a_task_that_no_label_judges_is_not_validated_yet(page, task):
    assert "Not validated yet" in section(page, f"[data-task={task}]")


def test_a_plain_random_sample_has_no_section(page):
    assert 'data-task="random"' not in page


def test_a_hidden_count_keeps_an_interval_that_holds_the_true_one_and_does_not_give_it_away(tmp_path):
    build, shown = build_of(tmp_path, RULE_STUDY), []
    design = {"task": "outcome", "design": "weights", "slice": "all", "cases": 400}
    for missed in range(1, 11):
        labels = ["1"] * 80 + ["0"] * 320
        said = ["0"] * missed + ["1"] * (110 - missed) + ["0"] * 290
        marts = evaluated(build, labels, {"terms": said})
        cell = rows_of(rendered(build, 400, task_designs=[design], **marts), ".accuracy")[1][2]
        figure, low, _, high = cell.split()
        (true,) = (row for row in marts["model_metrics"] if row["metric"] == "sensitivity")
        assert figure == "≥0.87" and float(low) - 0.005 <= true["ci_low"] and float(high) == 1
        shown.append(cell)
    assert len(set(shown)) <= 2


def test_the_headline_of_a_sample_has_intervals_even_where_a_count_is_hidden(tmp_path):
    build = build_of(tmp_path, RULE_STUDY)
    marts = evaluated(build, ["1"] * 80 + ["0"] * 320, {"terms": ["0"] * 9 + ["1"] * 74 + ["0"] * 317})
    design = {"task": "outcome", "design": "weights", "slice": "all", "cases": 400}
    _, _, figure, words = rows_of(rendered(build, 400, task_designs=[design], **marts), "#results")[1]
    lowest = {row["metric"]: row["ci_low"] for row in marts["model_metrics"]}
    assert float(figure.split()[2]) <= lowest["f1"]
    sensitivity, ppv = (int(percent) / 100 for percent in re.findall(r"at least (\d+)%", words))
    assert sensitivity <= lowest["sensitivity"] and ppv <= lowest["ppv"]


def test_a_refused_cohort_is_listed_as_such(page):
    cohorts = dict(rows_of(page, "#cohorts"))
    assert cohorts["flattered"] == "None: not shown to meet its target" and "waiting" not in cohorts
