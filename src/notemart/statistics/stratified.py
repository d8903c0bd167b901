"""Estimates and 95% intervals from a stratified sample. A bootstrap would give a stratum without a case no width.

`charts` has `weight` and the columns that `Posterior` takes, and should likewise list the unread cases. For one model's
figures it has a row for each case and `class`, with `predicted` and `score`. An estimate leaves the unsure charts out,
its bounds let them all go one way or the other, and an interval covers both ways.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from notemart.core.cache import Arrays
from notemart.statistics.intervals import WHOLE_TASK, metric_table
from notemart.statistics.limits import TAIL
from notemart.statistics.posterior import EVENT, IS_READ, NON_EVENT, Posterior

FEWEST_DRAWS = 500  # with fewer, the tails are too rough
METRIC = {"class": pl.String, "metric": pl.String}
BOUNDS = ("value", "unsure_low", "unsure_high")
LIMITS = ("ci_low", "ci_high")


def stratified_estimates(charts: pl.DataFrame) -> pl.DataFrame:
    """`class`, `metric`, `value`, `unsure_low` and `unsure_high`, for the metrics of `sample_metrics`."""
    cases, classes = _one_row_a_case(charts.filter(IS_READ))
    if not cases["label"].count():
        return pl.DataFrame(schema=METRIC | dict.fromkeys(BOUNDS, pl.Float64))
    sure = cases.drop_nulls("label")
    names, value = metric_table(
        _as_sample(sure, classes, sure["label"]), [sure.select("weight").cast(pl.Float64).to_numpy()]
    )
    _, ways = _metrics_either_way(cases, classes, [cases.select("read_weight").cast(pl.Float64).to_numpy()])
    values = np.hstack([value, *ways])
    bounds = [value[:, 0], np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)]
    return _metric_frame(names, dict(zip(BOUNDS, bounds, strict=True)))


def stratified_intervals(charts: pl.DataFrame, draws: int, seed: int) -> pl.DataFrame:
    """`class`, `metric`, `ci_low` and `ci_high`. They are about patients like the study's, so none has zero width."""
    estimates = stratified_estimates(charts)
    if estimates.is_empty():
        return pl.DataFrame(schema=METRIC | dict.fromkeys(LIMITS, pl.Float64))
    cases, classes = _one_row_a_case(charts)
    posterior = Posterior(cases, classes, split_by=["predicted"], shares_prior=True)
    names, ways = _metrics_either_way(posterior.rows, classes, posterior.weights(max(draws, FEWEST_DRAWS), seed))
    value, unsure_low, unsure_high = estimates.select(BOUNDS).to_numpy().T
    # A draw in which a metric is undefined stands at the estimate.
    low, high = _limits(np.where(np.isfinite(ways), ways, value[:, None]), unsure_low, unsure_high)
    limits = np.where(np.isnan(value), np.nan, np.clip([low, high], 0, 1))
    return _metric_frame(names, dict(zip(LIMITS, limits, strict=True)))


def stratified_prevalence(charts: pl.DataFrame, classes: Sequence[str], draws: int, seed: int) -> pl.DataFrame:
    """`class`, `value`, `unsure_low`, `unsure_high`, `ci_low` and `ci_high`. `classes` is `["1"]` for a binary task.

    It is the share among the study's own cases, so only the unread ones are in doubt.
    """
    schema = {"class": pl.String} | dict.fromkeys(BOUNDS + LIMITS, pl.Float64)
    read = charts.filter(IS_READ)
    if not read["label"].count():
        return pl.DataFrame(schema=schema)
    posterior, random = Posterior(charts, classes, shares_prior=True), np.random.default_rng(seed)
    sure, rows = read.drop_nulls("label"), []
    for name in classes:
        is_class, may_be_class = pl.col("label").eq_missing(name), (pl.col("label") == name).fill_null(True)
        value = _share(sure, is_class, "weight")
        lowest, highest = (_share(read, counts, "read_weight") for counts in (is_class, may_be_class))
        bounds = min(lowest, value), max(highest, value)
        ways = _prevalence_draws(posterior, [is_class, may_be_class], max(draws, FEWEST_DRAWS), random)
        rows.append((name, value, *bounds, *map(float, _limits(ways, *bounds))))
    return pl.DataFrame(rows, schema, orient="row")


