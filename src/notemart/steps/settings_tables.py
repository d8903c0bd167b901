"""The study unpacked into tables that SQL can join."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import polars as pl

from notemart.frozen.manifest import RULE_ENGINES
from notemart.prediction.settings import MAJORITY
from notemart.review.settings import DEFAULT_LIMITS
from notemart.rules.settings import Rule, list_warnings
from notemart.steps.needs import need_rows
from notemart.steps.values import value_rows
from notemart.study.plan import Plan
from notemart.study.schema import Study
from notemart.study.tasks import Task

TEXT, TEXTS, WHOLE, FLAG = pl.String, pl.List(pl.String), pl.Int32, pl.Boolean

Row = dict[str, Any]

COLUMNS: dict[str, Row] = {
    "tasks": {
        **dict.fromkeys(("task", "kind", "purpose", "timeframe", "label_rule", "label_timeframe", "label_kdigo"), TEXT),
        **dict.fromkeys(("classes", "labels", "unread_rules"), TEXTS),
        "predict_at": pl.Float64,
        "require_text": FLAG,
        "is_reviewed": FLAG,
        "label_reference": FLAG,
        **dict.fromkeys(("risk_opens", "risk_closes"), pl.Float64),
        **dict.fromkeys(("in_hospital", "beyond_stay"), FLAG),
        "lost_if": pl.List(pl.Struct({"attribute": TEXT, "value": TEXT})),
        "first_case_by": TEXTS,  # null if every case is kept
    },
    "exclusions": dict.fromkeys(("task", "rule", "timeframe"), TEXT),
    "limits": {"task": TEXT, "check_name": TEXT, "severity": TEXT, "threshold": pl.Float64},
    "accepted": dict.fromkeys(("check_name", "task", "subject"), TEXT),
    "populations": {"task": TEXT, "attribute": TEXT, "allowed": TEXTS},
    "fields": {
        **dict.fromkeys(("field", "timeframe", "purpose", "moment"), TEXT),
        "predict_at": pl.Float64,
        **dict.fromkeys(("note_types", "code_systems"), TEXTS),
        **dict.fromkeys(("show_codes", "known_beforehand", "dated_only", "as_stored"), FLAG),
    },
    "report_fields": {
        **dict.fromkeys(("report", "report_type", "field", "unit", "default_value"), TEXT),
        **dict.fromkeys(("note_types", "classes", "methods"), TEXTS),
        "is_number": FLAG,
        **dict.fromkeys(("lowest", "highest"), pl.Float64),
    },
    "methods": {"method": TEXT, "training_size": WHOLE, **dict.fromkeys(("is_main", "is_template", "is_merged"), FLAG)},
    "frozen_accuracy": {"model": TEXT, "class": TEXT, "metric": TEXT, "value": pl.Float64},
    "frozen_engines": {"model": TEXT, "engine": TEXT},
    "coded_notes": {"note_type": TEXT, "code_system": TEXT},
    "models": {"task": TEXT, "model": TEXT, "learns": FLAG, "target_metric": TEXT, "target": pl.Float64},
    "needs": dict.fromkeys(("part", "name", "task", "kind", "need", "timeframe"), TEXT),
    "value_needs": {
        **dict.fromkeys(("part", "model", "task", "window_key", "window_in_words", "source"), TEXT),
        **dict.fromkeys(("predict_at", "window_hours"), pl.Float64),
        **dict.fromkeys(("name", "name_key", "unit"), TEXT),
        **dict.fromkeys(("known_beforehand", "is_usual"), FLAG),
        "other_units": TEXTS,
    },
    "rules": {
        **dict.fromkeys(("rule", "field", "english_field"), TEXT),
        **dict.fromkeys(("code_sets", "term_warnings"), TEXTS),
        "min_count": pl.Int64,
    },
    "cohorts": dict.fromkeys(("cohort", "rule", "model", "task"), TEXT),
    "kdigo": {
        "baseline_rule": TEXT,
        **dict.fromkeys(("baseline_days", "creatinine_hours", "urine_hours"), WHOLE),
        "egfr_from_months": pl.Float64,
        **dict.fromkeys(("identical_urine_rows", "time_zone"), TEXT),
        "has_calendar": FLAG,
    },
}


def settings_tables(plan: Plan) -> dict[str, list[Row]]:
    study = plan.study
    return {
        "tasks": [
            _task(name, task)
            | {"timeframe": task.timeframe.name, "label_timeframe": plan.label_timeframe(name).name}
            | {"unread_rules": _unread_rules(plan, name)}
            for name, task in study.tasks.items()
        ],
        "exclusions": [
            {"task": task, "rule": rule, "timeframe": timeframe.name} for task, rule, timeframe in plan.exclusions()
        ],
        "limits": list(_limits(plan)),
        "accepted": [entry.model_dump() | {"check_name": entry.check} for entry in study.quality.accepted],
        "populations": list(_populations(study)),
        "fields": list(_fields(plan)),
        "report_fields": list(_report_fields(plan)),
        "methods": list(_methods(plan)),
        "frozen_accuracy": [row | {"model": name} for name, frozen in study.frozen.items() for row in frozen.accuracy],
        "frozen_engines": list(_changed_engines(study)),
        "coded_notes": [{"note_type": kind, "code_system": system} for kind, system in study.coded_notes.items()],
        "models": list(_models(plan)),
        "needs": list(need_rows(plan)),
        "value_needs": list(value_rows(plan)),
        "rules": [_rule(name, rule) for name, rule in study.rules.items()],
        "cohorts": [
            cohort.model_dump() | {"cohort": name, "model": name if cohort.threshold else cohort.model}
            for name, cohort in study.cohorts.items()
        ],
        "kdigo": list(_kdigo(study)),
    }


def _task(name: str, task: Task) -> Row:
    row = task.model_dump(exclude={"limits"}) | {"task": name, "labels": task.labels, "is_reviewed": task.is_reviewed}
    if task.label:
        row |= {f"label_{source}": value for source, value in task.label}
    return row | {
        "risk_opens": task.window_opens,
        "risk_closes": task.at_risk and task.at_risk.closes,
        "in_hospital": bool(task.at_risk and task.at_risk.in_hospital),
        "beyond_stay": bool(task.at_risk and task.at_risk.beyond_stay),
        "lost_if": [{"attribute": key, "value": value} for key, values in task.lost_if.items() for value in values],
        "first_case_by": task.first_case and task.first_case.by,
    }


def _unread_rules(plan: Plan, task: str) -> list[str]:
    """The task's rules that neither its models nor its label read."""
    models = [model for run_task, model in plan.runs() if run_task == task]
    read = {rule for model in models for rule in plan.catalog.rules_read(model, task)}
    return sorted(set(plan.task_rules(task)) - read - set(plan.study.tasks[task].label_rules))


