"""Drafts are checked without dbt: the study loads, and the build's readers give the inputs that it should."""

import layouts
import polars as pl
import pytest
from drafts import drafted
from layouts import STAYS, hospital

STAY_ROWS, PEOPLE, NOTES, LABS, CODES = hospital()
DEATHS = STAY_ROWS["died"].sum()
VISITS = STAY_ROWS.select(visit_id="stay", mrn="person", admitted="start", discharged="end", died="died")
OUTCOMES = {
    "omop": ["death_in_hospital"],
    "synthea": ["death_in_hospital"],
    "clarity": ["disch_disp=Expired"],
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
    assert set(draft.read("codes")["code_system"]) == {"icd10cm"} and draft.covariates == {"age_years", "sex"}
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


@pytest.mark.parametrize(
    ("file", "clock"),
    [("a.csv", "%H:%M"), ("a.csv", "%-I:%M %p"), ("a.csv", "%H%M"), ("a.xlsx", None), ("a.parquet", None)],
)
def test_a_date_and_its_time_of_day_are_joined(tmp_path, file, clock):
    def apart(name, column):
        time = pl.col(column).dt.to_string(clock) if clock else pl.col(column).dt.time()
        return {f"{name}_date": pl.col(column).dt.date(), f"{name}_time": time}

    visits = STAY_ROWS.select(visit_id="stay", **apart("admit", "start"), **apart("discharge", "end"), died="died")
    letters = NOTES.select("text", visit_id="stay", **apart("note", "at"))
    tables = {file.replace("a", "visits", 1): visits, file.replace("a", "letters", 1): letters}
    draft = drafted(layouts.saved(tmp_path / "data", tables, "%d/%m/%Y"))
    assert draft.read("cases")["index_at"].equals(STAY_ROWS["start"])
    assert draft.read("labels")["occurred_at"].equals(STAY_ROWS["end"])
    assert draft.read("notes")["written_at"].equals(NOTES["at"])


def test_a_note_is_dated_by_its_time_where_it_has_one(tmp_path):
    day, time = pl.col("at").dt.date(), pl.when(pl.col("kind") == "Admission").then("at")
    letters = NOTES.select("text", visit_id="stay", chart_date=day, chart_time=time)
    draft = drafted(layouts.saved(tmp_path / "data", {"visits.csv": VISITS, "letters.csv": letters}))
    assert draft.read("notes")["written_at"].equals(NOTES.select(pl.coalesce(time, day)).to_series())


def test_the_end_of_a_patients_record_is_not_that_of_a_stay(tmp_path):
    periods = PEOPLE.select(mrn="person", period_end_date=pl.date(2025, 1, 1))
    draft = drafted(layouts.saved(tmp_path / "data", {"visits.csv": VISITS, "periods.csv": periods}))
    assert draft.read("cases")["ended_at"].equals(STAY_ROWS["end"])


def test_stays_lie_between_patients_and_their_data_in_any_language(tmp_path):
    tables = {
        "Patienten.csv": PEOPLE.select(
            Patientennummer="person", Geburt="dob", Geschlecht=pl.col("sex").replace("F", "W")
        ),
        "Faelle.csv": STAY_ROWS.select(Fallnummer="stay", Patientennummer="person", Von="start", Bis="end"),
        "Briefe.csv": NOTES.select(Fallnummer="stay", Erstellt="at", Inhalt="text"),
        "Labor.csv": LABS.select(Fallnummer="stay", Zeit="at", Analyt="test", Wert="value", Einheit="unit"),
    }
    data = layouts.saved(tmp_path / "data", tables)
    cases = drafted(data).read("cases")
    assert cases["index_at"].equals(STAY_ROWS["start"]) and cases["age_years"].is_between(29, 90).all()
    by_patient = drafted(data, cases="patienten")
    assert not by_patient.read("cases")["index_at"].count()
    assert sorted(by_patient.read("notes")["written_at"]) == sorted(NOTES["at"])


def test_dictionaries_give_the_codes_and_say_which_discharge_is_a_death(tmp_path):
    fates, ids = {"Home": 1, "Rehab": 3, "Expired": 20}, pl.col("code").rank("dense") + 8000
    tables = {
        "visits.csv": VISITS.select(pl.exclude("died"), fate_c=STAY_ROWS["fate"].replace_strict(fates)),
        "fates.csv": pl.DataFrame({"fate_c": fates.values(), "name": fates.keys()}),
        "visit_dx.csv": CODES.select(visit_id="stay", dx_id=ids),
        "terms.csv": CODES.select(dx_id=ids, dx_name="title", source_identifier="code").unique(),
    }
    draft = drafted(layouts.saved(tmp_path / "data", tables))
    assert draft.read("labels")["value"].is_in(["1", "true"]).sum() == DEATHS
    assert set(draft.read("codes")["description"]) == set(CODES["title"])
    assert set(draft.read("codes")["code_system"]) == {"icd10cm"}


def test_one_table_of_facts_gives_measurements_notes_and_codes(tmp_path):
    facts = [
        LABS.select("at", "value", visit_id="stay", concept_code="LAB:" + pl.col("test")),
        NOTES.select("at", visit_id="stay", concept_code=pl.lit("NOTE"), blob="text"),
        CODES.select(
            visit_id="stay", at=pl.col("start") + pl.duration(hours=1), concept_code="ICD10:" + pl.col("code")
        ),
    ]
    tables = {"visits.csv": VISITS, "facts.csv": pl.concat(facts, how="diagonal")}
    draft = drafted(layouts.saved(tmp_path / "data", tables))
    assert [draft.read(name).height for name in ("measurements", "notes")] == [LABS.height, NOTES.height]
    assert draft.read("codes")["code"].n_unique() == CODES["code"].n_unique()


def test_a_discharge_record_gives_its_patient_and_its_undated_diagnoses(tmp_path):
    spells = STAY_ROWS.select(
        spell_id="stay",
        pseudonym=pl.format("Q{}", "person"),
        sex=pl.col("sex").rank("dense"),
        diag_01=CODES["code"].head(STAYS),
        diag_02=pl.when("died").then(pl.lit("R57.0")),
        died="died",
    )
    draft = drafted(layouts.saved(tmp_path / "data", {"spells.csv": spells}), outcomes=["died"])
    assert draft.read("cases")["patient_id"].n_unique() == STAYS / 2
    assert draft.read("codes").height == STAYS + DEATHS and list(draft.study.models) == ["baseline"]


def test_the_visits_of_one_record_belong_to_one_patient(tmp_path):
    visits = STAY_ROWS.select(record_id="person", visit_date="start", died="died")
    draft = drafted(layouts.saved(tmp_path / "data", {"export.csv": visits}))
    assert draft.read("cases")["patient_id"].n_unique() == STAYS / 2
