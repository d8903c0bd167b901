"""Each model's mean over the tasks of one purpose, moment of prediction and kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from notemart.core.timeframes import Timeframe
from notemart.publishing.report.differences import Difference, difference_between
from notemart.publishing.report.disclosure import Range, added, exact, pooled
from notemart.publishing.report.marts import METRIC_TITLES, Marts, interval_of

UNKNOWN = Range(0, 1)


@dataclass
class Mean:
    """A model's row, with nothing in it that the page may not show."""

    model: str
    tasks: int
    figure: Range
    interval: Range | None
    against_best: Difference | None = None


def mean_tables(sections: Sequence[Mapping[str, Any]], baseline_model: str, mart: Marts) -> list[dict[str, Any]]:
    """A table for each group of several tasks. `sections` are the tasks' own parts of the page."""
    figures = {(task["name"], row.model): row.figures for task in sections for row in task["rows"]}
    # An error is in its task's own unit, so numbers are averaged by R².
    groups = {(task["purpose"], task["kind"]): task["metrics"][0] for task in sections if task["rows"]}
    tables = []
    moments = sorted(set(mart("mean_metrics")["predict_at"]))
    for ((purpose, kind), main_metric), predict_at in product(groups.items(), moments):
        metric = "r2" if main_metric == "rmse" else main_metric
        where = {"purpose": purpose, "predict_at": predict_at, "kind": kind, "metric": metric}
        means = []
        for row in mart("mean_metrics").filter(**where).sort("model").iter_rows(named=True):
            parts = [figures.get((task, row["model"]), {}).get(row["metric"]) for task in row["task_names"].split(", ")]
            if row["model"] != baseline_model and any(parts) and (kind != "continuous" or all(parts)):
                figure = _shown_mean(row["value"], [part or UNKNOWN for part in parts])
                means.append(Mean(row["model"], row["tasks"], figure, interval_of(row, figure)))
        if not means:
            continue
        best, *others = sorted(means, key=lambda mean: (mean.tasks, mean.figure.middle), reverse=True)
        for mean in others:
            # Over fewer tasks than the best has, a difference would give away the best's mean over those.
            if mean.figure.is_exact and best.figure.is_exact and mean.tasks == best.tasks:
                mean.against_best = difference_between(mean.model, best.model, mart("mean_comparisons").filter(**where))
        moment = Timeframe(purpose, predict_at).moment if predict_at else None
        tables.append(where | {"title": METRIC_TITLES[metric], "moment": moment, "rows": [best, *others]})
    return tables


def _shown_mean(value: float, parts: Sequence[Range]) -> Range:
    """Exact only if that narrows none of the tasks' figures that are shown as ranges."""
    if all(part.is_exact for part in parts):
        return exact(value)
    total, count = added(parts), len(parts)
    widest = max(part.high - part.low for part in parts)
    return pooled(value, Range(total.low / count, total.high / count), widest / count)
