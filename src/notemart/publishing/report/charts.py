"""Charts as inline SVG, which needs no script and no network."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import polars as pl
from markupsafe import Markup

from notemart.publishing.report.disclosure import SMALLEST
from notemart.runtime import heavy_import

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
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


@contextmanager
def styled() -> Iterator[None]:
    with heavy_import("matplotlib").rc_context(STYLE):
        yield


def _figure(width: float, height: float) -> Any:
    return heavy_import("matplotlib.figure").Figure((width, height), layout="constrained")


def _svg(figure: Any) -> Markup:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])  # matplotlib escapes the text that it draws


def curves(models: Sequence[str], points: pl.DataFrame, calibration: pl.DataFrame, prevalence: float) -> Markup:
    figure = _figure(10, 3.5)
    roc, precision, calibrated = figure.subplots(1, 3)
    for model, colour in zip(models, COLOURS, strict=False):
        own = points.filter(model=model).sort("threshold", descending=True)
        found = own["sensitivity"].to_numpy()
        if own.height > 2:
            roc.plot(
                [0, *GRID],
                [0, *np.interp(GRID, [0, *own["false_positive_rate"]], [0, *found]).round(2)],
                color=colour,
                label=model,
            )
            precision.plot(
                GRID[2:], own["ppv"].to_numpy()[np.searchsorted(found, GRID[2:] - 1e-9)].round(2), color=colour
            )
        elif own.height:  # a rule is one point
            roc.plot(round(own["false_positive_rate"][0], 2), round(found[0], 2), "D", color=colour, label=model)
            precision.plot(round(found[0], 2), round(own["ppv"][0], 2), "D", color=colour)
        bins = calibration.filter(pl.col("n") >= SMALLEST, model=model).sort("bin")
        calibrated.plot(bins["mean_score"].round(2), bins["event_rate"].round(2), "o-", color=colour, markersize=3.5)
    panels = (
        (roc, "ROC curve", "False-positive rate", "Sensitivity", [0, 1]),
        (precision, "Precision and recall", "Sensitivity", "PPV", [round(prevalence, 2)] * 2),
        (calibrated, "Calibration", "Predicted risk", "Observed rate", [0, 1]),
    )
    for axes, title, x, y, reference in panels:
        axes.plot([0, 1], reference, ":", color=GREY, zorder=0)
        axes.set(title=title, xlabel=x, ylabel=y, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    figure.legend(loc="outside lower center", ncols=len(COLOURS))
    return _svg(figure)


def learning_curve(rows: pl.DataFrame, metric: str) -> Markup:
    figure = _figure(4.8, 2.9)
    axes = figure.subplots()
    for ((model,), own), colour in zip(
        rows.sort("model", "share").group_by("model", maintain_order=True), COLOURS, strict=False
    ):
        axes.plot(100 * own["share"], own["value"].round(3), "o-", color=colour, label=model, markersize=4)
    axes.set(title="Learning curve", xlabel="Training patients used (%)", ylabel=metric)
    low, high = axes.get_ylim()
    axes.set_ylim(min(low, high - 0.1), high)  # a tighter scale makes noise look like a trend
    axes.legend()
    return _svg(figure)


def cluster_map(profiles: pl.DataFrame, outcomes: pl.DataFrame) -> Markup:
    """Clusters by the likeness of their centroids, beside their correlations with each outcome."""
    figure = _figure(10, max(3.4, 0.9 + 0.3 * profiles.height))
    tasks, numbers = outcomes["task"].unique().sort().to_list(), profiles["cluster"].to_list()
    places, grid = figure.subplots(1, 2, width_ratios=(1, 0.25 + 0.13 * len(tasks)))
    sizes = profiles["size"].to_numpy()
    places.scatter(
        profiles["map_x"], profiles["map_y"], 150 + 900 * (sizes / sizes.max()).round(1), color=COLOURS[0], alpha=0.25
    )
    for number, x, y in profiles.select("cluster", "map_x", "map_y").rows():
        places.text(x, y, str(number), ha="center", va="center", weight="bold")
    places.set(title="Nearer clusters have more alike text", xticks=[], yticks=[])
    places.margins(0.16)
    taus = np.full((len(numbers), max(1, len(tasks))), np.nan)
    for number, task, tau, p in outcomes.select("cluster", "task", "kendall_tau", "p_adjusted").rows():
        row, column = numbers.index(number), tasks.index(task)
        taus[row, column] = round(tau, 2)
        grid.text(column, row, f"{tau:+.2f}{'*' * (p is not None and p < 0.05)}", ha="center", va="center", size=8.5)
    grid.pcolormesh(
        np.arange(taus.shape[1] + 1) - 0.5,
        np.arange(len(numbers) + 1) - 0.5,
        taus,
        cmap="RdBu_r",
        vmin=-0.8,
        vmax=0.8,
        edgecolor="white",
    )
    names = [
        f"{number}. {textwrap.shorten(label, 42, placeholder='…')}"
        for number, label in profiles.select("cluster", "label").rows()
    ]
    grid.set_yticks(range(len(numbers)), names)
    grid.set_xticks(range(len(tasks)), tasks, rotation=35, ha="right")
    grid.set(title="Kendall's tau" if tasks else "", ylim=(len(numbers) - 0.5, -0.5))
    grid.spines[:].set_visible(False)
    grid.tick_params(length=0)
    return _svg(figure)
