from dataclasses import dataclass

import numpy as np

from notemart.prediction.cases import Cases


@dataclass
class RuleFlag:
    """1 for a case that meets a rule."""

    rule: str

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return cases.meets(self.rule)[rows]

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        """A rule learns nothing."""

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return cases.meets(self.rule)[rows, None]
