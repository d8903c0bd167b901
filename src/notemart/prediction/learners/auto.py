"""The default learner: a linear model whose penalty, strength and kind of terms the inner folds choose."""

from collections.abc import Collection
from contextlib import nullcontext
from typing import Any, Self

import numpy as np

from notemart.core.runtime import heavy_import
from notemart.prediction.design import WIDE, Design
from notemart.prediction.features.base import BlockKind, Matrix
from notemart.prediction.grids import Path
from notemart.prediction.learners.base import LEARNERS, Learner, LearnerSettings
from notemart.prediction.learners.linear_svm import liblinear_lock
from notemart.prediction.scaling import Scaling

STRENGTHS = [0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0]  # values of c
TOLERANCE = 3e-3
# liblinear penalises the intercept like a weight. On a column of this size, that costs it next to nothing.
INTERCEPT_SCALING = 10


def lasso_classifier(c: float, seed: int) -> Any:
    """L1 logistic regression for two classes. It must be fitted under `liblinear_lock`."""
    return heavy_import("sklearn.linear_model").LogisticRegression(
        C=c,
        l1_ratio=1,
        solver="liblinear",
        tol=TOLERANCE,
        intercept_scaling=INTERCEPT_SCALING,
        max_iter=1000,
        random_state=seed,
    )


@LEARNERS.register
class Auto(Learner):
    """L1 on binary terms finds the few words that decide. L2 on weighted terms adds up many weak signs."""

    kind = "auto"
    description = "a tuned logistic or linear regression"
    can_be_linear = True
    tunes_itself = True

    class Settings(LearnerSettings):
        def grid(self) -> dict[str, list[Any]]:
            return {"penalty": ["l2", "l1"], "terms": ["weighted", "binary"], "c": STRENGTHS}

        def paths(self, blocks: Collection[BlockKind], class_count: int) -> list[Path]:
            has_terms = "terms" in blocks

            def path(penalty: str, terms: str, lowest: float, first: float, highest: float) -> Path:
                fixed = {"penalty": penalty, "terms": terms} if has_terms else {"penalty": penalty}
                strengths = [c for c in STRENGTHS if lowest <= c <= highest]
                return Path([fixed | {"c": c} for c in strengths], strengths.index(first))

            if class_count:
                # A stronger penalty would only flatten the scores, which calibration does without losing their order.
                sparse = path("l1", "binary", lowest=0.3, first=1, highest=30)
                dense = path("l2", "weighted", lowest=0.3, first=10 if set(blocks) == {"terms"} else 3, highest=1000)
            else:
                sparse = path("l1", "binary", lowest=0.003, first=0.3, highest=3)
                dense = path("l2", "weighted", lowest=0.003, first=1, highest=100)
            return [sparse, dense] if has_terms or "vectors" not in blocks else [dense]

    _start: "Auto | None" = None
    _scaled: tuple[Design, Matrix] | None = None  # the training design, and what the estimator was given of it

    def starting_from(self, neighbour: Learner) -> Self:
        if isinstance(neighbour, Auto) and neighbour._scaled:
            self._start = neighbour
        return self

    def fit(self, train: Design, labels: np.ndarray) -> Self:
        self.scaling: Scaling
        if self._start:
            self.scaling, self._scaled = self._start.scaling, self._start._scaled
        else:
            self.scaling = Scaling.for_l1(train) if self._is_sparse else Scaling.for_l2(train)
            self._scaled = train, self.scaling.apply(train)
        lock = liblinear_lock if self._is_sparse and self.class_count else nullcontext()
        # A search makes many small fits, for which scikit-learn's check of its own settings is much of the work.
        with lock, heavy_import("sklearn").config_context(skip_parameter_validation=True):
            return super().fit(train, labels)

    def inputs(self, rows: Design) -> Matrix:
        if self._scaled and rows is self._scaled[0]:
            return self._scaled[1]
        return self.scaling.apply(rows)

    def new_estimator(self, train: Design) -> Any:
        estimator = self._classifier() if self.class_count else self._regressor(train.x.shape[0])
        if self._start and getattr(estimator, "warm_start", False):
            estimator.coef_, estimator.intercept_ = self._start.model.coef_.copy(), self._start.model.intercept_
        self._start = None
        return estimator

    def coefficients(self) -> np.ndarray:
        parts = getattr(self.model, "estimators_", [self.model])
        return self.scaling.on_all_columns(np.vstack([part.coef_ for part in parts]))

    @property
    def _is_sparse(self) -> bool:
        return self.settings["penalty"] == "l1"

    def _classifier(self) -> Any:
        logistic = heavy_import("sklearn.linear_model").LogisticRegression
        if not self._is_sparse:
            is_narrow = len(self.scaling.columns) * (self.class_count - 1) <= WIDE
            solver = "newton-cholesky" if is_narrow else "lbfgs"
            return logistic(C=self.settings["c"], solver=solver, max_iter=2000, warm_start=True)
        lasso = lasso_classifier(self.settings["c"], self.seed)
        return lasso if len(self.seen) == 2 else heavy_import("sklearn.multiclass").OneVsRestClassifier(lasso)

    def _regressor(self, rows: int) -> Any:
        linear_model = heavy_import("sklearn.linear_model")
        alpha = 1 / self.settings["c"]
        if self._is_sparse:
            return linear_model.Lasso(alpha / rows, tol=TOLERANCE, max_iter=10_000, warm_start=True)
        return linear_model.Ridge(alpha)
