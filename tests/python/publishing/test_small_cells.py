"""No hidden count can be solved for, even by a reader who knows each total exactly.

Most tests render the page for each value of a hidden cell. If the pages are the same to the byte, then no figure,
interval, order or chart on them tells those values apart.
"""

import re
from collections import defaultdict
from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from report_pages import evaluated, figure_rows, rendered, risk_marts, rows_of, text_of, with_subgroups
from scipy import stats
from support import build_of

from notemart.publishing.report import disclosure
from notemart.publishing.report.decisions import decision_points
from notemart.publishing.report.subgroups import group_of, with_the_rest

SMALL = range(1, 11)
SOME_SMALL = (1, 2, 6, 10)  # for pages with charts, which are slow to draw
PHENOTYPE = """
rules: {coded: aki, worded: {terms: injury}}
tasks: {outcome: {purpose: phenotype}}
models: {codes: {rule: coded}, text: {rule: worded}}
cohorts: {worded: worded}
evaluation: {resamples: 100}
"""
PREDICTION = """
rules: {coded: aki}
tasks: {outcome: binary}
models: {codes: {rule: coded}, risk: {imported: risk}}
evaluation: {resamples: 100}
"""
MULTICLASS = """
tasks: {outcome: {kind: multiclass, classes: [a, b, c]}}
models: {words: {features: {tfidf: text}, learner: logistic}}
evaluation: {resamples: 100}
"""


def distinct(pages):
    pages = list(pages)
    assert all("&lt;11" in page for page in pages)
    return len(set(pages))


def phenotype_page(build, with_it, without_it):
    """Each argument counts the cases flagged by both models, by codes only, by text only and by neither."""
    cells = zip(product("10", ["11", "10", "01", "00"]), [*with_it, *without_it], strict=True)
    cases = [(label, *flags) for (label, flags), count in cells for _ in range(count)]
    labels, codes, text = map(list, zip(*cases, strict=True))
    marts = evaluated(build, labels, {"codes": codes, "text": text, "majority": ["0"] * len(cases)})
    curve = [row | {"share": 1.0} for row in marts["model_metrics"] if row["model"] == "text"]
    members = [{"cohort": "worded"}] * text.count("1")
    return rendered(build, len(cases), cohort_members=members, learning_curves=curve, **marts)


FAMILIES = {
    "missed": (SMALL, lambda k: ([20, 0, 21 - k, k], [0, 15, 0, 60])),
    "false": (SOME_SMALL, lambda k: ([15, 0, 15, 12], [0, 15, k, 60 - k])),
    "missed and false": (SOME_SMALL, lambda k: ([20, 0, 21 - k, k], [0, 15, 11 - k, 60 + k])),
    "found": (SOME_SMALL, lambda k: ([0, 0, k, 33 - k], [0, 0, 0, 60])),
    "codes only": (SOME_SMALL, lambda k: ([25 - k, k, 15 + k, 22 - k], [0, 15, 0, 60])),
    "the fewest events": (range(1, 6), lambda k: ([0, 0, 11 - k, k], [0, 0, 0, 40])),
}


@pytest.mark.parametrize("cell", FAMILIES)
def test_a_binary_task_gives_one_page_for_every_value_of_a_hidden_cell(tmp_path, cell):
    build, (values, tables) = build_of(tmp_path, PHENOTYPE), FAMILIES[cell]
    pages = [phenotype_page(build, *tables(value)) for value in values]
    assert len(set(pages)) == 1


def test_ranges_hold_the_truth_and_other_figures_stay_exact(tmp_path):
    page = phenotype_page(build_of(tmp_path, PHENOTYPE), [20, 0, 57, 3], [0, 15, 0, 85])
    text, codes = rows_of(page, "#task-outcome > table")[1:3]
    assert text == ["text", "≥0.93", "", "1.00", "≥0.87", "≥0.93", "180 (80)", "", "Best here"]
    assert codes[1].startswith("0.35 ") and codes[3:6] == ["0.57", "0.25", "0.55"]
    assert ["Truly yes", "<11", "70–80"] in rows_of(page, ".matrix")
    assert ["Truly yes", "10–20", "<11", "50–60", "<11"] in rows_of(page, ".matrix")
    assert "Finds at least 87% of the cases with it, and is right about 100%" in text_of(page)


def fits(cell, value):
    """Whether a figure, as the page prints it, can stand for this value."""
    ends = [float(end) for end in re.findall(r"[\d.]+", cell.split()[0])]
    low, high = (0 if cell[0] == "≤" else ends[0]), (1 if cell[0] == "≥" else ends[-1])
    return (low - 0.00501 <= value) & (value <= high + 0.00501)


