"""A task's results on later cases, and at each site when it is left out of training."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from notemart.describing.sample_sizes import EVENTS_TO_JUDGE
from notemart.publishing.report.calibration import Estimate, estimates_of
from notemart.publishing.report.leaderboard import Result
from notemart.publishing.report.marts import HAS_ENOUGH_CASES, Marts
from notemart.publishing.report.outline import TaskOutline
from notemart.publishing.report.subgroups import (
    RATIO,
    SLOPE,
    Group,
    SubgroupTable,
    group_of,
    has_few_scores,
    shows_parts,
    with_the_rest,
)

PARTS = {"trained on": "Earlier, and learnt from", "tested": "Later, and tested"}
OTHER_PARTS = {
    "undated": "cases without a date",
    "patient in training": "later cases of patients who were learnt from",
}
STILL_OPEN = "earlier cases whose outcome was not yet known"


def later_cases(task: TaskOutline, metric: str, results: Sequence[Result], mart: Marts) -> dict[str, Any] | None:
    """None if the study has no such validation, and no `models` if there are too few cases to show."""
    split = mart("temporal_split").filter(task=task.name)
    if split.is_empty():
        return None
    shown = {row["part"]: row for row in split.filter(HAS_ENOUGH_CASES).to_dicts()}
    groups = [group_of(title, shown[part], {}) for part, title in PARTS.items() if part in shown]
    events = None if split["events"].has_nulls() else int(split["events"].sum())
    parts = with_the_rest(groups, int(split["n"].sum()), events, spare=PARTS["trained on"])
    section = {"by": split["split_by"][0], "from": split["split_at"][0], "parts": parts, "models": {}}
    if [part.name for part in parts[:2]] != list(PARTS.values()):
        return section
    tested = parts[1]
    section["tested"] = tested
    others = sorted(set(split["part"]) - PARTS.keys())
    section["left_out"] = list(dict.fromkeys(OTHER_PARTS.get(part, STILL_OPEN) for part in others))
    section["has_too_few"] = tested.events is not None and (
        min(tested.events.high, (tested.cases - tested.events).high) < EVENTS_TO_JUDGE
    )
    for result in _divisible(task, metric, results, mart):
        rows = mart("temporal_metrics").filter(task=task.name, model=result.model, slice="all")
        if estimates := _estimates(rows, metric, tested):
            has_fewer_cases = rows["n"].max() != shown["tested"]["n"]
            section["models"][result.model] = {"estimates": estimates, "has_fewer_cases": has_fewer_cases}
    return section


def left_out_sites(
    task: TaskOutline, metric: str, results: Sequence[Result], sites: SubgroupTable, mart: Marts
) -> dict[str, dict[str, dict[str, Estimate]]]:
    """The figures by model and site, for the sites that have a row of their own in the table of `sites`."""
    transfers = mart("site_transfer").filter(task=task.name, is_left_out=True)
    table: dict[str, dict[str, dict[str, Estimate]]] = {}
    for result in _divisible(task, metric, results, mart):
        for site in sites.groups.get(result.model, []):
            if site.name is None:
                continue
            if estimates := _estimates(transfers.filter(model=result.model, tested_on=site.name), metric, site):
                table.setdefault(result.model, {})[site.name] = estimates
    return table


def _divisible(task: TaskOutline, metric: str, results: Sequence[Result], mart: Marts) -> list[Result]:
    """These marts have no confusion matrices, so a figure that follows from one cannot be shown to hide its cells."""
    return [
        result for result in results if shows_parts(result, metric) and not has_few_scores(task, result.model, mart)
    ]


def _estimates(rows: pl.DataFrame, metric: str, group: Group) -> dict[str, Estimate]:
    """The ratio would give away the events of a group whose count is shown as a range."""
    metrics = [metric, RATIO, SLOPE] if group.is_exact else [metric, SLOPE]
    estimates = estimates_of(rows, metrics)
    return estimates if metric in estimates else {}
