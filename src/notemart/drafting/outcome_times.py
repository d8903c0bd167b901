"""Finds when an outcome happened, and whether it belongs to a stay."""

from dataclasses import replace

import polars as pl

from notemart.drafting.case_table import CaseTable
from notemart.drafting.clock import Clock, values_of
from notemart.drafting.outcome import Outcome, with_events
from notemart.drafting.profiles import FEWEST_TO_QUOTE, MOST, Profile, share
from notemart.drafting.vocabulary import Heading


def with_time(outcome: Outcome, cases: CaseTable, clock: Clock) -> Outcome:
    """Adds when it happened, and the stay that it happened in, where the data says so."""
    column, events = outcome.column, outcome.events
    if not clock or column is None:
        return outcome
    times = [time for time in cases.view if clock.reads(time) and time not in (clock.start, clock.end)]
    time = column if column in times else next((time for time in times if _dates(time, outcome)), None)
    end = _stay_end(outcome, time, cases, clock)
    # A later date of death is of a death after the stay, unless another column says that it was within.
    known = [time] if time and time is column else _times_of_events(events, time, end)
    return replace(
        outcome,
        occurred_at=_earliest(known),
        time_columns=tuple(known),
        stay_end=end,
        is_timed=bool(known or end) or (column.heading.has("after_stay", "duration") and bool(clock.end)),
    )


def within_the_stay(outcome: Outcome, clock: Clock) -> Outcome | None:
    """A patient's date of death also says which of their stays ended in it."""
    if not (outcome.is_death and outcome.time_columns and clock.end) or outcome.stay_end:
        return None
    events = _is_by(outcome.time_columns[0], clock.end).fill_null(False)
    if events.sum() < FEWEST_TO_QUOTE or Heading.of(outcome.task).has_number:
        return None
    within = replace(outcome, task="death_in_hospital", choice="death_in_hospital", stay_end=clock.end)
    return with_events(within, events, "yes")


def _times_of_events(events: pl.Series | None, time: Profile | None, end: Profile | None) -> list[Profile]:
    """The columns whose earliest value dates every event. An event of the stay came by its end at the latest."""
    if events is None:
        return []
    if time and values_of(time).filter(events).count() == events.sum():
        return [time, end] if end and (values_of(time) > values_of(end)).any() else [time]
    if end and values_of(end).filter(events).count() == events.sum():
        return [time, end] if time else [end]
    return []


def _earliest(times: list[Profile]) -> str:
    """As SQL. The draft lists dates as `times` for it."""
    if len(times) < 2:
        return "".join(time.sql for time in times)
    return f"least({', '.join(time.sql + ('' if time.is_time else '::double') for time in times)})"


def _dates(time: Profile, outcome: Outcome) -> bool:
    """Whether the time is filled for the cases with the outcome, and hardly for any other."""
    if outcome.events is None or not 0 < time.filled < 1:
        return False
    is_filled, events = values_of(time).is_not_null(), outcome.events.fill_null(False)
    return share(is_filled.filter(events)) >= MOST and share(events.filter(is_filled)) >= MOST


def _stay_end(outcome: Outcome, time: Profile | None, cases: CaseTable, clock: Clock) -> Profile | None:
    """A death is of the stay if its time is, or if it is a status of the stay with no period of its own."""
    column = outcome.column
    if not (clock.end and column and outcome.is_death):
        return None
    if time:
        return clock.end if share(_is_by(time, clock.end)) >= MOST else None
    heading = column.heading
    if heading.has_number or heading.has("years", "months", "follow_up") or cases.is_shared(column):
        return None
    is_followed_up = any(clock.reads(other) and other.heading.has("follow_up") for other in cases.own_columns)
    if is_followed_up and not heading.has("in_stay", "discharge", "ward"):
        return None
    # `unit_discharge_status` goes with `unit_discharge_time`.
    ends = [end for end in cases.own_columns if clock.reads(end) and end.heading.has("end") and end.filled >= 0.5]
    return max([clock.end, *ends], key=lambda end: len(set(end.heading.words) & heading.without("end", "time")))


def _is_by(time: Profile, end: Profile) -> pl.Series:
    return time.times.dt.date() <= end.times.dt.date() if time.is_time else time.numbers <= end.numbers
