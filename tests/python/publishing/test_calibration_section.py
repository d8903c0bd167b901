import re

import numpy as np
import polars as pl
import pytest
from report_pages import evaluated, rendered, rows_of
from scipy import special
from support import build_of

from notemart.publishing.report.calibration import calibration_points
from notemart.statistics.calibration import calibration_metrics

STUDY = "tasks: {outcome: binary}\nmodels: {risk: {imported: risk}}\nevaluation: {resamples: 100}"


def marts_of(build, events, scores):
    labels, said = (np.array(flags, int).astype(str).tolist() for flags in (events, np.array(scores) > 0.5))
    marts = evaluated(build, labels, {"risk": said}, {"risk": scores})
    cases = pl.DataFrame(marts["predictions"]).with_columns(patient_id="case_id")
    counts = {"n": len(labels), "events": labels.count("1")}
    marts["model_metrics"] += [
        row | counts for row in calibration_metrics(cases, ["task", "model", "slice"]).to_dicts()
    ]
    return marts


def drawn(intercept, slope):
    random = np.random.default_rng(1)
    logits = random.normal(-0.5, 1.5, 1000)
    return random.random(1000) < special.expit(intercept + slope * logits), special.expit(logits)


@pytest.mark.parametrize(
    ("intercept", "slope", "words"),
    [
        (0, 1, "not shown to be off"),
        (-1, 1, "too high on the whole"),
        (0.5, 0.5, "too low on the whole, and too extreme"),
        (0.2, 2, "too close to the average"),
    ],
)
def test_a_fault_is_named_in_plain_words(tmp_path, intercept, slope, words):
    build, (events, scores) = build_of(tmp_path, STUDY), drawn(intercept, slope)
    _, row = rows_of(rendered(build, **marts_of(build, events, scores)), ".calibration")
    assert row[1].startswith(f"{events.sum() / scores.sum():.2f} ") and row[4] == f"Its risks are {words}"


def test_a_score_of_two_values_does_not_give_away_its_errors(tmp_path):
    build, pages = build_of(tmp_path, STUDY), set()
    for missed in (1, 10):
        scores = [0.8] * (40 - missed) + [0.1] * (missed + 45) + [0.8] * 15
        pages.add(rendered(build, **marts_of(build, [1] * 40 + [0] * 60, scores)))
    assert len(pages) == 1 and rows_of(pages.pop(), ".calibration")[1][1:4] == ["–"] * 3


@pytest.mark.parametrize(("events", "is_shown"), [(10, False), (30, True)])
def test_a_frozen_model_needs_enough_events_for_its_figures_and_curves(tmp_path, events, is_shown):
    build, keys = build_of(tmp_path, STUDY), {"model": "risk", "class": "1", "is_frozen": True}
    marts = marts_of(build, np.arange(100) < events, np.random.default_rng(0).random(100))
    page = rendered(
        build,
        frozen_predictions=[row | {"was_in_training": False} for row in marts["predictions"]],
        frozen_metrics=marts["model_metrics"],
        score_drift=[keys | {"period": "all", "n": 100, "stability_index": 0.0, "is_overlap_known": True}],
        calibration_points=[keys | {"bin": 1, "n": 100, "event_rate": events / 100, "mean_score": 0.5}],
        net_benefit=[keys | {"threshold": 0.5, "net_benefit": 0.1, "treat_all": -0.4}],
    )
    assert bool(rows_of(page, "#frozen .calibration")) == is_shown
    assert bool(re.search("<svg.*Observed rate.*Net benefit", page, re.DOTALL)) == is_shown


def test_no_point_of_calibration_has_a_small_cell():
    thin = {"bin": 1, "n": 100, "events": 3, "cases": 100, "event_rate": 0.03, "mean_score": 0.1}
    assert calibration_points(pl.DataFrame(thin)) == []
