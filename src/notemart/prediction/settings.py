"""Models, which are everything that scores a case, and the folds in which they do."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, PositiveInt, SerializeAsAny, TypeAdapter, model_validator

from notemart.core.durations import Duration
from notemart.core.errors import nearest
from notemart.core.settings import Described, Many, Name, Purpose, Settings, Share, Word, fault, named_after_themselves
from notemart.core.timeframes import Timeframe
from notemart.prediction.features.base import FEATURES, FeatureSettings, TextFeatureSettings
from notemart.prediction.learners.base import LEARNERS, LearnerSettings

ScoreKind = Literal["probability", "margin", "rule", "value"]
# What stands for no score. The study's values arrive as text, so a number is tried first.
Marker = Annotated[FiniteFloat | Word, Field(union_mode="left_to_right")]

EVERY_TASK = "*"
MAJORITY = "majority"
AUTO = "auto"


class Target(Settings):
    """What a model must know of a task."""

    kind: Literal["binary", "multiclass", "ordinal", "continuous"] = "binary"
    purpose: Purpose = "prediction"
    classes: Many[str] = []
    predict_at: Duration = 0  # hours after index_at

    @property
    def timeframe(self) -> Timeframe:
        """What its models may read."""
        return Timeframe(self.purpose, self.predict_at)

    @property
    def labels(self) -> list[str]:
        """The classes as the marts spell them."""
        return ["0", "1"] if self.kind == "binary" else self.classes


class Folds(Settings):
    shorthand = "count"

    count: Annotated[int, Field(ge=2, le=100)] = 5
    repeats: Annotated[int, Field(ge=1, le=1000)] = 3
    scored: PositiveInt | None = None  # only the first folds, for a quick look at a costly model
    inner: Annotated[int, Field(ge=2, le=20)] = 3


class Imported(Settings):
    shorthand = "column"

    column: Name
    score_kind: Literal["probability", "margin"] = "probability"
    missing: Many[Marker] = []
    recalibrate: bool = False

    @property
    def may_hold_words(self) -> bool:
        return any(isinstance(marker, str) for marker in self.missing)


class Threshold(Settings):
    """How a binary score becomes a decision. All but `at` are tuned on the inner folds."""

    shorthand = "at"

    at: FiniteFloat | None = None
    best: Literal["f1", "youden"] | None = None
    ppv: Share | None = None
    sensitivity: Share | None = None
    specificity: Share | None = None

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise fault(f"give exactly one of: {', '.join(type(self).model_fields)}.")
        return self

    @property
    def target(self) -> tuple[str, float] | None:
        """The metric that it promises, and at what level."""
        return next(iter(self.model_dump(exclude={"at", "best"}, exclude_none=True).items()), None)


def _equal_weights(value: Any) -> Any:
    if not isinstance(value, str | list):
        return value
    return {name: 1 if weight == name else weight for name, weight in named_after_themselves(value).items()}


def _for_every_task(value: Any) -> Any:
    return {EVERY_TASK: value} if isinstance(value, str) else value


def _registered_features(given: Any) -> Any:
    """Each kind's settings, in the order of their columns."""
    if not isinstance(given, dict):
        return {} if given is None else given
    features: dict[str, FeatureSettings] = {}
    for kind, settings in given.items():
        if kind not in FEATURES:
            raise fault(f"unknown key '{kind}'. {nearest(kind, FEATURES)}", kind)
        if settings is not None:
            # Validated under its key, so that an error's path holds the key.
            features |= TypeAdapter(dict[str, FEATURES[kind]]).validate_python({kind: settings})  # type: ignore[valid-type]
    if not features:
        raise fault(f"name at least one of: {', '.join(FEATURES)}.")
    return dict(sorted(features.items(), key=lambda pair: (pair[1].position, pair[0])))


