"""A linear support vector machine, which scales to any number of cases."""

import threading
from typing import Any, Self

import numpy as np
from pydantic import PositiveFloat, model_validator

from notemart.core.runtime import heavy_import
from notemart.core.settings import Many, fault
from notemart.prediction.design import Design
from notemart.prediction.learners.base import LEARNERS, Learner, LearnerSettings

# liblinear draws from one generator for the whole process.
liblinear_lock = threading.Lock()


class SvmSettings(LearnerSettings):
    @model_validator(mode="after")
    def _has_a_penalty(self) -> Self:
        if float("inf") in self.grid()["c"]:
            raise fault("an SVM needs a finite c.", "c")
        return self


@LEARNERS.register
class LinearSvm(Learner):
    kind = "linear_svm"
    description = "a linear SVM"
    gives_margins = True
    can_be_linear = True

    class Settings(SvmSettings):
        c: Many[PositiveFloat] = [1.0]

    def new_estimator(self, train: Design) -> Any:
        svm = heavy_import("sklearn.svm")
        options = {"C": self.settings["c"], "max_iter": 10_000, "random_state": self.seed}
        if self.class_count:
            return svm.LinearSVC(loss="squared_hinge", **options)
        return svm.LinearSVR(loss="squared_epsilon_insensitive", **options)

    def fit(self, train: Design, labels: np.ndarray) -> Self:
        with liblinear_lock:
            return super().fit(train, labels)
