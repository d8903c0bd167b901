"""For each task, the sections that describe its cases and its predictors."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from notemart.publishing.report.baseline import Baseline, baseline_of, mostly_missing
from notemart.publishing.report.disclosure import Range
from notemart.publishing.report.flow import Flow, flow_of
from notemart.publishing.report.marts import Marts, design_of
from notemart.publishing.report.outline import StudyOutline, TaskOutline
from notemart.publishing.report.predictors import Weights, predictor_groups, rules_of, sizes_of, weights_of
from notemart.publishing.report.wording import WordFilter


@dataclass(frozen=True)
class Description:
    task: TaskOutline
    is_sample: bool  # whether its analysed cases may be unlike its population
    flow: Flow | None
    baseline: Baseline | None
    mostly_missing: list[str]
    predictors: list[dict[str, Any]]
    rules: list[dict[str, Any]]
    sizes: list[dict[str, Any]]
    weights: list[Weights]


def task_descriptions(study: StudyOutline, all_cases: Range, has_patient_ids: bool, mart: Marts) -> list[Description]:
    words = WordFilter(study.vocabulary, study.private_names)
    shown_name = partial(words.category, has_patient_ids=has_patient_ids)
    descriptions = []
    for task in study.tasks.values():
        design = design_of(task.name, mart)
        description = Description(
            task=task,
            is_sample=design["design"] != "none" or design["slice"] != "all",
            flow=flow_of(task, all_cases, mart),
            baseline=baseline_of(task, study, shown_name, mart),
            mostly_missing=mostly_missing(task, study, mart),
            predictors=predictor_groups(task, study, mart),
            rules=rules_of(task, mart),
            sizes=sizes_of(task, study, mart),
            weights=weights_of(task, study, words, has_patient_ids, mart),
        )
        descriptions.append(description)
    return descriptions
