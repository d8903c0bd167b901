"""The points of a binary task's ROC, precision and calibration curves that may be drawn."""

import polars as pl
from markupsafe import Markup

from notemart.publishing.report import charts
from notemart.publishing.report.calibration import calibration_points
from notemart.publishing.report.confusion import Confusion
from notemart.publishing.report.disclosure import SMALLEST
from notemart.publishing.report.leaderboard import Result
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import StudyOutline


def curves_chart(task: str, results: list[Result], prevalence: float, study: StudyOutline, mart: Marts) -> Markup:
    """Of the first few results."""
    models = study.models
    # Models that differ only in their threshold share a curve, so each must hide what any of them hides.
    hiding_scorers = {models[result.model].scorer for result in results if result.is_hiding}
    drawn = []
    for result in results[: charts.MOST_MODELS]:
        points = mart("curve_points").filter(task=task, model=result.model).sort("threshold", descending=True)
        if result.has_two_scores:
            points = points.clear()
        elif models[result.model].scorer in hiding_scorers and result.confusion:
            points = points.filter(_has_no_small_cell(result.confusion))
        bins = mart("calibration_points").filter(task=task, model=result.model, is_frozen=False)
        marked = result.figures if result.has_two_scores or result.is_hiding else None
        drawn.append(charts.Curves(study.model_title(result.model), points, calibration_points(bins), marked))
    return charts.curves(drawn, prevalence)


def _has_no_small_cell(confusion: Confusion) -> pl.Expr:
    """Each point of a curve is a confusion matrix too."""
    tpr, fpr = pl.col("sensitivity"), pl.col("false_positive_rate")
    events, non_events = confusion.totals["1"].high, confusion.totals["0"].high
    cells = (tpr * events, (1 - tpr) * events, fpr * non_events, (1 - fpr) * non_events)
    return pl.min_horizontal(cells).round() >= SMALLEST
