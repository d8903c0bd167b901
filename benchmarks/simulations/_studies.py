"""Small synthetic studies in which real models are fitted fold by fold, as the tables that the package's marts read.

A model is a centroid classifier on its own block of features, so two blocks of one strength are equally good.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy import special

from benchmarks.simulations._warehouse import Warehouse, blank
from notemart.steps.build import Build
from notemart.study.schema import Study

FOLDS = 5
FEATURES = 10
ALIKE = 0.7  # the correlation between the features of one patient's cases


@dataclass(frozen=True)
class Design:
    name: str
    strengths: tuple[float, ...]  # how far apart each model's features put the classes, in standard deviations
    patients: int = 100
    event_patients: int = 30
    cases_each: int = 1
    repeats: int = 1
    tasks: int = 1  # they share their patients and folds, and most of their labels
    scales_differ: bool = False  # whether each fold's scores are shifted and stretched
    is_fitted: bool = True  # or else each model is a fixed rule on one feature

    @property
    def models(self) -> list[str]:
        return list("abcdefghijklmnop"[: len(self.strengths)])


@dataclass(frozen=True)
class Studies:
    """Data sets of one design. Each has its number as its tasks' purpose, which keeps its mean over tasks its own."""

    design: Design
    scores: pl.DataFrame  # with the labels
    true_auroc: np.ndarray  # for each model, the mean over all fits of what it would reach on new patients


def draw(design: Design, data_sets: int, random: np.random.Generator) -> Studies:
    patient = np.arange(design.patients).repeat(design.cases_each)
    event_of_patient = np.arange(design.patients) < design.event_patients
    # Dealing the patients out, events first, gives each fold its share of them.
    folds = [
        _shuffled_within(event_of_patient, data_sets, random)[:, patient] % FOLDS + 1 for _ in range(design.repeats)
    ]
    frames, aurocs = [], np.zeros(len(design.models))
    for position, (model, strength) in enumerate(zip(design.models, design.strengths, strict=True)):
        shared_noise = _noise(design, data_sets, random)
        shift = np.full(FEATURES, strength / np.sqrt(FEATURES))
        for task in range(design.tasks):
            event = np.roll(event_of_patient, task * FOLDS)[patient]
            features = (shared_noise + _noise(design, data_sets, random)) / np.sqrt(2) + event[:, None] * shift
            for repeat, fold in enumerate(folds, 1):
                score, flagged, weights = _cross_validated(design, features, event, fold, random)
                aurocs[position] += special.ndtr(weights @ shift / np.sqrt(2)).mean()
                rows = pl.DataFrame(
                    {
                        "data_set": np.arange(data_sets).repeat(len(patient)),
                        "case_id": np.tile(np.arange(len(patient)), data_sets),
                        "patient_id": np.tile(patient, data_sets),
                        "label": np.tile(event, data_sets).astype(int),
                        "predicted": flagged.ravel().astype(int),
                        "fold": fold.ravel(),
                        "score": score.ravel(),
                    }
                )
                frames.append(rows.with_columns(model=pl.lit(model), task=task, repeat=repeat))
    scores = pl.concat(frames).with_columns(
        pl.col("case_id", "patient_id", "label", "predicted").cast(pl.String),
        task=pl.format("{} {} {}", pl.lit(design.name), "data_set", "task"),
        purpose=pl.format("{} {}", pl.lit(design.name), "data_set"),
        learns=design.is_fitted,
    )
    return Studies(design, scores, aurocs / (design.tasks * design.repeats))


def warehouse_of(scores: pl.DataFrame, primary_comparison: Sequence[str] = ()) -> Warehouse:
    """`scores` is shaped like that of `Studies`."""
    study = Study.model_validate({"name": "synthetic", "evaluation": {"primary_comparison": list(primary_comparison)}})
    settings = pl.DataFrame(Build(study, Path(), Path()).to_row())
    constants = {"class": "1", "score_kind": "margin", "threshold": None, "chosen": None}
    texts = dict.fromkeys(("task", "model", "class", "slice", "metric"), pl.String)
    predict_at = pl.col("predict_at") if "predict_at" in scores else pl.lit(0.0)
    no_metrics = pl.DataFrame(schema=texts | {"ci_low": pl.Float64, "ci_high": pl.Float64})
    return Warehouse(
        model_metrics=no_metrics,  # its bootstrap is slow, and has its own simulation
        study=settings,
        checked_study=settings,
        study_tasks=scores.select("task", "purpose", kind=pl.lit("binary"), predict_at=predict_at).unique(),
        study_models=scores.select("task", "model", "learns").unique(),
        task_labels=_task_labels(scores),
        task_designs=scores.select(
            "task", design=pl.lit("none"), slice="slice" if "slice" in scores else pl.lit("all")
        ).unique(),
        pooled_sites=blank("pooled_sites"),
        case_slices=scores.select("case_id", slice=pl.lit("all")).unique(),
        scores=scores.select(
            *("task", "model", "repeat", "fold", "case_id", "score", "predicted"),
            **{column: pl.lit(value) for column, value in constants.items()},
        ),
    )


def _task_labels(scores: pl.DataFrame) -> pl.DataFrame:
    """`scores` may have the columns of a design. Where it lacks them, each case stands for itself."""
    no_design = {"weight": pl.lit(1.0), "stratum": pl.lit(None, pl.String), "prior": pl.lit(None, pl.Float64)}
    design = {name: name if name in scores else default for name, default in no_design.items()}
    labels = scores.select("task", "case_id", "patient_id", "label", corrected_label="label", **design)
    return labels.unique().with_columns(read_weight="weight")


def _shuffled_within(is_event: np.ndarray, data_sets: int, random: np.random.Generator) -> np.ndarray:
    """Each patient's place in a random order that has the events first."""
    return (random.random((data_sets, len(is_event))) - is_event).argsort().argsort()


def _noise(design: Design, data_sets: int, random: np.random.Generator) -> np.ndarray:
    of_patients = random.standard_normal((data_sets, design.patients, FEATURES)).repeat(design.cases_each, axis=1)
    return np.sqrt(ALIKE) * of_patients + np.sqrt(1 - ALIKE) * random.standard_normal(of_patients.shape)


def _cross_validated(
    design: Design, features: np.ndarray, event: np.ndarray, fold: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each case's out-of-fold score and decision, and each fit's weights."""
    if not design.is_fitted:
        flagged = features[..., 0] > 1.5
        return flagged.astype(float), flagged, np.eye(FEATURES)[:1]
    score, flagged, fits = np.zeros(fold.shape), np.zeros(fold.shape, bool), []
    for number in range(1, FOLDS + 1):
        held_out = fold == number
        positive, negative = (_centroids(features, ~held_out & members) for members in (event, ~event))
        weights = (positive - negative) / np.linalg.norm(positive - negative, axis=1, keepdims=True)
        margins = (
            np.einsum("dcf,df->dc", features, weights) - ((positive + negative) / 2 * weights).sum(axis=1)[:, None]
        )
        flagged[held_out] = margins[held_out] > 0
        if design.scales_differ:
            stretch, shift = random.normal(size=(2, len(fold), 1))
            margins = (margins + 1.5 * shift) * np.exp(stretch)
        score[held_out] = margins[held_out]
        fits.append(weights)
    return score, flagged, np.concatenate(fits)


def _centroids(features: np.ndarray, members: np.ndarray) -> np.ndarray:
    return np.einsum("dcf,dc->df", features, members / members.sum(axis=1, keepdims=True))
