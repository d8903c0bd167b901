"""Tasks, and the findings that their labels can come from."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, model_validator

from notemart.core.settings import Described, Many, Name, Settings, Some, Word, fault, none_as_null
from notemart.prediction.settings import Target
from notemart.review.settings import Check, Limit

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
        if self.predict_at and self.purpose != "prediction":
            raise fault("applies only to a prediction. A phenotype reads the whole record.", "predict_at")
        if len({name.lower() for name in self.classes}) < count:
            raise fault("lists a class twice.", "classes")
        if self.kind == "binary" and count not in (0, 2):
            raise fault("a binary task has two classes: the negative one, then the positive one.", "classes")
        if self.kind == "continuous" and count:
            raise fault("a continuous task has no classes.", "classes")
        if self.kind in ("multiclass", "ordinal") and count < 3:
            raise fault(f"a task of kind {self.kind} lists three or more classes.", "classes")
        return self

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
