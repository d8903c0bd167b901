"""What `measurements` and `extracted` share: summaries of dated values, which SQL has computed for each window."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from notemart.core.cache import fingerprint
from notemart.core.durations import Duration, in_words
from notemart.core.errors import listed
from notemart.core.privacy import FEWEST_PATIENTS
from notemart.core.settings import Many, Some
from notemart.prediction.cases import Cases
from notemart.prediction.features.base import Feature, FeatureContext, FeatureSettings, Input, Needs, Quantity
from notemart.prediction.grids import Choice
from notemart.prediction.normal_scores import NormalScores
from notemart.prediction.value_series import NO_VALUES, SUMMARIES, Series, SeriesKey, Summary, series_in
from notemart.prediction.value_windows import MEASUREMENTS, ValueNeed, Window, name_key

# Where a study names none, a value is read if this share of the training patients have it, within these bounds.
# The report lists each name that is read, so the lower bound is the privacy floor.
LEAST_SHARE, FEWEST_HOLDERS, ENOUGH_HOLDERS = 0.05, FEWEST_PATIENTS, 100
COUNT = SUMMARIES.index("count")
DESCRIBED_FIRST: tuple[Summary, ...] = ("last", "mean", "highest", "lowest", "count")
LEVELS: tuple[Summary, ...] = ("last", "lowest", "highest", "mean")  # of several that are equal, the first is kept
OF_A_CLASS = {
    "last": "in the last report",
    "lowest": "in every report",
    "highest": "in any report",
    "mean": "share of reports",
}


class ValueSettings(FeatureSettings):
    default_hours: ClassVar[float]

    window: Many[Annotated[Duration, Field(gt=0)]] = []
    summaries: Some[Summary] = list(SUMMARIES)
    known_beforehand: bool = False

    def value_need(self) -> ValueNeed:
        raise NotImplementedError

    def subject(self) -> str:
        """What it summarises, for the report's methods."""
        raise NotImplementedError

    def needs(self) -> Needs:
        return Needs(values=[self.value_need()])

    def describe(self, embedder_names: Mapping[str, str]) -> str:
        summaries = listed([summary for summary in SUMMARIES if summary in self.summaries])
        lengths = listed([in_words(hours) for hours in sorted(set(self.window))])
        span = f"over {lengths}" if lengths else f"(for a prediction, over {in_words(self.default_hours)})"
        return f"the {summaries} of {self.subject()} {span}"

    def features(self, choice: Choice, context: FeatureContext) -> list[Feature]:
        need = self.value_need()
        features = [
            feature
            for window in need.windows(context.cases.timeframe)
            for _, keys in groupby(
                _series_read(need, window, context.cases, context.train, context.min_patients), _name_and_unit
            )
            for feature in self._features_of(list(keys), window, context)
        ]
        return features or [TooFewValues(need.source)]

    def inputs(self, cases: Cases, train: np.ndarray) -> list[Input]:
        summaries = listed([summary for summary in SUMMARIES if summary in self.summaries])
        return [
            window_input(window, name, key.unit, f"the {summaries}, as normal scores of their ranks")
            for window in self.value_need().windows(cases.timeframe)
            for name, key, _ in self._named_series(window, cases, train)
        ]

    def quantities(self, cases: Cases, train: np.ndarray) -> Iterator[Quantity]:
        """One summary of each, or both extremes, in the longest window. A field with classes has its count."""
        window = self.value_need().windows(cases.timeframe)[-1]
        described = [summary for summary in DESCRIBED_FIRST if summary in self.summaries]
        # The low values of some tests are the telling ones, and the high values of others.
        chosen = described[:2] if described[:2] == ["highest", "lowest"] else described[:1]
        for name, key, series in self._named_series(window, cases, train):
            read, summaries = window_input(window, name, key.unit), series.summaries(np.arange(cases.frame.height))
            for summary in [SUMMARIES[COUNT]] if key.class_name else chosen:
                unit = None if summary == "count" else key.unit or None
                values = summaries[:, SUMMARIES.index(summary)]
                yield Quantity(read.kind, read.name, unit, values, f"{summary} in {read.time_window}")

    def _named_series(self, window: Window, cases: Cases, train: np.ndarray) -> Iterator[tuple[str, SeriesKey, Series]]:
        """One for each name and unit that it reads."""
        for _, (key, *_) in groupby(_series_read(self.value_need(), window, cases, train), _name_and_unit):
            series = series_in(cases, window).get(key, NO_VALUES)
            name = series.name if series.name and not key.class_name else key.name_key
            yield name, key, series

    def _features_of(self, keys: list[SeriesKey], window: Window, context: FeatureContext) -> Iterator[Feature]:
        """`keys` are those of one name and unit: one for a number, and one for each class of a field with classes."""
        found = series_in(context.cases, window)
        levels = [summary for summary in LEVELS if summary in self.summaries]
        place = window.source, window.hours, window.known_beforehand
        names = {key: found.get(key, NO_VALUES).name or key.name_key for key in keys}
        if levels:
            for key in keys:
                yield ValueLevels(*place, *key, names[key], context.min_patients, levels)
        first = keys[0]
        name = first.name_key if first.class_name else names[first]
        if any(key.name_key == first.name_key and key.unit != first.unit for key in found):
            name += f" ({first.unit or 'no unit'})"
        yield ValuePresence(*place, *first, name, context.min_patients, "count" in self.summaries)