def unsure_ways(rows: pl.DataFrame, classes: Sequence[str]) -> list[pl.Series]:
    """The labels if every unsure chart agrees with `predicted`, and if none does: then each class gets its turn."""
    if not rows["label"].null_count():
        return [rows["label"]]
    predicted = pl.col("predicted")
    pairs = [(EVENT, NON_EVENT)] if len(classes) == 1 else zip(classes, [*classes[1:], classes[0]], strict=True)
    against = [pl.when(predicted == name).then(pl.lit(other)).otherwise(pl.lit(name)) for name, other in pairs]
    return [rows.select(pl.col("label").fill_null(way)).to_series() for way in [predicted, *against]]


def _one_row_a_case(charts: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """Each case with a column of scores for each class, and the classes."""
    classes = charts["class"].unique().sort().to_list()
    rows = charts.sort("class", "case_id")
    cases = rows.head(rows.height // max(1, len(classes))).drop("class", "score")
    scores = rows["score"].cast(pl.Float64).to_numpy().reshape(len(classes), cases.height)
    return cases.with_columns(
        pl.Series(f"score {name}", row) for name, row in zip(classes, scores, strict=True)
    ), classes


def _as_sample(rows: pl.DataFrame, classes: Sequence[str], label: pl.Series) -> Arrays:
    return {
        "classes": np.array(classes, str),
        "label": np.array(label.to_list(), str),
        "predicted": np.array(rows["predicted"].to_list(), str),
        "scores": np.array([rows[f"score {name}"].to_numpy() for name in classes]),
    }


def _metrics_either_way(
    rows: pl.DataFrame, classes: Sequence[str], batches: Iterable[np.ndarray]
) -> tuple[list[tuple[str, str]], np.ndarray]:
    """Each class and metric, and their values by way of the unsure charts, metric and column of weights."""
    samples = [_as_sample(rows, classes, label) for label in unsure_ways(rows, classes)]
    values = []
    for weights in batches:
        names, tables = zip(*(metric_table(sample, [weights]) for sample in samples), strict=True)
        values.append(tables)
    return names[0], np.concatenate(values, axis=-1)


def _prevalence_draws(
    posterior: Posterior, ways: Sequence[pl.Expr], draws: int, random: np.random.Generator
) -> np.ndarray:
    """For each way of counting rows, a beta-binomial draw of the unread patients, beside the charts that were read."""
    unread, patient_size = posterior.cells.select("unread", "patient_size").to_numpy().T
    unread_patients = np.ceil(unread / patient_size).clip(1).astype(np.int64)[:, None]
    is_chart = ~posterior.rows["is_copy"].to_numpy()
    counted = [posterior.rows.select(way).to_series().to_numpy() for way in ways]
    batches = []
    for shares in posterior.shares(draws, random):
        totals = []
        for is_counted in counted:
            chance = (posterior.cell_of_row @ (shares * is_counted[:, None])).clip(0, 1)
            unseen = unread @ (random.binomial(unread_patients, chance) / unread_patients)
            totals.append(np.sum(is_counted & is_chart) + unseen)
        batches.append(totals)
    return np.concatenate(batches, axis=-1) / (is_chart.sum() + unread.sum())


def _share(rows: pl.DataFrame, is_counted: pl.Expr, weight: str) -> float:
    return rows.select(pl.col(weight).filter(is_counted).sum() / pl.col(weight).sum()).item()


def _limits(ways: np.ndarray, lowest: np.ndarray | float, highest: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """The outer tails of any way, under either prior. Draws lie on the last axis, and alternate between the priors."""
    tails = [np.quantile(ways[..., prior::2], [TAIL, 1 - TAIL], axis=-1) for prior in (0, 1)]
    low, high = np.concatenate(tails, axis=1)
    return np.fmin(low.min(axis=0), lowest), np.fmax(high.max(axis=0), highest)


def _metric_frame(names: list[tuple[str, str]], figures: dict[str, np.ndarray]) -> pl.DataFrame:
    frame = pl.DataFrame(names, METRIC, orient="row").with_columns(**figures)
    return frame.with_columns(pl.col("class").replace(WHOLE_TASK, None)).fill_nan(None)
