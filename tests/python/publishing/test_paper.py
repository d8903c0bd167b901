"""What a clinician and a reviewer need of the report: definitions, thresholds, notices and the checklist."""

import re

import pytest
from bs4 import BeautifulSoup
from report_pages import evaluated, rendered, risk_marts, rows_of, text_of, with_subgroups
from scipy import stats
from support import ROOT, build_of

from notemart.publishing.report.notices import HEADER

pytestmark = pytest.mark.usefixtures("no_charts")

IMPORTED = "tasks: {outcome: binary}\nmodels: {risk: {imported: risk}}\nevaluation: {resamples: 100}"
LEARNT = """
title: Death after surgery
titles: {asa: ASA grade}
tasks:
  outcome: {title: Death, description: From any cause., predict_at: 24 hours, at_risk: 30 days, only: {asa: [3, 4]},
            first_case: true}
models:
  risk: {title: Age alone, features: {covariates: age_years}, learner: {name: logistic, c: [1, 10]},
         threshold: {sensitivity: 0.8}}
evaluation: {resamples: 100}
"""
# The statement's 27 items, with the last letter of those that have several parts.
LAST_PARTS = {3: "c", 5: "b", 6: "c", 8: "c", 9: "c", 12: "g", 18: "f", 20: "c", 23: "b", 27: "c"}


def section(page, selector):
    return " ".join(BeautifulSoup(page, "html.parser").select_one(selector).get_text(" ").split())


def checklist_of(page):
    return {item: (status, places) for item, _, _, status, places, _ in rows_of(page, "#checklist")[1:]}


@pytest.mark.parametrize(
    ("timed", "words"), [(120, "Each outcome has a time"), (119, "Some outcomes have no"), (0, "The outcomes have no")]
)
def test_the_outcome_is_defined_with_what_was_checked_of_its_times(tmp_path, timed, words):
    build = build_of(tmp_path, LEARNT)
    times = [{"task": "outcome", "outcomes": 120, "timed": timed}]
    page = rendered(build, 400, **risk_marts(build), outcome_times=times)
    definition = section(page, "#outcome-outcome")
    assert "Death From any cause. Label Given with the data. Predicted At 24 hours after the index time." in definition
    assert "until 30 days after the index time" in definition and words in definition
    assert "Only cases where “ASA grade” is 3 or 4. Only each patient's first case." in definition
    assert ("Outcomes without a time" in section(page, "#limits")) == (timed < 120)


def test_it_claims_only_what_was_checked(tmp_path):
    build = build_of(tmp_path, LEARNT)
    keys = {"task": "outcome", "model": "risk", "role": "predictor"}
    read = [
        keys | {"kind": "covariate", "name": "asa", "timing": "assumed"},
        keys | {"kind": "measurement", "name": "lactate", "timing": "checked"},
    ]
    page = rendered(build, 400, **risk_marts(build), predictors=read)
    assert section(page, ".unchecked").endswith("and not checked: ASA grade (covariate).")
    assert "internal validation" in section(page, "#results")
    assert [claim for claim in ("unseen", "beforehand", "Best") if claim in section(page, "#results")] == []
    assert "Searched, by AUROC: c 1 or 10." in section(page, "#methods-models")


def test_a_threshold_is_stated_with_the_marts_own_intervals(tmp_path):
    build = build_of(tmp_path, LEARNT)
    marts = risk_marts(build)
    fits = [(1, 1, 0.084), (1, 2, 0.31), (1, None, 0.9), (2, 1, 0.7)]  # the last two are behind no figure
    marts["model_fits"] = [
        {"task": "outcome", "model": "risk", "repeat": repeat, "fold": fold, "threshold": at}
        for repeat, fold, at in fits
    ]
    page = rendered(build, 400, **marts)
    shown = {row["metric"]: "{value:.2f} {ci_low:.2f} to {ci_high:.2f}".format(**row) for row in marts["model_metrics"]}
    assert rows_of(page, ".thresholds")[1] == [
        "Age alone",
        "0.084 to 0.31 To reach a sensitivity of 0.8 in the training folds",
        f"{sum(row['predicted'] == '1' for row in marts['predictions']) / 400:.0%}",
        *(shown[metric] for metric in ("sensitivity", "specificity", "ppv", "npv")),
    ]
    assert "at a threshold of 0.084 to 0.31" in section(page, "#results")


def test_beside_a_hidden_count_an_interval_spans_those_of_all_its_values(tmp_path):
    build = build_of(tmp_path, IMPORTED)
    marts = evaluated(build, ["1"] * 80 + ["0"] * 120, {"risk": ["0"] * 3 + ["1"] * 107 + ["0"] * 90})
    lowest = stats.binomtest(70, 80).proportion_ci().low
    assert rows_of(rendered(build, 200, **marts), ".thresholds")[1][3] == f"≥0.87 {lowest:.2f} to 1.00"


