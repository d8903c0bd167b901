"""Finds the times of cases and of their rows: dates, or offsets from an origin."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log

import polars as pl

from notemart.drafting.profiles import MOST, Profile, median, share
from notemart.drafting.views import View
from notemart.inputs.offsets import SECONDS_IN
from notemart.inputs.settings import OffsetUnit

TYPICAL_STAY_SECONDS = 3 * 86400
DECADE_MICROSECONDS = 3650 * 86400 * 10**6
NEVER_A_START = ("birth", "death", "end", "follow_up", "clerical", "after_stay", "event", "label")


@dataclass(frozen=True)
class Clock:
    """How the study tells time. With neither a start nor offsets, nothing can be placed before a prediction."""

    start: Profile | None = None
    end: Profile | None = None
    unit: OffsetUnit | None = None  # of offsets
    is_unit_stated: bool = False  # by a heading

    def __bool__(self) -> bool:
        return bool(self.start or self.unit)

    def reads(self, column: Profile) -> bool:
        """Whether the column holds times of this clock."""
        if self.unit:
            return is_offset(column) and _stated_unit(column) in (None, self.unit)
        return column.is_time


def find_clock(cases: View, row_views: list[View]) -> Clock:
    """`row_views` are those of the tables whose rows belong to cases."""
    dated = [view for view in row_views if any(column.is_time for column in view)]
    offsets = [time for view in row_views if view not in dated and (time := row_time(view, is_offset))]
    start = start_column(cases)
    if start and not start.heading.has("start") and dated and all(_is_a_birth(start, view) for view in dated):
        start = None
    if len(offsets) > (len(dated) if start else 0):
        return _offset_clock(cases, offsets)
    return Clock(start, _end_column(cases, start)) if start else Clock()


def _is_a_birth(date: Profile, rows: View) -> bool:
    return all(is_long_before(date, column) for column in rows if column.is_time)


def is_long_before(date: Profile, other: Profile) -> bool:
    """Whether, as a rule, it is over ten years earlier."""
    return median(other.times) - median(date.times) > DECADE_MICROSECONDS


def is_offset(column: Profile) -> bool:
    heading = column.heading
    if not column.is_numeric or column.is_id or column.distinct < 2 or heading.has("duration", "age", "count", "years"):
        return False
    has_unit = heading.has(*SECONDS_IN)
    is_unit_alone = has_unit and not heading.without(*SECONDS_IN, "time", "case", "start", "end", "recorded", "death")
    # `prothrombin_time` is a test, and `lab_time` is when one was done.
    is_time_of_row = heading.has("offset") and not heading.without(
        "offset", "other", "recorded", "start", "end", "case"
    )
    is_stated = "offset" in heading.words or (has_unit and heading.has("offset"))
    return is_stated or is_time_of_row or (is_unit_alone and heading.words != ("min",))


def start_column(cases: View) -> Profile | None:
    """The date that a case starts at: the one that is named so, or else the earliest that is no birth."""
    times = [column for column in cases.table.columns.values() if column.is_time and column.filled >= 0.5]
    if standard := [column for column in times if column.heading.words == ("index", "at")]:
        return standard[0]
    times = [column for column in times if not column.heading.has(*NEVER_A_START)]
    times = [column for column in times if column.heading.has_only("start", "time") or not column.heading.has("before")]
    if named := [column for column in times if column.heading.has("start")]:
        return max(named, key=lambda column: _fitness_as_start(column, cases))
    recent = [column for column in times if not any(is_long_before(column, other) for other in times)]
    recent = [column for column in recent if column.filled >= MOST and not column.heading.has("text", "recorded")]
    return min(recent, key=lambda column: median(column.times), default=None)


def _fitness_as_start(column: Profile, cases: View) -> tuple[bool, ...]:
    is_of_the_case = bool(set(column.heading.words) & cases.table.heading.without("patient"))
    return column.filled >= MOST, "index" in column.heading.words, is_of_the_case, column.has_time_of_day


def _end_column(cases: View, start: Profile) -> Profile | None:
    """The latest date that is named as an end. If the start has no such name either, its only full successor."""
    later = [
        column
        for column in cases
        if column.is_time
        and column is not start
        and column.filled >= 0.5
        and not column.heading.has("death", "follow_up", "clerical")
        and (column not in cases.origins or cases.origins[column].join.on[0][0].is_unique)
        and share(column.times.dt.date() >= start.times.dt.date()) >= MOST
    ]
    ends = [column for column in later if column.heading.has("end")]
    # Another table's end may be that of the patient's insurance or record.
    ends = [column for column in ends if column not in cases.origins] or ends
    if not start.heading.has("start") and len(full := [column for column in later if column.filled >= MOST]) == 1:
        ends = ends or [column for column in full if not column.heading.has("text", "recorded")]
    return max(ends, key=lambda column: (round(column.filled, 1), median(column.times - start.times)), default=None)


def _offset_clock(cases: View, row_offsets: list[Profile]) -> Clock:
    own = [column for column in cases.table.columns.values() if is_offset(column)]
    stated = [unit for column in (*row_offsets, *own) if (unit := _stated_unit(column))]
    own = [column for column in own if not stated or _stated_unit(column) in (None, stated[0])]
    ends = [column for column in own if column.heading.has("end") and not column.heading.has("death")]
    end = max(ends, key=lambda column: median(column.numbers), default=None)
    # Most offsets count from the case's own start. One that starts later than 0 has another origin.
    starts = [column for column in own if column.heading.has("start") and column not in ends]
    start = next((column for column in starts if share(column.numbers > 0) >= MOST), None)
    if stated:
        return Clock(start, end, stated[0], is_unit_stated=True)
    if end:
        span = median(end.numbers - start.numbers if start else end.numbers)
    else:
        span = 2 * max(median(column.numbers.abs()) for column in row_offsets)
    misfits = {unit: abs(log(max(span, 1) * seconds / TYPICAL_STAY_SECONDS)) for unit, seconds in SECONDS_IN.items()}
    return Clock(start, end, sorted(misfits, key=misfits.__getitem__)[0])


def _stated_unit(column: Profile) -> OffsetUnit | None:
    return next((unit for unit in SECONDS_IN if column.heading.has(unit)), None)


def row_time(view: View, is_time: Callable[[Profile], bool]) -> Profile | None:
    """When a row became known: the latest of its times, such as that of a result and not of its sample."""
    times = [column for column in view if is_time(column) and column.filled]
    times = [column for column in times if not column.heading.has("birth", "death", "clerical", "follow_up")]
    # A row that repeats its stay's admission date was not written then.
    times = [column for column in times if not column.heading.has("at_start") or column.heading.has("recorded")]
    if view.table.heading.has("drug") and any(column.heading.has("start") for column in times):
        times = [column for column in times if not column.heading.has("end")]  # a drug is known once it is started
    fullest = max((column.filled for column in times), default=0)
    times = [column for column in times if column.filled >= MOST * fullest]
    times = [column for column in times if not column.heading.has("discharge")] or times
    standard = [column for column in times if column.name in ("written_at", "coded_at", "measured_at")]
    return max(standard or times, key=lambda column: _mean_delay(column, times[0]), default=None)


def row_time_sql(view: View, time: Profile) -> str:
    """Where only the date is always there, a row that also has a time on or after that day is dated by it."""
    if not time.is_time or time.has_time_of_day:
        return time.sql
    finer = [
        column
        for column in view
        if column.is_time
        and column.has_time_of_day
        and not column.heading.has("birth", "death", "clerical", "follow_up", "end")
        and share(column.times >= time.times) >= MOST
    ]
    times = [*sorted(finer, key=lambda column: -_mean_delay(column, time)), time]
    cast = "::varchar" if len({column.source.cells.dtype == pl.String for column in times}) > 1 else ""
    return f"coalesce({', '.join(column.sql + cast for column in times)})" if finer else time.sql


def values_of(time: Profile) -> pl.Series:
    """Its dates or its offsets."""
    return time.times if time.is_time else time.numbers


def _mean_delay(time: Profile, reference: Profile) -> float:
    delay = (values_of(time).to_physical() - values_of(reference).to_physical()).mean()
    return delay if isinstance(delay, float) else 0.0
