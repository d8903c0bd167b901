"""Checks that each part of a study can work with the parts that it names."""

from collections.abc import Iterator

from notemart.core.durations import in_words
from notemart.extraction.settings import DEFAULT_KIND, Reports
from notemart.frozen.manifest import Frozen
from notemart.inputs.settings import PatientRows
from notemart.prediction.settings import Model
from notemart.prediction.value_windows import MEASUREMENTS, name_key
from notemart.rules.settings import Rule
from notemart.study.plan import Plan
from notemart.study.schema import Study
from notemart.study.tasks import STAGED_NAMES, Task
from notemart.study.yaml_files import KeyPath

Faults = Iterator[tuple[KeyPath, str]]  # where in the study file, and what is wrong


def mismatches(plan: Plan) -> Faults:
    """Faults between the parts of a study. Every name in it must already be known to exist."""
    for check in (_models, _patient_rows, _cohorts, _explanations, _frozen_models, _frozen_reports, _reports, _hosts):
        yield from check(plan)


def _models(plan: Plan) -> Faults:
    for task, name in plan.runs():
        for model in plan.catalog.with_members(name):
            for message in _cannot_score(plan, model, task):
                yield ("models", name), message
        leaked_rules = set(plan.catalog.rules_read(name, task)) & set(plan.study.tasks[task].label_rules)
        if leaked_rules:
            yield ("models", name), f"reads the rule that defines the label of '{task}'. Set `tasks`."
        if _reads_its_stage(plan, name, plan.study.tasks[task]):
            message = f"reads the measurements from which KDIGO gives the label of '{task}'."
            yield ("models", name), f"{message} List other `names`, or set `tasks`."
        if _learns_held_out_labels(plan, name, plan.study.tasks[task]):
            message = f"comes from a reader that learns the labels of '{task}' in folds of its own."
            remedy = "Give the reader `passes: 0`, or do without stacks, `site_transfer` and `temporal`."
            yield ("models", name), f"{message} {remedy}"


def _learns_held_out_labels(plan: Plan, model: str, task: Task) -> bool:
    """A reader's folds make each of its values fair. They do not keep a site, a period or a stack's fold from it."""
    study, parts = plan.study, list(plan.catalog.with_members(model))
    holds_more_out = study.evaluation.site_transfer or study.evaluation.temporal or any(part.stack for part in parts)
    if not (holds_more_out and task.label and task.label.reference):
        return False
    named = [part.extracted for part in parts if part.extracted in study.extractors]
    named += [member for name in named for member in study.extractors[name].method.members]
    return any(study.extractors[name].enabled and study.extractors[name].method.learns_references for name in named)


def _reads_its_stage(plan: Plan, model: str, task: Task) -> bool:
    """Time keeps a prediction from the readings that gave its label. Nothing would keep a phenotype from them."""
    if not (task.purpose == "phenotype" and task.label and task.label.kdigo):
        return False
    needs = [need for need in plan.catalog.values_read(model) if need.source == MEASUREMENTS]
    return any(not need.names or set(map(name_key, need.names)) & set(STAGED_NAMES) for need in needs)


def _cannot_score(plan: Plan, model: Model, task: str) -> Iterator[str]:
    """Each reason why a model, or a member of an ensemble, cannot score the task."""
    kind, purpose = plan.study.tasks[task].kind, plan.study.tasks[task].purpose
    if model.imported and kind in ("multiclass", "ordinal"):
        yield f"one imported column cannot score the {kind} task '{task}'. Set `tasks`."
    if model.imported and model.imported.recalibrate and kind == "continuous":
        yield f"only a score of a binary task can be recalibrated, and '{task}' is continuous. Set `tasks`."
    for member in model.average:
        if plan.catalog.score_kind(member, task) == "margin":
            yield f"'{member}' gives margins, which cannot be averaged."
    if model.tuned and task not in plan.catalog.head_tasks(model.tuned, task):
        yield f"the tuning '{model.tuned}' has no head for '{task}'. Use it as an embedder."
    is_phenotype_with_classes = purpose == "phenotype" and kind != "continuous"
    if model.extracted and not (model.extracted in plan.methods() and is_phenotype_with_classes):
        yield "needs an extractor that is switched on, and phenotype tasks with classes."
    if not model.enabled:
        yield "is built from a model that is switched off."
    if (model.rule or model.cascade) and kind != "binary":
        yield f"a rule or cascade cannot score the {kind} task '{task}'. Set `tasks`."
    if model.rule and not model.rule_for(task):
        yield f"is built from a model that has no rule for the task '{task}'."


def _patient_rows(plan: Plan) -> Faults:
    """A row that is cut off would pass for a test that was not done, or for an outcome that did not happen."""
    days_after = plan.study.patient_rows.days_after
    for name, task in plan.study.tasks.items():
        hours, need = task.predict_at, "predicts"
        if task.label and task.at_risk and task.at_risk.closes is not None:
            hours, need = task.at_risk.closes, "looks for its outcome until"
        if days_after is not None and 24 * days_after < hours:
            message = f"ends too soon for the task '{name}', which {need} {in_words(hours)} after index_at. Raise it."
            yield ("patient_rows", "days_after"), f"{message} A prediction still reads nothing after its moment."


