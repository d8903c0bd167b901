"""Times that are given as offsets from an origin. They are held as timestamps, so that one set of SQL serves both."""

from datetime import datetime, timedelta

import polars as pl

from notemart.core.errors import NotemartError
from notemart.inputs import dates
from notemart.inputs.settings import OffsetUnit
from notemart.inputs.values import Column

# No date is read from after dates.LAST_YEAR, so an offset is never mistaken for one.
DAY_ZERO = datetime(5000, 1, 1)
# Midnight stands for a date without a time. Offsets are whole milliseconds, so from here none falls on midnight.
ORIGIN = DAY_ZERO + timedelta(microseconds=1)
SECONDS_IN: dict[OffsetUnit, int] = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
# An offset that is longer than a life was counted to a placeholder, such as 1900-01-01.
LONGEST = timedelta(days=100 * 365)


def offset_times(column: Column, study_unit: OffsetUnit) -> pl.Series:
    """The column's offsets, as times from `ORIGIN`. A whole number of days is a date without a time."""
    unit: OffsetUnit
    if column.cells.dtype == pl.Duration:
        unit, amounts = "seconds", column.cells.dt.total_milliseconds() / 1000
    else:
        _refuse_dates(column)
        unit, amounts = _unit_of(column, study_unit), column.numbers()
    seconds = amounts * SECONDS_IN[unit]
    is_placeholder = (seconds.abs() > LONGEST.total_seconds()).fill_null(False)
    if is_placeholder.sum() == seconds.count():
        column.refuse(is_placeholder, f"as {unit}, every offset is over 100 years. Check the unit under `offsets`.")

    milliseconds = (seconds.set(is_placeholder, None) * 1000).round().cast(pl.Int64)
    is_whole_day = (amounts % 1 == 0) & (unit == "days")
    start = pl.when(is_whole_day).then(DAY_ZERO).otherwise(ORIGIN)
    return pl.select(start + pl.duration(milliseconds=pl.lit(milliseconds), time_unit="us")).to_series()


def as_hours(times: pl.Expr) -> pl.Expr:
    """Times from `offset_times`, as hours from the origin."""
    milliseconds = (times.dt.truncate("1ms") - DAY_ZERO).dt.total_milliseconds()
    return (milliseconds / 3_600_000).round(9)


def shown_time(time: datetime) -> str:
    """A time for a reader: `2021-03-04 14:30` or `2021-03-04`, and for an offset `+26:30 h` or `day 2`."""
    if time.year <= dates.LAST_YEAR:
        return f"{time:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    if not (time - DAY_ZERO) % timedelta(days=1):
        return f"day {(time - DAY_ZERO).days}"
    hours, minutes = divmod(abs(time - ORIGIN) // timedelta(minutes=1), 60)
    return f"{'-' if time < ORIGIN else '+'}{hours}:{minutes:02} h"


def _unit_of(column: Column, study_unit: OffsetUnit) -> OffsetUnit:
    table = column.table
    if column.cells.name in table.durations:
        return "seconds"
    unit, *others = {options.offsets or study_unit for options in table.joined or [table.options]}
    if others:
        raise NotemartError(
            f"{table.file}: a `select` joins files whose `offsets` have different units, so that of "
            f"{column.shown_as} is not clear. State no unit for these files, and convert to {study_unit} in the select."
        )
    return unit


def _refuse_dates(column: Column) -> None:
    if column.cells.dtype.is_temporal():
        is_date = column.cells.is_not_null()
    else:
        filled = column.filled()
        read = dates.parsed_times(filled)
        is_date = read.select(pl.any_horizontal(pl.col(dates.STYLES).is_not_null())).to_series()
        # 20200102 can be an offset, but not if all the others look like dates too.
        if column.looks_numeric() and is_date.sum() < filled.count():
            return
    column.refuse(
        is_date,
        "a date, in a study whose times are `offsets`. Give every time in one way: as an offset, with `index_at: 0` "
        "where the offsets count from that date, or as a date, by adding each offset to its origin in a `select`.",
    )
