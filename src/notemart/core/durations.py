"""Lengths of time, which a study writes with their unit and the library holds in hours."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from notemart.core.errors import counted
from notemart.core.settings import fault

HOURS_IN = {"minute": 1 / 60, "hour": 1, "day": 24, "week": 7 * 24, "year": 365 * 24}
ABBREVIATIONS = {"min": "minute", "h": "hour", "hr": "hour", "d": "day", "wk": "week", "y": "year", "yr": "year"}
LONGEST = 150 * HOURS_IN["year"]
_WRITTEN = re.compile(r"(?P<number>[+-]?\d+(\.\d+)?) *(?P<unit>[a-z]*?)s?")


def _as_hours(given: Any) -> Any:
    # A study file's values are all text. A number is from a study or frozen model that was read before.
    if not isinstance(given, str):
        return given
    if written := _WRITTEN.fullmatch(given.strip().lower()):
        number, unit = float(written["number"]), ABBREVIATIONS.get(written["unit"], written["unit"])
        if unit in HOURS_IN:
            return number * HOURS_IN[unit]
        if number == 0:
            return 0
    raise fault("write a number and its unit, such as `24 hours`. The units are minutes, hours, days, weeks and years.")


Duration = Annotated[float, BeforeValidator(_as_hours), Field(ge=-LONGEST, le=LONGEST)]


def in_words(hours: float) -> str:
    """The length of a duration, such as `90 minutes`, `48 hours` or `30 days`."""
    hours = abs(hours)
    if hours > 72 and hours % 24 == 0:
        return counted(round(hours / 24), "day")
    if hours % 1 == 0:
        return counted(round(hours), "hour")
    return counted(round(hours * 60), "minute")
