"""How often score_drift gives an alarm, which is any verdict but "stable", on synthetic scores."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.simulations import Rate
from benchmarks.simulations.intervals import noise
from notemart.statistics.drift import drift, score_bins


class Design(NamedTuple):
    batch: int  # patients
    training: int = 1000
    cases: int = 1  # of each patient
    shift: float = 0.0  # in standard deviations
    spread: float = 1.0
    rule_from: float | None = None  # a rule flags the scores above this


NO_DRIFT = {
    "a batch of 30": Design(30),
    "a batch of 50": Design(50),
    "a batch of 15 patients, 4 cases each": Design(15, training=250, cases=4),
    "a batch of 500, 60 in training": Design(500, training=60),
    "a rule that flags 5%, a batch of 30": Design(30, rule_from=1.645),
    "a rule that flags 30%, 25 patients, 2 cases each": Design(25, cases=2, rule_from=0.524),
    "a trivial shift of 0.1 SD, a batch of 3,000": Design(3000, training=3000, shift=0.1),
}
DRIFT = {
    "a shift of 1 SD, a batch of 30": Design(30, shift=1),
    "a shift of 0.5 SD, a batch of 50": Design(50, shift=0.5),
    "a shift of 0.5 SD, a batch of 200": Design(200, shift=0.5),
    "twice the spread, a batch of 50": Design(50, spread=2),
    "a rule goes from 10% to 30%, a batch of 50": Design(50, shift=0.757, rule_from=1.282),
}


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    random = np.random.default_rng(seed)
    for name, design in (NO_DRIFT | DRIFT).items():
        alarms = sum(verdict(design, random) != "stable" for _ in range(data_sets))
        yield Rate("drift", name, "power" if name in DRIFT else "false positives", alarms, data_sets)


def samples(design: Design, random: np.random.Generator) -> list[np.ndarray]:
    """The scores at freezing, and those of the batch."""
    then = noise(random, design.training, design.cases)
    now = design.shift + design.spread * noise(random, design.batch, design.cases)
    return [scores if design.rule_from is None else 1.0 * (scores > design.rule_from) for scores in (then, now)]


def verdict(design: Design, random: np.random.Generator) -> str:
    then, now = samples(design, random)
    bins = score_bins(then, np.arange(len(then)) // design.cases)
    return drift(now, np.arange(len(now)) // design.cases, bins, len(then), seed=0).verdict
