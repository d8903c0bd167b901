"""The SQL that summarises measurements, and the faults that it finds. All data is synthetic."""

from collections import defaultdict
from datetime import time, timedelta
from random import Random
from statistics import fmean

import duckdb
import polars as pl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import build_of
from value_studies import INDEX_AT, ValueStudy, results, ward

from notemart.core.errors import NotemartError
from notemart.prediction.value_windows import name_key
from notemart.steps.inputs import read_input

SIZES = {"mg/dL": 1, "MG/DL": 1, "mg/L": 0.1, "umol/L": 0.011312}  # of creatinine, in mg/dL
MINUTES = (-2881, -2880, -1440, -600, -1, 0, 1, 840, 1439, 1440, 1441)  # from index_at. -600 and 840 are midnights
WINDOWS = """
tasks: {early: {}, late: {predict_at: 24 hours}}
models: {labs: {features: {measurements: {window: [1 day, 48 hours], units: {creatinine: mg/dL}}}}}
"""


def expected_summaries(rows):
    """By the manual, one row at a time."""
    found = defaultdict(set)
    for row in rows:
        at = row["measured_at"]
        for predict_at in (0, 24):
            moment = INDEX_AT + timedelta(hours=predict_at)
            is_bare_date_of_the_day = at.time() == time() and at.date() == moment.date()
            for hours in (24, 48):
                if moment - timedelta(hours=hours) <= at <= moment and not is_bare_date_of_the_day:
                    value = round(float(row["value"].lstrip("<")) * SIZES[row["unit"]], 9)
                    found[row["case_id"] or row["patient_id"], predict_at, hours].add((at, value))
    for key, readings in found.items():
        values = [value for _, value in readings]
        last = fmean(value for at, value in readings if at == max(readings)[0])
        yield key, pytest.approx((min(values), max(values), last, fmean(values), len(values)), abs=1e-8)


@settings(max_examples=3, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.integers(0, 1000))
def test_summaries_are_those_of_a_plain_loop(tmp_path_factory, seed):
    random, cohort, rows = Random(seed), ward(60), []
    for case_id in random.choices(cohort["case_id"].to_list(), k=400):
        rows.append(
            {
                "case_id": random.choice([case_id, case_id, None]),
                "patient_id": case_id,
                "measured_at": INDEX_AT + timedelta(minutes=random.choice(MINUTES)),
                "name": random.choice(["Creatinine", "creatinine ", "CREATININE"]),
                "value": random.choice(["<0.2", "0.2", "1.1", "88.4", "9999999"]),
                "unit": random.choice(list(SIZES)),
            }
        )
    twice = pl.DataFrame(rows + rows[:100])
    study = ValueStudy(tmp_path_factory.mktemp("loop"), WINDOWS, cohort, measurements=twice)
    columns = "case_id", "predict_at", "window_hours", "lowest", "highest", "last", "mean", "count"
    assert {row[:3]: row[3:] for row in study.summaries().select(columns).rows()} == dict(expected_summaries(rows))
    assert study.summaries()["unit"].unique().to_list() == ["mg/dL"]


FAULTS = """
tasks: {sick: {}}
models:
  misspelt: {features: {measurements: [creatinin, sodium]}}
  undated: {features: {measurements: urea}}
  vouched: {features: {measurements: {names: urea, known_beforehand: true}}}
  flagged: {features: {measurements: potassium}}
  mixed: {features: {measurements: mchc}}
  stated: {features: {measurements: {names: mchc, units: {MCHC: g/L}, window: 1 day}}}
  unreachable: {features: {measurements: {names: sodium, units: {sodium: mmHg}}}}
  too_late: {features: {measurements: lactate}}
  partly_late: {features: {measurements: [lactate, sodium, "CO2 (total)"]}}
"""


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    cohort = ward(10)
    rows = [
        results(cohort),
        results(cohort, "CO2 (total)"),
        results(cohort, "Sodium", unit="mEq/L"),
        results(cohort[:2], "Sodium", pl.lit("Hemolyzed"), unit="mmol/L"),
        results(cohort[:3], "Sodium", unit="pints", hours=5),
        results(cohort[:4], "Sodium", unit="mmol/L", hours=-10),
        results(cohort, "Urea").with_columns(measured_at=None),
        results(cohort, "Potassium", pl.lit("5.9 mmol/L")),
        results(cohort[:7], "MCHC", unit="g/dL"),
        results(cohort[7:], "MCHC", unit="%"),
        results(cohort, "Lactate", hours=1),
        results(cohort, "Unread", pl.lit("0-2")),
    ]
    return ValueStudy(tmp_path_factory.mktemp("faulty"), FAULTS, cohort, measurements=rows)


