"""Chart reviews in which known labels stand in for the reviewer."""

import polars as pl

from notemart.review.charts import ReviewTask
from notemart.review.expected_widths import trial_charts
from notemart.statistics.stratified import (
    FEWEST_DRAWS,
    stratified_estimates,
    stratified_intervals,
    stratified_prevalence,
)

FIGURES = ["ppv", "sensitivity", "prevalence"]


def flagged_task(cases: pl.DataFrame, source: str) -> ReviewTask:
    """A binary task on cases with `case_id`, `patient_id` and `is_flagged`. It knows no label."""
    flags = cases.filter("is_flagged").select("case_id", source=pl.lit(source), name=pl.lit("rule"))
    population = cases.select("case_id", "patient_id").sort("case_id")
    return ReviewTask("task", "binary", ["0", "1"], ["no", "yes"], population, flags, pl.DataFrame(), [], {})


def true_figures(cases: pl.DataFrame) -> dict[str, float]:
    """`cases` has `truth` and `predicted`."""
    is_event, is_predicted = pl.col("truth") == "1", pl.col("predicted") == "1"
    figures = cases.select(
        ppv=is_event.filter(is_predicted).mean(),
        sensitivity=is_predicted.filter(is_event).mean(),
        prevalence=is_event.mean(),
    )
    return figures.row(0, named=True)


def reviewed(frame: pl.DataFrame, cases: pl.DataFrame, read: pl.DataFrame, seed: int) -> pl.DataFrame:
    """The class 1's `metric`, `value`, `ci_low`, `ci_high` and `truth`, if `read` has the charts' ids and labels."""
    classes = ["1"] if cases["truth"].n_unique() <= 2 else cases["truth"].unique().sort().to_list()
    charts = trial_charts(frame, read).join(cases.select("case_id", "patient_id", "predicted"), on="case_id")
    prevalence = stratified_prevalence(charts, classes, FEWEST_DRAWS, seed).with_columns(metric=pl.lit("prevalence"))
    scored = charts.join(pl.DataFrame({"class": classes}), how="cross")
    scored = scored.with_columns(score=pl.col("predicted") == pl.col("class"))
    accuracy = stratified_estimates(scored).join(
        stratified_intervals(scored, FEWEST_DRAWS, seed), on=["class", "metric"]
    )
    figures = pl.concat([accuracy, prevalence], how="diagonal")
    figures = figures.filter(pl.col("class") == "1", pl.col("metric").is_in(FIGURES))
    truth = pl.col("metric").replace_strict(true_figures(cases))
    return figures.select("metric", "value", "ci_low", "ci_high", truth=truth)


def covers() -> pl.Expr:
    return pl.col("truth").is_between(pl.col("ci_low") - 1e-12, pl.col("ci_high") + 1e-12)
