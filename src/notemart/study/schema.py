"""The study as a whole, and what follows from it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from notemart.study.base import CodeSystem, Many, Name, Settings, Some, Word, fault
from notemart.study.models import Embedding, Model, ScoreKind
from notemart.study.sources import File, InputName, PatientRows, Source

Purpose = Literal["prediction", "phenotype"]

MAJORITY = "majority"


class TextField(Settings):
    shorthand = "note_types"

    note_types: Many[Word] = []
    code_systems: Many[CodeSystem] = []
    show_codes: bool = True
    known_beforehand: bool = False


class Embedder(Settings):
    shorthand = "model"

    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    revision: str | None = None
    prefix: str = ""
    max_tokens: Annotated[int, Field(ge=16)] | None = None


class Task(Settings):
    shorthand = "kind"

    kind: Literal["binary", "multiclass", "ordinal", "continuous"] = "binary"
    purpose: Purpose = "prediction"
    classes: Many[str] = []
    only: dict[Name, Some[Word]] = {}
    require_text: bool = True

    @model_validator(mode="after")
    def _has_fitting_classes(self) -> Self:
        count = len(self.classes)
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
    def labels(self) -> list[str]:
        """The classes as the marts spell them."""
        return ["0", "1"] if self.kind == "binary" else self.classes


class Folds(Settings):
    shorthand = "count"

    count: Annotated[int, Field(ge=2, le=100)] = 5
    repeats: Annotated[int, Field(ge=1, le=1000)] = 3
    inner: Annotated[int, Field(ge=2, le=20)] = 3


class Evaluation(Settings):
    slices: Many[Name] = []
    min_events: PositiveInt = 5
    resamples: Annotated[int, Field(ge=100, le=100_000)] = 1000


class Study(Settings):
    version: Literal["1"] = "1"
    name: Name
    partial: bool = False
    synthetic: bool = False
    seed: NonNegativeInt = 0
    readable_by: Literal["owner", "group"] = "owner"
    time_zone: ZoneInfo | None = None

    files: dict[str, File] = {}
    inputs: dict[InputName, Some[Source]] = {}
    patient_rows: PatientRows = PatientRows()
    text: dict[Name, TextField] = {"text": TextField()}
    embedders: dict[Name, Embedder] = {}
    tasks: dict[Name, Task] = {}
    models: dict[Name, Model] = {}
    folds: Folds = Folds()
    evaluation: Evaluation = Evaluation()

    def embedder(self, name: str) -> Embedder:
        return {"default": Embedder(), **self.embedders}[name]

    def runs(self) -> Iterator[tuple[str, str]]:
        """Each task with each model that the marts show for it."""
        for task in self.tasks:
            for name, model in self.models.items():
                if model.enabled and model.listed and task in (model.tasks or self.tasks):
                    yield task, name

    def parts(self, name: str) -> list[Model]:
        """A model and every model that it is built from."""
        model = self.models[name]
        return [model, *(part for member in model.members for part in self.parts(member))]

    def fields_read(self, name: str) -> list[str]:
        return sorted({field for part in self.parts(name) if part.features for field in part.features.fields})

    def attributes_read(self, name: str, required_only: bool = False) -> list[str]:
        names = {part.imported.column for part in self.parts(name) if part.imported}
        for part in self.parts(name):
            if part.features and part.features.covariates:
                names.update(part.features.covariates.attributes(required_only))
        return sorted(names)

    def numeric_attributes(self) -> set[str]:
        """The attributes that are numbers if most of their values are."""
        read = {attribute for _, name in self.runs() for attribute in self.attributes_read(name)}
        for model in self.models.values():
            if model.features and model.features.covariates:
                read -= set(model.features.covariates.categorical)
        return read

    def score_kind(self, name: str, task: str) -> ScoreKind:
        model = self.models[name]
        if self.tasks[task].kind == "continuous":
            return "value"
        if model.imported:
            return model.imported.score_kind
        return "margin" if model.features and "svm" in model.learner.name else "probability"

    def documents_read(self) -> set[tuple[str, Purpose]]:
        return {(field, self.tasks[task].purpose) for task, name in self.runs() for field in self.fields_read(name)}

    def vectors_read(self, runs: Iterable[tuple[str, str]]) -> set[tuple[str, str, Purpose]]:
        """Each embedder with each text field and purpose that it must embed."""
        return {
            (block.embedder, field, self.tasks[task].purpose)
            for task, name in runs
            for part in self.parts(name)
            if part.features
            for block in part.features.blocks.values()
            if isinstance(block, Embedding)
            for field in block.fields
        }
