"""Standard errors that a weighted sample's design gives to a model's figures, and to two models' differences.

Folds show only what the charts show. A chart that was never drawn can stand for dozens of cases, and can go against
one model alone, so both models are judged on the same draws from the sample's posterior.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
import polars as pl
from scipy import special

from notemart.core.cache import Arrays
from notemart.statistics.intervals import WHOLE_TASK, metric_table
from notemart.statistics.limits import TAIL
from notemart.statistics.posterior import Posterior

DRAWS = 400
SIDES = ("a", "b")
SCHEMA = dict.fromkeys(("task", "model_a", "model_b", "class", "metric"), pl.String) | {"standard_error": pl.Float64}


def design_errors(predictions: pl.DataFrame, seed: int) -> pl.DataFrame:
    """A row for each task, pair of models, class and metric. A model's own figure has no `model_b`.

    `predictions` has a row for each task, model, case and class, with `predicted`, `score`, and the columns that
    `Posterior` takes.
    """
    rows = []
    for (task,), of_task in predictions.group_by("task"):
        classes = of_task["class"].unique().sort().to_list()
        cases = {model: _one_row_a_case(own, classes) for (model,), own in of_task.group_by("model")}
        for size in (1, 2):
            for models in combinations(sorted(cases), size):
                errors = _errors([cases[model] for model in models], classes, seed)
                rows += [(task, *[*models, None][:2], *error) for error in errors]
    found = pl.DataFrame(rows, SCHEMA, orient="row")
    return found.with_columns(pl.col("class").replace(WHOLE_TASK, None)).drop_nans("standard_error")


def _one_row_a_case(rows: pl.DataFrame, classes: Sequence[str]) -> pl.DataFrame:
    rows = rows.sort("class", "case_id")
    scores = rows["score"].to_numpy().reshape(len(classes), -1).T
    return rows.head(len(scores)).drop("class", "score").with_columns(scores=scores)


def _errors(models: list[pl.DataFrame], classes: Sequence[str], seed: int) -> Iterator[tuple[str, str, float]]:
    """Each class and metric, with the error of one model's figure or of the difference of two, on shared cases."""
    sides = SIDES[: len(models)]
    cases = models[0].drop("predicted", "scores")
    for side, own in zip(sides, models, strict=True):
        cases = cases.join(own.select("case_id", pl.col("predicted", "scores").name.suffix(side)), on="case_id")
    charts = cases.drop_nulls("label").sort("case_id")
    if charts.is_empty():
        return

    def contrast(rows: pl.DataFrame, weights: np.ndarray) -> tuple[list[tuple[str, str]], np.ndarray]:
        (names, first), *second = (metric_table(_sample(rows, classes, side), [weights]) for side in sides)
        return names, first - second[0][1] if second else first

    names, estimate = contrast(charts, charts.select("read_weight").to_numpy())
    posterior = Posterior(cases, classes, split_by=[f"predicted{side}" for side in sides])
    draws = np.hstack([contrast(posterior.rows, weights)[1] for weights in posterior.weights(DRAWS, seed)])
    # The draws lean to the side of what was not seen, so the error is that of the longer tail.
    tails = np.quantile(np.nan_to_num(draws - estimate), [TAIL, 1 - TAIL], axis=1)
    errors = np.where(np.isfinite(estimate[:, 0]), np.abs(tails).max(axis=0) / special.ndtri(1 - TAIL), np.nan)
    for (name, metric), error in zip(names, errors.tolist(), strict=True):
        yield name, metric, error


def _sample(rows: pl.DataFrame, classes: Sequence[str], side: str) -> Arrays:
    return {
        "classes": np.array(classes, str),
        "label": np.array(rows["label"].to_list(), str),
        "predicted": np.array(rows[f"predicted{side}"].to_list(), str),
        "scores": rows[f"scores{side}"].to_numpy().T,
    }
