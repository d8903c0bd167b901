"""Describes a study to the report."""

from collections.abc import Iterator
from pathlib import Path

from notemart.core.errors import listed
from notemart.prediction.features.covariates import Covariates
from notemart.prediction.settings import MAJORITY
from notemart.publishing.report.outline import (
    ClusteringOutline,
    EvaluationOutline,
    ModelOutline,
    StagingOutline,
    StudyOutline,
    TaskOutline,
    as_title,
)
from notemart.publishing.report.page import write_page
from notemart.steps.report_definitions import learner_in_words, task_definition, threshold_in_words, tuning_in_words
from notemart.study.plan import Plan
from notemart.study.schema import Study

STANDARD_TITLES = {
    "age_years": "Age (years)",
    "height_cm": "Height (cm)",
    "weight_kg": "Weight (kg)",
    "bmi": "BMI",
    "index_at": "index time",
    "ended_at": "end of stay",
}


def write_report(folder: Path, study: Study, published_at: str) -> None:
    """Writes report.html into a publication's folder, which already holds the marts."""
    write_page(folder, _study_outline(Plan(study)), published_at)


def _study_outline(plan: Plan) -> StudyOutline:
    study = plan.study
    return StudyOutline(
        title=study.title or as_title(study.name),
        description=study.description,
        about={topic: words for topic, words in study.about.items() if words.strip()},
        attribute_titles=STANDARD_TITLES | study.titles,
        index_time=study.titles.get("index_at"),
        names=_names(plan),
        tasks={name: _task_outline(plan, name) for name in study.tasks},
        models={name: _model_outline(plan, name) for name in study.models},
        frozen_models=list(study.frozen),
        declared_new=study.new_patients,
        models_to_freeze=sorted({each.model for each in study.freeze.values()}),
        seed=study.seed,
        evaluation=EvaluationOutline(
            folds=study.folds.count,
            inner_folds=study.folds.inner,
            scored_folds=study.folds.scored,
            repeats=study.folds.repeats,
            resamples=study.evaluation.resamples,
            baseline_model=MAJORITY,
            primary_comparison=study.evaluation.primary_comparison,
        ),
        staging=_staging_outline(study),
        clusterings=[
            ClusteringOutline(name, settings.k, settings.runs, _embedder_name(plan, settings.embedder), settings.fields)
            for name, settings, _ in plan.clusterings_run()
        ],
        cohort_models={name: list(_models_that_flag(plan, name)) for name in study.cohorts},
        cohorts_with_targets=[name for name in study.cohorts if _has_target(study, name)],
        reports=list(study.reports),
        extraction_methods=list(_extraction_methods(plan)),
        vocabulary=_vocabulary(study),
        private_names=study.privacy.names,
    )


def _task_outline(plan: Plan, name: str) -> TaskOutline:
    reading_codes, reading_text = set(), set()
    for model in plan.study.models:
        rules = [plan.study.rules[rule] for rule in plan.catalog.rules_read(model, name)]
        if any(rule.code_sets for rule in rules):
            reading_codes.add(model)
        if plan.catalog.fields_read(model) or any(rule.terms for rule in rules):
            reading_text.add(model)
    task = plan.study.tasks[name]
    return TaskOutline(
        name=name,
        title=task.title or as_title(name),
        description=task.description,
        definition=task_definition(plan, name),
        kind=task.kind,
        purpose=task.purpose,
        labels=task.labels,
        classes=task.classes,
        code_models=reading_codes - reading_text,
        text_models=reading_text - reading_codes,
    )


def _model_outline(plan: Plan, name: str) -> ModelOutline:
    model = plan.study.models[name]
    covariates = model.features.get("covariates")
    return ModelOutline(
        title=model.title or name,
        description=model.description,
        method=_model_description(plan, name),
        tuning=tuning_in_words(plan, name),
        threshold=threshold_in_words(model.threshold),
        fixed_threshold=model.threshold.at,
        learns=not plan.catalog.is_fixed(name),
        is_imported=model.imported is not None,
        is_recalibrated=model.imported is not None and model.imported.recalibrate,
        gap_rule=covariates.missing if isinstance(covariates, Covariates) else None,
        scorer=model.model_dump_json(exclude={"threshold", "tasks", "listed", "title", "description"}),
        cascade=model.cascade,
    )


