"""The measurements and extracted values that a fitted model reads, for its manifest."""

import numpy as np

from notemart.frozen.manifest import ValueRead
from notemart.prediction.cases import Cases
from notemart.prediction.features.values import ValueFeature
from notemart.prediction.parts import parts_of
from notemart.prediction.predictors import Predictor
from notemart.prediction.value_series import series_in


def values_read(predictor: Predictor, cases: Cases, train: np.ndarray) -> list[ValueRead]:
    """One for each window, name and unit that gave the model a column."""
    reads = {}
    for feature in parts_of(predictor):
        if isinstance(feature, ValueFeature) and feature.column_names():
            window = feature.window(cases)
            units = {key.unit for key in series_in(cases, window) if key.name_key == feature.name_key}
            reads[window.key, feature.name_key, feature.unit] = ValueRead(
                source=feature.source,
                hours=feature.hours,
                known_beforehand=feature.known_beforehand,
                name=feature.name_key if feature.class_name else feature.series(cases).name,
                name_key=feature.name_key,
                unit=feature.unit,
                other_units=sorted(units - {feature.unit}),
                is_usual=bool(np.isin(train, feature.series(cases).rows).mean() > 0.5),
            )
    return [reads[key] for key in sorted(reads)]
