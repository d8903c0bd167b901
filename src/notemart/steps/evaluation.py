"""The intervals and p-values that SQL cannot give."""

from collections.abc import Sequence

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.statistics.by_design import LIMITS, accuracy_limits, prevalence_limits
from notemart.statistics.calibration import calibration_metrics
from notemart.statistics.design_errors import design_errors
from notemart.statistics.limits import proportion_intervals
from notemart.statistics.randomisation import randomisation_tests
from notemart.statistics.significance import skewed_p_values, two_sided_p_values, with_t_tests
from notemart.steps.build import Build

RANKING_METRICS = ["auroc", "auprc", "sensitivity_at_95_specificity"]


def frozen_estimates(build: Build, predictions: DuckDBPyRelation, labels: DuckDBPyRelation) -> pa.Table:
    """The intervals and the calibration metrics of each task, frozen model, slice and class."""
    by = ["task", "model", "slice", "is_overlap_known"]
    return _estimates(build, _in_slices(predictions, labels), by).to_arrow()


def held_out_estimates(build: Build, predictions: DuckDBPyRelation) -> pa.Table:
    """The same at other sites and on later cases. Pairs of sites are too many to resample, so they get no intervals."""
    by, rows = ["task", "model", "design", "trained_on", "tested_on", "slice"], predictions.pl()
    is_pair = pl.col("design") == "one_site"
    of_pairs = calibration_metrics(_probabilities(rows.filter(is_pair)), by, with_intervals=False)
    return pl.concat([_estimates(build, rows.filter(~is_pair), by), of_pairs], how="diagonal").to_arrow()


def out_of_fold_intervals(
    build: Build, predictions: DuckDBPyRelation, labels: DuckDBPyRelation, models: DuckDBPyRelation
) -> pa.Table:
    """A 95% interval for each task, model, slice, class and metric.

    Where folds are on different scales, the metrics that rank cases read `ranking_score`.
    """
    rows = _in_slices(predictions.join(models.select("task, model, learns"), "task, model"), labels)
    found = _intervals(build, rows)
    rescaled = rows.filter((pl.col("ranking_score") != pl.col("score")).any().over("task", "model"))
    if rescaled.height:
        # A case without a label was in no fold, so it takes its percentile among all cases.
        percentile = ((pl.col("score").rank() - 0.5) / pl.len()).over("task", "model", "slice", "class")
        of_ranks = _intervals(build, rescaled.with_columns(score=pl.coalesce("ranking_score", percentile)))
        of_ranks = of_ranks.filter(pl.col("metric").is_in(RANKING_METRICS))
        found = found.update(of_ranks, on=["task", "model", "slice", "class", "metric"], include_nulls=True)
    return found.to_arrow()


def prevalence_intervals(build: Build, labels: DuckDBPyRelation, shares: DuckDBPyRelation) -> pa.Table:
    """A 95% interval for each task, slice and class of `shares` that has a labelled case."""
    keys, draws, seed = ["task", "slice"], build.study.evaluation.resamples, build.study.seed
    cases = labels.pl().partition_by(keys, as_dict=True)
    frames = [pl.DataFrame(schema={**dict.fromkeys([*keys, "class"], pl.String), **LIMITS})]
    for (task, name), rows in shares.filter("n > 0").pl().group_by(keys):
        limits = prevalence_limits(cases[task, name], sorted(rows["class"]), draws, seed)
        frames.append(limits.select(pl.lit(task).alias("task"), pl.lit(name).alias("slice"), pl.all()))
    return pl.concat(frames).to_arrow()


def calibration(predictions: DuckDBPyRelation) -> pa.Table:
    """The calibration metrics of each task, model, slice, repeat and class. Only the first repeat has intervals."""
    by = ["task", "model", "slice", "repeat"]
    cases = predictions.filter("score_kind = 'probability' and isfinite(score)")
    cases = cases.select(*by, "class", "case_id", "patient_id", "label", "score", "weight")
    last_repeat = cases.max("repeat").fetchall()[0][0] or 1
    # A repeat at a time, since a study may have hundreds.
    frames = [
        calibration_metrics(cases.filter(f"repeat = {repeat}").pl(), by, with_intervals=repeat == 1)
        for repeat in range(1, last_repeat + 1)
    ]
    return pl.concat(frames).to_arrow()


def extraction_intervals(patients: DuckDBPyRelation) -> pa.Table:
    """95% intervals of recall and precision for each report, field, method and slice."""
    by, counts = ["report", "field", "method", "slice"], patients.pl()
    recall, precision = (
        proportion_intervals(counts.select(*by, hits="correct", trials=trials), by).rename(
            {"ci_low": f"{figure}_ci_low", "ci_high": f"{figure}_ci_high"}
        )
        for figure, trials in (("recall", "true_values"), ("precision", "read_values"))
    )
    return recall.join(precision, on=by, how="full", coalesce=True).to_arrow()


def p_values(statistics: DuckDBPyRelation) -> pa.Table:
    return two_sided_p_values(statistics.pl()).to_arrow()


def t_tests(estimates: DuckDBPyRelation) -> pa.Table:
    return with_t_tests(estimates.pl()).to_arrow()


def guessing_p_values(associations: DuckDBPyRelation) -> pa.Table:
    return skewed_p_values(associations.pl()).to_arrow()


def errors_of_designs(build: Build, predictions: DuckDBPyRelation) -> pa.Table:
    return design_errors(predictions.pl(), build.study.seed).to_arrow()


def randomisation_p_values(build: Build, decisions: DuckDBPyRelation, errors: DuckDBPyRelation) -> pa.Table:
    of_f1 = errors.filter("metric = 'f1'").select("task, model_a, model_b, standard_error").fetchall()
    least_errors = {(task, model_a, model_b): error for task, model_a, model_b, error in of_f1}
    return randomisation_tests(decisions.pl(), build.study.seed, least_errors).to_arrow()


def _in_slices(predictions: DuckDBPyRelation, labels: DuckDBPyRelation) -> pl.DataFrame:
    """The predictions for the cases of `sliced_labels`, with its columns."""
    return predictions.select("* exclude (patient_id, label, weight)").join(labels, "task, case_id").pl()


def _estimates(build: Build, rows: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """For the scores of one fit, what the macro `metrics_with_intervals` needs."""
    limits = _intervals(build, rows.with_columns(learns=False), by)
    return pl.concat([limits, calibration_metrics(_probabilities(rows), by)], how="diagonal")


def _probabilities(rows: pl.DataFrame) -> pl.DataFrame:
    is_judged = pl.col("label").is_not_null() & pl.col("score").is_finite()
    return rows.filter(is_judged, pl.col("score_kind").cast(pl.String) == "probability")


def _intervals(build: Build, rows: pl.DataFrame, by: Sequence[str] = ("task", "model", "slice")) -> pl.DataFrame:
    resamples, seed = build.study.evaluation.resamples, build.study.seed
    return accuracy_limits(rows, list(by), resamples, seed, build.cache)
