"""Thresholds with a target: how often new patients get the PPV, sensitivity or specificity that was asked for.

A run has a threshold for each of five folds, and a final one. It keeps to its target if it meets it or is refused.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special

from benchmarks.simulations import Rate
from notemart.prediction.settings import Threshold
from notemart.prediction.thresholds import tuned_threshold

FOLDS = 5


class Design(NamedTuple):
    name: str
    aim: dict[str, float]
    patients: int
    prevalence: float
    separation: float  # between the classes' scores, in standard deviations
    cases_each: int = 1
    mislabelled: float = 0  # the share of true events that are labelled 0, which caps the PPV

    def draw(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Scores, labels and patients. A patient's cases share a label, and 80% of their scores' variance."""
        patients = np.arange(self.patients).repeat(self.cases_each)
        is_event = random.random(self.patients) < self.prevalence
        labels = is_event & (random.random(self.patients) >= self.mislabelled)
        shared = self.separation * is_event + random.normal(0, 0.8**0.5, self.patients)
        return shared[patients] + random.normal(0, 0.2**0.5, len(patients)), labels[patients] * 1.0, patients

    def truth(self, threshold: float) -> dict[str, float]:
        """What a threshold gives on new patients."""
        found = self.prevalence * special.ndtr(self.separation - threshold)
        flagged = found + (1 - self.prevalence) * special.ndtr(-threshold)
        labelled = 1 - self.mislabelled
        return figures(labelled * found, flagged, labelled * self.prevalence, 1)


DESIGNS = [
    Design("1,000 cases, 20% events, AUROC 0.98", {"ppv": 0.9}, 1000, 0.2, 3),
    Design("2,000 cases, 4% events, AUROC 0.998", {"ppv": 0.9}, 2000, 0.04, 4),
    Design("500 patients with 4 cases, 20% events, AUROC 0.98", {"ppv": 0.9}, 500, 0.2, 3, cases_each=4),
    Design("1,000 cases, whose PPV cannot pass 0.88", {"ppv": 0.9}, 1000, 0.3, 4, mislabelled=0.12),
    Design("1,000 cases, 6% events, AUROC 0.92", {"sensitivity": 0.9}, 1000, 0.06, 2),
    Design("400 patients with 4 cases, 20% events, AUROC 0.92", {"sensitivity": 0.9}, 400, 0.2, 2, cases_each=4),
    Design("400 patients with 2 cases, 20% events, AUROC 0.92", {"specificity": 0.9}, 400, 0.2, 2, cases_each=2),
]


def figures(true_positives: float, flagged: float, events: float, cases: float) -> dict[str, float]:
    return {
        "ppv": true_positives / flagged if flagged else np.nan,
        "sensitivity": true_positives / events,
        "specificity": 1 - (flagged - true_positives) / (cases - events),
    }


def one_run(design: Design, random: np.random.Generator) -> tuple[dict[str, float], dict[str, float]] | None:
    """The final threshold's true figures, and the cross-validated ones. None if the target is out of reach."""
    scores, labels, patients = design.draw(random)
    aim, folds = Threshold(**design.aim), patients % FOLDS
    thresholds = []
    for held_out in range(FOLDS + 1):  # the last holds out nothing
        train = folds != held_out
        cutoff = tuned_threshold(aim, scores[train], labels[train], patients[train])
        if cutoff.reachable is not None:
            return None
        thresholds.append(cutoff.at)
    flagged = scores >= np.array(thresholds)[folds]
    return design.truth(thresholds[-1]), figures(labels[flagged].sum(), flagged.sum(), labels.sum(), len(labels))


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    for number, design in enumerate(DESIGNS):
        random = np.random.default_rng([seed, number])
        ((metric, target),) = design.aim.items()
        runs = [run for _ in range(data_sets) if (run := one_run(design, random))]
        title = f"`threshold: {{{metric}: {target}}}`"
        for position, where in enumerate(["on new patients", "cross-validated"]):
            short = sum(run[position][metric] < target for run in runs)
            yield Rate(f"{title}, {where}", design.name, "target met", data_sets - short, data_sets)
        yield Rate(f"{title}, not refused", design.name, "power", len(runs), data_sets)
        if runs and not design.mislabelled:
            kept = "specificity" if metric == "sensitivity" else "sensitivity"
            in_hundredths = round(100 * sum(truth[kept] for truth, _ in runs))
            yield Rate(f"{title}, mean {kept} kept", design.name, "power", in_hundredths, 100 * len(runs))
