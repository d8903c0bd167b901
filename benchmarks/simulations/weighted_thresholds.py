"""Thresholds with a target, learnt from weighted samples: how often the population gets what was asked for.

A run keeps to its target if the final threshold meets it, or if any of its fits refuses.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from scipy import special

from benchmarks.simulations import Rate
from benchmarks.simulations._samples import Population, Scores, dealt_folds, fold_cutoffs
from benchmarks.simulations.thresholds import figures
from notemart.prediction.settings import Threshold

CASE_CONTROL = Population(event_rates=(1, 0), sizes=(200, 3800), charts=(150, 150), priors=(0.5, 0.5))
GOOD = Scores(of_others=(2, 1, 0, -1), of_events=(5, 4, 3, 3))
GROWN = Population(
    event_rates=(0.55, 0.45, 0.25, 0.15, 0.1, 0.01) * 2,
    sizes=(144, 78, 372, 132, 222, 1050, 36, 24, 96, 18, 60, 168),
    charts=(28, 24, 40, 24, 28, 92, 6, 4, 10, 4, 6, 16),
    priors=(0.5, 0.5, 0.5, 0.5, 0.25, 0.1) * 2,
)
FAIR = Scores(of_others=(0.5, 0, 0, 0, 0, -1) * 2, of_events=(3, 3, 2, 2, 2, 2) * 2)
DESIGNS = [
    ("150 cases and 150 controls at 5%, AUROC 0.92", CASE_CONTROL, Scores((0, 0), (2, 2)), {"ppv": 0.9}),
    ("150 cases and 150 controls at 5%, AUROC 0.98", CASE_CONTROL, Scores((0, 0), (3, 3)), {"ppv": 0.5}),
    ("200 charts in four strata", Population(), GOOD, {"ppv": 0.8}),
    ("200 charts in four strata", Population(), GOOD, {"sensitivity": 0.6}),
    ("200 charts in four strata", Population(), GOOD, {"specificity": 0.95}),
    ("200 charts of 100 patients in four strata", Population(cases_each=2), GOOD, {"ppv": 0.7}),
    ("800 charts in four strata", Population(charts=(150, 150, 150, 350)), GOOD, {"ppv": 0.85}),
    ("800 charts in four strata", Population(charts=(150, 150, 150, 350)), GOOD, {"sensitivity": 0.8}),
    (
        "200 charts; 30% of the events score low, in the thinnest stratum",
        Population(event_rates=(0.85, 0.1, 0.01, 0.028)),
        Scores(of_others=(2, 1, 0, -1), of_events=(5, 4, 3, -2)),
        {"sensitivity": 0.7},
    ),
    (
        "200 charts; the thinnest stratum holds most false positives",
        Population(),
        Scores(of_others=(0, 0, 0, 1), of_events=(3.5, 3, 3, 3)),
        {"ppv": 0.7},
    ),
    ("282 charts in 12 strata", GROWN, FAIR, {"ppv": 0.8}),
    ("282 charts in 12 strata", GROWN, FAIR, {"sensitivity": 0.7}),
    ("282 charts in 12 strata", GROWN, FAIR, {"specificity": 0.95}),
    ("282 charts of 141 patients in 12 strata", replace(GROWN, cases_each=2), FAIR, {"ppv": 0.6}),
    ("282 charts of 141 patients in 12 strata", replace(GROWN, cases_each=2), FAIR, {"specificity": 0.95}),
    ("282 charts in 12 strata; a model of AUROC 0.76", GROWN, Scores((0,) * 12, (1,) * 12), {"ppv": 0.35}),
]
SLOWER_BY = 8  # than other simulations, so it draws fewer data sets


def true_figures(population: Population, scores: Scores, threshold: float) -> dict[str, float]:
    sizes, rates = np.array(population.sizes), np.array(population.event_rates)
    found = sizes * rates @ special.ndtr(np.array(scores.of_events) - threshold)
    mistaken = sizes * (1 - rates) @ special.ndtr(np.array(scores.of_others) - threshold)
    return figures(found, found + mistaken, sizes @ rates, sizes.sum())


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    runs = data_sets // SLOWER_BY
    for number, (name, population, model, aim) in enumerate(DESIGNS):
        random = np.random.default_rng([seed, number])
        ((metric, target),) = aim.items()
        reached = []
        for _ in range(runs):
            cases = population.draw(random)
            folds = dealt_folds(cases.drop_nulls("weight"), random)
            if population is CASE_CONTROL:  # its strata are the labels, so no other case's stratum is known
                cases = cases.drop_nulls("weight").with_columns(patient_id=pl.int_range(pl.len()))
            cutoffs = fold_cutoffs(Threshold(**aim), cases, model.draw(cases, random), folds)
            if all(cutoff.reachable is None for cutoff in cutoffs):
                reached.append(true_figures(population, model, cutoffs[0].at)[metric])
        title = f"`threshold: {{{metric}: {target}}}`"
        yield Rate(f"{title}, in the population", name, "target met", runs - sum(x < target for x in reached), runs)
        yield Rate(f"{title}, not refused", name, "power", len(reached), runs)