@pytest.mark.parametrize(("missed", "false", "shift"), [(1, 1, 0), (2, 9, 0), (10, 10, 0), (1, 2, 0.5), (9, 1, 0.5)])
def test_the_areas_of_a_score_leave_many_matrices(tmp_path, missed, false, shift):
    """The errors lie just beside the threshold, where the areas are highest, or are shifted to the far ends."""
    build, events, others = build_of(tmp_path, PREDICTION), 30, 40
    scores = [0.9] * (events - missed) + [0.49 - shift] * missed + [0.51 + shift] * false + [0.1] * (others - false)
    labels, said = ["1"] * events + ["0"] * others, ["1" if score > 0.5 else "0" for score in scores]
    page = rendered(build, 70, **evaluated(build, labels, {"risk": said}, {"risk": scores}))
    _, auroc, _, auprc, ppv, sensitivity, *_ = rows_of(page, "#task-outcome > table")[1]
    possible = []
    for fn, fp in product(SMALL, SMALL):
        found, cleared, precision = 1 - fn / events, 1 - fp / others, (events - fn) / (events - fn + fp)
        aurocs = np.linspace(found * cleared, 1 - (1 - found) * (1 - cleared), 200)
        auprcs = np.linspace(found * precision, found + (1 - found) * events / (events + fp), 200)
        if (
            fits(sensitivity, found)
            and fits(ppv, precision)
            and fits(auroc, aurocs).any()
            and fits(auprc, auprcs).any()
        ):
            possible.append((fn, fp))
    assert (missed, false) in possible
    assert all(len(set(cell)) >= 6 for cell in zip(*possible, strict=True))


def test_curves_and_calibration_skip_the_points_with_a_small_cell(tmp_path):
    build, pages = build_of(tmp_path, PREDICTION), []
    for missed in SOME_SMALL:
        # Only the order of the 10 lowest events among the non-events differs.
        scores = [*np.linspace(2, 3, 30), *[1.5] * (10 - missed), *[0.5] * missed, *np.linspace(2, 2.5, 20), *[0] * 40]
        labels, said = ["1"] * 40 + ["0"] * 60, ["1" if score > 1 else "0" for score in scores]
        marts = evaluated(build, labels, {"risk": said}, {"risk": scores})
        marts["calibration_points"] = [
            {"task": "outcome", "model": "risk", "is_frozen": False}
            | {"bin": number, "n": 50, "event_rate": events / 50, "mean_score": 0.5}
            for number, events in enumerate([missed, 40 - missed])
        ]
        pages.append(re.search("<svg.*</svg>", rendered(build, **marts), re.DOTALL)[0])
    assert len(set(pages)) == 1


def multiclass_page(build, matrix):
    cases = [pair for pair, count in zip(product("abc", "abc"), np.ravel(matrix), strict=True) for _ in range(count)]
    labels, said = map(list, zip(*cases, strict=True))
    return rendered(build, len(cases), **evaluated(build, labels, {"words": said}))


@pytest.mark.parametrize(
    "matrix",
    [
        lambda k: [[60 - k, k, 15], [12, 70, 13], [20, 14, 50]],
        lambda k: [[40, 0, 0], [0, 41 - k, k], [0, 0, 52]],
        lambda k: [[50, 12, 0], [15, 47, 0], [0, 0, k]],
    ],
    ids=["one small cell", "nearly perfect", "a small class"],
)
def test_a_multiclass_task_gives_one_page_for_many_values_of_a_hidden_cell(tmp_path, matrix):
    build = build_of(tmp_path, MULTICLASS)
    assert distinct(multiclass_page(build, matrix(value)) for value in range(1, 10)) == 1


