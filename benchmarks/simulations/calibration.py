"""The intervals of the calibration slope, the calibration intercept and observed/expected."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import optimize, special

from benchmarks.simulations import Rate
from notemart.statistics.calibration import calibration_metrics

WHEN_CALIBRATED = {"calibration_slope": 1, "calibration_intercept": 0, "observed_to_expected": 1}


class Design(NamedTuple):
    """A model's logits are normal, and the true log odds are a line in them."""

    patients: int
    cases_each: int
    mean_logit: float
    intercept: float = 0
    slope: float = 1
    spread: float = 1.5
    correlation: float = 0.8  # between a patient's cases: of their logits, and of their luck


DESIGNS = {
    "500 patients, about 130 events": Design(500, 1, -1.5),
    "400 patients, about 12 events": Design(400, 1, -4.5),
    "100 patients with 4 cases each, about 100 events": Design(100, 4, -1.5),
    "200 patients with 4 cases each, about 25 events": Design(200, 4, -4.5),
    "40 patients with 10 cases each, about 75 events": Design(40, 10, -2),
    "500 patients, risks too high and too extreme": Design(500, 1, -1.5, intercept=-0.7, slope=0.7),
}


def true_values(design: Design) -> dict[str, float]:
    """The metrics in the whole population, by quadrature."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(80)
    logits = design.mean_logit + design.spread * nodes
    observed = weights @ special.expit(design.intercept + design.slope * logits)
    return {
        "calibration_slope": design.slope,
        "calibration_intercept": optimize.brentq(
            lambda shift: weights @ special.expit(logits + shift) - observed, -9, 9
        ),
        "observed_to_expected": observed / (weights @ special.expit(logits)),
    }


def predictions(design: Design, data_sets: int, random: np.random.Generator) -> pl.DataFrame:
    shape = (data_sets, design.patients, design.cases_each)

    def normal() -> np.ndarray:
        shared, own = random.normal(size=(*shape[:2], 1)), random.normal(size=shape)
        return (np.sqrt(design.correlation) * shared + np.sqrt(1 - design.correlation) * own).ravel()

    logits = design.mean_logit + design.spread * normal()
    events = special.ndtr(normal()) < special.expit(design.intercept + design.slope * logits)
    data_set, patient, _ = np.indices(shape).reshape(3, -1)
    cases = pl.DataFrame({"data_set": data_set, "patient_id": patient, "label": events, "score": special.expit(logits)})
    return cases.with_row_index("case_id").with_columns(
        pl.col("label").cast(pl.Int8).cast(pl.String), pl.lit("1").alias("class")
    )


def simulate(data_sets: int, seed: int) -> Iterator[Rate]:
    for name, design in DESIGNS.items():
        rows = predictions(design, data_sets, np.random.default_rng(seed))
        measured = calibration_metrics(rows, ["data_set"]).drop_nulls("value")
        for metric, truth in true_values(design).items():
            intervals = measured.filter(metric=metric)
            low, high = intervals.select("ci_low", "ci_high").to_numpy().T
            yield Rate(metric, name, "coverage", ((low <= truth) & (truth <= high)).sum(), intervals.height)
            if not np.isclose(truth, calibrated := WHEN_CALIBRATED[metric]):
                yield Rate(metric, name, "power", ((low > calibrated) | (high < calibrated)).sum(), intervals.height)
