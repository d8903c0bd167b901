"""The prevalence and each model's accuracy from the charts read so far, without a build."""

from dataclasses import dataclass

import polars as pl

from notemart.review.charts import ReviewTask
from notemart.review.designs import can_judge
from notemart.review.samples import Sample
from notemart.review.weights import strata_without_labels, weighted_charts
from notemart.statistics.stratified import stratified_estimates, stratified_intervals, stratified_prevalence

METRICS = {"ppv": "PPV", "sensitivity": "Sensitivity", "specificity": "Specificity", "npv": "NPV"}
IN_SAMPLE = "It learnt from some of these patients. Rebuild, and it is judged on held-out scores."
UNSCORED = "It does not score every case."


@dataclass(frozen=True)
class Estimates:
    """Each figure has `value`, `ci_low`, `ci_high`, `unsure_low` and `unsure_high`."""

    cases: int  # that they are about
    charts: int  # that they rest on
    prevalence: pl.DataFrame  # by `class`
    accuracy: dict[str, pl.DataFrame]  # each model's, by `class` and `metric`
    withheld: dict[str, str]  # why a model has none


def running_estimates(
    task: ReviewTask, sample: Sample, charts: pl.DataFrame, draws: int, seed: int
) -> Estimates | None:
    """`charts` are the sample's readings. There are none until each stratum of its first draw has a label."""
    frame = sample.frame.join(task.cases, on="case_id", maintain_order="left")
    read = weighted_charts(frame, charts.select("case_id", "label"))
    if not can_judge(sample, frame, read):
        return None
    unknown = strata_without_labels(frame, read)
    cases = frame.remove(pl.col("stratum").is_in(unknown)).select("case_id", "patient_id", "stratum", "prior")
    cases = cases.join(read.select("case_id", "label", "weight", "read_weight"), on="case_id", how="left")
    accuracy, withheld = {}, {}
    for (model,), scores in sorted(task.predictions.partition_by("model", as_dict=True).items()):
        scored = cases.join(scores.drop_nulls("predicted"), on="case_id")
        if scored["case_id"].n_unique() < cases.height:
            withheld[model] = UNSCORED
        elif scored.drop_nulls("label")["is_in_sample"].any():
            withheld[model] = IN_SAMPLE
        else:
            accuracy[model] = _accuracy(scored.drop("model", "learns", "is_in_sample"), draws, seed)
    prevalence = stratified_prevalence(cases, ["1"] if task.kind == "binary" else task.labels, draws, seed)
    return Estimates(cases.height, cases["read_weight"].count(), prevalence, accuracy, withheld)


def _accuracy(scored: pl.DataFrame, draws: int, seed: int) -> pl.DataFrame:
    figures = stratified_estimates(scored).filter(pl.col("metric").is_in(list(METRICS)))
    return figures.join(stratified_intervals(scored, draws, seed), on=["class", "metric"], maintain_order="left")