def window_input(window: Window, name: str, unit: str, transform: str | None = None) -> Input:
    is_measured = window.source == MEASUREMENTS
    return Input(
        kind="measurement" if is_measured else "extracted value",
        name=name if is_measured else f"{window.source} {name}",
        transform=transform,
        gaps="the median, and an indicator",
        unit=unit or None,
        time_window=window.in_words,
        is_dated=not window.known_beforehand,
    )


def _name_and_unit(key: SeriesKey) -> tuple[str, str]:
    return key.name_key, key.unit


def _series_read(
    need: ValueNeed, window: Window, cases: Cases, train: np.ndarray, min_patients: int = 1
) -> list[SeriesKey]:
    """Those of the names that the study gives, or else all that enough of the training patients have."""
    in_wanted_unit = []
    for key, series in series_in(cases, window).items():
        stated_unit = need.stated_unit(key.name_key)
        if key.unit == stated_unit or (stated_unit is None and not series.is_copy):
            in_wanted_unit.append(key)
    if not need.names:
        common = _common_series(window, cases, train, min_patients)
        return [key for key in in_wanted_unit if key in common]
    read = []
    for name in sorted(set(map(name_key, need.names))):
        absent = SeriesKey(name, need.stated_unit(name) or "", "")
        read += [key for key in in_wanted_unit if key.name_key == name] or [absent]
    return read


def _common_series(window: Window, cases: Cases, train: np.ndarray, min_patients: int) -> set[SeriesKey]:
    def look_up() -> set[SeriesKey]:
        patients, trains = cases.patients(), np.zeros(cases.frame.height, bool)
        trains[train] = True
        fewest = np.clip(LEAST_SHARE * len(np.unique(patients[train])), FEWEST_HOLDERS, ENOUGH_HOLDERS)
        return {
            key
            for key, series in series_in(cases, window).items()
            if len(np.unique(patients[series.rows[trains[series.rows]]])) >= max(fewest, min_patients)
        }

    return cases.once(("common series", window, fingerprint(train), min_patients), look_up)