def test_each_fault_stops_the_model_that_meets_it_and_no_other(faulty):
    expected = {
        "misspelt": "no case has a measurement named 'creatinin'. The nearest names are 'Creatinine', ",
        "undated": "some results of 'Urea' cannot be placed before the prediction",
        "flagged": "some results of 'Potassium' have digits, but are not numbers",
        "mixed": "mchc is given in % and g/dL, which cannot be converted to one unit",
        "unreachable": "it reads sodium in mmHg, but the input gives it in mEq/L, which cannot be converted",
        "too_late": "no case has a measurement that it reads in the 30 days up to index_at",
    }
    assert {model: reason[: len(expected.get(model, ""))] for model, reason in faulty.gaps().items()} == expected


def test_what_is_not_read_is_counted(faulty):
    assert set(faulty.warehouse["values_left_out"].drop("unit").rows()) == {
        ("Sodium", "a result in words", 2),
        ("Sodium", "no time, on the day of the prediction", 4),
        ("Sodium", "a unit that cannot be converted to the model's", 10),
        ("Urea", "undated", 10),
        ("Potassium", "digits that are not a number", 10),
        ("MCHC", "a unit that cannot be converted to the model's", 3),
    }
    notices = faulty.warehouse.macro("notice_absent_values")["message"].to_list()
    assert "No case has 'lactate' in the 30 days up to index_at, so the model partly_late does without." in notices


def test_only_names_that_a_model_reads_are_summarised(faulty):
    assert set(faulty.summaries()["name"]) == {"CO2 (total)", "MCHC", "Sodium", "Urea"}
    in_stated_unit = faulty.summaries().filter(name="MCHC", unit="g/L")["last"]
    assert in_stated_unit.to_list() == pytest.approx((10 * faulty.cohort["level"][:7]).to_list())


def test_a_phenotype_reads_the_whole_record(tmp_path):
    cohort = ward(3)
    rows = [results(cohort, hours=900), results(cohort, value=0.01).with_columns(measured_at=None)]
    study = "{tasks: {sick: {purpose: phenotype}}, models: {labs: {features: {measurements: all}}}}"
    found = ValueStudy(tmp_path, study, cohort, measurements=rows, cases=cohort.select("case_id"))
    assert found.gaps() == {}
    assert found.summaries().select("lowest", "last").rows() == [(0.01, level) for level in cohort["level"]]


def test_text_for_a_result_is_refused_only_where_kdigo_reads_it(tmp_path):
    rows = "case_id,measured_at,name,value\n1,2020-01-01,{},hemolyzed\n1,2020-01-01,k,<0.2\n"
    read = read_input(build_of(tmp_path, "kdigo: rolling", measurements=rows.format("Sodium")), "measurements")
    assert read["value"].to_pylist() == [None, 0.2]
    with pytest.raises(NotemartError, match=r"column value: 1 row \(first at line 2\): not a number"):
        read_input(build_of(tmp_path, "kdigo: rolling", measurements=rows.format("Urine output")), "measurements")


def test_a_flagged_result_is_its_number(tmp_path):
    """Flags are on the abnormal results, so leaving them out would hide the sickest patients."""
    flagged = ["5,9 H", "5,9HH", "5,9 (L)", ">5,9 high", "5,9*", "5,9 ↑", "5,9 L!"]
    values, units = [*flagged, "5,9 h", "1+", "0-2 H", "1,2 L"], [None] * (len(flagged) + 3) + ["mL"]
    rows = pl.DataFrame({"case_id": "1", "measured_at": INDEX_AT, "name": "x", "value": values, "unit": units})
    read = read_input(build_of(tmp_path, WINDOWS, measurements=rows), "measurements")
    assert read["value"].to_pylist() == [5.9] * len(flagged) + [None] * 4


def test_a_phenotype_cannot_read_the_measurements_that_stage_it(tmp_path):
    study = (
        "{kdigo: rolling, tasks: {aki: {purpose: phenotype, label: {kdigo: any_stage}}}, models: {m: {features: %s}}}"
    )
    assert build_of(tmp_path, study % "{measurements: sodium}").plan.runs() == [("aki", "m")]
    for names in ("all", "Urine Output"):
        with pytest.raises(NotemartError, match="reads the measurements from which KDIGO gives the label"):
            build_of(tmp_path, study % f"{{measurements: {names}}}")


@pytest.mark.parametrize("name", ["WBC x 1000", "CO2 (total)", "Alk-Phos", "Harnsäure", "ΟΥΡΙΑΣ", "İNR"])
def test_python_spells_a_name_as_sql_does(name):
    assert duckdb.execute("select regexp_replace(lower(?), '[ -]', '_', 'g')", [name]).fetchall() == [(name_key(name),)]
