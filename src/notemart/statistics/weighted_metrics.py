"""The metrics of the SQL macros, for many sets of case weights at once.

Weights have a row for each case and a column for each resample. An undefined metric is NaN.
"""

import numpy as np
import polars as pl
from scipy import sparse

Metrics = dict[str, np.ndarray]


def case_weights(cases: pl.DataFrame) -> np.ndarray:
    """The column `weight`, scaled so that the lightest case has 1. Without that column, all have."""
    weights = cases["weight"].to_numpy() if "weight" in cases else np.ones(cases.height)
    return weights / weights.min()


def class_metrics(weights: np.ndarray, event: np.ndarray, flagged: np.ndarray, score: np.ndarray) -> Metrics:
    cells = np.stack([event & flagged, ~event & flagged, event & ~flagged, ~event & ~flagged, (score - event) ** 2])
    tp, fp, fn, tn, squared_error = cells @ weights
    total = tp + fp + fn + tn
    return {
        "ppv": tp / (tp + fp),
        "npv": tn / (tn + fn),
        "sensitivity": tp / (tp + fn),
        "specificity": tn / (tn + fp),
        "f1": 2 * tp / (2 * tp + fp + fn),
        "brier": squared_error / total,
        **_ranking_metrics(weights, event, score),
    }


def overall_metrics(weights: np.ndarray, label: np.ndarray, predicted: np.ndarray) -> Metrics:
    classes = np.union1d(label, predicted)[:, None]
    support, flagged = (label == classes) @ weights, (predicted == classes) @ weights
    right = ((label == classes) & (predicted == classes)) @ weights
    occurs = support + flagged > 0
    f1 = np.where(occurs, 2 * right / (support + flagged), 0)
    total = support.sum(axis=0)
    return {
        "accuracy": right.sum(axis=0) / total,
        "f1_macro": f1.sum(axis=0) / occurs.sum(axis=0),
        "f1_weighted": (f1 * support).sum(axis=0) / total,
    }


def regression_metrics(weights: np.ndarray, label: np.ndarray, score: np.ndarray) -> Metrics:
    centred = label - label.mean()
    sums = np.stack([np.abs(score - label), (score - label) ** 2, centred, centred**2]) @ weights
    absolute, squared, mean, square = sums / weights.sum(axis=0)
    variance = square - mean**2
    return {
        "mae": absolute,
        "rmse": np.sqrt(squared),
        "r2": np.where(variance > 1e-12 * square, 1 - squared / variance, np.nan),
    }


def _ranking_metrics(weights: np.ndarray, event: np.ndarray, score: np.ndarray) -> Metrics:
    # Only scores that an event has are steps of the curves, so the non-events between two of them share a bin.
    # From the highest score down, the odd bins are the steps, and the even bins lie between them.
    steps = np.unique(-score[event])
    bin_of_case = np.searchsorted(steps, -score, "left") + np.searchsorted(steps, -score, "right")
    bins, cases = 2 * len(steps) + 1, len(score)
    # One product sums the weights in each bin: first those of the non-events, then those of the events.
    membership = sparse.csr_matrix((np.ones(cases), (bin_of_case + bins * event, np.arange(cases))), (2 * bins, cases))
    sums = membership @ weights
    negatives_in_bin, positives_at_step = sums[:bins], sums[bins:][1::2]
    tp, fp = positives_at_step.cumsum(axis=0), negatives_in_bin.cumsum(axis=0)[1::2]
    events, non_events = positives_at_step.sum(axis=0), negatives_in_bin.sum(axis=0)
    outranked = non_events - fp + negatives_in_bin[1::2] / 2  # a tie counts half
    tp_at_95_specificity = np.where(fp * 20 <= non_events, tp, 0).max(axis=0, initial=0)
    return {
        "auroc": (positives_at_step * outranked).sum(axis=0) / (events * non_events),
        "auprc": (positives_at_step * tp / np.where(tp > 0, tp + fp, 1)).sum(axis=0) / events,
        "sensitivity_at_95_specificity": np.where(non_events > 0, tp_at_95_specificity / events, np.nan),
    }
