"""The figure by which a grid search ranks its candidates."""

import numpy as np

from notemart.core.runtime import heavy_import
from notemart.prediction.calibration import Calibration
from notemart.prediction.settings import Model
from notemart.prediction.trial import Trial

LEAST_PROBABILITY = 1e-12
LEAST_LOG_LIKELIHOOD = 2.0


def merit(scores: np.ndarray, model: Model, trial: Trial) -> float:
    """The model's `tune_by` in the inner folds. Higher is better, so log loss and squared error are negated."""
    if not trial.outcome.class_count:
        return -float(np.nanmean((scores[:, 0] - trial.labels) ** 2))
    are_margins = model.learner.learner.gives_margins
    if model.tune_by == "log_loss":
        return -_log_loss(scores, trial.labels, are_margins)
    if trial.outcome.class_count == 2:
        events = (trial.labels == 1)[:, None]
        decisions = scores > (0 if are_margins else 0.5)
    else:
        classes = np.arange(scores.shape[1])
        events = trial.labels[:, None] == classes
        decisions = scores.argmax(axis=1)[:, None] == classes
    metrics = heavy_import("sklearn.metrics")
    measure, judged = {
        "auroc": (metrics.roc_auc_score, scores),
        "auprc": (metrics.average_precision_score, scores),
        "f1": (metrics.f1_score, decisions),
    }[model.tune_by]
    figures = []
    for held_out in trial.inner_splits():
        for column in range(scores.shape[1]):
            if 0 < events[held_out, column].sum() < held_out.sum():
                figures.append(measure(events[held_out, column], judged[held_out, column]))
    return float(np.mean(figures)) if figures else 0.0


def least_gain(model: Model, trial: Trial, merit_so_far: float) -> float:
    """The gain in merit below which a search that tunes itself stays put. With few events it would follow noise."""
    if not model.learner.learner.tunes_itself:
        return 0.0
    if not trial.outcome.class_count:
        return 2 * abs(merit_so_far) * LEAST_LOG_LIKELIHOOD / len(trial.train)
    return LEAST_LOG_LIKELIHOOD / len(trial.train) if model.tune_by == "log_loss" else 0.0


def _log_loss(scores: np.ndarray, labels: np.ndarray, are_margins: bool) -> float:
    if are_margins:
        scores = Calibration.of(scores, labels, are_margins).combine([scores])
    probabilities = np.hstack([1 - scores, scores]) if scores.shape[1] == 1 else scores
    of_own_class = probabilities[np.arange(len(labels)), labels.astype(int)]
    return -float(np.log(of_own_class.clip(min=LEAST_PROBABILITY)).mean())
