"""What the baseline table says of a task's cases: their attributes, scores, text, measurements and follow-up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from notemart.core.privacy import FEWEST_PATIENTS, OTHER_LEVELS
from notemart.prediction.cases import Cases
from notemart.prediction.features.base import Needs, Quantity
from notemart.prediction.features.covariates import UNITS
from notemart.prediction.imported import ImportedPredictor
from notemart.prediction.settings import Imported

ALWAYS_DESCRIBED = ("age_years", "sex")
ENDS = {"ended_at": "stay after the prediction", "followed_until": "follow-up after the prediction"}
MOST_LEVELS = 12
LONGEST_LEVEL = 60  # characters. A longer value is free text
FEWEST_DISTINCT_NUMBERS = 6  # the quartiles of a grade or a flag would only hint at its counts


@dataclass(frozen=True)
class Category:
    name: str
    levels: list[str]
    places: np.ndarray  # for each case, its level's place from 1, or 0 where it has none


def attributes_of(cases: Cases, rows: np.ndarray, needs: Sequence[Needs]) -> Iterator[Quantity | Category]:
    """Age and sex where these rows have them, and each attribute that is needed."""
    named = [name for need in needs for name in (*need.attributes, *need.optional_attributes)]
    categorical = {name for need in needs for name in need.categorical_attributes}
    for name in dict.fromkeys([*ALWAYS_DESCRIBED, *named]):
        values = cases.attribute(name)
        present = np.setdiff1d(values.index[rows], [0])
        if not (len(present) or name in named):
            continue
        numbers = values.distinct.cast(pl.Float64, strict=False).to_numpy()
        is_quantity = len(present) >= FEWEST_DISTINCT_NUMBERS and np.isfinite(numbers[present]).all()
        if is_quantity and name not in categorical:
            yield Quantity("attribute", name, UNITS.get(name), numbers[values.index])
        else:
            yield _category(name, cases, rows)


def imported_score(cases: Cases, rows: np.ndarray, settings: Imported) -> Iterator[Quantity]:
    """Nothing for a score of few values, whose quartiles by outcome would hint at the cells of its confusion matrix."""
    predictor = ImportedPredictor(settings.column, is_probability=False, missing=settings.missing)
    scores = predictor.scores(cases, np.arange(cases.frame.height))[:, 0]
    if len(np.unique(scores[rows][np.isfinite(scores[rows])])) >= FEWEST_PATIENTS:
        yield Quantity("imported score", settings.column, None, scores)


def text_length(cases: Cases, field: str) -> Quantity:
    rows = cases.aligned("text_lengths", field=field, timeframe=cases.timeframe.name)
    lengths = rows["characters"].fill_null(0).to_numpy()
    return Quantity("text", field, "characters", np.where(lengths > 0, lengths, np.nan))


def follow_up(cases: Cases) -> Iterator[Quantity]:
    """The days from the moment of prediction to each kind of end that the cases have."""
    times = cases.tables["cases"].sort("case_id")
    for column, name in ENDS.items():
        hours = (times[column] - times["index_at"]).dt.total_seconds().cast(pl.Float64).to_numpy() / 3600
        if np.isfinite(hours).any():
            yield Quantity("time", name, "days", np.maximum(hours - cases.predict_at, 0) / 24)


def _category(name: str, cases: Cases, rows: np.ndarray) -> Category:
    """Rare and long values are pooled. If most are such, the attribute is an identifier or free text, and all are."""
    values = cases.attribute(name)
    spellings = values.distinct.gather(values.index[rows])
    given = pl.DataFrame({"spelling": spellings, "patient": cases.patients()[rows]}).filter(pl.col("spelling") != "")
    common = (
        given.group_by(level=pl.col("spelling").str.to_lowercase())
        .agg(pl.col("spelling").min(), cases=pl.len(), patients=pl.col("patient").n_unique())
        .filter(
            pl.col("patients") >= FEWEST_PATIENTS,
            pl.col("level").str.len_chars() <= LONGEST_LEVEL,
            ~pl.col("level").str.starts_with("("),  # as the table's own levels do
        )
    )
    if 2 * common["cases"].sum() < given.height:
        common = common.clear()
    kept = common.sort("cases", "level", descending=[True, False]).head(MOST_LEVELS)
    # An order by size would say something of a hidden count.
    kept = kept.sort(pl.col("level").cast(pl.Float64, strict=False), "level", nulls_last=True)

    places = {"": 0} | {level: place for place, level in enumerate(kept["level"], 1)}
    of_distinct = values.distinct.str.to_lowercase().replace_strict(places, default=len(places)).to_numpy()
    has_others = kept["cases"].sum() < given.height
    levels = [*kept["spelling"], OTHER_LEVELS] if has_others else [*kept["spelling"]]
    return Category(name, levels, of_distinct[values.index])
