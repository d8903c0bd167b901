"""Summaries of the `measurements` input, such as each lab's lowest and highest result before the prediction."""

from typing import Annotated, Self

from pydantic import AfterValidator, StringConstraints, model_validator

from notemart.core.errors import listed
from notemart.core.settings import Many, fault
from notemart.prediction.features.base import FEATURES
from notemart.prediction.features.values import ValueSettings
from notemart.prediction.value_windows import MEASUREMENTS, ValueNeed, name_key

Written = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


@FEATURES.register
class Measurements(ValueSettings):
    kind = "measurements"
    position = 7
    shorthand = "names"
    default_hours = 30 * 24

    names: Annotated[Many[Written], AfterValidator(lambda names: [] if names == ["all"] else names)] = []
    units: dict[Written, Written] = {}

    @model_validator(mode="after")
    def _gives_units_only_to_its_names(self) -> Self:
        for name in self.units:
            if self.names and name_key(name) not in map(name_key, self.names):
                raise fault(f"'{name}' is not among this feature's names.", "units")
        return self

    def value_need(self) -> ValueNeed:
        return ValueNeed(MEASUREMENTS, self.names, self.window, self.default_hours, self.known_beforehand, self.units)

    def subject(self) -> str:
        return listed(self.names) or "each common measurement"
