"""A task's baseline table."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from notemart.core.privacy import NO_VALUE, OTHER_LEVELS
from notemart.publishing.report.cohorts import small_classes
from notemart.publishing.report.disclosure import (
    SMALLEST,
    Range,
    added,
    exact,
    hidden_parts,
    shown_count,
    shown_percentage,
)
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import StudyOutline, TaskOutline, as_title

QUARTILES = ("median", "lower_quartile", "upper_quartile")
MOST_CLASSES = 5  # that fit beside each other
MOST_OF_A_KIND = 60  # of measurements, say. The most complete are shown
HEADINGS = {
    "attribute": "",
    "imported score": "Scores from outside this study",
    "measurement": "Measurements",
    "extracted value": "Values read from reports",
    "text": "Length of the text",
    "time": "Follow-up",
}
WIDEST_RANGE = 20  # a wider one tells a reader too little to be worth its room
NOT_SHOWN = "hidden"

Row = dict[str, Any]
Counts = dict[str | None, Range]  # by level


@dataclass(frozen=True)
class Line:
    title: str
    cells: list[str]  # for each column
    missing: str = ""
    is_level: bool = False


@dataclass(frozen=True)
class Baseline:
    columns: list[tuple[str, int]]  # each one's title and cases
    blocks: dict[str, list[Line]]  # by heading
    left_off: int  # the characteristics that only the mart has
    has_outcome_columns: bool
    has_periods: bool

    @property
    def has_follow_up(self) -> bool:
        return HEADINGS["time"] in self.blocks


def baseline_of(
    task: TaskOutline, study: StudyOutline, shown_name: Callable[[str], str], mart: Marts
) -> Baseline | None:
    """None if a class is small, since the page's count of cases must then stay a range."""
    cells = mart("baseline_characteristics").filter(task=task.name).sort("position")
    if cells.is_empty() or small_classes(task, mart):
        return None
    sizes = dict(cells.select("slice", "cases").rows())
    titles = {name: title for name, title in _column_titles(task).items() if name in sizes}

    blocks, left_off = {}, 0
    for (kind, summary), of_kind in cells.group_by("kind", "summary", maintain_order=True):
        tables = of_kind.partition_by("characteristic", "unit", maintain_order=True)
        heading = HEADINGS[kind] + (f": the {summary}" if summary else "")
        most_complete = sorted(range(len(tables)), key=lambda place: _missing(tables[place]))[:MOST_OF_A_KIND]
        left_off += len(tables) - len(most_complete)
        blocks[heading] = [
            line for place in sorted(most_complete) for line in _lines(tables[place], list(titles), study, shown_name)
        ]
    columns = [(title, sizes[name]) for name, title in titles.items()]
    return Baseline(
        columns, blocks, left_off, any(name.startswith("outcome=") for name in titles), "period=later" in titles
    )


def mostly_missing(task: TaskOutline, study: StudyOutline, mart: Marts) -> list[str]:
    """The predictors that over half of the cases lack, by counts that the baseline table may show."""
    read = mart("predictors").filter(task=task.name, role="predictor")["name"].to_list()
    gaps = mart("baseline_characteristics").filter(
        pl.col("characteristic").is_in(read), 2 * pl.col("n") > pl.col("cases"), task=task.name, level=NO_VALUE
    )
    names = gaps.filter(slice="all").sort("position")["characteristic"].unique(maintain_order=True)
    return [] if small_classes(task, mart) else [study.title_with_unit(name, None) for name in names]


def _column_titles(task: TaskOutline) -> dict[str, str]:
    names = [f"Class {name}" if name.isdigit() else as_title(name) for name in task.classes]
    names = names or ["Without the outcome", "With the outcome"]
    classes = {f"outcome={label}": name for label, name in zip(task.labels, names, strict=False)}
    periods = {"period=earlier": "Earlier cases", "period=later": "Later cases"}
    return {"all": "All"} | (classes if len(classes) <= MOST_CLASSES else {}) | periods


def _missing(cells: pl.DataFrame) -> float:
    return _counts(cells.filter(slice="all").to_dicts())[NO_VALUE].middle


def _lines(
    cells: pl.DataFrame, slices: list[str], study: StudyOutline, shown_name: Callable[[str], str]
) -> Iterator[Line]:
    """Of one characteristic. `slices` starts with `all`."""
    columns = [cells.filter(slice=name).to_dicts() for name in slices]
    first, overall = columns[0][0], _counts(columns[0])
    title = study.title_with_unit(first["characteristic"], first["unit"])
    missing = _shown(overall[NO_VALUE], first["cases"])
    if None in overall:
        yield Line(title, _quartiles([rows[0] for rows in columns]), missing)
        return
    yield Line(title, [""] * len(slices), missing)
    counts = [overall, *(_counts_within(rows, overall) for rows in columns[1:])]
    for level in overall:
        if level is not None and level != NO_VALUE:
            shown = [_shown(known[level], rows[0]["cases"]) for known, rows in zip(counts, columns, strict=True)]
            level_title = "Rarer values" if level == OTHER_LEVELS else shown_name(level)
            yield Line(level_title, shown, is_level=True)


def _counts(rows: list[Row]) -> Counts:
    known = hidden_parts(exact(rows[0]["cases"]), [(row["n"], row["hidden_because"]) for row in rows])
    return {row["level"]: count for row, count in zip(rows, known, strict=True)}


def _counts_within(rows: list[Row], overall: Counts) -> Counts:
    """A slice's hidden count is at most its level's, and at least what the other hidden levels cannot hold."""
    counts = {row["level"]: exact(row["n"]) for row in rows if row["n"] is not None}
    hidden = [row["level"] for row in rows if row["n"] is None]
    rest = rows[0]["cases"] - added(counts.values()).low
    for level in hidden:
        others = sum(overall[other].high for other in hidden if other != level)
        counts[level] = Range(max(0, rest - others), min(rest, overall[level].high))
    return counts


def _shown(count: Range, cases: int) -> str:
    if count.high < SMALLEST:
        return shown_count(count)
    if count.low < SMALLEST or count.high - count.low > WIDEST_RANGE:
        return NOT_SHOWN
    share = Range(count.low / cases, count.high / cases)
    return f"{shown_count(count)} ({shown_percentage(share)})"


def _quartiles(rows: list[Row]) -> list[str]:
    """The cells of a line, all with the same decimals."""
    decimals = _decimals([[row[name] for name in QUARTILES] for row in rows if row["median"] is not None])

    def cell(row: Row) -> str:
        if row["median"] is None:
            return NOT_SHOWN if row["hidden_because"] else "–"
        median, lower, upper = (f"{row[name]:z.{decimals}f}" for name in QUARTILES)
        return f"{median} [{lower},\N{NO-BREAK SPACE}{upper}]"

    return [cell(row) for row in rows]


def _decimals(columns: list[list[float]]) -> int:
    """Those that give two digits of the first column's interquartile range, or fewer if no number has as many."""
    numbers = [number for column in columns for number in column]
    if not any(numbers):
        return 0
    _, lower, upper = columns[0]
    most = max(0, 1 - math.floor(math.log10(upper - lower or max(map(abs, numbers)))))
    return next(count for count in range(most + 1) if all(round(n, count) == round(n, most) for n in numbers))
