import re
import shutil
import stat

import polars as pl
import pytest
from support import assert_same_marts, build, dbt


@pytest.fixture
def copy(demo, tmp_path):
    """The demo's files and its cache, to build on."""
    shutil.copytree(demo.out.parent / "data", tmp_path / "data")
    shutil.copytree(demo.out, tmp_path / "out", symlinks=True)
    return tmp_path


def test_a_second_build_embeds_nothing_fits_nothing_and_leaves_torch_alone(demo, copy):
    again = build("demo", copy / "data", copy / "out", "--force", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert set(re.findall(r"Embedded (\S+) text|(\S+) new fit", again.output)) == {("0", ""), ("", "0")}
    imported = set(re.findall(r"\| +(\w+)", again.output))
    assert "polars" in imported and "torch" not in imported
    assert_same_marts(demo, again)


def test_plain_dbt_on_shuffled_rows_and_a_cold_cache_gives_the_same_marts(demo, tmp_path):
    (tmp_path / "data").mkdir()
    for path in (demo.out.parent / "data").glob("*.csv"):
        rows = pl.read_csv(path, infer_schema=False)
        rows.sample(fraction=1, shuffle=True, seed=1).write_csv(tmp_path / "data" / path.name)
    shuffled = dbt("build", out=tmp_path / "out", variables={"notemart_data": tmp_path / "data"})
    assert "unit test" in shuffled.output
    assert_same_marts(demo, shuffled)


def test_an_edited_note_is_embedded_and_a_deleted_one_is_gone(demo, copy):
    notes = pl.read_csv(copy / "data" / "notes.csv", infer_schema=False)
    edited = pl.when(note_id="synthetic-0499-operation").then(pl.lit("A new operation.")).otherwise("text")
    kept = notes.with_columns(text=edited).filter(pl.col("note_id") != "synthetic-0498-operation")
    kept.write_csv(copy / "data" / "notes.csv")
    again = build("demo", copy / "data", copy / "out")
    assert "Embedded 1 text " in again.output
    fields = "select field from notemart__documents where case_id = 'synthetic-0498'"
    assert "operation" in demo.warehouse(fields)["field"] and "operation" not in again.warehouse(fields)["field"]
    assert len(list((copy / "out" / "publications").glob("2*"))) == 2


def test_bad_input_stops_dbt_run_and_leaves_the_publication(copy):
    published = (copy / "out" / "current").readlink()
    with (copy / "data" / "labels.csv").open("a") as labels:
        labels.write("nobody,long_stay,1,\nno one,long_stay,0,\n")
    run = dbt("run", out=copy / "out", variables={"notemart_data": copy / "data"}, fails=True)
    assert "labels.csv, column case_id: 2 rows: a label for an unknown case" in run.output
    assert (copy / "out" / "current").readlink() == published


def test_another_study_is_not_published_over_this_one(demo):
    refused = build("vitaldb", demo.out.parent / "data", demo.out, fails=True)
    assert "holds the study 'demo', not 'vitaldb'" in refused.output


def test_everything_written_is_for_the_owner_only(demo):
    open_to_others = stat.S_IRWXG | stat.S_IRWXO
    assert [path for path in demo.out.rglob("*") if path.stat().st_mode & open_to_others] == []


def test_text_from_after_index_at_is_left_out_and_counted(demo):
    read = demo.warehouse("select text from notemart__unmasked_documents where timeframe = 'prediction'")["text"]
    assert not read.str.contains("intensive care").any()
    assert demo.mart("attrition", field="diagnosis", reason="not known by index_at")["n"].item() == 500


def test_unlabelled_cases_are_scored_by_the_final_model(demo):
    rows = demo.mart("predictions", task="long_stay", model="tfidf")
    assert rows["fold"].is_null().to_list() == rows["label"].is_null().to_list()
    assert rows["fold"].null_count() == demo.mart("attrition", task="long_stay", reason="no label")["n"].item() == 20
