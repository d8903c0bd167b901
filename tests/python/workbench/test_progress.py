import time
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from types import SimpleNamespace

import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from served import TASK, text_of
from sklearn.metrics import cohen_kappa_score

from notemart.core.cache import Cache
from notemart.review.agreement import agreement, double_readings, is_read_twice
from notemart.review.blocks import BLOCK, SMALLEST_BLOCK, block_ends
from notemart.review.estimates import IN_SAMPLE, running_estimates
from notemart.review.verdict_log import Verdict, chart_verdicts
from notemart.statistics.kappa import kappa
from notemart.workbench.state import Workbench


def estimates(served):
    """What the screen says before its tables, and the tables."""
    response = served.request("POST", f"/progress/{TASK}/estimates")
    assert response.status_code == 200, response.text
    said, _, figures = text_of(response).partition("Class Prevalence")
    return said, figures


def test_no_single_verdict_moves_the_estimates(served):
    task = served.built.tasks[TASK]
    served.alter_task(flags=task.flags.clear(), predictions=task.predictions.filter(model="term_rule"))  # one stratum
    cases = served.draw(55)
    ann = served.reader("Ann")
    for number in range(24):
        ann.answer(str(number % 2))
    assert estimates(served)[1] == "" and "after 1 more chart." in estimates(served)[0]
    ann.answer("1")
    first_block = estimates(served)[1]
    assert "term_rule" in first_block
    ann.send("undo")
    assert estimates(served)[1] == first_block
    for _ in range(len(cases) - 25):  # the last five are no block of their own
        ann.answer("0")
    assert estimates(served)[1] == first_block

    ann.answer("unsure")
    at_the_end = estimates(served)[1]
    assert at_the_end != first_block and "unsure:" in at_the_end
    ann.send("undo").answer("1")
    said, figures = estimates(served)
    assert figures == at_the_end and "Rebuild to count them" in said
    served.workbench.study.built_at = datetime.now(UTC) + timedelta(seconds=1)
    said, figures = estimates(served)
    assert "unsure:" not in figures and "Rebuild" not in said


def test_carried_verdicts_fill_no_block(served):
    served.draw(60)
    served.reader("Ann").answer_all("0")
    served.draw(100, is_new=True)
    assert served.workbench.study.sample_of(TASK).drawn["is_carried"].any()
    assert f"after {BLOCK} more charts" in estimates(served)[0]


def test_charts_that_were_read_elsewhere_count_and_do_not_wait(served):
    served.alter_task(labels_input=served.built.tasks[TASK].labels_input.clear())
    *given, last = served.draw(30)
    served.alter_task(labels_input=pl.DataFrame({"case_id": given, "given_label": "1", "labellers": 1}))
    assert f"From {len(given)} charts" in estimates(served)[0]
    assert served.reader("Ann").answer_all("0") == [last]
    assert f"From {len(given) + 1} charts" in estimates(served)[0]


def test_a_third_reader_who_differs_is_a_disagreement_to_settle(served):
    details = {"use": "validate", "sample": f"{TASK}-1", "task": TASK, "case_id": served.draw(12)[0]}
    verdicts = {"Ann": "1", "Bob": "1", "Cai": "0"}.items()
    served.workbench.study.log.append([Verdict(reviewer=name, value=value, **details) for name, value in verdicts])
    assert "Settled 0 of 1" in text_of(served.request("GET", "/agreement/"))


def test_a_model_is_not_judged_on_patients_that_it_learnt(served):
    case = served.draw(12)[0]
    served.reader("Ann").answer_all("1")
    assert IN_SAMPLE not in estimates(served)[1]
    with duckdb.connect(served.warehouse) as warehouse:
        warehouse.execute("update notemart__predictions set fold = null where case_id = ?", [case])
    served.workbench.take_up_build()
    served.alter_task(rules={"fontan_terms": "edited"})
    said, figures = estimates(served)
    assert f"svm {IN_SAMPLE}" in figures and f"term_rule {IN_SAMPLE}" not in figures
    assert "A rule was edited" in said


