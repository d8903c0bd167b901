"""What weighs most in a linear model. Only terms and columns of enough patients are named."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from notemart.core.privacy import FEWEST_PATIENTS, HIDES_SMALL
from notemart.prediction.cases import Cases, patients_in
from notemart.prediction.features.base import Feature
from notemart.prediction.features.tfidf import TermWeights

EACH_WAY = 15  # how many of the highest terms are shown, and of the lowest
MOST_COLUMNS = 50  # for each class

Row = dict[str, Any]
Weighted = list[tuple[Feature, np.ndarray]]  # fitted features, each with its weights: a row for each scored class


def top_terms(weighted: Weighted, cases: Cases, rows: np.ndarray) -> Iterator[Row]:
    """`column` is the place of the scored class."""
    for feature, weights in weighted:
        if not isinstance(feature, TermWeights):
            continue
        common = np.flatnonzero(feature.patient_counts(cases, rows) >= FEWEST_PATIENTS)
        for column, term_weights in enumerate(weights):
            ranked = common[np.argsort(term_weights[common], kind="stable")]
            ranked = ranked[term_weights[ranked] != 0]  # a sparse model leaves most terms out
            extreme = np.union1d(ranked[:EACH_WAY], ranked[-EACH_WAY:])
            for term, weight in zip(feature.spelt(cases, extreme), term_weights[extreme].tolist(), strict=True):
                yield {"column": column, "field": feature.field, "term": term, "weight": round(weight, 6)}


def top_columns(weighted: Weighted, cases: Cases, rows: np.ndarray, classes: np.ndarray) -> Iterator[Row]:
    """Covariates, measurements and flags, ranked by how far a standard deviation of each moves the score.

    `classes` has each row's class. A flag has only its sign where a class has few cases with it or without it, as its
    weight would give that count away. There are none if a class has few patients, as they would describe those.
    """
    if _any_is_small(patients_in(classes, cases.patients()[rows], classes.max() + 1)):
        return
    named = list(_named_columns(weighted, cases, rows, classes))
    for column in sorted({row["column"] for _, row in named}):
        of_class = [(strength, row) for strength, row in named if row["column"] == column and strength > 0]
        of_class.sort(key=lambda pair: -pair[0])
        for rank, (_, row) in enumerate(of_class[:MOST_COLUMNS], 1):
            yield row | {"rank": rank}


def _named_columns(
    weighted: Weighted, cases: Cases, rows: np.ndarray, classes: np.ndarray
) -> Iterator[tuple[float, Row]]:
    patients = cases.patients()[rows]
    for feature, weights in weighted:
        if not (names := feature.column_names()):
            continue
        for name, values, of_classes in zip(names, feature.transform(cases, rows).T, weights.T, strict=True):
            distinct, counts = np.unique(values, return_counts=True)
            # A column in which few patients stand out, as a rare level's does, is about those patients.
            is_usual = values == distinct[counts.argmax()]
            is_flag = len(distinct) == 2 or (len(distinct) == 3 and distinct[0] == 0 and distinct[-1] == 1)
            # A rule's flag has a third value, between 0 and 1, for the cases that it has no answer for.
            sides = (values == distinct[0], values == distinct[-1]) if is_flag else (~is_usual,)
            if any(len(np.unique(patients[side])) < FEWEST_PATIENTS for side in sides):
                continue
            step, per = _step(distinct) if is_flag else (float(values.std()), "standard deviation")
            is_hidden = is_flag and any(_any_is_small(np.bincount(classes[side])) for side in sides)
            for column, weight in enumerate(of_classes.tolist()):
                row = {
                    "column": column,
                    "predictor": name,
                    "per": per,
                    "direction": "raises" if weight > 0 else "lowers",
                }
                row |= {"hidden_because": HIDES_SMALL} if is_hidden else {"weight": weight * step}
                yield abs(weight) * float(values.std()), row


def _any_is_small(counts: np.ndarray) -> bool:
    return bool(((counts > 0) & (counts < FEWEST_PATIENTS)).any())


def _step(distinct: np.ndarray) -> tuple[float, str]:
    """The change in a flag that its weight is for."""
    low, high = float(distinct[0]), float(distinct[-1])
    return high - low, "yes against no" if (low, high) == (0, 1) else "higher value against lower"
