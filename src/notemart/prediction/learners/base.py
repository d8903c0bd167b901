"""What learners share: a design and labels go in, and a column of scores for each class comes out."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from notemart.core.registry import Registry
from notemart.prediction.design import Design
from notemart.prediction.features.base import BlockKind
from notemart.prediction.grids import Choice, Path, Tunable
from notemart.prediction.parts import Part

LOWEST_MARGIN = -1e3  # the score of a class that training never saw


class LearnerSettings(Tunable):
    """A learner's own subclass adds its settings, each as a list of values to try."""

    shorthand = "name"

    name: str = "logistic"

    @property
    def learner(self) -> type["Learner"]:
        return LEARNERS[self.name]

    @property
    def description(self) -> str:
        return self.learner.description

    def grid(self) -> dict[str, list[Any]]:
        defaults = type(self).model_fields
        return {key: values or defaults[key].default for key, values in self if key != "name"}

    def paths(self, blocks: Collection[BlockKind], class_count: int) -> list[Path]:
        """What the inner folds search. A stated grid is tried in full, so each of its points is a path."""
        return [Path([choice]) for choice in self.choices()]


@dataclass
class Learner(Part):
    """Wraps a scikit-learn estimator. A binary task gets one column of scores, for the positive class."""

    settings: Choice
    class_count: int  # 0 for a continuous task
    seed: int

    Settings: ClassVar[type[LearnerSettings]] = LearnerSettings
    description: ClassVar[str]  # for the report's methods
    gives_margins: ClassVar[bool] = False  # in place of probabilities
    can_be_linear: ClassVar[bool] = False
    tunes_itself: ClassVar[bool] = False  # so that by default its model is tuned by log loss, and calibrated

    def new_estimator(self, train: Design) -> Any:
        """The unfitted classifier, or the regressor if `class_count` is 0."""
        raise NotImplementedError

    def inputs(self, rows: Design) -> Any:
        """What the estimator is given of a design."""
        return rows.x

    def starting_from(self, neighbour: "Learner") -> Self:
        """Offers a warm start: the last step of the same path, fitted on the same rows."""
        return self

    def fit(self, train: Design, labels: np.ndarray) -> Self:
        targets: np.ndarray
        self.model: Any = None
        if len(np.unique(labels)) < 2:
            self.constant = constant_scores(labels, self.class_count, 1)
            return self
        if self.class_count:
            self.seen, targets = np.unique(labels.astype(int), return_inverse=True)
        else:
            self.mean, self.spread = float(labels.mean()), float(labels.std())
            targets = (labels - self.mean) / self.spread
        self.model = self.new_estimator(train)
        self.model.fit(self.inputs(train), targets)
        return self

    def scores(self, test: Design) -> np.ndarray:
        if self.model is None:
            return self.constant.repeat(test.x.shape[0], axis=0)
        inputs = self.inputs(test)
        if not self.class_count:
            return self.model.predict(inputs).astype(float)[:, None] * self.spread + self.mean
        if self.gives_margins:
            of_seen_classes, unseen = self.model.decision_function(inputs), LOWEST_MARGIN
        else:
            of_seen_classes, unseen = self.model.predict_proba(inputs), 0.0
        if of_seen_classes.ndim == 1:
            of_seen_classes = np.column_stack([-of_seen_classes, of_seen_classes])
        scores = np.full((len(of_seen_classes), self.class_count), unseen)
        scores[:, self.seen] = of_seen_classes
        return scores[:, 1:] if self.class_count == 2 else scores

    def weights(self) -> np.ndarray | None:
        """A row of coefficients for each scored class, or None unless the model is linear."""
        if self.model is None or not self.can_be_linear:
            return None
        if self.class_count > 2 and len(self.seen) < self.class_count:
            return None
        return self.coefficients()

    def coefficients(self) -> np.ndarray:
        """The fitted estimator's weights, for the design's columns."""
        return np.atleast_2d(self.model.coef_)

    def without_training_rows(self) -> "Learner":
        """An equal model that keeps no training row, if there is one."""
        return self


LEARNERS: Registry[type[Learner]] = Registry("notemart.prediction.learners")


def constant_scores(labels: np.ndarray, class_count: int, rows: int, weights: np.ndarray | None = None) -> np.ndarray:
    """The mean value, or 1 for the commonest class: all that can be said without features."""
    if not class_count:
        return np.full((rows, 1), np.average(labels, weights=weights) if len(labels) else np.nan)
    commonest = np.eye(class_count)[np.bincount(labels.astype(int), weights, minlength=class_count).argmax()]
    return np.tile(commonest[1:] if class_count == 2 else commonest, (rows, 1))