def _model_description(plan: Plan, name: str) -> str:
    model = plan.study.models[name]
    if model.features:
        embedder_names = {name: _embedder_name(plan, name) for name in ("default", *plan.study.embedders)}
        features = [feature.describe(embedder_names) for feature in model.features.values()]
        return f"{learner_in_words(plan, name)} on {listed(features)}"
    if model.tuned:
        tuning = plan.study.tunings[model.tuned]
        return f"{_last_part(tuning.model)} tuned by the {tuning.recipe.replace('_', ' ')} recipe"
    members = listed([f"“{title}”" if (title := plan.study.models[each].title) else each for each in model.members])
    if model.average:
        return f"a weighted average of {members}"
    if model.stack:
        return f"a stack of {members}"
    if model.cascade:
        return f"a cascade of {members}"
    if model.imported:
        treatment = "recalibrated in each fold" if model.imported.recalibrate else "neither refitted nor recalibrated"
        return f"an imported score, computed outside this study and {treatment}"
    return "an extractor" if model.extracted else "a fixed rule"


def _extraction_methods(plan: Plan) -> Iterator[str]:
    running = dict(plan.extractors_run())
    for name, extractor in running.items():
        if members := [member for member in extractor.method.members if member in running]:
            yield f"{name} (which joins the values of {listed(members)} by fixed weights)"
        else:
            yield from extractor.methods(name)


def _embedder_name(plan: Plan, name: str) -> str:
    """A pretrained embedder goes by its model or file, and one that the study learns by its own name."""
    if name != "default" and name not in plan.study.embedders:
        return name.replace("_", " ")
    return _last_part(plan.embedder(name).title)


def _last_part(model: str) -> str:
    """A model's name without its publisher or folder."""
    return model.rstrip("/").rsplit("/", 1)[-1]


def _staging_outline(study: Study) -> StagingOutline | None:
    if not study.kdigo:
        return None
    return StagingOutline(
        baseline=study.kdigo.baseline,
        baseline_days=study.kdigo.days_back,
        creatinine_hours=study.kdigo.creatinine_hours,
        urine_hours=study.kdigo.urine_hours,
        splits_at_stage_2=any(task.label and task.label.kdigo == "stage_2_or_more" for task in study.tasks.values()),
    )


def _models_that_flag(plan: Plan, cohort_name: str) -> Iterator[tuple[str, str]]:
    """Each binary task and model whose flagged cases are the cohort."""
    study = plan.study
    cohort = study.cohorts[cohort_name]
    # A cohort with a threshold of its own is also a model.
    cohort_model = cohort_name if cohort.threshold else cohort.model
    for task, model in plan.runs():
        is_same_rule = cohort.rule and study.models[model].rule_for(task) == cohort.rule
        is_same_model = task == cohort.task and model == cohort_model
        if study.tasks[task].kind == "binary" and (is_same_rule or is_same_model):
            yield task, model


def _has_target(study: Study, cohort_name: str) -> bool:
    cohort = study.cohorts[cohort_name]
    model = study.models.get(cohort_name if cohort.threshold else cohort.model or "")
    return bool(model and model.threshold.target)


def _names(plan: Plan) -> set[str]:
    study = plan.study
    parts = (study.models, study.frozen, study.rules, plan.all_code_sets, study.text, study.cohorts, study.clusterings)
    return set[str]().union(*parts, study.reports, plan.methods())


def _vocabulary(study: Study) -> list[str]:
    names = [*study.tasks, *study.models, *study.rules, *study.code_sets, *study.cohorts, *study.clusterings]
    classes = [name for task in study.tasks.values() for name in task.classes]
    terms = [term for rule in study.rules.values() for term in (*rule.terms, *rule.implied_by, *rule.unless)]
    return names + classes + terms