def _rule(name: str, rule: Rule) -> Row:
    return {
        "rule": name,
        "code_sets": rule.code_sets,
        "term_warnings": list_warnings([*rule.wanted_terms, *rule.unless]),
        "min_count": rule.min_count,
        "field": rule.field if rule.terms else None,
        "english_field": rule.field if rule.terms and not rule.any_language else None,
    }


def _limits(plan: Plan) -> Iterator[Row]:
    for task, check in product(plan.study.tasks, DEFAULT_LIMITS):
        for severity, level in plan.limit(task, check):
            if level is not None:
                yield {"task": task, "check_name": check, "severity": severity, "threshold": level}


def _populations(study: Study) -> Iterator[Row]:
    for name, task in study.tasks.items():
        for attribute, allowed in task.only.items():
            yield {"task": name, "attribute": attribute, "allowed": allowed}


def _fields(plan: Plan) -> Iterator[Row]:
    for name, timeframe in sorted(plan.documents_read()):
        when = timeframe._asdict() | {"timeframe": timeframe.name, "moment": timeframe.moment}
        yield {"field": name} | when | plan.study.text[name].model_dump()


def _report_fields(plan: Plan) -> Iterator[Row]:
    for report, settings in plan.study.reports.items():
        for name, field in settings.type.columns.items():
            yield {
                "report": report,
                "report_type": settings.type.based_on or report,
                "field": name,
                "unit": field.unit,
                "default_value": field.default,
                "classes": field.classes,
                "note_types": settings.note_types,
                "is_number": bool(field.range),
                **dict(zip(("lowest", "highest"), field.range or (None, None), strict=True)),
                "methods": plan.preferred_methods(report),
            }


def _methods(plan: Plan) -> Iterator[Row]:
    for name, extractor in plan.extractors_run():
        for method, size in extractor.methods(name).items():
            yield {
                "method": method,
                "training_size": size,
                "is_main": method == name,
                "is_template": not extractor.teacher.examples,
                "is_merged": bool(extractor.method.members),
            }


def _models(plan: Plan) -> Iterator[Row]:
    # A task that only frozen models score needs no labels, and so has no majority.
    only_frozen = {frozen.task for frozen in plan.study.frozen.values()} - {task for task, _ in plan.runs()}
    for task in plan.study.tasks:
        if task not in only_frozen:
            yield {"task": task, "model": MAJORITY, "learns": False}
    for task, name in plan.runs():
        learns = any(model.learns for model in plan.catalog.with_members(name))
        metric, target = plan.study.models[name].threshold.target or (None, None)
        yield {"task": task, "model": name, "learns": learns, "target_metric": metric, "target": target}


def _kdigo(study: Study) -> Iterator[Row]:
    if kdigo := study.kdigo:
        yield kdigo.model_dump() | {
            "baseline_rule": kdigo.baseline,
            "baseline_days": kdigo.days_back,
            "time_zone": study.time_zone.key if study.time_zone and study.has_calendar else None,
            "has_calendar": study.has_calendar,
        }


def _changed_engines(study: Study) -> Iterator[Row]:
    """Each frozen model with each way of reading its inputs that has changed since it was frozen."""
    for name, frozen in study.frozen.items():
        engines = {"terms" if study.rules[rule].terms else "codes" for rule in frozen.definitions["rules"]}
        if frozen.reads.fields:
            engines.add("markup")
        if frozen.reads.reports:
            engines.add("reports")
        for engine in sorted(engines):
            if frozen.rule_engines.get(engine) != RULE_ENGINES[engine]:
                yield {"model": name, "engine": engine}
