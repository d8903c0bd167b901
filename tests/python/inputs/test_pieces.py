"""A table that is read in pieces gives what it would give whole. Here a piece is a few rows."""

import gzip

import duckdb
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import csv_of, read, refusal
from support import build_of

from notemart.core import limits, scratch
from notemart.core.errors import NotemartError
from notemart.steps.inputs import read_input

FILLER = 40
LABS = {"case_id": "7", "measured_at": "2021-03-04 10:00", "name": "sodium", "value": "140"}


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(scratch, "PIECE_BYTES", 300)
    monkeypatch.setattr(scratch, "FETCHED_ROWS", 5)


def both_ways(folder, *arguments, piece_bytes=300, **settings):
    """The rows or the refusal, whole and in pieces."""
    results = []
    for size in (scratch.PIECE_BYTES, piece_bytes):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(scratch, "PIECE_BYTES", size)
            patch.setattr(scratch, "FETCHED_ROWS", 5)
            try:
                results.append(read(folder, *arguments, **settings).rows())
            except NotemartError as error:
                results.append(str(error))
    return results


def far_apart(column, first, last, filler=None):
    """Two cells, with so many ordinary rows between them that they fall in different pieces."""
    return csv_of(**LABS | {column: [first, *[filler or LABS.get(column)] * FILLER, last]})


CELLS = st.sampled_from(["Seen.", 'A "quote"', "a,b", "two\nlines", "three\r\n\r\nlines", "é", " ", "NULL", "x" * 150])


@given(st.lists(CELLS, min_size=1, max_size=25), st.sampled_from(["\n", "\r\n"]), st.booleans(), st.integers(40, 400))
def test_notes_are_cut_only_between_rows(tmp_path_factory, texts, ending, has_inch_mark, piece_bytes):
    notes = pl.DataFrame({"note_id": [f"n{number}" for number in range(len(texts))], "text": texts})
    content = notes.write_csv(line_terminator=ending) + has_inch_mark * f"tall,5'10\" tall{ending}last,Seen."
    whole, pieces = both_ways(tmp_path_factory.mktemp("notes"), "notes", content, piece_bytes=piece_bytes)
    assert pieces == whole and len(whole) >= len(texts)


@pytest.mark.parametrize(
    ("column", "first", "last", "study", "expected"),
    [
        ("value", "1.234", "2,5", "{}", 1234),
        ("value", "1.234", "2.5", "{}", 1.234),
        ("value", "1,234", "2.5", "{}", 1234),
        ("value", "1,234", "2,5", "{}", 1.234),
        ("measured_at", "03/04/2021", "25/04/2021", "{}", "2021-04-03"),
        ("measured_at", "03/04/2021", "04/25/2021", "{}", "2021-03-04"),
        ("measured_at", "03/04/2021", "25/04/2021", "files: {measurements: {times: measured_at}}", "2021-04-03"),
        ("measured_at", "1970-01-01", "1970-02-01", "{}", "1970-01-01"),
        ("measured_at", "1970-01-01", "2021-02-01", "{}", "None"),
    ],
)
def test_a_late_row_decides_how_an_early_one_is_read(tmp_path, column, first, last, study, expected):
    whole, pieces = both_ways(tmp_path, "measurements", far_apart(column, first, last), study)
    assert pieces == whole
    found = read(tmp_path, "measurements", study=study)[column][0]
    assert (found if column == "value" else str(found)[:10]) == expected


@pytest.mark.parametrize(
    ("column", "first", "last", "said"),
    [
        ("value", "1,234", "5", "a mark could be a decimal"),
        ("value", "2.5", "2,5", "not a number"),
        ("measured_at", "03/04/2021", "05/04/2021", "the day cannot be told"),
        ("measured_at", "25/04/2021", "04/25/2021", "not a date"),
        ("name", "sodium", None, f"line {FILLER + 3}"),
    ],
)
def test_what_is_refused_whole_is_refused_in_pieces(tmp_path, column, first, last, said):
    assert all(said in message for message in both_ways(tmp_path, "measurements", far_apart(column, first, last)))


def test_a_word_for_null_and_the_hour_that_repeats_are_known_across_pieces(tmp_path):
    rows = pl.DataFrame(LABS | {"patient_id": "p", "unit": ["?", *["mmol/L"] * FILLER, "mmol/L"]}).with_row_index()
    is_an_end, is_last = pl.col("index").is_in([0, FILLER + 1]), pl.col("index") == FILLER + 1
    rows = rows.with_columns(
        measured_at=pl.when(is_an_end).then(pl.lit("2021-10-31 01:30")).otherwise("measured_at"),
        source=pl.when(is_last).then(pl.lit("?")),
    )
    whole, pieces = both_ways(tmp_path, "measurements", rows.write_csv(), "time_zone: Europe/London")
    assert pieces == whole
    times = read(tmp_path, "measurements", study="time_zone: Europe/London")["measured_at_utc"]
    assert (times[0].hour, times[-1].hour) == (0, 1)


SAVED = {
    "notes.csv.gz": lambda rows: gzip.compress(rows.write_csv().encode()),
    "notes.tsv": lambda rows: rows.write_csv(separator="\t").encode("utf-16"),
    "notes.csv": lambda rows: ("Export of notes\n\n" + rows.write_csv(separator=";")).encode("cp1252"),
}


