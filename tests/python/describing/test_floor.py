"""No count from 1 to 10 is in a paper's tables, or follows from them given their totals and the method."""

from collections import defaultdict
from itertools import accumulate, product

import numpy as np
import polars as pl
import pytest
from cohorts import experiment_on, planted
from hypothesis import given, settings
from hypothesis import strategies as st
from report_pages import evaluated, rendered, risk_marts, rows_of, text_of, with_subgroups
from support import build_of

from notemart.describing import flow
from notemart.describing.baseline import baseline_table
from notemart.describing.characteristics import Category, attributes_of
from notemart.describing.sample_sizes import sample_sizes
from notemart.describing.suppression import hidden_rows, reasons_to_hide
from notemart.explaining.final_fits import final_fits
from notemart.prediction.features.base import Needs, Quantity
from notemart.prediction.settings import Target
from notemart.publishing.report.level_totals import level_totals
from notemart.publishing.report.subgroups import beside_the_baseline, group_of
from notemart.publishing.report.wording import WordFilter

SMALL = range(1, 11)
COLOURS = ["blue", "green", "red"]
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


SHARED_STEPS = {
    "a small step's cover": lambda k: {"a": ([100, k], 300 - 3), "b": ([100, 47 + k], 250)},
    "the total's cover": lambda k: {"a": ([k], 397), "b": ([47 + k], 350), "c": ([47 + k, 100], 250)},
}


@pytest.mark.parametrize("family", SHARED_STEPS)
def test_a_step_that_one_task_hides_is_not_given_away_by_another_that_shares_it(tmp_path, family):
    build, marts, pages = build_of(tmp_path, "tasks: {a: binary, b: binary, c: binary}"), set(), set()
    for k in (1, 3, 10):
        tasks = SHARED_STEPS[family](k)
        rows = flow.case_flow(pl.concat(flow_rows(*counts, task=task) for task, counts in tasks.items()))
        marts.add(rows.write_csv())
        attrition = [{"task": task, "unit": "case", "n": n} for task, (steps, _) in tasks.items() for n in steps]
        pages.add(rendered(build, 397 + k, case_flow=rows.to_dicts(), attrition=attrition))
    assert len(marts) == len(pages) == 1


def test_tasks_that_hide_the_same_step_keep_their_total():
    shown = flow.case_flow(pl.concat([flow_rows([100, 3], 297, task="a"), flow_rows([100, 5], 295, task="b")]))
    assert shown.filter(step=0)["cases"].to_list() == [400, 400]


def table_of(*columns, kind=Category):
    """Each column counts an outcome's cases that lack a value, and then those of each level."""
    places = np.concatenate([np.repeat(np.arange(len(column)), column) for column in columns])
    outcomes, rows = np.repeat(np.arange(len(columns)), np.sum(columns, axis=1)), np.arange(len(places))
    if kind is Category:
        characteristic = Category("colour", COLOURS[: len(columns[0]) - 1], places)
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


# The cases without the outcome and with it: those that lack a colour, and then those of each.
SUBGROUPS = {
    "a few lack it": lambda k: ([k, 120, 80, 80 - k], [0, 50, 40, 30]),
    "a level has few events": lambda k: ([0, 120, 80 - k, 80 + k], [0, 70, k, 50 - k]),
    "the rest is large": lambda k: ([k, 100, 100, 80 - k], [0, 5, 8, 107]),
}


@pytest.mark.usefixtures("no_charts")
@pytest.mark.parametrize("family", SUBGROUPS)
def test_the_baseline_table_and_the_subgroups_together_give_no_small_count_away(tmp_path, family):
    build, pages = build_of(tmp_path, STUDY), set()
    marts = risk_marts(build) | {"case_flow": flow.case_flow(flow_rows([], 400, 120)).to_dicts()}
    for k in (1, 10):
        others, events = SUBGROUPS[family](k)
        levels = zip(["(missing)", *COLOURS], np.add(others, events).tolist(), events, strict=True)
        sizes = {f"colour={level}": (n, with_outcome, n) for level, n, with_outcome in levels if n}
        baseline = table_of(others, events).to_dicts()
        pages.add(rendered(build, 400, **with_subgroups(marts, sizes), baseline_characteristics=baseline))
    assert len(pages) == 1
    assert [row[1] for row in rows_of(pages.pop(), ".subgroups")[-2:]] == ["red", "The rest"]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.sampled_from([0, 2, 9, 11, 15, 30, 60])] * 2), min_size=4, max_size=4))
