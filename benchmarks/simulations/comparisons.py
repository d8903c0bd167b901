"""The tests and intervals of differences between models, the mean over tasks, and the report's verdicts."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks.simulations import Kind, Rate
from benchmarks.simulations._studies import Design, Studies, draw, warehouse_of
from benchmarks.simulations._warehouse import Warehouse
from notemart.publishing.report.disclosure import exact
from notemart.publishing.report.leaderboard import Result, Size
from notemart.publishing.report.verdicts import Judge

RARE = {"patients": 150, "event_patients": 12}
REPEATED = {"patients": 40, "event_patients": 15, "cases_each": 3}
EQUAL = [
    Design("two equally weak models, 30 events in 100, 3 repeats", (0.3, 0.3), repeats=3),
    Design("two equally good models, 12 events in 150", (1.5, 1.5), **RARE),
    Design("two equally good models, 40 patients with 3 cases each", (1.2, 1.2), **REPEATED),
]
UNEQUAL = Design(
    "AUROC 0.90 against 0.74, 45 events in 150, folds on different scales",
    (1.95, 1.1),
    patients=150,
    event_patients=45,
    repeats=2,
    scales_differ=True,
)
COIN_TOSSES = [
    Design("coin-toss labels, 3 models, 30 events in 100", (0, 0, 0)),
    Design("coin-toss labels, 40 patients with 3 cases each", (0,), scales_differ=True, **REPEATED),
    Design("coin-toss labels, a rule, 12 events in 150", (0,), is_fitted=False, **RARE),
]
TASKS = Design("3 related tasks, 18 events in 60", (1.8, 1.2), patients=60, event_patients=18, tasks=3)

REJECTS = pl.col("p_value") < 0.05


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    random = np.random.default_rng(seed)
    for designs, rates in ((EQUAL, _equal), ([UNEQUAL], _unequal), (COIN_TOSSES, _coin_toss), ([TASKS], _tasks)):
        for design in designs:
            studies = draw(design, data_sets, random)
            for figure, kind, hits in rates(studies, warehouse_of(studies.scores)):
                yield Rate(figure, design.name, kind, hits, data_sets)


Counts = Iterator[tuple[str, Kind, int]]


def _equal(studies: Studies, marts: Warehouse) -> Counts:
    """An interval holds 0 just when its test does not reject, so these rates also give its coverage."""
    yield from _tests(marts, "false positives")
    yield "verdict: Worse than the best", "false positives", _verdicts(marts, "Worse than the best")


def _unequal(studies: Studies, marts: Warehouse) -> Counts:
    yield from _tests(marts, "power")
    aurocs = marts["model_comparisons"].filter(metric="auroc")
    yield "interval of a difference in AUROC", "coverage", _covering(aurocs, np.subtract(*studies.true_auroc))
    yield "verdict: Worse than the best", "power", _verdicts(marts, "Worse than the best")
    weaker = marts["informative_models"].filter(model="b")
    yield "the weaker model beats guessing", "power", weaker["beats_guessing"].sum()


def _coin_toss(studies: Studies, marts: Warehouse) -> Counts:
    claims = marts["informative_models"].filter("beats_guessing")
    yield "some model beats guessing", "false positives", claims["task"].n_unique()


def _tasks(studies: Studies, marts: Warehouse) -> Counts:
    means = marts["mean_metrics"].filter(model="a", metric="auroc")
    yield "interval of the mean AUROC over tasks", "coverage", _covering(means, studies.true_auroc[0])
    differences = marts["mean_comparisons"].filter(metric="auroc")
    yield "interval of a mean difference", "coverage", _covering(differences, np.subtract(*studies.true_auroc))
    yield "test of a mean difference", "power", differences.filter(REJECTS).height


def _tests(marts: Warehouse, kind: Kind) -> Counts:
    rejected = marts["model_comparisons"].filter(REJECTS)
    for test, metric in (
        ("corrected_t", "auroc"),
        ("corrected_t", "auprc"),
        ("corrected_t", "f1"),
        ("randomisation", "f1"),
    ):
        yield f"{test} on {metric}", kind, rejected.filter(test=test, metric=metric).height


def _covering(intervals: pl.DataFrame, truth: float) -> int:
    return intervals.filter(pl.col("ci_low") <= truth, pl.col("ci_high") >= truth).height


def _verdicts(marts: Warehouse, words: str) -> int:
    """The data sets in which the report, ranking by AUROC, would say this of the last model."""
    figures = marts["repeat_metrics"].filter(repeat=1, metric="auroc").sort("value", descending=True)
    comparisons = marts["model_comparisons"].filter(metric="auroc").partition_by("task", as_dict=True)
    informative = set(marts["informative_models"].filter("beats_guessing").select("task", "model").rows())
    count = 0
    for (task,), rows in figures.group_by("task"):
        ranking = [
            Result(model, Size(exact(cases), None), exact(value), None, {}, None, has_two_scores=False)
            for model, cases, value in rows.select("model", "n", "value").rows()
        ]
        beat_guessing = {result.model for result in ranking if (task, result.model) in informative}
        judge = Judge(ranking, "auroc", comparisons[task,], beat_guessing, imported=(), baseline_model="majority")
        count += judge.verdict(ranking[-1]).words == words
    return count