@pytest.mark.parametrize("file", [*SAVED, "notes.parquet", "notes/site=a/1.csv"])
def test_a_large_file_of_any_kind_is_scanned_and_leaves_nothing_behind(tmp_path, small_pieces, monkeypatch, file):
    rows = pl.DataFrame({"note_id": [f"n{number}" for number in range(60)], "text": "Seen in the café.\nWell."})
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    if file.endswith("parquet"):
        rows.write_parquet(tmp_path / file)
    else:
        (tmp_path / file).write_bytes(SAVED.get(file, lambda rows: rows.write_csv().encode())(rows))
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    build = build_of(tmp_path)
    reader = read_input(build, "notes")
    assert isinstance(reader, pa.RecordBatchReader) and list(build.scratch.iterdir())
    assert pl.DataFrame(reader).select(rows.columns).equals(rows)
    del reader
    assert not list(build.scratch.iterdir())


@pytest.mark.parametrize(
    "mapping",
    [
        "{from: notes, columns: {note_id: row_number() over ()}}",
        "{from: notes, columns: {line: part}}",
        "{select: select * from notes where part = '1'}",
        "{select: 'select note_id, string_agg(text, chr(32)) as text from notes group by all order by all'}",
        "{select: 'select note_id || b.part note_id, b.text from notes a join notes b using (note_id) order by all'}",
    ],
)
def test_a_mapping_that_looks_across_rows_sees_them_all(tmp_path, mapping):
    rows = csv_of(note_id=[f"n{number % 30}" for number in range(60)], part=[1] * 30 + [2] * 30, text="Seen today.")
    whole, pieces = both_ways(tmp_path, "notes", rows, f"inputs: {{notes: {mapping}}}")
    assert pieces == whole and isinstance(whole, list)


def test_a_query_on_a_large_table_is_checked_and_can_open_no_other_file(tmp_path, small_pieces):
    content = far_apart("value", "9", "10", filler="8")
    assert "compared as text" in refusal(
        tmp_path, "measurements", content, selected("from measurements where value > '5'")
    )
    assert "no column 'valu'" in refusal(tmp_path, "measurements", content, selected("select valu from measurements"))
    assert "does not fit" in refusal(tmp_path, "measurements", content, selected("select name::int from measurements"))
    other_file = f"select name from measurements, read_text('{tmp_path.as_posix()}/study.yml')"
    assert "Permission" in refusal(tmp_path, "measurements", content, selected(other_file))


def test_an_id_that_repeats_only_across_pieces_is_not_passed_over(tmp_path, small_pieces):
    rows = csv_of(note_id=range(200), case_id=range(200), member_ref=[f"m{row % 100}" for row in range(200)], text="x")
    assert "member_ref may be it" in refusal(tmp_path, "notes", rows, "tasks: {sick: binary}")


def test_a_large_dbt_model_is_read_in_pieces(tmp_path, small_pieces):
    build = build_of(tmp_path)
    build.given_as_models.append("notes")
    reader = read_input(build, "notes", duckdb.sql("select range as note_id, 'Seen today.' as text from range(99)"))
    assert isinstance(reader, pa.RecordBatchReader)
    assert pl.DataFrame(reader)["note_id"].to_list() == list(map(str, range(99)))


def selected(sql):
    return f'inputs: {{measurements: {{select: "{sql}"}}}}'


@pytest.mark.parametrize(
    ("column", "cells", "condition", "count"),
    [
        ("name", ["NA"] * 30 + ["K"] * 30, "name = 'K' or length(name) = 2", 60),
        ("unit", [None] * 30 + ["NA"] * 30 + ["H"] * 30, "unit is null", 30),
        ("measured_at", ["1970-01-01"] * 30 + ["1970-03-01"], "measured_at is not null", 31),
    ],
)
def test_a_querys_nulls_are_decided_for_the_whole_column(tmp_path, column, cells, condition, count):
    study = selected(f"from measurements where {condition}")
    whole, pieces = both_ways(tmp_path, "measurements", csv_of(**LABS | {column: cells}), study)
    assert pieces == whole and len(whole) == count


def test_one_value_that_sorts_wrongly_as_text_is_found_among_many(tmp_path):
    values = [f"{1 + row / 1000:.3f}" for row in range(8000)]
    values[4321] = "10.500"
    content = csv_of(**LABS | {"case_id": range(8000), "value": values})
    study = selected("from measurements where case_id != '0' and value > '4.000'")
    assert all(
        "compared as text" in said for said in both_ways(tmp_path, "measurements", content, study, piece_bytes=10**5)
    )


def test_a_row_is_not_empty_because_the_columns_that_are_read_are(tmp_path):
    pl.DataFrame({"a": None, "b": range(40), "kind": ["a", None, "-", "Total"] * 10}).write_parquet(
        tmp_path / "t.parquet"
    )
    study = "inputs: {notes: {select: select count(kind) || count(1) note_id from t, columns: {text: note_id}}}"
    whole, pieces = both_ways(tmp_path, "notes", study=study)
    assert pieces == whole and "3040" in whole[0]


@pytest.mark.parametrize(
    "content",
    [
        "note_id,text\n\n" + "".join(f"n{row},Seen.\r\n\r\n" for row in range(90)),
        "note_id,text\n" + 'n,"seen, well"\n' + "n1,Seen.\n" * 90 + 'n200,"Plan\nn201,done"\n',
        ("note_id,text\nn,café\n" + "n1,Seen.\n" * 90).encode() + "n2,café\n".encode("cp1252"),
    ],
    ids=["empty lines", "quotes that an early row shows", "two encodings"],
)
def test_a_file_is_read_or_refused_alike(tmp_path, content):
    whole, pieces = both_ways(tmp_path, "notes", content)
    assert pieces == whole if isinstance(content, str) else "one encoding" in whole and "one encoding" in pieces
