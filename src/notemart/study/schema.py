"""The study file as a whole. Each section's settings stand in the package that uses them."""

from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AnyUrl, BeforeValidator, NonNegativeInt, UrlConstraints, model_validator

from notemart.clustering.settings import Clustering
from notemart.core.settings import (
    CodeSystem,
    Described,
    Many,
    Name,
    Settings,
    Word,
    fault,
    named_after_themselves,
)
from notemart.encoders.settings import Embedder
from notemart.explaining.settings import Explanation
from notemart.extraction.settings import Extractor, Reports
from notemart.finetuning.settings import Tuning
from notemart.frozen.manifest import Freeze, Frozen
from notemart.inputs.settings import File, InputName, Offsets, PatientRows, Source
from notemart.prediction.settings import Folds, Model
from notemart.publishing.report.statements import Topic
from notemart.review.settings import Quality
from notemart.rules.settings import CodeSet, Rule
from notemart.services.settings import Llm, Privacy, Service
from notemart.study.cohorts import Cohort
from notemart.study.evaluation import Evaluation
from notemart.study.tasks import Kdigo, Task
from notemart.text.cues import CueChanges


class TextField(Settings):
    shorthand = "note_types"

    note_types: Many[Word] = []
    code_systems: Many[CodeSystem] = []
    show_codes: bool = True
    known_beforehand: bool = False
    dated_only: bool = False  # a prediction passes over its undated text, which is otherwise an error
    as_stored: bool = False  # models read its notes with their markup


class Study(Described):
    version: Literal["1", "2"] = "1"
    name: Name
    titles: dict[Name, str] = {}  # what the report calls an attribute or a measurement
    about: dict[Topic, str] = {}  # the authors' own words, for the report
    partial: bool = False
    synthetic: bool = False
    seed: NonNegativeInt = 0
    readable_by: Literal["owner", "group"] = "owner"
    scheduler: Annotated[AnyUrl, UrlConstraints(allowed_schemes=["tcp", "tls"], host_required=True)] | None = None
    time_zone: ZoneInfo | None = None
    offsets: Offsets | None = None

    files: dict[str, File] = {}
    inputs: dict[InputName, Many[Source]] = {}  # an empty list turns off the file of that name
    patient_rows: PatientRows = PatientRows()
    text: dict[Name, TextField] = {"text": TextField()}
    coded_notes: dict[Word, CodeSystem] = {}
    code_sets: dict[Name, CodeSet] = {}
    rules: dict[Name, Rule] = {}
    kdigo: Kdigo | None = None
    privacy: Privacy = Privacy()
    services: dict[Name, Service] = {}
    llms: dict[Name, Llm] = {}
    embedders: dict[Name, Embedder] = {}
    tunings: dict[Name, Tuning] = {}
    clusterings: dict[Name, Clustering] = {}
    reports: dict[Name, Reports] = {}
    extractors: dict[Name, Extractor] = {"rules": Extractor()}
    tasks: dict[Name, Task] = {}
    models: dict[Name, Model] = {}
    folds: Folds = Folds()
    evaluation: Evaluation = Evaluation()
    explain: dict[Name, Explanation] = {}
    freeze: dict[Name, Freeze] = {}
    frozen: dict[Name, Frozen] = {}
    new_patients: Many[Name] = []
    quality: Quality = Quality()
    cues: CueChanges = {}
    cohorts: Annotated[dict[Name, Cohort], BeforeValidator(named_after_themselves)] = {}

    @property
    def has_calendar(self) -> bool:
        """Whether its times are dates, so that cases of different patients can be put in order."""
        return self.offsets is None

    @property
    def has_case_origins(self) -> bool:
        """Whether each case's times count from its own origin, so that not even one patient's cases have an order."""
        return self.offsets is not None and self.offsets.origin == "case"

    @model_validator(mode="after")
    def _has_offsets_if_a_file_has(self) -> Self:
        for name, file in self.files.items():
            if file.offsets and self.has_calendar:
                problem = "a study's times are all dates or all offsets. State `offsets` at the top of the study too."
                raise fault(problem, "files", name, "offsets")
        return self

    @model_validator(mode="after")
    def _adds_cohort_models(self) -> Self:
        """A cohort with its own threshold is also a model, so that the marts show the PPV that it really has."""
        for name, cohort in self.cohorts.items():
            if cohort.threshold and cohort.model in self.models:
                changes = {"threshold": cohort.threshold, "tasks": [cohort.task], "listed": True}
                model = self.models[cohort.model].model_copy(update=changes)
                if self.models.setdefault(name, model) != model:
                    raise fault("has a threshold, so it needs a name that no model has.", "cohorts", name)
        return self
