"""Reads columns of text as ids, numbers and times. A column is read one way throughout, or refused."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

import polars as pl

from notemart.core.errors import NotemartError, counted
from notemart.inputs import dates
from notemart.inputs.distinct import by_distinct
from notemart.inputs.formats import EXACT_DIGITS
from notemart.inputs.missing import MISSING, without
from notemart.inputs.table import LINE, Table

NUMBER_STYLES = {"point": (".", ","), "comma": (",", ".")}
SCIENTIFIC = r"(?i)^\d(?:[.,]\d+e\+?|e\+)\d+$"


class Times(NamedTuple):
    local: pl.Series  # on the study's clock
    utc: pl.Series  # null where no UTC offset was given


@dataclass(frozen=True)
class Column:
    """A column of a table, under the name by which the user knows it."""

    table: Table
    cells: pl.Series
    shown_as: str

    def refuse(self, offending: pl.Series, problem: str) -> None:
        """Raise if any row offends. The message says where, and never what the cell holds."""
        if offending.any():
            raise self._error(offending, problem)

    def _error(self, offending: pl.Series, problem: str) -> NotemartError:
        table = self.table
        rows = ("at least " if table.is_a_piece else "") + counted(int(offending.sum()), "row")
        if LINE in table.rows:
            rows += f" (first at {table.place(table.rows[LINE].filter(offending)[0])})"
        return NotemartError(f"{table.file}, column {self.shown_as}: {rows}: {problem}")

    def text(self) -> pl.Series:
        cells = self.cells
        if cells.dtype.is_nested():
            self.refuse(cells.is_not_null(), "a cell holds a list or a structure.")
            return pl.Series(cells.name, [None] * len(cells), pl.String)
        if cells.dtype.is_float():
            # pandas stores whole numbers as floats once one of them is missing.
            return cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
        try:
            return cells.cast(pl.String)
        except pl.exceptions.PolarsError:
            raise NotemartError(f"{self.table.file}, column {self.shown_as}: holds bytes. Export it as text.") from None

    def word(self) -> pl.Series:
        """Text without surrounding spaces, in one Unicode form: for codes and names."""
        return by_distinct(self.text(), _words)

    def saved_as_number(self) -> pl.Series:
        """Whether each cell was a number in its file, where zeros at either end are not kept."""
        if self.cells.dtype.is_numeric():
            return self.text().is_not_null()
        number_cells = self.table.number_cells.get(self.cells.name)
        if number_cells is None or self.cells.dtype != pl.String:
            return pl.repeat(False, len(self.cells), eager=True)
        return self.cells.is_in(number_cells.implode()).fill_null(False)

    def ids(self) -> pl.Series:
        ids = by_distinct(self.text(), lambda cells: without(_words(cells), MISSING))
        is_rounded = ids.str.contains(SCIENTIFIC).fill_null(False)
        if not (self.cells.dtype.is_integer() or self.cells.dtype.is_decimal()):
            digits = 7 if self.cells.dtype == pl.Float32 else EXACT_DIGITS
            is_rounded |= self.saved_as_number() & (ids.str.len_bytes() > digits).fill_null(False)
        self.refuse(
            is_rounded,
            "the id was saved as a number in scientific notation or too long to be exact, so digits may be lost and "
            "different ids merged. Export it again as text, without opening the file in a spreadsheet.",
        )
        return by_distinct(ids, lambda cells: cells.str.replace(r"^(\d+)[.,]0+$", "$1"))

    def looks_numeric(self) -> bool:
        filled = self.filled().drop_nulls()
        return filled.str.contains(r"^[<>=≤≥ ]*[+-]?[\d.,' ]*\d(e[+-]?\d+)?$").sum() * 2 > len(filled)

    def numbers(self) -> pl.Series:
        if self.cells.dtype.is_numeric() or self.cells.dtype == pl.Boolean:
            numbers = self.cells.cast(pl.Float64).fill_nan(None)
            self.refuse(numbers.is_infinite(), "not a finite number.")
            return numbers
        is_number = self.saved_as_number()
        written = self.filled().set(is_number, None)
        styles = [style for style in NUMBER_STYLES if self.table.options.decimal in (style, None)]
        # Outside semicolon files, 1.234 is what it looks like. 1,234 is ambiguous everywhere.
        has_a_comma = self.table.findings.anywhere((self.shown_as, ","), written.str.contains(",", literal=True).any())
        numbers = self._only_reading(
            written,
            {style: by_distinct(written, partial(as_number, style=style)) for style in styles},
            "not a number. Remove units, symbols and words, or leave the cell empty.",
            "a mark could be a decimal or a thousands separator. State `decimal: point` or `decimal: comma`",
            may_take_the_first=not (has_a_comma or self.table.semicolons),
        )
        if is_number.any():  # a cell that was saved as a number has no style to be guessed
            return self.text().cast(pl.Float64, strict=False).zip_with(is_number, numbers)
        return numbers

    def times(self, zone: ZoneInfo | None) -> Times:
        """A placeholder such as 1900-01-01, or a time of day alone, is no date."""
        if self.cells.dtype in (pl.Datetime, pl.Date):
            is_aware = getattr(self.cells.dtype, "time_zone", None) is not None
            written, has_offset = self.cells.cast(pl.Datetime("us")), pl.repeat(is_aware, len(self.cells), eager=True)
        else:
            written, has_offset = self._parsed_times()
        written = written.set(dates.is_placeholder(written), None)
        utc = written.set(~has_offset, None)
        if not zone:
            return Times(written, utc)
        converted = utc.dt.replace_time_zone("UTC").dt.convert_time_zone(zone.key).dt.replace_time_zone(None)
        return Times(converted.zip_with(has_offset, written), utc)

    def filled(self) -> pl.Series:
        """The cells in lower case, without the words for a missing value."""
        return by_distinct(self.text(), _filled)

    def _parsed_times(self) -> tuple[pl.Series, pl.Series]:
        filled = self.filled()
        styles = [style for style in dates.STYLES if self.table.options.dates in (style, None)]
        read = dates.parsed_times(filled, styles)
        unreadable = "not a date. Write dates as 2021-03-04 14:30, not as serial numbers, and all in one order."
        if self.looks_numeric():
            unreadable += " If the numbers count from an origin, state their unit in the study: `offsets: minutes`."
        times = self._only_reading(
            filled.set(read["names_no_day"], None),
            {style: read[style].set(read["names_no_day"], None) for style in styles},
            unreadable,
            "the day cannot be told from the month. State `dates: day_first` or `dates: month_first`",
        )
        return times, read["has_offset"]

    def _only_reading(
        self,
        filled: pl.Series,
        readings: dict[str, pl.Series],
        unreadable: str,
        ambiguous: str,
        may_take_the_first: bool = False,
    ) -> pl.Series:
        """The reading that covers every filled cell. Refuses if none does, or if two do and they differ."""
        findings = self.table.findings

        def has_failed(style: str, fails_here: bool = False, matters: bool = False) -> bool:
            return findings.anywhere((self.shown_as, style), fails_here, matters)

        possible = [style for style in readings if not has_failed(style)] or list(readings)
        chosen, *others = sorted(possible, key=lambda style: readings[style].null_count())
        best = readings[chosen]
        self.refuse(filled.is_not_null() & best.is_null(), unreadable)
        for style in others:
            differs = readings[style].ne_missing(best)
            if has_failed(style, readings[style].null_count() > best.null_count()) or not differs.any():
                continue
            for rival in (chosen, style):  # a later piece may rule out either
                has_failed(rival, matters=rival == chosen or not may_take_the_first)
            if not may_take_the_first:
                findings.refuse_unless_settled(self._error(differs, f"{ambiguous} for this file under `files`."))
        return best


def _words(cells: pl.Series) -> pl.Series:
    words = cells.str.strip_chars().replace("", None)
    return words.str.normalize("NFC") if words.str.contains(r"[^\x00-\x7f]").any() else words


def _filled(cells: pl.Series) -> pl.Series:
    cells = cells.str.normalize("NFKC").str.strip_chars().str.to_lowercase().str.replace("−", "-")
    return cells.set(cells.is_in(MISSING).fill_null(False), None)


def as_number(cells: pl.Series, style: str) -> pl.Series:
    """Null where a cell is not a number in this style of decimal mark."""
    decimal, thousands = NUMBER_STYLES[style]
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}' ]\d{{3}})+|\d*"
    valid = cells.str.extract(rf"^([+-]?(?:{whole})(?:[{decimal}]\d*)?(?:e[+-]?\d{{1,2}})?)$")
    return valid.str.replace_all(f"[{thousands}' ]", "").str.replace(",", ".").cast(pl.Float64, strict=False)
