import polars as pl
import pytest
from support import build, shared, write


def test_kdigo_agrees_with_pyaki(tmp_path):
    hours = pl.read_csv(shared("data/pyaki/validation_data.csv"), try_parse_dates=True, infer_schema_length=None)
    hours = hours.with_columns(case_id=pl.col("stay_id").cast(pl.String), measured_at="charttime")
    kinds = [("creatinine", "creat", "mg/dL"), ("urine_output", "urineoutput", "mL"), ("dialysis", "rrt_status", "")]
    readings = [
        hours.select("case_id", "measured_at", name=pl.lit(name), value=column, unit=pl.lit(unit))
        for name, column, unit in kinds
    ]
    stays = hours.group_by("case_id").agg(weight_kg=pl.max("weight"), peak=pl.max("stage"))
    write(tmp_path, cases=stays, measurements=pl.concat(readings).drop_nulls("value"))
    run = build("kdigo", tmp_path, tmp_path / "out")
    peaks = stays.join(run.mart("kdigo_stages"), on="case_id")
    assert (peaks["peak"] == peaks["stage"]).sum() == 15
    staged = hours.drop_nulls("urineoutput_stage").join(run.mart("kdigo_timeline"), on=["case_id", "measured_at"])
    assert (staged["urineoutput_stage"] == staged["urine_stage"]).sum() >= 0.99 * 1726


def test_icd_codes_against_creatinine_in_the_mimic_demo(tmp_path):
    run = build("mimic4", shared("data/mimic4_demo"), tmp_path)
    figures = run.mart("model_metrics", task="aki_creatinine", model="icd_rule", metric="ppv")
    assert figures.select("n", "events", "value").row(0) == (222, 71, pytest.approx(40 / 70))
    assert run.metric("aki_creatinine", "icd_rule", "sensitivity") == pytest.approx(40 / 71)


READINGS = """case_id,measured_at,name,value,unit
a,2021-03-01 09:00,Creatinine,<0.2,mg/dL
a,2021-03-05 09:00,creatinine,53.04,µmol/L
b,2021-03-05 09:00,dialysis,1,
c,2021-03-01 09:00,dialysis,1,
c,2021-03-05 09:00,dialysis,1,
c,2021-03-05 09:00,sodium,140,mmol/L
"""
CASES = "case_id,index_at\na,2021-03-04 12:00\nb,2021-03-04 12:00\nc,2021-03-04 12:00\n"


def test_aki_stages_without_notes_and_keeps_those_who_later_reach_end_stage(tmp_path):
    codes = "case_id,code_system,code,coded_at\na,icd10cm,N18.6,2021-09-01\nd,icd9cm,585.6,\n"
    write(tmp_path, cases=CASES + "d,2021-03-04 12:00\n", measurements=READINGS, codes=codes)
    run = build("aki", tmp_path, tmp_path / "out")
    assert run.mart("kdigo_stages")["stage"].to_list() == [3, 3, None, None]
    assert run.mart("kdigo_stages", reason="excluded by the rule esrd")["case_id"].to_list() == ["d"]
    assert "Skipped the clusterings diagnosis and patients" in run.output
    assert "not creatinine, urine_output or dialysis" in run.output


def test_an_unknown_unit_is_an_error(tmp_path):
    write(tmp_path, cases=CASES, measurements=READINGS.replace("mg/dL", "g"))
    assert (
        "column unit: 1 row: an unknown or empty unit for creatinine"
        in build("aki", tmp_path, tmp_path / "out", fails=True).output
    )


def test_the_demo_excludes_end_stage_disease_and_gives_evidence(demo):
    excluded = demo.mart("kdigo_stages", reason="excluded by the rule esrd")
    assert (
        0 < excluded.height == demo.mart("attrition", task="severe_aki", reason="excluded by the rule esrd")["n"].item()
    )
    assert set(demo.mart("cohort_members", cohort="coded_aki")["evidence"]) == {"icd10cm N17.9"}