@pytest.mark.parametrize("errors", [(3, 4, 2, 6, 1, 5), (1, 1, 1, 1, 1, 1), (10, 0, 0, 1, 0, 1), (9, 10, 8, 10, 9, 7)])
@pytest.mark.parametrize("totals", [(40, 50, 60), (300, 35, 90)])
def test_exact_multiclass_figures_leave_many_matrices(tmp_path, errors, totals):
    def matrices(errors):
        ab, ac, ba, bc, ca, cb = errors
        return np.array([[totals[0] - ab - ac, ab, ac], [ba, totals[1] - ba - bc, bc], [ca, cb, totals[2] - ca - cb]])

    page = multiclass_page(build_of(tmp_path, MULTICLASS), matrices(errors))
    _, macro, _, weighted, accuracy, *_ = rows_of(page, "#task-outcome > table")[1]
    every = np.indices([11] * 6, np.int16).reshape(6, -1)
    cells, sizes = matrices(every), np.array(totals)[:, None]
    right = cells[range(3), range(3)]
    f1 = 2 * right / (sizes + cells.sum(axis=0))
    consistent = fits(macro, f1.mean(axis=0)) & fits(weighted, (f1 * sizes).sum(axis=0) / sum(totals))
    consistent &= fits(accuracy, right.sum(axis=0) / sum(totals))
    assert consistent[np.ravel_multi_index(errors, [11] * 6)]
    assert min(len(np.unique(cell)) for cell in every[:, consistent]) >= 10


@pytest.mark.parametrize("width", [2, 3])
def test_every_row_keeps_five_candidates_for_each_hidden_cell(width):
    alike = defaultdict(list)
    for row in product(range(51), repeat=width):
        if 11 <= sum(row) <= 50 and (width > 2 or 0 < min(row) < 11):
            ranges = disclosure.hidden_row(row)
            assert all(known.low <= cell <= known.high for cell, known in zip(row, ranges, strict=True))
            alike[sum(row), *ranges].append(row)
    for rows in alike.values():
        assert all(len(set(cell)) >= 5 for cell in zip(*rows, strict=True) if any(0 < count < 11 for count in cell))


def extraction_marts(fields, name):
    """Each field has its counts of correct, incorrect, missed and invented values."""
    keys = {"report": "echo", "method": "rules", "slice": name, "status": "stated", "reports": 60}
    accuracy, values = [], []
    for field, counts in (fields | {"all": np.sum(list(fields.values()), axis=0).tolist()}).items():
        correct, incorrect, missed, invented = counts
        read = correct + incorrect + invented
        row = dict(zip(("correct", "incorrect", "missed", "invented"), counts, strict=True))
        shares = {"precision": correct / read, "recall": correct / (correct + incorrect + missed)}
        for figure, trials in {"precision": read, "recall": correct + incorrect + missed}.items():
            low, high = stats.binomtest(correct, trials).proportion_ci()
            shares |= {f"{figure}_ci_low": low, f"{figure}_ci_high": high}
        accuracy.append(keys | row | shares | {"field": field})
        values += [keys | {"field": field}] * (0 if field == "all" else read)
    return accuracy, values


def extraction_page(build, fields):
    accuracy, values = extraction_marts(fields, "all")
    return rendered(build, extraction_accuracy=accuracy, extracted_values=values)


def test_a_sample_of_reports_has_its_own_table_and_no_sum_gives_its_small_cells_away(tmp_path):
    build = build_of(tmp_path)

    def page(wrong, invented):
        sample, given = [50 - wrong, wrong, 0, invented], [80, 20, 0, 12]
        whole, values = extraction_marts({"ef": np.add(sample, given).tolist()}, "all")
        parts = [*extraction_marts({"ef": sample}, "random_sample")[0], *extraction_marts({"ef": given}, "given")[0]]
        return rendered(build, extraction_accuracy=whole + parts, extracted_values=values)

    assert distinct(page(value, 11 - value) for value in SMALL) == 1
    _, sample, _, given = rows_of(page(15, 0), "#extraction > table")
    assert sample[3].startswith("0.70 ") and given[3].startswith("0.80 ")


@pytest.mark.parametrize(
    "fields",
    [
        lambda k: {"ef": [50 - k, k, 12, 0], "area": [40, 14, 11, 0]},
        lambda k: {"ef": [50 - k, 0, k, 0], "area": [40, 0, 0, 0]},
        lambda k: {"ef": [50, 0, 0, k]},
        lambda k: {"ef": [50 - k, 0, k, 0], "area": [30 + k, 0, 10 - k, 0], **{name: [29, 0, 1, 0] for name in "abcd"}},
    ],
    ids=["wrong", "missed", "invented", "many fields"],
)
def test_the_extraction_tables_are_the_same_for_every_value_of_a_hidden_cell(tmp_path, fields):
    build = build_of(tmp_path)
    assert distinct(extraction_page(build, fields(value)) for value in SMALL) == 1


def test_errors_that_are_spread_over_many_fields_are_added_up_exactly(tmp_path):
    page = extraction_page(build_of(tmp_path), {name: [45, 0, 5, 0] for name in "abcdef"})
    shown = ["echo", "rules", "270", "0.90 0.86 to 0.93", "1.00 0.99 to 1.00", "0", "30", "0"]
    assert rows_of(page, "#extraction > table")[1] == shown


