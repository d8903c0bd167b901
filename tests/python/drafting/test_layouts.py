"""Drafts are checked without dbt: the study loads, and the build's readers give the inputs that it should."""

import layouts
import polars as pl
import pytest
from drafts import drafted
from layouts import STAYS, hospital

STAY_ROWS, _, NOTES, LABS, _ = hospital()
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
