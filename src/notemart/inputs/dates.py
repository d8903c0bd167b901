"""Dates and times as databases, spreadsheets and messages write them."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from zoneinfo import available_timezones

import polars as pl

from notemart.inputs.findings import Findings

UNAMBIGUOUS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y-%b-%d", "%d.%m.%y", "%d.%m.%Y"),
    *("%d %B %Y", "%d-%B-%Y", "%d/%B/%Y", "%d%B%Y", "%d %B %y", "%d-%B-%y", "%d/%B/%y", "%d%B%y"),
    *("%B %d, %Y", "%B %d %Y"),
]
STYLES = {
    "day_first": ["%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y"],
    "month_first": ["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y"],
}
# Each of these turns one way of writing into one that DATE_AND_TIME reads.
REWRITINGS = {
    r"\s+": " ",
    r"^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? ": "",
    r"^([A-Z]{3} \d\d?) (\d\d:\d\d:\d\d(?: UTC| GMT)?) (\d{4})$": "$1 $3 $2",  # Unix's `date`
    r"^(000\d|1[7-9]\d\d|2\d\d\d|9999)(\d\d)(\d\d)(?:T|\b|(\d{4}))": "$1-$2-$3 $4",  # HL7 and DICOM
    r"^(\d{4}-\d\d-\d\d|\S+/\d{4})[ T]+(\d\d)(\d\d)(\d\d)": "$1 $2:$3:$4",
    r"^(\d{4}-\d\d-\d\d|\S+/\d{4})[ T]+(\d\d)(\d\d)": "$1 $2:$3",
    r" $": "",
}
CLOCK = (
    r"(?P<hour>\d\d?)[:.](?P<minute>[0-5]\d)(?:[:.](?P<second>[0-5]\d)(?:[:.,](?P<fraction>\d+))?)?"
    r" ?(?P<half>[AP]M)?"
)
ZONE = r"(?P<zone>Z|(?:UTC|GMT)? ?(?P<sign>[+-])(?P<hours>\d\d):?(?P<minutes>\d\d)?|UTC|GMT|[A-Z]+/[A-Z_/-]+)"
# A date ends in a digit, so the T of OCT does not start a time.
DATE_AND_TIME = rf"^(?P<date>.*?\d)(?:[T ,:-]+{CLOCK} ?{ZONE}?)?$"

TIME_ONLY = r"^\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AP]M)?$"
# Days that no calendar has: MySQL's and .NET's empty dates, and the zeros of SAS and of spreadsheets.
ZERO_DATE = (
    r"^(?:0|01JAN60|000[01]-0[01]-0[01]|1900-01-00|0?[01][/.-]0?[01][/.-]000[01]"
    r"|(?:0?0[/.-]0?1|0?1[/.-]0?0)[/.-](?:19)?00)$"
)
# Programs write a day outside these years for "never" or "not known".
FIRST_YEAR, LAST_YEAR = 1901, 2998
# What zero means to Excel for Mac, to SAS and Stata, and to Unix.
EPOCHS = [datetime(1904, 1, 1), datetime(1960, 1, 1), datetime(1970, 1, 1)]


def parsed_times(cells: pl.Series, styles: Iterable[str] = STYLES) -> pl.DataFrame:
    """For each cell: its time under each style, in UTC if it `has_offset`; and whether it `names_no_day`."""
    distinct = cells.unique().drop_nulls().alias("cell").to_frame()
    written = pl.col("cell").str.to_uppercase()
    for pattern, replacement in REWRITINGS.items():
        written = written.str.replace_all(pattern, replacement)
    parts = distinct.with_columns(written=written).with_columns(
        pl.col("written").str.extract_groups(DATE_AND_TIME).struct.unnest()
    )
    parts = parts.join(_days(parts["date"], styles), on="date", how="left")
    regions = parts["zone"].filter(parts["zone"].str.contains("/")).unique()
    read = parts.select(
        "cell",
        *(_shifted_to_utc(pl.col(style) + _time_of_day(), regions).alias(style) for style in styles),
        has_offset=pl.col("zone").is_not_null(),
        names_no_day=pl.col("written").str.contains(TIME_ONLY) | pl.col("date").str.contains(ZERO_DATE),
    )
    in_order = cells.alias("cell").to_frame().join(read, on="cell", how="left", maintain_order="left")
    return in_order.with_columns(pl.col("has_offset", "names_no_day").fill_null(False))


def is_placeholder(times: pl.Series) -> pl.Series:
    return ~times.dt.year().is_between(FIRST_YEAR, LAST_YEAR).fill_null(True)


def is_stray_epoch(times: pl.Series, findings: Findings | None = None) -> pl.Series:
    """A program's day zero is a real date only among other days of that year."""
    anywhere = (findings or Findings()).anywhere
    strays = pl.repeat(False, len(times), eager=True)
    for epoch in EPOCHS:
        # A time zone can move it into the day before.
        is_zero = times.is_between(epoch - timedelta(hours=12), epoch + timedelta(days=1), closed="left")
        is_near = times.is_between(epoch - timedelta(days=365), epoch + timedelta(days=365))
        if not anywhere((times.name, epoch), (is_near & ~is_zero).any(), matters=is_zero.any()):
            strays |= is_zero.fill_null(False)
    return strays


