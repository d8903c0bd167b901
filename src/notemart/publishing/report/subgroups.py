"""A task's results by site and subgroup, such that no small count follows from the total and the rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import polars as pl

from notemart.publishing.report.calibration import Estimate, estimates_of
from notemart.publishing.report.disclosure import (
    LARGEST_HIDDEN,
    SMALLEST,
    Range,
    added,
    exact,
    hidden_if_small,
    hidden_row,
    is_small,
)
from notemart.publishing.report.leaderboard import Result
from notemart.publishing.report.level_totals import LevelTotals, Size, level_totals
from notemart.publishing.report.marts import HAS_ENOUGH_CASES, Marts
from notemart.publishing.report.outline import TaskOutline

RATIO, SLOPE = "observed_to_expected", "calibration_slope"


@dataclass(frozen=True)
class Group:
    """A row, with nothing in it that the page may not show."""

    name: str | None  # None for all the groups that are too small for a row of their own
    cases: Range
    events: Range | None
    estimates: dict[str, Estimate]  # by metric

    @property
    def is_exact(self) -> bool:
        return self.cases.is_exact and (self.events is None or self.events.is_exact)


class SubgroupTable(NamedTuple):
    attribute: str
    groups: dict[str, list[Group]]  # by model. Empty if every subgroup is too small

    @property
    def names(self) -> set[str]:
        """Those of the groups that have a row of their own."""
        return {group.name for groups in self.groups.values() for group in groups if group.name is not None}


def subgroup_tables(task: TaskOutline, metric: str, results: Sequence[Result], mart: Marts) -> list[SubgroupTable]:
    sizes = mart("subgroup_sizes").filter(task=task.name)
    attribute_of = pl.col("slice").str.split("=").list.first()
    tables = []
    for (attribute,), slices in sizes.sort("slice").group_by(attribute_of, maintain_order=True):
        if slices.height == 1:
            continue
        # A subgroup's name comes from the data, and many cases can be those of one patient.
        named = slices.filter(pl.col("patients") >= SMALLEST)["slice"].to_list()
        groups = {result.model: _groups(task, metric, result, attribute, named, mart) for result in results}
        tables.append(SubgroupTable(attribute, {model: rows for model, rows in groups.items() if rows}))
    return tables


def _groups(
    task: TaskOutline, metric: str, result: Result, attribute: str, slices: Sequence[str], mart: Marts
) -> list[Group]:
    if not shows_parts(result, metric):
        return []
    metrics = mart("model_metrics").filter(task=task.name, model=result.model)
    main = metrics.filter(metric=metric)
    (whole,) = main.filter(slice="all").to_dicts()
    parts = main.filter(pl.col("slice").is_in(slices), HAS_ENOUGH_CASES).drop_nulls("value").to_dicts()
    follows_from_cells = has_few_scores(task, result.model, mart)
    shown_metrics = [metric] if follows_from_cells else [metric, RATIO, SLOPE]
    groups = []
    for part in parts:
        estimates = estimates_of(metrics.filter(slice=part["slice"]), shown_metrics)
        groups.append(group_of(part["slice"].partition("=")[2], part, estimates))
    if follows_from_cells and _has_a_small_cell(task.name, result.model, [part["slice"] for part in parts], mart):
        return []
    groups.sort(key=lambda group: _natural_order(group.name or ""))
    size = whole["n"], whole["events"]
    return beside_the_baseline(groups, size, level_totals(task.name, attribute, size, mart))


def group_of(name: str, metric_row: dict[str, Any], estimates: dict[str, Estimate]) -> Group:
    events = None if metric_row["events"] is None else exact(metric_row["events"])
    return Group(name, exact(metric_row["n"]), events, estimates)


def shows_parts(result: Result, metric: str) -> bool:
    """The parts of a model's results would narrow a figure that is shown as a range."""
    figure = result.figures.get(metric)
    return figure is not None and figure.is_exact and result.main.is_exact


def has_few_scores(task: TaskOutline, model: str, mart: Marts) -> bool:
    """Whether its figures follow from a few counts, as a rule's and those of several classes do."""
    if task.kind != "binary":
        return task.kind != "continuous"
    return mart("predictions").filter(task=task.name, model=model)["score"].n_unique() < SMALLEST