def test_each_class_of_a_multiclass_task_has_its_figures(served):
    task, classes = served.built.tasks[TASK], ["mild", "none", "severe"]
    scores = (
        task.predictions.filter(model="term_rule").drop("class").join(pl.DataFrame({"class": classes}), how="cross")
    )
    predictions = scores.with_columns(predicted=pl.lit("none"))
    served.alter_task(kind="multiclass", labels=classes, classes=classes, predictions=predictions)
    served.draw(12)
    served.reader("Ann").answer_all("none")
    figures = estimates(served)[1]
    assert "none 100.0%" in figures and "term_rule none 1.00" in figures and "term_rule severe undefined" in figures


def test_the_figures_are_those_that_the_build_publishes(sampled, tmp_path):
    study = Workbench(sampled.out / "work/warehouse.duckdb", sampled.out).study
    verdicts = study.verdicts().filter(sample="drawn-1")
    published = sampled.mart("review_agreement", sample="drawn-1").row(0, named=True)
    found = agreement(double_readings(study.log.lines(study.built.fingerprints)).filter(sample="drawn-1"))
    assert (found.charts, found.agreed) == (published["double_read"], published["agreed"])
    assert found.kappa.value == pytest.approx(published["kappa"])

    task = study.built.tasks["drawn"]
    running = running_estimates(
        task, study.sample_of("drawn"), chart_verdicts(verdicts), 200, study.built.build.study.seed, Cache(tmp_path)
    )
    assert running.withheld == {} and {"terms", "words"} <= set(running.accuracy)
    for model, figures in running.accuracy.items():
        for metric, *shown in figures.select("metric", "value", "ci_low", "ci_high").rows():
            row = sampled.mart("model_metrics", task="drawn", model=model, metric=metric, slice="all")
            assert shown == pytest.approx(row.select("value", "ci_low", "ci_high").row(0))


def test_progress_shows_a_new_build_at_its_first_load(served):
    with duckdb.connect(served.warehouse) as warehouse:
        warehouse.execute("create table a_later_build as select 1")
    earlier = served.workbench.study
    served.request("GET", "/progress/")
    assert served.workbench.study.built_at > earlier.built_at


def test_rebuild_keeps_all_of_the_output(served):
    output = [f"line {number}\n" for number in range(100)]
    served.workbench.rebuild.start(SimpleNamespace(run=lambda _, relay: list(map(relay, output))))
    while served.workbench.rebuild.is_running:
        time.sleep(0.01)
    assert "line 0 line 1 " in text_of(served.request("POST", "/progress/build-state"))


@given(st.lists(st.integers(1, 120), min_size=1, max_size=4))
def test_blocks_are_never_small_and_a_further_draw_moves_none(sizes):
    ends, earlier = block_ends(sizes), block_ends(sizes[:-1])
    assert ends[: len(earlier)] == earlier
    assert all(SMALLEST_BLOCK <= end - start < BLOCK + SMALLEST_BLOCK for start, end in pairwise(ends))
    assert ends[-1] in accumulate(sizes) and sum(sizes) - ends[-1] < SMALLEST_BLOCK


@given(st.integers(0, 100), st.integers(1, 300))
def test_any_first_part_of_a_sample_holds_its_share_of_second_readings(percent, charts):
    shared = pl.select(is_read_twice(pl.int_range(1, charts + 1), percent).sum()).item()
    assert shared == charts * percent // 100


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=40))
def test_kappa_is_scikit_learns_and_its_interval_has_a_width(pairs):
    table = np.zeros((3, 3))
    np.add.at(table, tuple(np.transpose(pairs)), 1)
    found = kappa(table)
    if len(set(np.ravel(pairs))) == 1:
        assert found is None
    else:
        assert found.value == pytest.approx(cohen_kappa_score(*np.transpose(pairs)), abs=1e-12)
        assert -1 <= found.ci_low <= found.value <= found.ci_high <= 1 and found.ci_low < found.ci_high