def _registered_learner(given: Any) -> Any:
    if given is None or isinstance(given, str):
        given = {"name": given or AUTO}
    if not isinstance(given, dict):
        return given
    name = str(given.get("name", "logistic"))
    if name not in LEARNERS:
        raise fault(f"'{name}' is not allowed. {nearest(name, LEARNERS)}", "name")
    settings = LEARNERS[name].Settings
    for key in given:
        if key not in settings.model_fields:
            known = ", ".join(other for other in settings.model_fields if other != "name") or "none"
            raise fault(f"{name} has no setting '{key}'. It has: {known}.", key)
    return settings.model_validate(given)


def _default_learner(earlier: dict[str, Any]) -> LearnerSettings:
    # A model without features uses no learner. Its explanations' cache keys hold this one.
    return _registered_learner(AUTO if earlier.get("features") else {})


def _tunes_itself(earlier: dict[str, Any]) -> bool:
    return "learner" in earlier and earlier["learner"].learner.tunes_itself


Features = Annotated[dict[str, SerializeAsAny[FeatureSettings]], BeforeValidator(_registered_features)]
AnyLearner = Annotated[SerializeAsAny[LearnerSettings], BeforeValidator(_registered_learner)]


class Model(Described):
    features: Features = {}
    learner: AnyLearner = Field(default_factory=_default_learner)
    per_field: bool = False
    average: Annotated[dict[Name, Annotated[FiniteFloat, Field(gt=0)]], BeforeValidator(_equal_weights)] = {}
    stack: Many[Name] = []
    cascade: Many[Name] = []
    imported: Imported | None = None
    extracted: Name | None = None
    tuned: Name | None = None
    rule: Annotated[dict[str, Name], BeforeValidator(_for_every_task)] = {}

    threshold: Threshold = Threshold(best="f1")
    tune_by: Literal["auroc", "auprc", "f1", "log_loss"] = Field(
        default_factory=lambda earlier: "log_loss" if _tunes_itself(earlier) else "auroc"
    )
    # Unless it is stated it is in no cache key, so that explanations from before it existed are found.
    calibrate: bool | None = Field(None, exclude_if=lambda stated: stated is None)
    tasks: Many[Name] = []
    repeats: PositiveInt | None = None
    enabled: bool = True
    listed: bool = True

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        self.require_one_of("features", "average", "stack", "cascade", "imported", "rule", "tuned", "extracted")
        if len(set(self.cascade)) < len(self.cascade) or len(self.cascade) == 1:
            raise fault("needs two or more different models.", "cascade")
        for key in {"learner", "per_field", "calibrate"} & self.model_fields_set:
            if not self.features:
                raise fault("applies only to a model with features.", key)
        if self.per_field and (not self.fields or self.learner.learner.gives_margins):
            raise fault("needs text features, and a learner that gives probabilities.", "per_field")
        return self

    @property
    def members(self) -> list[str]:
        return [*self.average, *self.stack, *self.cascade]

    @property
    def learns(self) -> bool:
        return bool(self.features or self.stack or self.tuned or (self.imported and self.imported.recalibrate))

    @property
    def is_calibrated(self) -> bool:
        return self.learner.learner.tunes_itself if self.calibrate is None else self.calibrate

    @property
    def gives_margins(self) -> bool:
        return self.learner.learner.gives_margins and not self.is_calibrated

    @property
    def fields(self) -> list[str]:
        """The text fields that its own features read."""
        return sorted({field for feature in self.features.values() for field in feature.needs().fields})

    def rule_for(self, task: str) -> str | None:
        return self.rule.get(task, self.rule.get(EVERY_TASK))

    def for_field(self, field: str) -> "Model":
        """The member of a `per_field` model that reads one text field."""
        features = {}
        for kind, feature in self.features.items():
            if not isinstance(feature, TextFeatureSettings):
                features[kind] = feature
            elif field in feature.fields:
                features[kind] = feature.model_copy(update={"fields": [field]})
        return self.model_copy(update={"features": features, "per_field": False})
