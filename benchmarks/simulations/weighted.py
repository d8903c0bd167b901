"""The coverage of intervals when labelled cases have unequal weights, and in a subgroup of a stratified sample."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import polars as pl

from benchmarks.simulations import Rate
from benchmarks.simulations.intervals import RESAMPLES, binary
from notemart.core.cache import Arrays, Cache
from notemart.statistics.by_design import accuracy_limits, prevalence_limits
from notemart.statistics.calibration import calibration_metrics
from notemart.statistics.intervals import sample_metrics

POPULATION = 20_000  # patients
SHARE_OF_DATA_SETS = 0.1  # each runs every kind of interval, so fewer are drawn than in other modules
HIDDEN = 0.1  # the share of events that look like any other case, as when the notes never mention them
STRATA = {0.05: (70, 0.5), 0.1: (50, 0.5), 0.25: (30, 0.25), 1.0: (50, 0.1)}  # top share by score: charts and prior

Chance = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]  # of being drawn, from score, event and noise


class Design(NamedTuple):
    patients: int
    chance: Chance | None  # or else the sample is stratified, and a third of the population is the subgroup
    cases_each: int = 1
    threshold: float = 0.2


DESIGNS = {
    "200 drawn by score, weights 1 to 50": Design(200, lambda score, event, noise: 0.02 + score),
    "150 drawn by score, 3 cases each": Design(150, lambda score, event, noise: 0.02 + score, cases_each=3),
    "300 drawn by label, weights varying": Design(
        300, lambda score, event, noise: (1 + 19 * event) * np.exp(noise / 3)
    ),
    "150 cases and 150 controls, few false alarms": Design(300, lambda score, event, noise: 1 + 17.0 * event, 1, 0.7),
    "400 with log-normal weights": Design(400, lambda score, event, noise: np.exp(noise)),
    "a third of a stratified 200": Design(200, None),
}


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    """Each figure is given in the design where it covers least."""
    random = np.random.default_rng(seed)
    by_figure = defaultdict(list)
    for name, design in DESIGNS.items():
        for metric, covered in _coverage(design, round(data_sets * SHARE_OF_DATA_SETS), random).rows():
            by_figure[metric].append(Rate(f"weighted {metric} interval", name, "coverage", sum(covered), len(covered)))
    for _, rates in sorted(by_figure.items()):
        least = min(rates, key=lambda rate: rate.share)
        yield least._replace(design=f"{least.design} (its worst design)")


def _coverage(design: Design, data_sets: int, random: np.random.Generator) -> pl.DataFrame:
    """Each metric, and whether its interval held the truth in each data set in which it is defined."""
    population = _population(design, random)
    if design.chance:
        samples = _weighted_samples(population, design.patients, design.chance, data_sets, random)
    else:
        samples = [_stratified_sample(population, random).filter("is_subgroup") for _ in range(data_sets)]
        population = population.filter("is_subgroup")
    rows = pl.concat(sample.with_columns(data_set=number, learns=False) for number, sample in enumerate(samples))
    with TemporaryDirectory() as folder:
        found = [accuracy_limits(rows, ["data_set"], RESAMPLES, 0, Cache(Path(folder)))]
    found.append(calibration_metrics(rows.drop_nulls("label"), ["data_set"]))
    found += [
        prevalence_limits(sample, ["1"], RESAMPLES, 0).with_columns(metric=pl.lit("prevalence")) for sample in samples
    ]
    limits = pl.concat(frame.select("metric", "ci_low", "ci_high") for frame in found).drop_nulls()
    truth = pl.col("metric").replace_strict(_true_values(population))
    return limits.group_by("metric").agg(truth.is_between("ci_low", "ci_high").alias("covered"))


def _population(design: Design, random: np.random.Generator) -> pl.DataFrame:
    drawn = binary(random, POPULATION, rate=0.05, auroc=0.95, cases=design.cases_each)
    is_hidden = (random.random(POPULATION) < 0.05 * HIDDEN).repeat(design.cases_each)
    columns = {
        "patient_id": drawn["patient"],
        "label": np.where(is_hidden, "1", drawn["label"]),
        "predicted": np.where(drawn["scores"][0] > design.threshold, "1", "0"),
        "score": drawn["scores"][0],
    }
    cases = pl.DataFrame(columns).with_row_index("case_id")
    return cases.with_columns(pl.lit("1").alias("class"), is_subgroup=pl.col("patient_id") % 3 == 0)


def _true_values(population: pl.DataFrame) -> dict[str, float]:
    sample: Arrays = {name: np.array(population[name].to_list()) for name in ("label", "predicted")}
    sample |= {"classes": np.array(["1"]), "scores": population["score"].to_numpy()[None]}
    truths = {metric: value.item() for (_, metric), value in sample_metrics(sample, np.ones((population.height, 1)))}
    truths |= dict(calibration_metrics(population, [], with_intervals=False).select("metric", "value").rows())
    return truths | {"prevalence": (population["label"] == "1").mean()}


def _weighted_samples(
    population: pl.DataFrame, patients: int, chance_of: Chance, data_sets: int, random: np.random.Generator
) -> list[pl.DataFrame]:
    cases_each = population.height // POPULATION
    firsts = population.gather_every(cases_each)
    chance = chance_of(firsts["score"].to_numpy(), (firsts["label"] == "1").to_numpy(), random.normal(size=POPULATION))
    chance /= chance.sum()
    has_strata = len(np.unique(chance)) == 2
    samples = []
    for drawn in random.choice(POPULATION, (data_sets, patients), p=chance):
        rows = (drawn[:, None] * cases_each + np.arange(cases_each)).ravel()
        weight = pl.Series(1 / (patients * chance[drawn]).repeat(cases_each))
        samples.append(
            population[rows].with_columns(
                case_id=pl.int_range(pl.len()),
                patient_id=pl.int_range(pl.len()) // cases_each,
                weight=weight,
                read_weight=weight,
                stratum=weight if has_strata else pl.lit(None, pl.Float64),
                prior=0.5,
            )
        )
    return samples


def _stratified_sample(population: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    tops = np.array(list(STRATA))
    stratum = np.searchsorted(tops, population["score"].rank("ordinal", descending=True) / population.height)
    charts, prior = np.array(list(STRATA.values()))[stratum].T
    cases = population.with_columns(stratum=stratum, prior=prior, charts=charts, order=random.random(population.height))
    is_read = pl.col("order").rank().over("stratum") <= pl.col("charts")
    weight = pl.when(is_read).then(pl.len().over("stratum") / pl.col("charts"))
    return cases.with_columns(label=pl.when(is_read).then("label"), weight=weight, read_weight=weight)
