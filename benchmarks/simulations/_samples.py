"""Synthetic populations in strata, and samples of them in which one chart can stand for dozens of cases."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from notemart.prediction.settings import Threshold
from notemart.prediction.thresholds import Cutoff, tuned_threshold
from notemart.statistics.sampling import Sampling

FOLDS = 5
ALIKE = 0.8  # the share of a score's variance that a patient's cases have in common


@dataclass(frozen=True)
class Scores:
    """A model's mean score in each stratum, for the cases without the event and for those with it."""

    of_others: tuple[float, ...]
    of_events: tuple[float, ...]

    def draw(self, cases: pl.DataFrame, random: np.random.Generator) -> np.ndarray:
        label, stratum, patient = cases.select("label", "stratum", "patient_id").to_numpy().T
        shared, own = random.standard_normal((2, cases.height))
        noise = np.sqrt(ALIKE) * shared[patient] + np.sqrt(1 - ALIKE) * own
        return np.array([self.of_others, self.of_events])[label, stratum] + noise


@dataclass(frozen=True)
class Population:
    """The defaults are a rule's flagged cases and three tiers of the rest, of which 200 charts are read."""

    event_rates: tuple[float, ...] = (0.85, 0.1, 0.01, 0.002)
    sizes: tuple[int, ...] = (186, 176, 526, 2816)
    charts: tuple[int, ...] = (70, 50, 30, 50)
    priors: tuple[float, ...] = (0.5, 0.5, 0.25, 0.1)
    cases_each: int = 1

    def draw(self, random: np.random.Generator, times: int = 1) -> pl.DataFrame:
        """Every case, with a `weight` if it was read. A patient's cases share their stratum and label."""
        sizes, charts = np.array(self.sizes) * times, np.array(self.charts)
        stratum = np.arange(len(sizes)).repeat(sizes)
        patient = np.arange(len(stratum)) // self.cases_each
        is_read = np.concatenate([np.arange(size) < count for size, count in zip(sizes, charts, strict=True)])
        columns = {
            "case_id": np.arange(len(stratum)),
            "patient_id": patient,
            "stratum": stratum,
            "prior": np.array(self.priors)[stratum],
            "label": (random.random(len(stratum))[patient] < np.array(self.event_rates)[stratum]).astype(int),
            "weight": np.where(is_read, (sizes / charts)[stratum], np.nan),
        }
        return pl.DataFrame(columns, nan_to_null=True)


def dealt_folds(charts: pl.DataFrame, random: np.random.Generator) -> np.ndarray:
    """Each chart's fold, from 1. As in a build, patients are dealt out by stratum and label."""
    patient, stratum, label = charts.select("patient_id", "stratum", "label").to_numpy().T
    _, first, position = np.unique(patient, return_index=True, return_inverse=True)
    return np.lexsort((random.random(len(first)), label[first], stratum[first])).argsort()[position] % FOLDS + 1


def fold_cutoffs(aim: Threshold, cases: pl.DataFrame, scores: np.ndarray, folds: np.ndarray) -> list[Cutoff]:
    """The final cutoff, and then that of each fold. `scores` are those of all cases, and `folds` of the charts."""
    labels, patients = cases["label"].to_numpy() * 1.0, cases["patient_id"].to_numpy()
    sampling = Sampling.of(cases)
    unread = {stratum: scores[rows] for stratum, rows in sampling.unread_rows().items()}
    trained_on = (np.flatnonzero(sampling.weights)[folds != held_out] for held_out in range(FOLDS + 1))
    return [
        tuned_threshold(aim, scores[rows], labels[rows], patients[rows], -np.inf, sampling[rows], unread)
        for rows in trained_on
    ]