@pytest.mark.parametrize(
    "stages",
    [
        lambda k: {0: 60, 1: 20, 2: 24 - k, 3: k},
        lambda k: {0: 80 - k, 1: k, 2: 12, 3: 12},
        lambda k: {0: 60, 1: 20, 2: 12, 3: 12, None: k},
    ],
    ids=["stage 3", "stage 1", "left out"],
)
def test_a_task_does_not_give_away_a_small_stage_or_the_cases_left_out(tmp_path, stages):
    study = "{kdigo: {}, rules: {coded: aki}, models: {codes: {rule: coded}}, evaluation: {resamples: 100}, "
    build = build_of(tmp_path, study + "tasks: {outcome: {purpose: phenotype, label: {kdigo: stage_2_or_more}}}}")
    marts = evaluated(build, ["1"] * 24 + ["0"] * 80, {"codes": ["1"] * 12 + ["0"] * 92})
    pages = set()
    for counts in map(stages, SOME_SMALL):
        rows = [{"stage": stage} for stage, count in counts.items() for _ in range(count)]
        left_out = [{"task": "outcome", "unit": "case", "reason": "no label", "n": counts.get(None, 0)}]
        pages.add(rendered(build, len(rows), kdigo_stages=rows, attrition=left_out, **marts))
    assert len(pages) == 1


def test_a_correlation_does_not_give_away_the_events_in_a_cluster(tmp_path):
    build, pages = build_of(tmp_path, "tasks: {outcome: binary}"), set()
    profile = {"clustering": "notes", "cluster": 1, "label": "Hernia", "size": 100, "patients": 100}
    for events in SOME_SMALL:
        tau = (events * 300 - 100 * 90) / (100 * 200 * 90 * 210) ** 0.5
        outcome = {"task": "outcome", "kendall_tau": tau, "p_value": 1e-6, "p_adjusted": 1e-6, "members": 100, "n": 300}
        outcome |= {"mean_inside": events / 100, "mean_outside": (90 - events) / 200, "effective_n": 300}
        marts = {"cluster_profiles": [profile | {"map_x": 0, "map_y": 0}], "cluster_outcomes": [profile | outcome]}
        pages.add(rendered(build, 300, **marts))
    assert len(pages) == 1 and "≤-0.30*" in pages.pop()


def test_a_frozen_rule_does_not_give_away_its_errors(tmp_path):
    build, pages = build_of(tmp_path, PREDICTION), set()
    for missed in SOME_SMALL:
        marts = evaluated(build, ["1"] * 40 + ["0"] * 60, {"codes": ["1"] * (40 - missed) + ["0"] * (60 + missed)})
        drift = {"model": "codes", "class": "1", "period": "all", "n": 100, "stability_index": 0.0}
        frozen = {
            "frozen_predictions": [row | {"was_in_training": False} for row in marts["predictions"]],
            "frozen_metrics": marts["model_metrics"],
            "score_drift": [drift | {"is_overlap_known": True}],
        }
        pages.add(rendered(build, **frozen, **marts))
    assert len(pages) == 1 and rows_of(pages.pop(), "#frozen")[1][2] == "AUROC ≥0.87"


