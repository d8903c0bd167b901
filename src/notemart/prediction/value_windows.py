"""Which dated values a model reads: those of the `measurements` input or of a report type, in windows of time."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from notemart.core.durations import in_words
from notemart.core.timeframes import Timeframe

MEASUREMENTS = "measurements"  # as a source. Any other source is the name of a report


def name_key(name: str) -> str:
    """A measurement's name as the staging model spells it, whatever its letter case, spaces and hyphens."""
    written = unicodedata.normalize("NFC", name.strip())
    # Letter by letter, as DuckDB does it.
    return "".join("_" if letter in " -" else letter.lower()[0] for letter in written)


class Window(NamedTuple):
    """A source's values of the hours that end at a moment of prediction."""

    source: str
    predict_at: float
    hours: float | None  # None is the whole record, which only a phenotype may read
    known_beforehand: bool = False

    @property
    def key(self) -> str:
        """Its key in tables. That is one column, so that no join can match the length and forget the moment."""
        span = f"{float(self.hours)} h to {float(self.predict_at):+} h" if self.hours else "whole record"
        return f"{self.source}, {span}{', known beforehand' if self.known_beforehand else ''}"

    @property
    def in_words(self) -> str:
        """Such as `the 48 hours up to index_at`."""
        if not self.hours:
            return "the whole record"
        return f"the {in_words(self.hours)} up to {Timeframe('prediction', self.predict_at).moment}"


@dataclass(frozen=True)
class ValueNeed:
    """What one feature asks of a source."""

    source: str
    names: Sequence[str]  # as the study writes them. With none, it reads all
    hours: Sequence[float]  # the length of each window, if the study states any
    default_hours: float
    known_beforehand: bool = False
    units: Mapping[str, str] = field(default_factory=dict)  # by name

    def windows(self, timeframe: Timeframe) -> list[Window]:
        default = None if timeframe.purpose == "phenotype" else self.default_hours
        lengths: Sequence[float | None] = sorted(set(self.hours))
        return [
            Window(self.source, timeframe.predict_at, hours, self.known_beforehand) for hours in lengths or [default]
        ]

    def stated_unit(self, key: str) -> str | None:
        return next((unit for name, unit in self.units.items() if name_key(name) == key), None)
