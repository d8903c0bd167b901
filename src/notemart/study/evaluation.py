"""How a study's models are judged, beyond cross-validation."""

from datetime import datetime
from itertools import pairwise
from math import isfinite
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, FiniteFloat, PositiveInt, model_validator

from notemart.core.settings import Many, Name, Settings, Some, Word, fault, none_as_null

TIMES_OF_A_CASE = ("index_at", "ended_at")


class Temporal(Settings):
    """Models learn from the cases before a date or a number, and are tested on those from it onwards."""

    shorthand = "from"

    by: Word = "index_at"
    from_: str = Field(alias="from", coerce_numbers_to_str=True)

    @property
    def number(self) -> float | None:
        try:
            number = float(self.from_)
        except ValueError:
            return None
        return number if isfinite(number) else None

    @property
    def date(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.from_) if self.number is None else None
        except ValueError:
            return None

    @property
    def attributes(self) -> list[str]:
        return [] if self.by in TIMES_OF_A_CASE else [self.by]

    @model_validator(mode="after")
    def _is_comparable(self) -> Self:
        if self.date is None and (self.number is None or self.by in TIMES_OF_A_CASE):
            raise fault("give a date such as 2021-01-01, or a column and a number, as in {by: year, from: 2021}.")
        if self.date and self.date.tzinfo:
            raise fault("give the time without an offset, on the clock of the cases' own times.")
        return self


class SitePools(Settings):
    """How sites with too few events for figures of their own are put together."""

    shorthand = "by"

    by: Word | None = None  # an attribute of the sites, such as their region. Without one, they are pooled by size
    events: PositiveInt = 20  # that each pool by size should have


class Evaluation(Settings):
    slices: Many[Name] = []
    bands: dict[Name, Annotated[Some[FiniteFloat] | None, BeforeValidator(none_as_null)]] = {}
    min_events: PositiveInt = 5
    learning_curve: Many[Annotated[float, Field(ge=0.01, le=1)]] = []
    site_transfer: bool = False
    site_pools: Annotated[SitePools | None, BeforeValidator(none_as_null)] = SitePools()
    temporal: Annotated[Temporal | None, BeforeValidator(none_as_null)] = None
    ladder: Many[Name] = []
    primary_comparison: Many[Name] = []
    retrained: Many[Name] = []
    resamples: Annotated[int, Field(ge=100, le=100_000)] = 1000

    @property
    def pooled_by(self) -> str | None:
        return self.site_pools.by if self.site_pools else None

    @property
    def attributes(self) -> set[str]:
        """The columns of the cases that these settings name."""
        named = {*self.slices, *(self.temporal.attributes if self.temporal else [])}
        return named | {self.pooled_by} if self.pooled_by else named

    @property
    def numeric_attributes(self) -> set[str]:
        named = {name for name, cut_points in self.bands.items() if cut_points}
        return named | {self.temporal.by} if self.temporal and self.temporal.date is None else named

    @model_validator(mode="after")
    def _bands_are_of_slices(self) -> Self:
        for name, cut_points in self.bands.items():
            if name not in self.slices:
                raise fault(f"add {name} to `slices`, or remove its bands.", "bands", name)
            if any(low >= high for low, high in pairwise(cut_points or [])):
                raise fault("list the cut points from lowest to highest, each once.", "bands", name)
        return self
