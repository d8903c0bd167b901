"""How often labelled cases are found to be unlike their population, on synthetic cases."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse, special

from benchmarks.simulations import Rate
from notemart.statistics.selection import Kind, plain_differences

GROUPS = 20  # codes and sites that say nothing of the task


class Design(NamedTuple):
    chosen: Literal["cases", "patients", "strata", "case-control", "flagged"]
    labelled: int = 300
    population: int = 4000
    prevalence: float = 0.05
    cases: int = 1  # of each patient, which are all alike
    rule: tuple[float, float] | None = (0.9, 0.98)  # its sensitivity and specificity
    separation: float | None = None  # of a model's scores, in standard deviations


RANDOM = {
    "a random 300 of 4,000": Design("cases", separation=2),
    "a random 30 of 1,000, a rule that flags 1%": Design("cases", 30, 1000, 0.005, rule=(0.9, 0.995), separation=2),
    "a random 900 of 1,000": Design("cases", 900, 1000, separation=2),
    "40 random patients of 200, 5 cases each": Design("patients", 200, 1000, 0.2, cases=5, separation=2),
    "a random 200 cases of 200 patients with 5 each": Design("cases", 200, 1000, 0.2, cases=5, separation=2),
    "40 flagged and 40 others of 1,000, weighted": Design("strata", 80, 1000, separation=2),
}
PICKED = {
    "150 cases and 150 controls, a good rule": Design("case-control"),
    "the same, a rule with sensitivity 0.5 and specificity 0.9": Design("case-control", rule=(0.5, 0.9)),
    "the same, only a model with AUROC 0.8": Design("case-control", rule=None, separation=1.19),
    "only 30 flagged charts": Design("flagged", 30, 1000, rule=(0.5, 0.9)),
}


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    random = np.random.default_rng(seed)
    for name, design in (RANDOM | PICKED).items():
        alarms = sum(is_found_unlike(design, random) for _ in range(data_sets))
        yield Rate("unlike labels", name, "power" if name in PICKED else "false positives", alarms, data_sets)


def is_found_unlike(design: Design, random: np.random.Generator) -> bool:
    count = design.population // design.cases
    patients = np.arange(design.population) // design.cases
    truth = random.permutation(count) < design.prevalence * count
    sensitivity, specificity = design.rule or (0, 1)
    flagged = random.random(count) < np.where(truth, sensitivity, 1 - specificity)
    is_labelled = np.zeros(design.population, bool)
    is_labelled[_chosen(design, truth[patients], flagged[patients], random)] = True

    traits: list[tuple[Kind, np.ndarray]] = [("flag", flagged)]
    traits += [("group", random.random(count) < share) for share in np.geomspace(0.01, 0.5, GROUPS)]
    if design.separation:
        # The probabilities that a model would learn from the labelled cases.
        signal = random.normal(design.separation * truth) - design.separation / 2
        intercept = special.logit(truth[patients][is_labelled].mean())
        traits.append(("score", special.expit(intercept + design.separation * signal)))
    kinds, columns = zip(*traits, strict=True)
    matrix = sparse.csr_array(np.column_stack(columns).astype(float))[patients]
    weights = is_labelled.astype(float)
    if design.chosen == "strata":
        for stratum in (flagged, ~flagged):
            weights[stratum] /= weights[stratum].mean()
    return bool(plain_differences(matrix, kinds, weights, patients))


def _chosen(design: Design, truth: np.ndarray, flagged: np.ndarray, random: np.random.Generator) -> np.ndarray:
    match design.chosen:
        case "cases":
            return random.permutation(design.population)[: design.labelled]
        case "patients":
            return np.arange(design.labelled)  # the patients are in a random order
        case "strata" | "case-control":
            split = flagged if design.chosen == "strata" else truth
            return np.concatenate([np.flatnonzero(side)[: design.labelled // 2] for side in (split, ~split)])
        case "flagged":
            return np.flatnonzero(flagged)[: design.labelled]
