from datetime import datetime, timedelta

import duckdb
import polars as pl
import pytest
from support import build_of

from notemart.errors import NotemartError
from notemart.rules.codes import code_set_members, match_code_rules

INDEX_AT = datetime(2021, 3, 4, 12)


def matches(folder, study, rows):
    """The rule `r` on rows of case, system, code and day."""
    study = build_of(folder, study + "\ncohorts: [r]").study
    given = pl.DataFrame(
        [
            (case, system, code, None if day is None else INDEX_AT + timedelta(day), INDEX_AT)
            for case, system, code, day in rows
        ],
        {
            "case_id": pl.String,
            "code_system": pl.String,
            "code": pl.String,
            "coded_at": pl.Datetime,
            "index_at": pl.Datetime,
        },
        orient="row",
    )
    with duckdb.connect() as connection:
        codes = connection.from_arrow(given.to_arrow())
        members = connection.from_arrow(code_set_members(study, codes))
        return pl.DataFrame(match_code_rules(study, codes, members, given.select("case_id").unique())).sort("case_id")


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("J12.1", {"J121", "J12.1"}),
        ("j12*", {"J12", "J121", "J12.1", "J12 81"}),
        ("J12.x", {"J12", "J121", "J12.1", "J12 81"}),
        ("J12.8-J18", {"J12 81", "J18.9"}),
    ],
)
def test_codes_match_whatever_their_dots_and_spaces(tmp_path, pattern, found):
    rows = [(code, "icd10cm", code, 0) for code in ("J11", "J12", "J121", "J12.1", "J12 81", "J18.9", "J19")]
    study = f"code_sets: {{s: {{ICD-10-CM: {pattern}}}}}\nrules: {{r: s}}"
    assert set(matches(tmp_path, study, rows)["case_id"]) == found


def test_a_diagnosis_is_not_the_procedure_with_the_same_digits(tmp_path):
    rows = [("a", "icd9cm", "359.4", 0), ("b", "icd9proc", "3594", 0)]
    assert matches(tmp_path, "rules: {r: fontan}", rows).select("case_id", "evidence").rows() == [
        ("b", "icd9proc 3594")
    ]


@pytest.mark.parametrize(
    ("rule", "found"),
    [
        ("{any: [aki, esrd]}", "abc"),
        ("{all: [aki, esrd]}", "b"),
        ("{any: aki, none: esrd}", "ac"),
        ("{none: aki}", "d"),
        ("{any: aki, min_count: 2}", "c"),
        ("{any: aki, from_day: 0, to_day: 30}", "bc"),
    ],
)
def test_sets_counts_and_windows_combine(tmp_path, rule, found):
    codes = [
        ("a", "N17.9", -1),
        ("b", "N170", 30),
        ("b", "N18.6", 0),
        ("c", "N17.9", 1),
        ("c", "N17.9", 40),
        ("d", "I10", 0),
    ]
    rows = [(case, "icd10cm", code, day) for case, code, day in codes]
    assert "".join(matches(tmp_path, f"rules: {{r: {rule}}}", rows)["case_id"]) == found


def test_a_window_cannot_be_decided_without_a_date(tmp_path):
    assert matches(tmp_path, "rules: {r: {any: aki, to_day: 0}}", [("a", "icd10cm", "N17.9", None)])[
        "is_undecided"
    ].item()


def test_a_backward_range_is_refused(tmp_path):
    with pytest.raises(NotemartError, match=r"line 1: .*ends before it starts"):
        build_of(tmp_path, "code_sets: {s: {icd10cm: J18-J12}}")


def test_undated_codes_can_count_while_old_ones_do_not(tmp_path):
    rows = [("a", "icd10cm", "N17.9", None), ("b", "icd10cm", "N17.9", -400)]
    found = matches(tmp_path, "rules: {r: {any: aki, from_day: 0, undated_counts: true}}", rows)
    assert found.select("case_id", "is_undecided").rows() == [("a", False)]
