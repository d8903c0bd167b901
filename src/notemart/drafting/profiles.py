"""What a table's columns hold, judged from their headings and from a bounded sample of their cells."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from notemart.drafting.sql import identifier
from notemart.drafting.vocabulary import Heading, cell_words
from notemart.inputs import dates
from notemart.inputs.missing import MISSING, without
from notemart.inputs.results import BOUND
from notemart.inputs.table import Table
from notemart.inputs.values import NUMBER_STYLES, Column, as_number

SAMPLED_CELLS = 1000
MOST = 0.9  # the share of a column's cells that says what kind it is
MOST_LEVELS = 30  # of a category
LONGEST_ID = 64
FEWEST_TO_QUOTE = 5  # a value that fewer rows have may be one patient's own, and is never shown
MARKERS = ["-99", "-999", "-9999", "999", "9999", "99999", "999999", "9999999"]  # that registries write for no value
ICD_10 = r"^[a-z]\d[\dab]\.?\w{0,4}\b"
ICD_9 = r"^(?:\d{3}|v\d\d|e\d{3})\.?\d{0,2}\b"
SPREADSHEET_DAY = "1899-12-31"  # on which a cell that holds only a time falls
# The ways of writing a time of day, each with the SQL that reads it.
TIMES_OF_DAY = {
    r"^\d\d?:[0-5]\d(:\d\d(\.\d+)?)?$": "try_cast({} as time)",
    rf"^{SPREADSHEET_DAY}": f"try_cast(replace({{}}, '{SPREADSHEET_DAY}', '') as time)",
    r"^\d\d?:\d\d(:\d\d)? [ap]m$": "try_strptime({}, ['%I:%M %p', '%I:%M:%S %p'])::time",
    r"^([01]\d|2[0-3])[0-5]\d$": "try_strptime({}::varchar, '%H%M')::time",
}


@dataclass(eq=False)
class Profile:
    """One column."""

    name: str
    heading: Heading
    source: Column
    time_of_day: "Profile | None" = None  # of a date, where that has a column of its own

    @property
    def sql(self) -> str:
        """Its values, with no marker, and a date with its time of day."""
        name = identifier(self.name)
        if (time := self.time_of_day) and time.time_of_day_sql:
            return f"coalesce({name}::date + {time.time_of_day_sql}, {name})"
        return f"nullif({name}, '{self.marker}')" if self.marker else name

    @cached_property
    def cells(self) -> pl.Series:
        """As text, with nulls for missing values."""
        return self._written.replace(self.marker, None) if self.marker else self._written

    @cached_property
    def marker(self) -> str | None:
        """A number such as -99 that many cells have, far outside the range of the others."""
        marked = self._written.filter(self._written.is_in(MARKERS))
        if len(marked) < FEWEST_TO_QUOTE:
            return None
        marker = marked.mode().sort()[0]
        others = _as_numbers(self._written.filter(self._written != marker)).drop_nulls()
        is_far_out = others >= 0 if marker.startswith("-") else others < float(marker) / 2
        return marker if len(others) and is_far_out.all() else None

    @cached_property
    def _written(self) -> pl.Series:
        if self.source.cells.dtype.is_nested() or self.source.cells.dtype == pl.Binary:
            return pl.Series(self.name, dtype=pl.String).extend_constant(None, len(self.source.cells))
        return without(self.source.text().str.strip_chars(), MISSING).alias(self.name)

    @cached_property
    def ids(self) -> pl.Series:
        return self.cells.str.replace(r"^(\d+)\.0+$", "$1")

    @cached_property
    def sample(self) -> pl.Series:
        """Filled cells from all over the table, in lower case."""
        filled = self.cells.drop_nulls()
        return filled.gather_every(len(filled) // SAMPLED_CELLS + 1).str.head(2000).str.to_lowercase()

    @cached_property
    def distinct(self) -> int:
        return self.cells.drop_nulls().n_unique()

    @cached_property
    def filled(self) -> float:
        """The share of rows that have a value."""
        cells = self.times if self.is_time else self.cells
        return cells.count() / max(len(cells), 1)

    @property
    def is_unique(self) -> bool:
        """Whether it could be the table's key."""
        return 0 < self.distinct == len(self.cells)

    def share_matching(self, pattern: str) -> float:
        return share(self.sample.str.contains(pattern))

    def share_among(self, topic: str) -> float:
        """The share of cells that are in a list of cell_words.yml."""
        return share(self.sample.is_in(cell_words(topic)))

    @cached_property
    def numbers(self) -> pl.Series:
        return _as_numbers(self.cells.str.to_lowercase())

    @cached_property
    def numeric_share(self) -> float:
        """`>89` counts as a number."""
        return share(_as_numbers(self.sample.str.replace(BOUND, "").str.strip_chars()).is_not_null())

    @property
    def is_numeric(self) -> bool:
        return self.numeric_share >= MOST and not self.is_time and not self.time_of_day_sql

    @property
    def has_only_numbers(self) -> bool:
        return self.numbers.count() == self.cells.count()

    @cached_property
    def is_whole_number(self) -> bool:
        return self.share_matching(r"^-?\d+(\.0+)?$") == 1

    @cached_property
    def is_time(self) -> bool:
        if self.time_of_day_sql:
            return False
        # An id can look like 20210304.
        is_digits = self.share_matching(r"^[\d.]*$") > 0.5 and self.share_matching(r"\..*\.") < 0.5
        if (is_digits and not self.heading.has("time", "birth")) or self.share_matching(r"^.{0,40}\d\d") < MOST:
            return False
        read = dates.parsed_times(self.sample.head(200).str.head(60))
        return share(read.select(pl.coalesce(*dates.STYLES).is_not_null()).to_series()) >= MOST

    @cached_property
    def _readings(self) -> dict[str, pl.Series]:
        read = dates.parsed_times(self.cells)
        return {style: read[style] for style in dates.STYLES}

    @cached_property
    def times(self) -> pl.Series:
        times = min(self._readings.values(), key=lambda reading: reading.null_count())
        times = times.set(dates.is_placeholder(times) | dates.is_stray_epoch(times), None)
        if not self.time_of_day:
            return times
        on_one_day = "2000-01-01 " + self.time_of_day.cells.str.replace(SPREADSHEET_DAY, "")
        clock = dates.parsed_times(on_one_day)["day_first"]
        return (times + (clock - clock.dt.truncate("1d"))).fill_null(times)

    @cached_property
    def time_of_day_sql(self) -> str | None:
        """What reads it, if it holds times of day without their dates."""
        if self.heading.has("duration", "minutes", "hours"):
            return None
        # Four digits are more often a year or a number of minutes.
        if self.is_whole_number and not (self.heading.has("time") and self.share_matching("^0")):
            return None
        readers = (sql for pattern, sql in TIMES_OF_DAY.items() if self.share_matching(pattern) >= MOST)
        return next((sql.format(identifier(self.name)) for sql in readers), None)

    @cached_property
    def date_styles(self) -> set[str]:
        """The orders of day and month that read its dates. Empty if the order makes no difference."""
        if not self.is_time or self.share_matching(r"^\d{4}") == 1:
            return set()
        first, second = self._readings.values()
        most_read = max(first.count(), second.count())
        fitting = {style for style, reading in self._readings.items() if reading.count() == most_read}
        return set() if first.equals(second) else fitting

    @cached_property
    def has_utc_offset(self) -> bool:
        return dates.parsed_times(self.sample.head(200))["has_offset"].any()

    @property
    def has_time_of_day(self) -> bool:
        return bool(self.time_of_day) or self.share_matching(r"[1-9]\d?:\d\d|:\d?[1-9]") > 0.5

    @cached_property
    def words_per_cell(self) -> float:
        return int(self.sample.str.count_matches(r"\b\p{L}{2,}\b").sum()) / max(len(self.sample), 1)

    @property
    def is_wording(self) -> bool:
        """Whether its cells are words, and not numbers, times or ids."""
        return self.words_per_cell >= 0.7 and not self.is_time and not self.is_id

    @property
    def is_text(self) -> bool:
        """Whether its cells are phrases, of more kinds than a category has."""
        if not self.is_wording or self.heading.has("contact", "staff") or self.names_people:
            return False
        is_varied = self.distinct > min(MOST_LEVELS, self.cells.count() // 3)
        is_named_so = self.heading.has("text") and not self.heading.has("kind")
        return (self.words_per_cell >= 1.8 and (is_varied or is_named_so)) or self.words_per_cell >= 8

    @cached_property
    def separator(self) -> str | None:
        """What stands between the terms, if its cells are lists of terms and not sentences."""
        if not self.is_wording or self.share_matching(r"[.!?](\s|$)") > 0.2:
            return None
        return next((mark for mark in ";|" if self.share_matching(re.escape(mark)) >= 0.1), None)

    @property
    def is_sex(self) -> bool:
        """By its cells."""
        return self.distinct > 1 and self.share_among("sex") >= MOST

    @cached_property
    def is_icd(self) -> bool:
        if self.heading.has("icd"):
            return self.share_matching(r"\d") >= MOST
        has_dots = self.share_matching(r"\.\d*[1-9]") > 0.3
        if self.share_matching(f"{ICD_10}|{ICD_9}") < MOST or (self.heading.ends_with("id") and not has_dots):
            return False
        return self.share_matching(ICD_10) >= 0.3 or (has_dots and self.heading.has("code", "diagnosis"))

    @property
    def names_people(self) -> bool:
        return "name" in self.heading.words and self.heading.without("patient") <= {"name", "first", "last", "full"}

    @cached_property
    def could_be_id(self) -> bool:
        is_token = self.share_matching(rf"^\S{{1,{LONGEST_ID}}}$") >= MOST
        is_amount = self.share_matching(r"^-|^\d*[.,]\d*[1-9]") > 0 and not self.heading.has("code", "diagnosis")
        return is_token and not is_amount and not self.is_time and not self.time_of_day_sql

    @cached_property
    def is_id(self) -> bool:
        """Whether it is named as an id, or is a token with a digit in nearly every row."""
        if not self.could_be_id:
            return False
        is_serial = self.distinct > MOST_LEVELS and self.numeric_share < 0.5 and self.share_matching(r"\d") >= MOST
        return self.heading.ends_with("id") or is_serial

    @cached_property
    def levels(self) -> dict[str, int]:
        """Its commonest values, each with its number of rows."""
        counts = self.cells.drop_nulls().alias("value").value_counts().sort("count", "value", descending=[True, False])
        return dict(counts.head(100).iter_rows())

    @cached_property
    def is_yes_or_no(self) -> bool:
        if not 2 <= self.distinct <= 6:  # with other letter cases
            return False
        yes, no = (int(self.cells.str.to_lowercase().is_in(cell_words(topic)).sum()) for topic in ("yes", "no"))
        return bool(yes and no) and yes + no == self.cells.count()

    @property
    def is_category(self) -> bool:
        return 2 <= self.distinct <= min(MOST_LEVELS, self.cells.count() // 2) and not self.is_time


@dataclass(eq=False)
class DataTable:
    """One table of the data folder."""

    name: str  # in the study and its SQL
    path: str  # in the data folder
    table: Table
    is_cut_short: bool = False  # whether only the start of a large file was read
    derived_from: "DataTable | None" = None
    query: str = ""  # that derives it
    columns: dict[str, Profile] = field(init=False)

    def __post_init__(self) -> None:
        self.columns = {
            name: Profile(name, Heading.of(self.table.headings.get(name, name)), Column(self.table, cells, name))
            for name, cells in self.table.rows.select(self.table.columns).to_dict().items()
        }
        _pair_dates_with_times(list(self.columns.values()))

    @property
    def heading(self) -> Heading:
        return Heading.of(self.name)

    @property
    def height(self) -> int:
        return self.table.rows.height


def _pair_dates_with_times(columns: list[Profile]) -> None:
    """A time of day belongs to the date of a like name, or else to the date just before it."""
    for before, time in zip([None, *columns], columns, strict=False):
        if not time.time_of_day_sql:
            continue
        days = [column for column in columns if column.is_time and not column.has_time_of_day]
        day = next((day for day in days if _subject(day) == _subject(time)), None)
        # `admission_time` is not that of the `discharge_date` before it.
        if not day and before in days and not time.heading.has("start", "end", "death", "recorded"):
            day = before
        if day and not day.heading.has("birth"):
            day.time_of_day = time


def _subject(column: Profile) -> str:
    return re.sub(r"date|time|dt|tm|_", "", column.name)


def share(flags: pl.Series) -> float:
    """The share of the flags that are true, among those that are not null."""
    return int(flags.sum()) / max(flags.count(), 1)


def median(values: pl.Series) -> float:
    """Of numbers or times, on a scale that puts them in order. It is 0 if there are none."""
    middle = values.to_physical().median()
    return middle if isinstance(middle, float) else 0.0


def _as_numbers(cells: pl.Series) -> pl.Series:
    return min((as_number(cells, style) for style in NUMBER_STYLES), key=lambda numbers: numbers.null_count())
