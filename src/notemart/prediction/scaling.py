"""Scales a design's numbers, terms and vectors, so that one penalty suits them all."""

from dataclasses import dataclass

import numpy as np

from notemart.prediction.design import Design
from notemart.prediction.features.base import Matrix
from notemart.prediction.parts import Part

FEWEST_CASES = 2  # a term of one training case teaches nothing about another, and most terms are such
LEAST_VARIANCE = 1e-9


@dataclass(eq=False)
class Scaling(Part):
    """Which of a design's columns a linear model reads, and in what form."""

    kind = "scaling"

    width: int  # of the design
    columns: np.ndarray
    factors: np.ndarray  # for each of `columns`
    is_binary: np.ndarray  # for each of `columns`, whether it says only that a term is there

    @classmethod
    def for_l1(cls, train: Design) -> "Scaling":
        """Terms are 0 or 1, and numbers are standardised already. Vectors are left out: no one axis has a meaning."""
        is_term = train.columns_of("terms")
        columns = _usable_columns(train, ~train.columns_of("vectors"))
        return cls(len(is_term), columns, np.ones(len(columns)), is_term[columns])

    @classmethod
    def for_l2(cls, train: Design) -> "Scaling":
        """Each field's terms, each field's vectors, and all the numbers together, get a total variance of 1."""
        is_number = train.columns_of("numbers")
        factors = np.ones(len(is_number))
        if is_number.any():
            factors[is_number] = _to_unit_variance(train.x[:, is_number])
        for kind, span in train.spans():
            if kind != "numbers":
                block = train.x[:, span] if span.stop - span.start < len(factors) else train.x
                # Cases without the text would make a rare field look faint, and have it blown up.
                factors[span] = _to_unit_variance(block, rows=int(np.count_nonzero(_filled(block, axis=1))))
        columns = _usable_columns(train, np.ones(len(factors), bool))
        return cls(len(factors), columns, factors[columns], np.zeros(len(columns), bool))

    def apply(self, design: Design) -> Matrix:
        x = design.x[:, self.columns]
        if isinstance(x, np.ndarray):
            return x * self.factors.astype(x.dtype)
        x.data = np.where(self.is_binary[x.indices], 1, x.data) * self.factors[x.indices]
        return x

    def on_all_columns(self, weights: np.ndarray) -> np.ndarray:
        """A model's weights, as weights of the design's own columns."""
        spread = np.zeros((len(weights), self.width))
        spread[:, self.columns] = weights * self.factors
        return spread


def _usable_columns(train: Design, is_wanted: np.ndarray) -> np.ndarray:
    is_rare_term = train.columns_of("terms") & (_filled(train.x, axis=0) < FEWEST_CASES)
    columns = np.flatnonzero(is_wanted & ~is_rare_term)
    return columns if len(columns) else np.zeros(1, int)  # an estimator needs a column


def _filled(x: Matrix, axis: int) -> np.ndarray:
    """How many values that are not 0 each column (axis 0) or row (axis 1) has."""
    return np.count_nonzero(x, axis=axis) if isinstance(x, np.ndarray) else x.getnnz(axis=axis)


def _to_unit_variance(block: Matrix, rows: int | None = None) -> float:
    """The factor that makes the columns' variances sum to 1. `rows` leaves rows of zeros out of the count."""
    count = rows or block.shape[0]
    means = np.asarray(block.sum(axis=0, dtype=float)).ravel() / count
    values = block if isinstance(block, np.ndarray) else block.data
    variance = np.square(values, dtype=float).sum() / count - means @ means
    return float(variance**-0.5) if variance > LEAST_VARIANCE else 1.0
