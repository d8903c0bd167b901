"""How a study states its window at risk and its labels' times."""

import json
from datetime import datetime

import pytest
from reading import read, refusal
from support import build_of

from notemart.core.errors import NotemartError
from notemart.steps.frozen import TASK_KEYS
from notemart.study.frozen_models import _keep_cases_and_moment
from notemart.study.schema import Study
from notemart.study.tasks import Task


@pytest.mark.parametrize(
    ("task", "words"),
    [
        ("binary", ""),
        ("{at_risk: 30 days, first_case: false}", "from the index time until 30 days after the index time"),
        ("{predict_at: 24 h, at_risk: in_hospital}", "from 24 hours after the index time until the end of the stay"),
        ("{predict_at: -6 h, at_risk: 0 h}", "from 6 hours before the index time until the index time"),
        (
            "{at_risk: [in_hospital, 7 days], first_case: true}",
            "from the index time until the end of the stay or 7 days after the index time, whichever comes first",
        ),
    ],
)
def test_a_window_is_put_in_words_and_survives_being_stored(tmp_path, task, words):
    build = build_of(tmp_path, f"tasks: {{death: {task}}}")
    assert build.study.tasks["death"].at_risk_in_words() == words
    assert Study.model_validate_json(build.settings_json).tasks == build.study.tasks


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("{at_risk: 30}", "a number and its unit"),
        ("{at_risk: hospital}", "or `in_hospital`"),
        ("{at_risk: [7 days, 30 days]}", "or a list of both"),
        ("{at_risk: {in_hospital: true, beyond_stay: true}}", "cannot both"),
        ("{at_risk: {opens: 2 days}}", "say when the window closes"),
        ("{predict_at: 48 hours, at_risk: 24 hours}", "closes before it opens"),
        ("{predict_at: 48 hours, at_risk: {opens: 1 day, closes: 9 days}}", "opens before the moment"),
        ("{purpose: phenotype, at_risk: 30 days}", "only to a prediction"),
        ("{kind: continuous, label: {kdigo: creatinine_ratio}, predict_at: 1 day}", "cannot be cut"),
    ],
)
def test_a_window_that_cannot_be_is_refused(tmp_path, task, message):
    with pytest.raises(NotemartError, match=message):
        build_of(tmp_path, f"kdigo: preoperative\ntasks: {{death: {task}}}")


@pytest.mark.parametrize(
    ("task", "days", "words"),
    [
        ("{predict_at: 24 hours, at_risk: 90 days}", 1, "predicts 24 hours after"),
        ("{at_risk: 90 days, label: {rule: injury}}", 90, "looks for its outcome until 90 days after"),
    ],
)
def test_a_patients_rows_must_reach_as_far_as_a_task_reads(tmp_path, task, days, words):
    study = f"code_sets: {{n17: {{icd10: N17}}}}\nrules: {{injury: n17}}\ntasks: {{harm: {task}}}\n"
    build_of(tmp_path, f"{study}patient_rows: {{days_after: {days}}}")
    with pytest.raises(NotemartError, match=words):
        build_of(tmp_path, f"{study}patient_rows: {{days_after: {days - 1}}}")


def test_a_frozen_task_keeps_its_window_and_scores_returning_patients():
    task = Task.model_validate(
        {"at_risk": ["in_hospital", "7 days"], "lost_if": {"went": "away"}, "first_case": "true"}
    )
    tasks = {"death": "binary"}
    _keep_cases_and_moment(tasks, json.loads(json.dumps({"death": task.model_dump(include=TASK_KEYS)})))
    again = Task.model_validate(tasks["death"])
    assert (again.at_risk, again.lost_if, again.first_case) == (task.at_risk, task.lost_if, None)


def test_each_task_of_a_wide_file_has_its_own_time_or_the_shared_one(tmp_path):
    study = """
        inputs:
          labels:
            from: labels
            columns: {occurred_at: left}
            wide: {moved: moved, died: {value: dod is not null, occurred_at: dod}, days: {value: 3, occurred_at: null}}
    """
    labels = read(tmp_path, "labels", "case_id,moved,left,dod\n1,1,2021-03-04 10:00,20 Mar 2021\n", study)
    assert labels["occurred_at"].to_list() == [datetime(2021, 3, 4, 10), datetime(2021, 3, 20), None]


def test_a_time_that_is_none_is_refused(tmp_path):
    assert "column occurred_at" in refusal(tmp_path, "labels", "case_id,task,value,occurred_at\n1,a,1,soon\n")
