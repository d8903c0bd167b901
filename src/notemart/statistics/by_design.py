"""The intervals that suit how a task's labelled cases were chosen: by strata where there are any, or else by patients.

Rows have `case_id`, `patient_id`, `label`, `weight`, `read_weight`, `stratum` and `prior`. They include the unsure and
the unread cases of each stratum. A subgroup is a sample of its own: its part of each stratum gets the whole prior,
since what is rare among all cases need not be rare in it.
"""

from collections.abc import Sequence

import polars as pl

from notemart.core.cache import Cache
from notemart.statistics.intervals import metric_intervals
from notemart.statistics.limits import proportion_intervals
from notemart.statistics.posterior import IS_READ
from notemart.statistics.stratified import stratified_estimates, stratified_intervals, stratified_prevalence

LIMITS = dict.fromkeys(("ci_low", "ci_high", "unsure_low", "unsure_high"), pl.Float64)


def accuracy_limits(rows: pl.DataFrame, by: Sequence[str], resamples: int, seed: int, cache: Cache) -> pl.DataFrame:
    """The LIMITS of each group, class and metric. `rows` also has `class`, `predicted`, `score` and `learns`."""
    rows = rows.with_columns(pl.col("class").cast(pl.String))
    # The posterior is over classes, so a number is resampled even where it has strata.
    is_stratified = pl.col("stratum").is_not_null() & pl.col("class").is_not_null()
    to_resample, frames = [rows.filter(~is_stratified)], []
    for group in rows.filter(is_stratified).partition_by(by):
        found = [stratified_estimates(group).drop("value"), stratified_intervals(group, resamples, seed)]
        charts = group.filter(IS_READ)
        if charts.height == group.height and not _are_strata_of_decisions(charts):
            # No unread case shows what the model flags, and a heavy stratum may hold flags that no chart has.
            to_resample.append(charts)
        elif group["learns"].any():
            # The final fit decided the unread cases, and the folds' fits the charts. The interval must hold for both.
            found.append(stratified_intervals(charts, resamples, seed))
        frames.append(group.select(by).head(1).join(pl.concat(found, how="diagonal"), how="cross"))
    resampled = metric_intervals(pl.concat(to_resample).drop_nulls("label"), by, resamples, seed, cache)
    limits = pl.concat([pl.DataFrame(schema={**resampled.schema, **LIMITS}), resampled, *frames], how="diagonal")
    widest = pl.col("ci_low", "unsure_low").min(), pl.col("ci_high", "unsure_high").max()
    return limits.group_by(*by, "class", "metric").agg(widest)


def prevalence_limits(cases: pl.DataFrame, classes: Sequence[str], draws: int, seed: int) -> pl.DataFrame:
    """The LIMITS of each `class`'s share of the cases."""
    # A stratum's size is known only if its cases without a label are listed. A sum of weights is itself an estimate.
    if (cases["stratum"].is_not_null() & cases["label"].is_null()).any():
        found = stratified_prevalence(cases, classes, draws, seed).drop("value")
    else:
        weight = pl.col("weight")
        patients = (
            cases.drop_nulls("label")
            .sort("case_id")
            .join(pl.DataFrame({"class": classes}), how="cross", maintain_order="left")
            .group_by("class", "patient_id")
            .agg(hits=weight.filter(pl.col("label") == pl.col("class")).sum(), trials=weight.sum())
        )
        found = proportion_intervals(patients, ["class"])
    return pl.concat([pl.DataFrame(schema={"class": pl.String, **LIMITS}), found], how="diagonal")


def _are_strata_of_decisions(charts: pl.DataFrame) -> bool:
    """Whether the charts were plainly drawn by what the model says, and not by their labels."""
    strata = charts.group_by("stratum").agg(pl.col("predicted").n_unique(), pl.col("label").drop_nulls().n_unique())
    return bool((strata["predicted"] == 1).all() and (strata["label"] > 1).any())
