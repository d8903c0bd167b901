"""Drafts are checked without dbt: the study loads, and the build's readers give the inputs that it should."""

import layouts
import polars as pl
import pytest
from drafts import drafted
from layouts import STAYS, hospital

STAY_ROWS, PEOPLE, NOTES, LABS, _ = hospital()
DEATHS = STAY_ROWS["died"].sum()
OUTCOMES = {
    "omop": ["death_in_hospital"],
    "synthea": ["death_in_hospital"],
    "clarity": [],
    "upper_case": [],
    "offsets": [],
}


@pytest.mark.parametrize("layout", OUTCOMES)
def test_related_tables_give_a_prediction_of_death_from_the_first_day(tmp_path, layout):
    draft = drafted(getattr(layouts, layout)(tmp_path / "data"), outcomes=OUTCOMES[layout])
    (task,) = draft.study.tasks.values()
    assert (task.purpose, task.predict_at, task.at_risk.in_hospital, task.require_text) == (
        "prediction",
        24,
        True,
        False,
    )

    cases = draft.read("cases")
    assert cases["case_id"].n_unique() == STAYS and cases["patient_id"].n_unique() == STAYS / 2
    assert (cases["ended_at"] - cases["index_at"]).equals(STAY_ROWS["end"] - STAY_ROWS["start"])
    assert cases["age_years"].is_between(29, 90).all()

    labels = draft.read("labels").join(cases, on="case_id")
    deaths = labels.filter(pl.col("value").str.to_lowercase().is_in(["1", "true", "expired"]))
    assert (deaths["occurred_at"].dt.date() == deaths["ended_at"].dt.date()).sum() == DEATHS

    results = draft.read("measurements").join(cases, on="case_id")
    assert sorted(results["value"]) == sorted(LABS["value"])
    assert set(results["name"].str.to_lowercase()) == {"creatinine", "lactate", "sodium"}
    assert set((results["measured_at"] - results["index_at"]).dt.total_hours()) == {3, 9}

    if layout != "synthea":
        notes = draft.read("notes")
        assert sorted(notes["text"]) == sorted(NOTES["text"]) and not notes["written_at"].has_nulls()
    assert draft.covariates <= {"age_years", "sex", "admission_type", "admitted_from_source_value"}
    # Each layout's codes are undated, or are stamped with the day of admission.
    assert "codes" not in draft.study.models and not draft.read("codes")["coded_at"].count()


def test_tables_whose_names_mean_nothing_are_linked_by_their_values(tmp_path):
    draft = drafted(layouts.obfuscated(tmp_path / "data"))
    assert not draft.study.tasks and f"xj: yes in {DEATHS} of {STAYS}" in draft.printed
    cases = draft.read("cases")
    assert cases["patient_id"].n_unique() == STAYS / 2 and cases["index_at"].equals(STAY_ROWS["start"])
    assert [draft.read(name).height for name in ("notes", "measurements")] == [NOTES.height, LABS.height]
    assert set(draft.read("codes")["code_system"]) == {"icd10cm"} and draft.covariates == {"sex"}
    # Nothing says when the outcome came, so no later moment is safe.
    assert draft.uncommented("xj").tasks["xj"].predict_at == 0


def test_only_the_start_of_a_large_file_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("notemart.drafting.folder.PROFILED_BYTES", 20_000)
    draft = drafted(layouts.upper_case(tmp_path / "data"))
    assert "Only the start of labevents, noteevents was looked at" in draft.printed
    assert draft.read("measurements").height == LABS.height


def test_operations_are_the_cases_though_only_their_patients_have_notes(tmp_path):
    tables = {
        "ops.csv": STAY_ROWS.select(op_id="stay", mrn="person", op_date="start", infection="died"),
        "people.csv": PEOPLE.select(mrn="person", birth_date="dob", sex="sex"),
        "reports.csv": NOTES.select(mrn="person", report_date="at", report="text"),
    }
    draft = drafted(layouts.saved(tmp_path / "data", tables))
    assert draft.read("cases").height == STAYS and draft.read("notes")["patient_id"].n_unique() == STAYS / 2


def test_a_patient_is_known_by_an_id_that_keeps_its_sex(tmp_path):
    cases = STAY_ROWS.select(Fall="stay", Nummer="person", Jahrgang="born", Geschlecht="sex", Tod="died")
    draft = drafted(layouts.saved(tmp_path / "data", {"faelle.csv": cases}))
    assert draft.read("cases")["patient_id"].to_list() == STAY_ROWS["person"].cast(str).to_list()


def test_a_death_in_hospital_is_never_dated_after_the_stay(tmp_path):
    certified = pl.col("death") + pl.duration(hours=1)
    cases = STAY_ROWS.select(visit_id="stay", admitted="start", discharged="end", died="died", death_time=certified)
    draft = drafted(layouts.saved(tmp_path / "data", {"visits.csv": cases}, "%d/%m/%Y %H:%M"))
    assert draft.read("labels")["occurred_at"].equals(STAY_ROWS["end"])
