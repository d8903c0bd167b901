"""Named case attributes, imputed and scaled from the training rows."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
import polars as pl
from pydantic import Field, model_validator

from notemart.core.errors import NotemartError, counted
from notemart.core.runtime import heavy_import
from notemart.core.settings import Many, Name, Some, fault
from notemart.prediction.cases import Cases, patients_in
from notemart.prediction.features.base import FEATURES, Feature, FeatureContext, FeatureSettings, Input, Needs
from notemart.prediction.grids import Choice
from notemart.prediction.parts import Part, added_setting

MOST_MISSING = 0.5  # under `missing: drop`
MOST_LEVELS = 100
LOESS_SPAN = 0.3
LOESS_FEWEST = 20
HEIGHT_RESIDUAL = "height_residual"
HEIGHT_ATTRIBUTES = ("height_cm", "age_years", "sex")
UNITS = {"age_years": "years", "height_cm": "cm", "weight_kg": "kg", "bmi": "kg/m²"}


@FEATURES.register
class Covariates(FeatureSettings):
    kind = "covariates"
    position = 1
    shorthand = "columns"

    columns: Some[Name]
    categorical: Many[Name] = []
    log: Many[Name] = []
    optional: Many[Name] = []
    # At its default it is in no cache key, so that explanations from before it existed are found.
    missing: Literal["indicate", "fill", "drop"] = Field("indicate", exclude_if=lambda rule: rule == "indicate")

    @model_validator(mode="after")
    def _marks_only_its_columns(self) -> Self:
        for key in ("categorical", "log", "optional"):
            for name in getattr(self, key):
                if name not in self.columns:
                    raise fault(f"'{name}' is not among this model's columns.", key)
        return self

    def needs(self) -> Needs:
        required: list[str] = []
        optional: list[str] = []
        for name in self.columns:
            needed = optional if name in self.optional else required
            needed += HEIGHT_ATTRIBUTES if name == HEIGHT_RESIDUAL else [name]
        return Needs(attributes=required, optional_attributes=optional, categorical_attributes=self.categorical)

    def features(self, choice: Choice, context: FeatureContext) -> list[Feature]:
        return [feature for name in self.columns for feature in self._features_of(name, context)]

    def inputs(self, cases: Cases, train: np.ndarray) -> list[Input]:
        return [self._input(name, cases) for name in self.columns]

    def _input(self, name: str, cases: Cases) -> Input:
        transform, filling = "logged and standardised" if name in self.log else "standardised", "the median"
        if name == HEIGHT_RESIDUAL:
            transform = "height against a curve on age, by sex; standardised"
        elif name in self.categorical or attribute_numbers(cases, name) is None:
            transform, filling = "an indicator for each category", "the commonest category"
        also = {"indicate": ", and an indicator", "fill": "", "drop": "; left out if over half lack it"}[self.missing]
        return Input("covariate", name, transform, filling + also, UNITS.get(name))

    def _features_of(self, name: str, context: FeatureContext) -> list[Feature]:
        """A covariate without gaps is the same feature under every rule, and shares its cached fits."""
        share_missing = _is_missing(context.cases, name)[context.train].mean()
        is_indicated = self.missing == "indicate" and share_missing > 0
        is_kept = bool(is_indicated or (self.missing == "fill" and share_missing > MOST_MISSING))
        feature: Feature
        if name == HEIGHT_RESIDUAL:
            feature = HeightResidual(is_always_kept=is_kept)
        else:
            feature = Covariate(name, name in self.categorical, name in self.log, context.min_patients, is_kept)
        return [feature, MissingIndicator(name)] if is_indicated else [feature]


def _is_missing(cases: Cases, name: str) -> np.ndarray:
    """For each case, whether it lacks the covariate."""
    if name == HEIGHT_RESIDUAL:
        return ~(_required_numbers(cases, "height_cm") > 0) | np.isnan(_required_numbers(cases, "age_years"))
    return cases.attribute(name).index == 0


def _is_too_sparse(is_missing: np.ndarray, is_always_kept: bool) -> bool:
    return bool(is_missing.all() if is_always_kept else is_missing.mean() > MOST_MISSING)


def attribute_numbers(cases: Cases, name: str) -> np.ndarray | None:
    """Each case's value, with NaN where it has none; or None if the attribute holds words."""

    def parse() -> np.ndarray | None:
        values = cases.attribute(name)
        numbers = values.distinct.cast(pl.Float64, strict=False).to_numpy()[values.index]
        filled = values.index > 0
        words = int((filled & ~np.isfinite(numbers)).sum())
        if 0 < words * 2 < filled.sum():
            raise NotemartError(
                f"cases, column {name}: {counted(words, 'row')}: not a number, though most are. "
                "Correct them, or list the covariate as `categorical`."
            )
        return None if words else numbers

    return cases.once(("numbers", name), parse)


