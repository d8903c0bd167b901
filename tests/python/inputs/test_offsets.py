from datetime import timedelta

import duckdb
import polars as pl
import pytest
from follow_up import warehouse_of
from hypothesis import given
from hypothesis import strategies as st
from reading import csv_of, read, refusal
from support import build_of

from notemart.core.errors import NotemartError
from notemart.inputs.contract import CONTRACTS, Kind
from notemart.inputs.offsets import ORIGIN, as_hours, shown_time
from notemart.steps.build import Build
from notemart.steps.inputs import read_input

MINUTES = "offsets: minutes"


def notes_at(*cells):
    return csv_of(note_id=range(len(cells)), text="x", written_at=cells)


def hours(rows, column="written_at"):
    return rows.select(as_hours(pl.col(column))).to_series().to_list()


@pytest.mark.parametrize(("unit", "cell"), [("seconds", 129600), ("minutes", 2160), ("hours", 36), ("days", 1.5)])
def test_each_unit(tmp_path, unit, cell):
    rows = read(tmp_path, "notes", notes_at(str(cell), f"-{cell}", "0", "NULL"), f"offsets: {unit}")
    assert hours(rows) == [36, -36, 0, None]


@pytest.mark.parametrize(
    ("name", "column"),
    [
        (name, column)
        for name, input_ in CONTRACTS.items()
        for column, kind in input_.columns.items()
        if kind == Kind.TIME
    ],
)
def test_every_time_column_can_be_an_offset(tmp_path, name, column):
    cells = dict.fromkeys(["case_id", *CONTRACTS[name].required], "1") | {column: ["90"]}
    assert hours(read(tmp_path, name, csv_of(**cells), MINUTES), column) == [1.5]


def test_index_at_is_the_origin_unless_it_is_given(tmp_path):
    assert read(tmp_path, "cases", "case_id\n1\n", MINUTES)["index_at"].to_list() == [ORIGIN]
    assert hours(read(tmp_path, "cases", "case_id,index_at\n1,120\n2,\n", MINUTES), "index_at") == [2, None]


@given(st.lists(st.integers(-30, 30), min_size=1), st.sampled_from([0, 1e-6, -1e-6, 0.5]))
def test_an_exact_offset_is_never_a_date_without_a_time(tmp_path_factory, days, seconds):
    cells = [f"{day * 86400 + seconds:f}" for day in days]
    times = read(tmp_path_factory.mktemp("offsets"), "notes", notes_at(*cells), "offsets: seconds")["written_at"]
    assert not (times == times.dt.truncate("1d")).any()


@pytest.mark.parametrize(
    ("unit", "cells", "known"),
    [("minutes", [-1440, -1, 0, 1], ["0", "1", "2"]), ("days", [-1, 0, 1], ["0"]), ("days", [-0.5, 0.5], ["0"])],
)
def test_a_whole_day_may_be_any_hour_of_it(tmp_path, unit, cells, known):
    study = f"offsets: {unit}\ntasks: {{death: binary}}\nmodels: {{words: {{features: {{tfidf: text}}}}}}"
    notes = csv_of(note_id=range(len(cells)), case_id="1", text=[str(n) for n in range(len(cells))], written_at=cells)
    documents = warehouse_of(tmp_path, study, derives=True, cases="case_id\n1\n", notes=notes)["unmasked_documents"]
    assert documents["text"].item().split() == known


def test_a_file_has_its_own_unit(tmp_path):
    assert hours(read(tmp_path, "notes", notes_at("2"), f"{MINUTES}\nfiles: {{notes: {{offsets: hours}}}}")) == [2]
    assert "at the top of the study" in refusal(tmp_path, "notes", study="files: {notes: {offsets: hours}}")


def test_a_select_of_files_with_two_units_is_refused(tmp_path):
    (tmp_path / "stays.csv").write_text("note_id\n0\n")
    study = f"""{MINUTES}
files: {{notes: {{offsets: hours}}}}
inputs: {{notes: {{select: select * from stays inner join notes using (note_id)}}}}"""
    assert "different units" in refusal(tmp_path, "notes", notes_at("2"), study)


@pytest.mark.parametrize("source", ["notes", "{select: 'select note_id, text, written_at from notes'}"])
def test_a_duration_keeps_its_length(tmp_path, source):
    notes = pl.DataFrame({"note_id": "1", "text": "x", "written_at": [timedelta(hours=3)]})
    notes.write_parquet(tmp_path / "notes.parquet")
    assert hours(read(tmp_path, "notes", study=f"{MINUTES}\ninputs: {{notes: {source}}}")) == [3]