@dataclass
class ValueFeature(Feature):
    """Columns from one series. Its window ends at the moment of prediction of whichever cases it is given."""

    source: str
    hours: float | None
    known_beforehand: bool
    name_key: str
    unit: str
    class_name: str
    name: str  # as it is written
    min_patients: int

    def window(self, cases: Cases) -> Window:
        return Window(self.source, cases.predict_at, self.hours, self.known_beforehand)

    def series(self, cases: Cases) -> Series:
        return series_in(cases, self.window(cases)).get(SeriesKey(self.name_key, self.unit, self.class_name), NO_VALUES)

    def _scale(self, numbers: np.ndarray, patients: np.ndarray) -> NormalScores | None:
        """None if the training cases all have the same value, or too few have any."""
        is_known = ~np.isnan(numbers)
        numbers = numbers[is_known]
        if self.min_patients > 1:  # so that the scale's ends are common to that many patients, and not cases
            numbers = numbers[np.unique(patients[is_known], return_index=True)[1]]
        if not len(numbers):
            return None
        scale = NormalScores.of(numbers, outermost=self.min_patients)
        return scale if scale.varies else None

    def _column_name(self, summary: str, unit: str = "") -> str:
        name = self.name if self.source == MEASUREMENTS else f"{self.source} {self.name}"
        span = f" in {in_words(self.hours)}" if self.hours else ""
        return f"{name}, {summary}{span}" + (f" ({unit})" if unit else "")


@dataclass
class ValueLevels(ValueFeature):
    """The normal score of each summary. One that repeats another, as when each case has one value, is left out."""

    kind = "value_levels"

    summaries: list[Summary]

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return self.series(cases).summaries(rows)[:, [SUMMARIES.index(summary) for summary in self.summaries]]

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        self.scales: dict[str, NormalScores] = {}
        kept: list[np.ndarray] = []
        for summary, numbers in zip(self.summaries, self.content(cases, rows).T, strict=True):
            is_repeat = any(np.array_equal(numbers, earlier, equal_nan=True) for earlier in kept)
            if not is_repeat and (scale := self._scale(numbers, cases.patients()[rows])):
                self.scales[summary] = scale
                kept.append(numbers)

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        numbers = dict(zip(self.summaries, self.content(cases, rows).T, strict=True))
        return _as_matrix([scale.apply(numbers[summary]) for summary, scale in self.scales.items()], rows)

    def column_names(self) -> list[str]:
        if self.class_name:
            return [self._column_name(OF_A_CLASS[summary]) for summary in self.scales]
        return [self._column_name(summary, self.unit) for summary in self.scales]

    def dropped_name(self) -> str | None:
        return None if self.scales or self.class_name else self.name


@dataclass
class ValuePresence(ValueFeature):
    """1 for a case without a value, and the normal score of how many it has. What was ordered often says much."""

    kind = "value_presence"

    counts: bool

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return np.nan_to_num(self.series(cases).summaries(rows)[:, COUNT])

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        counts, patients = self.content(cases, rows), cases.patients()[rows]
        is_measured = counts > 0
        has_enough = len(np.unique(patients[is_measured])) >= self.min_patients
        self.indicates_gaps = bool(has_enough and not is_measured.all())
        # Where every case that has a value has as many, the count would only repeat the indicator.
        is_telling = self.counts and has_enough and np.ptp(counts[is_measured]) > 0
        self.count_scale = self._scale(counts, patients) if is_telling else None

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        counts, columns = self.content(cases, rows), []
        if self.count_scale:
            columns.append(self.count_scale.apply(counts))
        if self.indicates_gaps:
            columns.append(counts == 0)
        return _as_matrix(columns, rows)

    def column_names(self) -> list[str]:
        columns = {"count": self.count_scale, "missing": self.indicates_gaps}
        return [self._column_name(summary) for summary, is_kept in columns.items() if is_kept]


@dataclass
class TooFewValues(Feature):
    """Stands for a source of which no name is common enough, so that `model_fits` lists it as dropped."""

    kind = "too_few_values"

    source: str

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return self.transform(cases, rows)

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return _as_matrix([], rows)

    def column_names(self) -> list[str]:
        return []

    def dropped_name(self) -> str | None:
        return self.source


def _as_matrix(columns: list[np.ndarray], rows: np.ndarray) -> np.ndarray:
    return np.array(columns, float).reshape(len(columns), len(rows)).T
