"""Tasks, and the findings that their labels can come from."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, model_validator

from notemart.core.settings import Described, Many, Name, Settings, Some, Word, fault, none_as_null
from notemart.prediction.settings import Target
from notemart.review.settings import Check, Limit
from notemart.study.follow_up import AtRisk, KeepsFirstCase, offset_in_words

KdigoOutcome = Literal[
    "stage",
    "stage_2_or_more",
    "any_stage",
    "any_creatinine_stage",
    "creatinine_ratio",
    "hours_under_0_5",
    "hours_under_0_3",
]


Hours = Annotated[Annotated[int, Field(gt=0)] | None, BeforeValidator(none_as_null)]

STAGED_NAMES = ("creatinine", "urine_output", "dialysis")  # the measurements that KDIGO reads


class Kdigo(Settings):
    """Windows run from `index_at`. Without one, the whole stay is staged."""

    shorthand = "baseline"

    baseline: Literal["preoperative", "rolling"] = "preoperative"
    baseline_days: Annotated[int, Field(gt=0)] | None = None
    creatinine_hours: Hours = 168
    urine_hours: Hours = 48
    egfr_from_months: Annotated[FiniteFloat, Field(ge=0)] = 3
    identical_urine_rows: Literal["count_once", "count_each"] | None = None
    exclude: Many[Name] = []

    @property
    def days_back(self) -> int:
        return self.baseline_days or {"preoperative": 90, "rolling": 7}[self.baseline]


class DerivedLabel(Settings):
    rule: Name | None = None
    kdigo: KdigoOutcome | None = None
    reference: bool = False  # the reference value of the report field with the task's name

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        self.require_one_of("rule", "kdigo", "reference")
        return self

    @property
    def kind(self) -> str:
        if self.kdigo in ("creatinine_ratio", "hours_under_0_5", "hours_under_0_3"):
            return "continuous"
        return "ordinal" if self.kdigo == "stage" else "binary"


class Task(Target, Described):
    shorthand = "kind"

    label: DerivedLabel | None = None
    only: dict[Name, Some[Word]] = {}
    exclude: Many[Name] = []
    at_risk: AtRisk = None
    lost_if: dict[Name, Some[Word]] = {}  # attributes of the stays whose end also ends what is known of the patient
    first_case: KeepsFirstCase = None
    strata: Many[Name] = []  # the rules and attributes by which its labels were sampled
    require_text: bool = True
    limits: dict[Check, Limit] = {}
    review: bool | None = None

    @model_validator(mode="after")
    def _has_fitting_classes(self) -> Self:
        count = len(self.classes)
        if self.label and not self.label.reference and self.label.kind != self.kind:
            raise fault(f"this label needs `kind: {self.label.kind}`.", "label")
        if self.label and self.label.kdigo and self.kind == "ordinal" and self.classes != list("0123"):
            raise fault("the KDIGO stage needs `classes: [0, 1, 2, 3]`.", "label")
        if len({name.lower() for name in self.classes}) < count:
            raise fault("lists a class twice.", "classes")
        if self.kind == "binary" and count not in (0, 2):
            raise fault("a binary task has two classes: the negative one, then the positive one.", "classes")
        if self.kind == "continuous" and count:
            raise fault("a continuous task has no classes.", "classes")
        if self.kind in ("multiclass", "ordinal") and count < 3:
            raise fault(f"a task of kind {self.kind} lists three or more classes.", "classes")
        return self

    @model_validator(mode="after")
    def _has_fitting_times(self) -> Self:
        for key in ("predict_at", "at_risk", "lost_if"):
            if getattr(self, key) and self.purpose != "prediction":
                raise fault("applies only to a prediction. A phenotype reads the whole record.", key)
        if self.label and self.label.kind == "continuous" and (self.at_risk or self.predict_at > 0):
            message = "this outcome covers the hours that `kdigo` stages, and cannot be cut to a window at risk."
            raise fault(f"{message} Predict a stage, or leave out `predict_at` and `at_risk`.", "label")
        if self.at_risk and self.window_opens < self.predict_at:
            raise fault("opens before the moment of prediction. Both count from index_at.", "at_risk")
        if self.at_risk and self.at_risk.closes is not None and self.at_risk.closes <= self.window_opens:
            raise fault("closes before it opens. It counts from index_at, as `predict_at` does.", "at_risk")
        return self

    @property
    def window_opens(self) -> float:
        """The hours after index_at from which an outcome counts."""
        return self.predict_at if self.at_risk is None or self.at_risk.opens is None else self.at_risk.opens

    def at_risk_in_words(self) -> str:
        """Such as `from 24 hours after the index time until the end of the stay`. Empty if the task states none."""
        if self.at_risk is None:
            return ""
        return f"from {offset_in_words(self.window_opens)} until {self.at_risk.end_in_words()}"

    @property
    def attributes(self) -> list[str]:
        """The columns of `cases` that say who is in the task, and who was lost."""
        return [*self.only, *self.lost_if, *(self.first_case.by if self.first_case else [])]

    @property
    def is_reviewed(self) -> bool:
        """A surprising outcome is no sign of a wrong label, so by default only given phenotypes are reviewed."""
        if self.kind == "continuous":
            return False
        if self.review is not None:
            return self.review
        return self.purpose == "phenotype" and (not self.label or self.label.reference)

    @property
    def label_rules(self) -> list[str]:
        return [self.label.rule] if self.label and self.label.rule else []
