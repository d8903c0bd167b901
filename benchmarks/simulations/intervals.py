"""The coverage of the intervals in model_metrics, frozen_metrics and extraction_accuracy, on synthetic data."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import polars as pl
from scipy import special

from benchmarks.simulations import Rate
from notemart.core.cache import Arrays
from notemart.statistics.intervals import sample_intervals, sample_metrics
from notemart.statistics.limits import proportion_intervals

Draw = Callable[[np.random.Generator, int], Arrays]  # a sample of so many patients

RESAMPLES = 100  # the fewest that a study may ask for
POPULATION_FOR_EACH_DATA_SET = 200  # the patients on whom the true figures are measured
CORRELATION = 0.7  # of the noise in one patient's cases
FEW_EVENTS = "AUROC 0.95, 12 events in 200"


def noise(random: np.random.Generator, patients: int, cases: int) -> np.ndarray:
    shared = random.normal(size=patients).repeat(cases)
    return CORRELATION**0.5 * shared + (1 - CORRELATION) ** 0.5 * random.normal(size=patients * cases)


def binary(
    random: np.random.Generator, patients: int, rate: float, auroc: float, cases: int = 1, is_rule: bool = False
) -> Arrays:
    event = (random.random(patients) < rate).repeat(cases)
    gap = 2**0.5 * special.ndtri(auroc)
    evidence = gap * (event - 0.5) + noise(random, patients, cases)
    log_odds = gap * evidence + special.logit(rate)
    flagged = log_odds > special.logit(rate) / 2
    return {
        "classes": np.array(["1"]),
        "patient": np.arange(patients).repeat(cases),
        "label": np.where(event, "1", "0"),
        "predicted": np.where(flagged, "1", "0"),
        "scores": np.array([flagged if is_rule else special.expit(log_odds)], float),
    }


def three_classes(random: np.random.Generator, patients: int, cases: int) -> Arrays:
    classes, rates = np.array(["a", "b", "c"]), np.array([0.7, 0.2, 0.1])
    label = random.choice(classes, patients, p=rates).repeat(cases)
    evidence = np.array([2 * (label == name) + noise(random, patients, cases) for name in classes])
    scores = special.softmax(2 * evidence + np.log(rates)[:, None], axis=0)
    patient = np.arange(patients).repeat(cases)
    predicted = classes[scores.argmax(axis=0)]
    return {"classes": classes, "patient": patient, "label": label, "predicted": predicted, "scores": scores}


def continuous(random: np.random.Generator, patients: int, cases: int = 1, is_skewed: bool = False) -> Arrays:
    score = noise(random, patients, cases)
    label = score + noise(random, patients, cases)
    if is_skewed:
        score, label = np.exp(score / 2), np.exp(label / 2)
    return {
        "classes": np.array([], str),
        "patient": np.arange(patients).repeat(cases),
        "label": label,
        "predicted": np.full(len(label), ""),
        "scores": score[None],
    }


DESIGNS: dict[str, tuple[Draw, int]] = {
    FEW_EVENTS: (partial(binary, rate=0.06, auroc=0.95), 200),
    "AUROC 0.75, 12 events in 200": (partial(binary, rate=0.06, auroc=0.75), 200),
    "AUROC 0.75, 120 events in 300": (partial(binary, rate=0.4, auroc=0.75), 300),
    "AUROC 0.95, 120 events in 300": (partial(binary, rate=0.4, auroc=0.95), 300),
    "AUROC 0.998, often perfect, 20 events in 60": (partial(binary, rate=1 / 3, auroc=0.998), 60),
    "a rule, 15 events in 150": (partial(binary, rate=0.1, auroc=0.98, is_rule=True), 150),
    "AUROC 0.95, 12 of 100 patients, 2 cases each": (partial(binary, rate=0.12, auroc=0.95, cases=2), 100),
    "AUROC 0.75, 20 of 60 patients, 4 cases each": (partial(binary, rate=1 / 3, auroc=0.75, cases=4), 60),
    "three classes, 120 patients, 2 cases each": (partial(three_classes, cases=2), 120),
    "normal errors, 200 patients": (continuous, 200),
    "normal errors, 30 patients, 4 cases each": (partial(continuous, cases=4), 30),
    "log-normal values, 200 patients": (partial(continuous, is_skewed=True), 200),
}
# Each has its patients, the values of a patient, and the mean share that is read right.
EXTRACTIONS = {
    "20 reports, one field, 90% right": (20, 1, 0.9),
    "30 patients, 4 reports each, 80% right": (30, 4, 0.8),
    "50 reports, 18 fields, 98% right": (50, 18, 0.98),
}


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    """Each metric is given in the design where it covers least."""
    random = np.random.default_rng(seed)
    by_metric = defaultdict(list)
    for design, (draw, patients) in DESIGNS.items():
        for (_, metric), (truth, low, high) in intervals_of(draw, patients, data_sets, random).items():
            by_metric[metric].append(coverage(f"{metric} interval", design, truth, low, high))
    for rates in by_metric.values():
        least = min(rates, key=lambda rate: rate.share)
        yield least._replace(design=f"{least.design} (its worst design)")
    yield next(rate for rate in by_metric["auroc"] if rate.design == FEW_EVENTS)
    for design, (patients, values, right) in EXTRACTIONS.items():
        low, high = extraction_intervals(patients, values, right, data_sets, random)
        yield coverage("extraction recall or precision interval", design, right, low, high)


def intervals_of(
    draw: Draw, patients: int, data_sets: int, random: np.random.Generator
) -> dict[tuple[str, str], tuple[float, np.ndarray, np.ndarray]]:
    """For each class and metric, its true value and the limits that each data set gave."""
    population = draw(random, POPULATION_FOR_EACH_DATA_SET * data_sets)
    truths = dict(sample_metrics(population, np.ones((len(population["label"]), 1))))
    samples = (draw(random, patients) for _ in range(data_sets))
    found = [sample_intervals(sample, np.ones(len(sample["label"])), RESAMPLES, 0) for sample in samples]
    lows, highs = (np.array([intervals[end] for intervals in found]).T for end in ("ci_low", "ci_high"))
    return {name: (truths[name].item(), low, high) for name, low, high in zip(truths, lows, highs, strict=True)}


def extraction_intervals(
    patients: int, values: int, right: float, data_sets: int, random: np.random.Generator
) -> np.ndarray:
    """Errors gather in some patients, whose reports are harder to read."""
    chance = random.beta(2 * right, 2 * (1 - right), data_sets * patients)
    trials = random.binomial(values, 0.8, len(chance))
    counts = {"data_set": np.arange(data_sets).repeat(patients), "trials": trials}
    found = proportion_intervals(pl.DataFrame(counts | {"hits": random.binomial(trials, chance)}), ["data_set"])
    return found.select("ci_low", "ci_high").to_numpy().T


def coverage(figure: str, design: str, truth: float, low: np.ndarray, high: np.ndarray) -> Rate:
    """Of the data sets in which the figure is defined."""
    return Rate(figure, design, "coverage", int(np.sum((low <= truth) & (truth <= high))), int(np.isfinite(low).sum()))