def with_the_rest(groups: Sequence[Group], cases: int, events: int | None, spare: str | None = None) -> list[Group]:
    """The groups, and a row for what they leave of the total.

    If that rest has a small count, one group is known only as what the others leave: the one named `spare`, or else the
    largest. It then loses its ratio of observed to expected events, from which its events would follow.
    """
    rest = _left_by(groups, cases, events)
    if not (groups and any(rest)):
        return list(groups)
    if min(rest) >= SMALLEST:
        return [*groups, Group(None, exact(sum(rest)), None if events is None else exact(rest[0]), {})]

    cover = max(groups, key=lambda group: (group.name == spare, group.cases.low))
    together = [own + left for own, left in zip(_cells(cover), rest, strict=True)]
    if any(left < SMALLEST and both < SMALLEST + LARGEST_HIDDEN for left, both in zip(rest, together, strict=True)):
        # That this group is shown at all would rule out most values of the small count.
        smallest = min(groups, key=lambda group: group.cases.low)
        return with_the_rest([group for group in groups if group is not smallest], cases, events, spare)
    rest_cases = hidden_if_small(sum(rest))
    rest_events = None if events is None else hidden_row(rest)[0]
    widened = Group(
        name=cover.name,
        cases=exact(sum(together)) - rest_cases,
        events=None if rest_events is None else exact(together[0]) - rest_events,
        estimates={metric: estimate for metric, estimate in cover.estimates.items() if metric != RATIO},
    )
    return [*(widened if group is cover else group for group in groups), Group(None, rest_cases, rest_events, {})]


def beside_the_baseline(groups: Sequence[Group], whole: Size, told: LevelTotals) -> list[Group]:
    """As `with_the_rest`, for a reader who also has the baseline table. Each of its totals needs its own cover."""
    members = {key: [group for group in groups if told.total_with(group.name or "") == key] for key in told.sizes}
    if any(min(_left_by(members[key], *size)) < 0 for key, size in told.sizes.items()):
        # Bands and pools of sites are no parts of its levels.
        return beside_the_baseline(groups, whole, replace(told, sizes={None: whole}))

    shown: dict[str | None, Group] = {}
    for key, size in told.sizes.items():
        # Where the baseline table hides a large level to cover a small one, that level is the cover here too.
        covers = [group for group in members[key] if (group.name or "").lower() in told.ranges]
        covered = with_the_rest(members[key], *size, spare=covers[0].name if covers else None)
        for group in covered:
            if group.name is not None:
                cases = told.ranges.get(group.name.lower(), group.cases)
                shown[group.name] = replace(group, cases=Range(max(SMALLEST, cases.low), cases.high))
    rows = [shown[group.name] for group in groups if group.name in shown]
    rest = exact(whole[0]) - added(row.cases for row in rows)
    if not (rows and rest.high):
        return rows
    rest_events = None if whole[1] is None else exact(whole[1]) - added(row.events or exact(0) for row in rows)
    return [*rows, Group(None, rest, rest_events, {})]


def _left_by(groups: Sequence[Group], cases: int, events: int | None) -> list[int]:
    """The events and the non-events, or else the cases, that these groups leave of a total."""
    totals = [cases] if events is None else [events, cases - events]
    return [total - sum(_cells(group)[kind] for group in groups) for kind, total in enumerate(totals)]


def _cells(group: Group) -> list[int]:
    """Its events and its non-events, or else its cases."""
    cases = round(group.cases.low)
    return [cases] if group.events is None else [round(group.events.low), cases - round(group.events.low)]


def _has_a_small_cell(task: str, model: str, slices: Sequence[str], mart: Marts) -> bool:
    """In the confusion matrix of any of these slices, or in what they leave of the whole one."""
    cells = mart("confusion_matrices").filter(pl.col("slice").is_in(["all", *slices]), task=task, model=model)
    signed = pl.when(slice="all").then("n").otherwise(-pl.col("n"))
    left = cells.group_by("label", "predicted").agg(signed.sum())["n"]
    return any(map(is_small, [*cells["n"], *left]))


def _natural_order(level: str) -> tuple[bool, list[tuple[str, float]]]:
    """Site 9 comes before site 10, and the band `under 65` before `65 to under 80`."""
    pieces = re.findall(r"(?=.)(.*?)((?:^-)?\d+(?:\.\d+)?|$)", level)
    return not level.startswith("under "), [(words, float(number or 0)) for words, number in pieces]
