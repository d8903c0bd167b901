"""95% intervals from resampling patients, so that a patient's cases move together.

The resamples give each metric's variance, and `further_patients` how far one more patient could move it. `limits` turns
the two into an interval.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import polars as pl

from notemart.core.cache import Arrays, Cache, fingerprint
from notemart.core.progress import progress
from notemart.core.runtime import on_all_cores
from notemart.statistics.further_patients import FurtherPatient, further_patients
from notemart.statistics.limits import TAIL, Limits, loss_limits, share_limits
from notemart.statistics.weighted_metrics import case_weights, class_metrics, overall_metrics, regression_metrics

ALGORITHM_VERSION = 2
CELLS_AT_ONCE = 2_000_000
LOWEST_R2 = -1000  # a limit below this says only that the sample is too small to set one
WHOLE_TASK = ""  # stands for a null class, which a cached array of strings cannot hold
COLUMNS = {"class": pl.String, "metric": pl.String, "ci_low": pl.Float64, "ci_high": pl.Float64}


def metric_intervals(
    predictions: pl.DataFrame, by: Sequence[str], resamples: int, seed: int, cache: Cache
) -> pl.DataFrame:
    """An interval for each group, class and metric.

    `predictions` has the columns `by`, and `case_id`, `patient_id`, `class`, `label`, `predicted` and `score`.
    It may have a `weight`.
    """
    groups = predictions.sort(*by, "class", "case_id").partition_by(by)

    def group_intervals(rows: pl.DataFrame) -> pl.DataFrame:
        sample = _as_arrays(rows)
        weights = case_weights(rows.head(len(sample["label"])))
        unequal_weights = [weights] if np.ptp(weights) else []  # equal ones leave the key as it is without any
        key = fingerprint(ALGORITHM_VERSION, resamples, seed, sample, *unequal_weights)
        found = cache.arrays("intervals", key, lambda: sample_intervals(sample, weights, resamples, seed))
        intervals = pl.DataFrame(found).with_columns(pl.col("class").replace(WHOLE_TASK, None))
        return rows.select(by).head(1).join(intervals, how="cross")

    frames = [pl.DataFrame(schema={**predictions.select(by).schema, **COLUMNS})]
    with progress("Resampling", len(groups), "groups") as bar:
        for frame in on_all_cores(group_intervals, groups):
            frames.append(frame)
            bar.update()
    # A resample of a handful of cases can have labels that hardly vary, and so an R² without any bound.
    is_bounded = (pl.col("ci_low") > LOWEST_R2) & pl.col("ci_high").is_finite()
    return pl.concat(frames).fill_nan(None).with_columns(pl.when(is_bounded).then(pl.col("ci_low", "ci_high")))


def sample_intervals(sample: Arrays, weights: np.ndarray, resamples: int, seed: int) -> Arrays:
    """The arrays `class`, `metric`, `ci_low` and `ci_high` of one sample, in which each case has a weight."""
    further = further_patients(sample, weights)
    names, moved = metric_table(_with_patients(sample, further), _one_more_weights(weights, further))
    _, draws = metric_table(sample, _resampled_weights(sample["patient"], weights, resamples, seed))
    class_names, metrics = np.array(names).T
    if len(sample["classes"]):
        low, high = _limits(share_limits, moved, draws)
    else:
        low, high = _from_losses(np.stack(_limits(loss_limits, _to_losses(moved), _to_losses(draws)), axis=1)).T
    return {"class": class_names, "metric": metrics, "ci_low": np.minimum(low, high), "ci_high": np.maximum(low, high)}


def sample_metrics(sample: Arrays, weights: np.ndarray) -> Iterator[tuple[tuple[str, str], np.ndarray]]:
    """Each class and metric, with the metric's value under each column of weights."""
    classes, label, predicted = sample["classes"].tolist(), sample["label"], sample["predicted"]
    for name, score in zip(classes, sample["scores"], strict=False):
        for metric, values in class_metrics(weights, label == name, predicted == name, score).items():
            yield (name, metric), values
    if classes:
        task_metrics = overall_metrics(weights, label, predicted)
    else:
        task_metrics = regression_metrics(weights, label, sample["scores"][0])
    # A binary task lists every metric under its positive class.
    task_class = classes[0] if len(classes) == 1 else WHOLE_TASK
    for metric, values in task_metrics.items():
        yield (task_class, metric), values


