"""What the report needs to know of a study, beyond its marts."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from notemart.publishing.report.statements import Topic


@dataclass(frozen=True)
class TaskOutline:
    name: str
    title: str
    description: str
    definition: Mapping[str, str]  # such as its label and who is eligible, by heading
    kind: str
    purpose: str
    labels: Sequence[str]  # the classes as the marts spell them
    classes: Sequence[str]  # as the study spells them. A binary task need not name any
    code_models: Collection[str]  # the models that read code rules and no text
    text_models: Collection[str]  # the models that read text and no code rule


@dataclass(frozen=True)
class ModelOutline:
    title: str
    description: str  # the study's own
    method: str  # such as "a random forest on covariates"
    tuning: str  # in words, as the threshold is
    threshold: str
    fixed_threshold: float | None
    learns: bool
    is_imported: bool
    is_recalibrated: bool
    gap_rule: str | None  # for missing covariates, if it has any covariates
    scorer: str  # equal for models that differ only in their threshold
    cascade: Sequence[str]


@dataclass(frozen=True)
class ClusteringOutline:
    name: str
    k: int
    runs: int
    embedder: str
    fields: Sequence[str]


@dataclass(frozen=True)
class StagingOutline:
    """How kidney injury was staged. A window without hours is the whole stay."""

    baseline: str
    baseline_days: int
    creatinine_hours: int | None
    urine_hours: int | None
    splits_at_stage_2: bool  # whether a task's label is "stage 2 or more"


@dataclass(frozen=True)
class EvaluationOutline:
    folds: int
    inner_folds: int
    scored_folds: int | None
    repeats: int
    resamples: int
    baseline_model: str  # the one that always gives the commonest answer
    primary_comparison: Sequence[str]  # two models, or none


@dataclass(frozen=True)
class StudyOutline:
    title: str
    description: str
    about: Mapping[Topic, str]
    attribute_titles: Mapping[str, str]
    index_time: str | None  # the study's own title for it, such as "admission"
    names: Collection[str]  # of its models, rules and other parts
    tasks: Mapping[str, TaskOutline]
    models: Mapping[str, ModelOutline]
    frozen_models: Sequence[str]
    declared_new: Collection[str]  # the frozen models that, on the study's word, never saw these patients
    models_to_freeze: Sequence[str]
    seed: int
    evaluation: EvaluationOutline
    staging: StagingOutline | None
    clusterings: Sequence[ClusteringOutline]
    # For each cohort, each binary task and model whose flagged cases are that cohort.
    cohort_models: Mapping[str, Sequence[tuple[str, str]]]
    cohorts_with_targets: Sequence[str]  # such as a PPV. One that misses its target has no members
    reports: Sequence[str]
    extraction_methods: Sequence[str]
    vocabulary: Sequence[str]  # the study's own names and terms, whose words the page may show
    private_names: Sequence[str]  # whose words it never shows

    @property
    def predictions(self) -> list[TaskOutline]:
        return [task for task in self.tasks.values() if task.purpose == "prediction"]

    def task_title(self, name: str) -> str:
        return self.tasks[name].title if name in self.tasks else as_title(name)

    def model_title(self, name: str) -> str:
        if name == self.evaluation.baseline_model:
            return f"No predictors ({name})"
        return self.models[name].title if name in self.models else name

    def model_in_prose(self, name: str) -> str:
        """A title is in quotes, or it would run into the words around it."""
        title = self.model_title(name)
        return title if title == name else f"“{title}”"

    def attribute_title(self, name: str) -> str:
        return self.attribute_titles.get(name) or as_title(name)

    def title_with_unit(self, name: str, unit: str | None) -> str:
        """Such as `Lactate (mmol/L)`. A test keeps its own capitals, as in `pH`."""
        key = re.sub(r"\W+", "_", name.lower()).strip("_")
        title = self.attribute_titles.get(key) or (as_title(name) if name.islower() else name)
        is_stated = re.search(rf"(?<!\w){re.escape(unit or '')}(?!\w)", title)
        return f"{title} ({unit})" if unit and not is_stated else title

    def in_prose(self, words: str) -> str:
        """A mart's reason or window, with the study's titles in place of the names of columns."""
        if found := re.fullmatch(r"outside the population, by (.+)", words):
            return f"not eligible by “{self.attribute_title(found[1])}”"
        words = re.sub(r"the (.+) up to \1 after index_at", r"the first \1 after index_at", words)
        words = words.replace("no index_at", "no index time").replace("index_at", "the index time")
        return words.replace("_", " ").replace("the index time", self.index_time or "the index time")


def as_title(name: str) -> str:
    """What stands for a name that the study gives no title."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]
