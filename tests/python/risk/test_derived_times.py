"""A label from KDIGO or from a rule has a time too."""

import polars as pl
import pytest
from follow_up import START, at, fates, messages, warehouse_of

BEFORE = "outcome at or before the prediction"
UNSEEN = "nothing recorded after the prediction to derive a label from"


def cases_of(names, time=at):
    return pl.DataFrame({"case_id": list(names), "index_at": time(0), "ended_at": time(200)})


@pytest.mark.parametrize(("clock", "time"), [("time_zone: Asia/Tokyo", at), ("offsets: hours", int)])
def test_kidney_injury_is_timed_by_its_first_reading_at_that_stage(tmp_path, clock, time):
    creatinine = {
        "mild early then severe": {20: 1.5, 60: 2.5},
        "mild then severe too late": {26: 1.5, 100: 3.5},
        "too late": {60: 1.0, 74: 2.5},
        "not measured again": {10: 1.0},
    }
    rows = [
        (case, time(hour), "creatinine", value, "mg/dL")
        for case, readings in creatinine.items()
        for hour, value in ({-5: 1.0} | readings).items()
    ]
    measurements = pl.DataFrame(rows, ["case_id", "measured_at", "name", "value", "unit"], orient="row")
    study = f"""
        {clock}
        kdigo: preoperative
        tasks:
          injury: &timed {{predict_at: 24 hours, at_risk: 72 hours, label: {{kdigo: any_stage}}}}
          severe: {{<<: *timed, label: {{kdigo: stage_2_or_more}}}}
          stage: {{<<: *timed, label: {{kdigo: stage}}, kind: ordinal, classes: [0, 1, 2, 3]}}
          month: {{at_risk: 30 days, label: {{kdigo: any_stage}}}}
    """
    warehouse = warehouse_of(tmp_path, study, True, cases=cases_of(creatinine, time), measurements=measurements)
    assert fates(warehouse, "injury") == dict(zip(creatinine, [BEFORE, "1", "0", UNSEEN], strict=True))
    assert fates(warehouse, "severe") == dict(zip(creatinine, ["1", "0", "0", UNSEEN], strict=True))
    assert fates(warehouse, "stage") == fates(warehouse, "injury")
    (notice,) = messages(warehouse, "notice_window_beyond_staging")
    assert notice.startswith("Task month")


def test_a_code_rule_is_timed_by_the_code_that_completes_it(tmp_path):
    coded = {
        "a before and b within": [("A", at(-50)), ("B", at(30))],
        "a twice before": [("A", at(-50)), ("A", at(-50)), ("A", at(10)), ("B", at(90))],
        "on the day": [("A", START.replace(hour=0, minute=0))],
        "undated": [("A", None)],
    }
    rows = [(case, "local", *code) for case, codes in coded.items() for code in codes]
    codes = pl.DataFrame(rows, ["case_id", "code_system", "code", "coded_at"], orient="row")
    study = """
        code_sets: {a: {local: A}, b: {local: B}}
        rules: {once: a, twice: {any: [a, b], min_count: 2}, both: {all: [a, b]}}
        tasks:
          plain: {label: {rule: once}}
          twice: &timed {predict_at: 24 hours, at_risk: 72 hours, label: {rule: twice}}
          both: {<<: *timed, label: {rule: both}}
          once: {<<: *timed, label: {rule: once}}
    """
    warehouse = warehouse_of(tmp_path, study, True, cases=cases_of(coded), codes=codes)
    assert fates(warehouse, "plain") == dict(zip(coded, [BEFORE, BEFORE, "1", "1"], strict=True))
    assert fates(warehouse, "twice") == dict(zip(coded, ["1", BEFORE, "0", "0"], strict=True))
    assert fates(warehouse, "both") == dict(zip(coded, ["1", "0", "0", "0"], strict=True))
    (error,) = messages(warehouse, "check_timed_outcomes")
    assert error.startswith("Task once") and "coded_at" in error


def test_a_term_rule_is_timed_by_its_first_note_that_counts(tmp_path):
    written = {
        "early": {10: "Delirium.", 30: "Delirium."},
        "denied and then found": {10: "No delirium.", 30: "Delirium."},
        "too late": {90: "Delirium."},
        "no later note": {10: "Well."},
        "well": {30: "Well."},
    }
    rows = [(f"{case} {hour}", case, at(hour), text) for case, notes in written.items() for hour, text in notes.items()]
    notes = pl.DataFrame(rows, ["note_id", "case_id", "written_at", "text"], orient="row")
    study = """
        rules: {delirium: {terms: delirium}}
        tasks: {confused: {predict_at: 24 hours, at_risk: 72 hours, label: {rule: delirium}}}
    """
    warehouse = warehouse_of(tmp_path, study, True, cases=cases_of(written), notes=notes)
    assert fates(warehouse, "confused") == dict(zip(written, [BEFORE, "1", "0", UNSEEN, "0"], strict=True))
