"""A task's part of the report: its leaderboard, thresholds, curves and subgroups."""

from typing import Any

import polars as pl
from markupsafe import Markup

from notemart.publishing.report import charts
from notemart.publishing.report.calibration import Calibration, calibration_of
from notemart.publishing.report.codes_and_text import codes_against_text
from notemart.publishing.report.curves import curves_chart
from notemart.publishing.report.decisions import decision_chart
from notemart.publishing.report.held_out import later_cases, left_out_sites
from notemart.publishing.report.leaderboard import Result, ranked_results, size_of
from notemart.publishing.report.marts import HAS_ENOUGH_CASES, METRIC_TITLES, Marts, design_of
from notemart.publishing.report.outline import StudyOutline, TaskOutline
from notemart.publishing.report.primary import primary_comparison
from notemart.publishing.report.subgroups import subgroup_tables
from notemart.publishing.report.thresholds import operating_points
from notemart.publishing.report.verdicts import Judge
from notemart.statistics.site_pools import NAME as POOL


def task_section(task: TaskOutline, study: StudyOutline, mart: Marts) -> dict[str, Any] | None:
    """What performance.html shows of a task. None if no model ran, and no `rows` if there are too few cases to show."""
    baseline_model = study.evaluation.baseline_model
    all_metrics = mart("model_metrics").filter(task=task.name, slice="all")
    if set(all_metrics["model"]) <= {baseline_model}:
        return None
    section: dict[str, Any] = {"name": task.name, "purpose": task.purpose, "kind": task.kind, "rows": []}
    section["design"] = design_of(task.name, mart)

    metrics = _shown_metrics(task)
    main_metric = metrics[0]
    measured = all_metrics.filter(pl.col("value").is_not_null(), HAS_ENOUGH_CASES, metric=main_metric)
    ranking = ranked_results(task, main_metric, measured, mart)
    contenders = [result for result in ranking if result.model != baseline_model]
    if not contenders:
        return section

    comparisons = mart("model_comparisons").filter(task=task.name, metric=main_metric, test="corrected_t")
    informative = mart("informative_models").filter(task=task.name, beats_guessing=True)["model"]
    imported = {name for name, model in study.models.items() if model.is_imported}
    judge = Judge(ranking, main_metric, comparisons, set(informative), imported, baseline_model)
    best, *others = contenders
    # The baseline scores every case, so its size is the task's.
    largest = measured.sort("n").row(-1, named=True)
    section |= {
        "rows": ranking,
        "best": best,
        "verdicts": {result.model: judge.verdict(result) for result in ranking},
        "against_best": {result.model: judge.shown_difference(result, best) for result in others},
        "primary": primary_comparison(task, study.evaluation.primary_comparison, judge, mart),
        "metrics": metrics,
        "titles": [METRIC_TITLES[metric] for metric in metrics],
        "scale": max(measured["ci_high"].fill_null(0).max() or 1, 1e-9) if main_metric == "rmse" else 1,
        "classes": dict(zip(task.labels, task.classes or ("no", "yes"), strict=False)),
        "size": size_of(task, largest, mart),
    }
    section["is_rivalled"] = not all(judge.is_worse(other, best) for other in others)
    section["has_imported"] = any(result.model in imported for result in contenders)
    # Charts and subgroups have room for only a few models, among which are those that the study set out to compare.
    foremost = {best.model, *study.evaluation.primary_comparison}
    in_order = sorted(contenders, key=lambda result: result.model not in foremost)
    section["sets_fitted_against_imported"] = any(study.models[each.model].learns for each in contenders) and any(
        not study.models[each.model].learns for each in contenders if each.model in imported
    )
    if task.kind == "binary":
        cells = mart("confusion_matrices").filter(task=task.name, model=largest["model"], slice="all")
        cases = pl.col("cases")
        prevalence = cells.select(cases.filter(label="1").sum() / cases.sum()).item()
        section["curves"] = curves_chart(task.name, in_order, prevalence, study, mart)
        section["operating_points"] = operating_points(task.name, contenders, study.models, mart)
        if task.purpose == "prediction":
            section["repeat_means"] = _means_over_repeats(contenders, measured)
            section["decisions"] = decision_chart(task.name, in_order[: charts.MOST_MODELS], study, mart)
        section["calibration"] = _calibrations(task.name, contenders, all_metrics, mart)
        section["codes_and_text"] = codes_against_text(task, contenders, study.models, mart)
    section["learning"] = _learning_chart(task.name, main_metric, ranking, study, mart)
    section["is_partly_drawn"] = len(contenders) > charts.MOST_MODELS

    metric = "auroc" if task.kind == "binary" else main_metric
    featured = [result for result in contenders if result.model in foremost]
    subgroups = {table.attribute: table for table in subgroup_tables(task, metric, featured, mart)}
    sites = subgroups.pop("site", None)
    pools = mart("site_pools").filter(task=task.name)
    pooled = dict(pools.filter(pl.col("sites") > 1).select("pool", "sites").rows())
    return section | {
        "part_metric": metric,
        "sites": sites,
        "pools": {name: {"title": name.replace(POOL, "Pool", 1), "sites": count} for name, count in pooled.items()},
        "site_count": pools.height,
        "has_only_pools": sites and pooled and sites.names <= pooled.keys(),
        "left_out_sites": left_out_sites(task, metric, featured, sites, mart) if sites else {},
        "subgroups": list(subgroups.values()),
        "later": later_cases(task, metric, contenders, mart),
    }


def _shown_metrics(task: TaskOutline) -> list[str]:
    """The models are ranked by the first."""
    if task.kind == "continuous":
        return ["rmse", "mae", "r2"]
    if task.kind != "binary":
        return ["f1_macro", "f1_weighted", "accuracy"]
    if task.purpose == "prediction":
        return ["auroc", "auprc", "ppv", "sensitivity"]
    return ["f1", "ppv", "sensitivity", "auroc"]


def _calibrations(task: str, results: list[Result], metrics: pl.DataFrame, mart: Marts) -> list[Calibration]:
    cases = mart("predictions").filter(task=task).drop_nulls("label")
    models = [result.model for result in results]
    rows = [calibration_of(model, metrics.filter(model=model), cases.filter(model=model)) for model in models]
    return [row for row in rows if row]


def _means_over_repeats(results: list[Result], aurocs: pl.DataFrame) -> dict[str, float]:
    """Of the models that change between repeats, and that hide no count."""
    varying = dict(aurocs.filter(pl.col("repeat_sd") > 0).select("model", "repeat_mean").rows())
    return {each.model: varying[each.model] for each in results if each.model in varying and not each.is_hiding}


def _learning_chart(task: str, metric: str, ranking: list[Result], study: StudyOutline, mart: Marts) -> Markup | None:
    # The end of a learning curve is the model's own figure, so it must be one that is shown exactly.
    models = [result.model for result in ranking if result.main.is_exact]
    points = mart("learning_curves").filter(
        pl.col("value").is_not_null(), HAS_ENOUGH_CASES, pl.col("model").is_in(models), task=task, metric=metric
    )
    titled = points.with_columns(pl.col("model").replace({model: study.model_title(model) for model in models}))
    return charts.learning_curve(titled, METRIC_TITLES[metric]) if points.height else None