def _as_arrays(rows: pl.DataFrame) -> Arrays:
    """`rows` is sorted by class and case. A continuous task has no classes, and one row of `scores`."""
    classes = rows["class"].drop_nulls().unique().sort()
    cases = rows.head(rows.height // max(1, len(classes)))
    return {
        "classes": np.array(classes.to_list(), str),
        "patient": cases["patient_id"].rank("dense").to_numpy() - 1,
        "label": np.array(cases["label"].to_list(), str if len(classes) else float),
        "predicted": np.array(cases["predicted"].to_list(), str),
        "scores": rows["score"].to_numpy().reshape(-1, cases.height),
    }


def metric_table(sample: Arrays, batches: Iterable[np.ndarray]) -> tuple[list[tuple[str, str]], np.ndarray]:
    """Each class and metric, and a row of its values under all the columns of weights."""
    with np.errstate(divide="ignore", invalid="ignore"):
        tables = [dict(sample_metrics(sample, weights)) for weights in batches]
    return list(tables[0]), np.hstack([list(table.values()) for table in tables])


def _with_patients(sample: Arrays, further: list[FurtherPatient]) -> Arrays:
    return {
        "classes": sample["classes"],
        "label": np.append(sample["label"], [patient.label for patient in further]),
        "predicted": np.append(sample["predicted"], [patient.predicted for patient in further]),
        "scores": np.column_stack([sample["scores"], *(patient.scores for patient in further)]),
    }


def _one_more_weights(weights: np.ndarray, further: list[FurtherPatient]) -> Iterator[np.ndarray]:
    """Batches whose first column is the sample as it is. Each of the others adds one further patient."""
    added = np.column_stack([np.zeros(len(further)), np.diag([patient.weight for patient in further])])
    batch_size = max(1, CELLS_AT_ONCE // len(weights))
    for start in range(0, added.shape[1], batch_size):
        batch = added[:, start : start + batch_size]
        yield np.vstack([np.tile(weights[:, None], batch.shape[1]), batch])


def _resampled_weights(
    patient_of_case: np.ndarray, weights: np.ndarray, resamples: int, seed: int
) -> Iterator[np.ndarray]:
    """Batches with a row for each case and a column for each resample: its weight, times its patient's draws."""
    random = np.random.default_rng(seed)
    patients = int(patient_of_case.max()) + 1
    batch_size = max(1, CELLS_AT_ONCE // len(patient_of_case))
    for start in range(0, resamples, batch_size):
        count = min(batch_size, resamples - start)
        drawn = random.integers(patients, size=(count, patients))
        # Numbering each pair of patient and resample lets one bincount tally the whole batch.
        drawn += patients * np.arange(count)[:, None]
        times_drawn = np.bincount(drawn.ravel(), minlength=count * patients).reshape(count, patients)
        batch = times_drawn.T.astype(float, order="C")[patient_of_case]
        batch *= weights[:, None]
        yield batch


def _limits(formula: Callable[..., Limits], moved: np.ndarray, draws: np.ndarray) -> Limits:
    """Each row is a metric. `moved` has its estimate, and then its value with each further patient."""
    estimate = moved[:, 0]
    fall, rise = estimate - np.fmin.reduce(moved, axis=1), np.fmax.reduce(moved, axis=1) - estimate
    # A resample in which a metric is undefined stands at the estimate.
    draws = np.where(np.isfinite(draws), draws, estimate[:, None])
    # Some metrics flatter small samples, as AUPRC does. The resamples show by how much.
    bias = draws.mean(axis=1) - estimate
    fall = np.minimum(fall + np.maximum(bias, 0), estimate)
    low, high = formula(estimate, draws.var(axis=1), fall, rise)
    # A metric that jumps, as a rule's sensitivity at a fixed specificity does, fits no smooth distribution.
    lowest_draw, highest_draw = np.quantile(draws, [TAIL, 1 - TAIL], axis=1)
    return np.minimum(low, lowest_draw), np.maximum(high, highest_draw)


def _to_losses(metrics: np.ndarray) -> np.ndarray:
    mae, rmse, r2 = metrics
    return np.stack([mae, rmse**2, 1 - r2])


def _from_losses(losses: np.ndarray) -> np.ndarray:
    absolute, squared, unexplained = losses
    return np.stack([absolute, np.sqrt(squared), 1 - unexplained])
