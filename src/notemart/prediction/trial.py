"""A trial: one task, the rows to learn from, and the rows to score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from notemart.core.cache import Cache
from notemart.inputs.mapping import DataFolder
from notemart.prediction.catalog import Catalog
from notemart.prediction.design import SplitFeatures
from notemart.prediction.outcomes import Outcome
from notemart.prediction.predictors import Predictor
from notemart.prediction.settings import Folds
from notemart.statistics.sampling import Sampling
from notemart.text.scrubbing import Scrubber


@dataclass(frozen=True)
class Setup:
    """What is the same in every trial."""

    catalog: Catalog
    folds: Folds
    seed: int
    cache: Cache
    scheduler: str | None  # a Dask cluster's address
    data_folder: DataFolder  # where a tuning finds its pairs
    scrubber: Callable[[], Scrubber]  # called only by a tuning that scrubs


@dataclass
class Trial:
    setup: Setup
    split_features: SplitFeatures
    outcome: Outcome
    train: np.ndarray
    test: np.ndarray
    visible: np.ndarray  # for each case, whether this split may learn from it, for any task
    inner_folds_of_cases: Callable[[], np.ndarray]
    keeps_model: bool = False
    min_patients: int = 1  # that a term or category must occur in
    fits: int = 0

    @property
    def catalog(self) -> Catalog:
        return self.setup.catalog

    @property
    def cache(self) -> Cache:
        return self.setup.cache

    @cached_property
    def labels(self) -> np.ndarray:
        """The labels of the training rows. No scorer has a reason to read any others."""
        return self.outcome.labels[self.train]

    @cached_property
    def sampling(self) -> Sampling | None:
        """What the training rows stand for, unless all count alike."""
        return self.outcome.sampling and self.outcome.sampling[self.train]

    @cached_property
    def weights(self) -> np.ndarray | None:
        """Those of the training rows. None if all count alike, or if no two judged labels differ."""
        if self.sampling is None or len(np.unique(self.labels[self.sampling.weights > 0])) < 2:
            return None
        return self.sampling.weights

    @cached_property
    def inner_folds(self) -> np.ndarray:
        return self.inner_folds_of_cases()[self.train]

    @cached_property
    def patients(self) -> np.ndarray:
        """A number for each training row's patient, which does not depend on the other cases."""
        return np.unique(self.outcome.cases.patients()[self.train], return_inverse=True)[1]

    def inner_splits(self) -> Iterator[np.ndarray]:
        """For each inner fold, which training rows it holds out."""
        return (self.inner_folds == fold for fold in np.unique(self.inner_folds))


class Scorer(Protocol):
    """One model in one trial. Scores have a row for each case and a column for each scored class."""

    def test_scores(self) -> np.ndarray: ...

    def inner_scores(self) -> np.ndarray:
        """Out-of-fold scores of the training rows, from which thresholds and stack weights are learnt."""

    def chosen(self) -> dict[str, Any]:
        """What was decided from the training rows."""

    def predictor(self) -> Predictor:
        """The model as fitted on all the training rows."""
