"""Whether a frozen model's scores have moved from those at freezing, by more than chance and by enough to matter."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

BINS = 10
DRAWS = 999
SIGNIFICANCE = 0.025  # leaves room under 5% for the error in a small batch's design effect
SHIFTING, SHIFTED = 0.1, 0.25  # the customary limits of the stability index


class Drift(NamedTuple):
    stability_index: float
    p_value: float
    verdict: str


def score_bins(scores: np.ndarray, patient: np.ndarray, weights: np.ndarray | None = None) -> list[dict[str, Any]]:
    """Tenths of the scores, against which later ones show drift. Edges are rounded off any one score."""
    levels = np.arange(1, BINS) / BINS
    if weights is not None and np.ptp(weights):
        tenths = np.quantile(scores, levels, weights=weights, method="inverted_cdf")
    else:
        tenths, weights = np.quantile(scores, levels), np.ones(len(scores))
    # Where nearly all have the highest score, as under a rule, the rest need a bin of their own.
    if tenths[0] == scores.max():
        tenths = np.array([(scores.min() + scores.max()) / 2])
    edges = np.unique([float(f"{edge:.3g}") for edge in tenths])
    bin_of_case = np.searchsorted(edges, scores)
    shares = np.bincount(bin_of_case, weights, minlength=len(edges) + 1) / weights.sum()
    effective_cases = weights.sum() ** 2 / (weights @ weights)  # Kish's
    size = round(effective_cases / _design_effect(bin_of_case, patient))
    bounds = zip([None, *edges.tolist()], [*edges.tolist(), None], shares.tolist(), strict=True)
    return [{"above": low, "up_to": high, "share": share, "effective_size": size} for low, high, share in bounds]


def drift(
    scores: np.ndarray, patient: np.ndarray, bins: Sequence[dict[str, Any]], training_cases: int, seed: int
) -> Drift:
    """`patient` numbers the patient of each score from 0, and `bins` are those of `score_bins`."""
    bin_of_case = np.searchsorted([row["up_to"] for row in bins[:-1]], scores)
    now = np.bincount(bin_of_case, minlength=len(bins)) / len(scores)
    then = np.array([row["share"] for row in bins])
    design_effect = _design_effect(bin_of_case, patient)
    size_now = max(1, round(len(scores) / design_effect))
    # Earlier releases stored no size. Their patients are taken to have come back as these do.
    size_then = max(1, bins[0].get("effective_size") or round(training_cases / design_effect))

    is_used = now + then > 0
    now, then = now[is_used], then[is_used]
    pooled = (now * size_now + then * size_then) / (size_now + size_then)
    # Without drift, the two would be samples of these sizes from one population.
    random = np.random.default_rng(seed)
    now_by_chance = random.multinomial(size_now, pooled, DRAWS) / size_now
    then_by_chance = random.multinomial(size_then, pooled, DRAWS) / size_then

    as_far = _distance(now_by_chance, then_by_chance, pooled) >= _distance(now, then, pooled) - 1e-12
    p_value = (1 + as_far.sum()) / (1 + DRAWS)
    chance_index = _stability_index(now_by_chance, then_by_chance, min(size_now, size_then)).mean()
    index = max(0.0, float(_stability_index(now, then, min(size_now, size_then)) - chance_index))
    if p_value >= SIGNIFICANCE or index < SHIFTING:
        return Drift(index, p_value, "stable")
    return Drift(index, p_value, "shifting" if index < SHIFTED else "shifted")


def drift_by_period(
    scores: pl.DataFrame, bins: Sequence[dict[str, Any]], training_cases: int, seed: int
) -> list[dict[str, Any]]:
    """A row for each `class` and `period` of one model's scores, which also have `patient_id` and `score`."""
    rows = []
    for (class_name, period), batch in scores.sort("patient_id", "score").group_by("class", "period"):
        if of_class := [row for row in bins if row["class"] == class_name]:
            patient = batch["patient_id"].rank("dense").to_numpy() - 1
            found = drift(batch["score"].to_numpy(), patient, of_class, training_cases, seed)
            rows.append({"class": class_name, "period": period} | found._asdict())
    return rows


def _design_effect(bin_of_case: np.ndarray, patient: np.ndarray) -> float:
    """How many cases tell as much as one independent case, given how alike a patient's cases score."""
    cases = np.bincount(patient)
    if_identical = float(cases @ cases / cases.sum())
    centred = bin_of_case - bin_of_case.mean()
    if len(cases) == 1 or not centred.any():
        return if_identical
    sums = np.bincount(patient, centred)
    # The mean takes up the largest patient's part of the variance.
    measured = sums @ sums / (centred @ centred) / (1 - cases.max() / cases.sum())
    return float(np.clip(measured, 1, if_identical))


def _distance(now: np.ndarray, then: np.ndarray, pooled: np.ndarray) -> np.ndarray:
    """Anderson and Darling's statistic. It uses the order of the bins, so it sees a shift before the index does."""
    gaps = np.cumsum(now - then, axis=-1)[..., :-1]
    below = np.cumsum(pooled)[:-1]
    return gaps**2 @ ((pooled[:-1] + pooled[1:]) / (below * (1 - below)))


def _stability_index(now: np.ndarray, then: np.ndarray, size: int) -> np.ndarray:
    """Half a case is added to each bin inside the logarithm, which an empty bin would leave undefined."""
    return np.sum((now - then) * np.log((now + 0.5 / size) / (then + 0.5 / size)), axis=-1)
