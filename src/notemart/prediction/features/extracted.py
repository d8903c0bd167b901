"""Summaries of the values that a report type extracted, such as the last ejection fraction before the prediction."""

from typing import Self

from pydantic import model_validator

from notemart.core.errors import listed
from notemart.core.settings import Many, Name, fault
from notemart.prediction.features.base import FEATURES
from notemart.prediction.features.values import ValueSettings
from notemart.prediction.value_windows import MEASUREMENTS, ValueNeed


@FEATURES.register
class ExtractedValues(ValueSettings):
    kind = "extracted"
    position = 8
    shorthand = "report"
    default_hours = 365 * 24

    report: Name
    fields: Many[Name] = []

    @model_validator(mode="after")
    def _is_not_the_input(self) -> Self:
        if self.report == MEASUREMENTS:
            raise fault("this name is taken by the input. Give the report another.", "report")
        return self

    def value_need(self) -> ValueNeed:
        return ValueNeed(self.report, self.fields, self.window, self.default_hours, self.known_beforehand)

    def subject(self) -> str:
        return f"{listed(self.fields) or 'each common value'} in {self.report} reports"
