"""Charts as inline SVG, which needs no script and no network."""

import io
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from markupsafe import Markup

from notemart.core.runtime import heavy_import
from notemart.publishing.report.confusion import Figures
from notemart.publishing.report.disclosure import Range

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
# In greyscale the colours look alike, so each model also has a line and a marker of its own.
DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (6, 1, 1, 1, 1, 1)))
LINES = tuple(
    {"color": colour, "linestyle": dashes, "marker": marker, "markersize": 4}
    for colour, dashes, marker in zip(COLOURS, DASHES, "os^vP", strict=True)
)
MOST_MODELS = len(LINES)  # in one chart
GREY = "#98a2ad"
STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "notemart",
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "xtick.color": "#55606b",
    "ytick.color": "#55606b",
    "legend.frameon": False,
}
# Curves are read off at fixed points, since their own steps are single cases.
GRID = np.linspace(0, 1, 41)


class Curves(NamedTuple):
    """What may be drawn of a model."""

    model: str
    points: pl.DataFrame  # from the highest threshold down
    calibration: list[tuple[float, float]]
    figures: Figures | None  # given where its own threshold is to be marked


@contextmanager
def _styled() -> Iterator[None]:
    with heavy_import("matplotlib").rc_context(STYLE):
        yield


def _figure(width: float, height: float) -> Any:
    return heavy_import("matplotlib.figure").Figure((width, height), layout="constrained")


def _svg(figure: Any) -> Markup:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    document = text.getvalue()
    return Markup(document[document.index("<svg") :])  # matplotlib escapes the text that it draws


