"""No count from 1 to 10 is in a paper's tables, or follows from them given their totals and the method."""

from collections import defaultdict
from itertools import accumulate, product

import numpy as np
import polars as pl
import pytest
from cohorts import experiment_on, planted
from hypothesis import given
from hypothesis import strategies as st
from report_pages import evaluated, rendered, rows_of, text_of
from support import build_of

from notemart.describing import flow
from notemart.describing.baseline import baseline_table
from notemart.describing.characteristics import Category, attributes_of
from notemart.describing.sample_sizes import sample_sizes
from notemart.describing.suppression import hidden_rows, reasons_to_hide
from notemart.explaining.final_fits import final_fits
from notemart.prediction.features.base import Needs, Quantity
from notemart.prediction.settings import Target
from notemart.publishing.report.wording import WordFilter

SMALL = range(1, 11)
STUDY = "{tasks: {outcome: binary}, models: {risk: {imported: risk}}, evaluation: {resamples: 100}}"


def splits(total, parts):
    return [
        (*first, total - sum(first)) for first in product(range(total + 1), repeat=parts - 1) if sum(first) <= total
    ]


def test_every_small_cell_of_every_table_with_these_margins_could_have_ten_values():
    alike = defaultdict(list)
    for columns in product(splits(11, 3), splits(22, 3)):
        table = np.array(columns).T
        reasons = reasons_to_hide(table.sum(axis=1))
        hidden = hidden_rows(table, np.array([reason is not None for reason in reasons]))
        seen = [reason or sum(row) for reason, row in zip(reasons, table.tolist(), strict=True)]
        alike[*seen, *hidden, *table[~hidden].ravel()].append(table.ravel())
    possible = [set(cell) for tables in alike.values() for cell in np.array(tables).T]
    assert min(len(values) for values in possible if values & set(SMALL)) >= 10


def test_a_covering_row_with_a_zero_is_not_enough():
    """With the first row shown, 10 and 12 over 12 and 0 would be the only table that hides just the other two."""
    assert hidden_rows(np.array([[0, 11], [10, 12], [12, 0]])).all()


def flow_rows(left_out, analysed, events=None, task="outcome"):
    remaining = list(accumulate(reversed(left_out), initial=analysed))[::-1]
    steps = [{"reason": f"reason {place}", "left_out": count} for place, count in enumerate(left_out)]
    rows = [
        {"task": task, "step": step, "cases": cases, "patients": cases} | row
        for step, (row, cases) in enumerate(zip([{}, *steps], remaining, strict=True))
    ]
    rows[-1]["events"] = events
    return pl.DataFrame(rows, flow.SCHEMA)


@given(st.lists(st.integers(1, 30), max_size=4), st.integers(0, 40), st.integers(0, 40))
def test_no_count_of_a_flow_or_difference_between_two_is_small(left_out, analysed, events):
    shown = flow.case_flow(flow_rows(left_out, analysed, min(events, analysed)))
    assert not set(shown.select("left_out", "cases", "patients", "events").to_numpy().ravel()) & set(SMALL)
    known = shown.with_columns(so_far=pl.col("cases") + pl.col("left_out").fill_null(0).cum_sum())
    sums = known["so_far"].drop_nulls()
    assert not {first - second for first, second in product(sums, sums)} & set(SMALL)
    assert (shown["cases"][-1] or 0) - (shown["events"][-1] or 0) not in SMALL


def test_one_tasks_flow_does_not_give_away_the_total_that_another_hides():
    shown = flow.case_flow(pl.concat([flow_rows([3], 197, task="a"), flow_rows([50, 30], 120, task="b")]))
    assert shown["cases"].to_list() == [None, 197, None, None, 120]
    assert shown["left_out"].to_list() == [None, None, None, 50, None]


FLOWS = {
    "one step": lambda k: ([k], 200),
    "beside a large step": lambda k: ([k, 40, 60 - k], 200),
    "two small steps": lambda k: ([k, 30, 11 - k, 50], 200),
    "no room": lambda k: ([k, 15 - k], 200),
    "the analysed": lambda k: ([100 - k], k),
}


@pytest.mark.parametrize("family", FLOWS)
def test_a_flow_gives_one_mart_and_one_page_for_every_value_of_a_hidden_count(tmp_path, family):
    build, marts, pages = build_of(tmp_path, STUDY), set(), set()
    for k in SMALL:
        left_out, analysed = FLOWS[family](k)
        rows = flow.case_flow(flow_rows(left_out, analysed))
        marts.add(rows.write_csv())
        if k in (1, 10):
            attrition = [{"task": "outcome", "unit": "case", "reason": "any", "n": count} for count in left_out]
            pages.add(rendered(build, analysed + sum(left_out), case_flow=rows.to_dicts(), attrition=attrition))
    assert len(marts) == len(pages) == 1


def table_of(*columns, kind=Category):
    """Each column counts an outcome's cases that lack a value, and then those of each level."""
    places = np.concatenate([np.repeat(np.arange(len(column)), column) for column in columns])
    outcomes, rows = np.repeat(np.arange(len(columns)), np.sum(columns, axis=1)), np.arange(len(places))
    if kind is Category:
        characteristic = Category("colour", ["blue", "green", "red"][: len(columns[0]) - 1], places)
    else:
        characteristic = Quantity("measurement", "lactate", None, np.where(places, 2.5, np.nan))
    by_outcome = {f"outcome={outcome}": rows[outcomes == outcome] for outcome in range(len(columns))}
    return baseline_table("outcome", [characteristic], rows, [by_outcome], patients=rows)


