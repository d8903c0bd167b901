"""Design matrices, built once for each set of training rows and shared by tasks, models and grid points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from notemart.core.cache import fingerprint
from notemart.core.runtime import heavy_import
from notemart.prediction.cases import Cases
from notemart.prediction.features.base import BlockKind, Feature, Matrix
from notemart.prediction.parts import Part, added_setting, described

WIDE = 200
COMMON_SHARE = 0.05


@dataclass(eq=False)
class Design(Part):
    kind = "design"

    x: Matrix
    blocks: tuple[tuple[BlockKind, int], ...] = added_setting(())  # each feature's kind of columns, and how many

    @cached_property
    def _products(self) -> dict["Design", np.ndarray]:
        return {}

    @classmethod
    def of(cls, blocks: Sequence[tuple[BlockKind, Matrix]]) -> "Design":
        filled = [(kind, block) for kind, block in blocks if block.shape[1]]
        if not filled:  # a constant column keeps learners working when every feature was dropped
            filled = [("numbers", np.zeros((blocks[0][1].shape[0], 1)))]
        widths = tuple((kind, block.shape[1]) for kind, block in filled)
        return cls(_side_by_side([block for _, block in filled]), widths)

    def spans(self) -> Iterator[tuple[BlockKind, slice]]:
        """Each feature's kind of columns, and where they stand."""
        start = 0
        for kind, width in self.blocks:
            yield kind, slice(start, start + width)
            start += width

    def columns_of(self, kind: BlockKind) -> np.ndarray:
        """For each column, whether it is of this kind."""
        return np.repeat([own == kind for own, _ in self.blocks], [width for _, width in self.blocks])

    def products(self, other: "Design") -> np.ndarray:
        """The dot product of each row with each of the other's rows."""
        if other not in self._products:
            self._products[other] = _row_products(self.x, other.x)
        return self._products[other]

    def forget_products(self) -> None:
        self._products.clear()

    def squares(self) -> np.ndarray:
        squared = self.x**2 if isinstance(self.x, np.ndarray) else self.x.power(2)
        return np.asarray(squared.sum(axis=1, dtype=float)).ravel()


def _side_by_side(blocks: list[Matrix]) -> Matrix:
    sparse = heavy_import("scipy.sparse")
    if any(sparse.issparse(block) for block in blocks):
        return blocks[0] if len(blocks) == 1 else sparse.hstack(blocks, format="csr", dtype=float)
    is_wide = sum(block.shape[1] for block in blocks) > WIDE
    return np.hstack(blocks, dtype=np.float32 if is_wide else float)


def _row_products(left: Matrix, right: Matrix) -> np.ndarray:
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        return left.astype(float) @ right.astype(float).T
    # Common terms cause most of a sparse product's work, and are far faster as a dense one.
    common = np.bincount(right.indices, minlength=right.shape[1]) > COMMON_SHARE * right.shape[0]
    products = left[:, common].toarray() @ right[:, common].toarray().T
    rare_left, rare_right = left[:, ~common], right[:, ~common].T.tocsr()
    for start in range(0, left.shape[0], 1000):
        products[start : start + 1000] += (rare_left[start : start + 1000] @ rare_right).toarray()
    return products


class SplitFeatures:
    """Remembers the features and designs that were fitted within one split."""

    def __init__(self) -> None:
        self._fitted: dict[str, Feature] = {}
        self._designs: dict[str, tuple[Design, Design]] = {}

    def fitted(self, features: Sequence[Feature], cases: Cases, train: np.ndarray) -> list[Feature]:
        rows = fingerprint(cases.purpose, cases.predict_at, train)
        keys = [fingerprint(rows, described(feature)) for feature in features]
        for key, feature in zip(keys, features, strict=True):
            if key not in self._fitted:
                feature.fit(cases, train)
                self._fitted[key] = feature
        return [self._fitted[key] for key in keys]

    def designs(
        self, features: list[Feature], cases: Cases, train: np.ndarray, test: np.ndarray
    ) -> tuple[Design, Design]:
        key = fingerprint(described(features), cases.purpose, cases.predict_at, train, test)
        if key not in self._designs:
            fitted = self.fitted(features, cases, train)
            self._designs[key] = design_of(fitted, cases, train), design_of(fitted, cases, test)
        return self._designs[key]

    def clear_designs(self) -> None:
        """Designs are large, and the next model has other features."""
        for train, test in self._designs.values():
            train.forget_products()
            test.forget_products()
        self._designs.clear()


def design_of(fitted: Sequence[Feature], cases: Cases, rows: np.ndarray) -> Design:
    return Design.of([(feature.block_kind, feature.transform(cases, rows)) for feature in fitted])