def to_utc(local: pl.Series, zone: str, is_second_pass: pl.Series) -> pl.Series:
    """Times on a zone's clock as UTC. The hour in which clocks go back passes twice."""
    which = pl.when(is_second_pass).then(pl.lit("latest")).otherwise(pl.lit("earliest"))
    # A time in the hour that was skipped was read off a clock that had not been put forward yet.
    readings = (
        (pl.lit(local) + timedelta(hours=hours)).dt.replace_time_zone(zone, ambiguous=which, non_existent="null")
        for hours in (0, 1)
    )
    return pl.select(pl.coalesce(readings).dt.convert_time_zone("UTC").dt.replace_time_zone(None)).to_series()


def _days(dates: pl.Series, styles: Iterable[str]) -> pl.DataFrame:
    """Each distinct date, as midnight of its day under each style."""

    def day(formats: list[str]) -> pl.Expr:
        readings = (pl.col("date").str.to_date(form, strict=False) for form in formats)
        # %Y also matches the 03 of 03/04/21.
        return pl.coalesce(pl.when(date.dt.year() >= 1000).then(date) for date in readings).cast(pl.Datetime("us"))

    return dates.unique().to_frame().with_columns(day(UNAMBIGUOUS + STYLES[style]).alias(style) for style in styles)


def _time_of_day() -> pl.Expr:
    hour, minute, second = (pl.col(name).cast(pl.Int64).fill_null(0) for name in ("hour", "minute", "second"))
    microseconds = pl.col("fraction").fill_null("").str.pad_end(6, "0").str.head(6).cast(pl.Int64)
    is_on_24_hour_clock = pl.col("half").is_null() & ((hour < 24) | (hour * 60 + minute == 24 * 60))
    hour = pl.when(is_on_24_hour_clock).then(hour).when(hour <= 12).then(hour % 12 + 12 * (pl.col("half") == "PM"))
    return pl.duration(hours=hour, minutes=minute, seconds=second, microseconds=microseconds)


def _shifted_to_utc(written: pl.Expr, regions: pl.Series) -> pl.Expr:
    """The time less its written offset, or less that of its region, such as EUROPE/LONDON."""
    minutes = pl.col("hours").cast(pl.Int32) * 60 + pl.col("minutes").cast(pl.Int32).fill_null(0)
    offset = pl.when(pl.col("sign") == "-").then(-minutes).otherwise(minutes).fill_null(0)
    names_a_region = pl.col("zone").str.contains("/").fill_null(False)
    choices = [pl.when(~names_a_region).then(written - pl.duration(minutes=offset))]
    known_zones = available_timezones() if len(regions) else set()  # listing them reads many files
    for zone in known_zones:
        if zone.upper() in regions:
            there = written.dt.replace_time_zone(zone, ambiguous="earliest", non_existent="null")
            in_utc = there.dt.convert_time_zone("UTC").dt.replace_time_zone(None)
            choices.append(pl.when(pl.col("zone") == zone.upper()).then(in_utc))
    return pl.coalesce(choices)
