"""The flow from all cases to those that each task analysed, without a count from 1 to 10."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from notemart.core.privacy import HIDES_SMALL, IS_SMALL
from notemart.describing.suppression import is_small, reasons_to_hide

SCHEMA = pl.Schema(
    {
        "task": pl.String(),
        "step": pl.Int32(),
        "reason": pl.String(),
        **dict.fromkeys(("left_out", "cases", "patients", "events"), pl.Int64()),
        "hidden_because": pl.String(),
    }
)

Row = dict[str, Any]
Step = tuple[str, int]  # its reason, and the cases that it leaves out


def case_flow(counts: pl.DataFrame) -> pl.DataFrame:
    """`counts` has the same columns with nothing hidden. Step 0 of each task is all the cases."""
    flows = [flow.to_dicts() for flow in counts.sort("task", "step").partition_by("task", maintain_order=True)]
    # Every flow starts from the same total, so all must hide it if one does.
    leaves_out_few = any(is_small(flow[0]["cases"] - flow[-1]["cases"]) for flow in flows)
    hides_total = leaves_out_few or _one_shows_what_another_hides(flows)
    # Where a step covers nothing but the total, no other task may show that same step.
    plain_flows = [flow for flow in flows if not any(is_small(row["left_out"]) for row in flow[1:])]
    covers = _steps(plain_flows, hides_total, are_hidden=True) if hides_total else set()
    return pl.DataFrame([row for flow in flows for row in _hidden_flow(flow, hides_total, covers)], SCHEMA)


def _one_shows_what_another_hides(flows: list[list[Row]]) -> bool:
    """Tasks often share a step, as when they have one population."""
    hidden, shown = (_steps(flows, hides_total=False, are_hidden=state) for state in (True, False))
    return bool(hidden & shown)


def _steps(flows: list[list[Row]], hides_total: bool, are_hidden: bool) -> set[Step]:
    """Those that these flows, each on its own, would hide or would show."""
    return {
        (row["reason"], row["left_out"])
        for flow in flows
        for row, why in zip(flow[1:], _reasons(flow, hides_total)[0][1:], strict=True)
        if bool(why) == are_hidden
    }


def _hidden_flow(flow: list[Row], hides_total: bool, covers: set[Step]) -> Iterator[Row]:
    own_reasons, hides_analysed = _reasons(flow, hides_total)
    reasons = [
        why or (HIDES_SMALL if (row["reason"], row["left_out"]) in covers else None)
        for row, why in zip(flow, own_reasons, strict=True)
    ]
    cases = []
    for step, row in enumerate(flow):
        follows_from_start = not any(reasons[: step + 1])
        follows_from_end = not (any(reasons[step + 1 :]) or hides_analysed)
        is_shown = (follows_from_start or follows_from_end) and not is_small(row["cases"])
        cases.append(row["cases"] if is_shown else None)
    patients = _shown_patients(flow, cases)

    for step, row in enumerate(flow):
        events, is_last = row["events"], step == len(flow) - 1
        hides_events = events is not None and bool(is_small(events) or is_small(row["cases"] - events))
        shown = {
            "left_out": None if reasons[step] else row["left_out"],
            "cases": cases[step],
            "patients": patients[step],
            "events": events if is_last and not hides_events else None,
        }
        is_hiding = any(value is None and row[name] is not None for name, value in shown.items())
        yield row | shown | {"hidden_because": reasons[step] or (HIDES_SMALL if is_hiding else None)}


def _reasons(flow: list[Row], hides_total: bool) -> tuple[list[str | None], bool]:
    """Why each step's count is hidden, and whether the number analysed is. For step 0, that count is the total."""
    analysed = flow[-1]["cases"]
    hides_analysed = bool(is_small(analysed))
    left_out = [row["left_out"] for row in flow[1:]]
    # A total that is to stay hidden needs the same cover as a small count.
    _, _, *reasons = reasons_to_hide([analysed if hides_analysed else 0, int(hides_total), *left_out])
    if is_small(sum(left_out)):
        reasons = [IS_SMALL] * len(left_out)
    return [HIDES_SMALL if hides_total else None, *reasons], hides_analysed


def _shown_patients(flow: list[Row], cases: list[int | None]) -> list[int | None]:
    """Patients are shown where they differ from the cases, and from other steps' patients, by no small number."""
    shown: dict[int, int] = {}
    last = len(flow) - 1
    for step in (last, *range(last)):
        patients, step_cases = flow[step]["patients"], cases[step]
        if patients is None or step_cases is None:
            continue
        if not any(is_small(abs(patients - other)) for other in (0, step_cases, *shown.values())):
            shown[step] = patients
    return [shown.get(step) for step in range(len(flow))]
