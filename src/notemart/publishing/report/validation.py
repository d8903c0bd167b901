"""A task's chart review: its design, the flow of its charts, agreement, and prevalence and accuracy."""

from typing import Any, NamedTuple

import polars as pl

from notemart.publishing.report.confusion import Confusion
from notemart.publishing.report.disclosure import SMALLEST, Range, hidden_if_small, is_small
from notemart.publishing.report.marts import Marts, confusion_of, design_of, widened_interval
from notemart.publishing.report.outline import TaskOutline

ACCURACY = ("ppv", "sensitivity", "specificity", "npv")
BAND = 20  # cases


class Estimate(NamedTuple):
    figure: Range
    interval: Range | None
    unsure: Range | None  # the figure if the unsure charts all went one way, or all the other


def validation_section(task: TaskOutline, baseline_model: str, mart: Marts) -> dict[str, Any] | None:
    """None for a task that was never sampled, and whose labels stand for its population as they are."""
    design, progress = design_of(task.name, mart), mart("review_progress").filter(task=task.name)
    if design["design"] == "none" and design["slice"] == "all" and progress.is_empty():
        return None
    samples = progress.filter(use="validate")
    # Until a sample can judge, the newest one shows how far the reading is.
    sample = design["sample"] or next(iter(samples.top_k(1, by="sample_number")["sample"]), None)
    strata = samples.filter(pl.col("sample").eq_missing(sample))
    models = sorted(set(mart("confusion_matrices").filter(task=task.name, slice="all")["model"]) - {baseline_model})
    confusions = {model: confusion_of(task, model, mart) for model in models}
    is_hiding = any(confusion.is_hiding for confusion in confusions.values())
    has_figures = design["slice"] != "labelled" and design["design"] != "none"
    return {
        "task": task.name,
        "design": design,
        "sample": sample,
        "strata": _strata_rows(strata, is_hiding),
        "flow": strata.select("drawn", "read", "unsure", "disputed", "out_of_order").sum().row(0, named=True),
        "training": progress.filter(use="train")["read"].sum(),
        "agreement": _agreement(sample, mart),
        "prevalence": _prevalence_rows(task, mart) if has_figures else [],
        "accuracy": _accuracy_rows(task, confusions, mart) if has_figures and task.kind == "binary" else {},
    }


def _strata_rows(strata: pl.DataFrame, is_hiding: bool) -> list[dict[str, Any]]:
    """A flagged stratum's size is a column total of a confusion matrix, so beside a hidden cell it is only a band."""

    def size(count: int) -> Range:
        if not is_hiding or count < SMALLEST:
            return hidden_if_small(count)
        floor = count // BAND * BAND
        return Range(max(floor, SMALLEST), floor + BAND)

    rows = []
    kind = pl.col("stratum").str.extract(r"^(\w+)")  # flagged or unflagged
    for row in strata.sort(kind, "cases", "stratum").to_dicts():
        counts = {name: size(row[name]) if row[name] == row["cases"] else row[name] for name in ("drawn", "read")}
        rows.append({"stratum": row["stratum"], "cases": size(row["cases"]), **counts})
    return rows


def _agreement(sample: str | None, mart: Marts) -> dict[str, Any] | None:
    for row in mart("review_agreement").filter(pl.col("sample").eq_missing(sample)).to_dicts():
        kappa = row["kappa"] if row["double_read"] >= SMALLEST else None
        return {"charts": row["double_read"], "differed": row["double_read"] - row["agreed"], "kappa": kappa}
    return None


def _prevalence_rows(task: TaskOutline, mart: Marts) -> list[dict[str, Any]]:
    names = dict(zip(task.labels, task.classes or ("no", "yes"), strict=True))
    rows = []
    for row in mart("prevalence").filter(task=task.name, slice="all").drop_nulls("value").to_dicts():
        is_hidden = is_small(row["cases"]) or is_small(row["population"] - row["cases"])
        unsure = _unsure_bounds(row | {"model": None, "metric": "prevalence"}, mart)
        rows.append(row | {"name": names[row["class"]], "is_hidden": is_hidden, "unsure": unsure})
    # The other classes would give a single hidden one away.
    return [row | {"is_hidden": any(other["is_hidden"] for other in rows)} for row in rows]


def _accuracy_rows(
    task: TaskOutline, confusions: dict[str, Confusion], mart: Marts
) -> dict[str, list[Estimate | None]]:
    table = {}
    for model, confusion in confusions.items():
        metrics = mart("model_metrics").filter(task=task.name, model=model, slice="all")
        rows = {row["metric"]: row for row in metrics.to_dicts()}
        figures = confusion.figures({name: row["value"] for name, row in rows.items()}, has_two_scores=False)
        estimates = [
            _estimate(rows[name], figure, mart) if (figure := figures.get(name)) else None for name in ACCURACY
        ]
        if any(estimates):
            table[model] = estimates
    return table


def _estimate(row: dict[str, Any], figure: Range, mart: Marts) -> Estimate:
    return Estimate(figure, widened_interval(row, figure), _unsure_bounds(row, mart) if figure.is_exact else None)


def _unsure_bounds(row: dict[str, Any], mart: Marts) -> Range | None:
    is_same = [pl.col(key).eq_missing(row[key]) for key in ("task", "model", "class", "metric")]
    for low, high in mart("unsure_bounds").filter(is_same).select("low", "high").drop_nulls().rows():
        return Range(low, high)
    return None