def _cohorts(plan: Plan) -> Faults:
    study = plan.study
    for name, cohort in study.cohorts.items():
        if cohort.model and cohort.task:
            # A cohort with its own threshold is scored by a copy of its model, which has the cohort's name.
            model_name = name if cohort.threshold else cohort.model
            is_listed = study.models[model_name].listed
            is_binary = study.tasks[cohort.task].kind == "binary"
            if not (is_binary and is_listed and plan.catalog.scores(cohort.model, cohort.task)):
                yield ("cohorts", name), "needs a binary task, and a listed model that scores it."


def _explanations(plan: Plan) -> Faults:
    remote_embedders = {name for name, embedder in plan.study.embedders.items() if embedder.service}
    for name in plan.study.explain:
        if any(embedder in remote_embedders for embedder, _ in plan.catalog.vectors_read(name)):
            yield ("explain", name), "would send hundreds of texts a case to a service. Explain a local model."


def _frozen_models(plan: Plan) -> Faults:
    study = plan.study
    for name, freeze in study.freeze.items():
        if (freeze.task, freeze.model) not in plan.runs():
            yield ("freeze", name), "needs a task, and a listed model that scores it and is switched on."
    for name, frozen in study.frozen.items():
        patient_rows = frozen.definitions.get("patient_rows")
        if patient_rows and PatientRows(**patient_rows) != study.patient_rows:
            yield ("frozen", name), "was frozen with other `patient_rows`. Remove yours, or use a study for each."
        frozen_task, task = Task.model_validate(frozen.definitions["tasks"][frozen.task]), study.tasks[frozen.task]
        if frozen_task.purpose == task.purpose and frozen_task.predict_at != task.predict_at:
            message = f"predicts at {frozen_task.timeframe.moment}, but '{frozen.task}' has another `predict_at`."
            yield ("frozen", name), f"{message} Give each moment a task of its own."
        elif frozen_task.at_risk and frozen_task.at_risk_in_words() != task.at_risk_in_words():
            message = f"predicts an outcome {frozen_task.at_risk_in_words()}, but '{frozen.task}' has another window."
            yield ("frozen", name), f"{message} Leave out the task's `at_risk`."
        if _is_redefined(frozen, frozen_task, study):
            message = "was frozen with another definition of its task, or of a rule or code set that it reads."
            yield ("frozen", name), message


def _is_redefined(frozen: Frozen, frozen_task: Task, study: Study) -> bool:
    """Whether the study defines the frozen model's task, rules or code sets differently than when it was frozen."""
    definitions, task = frozen.definitions, study.tasks[frozen.task]
    return (
        (frozen_task.kind, frozen_task.purpose, frozen_task.classes) != (task.kind, task.purpose, task.classes)
        or any(study.rules[name] != Rule.model_validate(rule) for name, rule in definitions["rules"].items())
        or any(study.code_sets[name] != code_set for name, code_set in definitions["code_sets"].items())
    )


def _frozen_reports(plan: Plan) -> Faults:
    """A frozen model takes its report types with it, and no extractor but the rules."""
    study = plan.study
    is_by_rules = {extractor.method.kind for _, extractor in plan.extractors_run()} == {DEFAULT_KIND}
    only_rules = "reads extracted values, and then the rules must be the only extractor that is switched on."
    for name, freeze in study.freeze.items():
        needs = plan.catalog.values_read(freeze.model) if freeze.model in study.models else []
        if any(need.source != MEASUREMENTS for need in needs) and not is_by_rules:
            yield ("freeze", name), only_rules
    for name, frozen in study.frozen.items():
        if frozen.reads.reports and not is_by_rules:
            yield ("frozen", name), only_rules
        for report in frozen.reads.reports:
            # Its `note_types` may differ, since another site has other words for them.
            if study.reports[report].type != Reports.model_validate(frozen.definitions["reports"][report]).type:
                yield ("frozen", name), f"was frozen with another definition of the report type '{report}'."


def _reports(plan: Plan) -> Faults:
    columns = [name for reports in plan.study.reports.values() for name in reports.type.columns]
    for name in {name for name in columns if columns.count(name) > 1}:
        yield ("reports",), f"two report types have a field '{name}'."
    for name, task in plan.study.tasks.items():
        if task.label and task.label.reference and name not in columns:
            yield ("tasks", name, "label"), "needs a report type with a field of the task's name."


def _hosts(plan: Plan) -> Faults:
    """The Dask scheduler and each service that is called receive text, so their hosts must be allowed."""
    study = plan.study
    hosts: dict[KeyPath, str | None] = {("scheduler",): study.scheduler.host} if study.scheduler else {}
    hosts |= {("services", name, "url"): study.services[name].url.host for name in plan.services_called()}
    for path, host in hosts.items():
        if host not in study.privacy.allowed_hosts:
            yield path, f"text goes to {host} only if it is listed in privacy.allowed_hosts."
