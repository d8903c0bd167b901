"""The prevalence and each model's accuracy from the charts read so far, without a build."""

from dataclasses import dataclass

import polars as pl

from notemart.core.cache import Cache
from notemart.review.charts import ReviewTask
from notemart.review.designs import can_judge, counted_charts
from notemart.review.samples import Sample
from notemart.statistics.by_design import accuracy_limits
from notemart.statistics.stratified import stratified_estimates, stratified_prevalence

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
    task: ReviewTask, sample: Sample, charts: pl.DataFrame, draws: int, seed: int, cache: Cache
) -> Estimates | None:
    """`charts` are the sample's readings. There are none until each stratum of its first draw has a label."""
    frame = sample.frame.join(task.cases, on="case_id", maintain_order="left")
    read = counted_charts(sample, frame, charts.select("case_id", "label"))
    if not can_judge(sample, frame, read):
        return None
    read = read.drop_nulls("read_weight")
    cases = frame.join(read, on="stratum", how="semi", maintain_order="left").select(
        "case_id", "patient_id", "stratum", "prior"
    )
    cases = cases.join(read.select("case_id", "label", "weight", "read_weight"), on="case_id", how="left")
    accuracy, withheld = {}, {}
    for (model,), scores in sorted(task.predictions.partition_by("model", as_dict=True).items()):
        scored = cases.join(scores.drop_nulls("predicted"), on="case_id")
        if scored["case_id"].n_unique() < cases.height:
            withheld[model] = UNSCORED
        elif scored.drop_nulls("label")["is_in_sample"].any():
            withheld[model] = IN_SAMPLE
        else:
            accuracy[model] = _accuracy(scored, draws, seed, cache)
    prevalence = stratified_prevalence(cases, ["1"] if task.kind == "binary" else task.labels, draws, seed)
    return Estimates(cases.height, cases["read_weight"].count(), prevalence, accuracy, withheld)


def _accuracy(scored: pl.DataFrame, draws: int, seed: int, cache: Cache) -> pl.DataFrame:
    figures = stratified_estimates(scored).filter(pl.col("metric").is_in(list(METRICS)))
    limits = accuracy_limits(scored, ["model"], draws, seed, cache).select("class", "metric", "ci_low", "ci_high")
    return figures.join(limits, on=["class", "metric"], maintain_order="left")