def test_no_small_count_follows_from_what_the_baseline_table_and_the_subgroups_state_exactly(counts):
    sizes = {level: (sum(own), own[1]) for level, own in zip(["(missing)", *COLOURS], counts, strict=True)}
    whole, table = tuple(map(sum, zip(*sizes.values(), strict=True))), table_of(*zip(*counts, strict=True))
    groups = [
        group_of(level, {"n": n, "events": events}, {})
        for level, (n, events) in sizes.items()
        if min(events, n - events) >= 11
    ]
    rows = beside_the_baseline(groups, whole, level_totals("outcome", "colour", whole, lambda _: table))
    for place, (column, field) in enumerate({"all": "cases", "outcome=1": "events"}.items()):
        shown = {row.name: getattr(row, field) for row in rows}
        truth = {level: size[place] for level, size in sizes.items()}
        truth[None] = sum(count for level, count in truth.items() if level not in shown)
        assert all(known.low <= truth[level] <= known.high for level, known in shown.items())
        stated = {level for level, known in shown.items() if known.is_exact}
        stated |= set(table.filter(slice=column).drop_nulls("n")["level"])
        if rows:
            assert sum(truth[level] for level in sizes if level not in stated) not in SMALL


def test_a_quartile_is_no_patients_record_number():
    rows = np.arange(13)
    records = Quantity("attribute", "mrn", None, 40_117_351.0 + 1_000_003 * rows)
    quartiles = baseline_table("outcome", [records], rows, [], rows).select("lower_quartile", "median").drop_nulls()
    assert quartiles.row(0) == (43_120_000, 46_120_000)


def test_a_few_events_give_one_page_and_no_figure_of_the_sample_size(tmp_path):
    build, pages = build_of(tmp_path, STUDY), set()
    models = pl.DataFrame({"task": "outcome", "model": "risk", "parameters": 1, "text_parameters": 0})
    for k in (1, 4, 10):
        labels = ["1"] * k + ["0"] * 100
        counts = pl.DataFrame({"task": "outcome", "model": "risk", "label": ["1", "0"], "cases": [k, 100]})
        sizes = sample_sizes({"outcome": Target()}, models, counts, counts, counts)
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


@pytest.mark.parametrize(("events", "has_weights"), [(20, False), (22, True)])
def test_no_weight_describes_a_class_of_few_patients(tmp_path, events, has_weights):
    cohort = planted().with_columns(sick=(pl.int_range(150) < events).cast(int))
    study = "{tasks: {sick: binary}, models: {m: {features: {covariates: x}, learner: logistic}}}"
    assert bool(final_fits(experiment_on(tmp_path, study, cohort)[1])["top_columns"].list.len().item()) == has_weights


def test_cases_that_a_rule_has_no_answer_for_do_not_stand_in_for_those_that_meet_it(tmp_path):
    cohort, keys = planted(), {"rule": pl.lit("r"), "timeframe": pl.lit("prediction")}
    tables = {"rule_matches": cohort[:3].select("case_id", **keys), "unanswered": cohort[90:].select("case_id", **keys)}
    study = "{tasks: {sick: binary}, rules: {r: {terms: calm}}, models: {m: {features: {covariates: x, rules: r}}}}"
    columns = final_fits(experiment_on(tmp_path, study, cohort, **tables)[1])["top_columns"][0].struct.unnest()
    assert columns["predictor"].to_list() == ["x"]


def test_a_category_keeps_no_private_name_and_without_ids_no_unknown_word():
    words = WordFilter([], ["Okafor"])
    assert words.category("Dr Okafor, MICU", has_patient_ids=True) == "Dr …, MICU"
    assert words.category("Zqxwell 1234567, surgical F", has_patient_ids=False) == "… …, surgical F"