@_styled()
def curves(models: Sequence[Curves], prevalence: float) -> Markup:
    figure = _figure(10, 3.5)
    roc, precision, calibrated = figure.subplots(1, 3)
    for (model, points, calibration, figures), line in zip(models, LINES, strict=False):
        roc.plot([], [], **line, label=_legend_entry(model))
        if points.height > 1:
            _draw_curves(roc, precision, points, line | {"marker": ""})
        if figures and (sensitivity := figures["sensitivity"]) and (specificity := figures["specificity"]):
            _mark(roc, Range(1 - specificity.high, 1 - specificity.low), sensitivity, line)
            if ppv := figures["ppv"]:
                _mark(precision, sensitivity, ppv, line)
        _draw_calibration(calibrated, calibration, line)
    panels = (
        (roc, "ROC curve", "False-positive rate", "Sensitivity", [0, 1]),
        (precision, "Precision and recall", "Sensitivity", "PPV", [round(prevalence, 2)] * 2),
    )
    for axes, title, x, y, reference in panels:
        axes.plot([0, 1], reference, ":", color=GREY, zorder=0)
        axes.set(title=title, xlabel=x, ylabel=y, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    _frame_calibration(calibrated, [point for model in models for point in model.calibration])
    calibrated.set_visible(any(model.calibration for model in models))
    is_crowded = sum(len(model.model) for model in models) > 70
    figure.legend(loc="outside lower center", ncols=3 if is_crowded else MOST_MODELS, handlelength=3.5)
    return _svg(figure)


@_styled()
def frozen_curves(calibration: list[tuple[float, float]], decisions: pl.DataFrame) -> Markup:
    """A frozen model's calibration curve, and its decision curve, as far as each has points."""
    figure = _figure(10, 3.2)
    calibrated, benefit = figure.subplots(1, 2)
    _draw_calibration(calibrated, calibration, LINES[0])
    _frame_calibration(calibrated, calibration)
    calibrated.set_visible(bool(calibration))
    _draw_decisions(benefit, [("Act on the model", decisions)], decisions)
    benefit.legend()
    benefit.set_visible(not decisions.is_empty())
    return _svg(figure)


@_styled()
def decision_curves(models: Sequence[tuple[str, pl.DataFrame]], on_all: pl.DataFrame) -> Markup:
    """Each model's points, beside acting on all cases at the thresholds of `on_all`."""
    figure = _figure(10, 3.1)
    _draw_decisions(figure.subplots(), models, on_all)
    figure.legend(loc="outside right center", handlelength=3.5)
    return _svg(figure)


def _draw_decisions(axes: Any, models: Sequence[tuple[str, pl.DataFrame]], on_all: pl.DataFrame) -> None:
    for (model, points), line in zip(models, LINES, strict=False):
        if points.height:
            axes.plot(points["threshold"], points["net_benefit"].round(3), **line, label=textwrap.fill(model, 40))
    axes.plot(
        on_all["threshold"], on_all["treat_all"].round(3), color=GREY, linewidth=2.5, zorder=0, label="Act on all"
    )
    axes.axhline(0, color="black", linewidth=0.8, zorder=0, label="Act on none")
    benefits = pl.concat(points["net_benefit"] for _, points in models).round(3).to_numpy()
    highest = max(benefits.max(initial=0.01), on_all["treat_all"].round(3).to_numpy().max(initial=0))
    axes.set(title="Decision curve", xlabel="Risk at which one would act", ylabel="Net benefit")
    axes.set_ylim(max(benefits.min(initial=0), -highest) - 0.15 * highest, 1.15 * highest)


def _legend_entry(title: str) -> str:
    return textwrap.fill(title, 36)


def _draw_calibration(axes: Any, points: list[tuple[float, float]], line: Mapping[str, Any]) -> None:
    axes.plot(*np.round(points, 2).reshape(-1, 2).T, **line)


def _frame_calibration(axes: Any, points: list[tuple[float, float]]) -> None:
    """The axes end just past the points, which for a rare outcome all lie near 0."""
    top = min(1, round(np.max(points), 1) + 0.1) if points else 1
    axes.plot([0, top], [0, top], ":", color=GREY, zorder=0)
    limits = (-0.02 * top, 1.02 * top)
    axes.set(title="Calibration", xlabel="Predicted risk", ylabel="Observed rate", xlim=limits, ylim=limits)


def _draw_curves(roc: Any, precision: Any, points: pl.DataFrame, line: Mapping[str, Any]) -> None:
    tpr, fpr, ppv = (points[name].to_numpy() for name in ("sensitivity", "false_positive_rate", "ppv"))
    if tpr[-1] == fpr[-1] == 1:  # the whole curve, which starts in the corner
        roc.plot([0, *GRID], [0, *np.interp(GRID, [0, *fpr], [0, *tpr]).round(2)], **line)
        tpr_grid = GRID[2:]
    else:
        fpr_grid = GRID[(fpr[0] <= GRID) & (fpr[-1] >= GRID)]
        roc.plot(fpr_grid, np.interp(fpr_grid, fpr, tpr).round(2), **line)
        tpr_grid = GRID[(tpr[0] <= GRID) & (tpr[-1] >= GRID)]
    precision.plot(tpr_grid, ppv[np.searchsorted(tpr, tpr_grid - 1e-9)].round(2), **line)


def _mark(axes: Any, x: Range, y: Range, line: Mapping[str, Any]) -> None:
    """A point, or a box where it lies somewhere within ranges."""
    left, right, bottom, top = np.round([x.low, x.high, y.low, y.high], 2)
    if (left, bottom) == (right, top):
        axes.plot(left, bottom, marker=line["marker"], color=line["color"], markersize=7)
    else:
        colour = line["color"]
        corners = [left, right, right, left], [bottom, bottom, top, top]
        edge = {"edgecolor": (colour, 0.7), "linestyle": line["linestyle"], "linewidth": 2, "joinstyle": "round"}
        axes.fill(*corners, facecolor=(colour, 0.12), **edge)


@_styled()
def learning_curve(rows: pl.DataFrame, metric: str) -> Markup:
    figure = _figure(4.8, 2.9)
    axes = figure.subplots()
    by_model = rows.sort("model", "share").group_by("model", maintain_order=True)
    for ((model,), points), line in zip(by_model, LINES, strict=False):
        axes.plot(100 * points["share"], points["value"].round(3), **line, label=_legend_entry(model))
    axes.set(title="Learning curve", xlabel="Training patients used (%)", ylabel=metric)
    low, high = axes.get_ylim()
    axes.set_ylim(min(low, high - 0.1), high)  # a tighter scale makes noise look like a trend
    axes.legend()
    return _svg(figure)


@_styled()
def cluster_map(
    profiles: pl.DataFrame, names: Sequence[str], cells: Mapping[tuple[int, str], tuple[float, str]]
) -> Markup:
    """Clusters by the likeness of their centroids, beside their correlations with each outcome."""
    figure = _figure(10, max(3.4, 0.9 + 0.3 * profiles.height))
    tasks, numbers = sorted({task for _, task in cells}), profiles["cluster"].to_list()
    map_axes, grid = figure.subplots(1, 2, width_ratios=(1, 0.25 + 0.13 * len(tasks)))
    sizes = profiles["size"].to_numpy()
    map_axes.scatter(
        profiles["map_x"], profiles["map_y"], 150 + 900 * (sizes / sizes.max()).round(1), color=COLOURS[0], alpha=0.25
    )
    for number, x, y in profiles.select("cluster", "map_x", "map_y").rows():
        map_axes.text(x, y, str(number), ha="center", va="center", weight="bold")
    map_axes.set(title="Nearer clusters have more alike text", xticks=[], yticks=[])
    map_axes.margins(0.16)
    taus = np.full((len(numbers), max(1, len(tasks))), np.nan)
    for (number, task), (tau, text) in cells.items():
        row, column = numbers.index(number), tasks.index(task)
        taus[row, column] = tau
        grid.text(column, row, text, ha="center", va="center", size=8.5)
    grid.pcolormesh(
        np.arange(taus.shape[1] + 1) - 0.5,
        np.arange(len(numbers) + 1) - 0.5,
        taus,
        cmap="RdBu_r",
        vmin=-0.8,
        vmax=0.8,
        edgecolor="white",
    )
    grid.set_yticks(range(len(numbers)), [textwrap.shorten(name, 45, placeholder="…") for name in names])
    grid.set_xticks(range(len(tasks)), tasks, rotation=35, ha="right")
    grid.set(title="Kendall's tau" if tasks else "", ylim=(len(numbers) - 0.5, -0.5))
    grid.spines[:].set_visible(False)
    grid.tick_params(length=0)
    return _svg(figure)
