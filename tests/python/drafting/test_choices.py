"""What `notemart init` leaves to the user, and what it never does unasked."""

import layouts
import polars as pl
import pytest
from drafts import drafted
from layouts import STAYS, hospital
from support import MARKER, shared, write

from notemart.core.errors import NotemartError
from notemart.drafting.attributes import is_known_at_start
from notemart.drafting.profiles import Profile
from notemart.drafting.vocabulary import Heading
from notemart.inputs.settings import File
from notemart.inputs.table import Table
from notemart.inputs.values import Column

STAY_ROWS, PEOPLE, NOTES, _, _ = hospital()


@pytest.fixture
def sheet(tmp_path):
    return layouts.sheet(tmp_path / "data")


def test_one_undated_note_leaves_a_prediction_a_prediction(tmp_path):
    draft = drafted(layouts.standard(tmp_path / "data"))
    study = draft.study
    assert study.tasks["died"].purpose == "prediction" and "words" in study.models and not study.inputs
    assert study.text["text"].dated_only and not study.text["text"].known_beforehand
    assert "dated by written_at but for 1" in draft.printed and draft.covariates == {"sex"}


def test_rival_outcomes_are_listed_and_no_model_reads_undated_text(sheet):
    draft = drafted(sheet)
    assert not draft.study.tasks and f"died: yes in {STAY_ROWS['died'].sum()} of {STAYS}" in draft.printed
    study = draft.uncommented("died")
    assert study.tasks["died"].purpose == "prediction" and list(study.models) == ["baseline"]
    assert draft.covariates == {"age_years", "sex", "pre_op_sepsis"}
    assert draft.uncommented("known", "known_words").text["known"].known_beforehand


def test_the_user_can_vouch_for_a_text_and_a_covariate(sheet):
    draft = drafted(sheet, outcomes=["Died?"], known_beforehand=["Admission note", "ICU days"])
    assert draft.study.text["known"].note_types == ["admission_note"] and "icu_days" in draft.covariates
    assert "tfidf: known" in draft.path.read_text() and not draft.study.text["text"].known_beforehand


