"""A task's flow from all cases to those analysed."""

from dataclasses import dataclass

from notemart.publishing.report.cohorts import known_size, small_classes
from notemart.publishing.report.disclosure import HIDDEN, Range, added, exact, hidden_parts
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import TaskOutline


@dataclass(frozen=True)
class Step:
    reason: str
    left_out: Range
    remaining: Range


@dataclass(frozen=True)
class Flow:
    total: Range
    steps: list[Step]
    analysed: Range
    patients: int | None
    events: int | None


def flow_of(task: TaskOutline, all_cases: Range, mart: Marts) -> Flow | None:
    """What the mart hides becomes the range that its other counts leave for it."""
    rows = mart("case_flow").filter(task=task.name).sort("step").to_dicts()
    if not rows:
        return None
    first, *steps = rows
    last, small = rows[-1], small_classes(task, mart)
    analysed = HIDDEN if last["cases"] is None else known_size(last["cases"], small)
    total = all_cases if first["cases"] is None or small else exact(first["cases"])
    # A small class widens both ends alike, and leaves the difference between them as it is.
    is_known = first["cases"] is not None and last["cases"] is not None
    all_left_out = exact(first["cases"] - last["cases"]) if is_known else total - analysed
    left_out = hidden_parts(all_left_out, [(row["left_out"], row["hidden_because"]) for row in steps])

    shown = []
    for place, row in enumerate(steps, 1):
        from_start, from_end = total - added(left_out[:place]), analysed + added(left_out[place:])
        remaining = min(from_end, from_start, key=lambda known: known.high - known.low)
        shown.append(Step(row["reason"], left_out[place - 1], remaining))
    return Flow(all_cases, shown, analysed, None if small else last["patients"], last["events"])