@pytest.mark.usefixtures("no_charts")
@pytest.mark.parametrize(
    "subgroups",
    [
        lambda k: {"site=F": (240, 80 - k, 240), "site=M": (100, 40, 100), "site=X": (60, k, 60)},
        lambda k: {"site=F": (300 - k, 80 - k // 2, 200), "site=M": (100, 40, 100), "site=X": (k, k // 2, k)},
        lambda k: {"site=F": (260, 40 + k, 200), "site=M": (100, 40, 100), "site=X": (40, 40 - k, 40)},
    ],
    ids=["few events", "few cases", "few without the outcome"],
)
def test_the_total_and_the_other_subgroups_do_not_give_a_small_one_away(tmp_path, subgroups):
    build = build_of(tmp_path, PREDICTION)
    marts, pages = risk_marts(build), set()
    for value in (1, 10):
        sliced = with_subgroups(marts, subgroups(value))
        # A site that is left out of training is judged on the same cases once more.
        transfers = [
            row | {"tested_on": row["slice"].removeprefix("site="), "is_left_out": True}
            for row in sliced["model_metrics"]
        ]
        pages.add(rendered(build, 400, **sliced, site_transfer=transfers))
    (page,) = pages
    assert [row[1] for row in rows_of(page, ".subgroups")[1:]] == ["F", "M", "The rest"]
    assert [row[-2][:4] for row in rows_of(page, ".transfer")[1:]] == ["–", "0.80"]


@pytest.mark.usefixtures("no_charts")
def test_the_cases_that_are_neither_earlier_nor_later_are_not_given_away(tmp_path):
    build = build_of(tmp_path, PREDICTION)
    marts, pages = risk_marts(build), set()
    for events in (1, 10):
        parts = {"trained on": (170, 70 - events), "tested": (200, 50), "patient in training": (30, events)}
        keys = {"task": "outcome", "split_by": "year", "split_at": "2021"}
        split = [keys | {"part": part, "n": n, "events": count} for part, (n, count) in parts.items()]
        pages.add(rendered(build, 400, **marts, temporal_split=split, temporal_metrics=figure_rows(200, 50)))
    (page,) = pages
    assert [row[1:] for row in rows_of(page, ".split")[1:]] == [["170", "60–70"], ["200", "50"], ["30", "<11"]]
    assert rows_of(page, ".later")[1] == ["risk", "0.75 0.65 to 0.85", "1.00 0.90 to 1.10", "0.90 0.80 to 1.00"]


@pytest.mark.usefixtures("no_charts")
@pytest.mark.parametrize(("missed", "is_shown"), [(5, False), (15, True)])
def test_a_rule_has_no_figure_by_subgroup_if_a_cell_of_one_is_small(tmp_path, missed, is_shown):
    build = build_of(tmp_path, PREDICTION)
    marts = evaluated(build, ["1"] * 80 + ["0"] * 120, {"risk": ["1"] * 50 + ["0"] * 110 + ["1"] * 40})
    cells = {"sex=F": (60, 20, missed, 40 - missed), "sex=M": (20, 20, 30 - missed, 10 + missed)}
    marts["confusion_matrices"] += [
        {"task": "outcome", "model": "risk", "slice": name, "label": label, "predicted": said, "n": n}
        for name, counts in cells.items()
        for (label, said), n in zip(product("01", "01"), counts, strict=True)
    ]
    page = rendered(build, 200, **with_subgroups(marts, {"sex=F": (120, 40, 120), "sex=M": (80, 40, 80)}))
    assert bool(rows_of(page, ".subgroups")) == is_shown


def shown_groups(counts):
    rows = [{"n": events + others, "events": events} for events, others in counts]
    groups = [group_of(str(n), row, {}) for n, row in enumerate(rows) if min(counts[n]) >= 11]
    return with_the_rest(groups, sum(map(sum, counts)), sum(events for events, _ in counts))


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 45), st.integers(0, 45)), min_size=2, max_size=5))
def test_subgroups_hold_the_truth_and_leave_no_small_count_by_subtraction(counts):
    groups = shown_groups(counts)
    named = {int(group.name): group for group in groups if group.name is not None}
    for number, group in named.items():
        assert group.cases.low <= sum(counts[number]) <= group.cases.high
        assert group.events.low <= counts[number][0] <= group.events.high
    rest = np.sum([counts[number] for number in range(len(counts)) if number not in named] or [(0, 0)], axis=0)
    if named and any(map(disclosure.is_small, rest)):
        events = disclosure.added(group.events for group in named.values())
        assert events.high - events.low >= 5


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.sampled_from([-3, -1, 1]), st.sampled_from([None, 0.123]))
def test_a_decision_curve_has_no_small_count_at_a_point_or_between_two(seed, intercept, own_threshold):
    random = np.random.default_rng(seed)
    scores = 1 / (1 + np.exp(-random.normal(intercept, 1.2, 2000)))
    events, thresholds = random.random(2000) < scores, np.arange(1, 100) / 100
    curve = pl.DataFrame({"threshold": thresholds, "treat_all": (events.mean() - thresholds) / (1 - thresholds)})
    cases = pl.DataFrame({"label": np.where(events, "1", "0"), "score": scores})
    drawn = decision_points(curve, cases, own_threshold)["threshold"].to_list()
    assert len(drawn) >= 4 and drawn[0] < events.mean() < drawn[-1]
    for at in drawn:
        assert np.bincount(2 * events + (scores >= at), minlength=4).min() >= 11
        for other in {*drawn, own_threshold or at}:
            between = (scores >= at) != (scores >= other)
            assert not any(map(disclosure.is_small, np.bincount(events[between])))