def test_the_user_can_ask_for_a_phenotype(sheet):
    study = drafted(sheet, outcomes=["readmitted"], purpose="phenotype").study
    assert study.tasks["readmitted"].purpose == "phenotype" and "words" in study.models


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"outcomes": ["dyed"]}, "nearest valid choice is 'died'"),
        ({"outcomes": ["died=maybe"]}, "every case or none"),
        ({"outcomes": ["died"], "known_beforehand": ["died"]}, "is the outcome"),
        ({"known_beforehand": ["letter"]}, "no text and no covariate"),
        ({"cases": "visits"}, "no table 'visits'"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(sheet, choices, message):
    with pytest.raises(NotemartError, match=message):
        drafted(sheet, **choices)


def test_notes_that_are_stamped_with_their_stays_date_count_as_undated(tmp_path):
    stays = STAY_ROWS.select(visit_id="stay", admitted="start", discharged="end", died="died")
    letters = NOTES.join(STAY_ROWS, on="stay").select("text", visit_id="stay", date=pl.col("start").dt.date())
    draft = drafted(write(tmp_path / "data", visits=stays, letters=letters))
    assert "words" not in draft.study.models and not draft.read("notes")["written_at"].count()


def test_dates_that_could_be_read_in_two_ways_are_left_to_the_user(tmp_path):
    rows = "visit_id,admitted,died\n" + "".join(f"v{n},0{n % 9 + 1}/0{n % 7 + 1}/2020,{n % 2}\n" for n in range(20))
    draft = drafted(write(tmp_path / "data", visits=rows))
    with pytest.raises(NotemartError, match=r"files\.visits\.dates"):
        draft.read("cases")


def test_odd_headings_stay_text_and_no_cell_is_quoted(tmp_path):
    columns = {
        "select": "stay",
        "Order: {x} # 'y'": pl.format("{} {} in a note", pl.lit(MARKER), "stay"),
        "from": pl.when(pl.col("stay") == pl.col("stay").first()).then(pl.lit(MARKER)).otherwise(pl.lit("other")),
        "Outcome": pl.when("died").then(pl.lit("it's: #bad")).otherwise(pl.lit("No, fine")),
    }
    draft = drafted(write(tmp_path / "data", **{"group: a": STAY_ROWS.select(**columns)}))
    assert draft.study.tasks["outcome"].classes == ["no, fine", "it's: #bad"] and draft.read("notes").height == STAYS
    assert MARKER not in draft.printed + draft.path.read_text()


def test_a_file_with_an_inputs_name_that_is_none_is_turned_off(tmp_path):
    cases = STAY_ROWS.select(case_id="stay", died="died")
    draft = drafted(write(tmp_path / "data", cases=cases, codes="code,meaning\nA,ward\nB,clinic\n"))
    assert draft.read("codes").is_empty()


def test_several_rows_a_case_become_one(tmp_path):
    rows = NOTES.join(STAY_ROWS, on="stay").select(
        "text", "died", "sex", encounter_id="stay", admitted="start", noted="at"
    )
    draft = drafted(write(tmp_path / "data", export=rows))
    assert [draft.read(name).height for name in ("cases", "labels", "notes")] == [STAYS, STAYS, 2 * STAYS]
    assert sorted(draft.read("notes")["written_at"]) == sorted(NOTES["at"])


@pytest.mark.parametrize(
    ("heading", "is_known"),
    [
        *((heading, True) for heading in ("AdmissionWeight", "admitsource", "preop_hb", "Age (years)", "hx_stroke")),
        *((heading, False) for heading in ("dischargeweight", "weight_day_3", "age_at_death", "stage", "prealbumin")),
        *((heading, False) for heading in ("emergency_reoperation", "icu_admission", "number_of_admissions", "x7")),
    ],
)
def test_only_a_heading_that_says_so_is_known_at_the_start(heading, is_known):
    cells = pl.Series(["1", "2", "3"])
    column = Column(Table("", cells.to_frame(), File()), cells, heading)
    assert is_known_at_start(Profile(heading, Heading.of(heading), column)) == is_known


@pytest.mark.parametrize(
    ("folder", "outcome", "purpose", "models"),
    [
        ("eicu_demo", "hospitaldischargestatus", "prediction", {"measurements", "words"}),
        ("openi", "Problems=Cardiomegaly", "phenotype", {"words"}),
    ],
)
def test_public_data(tmp_path, folder, outcome, purpose, models):
    study = drafted(shared(f"data/{folder}"), tmp_path / "study.yml", outcomes=[outcome]).study
    assert [task.purpose for task in study.tasks.values()] == [purpose] and models <= study.models.keys()


@pytest.mark.parametrize("heading", ["covid_positive", "smoker_y_n", "high_mortality_risk", "target_met"])
def test_a_column_that_only_sounds_like_an_outcome_is_not_chosen(tmp_path, heading):
    draft = drafted(write(tmp_path / "data", cases=STAY_ROWS.select(case_id="stay", **{heading: "died"})))
    assert not draft.study.tasks and heading in draft.printed


@pytest.mark.parametrize(
    ("columns", "tasks"),
    [
        ({"died": "died"}, ["died"]),
        ({"died": "died", "aki": "is_sick"}, []),
        ({"died": "died", "icu_days": "los"}, []),
        ({"outcome": pl.when("died").then(pl.lit("Died")).otherwise(pl.lit("Home")), "aki": "is_sick"}, []),
        ({"label": "died", "diabetes": "is_sick"}, ["label"]),
    ],
)
def test_an_outcome_is_chosen_only_if_it_has_no_rival(tmp_path, columns, tasks):
    draft = drafted(write(tmp_path / "data", cases=STAY_ROWS.select(case_id="stay", **columns)))
    assert list(draft.study.tasks) == tasks and all(f"{name}: " in draft.printed for name in columns)


@pytest.mark.parametrize(
    ("text", "terms", "known_beforehand", "purpose"),
    [
        ("report", "terms", [], "phenotype"),
        ("report", "terms", ["report"], "prediction"),
        ("triage_note", "terms", [], "prediction"),
        ("report", "complications", [], "prediction"),
        ("report", "outcomes", [], "prediction"),
    ],
)
def test_only_the_index_terms_of_reports_are_phenotypes(tmp_path, text, terms, known_beforehand, purpose):
    words = [f"{letter * 3}itis" for letter in "abcdefghijklmnopqrstuvwxyz"]
    pairs = [(words[n % 26], words[n % 7]) for n in range(200)]
    rows = {"id": range(200), text: [f"There is {a} and some {b}." for a, b in pairs], terms: [*map(";".join, pairs)]}
    data = write(tmp_path / "data", export=pl.DataFrame(rows))
    draft = drafted(data, outcomes=[f"{terms}=aaaitis"], known_beforehand=known_beforehand)
    assert draft.study.tasks["aaaitis"].purpose == purpose


def test_a_trait_from_a_later_visit_is_no_covariate(tmp_path):
    entry = STAY_ROWS.select(study_id="stay", enrolled="start", sex="sex", weight=pl.col("born") - 1880)
    later = STAY_ROWS.select(study_id="stay", weight=pl.col("los") + 60, smoker="is_sick", infection="died")
    assert drafted(write(tmp_path / "data", entry=entry, week6=later)).covariates == {"sex", "weight"}


def test_a_patients_row_gives_neither_the_age_nor_the_history_of_each_stay(tmp_path):
    visits = STAY_ROWS.select(visit_id="stay", mrn="person", admitted="start", died="died")
    patients = PEOPLE.select("sex", "dob", mrn="person", age=2030 - pl.col("born"), hx_stroke=pl.col("born") % 2)
    draft = drafted(write(tmp_path / "data", visits=visits, patients=patients))
    ages = STAY_ROWS["start"].dt.year() - STAY_ROWS["born"]
    assert draft.covariates == {"age_years", "sex"} and (draft.read("cases")["age_years"] - ages).abs().max() < 1


def test_a_registrys_marker_for_no_value_is_none(tmp_path):
    weight, year = pl.when("is_sick").then(pl.col("los") + 60), pl.col("death").dt.year()
    cases = STAY_ROWS.select(case_id="stay", weight=weight.fill_null(-99).cast(int), death_year=year.fill_null(-99))
    draft = drafted(write(tmp_path / "data", cases=cases))
    assert draft.read("labels")["value"].is_in(["1", "true"]).to_list() == STAY_ROWS["died"].to_list()
    assert draft.study.inputs["cases"][0].columns["weight"] == "nullif(weight, '-99')"


def test_dates_that_were_saved_as_serial_numbers_are_pointed_out(tmp_path):
    cases = STAY_ROWS.select(case_id="stay", admit_date=pl.col("start").dt.date().cast(int) + 25569, died="died")
    assert "since they hold numbers: admit_date" in drafted(write(tmp_path / "data", cases=cases)).printed


def test_times_with_and_without_an_offset_get_a_time_zone(tmp_path):
    visits = STAY_ROWS.select(visit_id="stay", admitted=pl.col("start").dt.replace_time_zone("UTC"), died="died")
    draft = drafted(write(tmp_path / "data", visits=visits, letters=NOTES.select("text", "at", visit_id="stay")))
    assert draft.study.time_zone.key == "UTC" and "change `time_zone`" in draft.printed
