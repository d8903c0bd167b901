"""Casts columns of text to numbers and times. A column is read one way throughout, or refused."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

import polars as pl

from notemart.errors import NotemartError, counted
from notemart.inputs.files import LINE, Table

MISSING = ["", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "-", ".", r"\n"]

NUMBER_STYLES = {"point": (".", ","), "comma": (",", ".")}
YEAR_FIRST = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%d%b%Y",
    "%b %d, %Y",
    "%B %d, %Y",
]
DATE_STYLES = {
    "day_first": ["%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%y", "%d.%m.%Y", "%d-%b-%y"],
    "month_first": ["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y", "%d.%m.%y", "%d.%m.%Y", "%d-%b-%y"],
}
CLOCKS = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p", "%I:%M%p"]
MOMENT = (
    r"(?i)^(?P<date>.+?)(?:[T ,:]+(?P<clock>\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?)"
    r" ?(?P<zone>Z|UTC|(?P<sign>[+-])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?)?$"
)


@dataclass(frozen=True)
class Column:
    """A column of a table, under the name by which the user knows it."""

    table: Table
    cells: pl.Series
    shown_as: str

    def refuse(self, offending: pl.Series, problem: str) -> None:
        """Raise if any row offends. The message says where, and never what the cell holds."""
        if not offending.any():
            return
        rows = self.table.rows
        first = f" (first at line {rows[LINE].filter(offending)[0]})" if LINE in rows.columns else ""
        raise NotemartError(
            f"{self.table.file}, column {self.shown_as}: {counted(int(offending.sum()), 'row')}{first}: {problem}"
        )

    def text(self) -> pl.Series:
        cells = self.cells
        if cells.dtype.is_nested():
            self.refuse(cells.is_not_null(), "a cell holds a list or a structure.")
            return pl.Series(cells.name, [None] * len(cells), pl.String)
        if cells.dtype.is_float():
            # pandas stores whole numbers as floats once one of them is missing.
            return cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
        return cells.cast(pl.String)

    def word(self) -> pl.Series:
        """Text without surrounding spaces, in one Unicode form: for ids, codes and names."""
        words = self.text().str.strip_chars()
        return words.str.normalize("NFC") if words.str.contains(r"[^\x00-\x7f]").any() else words

    def looks_numeric(self) -> bool:
        filled = self._filled().drop_nulls()
        return filled.str.contains(r"^[<>=≤≥ ]*[+-]?[\d.,' ]*\d(e[+-]?\d+)?$").sum() * 2 > len(filled)

    def numbers(self) -> pl.Series:
        if self.cells.dtype.is_numeric() or self.cells.dtype == pl.Boolean:
            numbers = self.cells.cast(pl.Float64).fill_nan(None)
            self.refuse(numbers.is_infinite(), "not a finite number.")
            return numbers
        filled = self._filled()
        stated = self.table.options.decimal
        readings = [_as_number(filled, *NUMBER_STYLES[style]) for style in ([stated] if stated else NUMBER_STYLES)]
        if not stated and not self.table.semicolons and readings[0].count() == filled.count():
            # Outside semicolon files, 1.234 is what it looks like. 1,234 is ambiguous everywhere.
            readings = readings if filled.str.contains(",").any() else readings[:1]
        return self._settled(
            filled,
            readings,
            "not a number. Remove units, symbols and words, or leave the cell empty.",
            "a mark could be a decimal or a thousands separator. State `decimal: point` or `decimal: comma`",
        )

    def times(self, zone: ZoneInfo | None) -> tuple[pl.Series, pl.Series]:
        """Times on the study's clock, and whether each came with a UTC offset."""
        if self.cells.dtype in (pl.Datetime, pl.Date):
            zoned = pl.repeat(getattr(self.cells.dtype, "time_zone", None) is not None, len(self.cells), eager=True)
            moments = self.cells.cast(pl.Datetime("us"))
        else:
            moments, zoned = self._parsed_times()
        if zone:
            local = moments.dt.replace_time_zone("UTC").dt.convert_time_zone(zone.key).dt.replace_time_zone(None)
            moments = local.zip_with(zoned, moments)
        return moments, zoned

    def _parsed_times(self) -> tuple[pl.Series, pl.Series]:
        filled = self._filled()
        distinct = filled.unique().drop_nulls().alias("cell").to_frame()
        parts = distinct.with_columns(pl.col("cell").str.to_uppercase().str.extract_groups(MOMENT).struct.unnest())
        stated = self.table.options.dates
        styles = [style for style in DATE_STYLES if stated in (style, None)]
        read = parts.select(
            "cell",
            pl.col("zone").is_not_null(),
            *(_as_time(YEAR_FIRST + DATE_STYLES[style]).alias(style) for style in styles),
        )
        read = filled.alias("cell").to_frame().join(read, on="cell", how="left", maintain_order="left")
        moments = self._settled(
            filled,
            [read[style] for style in styles],
            "not a date. Write dates as 2021-03-04 14:30, not as serial numbers, and all in one order.",
            "the day cannot be told from the month. State `dates: day_first` or `dates: month_first`",
        )
        return moments, read["zone"].fill_null(False)

    def _filled(self) -> pl.Series:
        cells = self.text().str.normalize("NFKC").str.strip_chars().str.to_lowercase().str.replace("−", "-")
        return cells.set(cells.is_in(MISSING).fill_null(False), None)

    def _settled(self, filled: pl.Series, readings: list[pl.Series], unreadable: str, ambiguous: str) -> pl.Series:
        best, *others = sorted(readings, key=lambda reading: reading.null_count())
        self.refuse(filled.is_not_null() & best.is_null(), unreadable)
        for other in others:
            if other.null_count() == best.null_count():
                self.refuse(other.ne_missing(best), f"{ambiguous} for this file under `files`.")
        return best


def _as_number(cells: pl.Series, decimal: str, thousands: str) -> pl.Series:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}' ]\d{{3}})+|\d*"
    valid = cells.str.extract(rf"^([+-]?(?:{whole})(?:[{decimal}]\d*)?(?:e[+-]?\d{{1,2}})?)$")
    return valid.str.replace_all(f"[{thousands}' ]", "").str.replace(",", ".").cast(pl.Float64, strict=False)


def _as_time(date_formats: list[str]) -> pl.Expr:
    dates = [pl.col("date").str.to_date(form, strict=False) for form in date_formats]
    # %Y also matches the 03 of 03/04/21.
    date = pl.coalesce(pl.when(date.dt.year() >= 1000).then(date) for date in dates)
    clock = pl.coalesce(pl.col("clock").fill_null("00:00").str.to_time(form, strict=False) for form in CLOCKS)
    minutes = pl.col("hours").cast(pl.Int32) * 60 + pl.col("minutes").cast(pl.Int32).fill_null(0)
    offset = pl.when(pl.col("sign") == "-").then(-minutes).otherwise(minutes).fill_null(0)
    return date.dt.combine(clock, "us") - pl.duration(minutes=offset)
