import gzip
import json
from itertools import pairwise

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from reading import csv_of, read, refusal

NOTES = [("1", "No heart failure."), ("2", "EF 55–60%.")]


def notes(folder, *arguments, **settings):
    return read(folder, "notes", *arguments, **settings).select("note_id", "text").rows()


def save(folder, **files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")


def test_a_number_in_a_sheet_is_itself_whatever_the_text_beside_it(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "measurements.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["case_id", "measured_at", "name", "value", "unit"])
        for number, value in enumerate([1.125, "<0,2", "1,5", 1200], 1):
            sheet.write_row(number, 0, [1, "2021-03-04", "creatinine", value, "mg/dL"])
    rows = read(tmp_path, "measurements").select("bound", "value").rows()
    assert rows == [(None, 1.125), ("<", 0.2), (None, 1.5), (None, 1200)]


@pytest.mark.parametrize("delimiter", ",|\t")
@pytest.mark.parametrize("between", [["Well."], [], ['He is 6\'1"" tall']])
def test_stray_quotes_in_an_unquoted_export_never_merge_notes(tmp_path, delimiter, between):
    texts = ['"I feel dizzy', *between, "Height 5'10\""]
    rows = [(f"N-{number + 9}", text) for number, text in enumerate(texts)]
    content = "".join(delimiter.join(row) + "\r\n" for row in [("note_id", "text"), *rows])
    assert "line 2: a cell opens with a quote" in refusal(tmp_path, "notes", content)
    assert notes(tmp_path, study="files: {notes: {quoted: false}}") == rows
    assert len(notes(tmp_path, study="files: {notes: {quoted: true}}")) == 1


@pytest.mark.parametrize("other_row", ["", 'Letter,4,"Well, today"\n'])
def test_nor_do_they_when_the_id_is_not_first(tmp_path, other_row):
    content = f'note_type,note_id,text\nProgress,1,"Feels fine\nConsult,2,ok\nDischarge,3,height 5\'10"\n{other_row}'
    assert "a cell opens with a quote" in refusal(tmp_path, "notes", content)


def test_prose_over_lines_is_no_row(tmp_path):
    assert notes(tmp_path, 'note_id,text\n1,"Vitals\n120, 80"\n') == [("1", "Vitals\n120, 80")]


def test_a_second_header_in_another_order_is_refused(tmp_path):
    assert "line 3: a second header" in refusal(tmp_path, "notes", "note_id,text\n1,a\ntext,note_id\nb,2\n")


def test_a_foreign_encoding_is_never_guessed(tmp_path):
    assert "line 3" in refusal(tmp_path, "notes", b"note_id,text\n1,55\x9660\n2,\x81\n")
    assert "line 3" in refusal(tmp_path, "notes", "note_id,text\n1,\uf0b7 \ufb01brosis\n".encode() + b"2,37\xb0\n")


def test_parts_may_spell_a_heading_differently_but_not_replace_it(tmp_path):
    save(tmp_path / "notes", **{"a.csv": "note_id,patient_id,text\n1,p,A\n", "b.csv": "NoteID,PatientID,Text\n2,q,B\n"})
    assert read(tmp_path, "notes")["patient_id"].to_list() == ["p", "q"]
    for other in ("note_id,patient_id,note_text\n3,r,C\n", "n,r,No header\n"):
        save(tmp_path / "notes", **{"c.csv": other})
        assert "c.csv and a.csv have different headers" in refusal(tmp_path, "notes")


def test_a_column_of_bytes_is_refused(tmp_path):
    pl.DataFrame({"note_id": ["1"], "text": [b"\xff"]}).write_parquet(tmp_path / "notes.parquet")
    assert "column text: holds bytes" in refusal(tmp_path, "notes")


def test_a_quoted_note_whose_lines_look_like_rows_is_read_where_the_file_shows_that_it_quotes(tmp_path):
    texts = ["Doses:\n2,5 mg\n3,5 mg", "Well, today"]
    assert [text for _, text in notes(tmp_path, csv_of(note_id=[1, 2], text=texts))] == texts


@pytest.mark.parametrize(
    "content",
    [
        "note_id|text\n-------|----\n1|No heart failure.\n2|EF 55–60%.\n\n(2 rows affected)\n",
        "note_id|text\n-------+----\n1|No heart failure.\n2|EF 55–60%.\n(2 rows)\n",
        "note_id,text\n1,No heart failure.\nNOTE_ID,TEXT\n2,EF 55–60%.\n",
        '\ufeff"note_id","text"\n1,No heart failure.\n\ufeff"note_id","text"\n2,EF 55–60%.\n',
        'note_id, text\n1, "No heart failure."\n2, EF 55–60%.\n',
    ],
)
def test_what_a_tool_prints_around_the_rows_is_no_note(tmp_path, content):
    assert notes(tmp_path, content) == NOTES


@given(st.text(st.sampled_from('ab .,"\n-'), min_size=30).filter(str.strip), st.randoms(use_true_random=False))
def test_a_notes_parts_join_exactly(tmp_path_factory, text, random):
    cuts = [0, *sorted(random.sample(range(1, len(text)), 11)), len(text)]
    parts = [(line, text[start:end]) for line, (start, end) in enumerate(pairwise(cuts), 1)]
    lines, texts = zip(*random.sample([*parts, parts[3]], 13), strict=True)
    content = csv_of(NOTE_ID="7", LINE=lines, text=texts)
    assert notes(tmp_path_factory.mktemp("parts"), content, "files: {notes: {quoted: true}}") == [("7", text)]


def test_an_addendum_is_a_note_of_its_own_where_a_task_predicts(tmp_path):
    times = ["2021-03-04 08:00:59", "2021-03-04 08:01:02", None, "2021-03-09 23:00", None, "2021-03-20 08:00"]
    content = csv_of(note_id=list("777778"), line=[1, 2, 3, 4, 5, 1], text=list("abcdef"), written_at=times)
    assert sorted(notes(tmp_path, content, "tasks: {death: binary}")) == [("7", "abc"), ("7:4", "de"), ("8", "f")]
    assert notes(tmp_path, content, "tasks: {gout: {purpose: phenotype}}") == [("7", "abcde"), ("8", "f")]


@pytest.mark.parametrize(
    ("second", "message"),
    [("7,1,p,other", "the same number"), ("7,,p,more", "needs its number"), ("7,2,q,more", "differ in patient_id")],
)
def test_parts_that_do_not_fit_together_are_refused(tmp_path, second, message):
    assert message in refusal(tmp_path, "notes", f"note_id,line,patient_id,text\n7,1,p,first\n{second}\n")


@pytest.mark.parametrize("stray", [b"\x92", b"\xb5", b"\x9d"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_one_stray_byte_never_garbles_a_file(tmp_path, stray, encoding):
    content = "note_id,text\n1,EF 55–60%.\n2,Patient".encode(encoding) + stray + b"s\n"
    assert "notes.csv, line 3: a character is not in UTF-8" in refusal(tmp_path, "notes", content)


def test_windows_1252_is_read_although_some_of_it_is_valid_utf_8(tmp_path):
    text = "„Fuß“ «\u00a0café\u00a0» CLARTÉ\u00a0: 55–60%"
    assert notes(tmp_path, f"note_id,text\n1,{text}\n".encode("cp1252")) == [("1", text)]


def test_a_folder_of_notes_is_read_to_its_depth(tmp_path):
    save(tmp_path / "notes", **{"a.txt": "A", "p1/b.TXT": "B", "p2/2021/b.md": "C", "Thumbs.db": "", ".git/x": ""})
    assert notes(tmp_path) == [("a", "A"), ("p1/b", "B"), ("p2/2021/b", "C")]
    by_folder = read(tmp_path, "notes", study="inputs: {notes: {from: notes, columns: {patient_id: folder}}}")
    assert by_folder["patient_id"].to_list() == [None, "p1", "p2"]


@pytest.mark.parametrize("others", [{}, {"a.txt": "A"}])
def test_what_a_folder_holds_that_cannot_be_read_is_named(tmp_path, others):
    save(tmp_path / "notes", **others, **{"scans/b.pdf": "", "c.json": ""})
    assert "2 files cannot be read: c.json, scans/b.pdf" in refusal(tmp_path, "notes")


def test_a_data_folder_of_reports_may_hold_the_study_and_its_output(tmp_path):
    save(tmp_path, **{"2021/a.txt": "A", "README.md": "About", "labels.csv": "", "out/cache/v1/x.txt": "B"})
    assert notes(tmp_path) == [("2021/a", "A")]


@pytest.mark.parametrize("name", ["notes", "notes.parquet"])
def test_a_folder_of_parts_is_one_table(tmp_path, name):
    for note_id, text in NOTES:
        (part := tmp_path / name / f"note_type=t{note_id}").mkdir(parents=True)
        pl.DataFrame({"note_id": [int(note_id)], "text": [text]}).write_parquet(part / "part-0.snappy.parquet")
    save(tmp_path / name, _SUCCESS="")
    assert read(tmp_path, "notes").select("note_id", "text", "note_type").rows() == [
        (*note, f"t{note[0]}") for note in NOTES
    ]
    save(tmp_path / name, **{"z.csv": "note_id,text\n3,x\n,y\n"})
    assert "(first at line 3 of z.csv)" in refusal(tmp_path, "notes")


@pytest.mark.parametrize("file", ["notes.jsonl", "notes.ndjson.gz"])
def test_json_lines(tmp_path, file):
    records = [{"NoteID": 1, "text": NOTES[0][1], "extra": {"a": 1}}, {"text": NOTES[1][1], "NoteID": "2"}]
    content = "\r\n".join(map(json.dumps, records)).encode()
    pack = gzip.compress if file.endswith("gz") else bytes
    assert notes(tmp_path, pack(content), file=file) == NOTES
    assert "line 3: not a JSON object" in refusal(tmp_path, "notes", pack(content + b'\n{"text": "cut'), file=file)


@pytest.mark.parametrize(
    ("name", "content", "study"),
    [
        ("notes", "note_id,text\n", "echo"),
        ("notes", "note_id,text\n1,NULL\n2, \n", "fontan"),
        ("codes", "case_id,code_system,code\n", "fontan"),
        ("labels", "case_id,task,value\n", "fontan"),
        ("measurements", "case_id,measured_at,name,value,unit\n", "aki"),
    ],
)
def test_an_empty_export_stops_even_a_partial_study(tmp_path, name, content, study):
    assert f"There are no {name} in {name}.csv" in refusal(tmp_path, name, content, f"include: {study}")


def test_an_empty_file_that_the_study_does_not_read_stops_nothing(tmp_path):
    assert read(tmp_path, "notes", "note_id,text\n", "include: kdigo").is_empty()