TABLES = {
    "missing": lambda k: table_of([0, 50, 60, 70], [k, 20, 20, 40 - k]),
    "a level's events": lambda k: table_of([0, 50 - k, 60, 70 + k], [0, k, 20, 40 - k]),
    "a level's non-events": lambda k: table_of([0, k, 70 - k], [0, 12 - k, 40 + k]),
    "a missing number": lambda k: table_of([k, 100 - k], [0, 40], kind=Quantity),
    "a missing number among events": lambda k: table_of([30 - k, 70 + k], [k, 40 - k], kind=Quantity),
    "a missing number among few events": lambda k: table_of([30 - k, 70 + k], [k, 12 - k], kind=Quantity),
    "a rare number": lambda k: table_of([100 - k, k], [40, 0], kind=Quantity),
    "a class": lambda k: table_of([0, 50 - k, 60], [0, k, 0]),
}


@pytest.mark.parametrize("family", TABLES)
def test_the_baseline_table_is_the_same_for_every_value_of_a_hidden_count(family):
    assert len({TABLES[family](k).write_csv() for k in SMALL}) == 1


def test_the_page_gives_the_range_that_the_mart_leaves(tmp_path):
    marts = {"baseline_characteristics": TABLES["missing"](3), "case_flow": flow.case_flow(flow_rows([], 260, 80))}
    page = rendered(build_of(tmp_path, STUDY), 260, **{name: rows.to_dicts() for name, rows in marts.items()})
    _, colour, blue, _, red = rows_of(page, ".baseline")
    assert (colour[-1], blue[1:4]) == ("<11", ["70 (27%)", "50 (28%)", "20 (25%)"])
    assert (red[1], red[3]) == ("100–110 (38% to 43%)", "30–40 (37% to 50%)")


def test_a_few_events_give_one_page_and_no_figure_of_the_sample_size(tmp_path):
    build, pages = build_of(tmp_path, STUDY), set()
    models = pl.DataFrame({"task": "outcome", "model": "risk", "parameters": 1, "text_parameters": 0})
    for k in (1, 4, 10):
        labels = ["1"] * k + ["0"] * 100
        counts = pl.DataFrame({"task": "outcome", "model": "risk", "label": ["1", "0"], "cases": [k, 100]})
        sizes = sample_sizes({"outcome": Target()}, models, counts, counts)
        assert sizes.select("events", "events_per_parameter", "cases_needed", "to_fit").row(0) == (None,) * 3 + (
            "too few",
        )
        marts = {
            "sample_sizes": sizes.to_dicts(),
            "predictors": [{"task": "outcome", "role": "predictor", "model": "risk", "kind": "covariate", "name": "x"}],
            "case_flow": flow.case_flow(flow_rows([30], 100 + k, k)).to_dicts(),
            "baseline_characteristics": table_of([0, 50, 50], [0, k, 0]).to_dicts(),
            "attrition": [{"task": "outcome", "unit": "case", "reason": "any", "n": 30}],
        }
        pages.add(rendered(build, 130 + k, **marts, **evaluated(build, labels, {"risk": ["0"] * len(labels)})))
    assert len(pages) == 1 and "There are too few events to show their number" in text_of(pages.pop())


def test_quartiles_and_levels_need_eleven_patients_and_not_just_cases(tmp_path):
    cohort = planted(60).with_columns(
        ward=pl.when(pl.int_range(60) < 20).then(pl.lit("east")).otherwise(pl.lit("west"))
    )
    cases = experiment_on(tmp_path, "tasks: {sick: binary}", cohort)[1].outcomes["sick"].cases
    rows = np.arange(60)
    (ward,) = attributes_of(cases, rows, [Needs(attributes=["ward"])])
    assert ward.levels == ["west", "(other)"]
    measured = Quantity("measurement", "lactate", None, np.where(rows < 20, 1.5, np.nan))
    table = baseline_table("sick", [measured], rows, [], cases.patients())
    assert table.filter(pl.col("level").is_null()).select("n", "median").row(0) == (20, None)


def test_a_flag_with_a_small_cell_has_only_its_direction_and_a_rare_level_no_row(tmp_path):
    place = pl.int_range(200)
    cohort = planted(200).with_columns(
        sick=(place < 60).cast(int),
        shock=place.is_between(20, 62).cast(int),
        surgeon=pl.when(place < 8).then(pl.lit("rare")).otherwise((place % 3).cast(pl.String) + "x"),
    )
    study = "{tasks: {sick: binary}, models: {m: {features: {covariates: [shock, surgeon]}, learner: logistic}}}"
    columns = final_fits(experiment_on(tmp_path, study, cohort)[1])["top_columns"][0].struct.unnest()
    assert columns.select("predictor", "direction", "weight").row(0) == ("shock", "raises", None)
    assert set(columns["predictor"][1:]) == {"surgeon: 0x", "surgeon: 1x", "surgeon: 2x"}


def test_a_category_keeps_no_private_name_and_without_ids_no_unknown_word():
    words = WordFilter([], ["Okafor"])
    assert words.category("Dr Okafor, MICU", has_patient_ids=True) == "Dr …, MICU"
    assert words.category("Zqxwell 1234567, surgical F", has_patient_ids=False) == "… …, surgical F"
