"""The report's verdicts, from the real marts of synthetic scores."""

import re

import numpy as np
import polars as pl
import pytest
from report_pages import rendered, rows_of, text_of
from sklearn.metrics import average_precision_score
from support import build_of

from benchmarks.simulations._studies import Design, draw, warehouse_of
from notemart.publishing.report.differences import Difference, shown_difference
from notemart.publishing.report.disclosure import Range, exact
from notemart.publishing.report.means import _shown_mean

MARTS = "model_comparisons informative_models confusion_matrices mean_metrics mean_comparisons predictions"
pytestmark = pytest.mark.usefixtures("no_charts")


def scores_of(strengths, tasks=1):
    design = Design("d", strengths, patients=600, event_patients=195, repeats=2, tasks=tasks)
    scores = draw(design, 1, np.random.default_rng(0)).scores
    majority = scores.filter(model="a").with_columns(
        model=pl.lit("majority"), score=0.0, predicted=pl.lit("0"), learns=False
    )
    return pl.concat([scores, majority]).with_columns(task="task_" + pl.col("task").str.tail(1))


def page_of(folder, scores, purpose="prediction", primary=()):
    tasks = dict.fromkeys(scores["task"].unique().sort(), f"{{purpose: {purpose}}}")
    models = dict.fromkeys(set(scores["model"]) - {"majority"}, "{imported: risk}")
    study = f"tasks: {tasks}\nmodels: {models}\nevaluation: {{primary_comparison: {list(primary)}}}".replace("'", "")
    warehouse = warehouse_of(scores.with_columns(purpose=pl.lit(purpose)), primary)
    marts = {name: warehouse[name].to_dicts() for name in MARTS.split()}
    marts["model_metrics"] = warehouse["repeat_metrics"].filter(repeat=1).to_dicts()
    marts["curve_points"] = warehouse["curve_points"].to_dicts()
    return rendered(build_of(folder, study), 600, **marts)


def last_cells(page):
    """Each model's size, difference from the best and verdict."""
    return {row[0]: row[-3:] for row in rows_of(page, "#task-task_0 > table")[1:]}


def test_a_verdict_agrees_with_its_interval_whatever_other_models_there_are(tmp_path):
    scores = scores_of((1.85, 1.8, 1, *[0] * 10))
    few = last_cells(page_of(tmp_path, scores.filter(pl.col("model").is_in(["a", "b", "c", "majority"]))))
    many = last_cells(page_of(tmp_path, scores))
    assert sorted(few[model][2] for model in "abc") == [
        "Best here, as imported",
        "Not shown to be worse",
        "Worse than the best",
    ]
    for model in "abc":
        _, difference, verdict = few[model]
        assert (many[model][1].rstrip("*"), many[model][2]) == (difference.rstrip("*"), verdict)
        assert (" to -" in difference) == (verdict == "Worse than the best")


def test_coin_toss_labels_are_not_shown_to_beat_guessing(tmp_path):
    page = page_of(tmp_path, scores_of((0, 0)), "phenotype")
    assert [last_cells(page)[model][2] for model in "ab"] == ["Not shown to beat guessing"] * 2
    assert rows_of(page, "#results")[1][-1] == "Not shown to beat guessing"


def test_each_row_has_its_own_size_and_the_heading_the_tasks(tmp_path):
    scores = scores_of((2, 1)).remove(pl.col("case_id").cast(int) < 55, model="a")
    page = page_of(tmp_path, scores, primary=["b", "a"])
    cells = last_cells(page)
    assert (cells["a"][0], cells["b"][0]) == ("545 (140)", "600 (195)")
    assert "in 600 cases, of which 195 had the outcome" in text_of(page)
    assert f"the AUROC of b minus that of a is {cells['b'][1].rstrip('*')}." in text_of(page)


@pytest.mark.parametrize("order", [["a", "b"], ["b", "a"]])
def test_the_primary_comparison_says_what_its_interval_allows(tmp_path, order):
    page = page_of(tmp_path, scores_of((1.85, 1.8)), primary=order)
    found = re.search(r"is \S+ \(-(\S+) to \+(\S+)\)\. No difference is shown", text_of(page))
    assert f"{order[0]} may be as much as {found[1]} worse or {found[2]} better" in text_of(page)
    assert rows_of(page, ".side-by-side")[0][1:] == order
    assert "leaves out 0, in favour of a." in text_of(page_of(tmp_path, scores_of((2, 1)), primary=order))


def test_the_primary_pairs_other_measures_keep_the_floor(tmp_path):
    def measures(scores):
        return {row[0]: row[1:] for row in rows_of(page_of(tmp_path, scores, primary=["b", "a"]), ".measures")[1:]}

    scores = scores_of((2, 1))
    shown, own = measures(scores), scores.filter(model="b", repeat=1)
    assert shown["AUPRC"][0].startswith(f"{average_precision_score(own['label'] == '1', own['score']):.2f}")
    assert shown["AUPRC"][2].startswith("-") and "Sensitivity at a specificity of 0.95" in shown
    # With 200 cases or fewer without the outcome, 5% of them is a small count.
    few = scores.remove(pl.col("case_id").cast(int) % 3 > 0, label="0")
    assert set(measures(few)) == {"AUPRC"}
    assert measures(scores.with_columns(pl.col("score").round())) == {}


def test_the_mean_over_tasks_has_its_interval_and_its_difference(tmp_path):
    _, best, other = rows_of(page_of(tmp_path, scores_of((1.8, 1), tasks=2)), ".means")
    assert best[:2] == ["a", "2 tasks"] and " to " in best[2]
    assert other[3].startswith("-0.1") and other[3].endswith("*")


def test_a_mean_does_not_give_away_a_figure_that_is_a_range():
    assert _shown_mean(0.72, [exact(0.5), Range(0.9, 1)]) == Range(0.7, 0.75)
    assert _shown_mean(0.95, [Range(0.9, 1)] * 6) == exact(0.95)


def test_rounding_never_hides_on_which_side_of_zero_an_interval_ends():
    assert shown_difference(Difference(-0.037, -0.071, -0.004, 1)) == "-0.037 (-0.071 to -0.004)"
    assert shown_difference(Difference(-0.001, -0.03, 0.03, 1)) == "0.00 (-0.03 to +0.03)"