def _levels(cases: Cases, name: str) -> np.ndarray:
    """Each distinct value's category, whatever its letter case."""
    return cases.once(("levels", name), lambda: np.array(cases.attribute(name).distinct.str.to_lowercase(), str))


@dataclass
class Standardiser(Part):
    """Fills gaps with the median, then centres and scales."""

    kind = "standardiser"

    median: float
    mean: float
    spread: float

    @classmethod
    def of(cls, numbers: np.ndarray) -> "Standardiser":
        median = float(np.median(numbers[~np.isnan(numbers)]))
        filled = np.nan_to_num(numbers, nan=median)
        return cls(median, float(filled.mean()), float(filled.std()) if np.ptp(filled) else 1.0)

    def apply(self, numbers: np.ndarray) -> np.ndarray:
        return ((np.nan_to_num(numbers, nan=self.median) - self.mean) / self.spread)[:, None]


@dataclass
class Covariate(Feature):
    """A standardised number, or an indicator for each category. A gap takes the median or the commonest."""

    kind = "covariate"

    name: str
    categorical: bool = False
    log: bool = False
    min_patients: int = 1
    is_always_kept: bool = added_setting(False)  # even if most cases lack it

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return cases.attribute(self.name).content(rows)

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        index = cases.attribute(self.name).index[rows]
        # The median of a few patients would give their values away.
        is_private = self.is_always_kept and len(np.unique(cases.patients()[rows][index > 0])) < self.min_patients
        self.dropped = is_private or _is_too_sparse(index == 0, self.is_always_kept)
        self.standardiser = None
        if self.dropped:
            return
        if not self.categorical and attribute_numbers(cases, self.name) is not None:
            self.standardiser = Standardiser.of(self._numbers(cases, rows))
            return
        levels, level_of = np.unique(_levels(cases, self.name), return_inverse=True)
        counts = np.bincount(level_of[index[index > 0]], minlength=len(levels))
        if self.min_patients > 1:
            counts[patients_in(level_of[index], cases.patients()[rows], len(levels)) < self.min_patients] = 0
        commonest = np.argsort(-counts, kind="stable")[: min(MOST_LEVELS, int(np.count_nonzero(counts)))]
        self.levels = levels[commonest].tolist()
        self.dropped = not self.levels

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        if self.dropped:
            return np.empty((len(rows), 0))
        if self.standardiser:
            return self.standardiser.apply(self._numbers(cases, rows))
        indicators = (_levels(cases, self.name)[:, None] == np.array(self.levels)).astype(float)
        indicators[0, 0] = 1  # a gap takes the commonest level
        if len(self.levels) <= 2:
            indicators = indicators[:, 1:]  # the second level says all that the first would
        return indicators[cases.attribute(self.name).index[rows]]

    def column_names(self) -> list[str]:
        if self.dropped:
            return []
        if self.standardiser:
            return [f"log {self.name}" if self.log else self.name]
        if len(self.levels) == 2:
            return [f"{self.name}: {self.levels[1]}"]
        return [f"{self.name}: {level}" for level in self.levels] if len(self.levels) > 2 else []

    def dropped_name(self) -> str | None:
        return self.name if self.dropped else None

    def _numbers(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        numbers = _required_numbers(cases, self.name)[rows]
        return np.sign(numbers) * np.log1p(np.abs(numbers)) if self.log else numbers


@dataclass
class HeightResidual(Feature):
    """How far height lies from a LOESS curve of height on age for the case's sex, as a share of the curve."""

    kind = "height_residual"

    name: str = HEIGHT_RESIDUAL
    is_always_kept: bool = added_setting(False)  # even if most cases lack it

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return np.stack([cases.attribute(name).content(rows) for name in HEIGHT_ATTRIBUTES])

    def content_by_row(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return self.content(cases, rows).T

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        height, age, sex = self._measures(cases, rows)
        known = ~_is_missing(cases, self.name)[rows]
        # A curve through a few children is no norm, and would give their heights away.
        self.dropped = _is_too_sparse(~known, self.is_always_kept and bool(known.sum() >= LOESS_FEWEST))
        if self.dropped:
            return
        groups = {str(level): known & (sex == level) for level in np.unique(_levels(cases, "sex")[1:])}
        groups = {level: group for level, group in groups.items() if group.sum() >= LOESS_FEWEST}
        self.curves = {level: _loess(age[group], height[group]) for level, group in ({"": known} | groups).items()}
        self.standardiser = Standardiser.of(self._residuals(height, age, sex))

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        if self.dropped:
            return np.empty((len(rows), 0))
        return self.standardiser.apply(self._residuals(*self._measures(cases, rows)))

    def column_names(self) -> list[str]:
        return [] if self.dropped else [self.name]

    def dropped_name(self) -> str | None:
        return self.name if self.dropped else None

    def _residuals(self, height: np.ndarray, age: np.ndarray, sex: np.ndarray) -> np.ndarray:
        expected = np.interp(age, *self.curves[""])
        for level, curve in self.curves.items():
            expected[sex == level] = np.interp(age[sex == level], *curve)
        return np.where(np.isnan(age), np.nan, height / expected - 1)

    @staticmethod
    def _measures(cases: Cases, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        sex = _levels(cases, "sex")[cases.attribute("sex").index[rows]]
        return _required_numbers(cases, "height_cm")[rows], _required_numbers(cases, "age_years")[rows], sex


@dataclass
class MissingIndicator(Feature):
    """1 for a case that lacks a covariate. That a test was not ordered often says as much as its result."""

    kind = "missing_indicator"

    name: str

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return _is_missing(cases, self.name)[rows]

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return _is_missing(cases, self.name)[rows, None].astype(float)

    def column_names(self) -> list[str]:
        return [f"{self.name} is missing"]


def _required_numbers(cases: Cases, name: str) -> np.ndarray:
    numbers = attribute_numbers(cases, name)
    if numbers is None:
        raise NotemartError(f"cases, column {name}: must hold numbers.")
    return numbers


def _loess(age: np.ndarray, height: np.ndarray) -> np.ndarray:
    """Knots of a local linear fit, as a row of ages and a row of heights."""
    lowess = heavy_import("statsmodels.nonparametric.smoothers_lowess").lowess
    knots = np.unique(np.concatenate([np.quantile(age, np.linspace(0, 1, 11)), np.linspace(age.min(), age.max(), 11)]))
    with np.errstate(all="ignore"):
        fitted = lowess(height, age, frac=min(1, max(LOESS_SPAN, LOESS_FEWEST / len(age))), it=0, xvals=knots)
    usable = fitted > 0  # a neighbourhood of one age has no slope
    return np.stack([knots[usable], fitted[usable]]) if usable.any() else np.array([[0], [height.mean()]])
