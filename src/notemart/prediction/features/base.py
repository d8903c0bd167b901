from typing import Protocol, TypeAlias

import numpy as np
from scipy import sparse

from notemart.prediction.cases import Cases

Matrix: TypeAlias = np.ndarray | sparse.csr_matrix


class Feature(Protocol):
    """A dataclass of plain settings, whose repr is part of the cache key. Fitted state is plain too."""

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        """Numbers that change whenever what the feature reads of these rows does."""

    def fit(self, cases: Cases, rows: np.ndarray) -> None: ...

    def transform(self, cases: Cases, rows: np.ndarray) -> Matrix: ...
