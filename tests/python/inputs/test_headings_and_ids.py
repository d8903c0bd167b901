import polars as pl
import pytest
from reading import csv_of, read, refusal

from notemart.core.errors import NotemartError
from notemart.drafting.first_study import write_first_study

TASK = "tasks: {sick: binary}"


@pytest.mark.parametrize(
    "heading", ["PatientID", "patientId", "MRN", "PAT_MRN_ID", "Pat ID", "subject_id", "PersonID", "NHS Number"]
)
@pytest.mark.parametrize("name", ["cases", "notes"])
def test_a_patients_id_is_found_under_its_usual_names(tmp_path, name, heading):
    content = f"CaseID,NoteID,{heading},IndexAt,Text\n1,1,p,2021-03-04,a\n2,2,p,2021-03-05,b\n"
    rows = read(tmp_path, name, content, TASK)
    assert rows.select("case_id", "patient_id").rows() == [("1", "p"), ("2", "p")]
    assert name == "notes" or rows["index_at"].count() == 2


UNSURE = "Patient|patinet_id|hospital number|uniquepid|MR#|Med Rec #|Unit No|URN|PatientICN|patient_hash|Patient Name"


@pytest.mark.parametrize("headings", ["PAT_ID,MRN", *(f"{heading},x" for heading in UNSURE.split("|"))])
def test_an_unsure_patient_id_is_refused_until_the_study_settles_it(tmp_path, headings):
    assert "has no column patient_id" in refusal(tmp_path, "cases", f"case_id,{headings}\n1,p,q\n2,p,q\n", TASK)
    settled = read(tmp_path, "cases", study=TASK + "\ninputs: {cases: {from: cases, columns: {patient_id: null}}}")
    assert settled["patient_id"].to_list() == [None, None]


def test_columns_that_are_no_patients_id_are_passed_over(tmp_path):
    content = "case_id,hospital_id,patient_covid,subject,patient_stay_id\n1,h,1,Test result,a\n2,h,1,Test result,b\n"
    assert read(tmp_path, "cases", content, TASK)["patient_id"].count() == 0


def test_notes_need_no_ids_of_their_own_for_patients_that_cases_name(tmp_path):
    (tmp_path / "cases.csv").write_text("case_id,patient_id\n1,p\n")
    assert read(tmp_path, "notes", "note_id,case_id,MRN,text\nn,1,0042,a\n", TASK)["patient_id"].count() == 0


def test_notes_grouped_by_an_encounter_are_not_each_made_a_case(tmp_path):
    assert "encounter_id may be it" in refusal(tmp_path, "notes", "note_id,encounter_id,text\n1,e,a\n2,e,b\n", TASK)


@pytest.mark.parametrize("damaged", ["1.23457E+11", "1,23457E+11", "1e+05", "1.2345678901E10"])
def test_an_id_in_scientific_notation_is_refused(tmp_path, damaged):
    message = refusal(tmp_path, "cases", csv_of(case_id=["a", "b"], patient_id=damaged))
    assert "column patient_id: 2 rows (first at line 2)" in message and damaged not in message


@pytest.mark.parametrize("extension", ["xlsx", "parquet"])
def test_an_id_with_more_digits_than_a_double_holds_is_refused(tmp_path, extension):
    rows = pl.DataFrame({"case_id": [1234567890123456789.0]})
    (rows.write_excel if extension == "xlsx" else rows.write_parquet)(tmp_path / f"cases.{extension}")
    assert "digits may be lost" in refusal(tmp_path, "cases")


def test_a_whole_id_loses_its_decimal_zero(tmp_path):
    ids = read(tmp_path, "cases", csv_of(case_id=["1234.0", "0042.00", "12.10", "v1.0"]))["case_id"]
    assert ids.to_list() == ["1234", "0042", "12.10", "v1.0"]


@pytest.mark.parametrize("word", ["NULL", "NA", "n/a", r"\N", "NaN", "<NA>"])
def test_words_for_a_missing_value(tmp_path, word):
    cases = read(tmp_path, "cases", csv_of(case_id=["1"], site=word, sex=word, ward=word, grade="none"))
    assert cases.select("site", "sex", "ward", "grade").row(0) == (None, None, None, "none")
    notes = read(tmp_path, "notes", csv_of(note_id=["1", "2"], patient_id="p", case_id=word, text=[word, "None"]))
    assert notes.select("case_id", "text").rows() == [(None, None), (None, "None")]


def test_such_words_stay_text_where_they_can_be_a_value(tmp_path):
    readings = csv_of(case_id=["1"], patient_id="NA", measured_at="2021-03-04", name="Na", value="140", unit="mmol/L")
    assert read(tmp_path, "measurements", readings)["name"].item() == "Na"
    assert read(tmp_path, "labels", "case_id,task,value,labeller\n1,grade,none,NULL\n")["value"].item() == "none"
    assert read(tmp_path, "notes", "note_id,text\n1,N/A\n2,NULL\n")["text"].to_list() == ["N/A", None]


def test_a_repeated_heading_matters_only_if_it_is_used(tmp_path):
    content = "case_id,Comment,Comment,x\n1,a,b,2\n"
    assert read(tmp_path, "cases", content)["x"].item() == "2"
    for study in ("evaluation: {slices: comment}", "inputs: {cases: {from: cases, columns: {y: upper(comment)}}}"):
        assert "several columns are named 'comment'" in refusal(tmp_path, "cases", study=study)


HEADERLESS = "case_17,Ada Quill has sepsis,Secret,Secret\ncase_18,Bo Reed is well,a,b\n"


@pytest.mark.parametrize(
    "content", [HEADERLESS, HEADERLESS.replace("_17", "").replace("_18", "s"), "text," + HEADERLESS.split("\n")[0]]
)
@pytest.mark.parametrize(
    "inputs", ["notes", "{from: notes, columns: {text: trim(body)}}", "{select: select note_id from notes}"]
)
def test_the_cells_of_a_file_without_a_header_are_never_quoted(tmp_path, content, inputs):
    message = refusal(tmp_path, "notes", content, f"inputs: {{notes: {inputs}}}").lower()
    assert "header" in message and not any(word in message for word in ("17", "quill", "sepsis", "secret"))


@pytest.mark.parametrize(
    "row", ["{n},Seen,x", "Ada {letter},Seen,yes", "Ada {letter},She has sepsis and lives in {letter}"]
)
def test_init_writes_no_study_from_a_file_without_a_header(tmp_path, row):
    (tmp_path / "export.csv").write_text("\n".join(row.format(n=n, letter=chr(65 + n)) for n in range(26)))
    with pytest.raises(NotemartError, match="has no header row"):
        write_first_study(tmp_path, tmp_path / "study.yml")
