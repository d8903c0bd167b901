"""Comparisons of models on 200 charts in four strata, where one chart can stand for 56 cases."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from benchmarks.simulations import Kind, Rate
from benchmarks.simulations._samples import Population, Scores, dealt_folds, fold_cutoffs
from benchmarks.simulations._studies import warehouse_of
from notemart.prediction.settings import Threshold
from notemart.statistics.weighted_metrics import class_metrics

REPEATS = 3
FIXED_THRESHOLD = 3.0
SLOWER_BY = 50  # than other simulations, so it draws fewer data sets
TESTS = [("corrected_t", "auroc"), ("corrected_t", "auprc"), ("corrected_t", "f1"), ("randomisation", "f1")]
GOOD = Scores(of_others=(2, 1, 0, -1), of_events=(5, 4, 3, 3))
BY_STRATUM = Scores(of_others=(5, 3, 1, -1), of_events=(5, 3, 1, -1))


class Design(NamedTuple):
    name: str
    kind: Kind
    population: Population
    models: tuple[Scores, Scores]
    learns: bool = False  # whether each fold chooses its own threshold
    are_guesses: bool = False


DESIGNS = [
    Design(
        "two equal models that tune their thresholds", "false positives", Population(cases_each=2), (GOOD, GOOD), True
    ),
    Design(
        "one model errs in the thinnest stratum, and the other among the flagged",
        "coverage",
        Population(event_rates=(0.85, 0.1, 0.01, 0.01)),
        (Scores((1, 0, 0, 0.8), (5, 5, 4, 0)), Scores((3, 2, -1, -2), (3.7, 3.7, 3.7, 3.7))),
    ),
    Design("a good model against a fair one", "power", Population(), (GOOD, Scores((2, 1, 0, -1), (3.4, 3, 2, 2)))),
    Design("a good model against a poor one", "power", Population(), (GOOD, Scores((2, 1, 1, 0), (2.5, 2, 1, 1)))),
    Design(
        "scores follow the strata, and labels do not",
        "false positives",
        Population(event_rates=(0.02,) * 4),
        (BY_STRATUM, BY_STRATUM),
        are_guesses=True,
    ),
]


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    count, random = max(1, data_sets // SLOWER_BY), np.random.default_rng(seed)
    studies = [
        study_scores(design, random).with_columns(task=pl.lit(f"{place} {number}"), purpose=pl.lit(f"{place} {number}"))
        for place, design in enumerate(DESIGNS)
        for number in range(count)
    ]
    marts = warehouse_of(pl.concat(studies))
    for place, design in enumerate(DESIGNS):
        is_own = pl.col("task").str.starts_with(f"{place} ")
        claims = marts["informative_models"].filter(is_own, "beats_guessing")["task"].n_unique()
        if design.are_guesses or design.kind == "power":
            yield Rate("some model beats guessing", design.name, design.kind, claims, count)
        truth = _true_differences(design, random)
        for test, metric in TESTS:
            rows = marts["model_comparisons"].filter(is_own, test=test, metric=metric)
            hits = rows.filter(pl.col("p_value") < 0.05).height
            if design.kind == "coverage":
                hits = rows.filter(pl.col("ci_low") <= truth[metric], pl.col("ci_high") >= truth[metric]).height
            name = f"{design.name}, by {truth[metric]:.2f}" if design.kind == "power" else design.name
            yield Rate(f"{test} on {metric}", name, design.kind, hits, count)


def study_scores(design: Design, random: np.random.Generator) -> pl.DataFrame:
    """The charts' scores in each repeat's folds, and the unread cases' by the final model."""
    cases = design.population.draw(random)
    is_read = cases["weight"].is_not_null().to_numpy()
    repeats = [dealt_folds(cases.filter(is_read), random) for _ in range(REPEATS)]
    frames = []
    for name, model in zip("ab", design.models, strict=True):
        score = model.draw(cases, random)
        for repeat, folds in enumerate(repeats, 1):
            fold, threshold = np.zeros(cases.height, int), np.array(FIXED_THRESHOLD)
            fold[is_read] = folds
            if design.learns:
                cutoffs = fold_cutoffs(Threshold(best="f1"), cases, score, folds)
                threshold = np.array([cutoff.at for cutoff in cutoffs])[fold]
            rows = cases.with_columns(
                model=pl.lit(name), repeat=repeat, fold=fold, score=score, predicted=(score >= threshold).astype(int)
            )
            frames.append(rows if repeat == 1 else rows.filter(is_read))
    scores = pl.concat(frames).with_columns(pl.when(pl.col("fold") > 0).then(pl.col("fold", "label")))
    texts = pl.col("case_id", "patient_id", "stratum", "label", "predicted").cast(pl.String)
    return scores.with_columns(texts, learns=design.learns)


def _true_differences(design: Design, random: np.random.Generator) -> dict[str, float]:
    cases = design.population.draw(random, times=30)
    weights, is_event = np.ones((cases.height, 1)), cases["label"].to_numpy() == 1
    scores = (model.draw(cases, random) for model in design.models)
    first, second = (class_metrics(weights, is_event, score >= FIXED_THRESHOLD, score) for score in scores)
    return {metric: (first[metric] - second[metric]).item() for metric in first}