def test_subgroups_are_in_order_and_one_of_few_patients_has_no_name(tmp_path):
    build = build_of(tmp_path, IMPORTED)
    levels = {"100 and over": 90, "65 to under 100": 90, "under 65": 90, "Quillfeather": 10}
    subgroups = {f"age_years={level}": (100, 30, patients) for level, patients in levels.items()}
    page = rendered(build, 400, **with_subgroups(risk_marts(build), subgroups))
    head, first, *others = rows_of(page, ".subgroups")
    assert head[1] == "Age (years)" and "Quillfeather" not in page
    assert first == ["risk", "under 65", "100", "30", "0.75 0.65 to 0.85", "0.60 0.50 to 0.70", "0.90 0.80 to 1.00"]
    assert [row[1] for row in others] == ["65 to under 100", "100 and over", "The rest"]


@pytest.mark.parametrize("folder", ["notices", "checks/labels"])
def test_every_notice_and_warning_has_words_for_the_report(folder):
    files = list((ROOT / "macros" / folder).glob("*.sql"))
    assert files and [file.name for file in files if not HEADER.match(file.read_text("utf-8"))] == []


def test_a_notice_stands_by_its_task_and_its_message_is_never_shown(tmp_path):
    build, secret = build_of(tmp_path, IMPORTED), "Quillfeather 4471902"
    notices = [
        {"notice": "missing_scores", "task": "outcome", "about": f"risk and {secret}"},
        {"notice": "no_patient_ids"},
        {"notice": "from_a_later_release", "task": secret},
    ]
    warning = {"check_name": "leaking_covariate", "subject": "outcome", "message": secret}
    marts = {
        "notices": [row | {"subject": secret, "message": secret} for row in notices],
        "quality_failures": [warning],
    }
    page = rendered(build, 400, **risk_marts(build), **marts)
    assert "Quillfeather" not in page and "4471902" not in page
    own, general = section(page, "#task-outcome .notices"), section(page, "#limits .notices")
    assert "no score for some of its task's cases. (risk)" in own and "One covariate alone all but gives" in own
    assert "have no patient id" in general and "from_a_later_release" in general and "no score" not in general


def test_the_checklist_has_every_item_and_points_to_numbered_sections(tmp_path):
    build = build_of(tmp_path, LEARNT)
    page = rendered(build, 400, **with_subgroups(risk_marts(build), {"sex=F": (200, 60, 200), "sex=M": (200, 60, 200)}))
    items = checklist_of(page)
    parts = {number: "abcdefg"[: "abcdefg".index(last) + 1] for number, last in LAST_PARTS.items()}
    assert list(items) == [f"{number}{part}" for number in range(1, 28) for part in parts.get(number, [""])]
    assert len(items) == 52
    document = BeautifulSoup(page, "html.parser")
    for link in document.select("#checklist a"):
        assert document.select_one(f"{link['href']} .section-number").text == link.text
    statuses = {item: items[item][0] for item in ("8a", "13", "17", "23a", "23b")}
    assert statuses == {
        "8a": "Partly here",
        "13": "Here",
        "17": "Authors to write",
        "23a": "Here",
        "23b": "Not applicable",
    }


def test_an_item_is_not_claimed_by_a_build_that_lacks_it(tmp_path):
    build = build_of(tmp_path, IMPORTED)
    items = checklist_of(rendered(build, 400, **risk_marts(build)))
    assert items["23a"][0] == "Partly here" and items["14"] == ("Authors to write", "")
    assert items["12c"][0] == "Not applicable"
    too_few = evaluated(build, ["1"] * 6 + ["0"] * 94, {"risk": ["1"] * 20 + ["0"] * 80})
    assert checklist_of(rendered(build, 100, **too_few))["23a"] == ("Authors to write", "")


def test_the_methods_name_no_validation_before_there_are_labels(tmp_path):
    build = build_of(tmp_path, "rules: {r: aki}\ntasks: {outcome: {purpose: phenotype}}\nmodels: {codes: {rule: r}}")
    methods = section(rendered(build, model_fits=[{"task": "outcome", "model": "codes"}]), "#methods")
    assert "It is a fixed rule" in methods and "cross-validation" not in methods


@pytest.mark.parametrize("study", ["{}", "tasks: {outcome: {purpose: phenotype}}"])
def test_a_study_without_a_prediction_has_no_checklist_and_speaks_of_none(tmp_path, study):
    assert not re.search("TRIPOD|predict|cross-validation", text_of(rendered(build_of(tmp_path, study))), re.IGNORECASE)