def test_a_users_own_model_has_offsets_too(tmp_path):
    build = Build(build_of(tmp_path, MINUTES).study, tmp_path, tmp_path, ["cases"])
    rows = pl.DataFrame(read_input(build, "cases", duckdb.sql("select 1 as case_id, 2880 as ended_at")))
    assert (hours(rows, "index_at"), hours(rows, "ended_at")) == ([0], [48])
    with pytest.raises(NotemartError, match="a date, in a study whose times are `offsets`"):
        read_input(build, "cases", duckdb.sql("select 1 as case_id, date '2020-01-02' as index_at"))


def test_an_offset_to_a_placeholder_date_is_no_time(tmp_path):
    assert hours(read(tmp_path, "notes", notes_at("-63000000", "-5256000", "1e30"), MINUTES)) == [None, -87600, None]
    assert "Check the unit" in refusal(tmp_path, "notes", notes_at("86400", "90000"), "offsets: days")


@pytest.mark.parametrize("cells", [["2020-01-02 08:30"], ["20200102", "20200103"], ["02.01.20"], ["5", "2020-01-02"]])
def test_dates_are_not_read_as_offsets(tmp_path, cells):
    assert "a date, in a study" in refusal(tmp_path, "notes", notes_at(*cells), "offsets: seconds")


def test_an_offset_may_happen_to_look_like_a_date(tmp_path):
    assert None not in hours(read(tmp_path, "notes", notes_at("20200102", "60"), "offsets: seconds"))


@pytest.mark.parametrize("cells", [["2020"], ["43832"], ["0", "1440", "-15"], ["20200102", "60"], ["8.30"]])
def test_numbers_without_offsets_are_refused_with_the_remedy(tmp_path, cells):
    assert "`offsets: minutes`" in refusal(tmp_path, "notes", notes_at(*cells))


def test_clocks_do_not_change_in_offsets(tmp_path):
    readings = csv_of(case_id="1", measured_at=range(0, 8760, 12), name="urine_output", value=1, unit="mL")
    rows = read(tmp_path, "measurements", readings, "offsets: hours\ntime_zone: America/New_York")
    assert rows["measured_at_utc"].equals(rows["measured_at"])


@pytest.mark.parametrize(
    ("offsets", "patient", "is_refused"),
    [("days", "twice", True), ("days", "once", False), ("{unit: days, origin: patient}", "twice", False)],
)
def test_a_patients_row_needs_one_origin(tmp_path, offsets, patient, is_refused):
    cases = csv_of(case_id=["1", "2", "3"], patient_id=["twice", "twice", "once"])
    notes = csv_of(note_id=["1"], patient_id=patient, text="x", written_at=-3)
    failures = warehouse_of(tmp_path, f"offsets: {offsets}", derives=True, cases=cases, notes=notes).macro(
        "check_offsets_have_origins"
    )
    assert failures["subject"].to_list() == (["notes.csv"] if is_refused else [])


@pytest.mark.parametrize(("study", "index_at", "groups"), [(MINUTES, "0", []), ("{}", "2020-01-02", ["year=2020"])])
def test_offsets_have_no_year(tmp_path, study, index_at, groups):
    warehouse = warehouse_of(tmp_path, study, derives=True, cases=csv_of(case_id=["1"], index_at=index_at))
    assert warehouse["label_groups"]["slice"].to_list() == groups


def test_kidney_injury_is_staged_and_given_no_date(tmp_path):
    readings = csv_of(case_id="1", measured_at=[-600, 1440, 2880], name="creatinine", value=[1, 2, 1], unit="mg/dL")
    study = f"{MINUTES}\ntime_zone: Europe/London\nkdigo: {{baseline: preoperative}}"
    warehouse = warehouse_of(tmp_path, study, derives=True, cases="case_id\n1\n", measurements=readings)
    assert warehouse["kdigo_stages"].select("stage", "reached_at", "reached_after_hours").rows() == [(2, None, 24)]
    timeline = warehouse["kdigo_timeline"].sort("after_hours")
    assert timeline.select("measured_at", "after_hours", "peak_stage").rows() == [(None, 24, 2), (None, 48, 2)]


def test_a_reader_is_shown_no_date(tmp_path):
    exact = read(tmp_path, "notes", notes_at("1590", "-5", "0", "1440"), MINUTES)["written_at"]
    assert list(map(shown_time, exact)) == ["+26:30 h", "-0:05 h", "+0:00 h", "+24:00 h"]
    days = read(tmp_path, "notes", notes_at("2", "-1"), "offsets: days")["written_at"]
    assert list(map(shown_time, days)) == ["day 2", "day -1"]
