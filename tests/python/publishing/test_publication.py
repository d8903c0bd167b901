import duckdb
import polars as pl
import pytest
from support import build_of

from notemart.errors import NotemartError
from notemart.publishing.publication import publish

CATALOG = pl.DataFrame(
    [("mart", "source", "n", "One row per n.", "n", "A number.")],
    ["mart", "relation", "grain", "mart_description", "column_name", "description"],
    orient="row",
)


def publish_number(build, number, severity="warn"):
    with duckdb.connect() as warehouse:
        warehouse.sql(f"create view source as select {number} as n")
        publish(
            build, warehouse, CATALOG, pl.DataFrame({"severity": [severity], "message": ["A check."]}), lambda *_: None
        )


def current(build):
    return pl.read_parquet(build.out / "current" / "parquet" / "mart.parquet").item()


def test_the_last_two_publications_are_kept_while_a_reader_is_open(tmp_path):
    build = build_of(tmp_path)
    publish_number(build, 1)
    with duckdb.connect(build.out / "current" / "marts.duckdb", read_only=True) as reader:
        publish_number(build, 2)
        publish_number(build, 3)
        assert reader.sql("from mart").fetchall() == [(1,)]
    assert (current(build), len(list((build.out / "publications").glob("2*")))) == (3, 2)


def test_a_failed_check_or_write_leaves_the_last_publication(tmp_path):
    build = build_of(tmp_path)
    publish_number(build, 1)
    with pytest.raises(NotemartError, match="checks failed:\nA check"):
        publish_number(build, 2, "error")
    with pytest.raises((duckdb.Error, OSError)):
        publish_number(build, "error('broken')::int")
    assert (current(build), len(list((build.out / "publications").glob("2*")))) == (1, 1)


def test_a_study_can_let_a_group_read(tmp_path):
    build = build_of(tmp_path, "readable_by: group")
    publish_number(build, 1)
    assert (build.out / "current" / "marts.duckdb").stat().st_mode & 0o777 == 0o640


def test_published_marts_are_plain_and_documented(demo):
    columns = demo.query("select table_name, data_type, comment from duckdb_columns() where not internal")
    assert set(columns["data_type"]) <= {"VARCHAR", "DOUBLE", "INTEGER", "BIGINT", "BOOLEAN", "TIMESTAMP"}
    assert columns["comment"].str.len_chars().min() > 5 and not columns["comment"].has_nulls()
    assert set(columns["table_name"]) == set(demo.marts())
