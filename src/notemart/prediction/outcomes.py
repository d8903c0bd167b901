"""One task's labels, for the cases in their fixed order."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from notemart.prediction.cases import Cases
from notemart.prediction.settings import Target
from notemart.statistics.sampling import Sampling


@dataclass(frozen=True)
class Outcome:
    """One task's labels, as corrected: class numbers or values, and NaN where a case has none."""

    name: str
    settings: Target
    cases: Cases
    labels: np.ndarray
    in_population: np.ndarray
    sampling: Sampling | None  # None if every label is judged, and all count alike

    @classmethod
    def of(cls, name: str, settings: Target, cases: Cases) -> "Outcome":
        rows = cases.aligned("task_labels", task=name)
        labels = rows["corrected_label_number"].cast(pl.Float64).to_numpy()
        sampling = Sampling.of(rows)
        is_even = sampling[~np.isnan(labels)].is_even
        return cls(name, settings, cases, labels, rows["task"].is_not_null().to_numpy(), None if is_even else sampling)

    @property
    def class_count(self) -> int:
        """0 for a continuous task."""
        return len(self.settings.labels)

    @property
    def score_classes(self) -> list[str | None]:
        """What each column of scores is about."""
        if not self.class_count:
            return [None]
        return ["1"] if self.class_count == 2 else [*self.settings.labels]
