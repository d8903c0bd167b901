"""Checks that every name in a study leads somewhere."""

from collections.abc import Iterable

from notemart.core.errors import listed, nearest
from notemart.encoders.settings import LEARNT_EMBEDDERS
from notemart.inputs.contract import CONTRACTS
from notemart.prediction.settings import EVERY_TASK, MAJORITY, Model
from notemart.prediction.value_windows import MEASUREMENTS
from notemart.rules.settings import CodePattern
from notemart.study.mismatches import Faults, mismatches
from notemart.study.plan import Plan
from notemart.study.schema import Study
from notemart.study.yaml_files import KeyPath


def reference_faults(study: Study) -> Faults:
    """Each kind of check can run only once the one before has found nothing."""
    faults = [*_unknown_names(study), *_bad_patterns(study)] or list(_cycles(study))
    yield from faults or mismatches(Plan(study))


def _unknown(path: KeyPath, names: Iterable[str | None], what: str, known: Iterable[str]) -> Faults:
    for position, name in enumerate(names):
        if name is not None and name not in known:
            yield (*path, position), f"unknown {what} '{name}'. {nearest(name, known)}"


def _unknown_names(study: Study) -> Faults:
    for given, sources in study.inputs.items():
        for position, source in enumerate(sources):
            if source.wide and not CONTRACTS[given].wide:
                wide_inputs = [name for name, contract in CONTRACTS.items() if contract.wide]
                yield ("inputs", given, position, "wide"), f"applies only to {listed(wide_inputs)}."
            for heading, column in source.wide.items():
                if column.occurred_at and given != "labels":
                    yield ("inputs", given, position, "wide", heading), "only a label has an `occurred_at`."
    for name, model in study.models.items():
        if name == MAJORITY:
            yield ("models", name), "this name is taken by the built-in always-majority model."
        yield from _unknown_in_model(study, model, ("models", name))
    code_sets = Plan(study).all_code_sets
    for name, rule in study.rules.items():
        for key in ("any", "all", "none"):
            yield from _unknown(("rules", name, key), getattr(rule, key), "code set", code_sets)
        yield from _unknown(("rules", name, "field"), rule.fields, "text field", study.text)
    yield from _unknown(("evaluation", "retrained"), study.evaluation.retrained, "model", study.models)
    yield from _unknown(("quality", "accepted"), (entry.task for entry in study.quality.accepted), "task", study.tasks)
    for name, task in study.tasks.items():
        yield from _unknown(("tasks", name, "label", "rule"), task.label_rules, "rule", study.rules)
        yield from _unknown(("tasks", name, "exclude"), task.exclude, "rule", study.rules)
        if task.label and task.label.kdigo and not study.kdigo:
            yield ("tasks", name, "label"), "needs a `kdigo` section, such as `kdigo: preoperative`."
    yield from _unknown(("kdigo", "exclude"), study.kdigo.exclude if study.kdigo else [], "rule", study.rules)
    for name, cohort in study.cohorts.items():
        for key in ("rule", "model", "task"):
            yield from _unknown(("cohorts", name, key), [getattr(cohort, key)], key, getattr(study, f"{key}s"))
    for name, clustering in study.clusterings.items():
        yield from _unknown(("clusterings", name, "fields"), clustering.fields, "text field", study.text)
        yield from _unknown(("clusterings", name, "embedder"), [clustering.embedder], "embedder", _embedders(study))
        yield from _unknown(("clusterings", name, "llms"), clustering.llms, "LLM", study.llms)
    for section in ("embedders", "llms"):
        for name, user in getattr(study, section).items():
            yield from _unknown((section, name, "service"), [user.service], "service", study.services)
    for name in set(study.embedders) & set(LEARNT_EMBEDDERS):
        yield ("embedders", name), "this name is taken by a built-in embedder."
    for name, extractor in study.extractors.items():
        yield from _unknown(("extractors", name, "llm"), extractor.method.llms, "LLM", study.llms)
        yield from _unknown(("extractors", name, "merged"), extractor.method.members, "extractor", study.extractors)
        for member in extractor.method.members:
            if member in study.extractors and study.extractors[member].method.members:
                yield ("extractors", name, "merged"), f"'{member}' is itself merged. List its members instead."
    for name, reports in study.reports.items():
        yield from _unknown(("reports", name, "prefer"), reports.prefer, "extractor", study.extractors)
    for name, tuning in study.tunings.items():
        yield from _unknown(("tunings", name, "field"), [tuning.field], "text field", study.text)
        yield from _unknown(("tunings", name, "tasks"), tuning.tasks, "task", study.tasks)
        if name in _embedders(study):
            yield ("tunings", name), "this name is taken by an embedder."
    if (temporal := study.evaluation.temporal) and not temporal.attributes and not study.has_calendar:
        yield (
            ("evaluation", "temporal"),
            "times that are offsets have no dates. Name a column that orders the cases, as in {by: year, from: 2021}.",
        )
    yield from _unknown(("evaluation", "ladder"), study.evaluation.ladder, "model", study.models)
    if pair := study.evaluation.primary_comparison:
        yield from _unknown(("evaluation", "primary_comparison"), pair, "model", [*study.models, MAJORITY])
        if len(pair) != 2 or pair[0] == pair[1]:
            yield ("evaluation", "primary_comparison"), "name two different models, such as [text, baseline]."
    yield from _unknown(("new_patients",), study.new_patients, "frozen model", study.frozen)
    yield from _unknown(("explain",), study.explain, "model", study.models)


def _embedders(study: Study) -> list[str]:
    return ["default", *LEARNT_EMBEDDERS, *study.embedders]


def _unknown_in_model(study: Study, model: Model, path: KeyPath) -> Faults:
    yield from _unknown((*path, "tuned"), [model.tuned], "tuning", study.tunings)
    yield from _unknown((*path, "tasks"), model.tasks, "task", study.tasks)
    for key in ("average", "stack", "cascade"):
        yield from _unknown((*path, key), getattr(model, key), "model", study.models)
    yield from _unknown((*path, "rule"), model.rule, "task", [EVERY_TASK, *study.tasks])
    yield from _unknown((*path, "rule"), model.rule.values(), "rule", study.rules)
    for kind, feature in model.features.items():
        at, needs = (*path, "features", kind), feature.needs()
        yield from _unknown((*at, "rules"), needs.rules, "rule", study.rules)
        yield from _unknown((*at, "fields"), needs.fields, "text field", study.text)
        yield from _unknown((*at, "embedder"), needs.embedders, "embedder", [*_embedders(study), *study.tunings])
        for need in needs.values:
            if need.source in study.reports and need.source != MEASUREMENTS:
                yield from _unknown((*at, "fields"), need.names, "field", study.reports[need.source].type.columns)
            elif need.source != MEASUREMENTS:
                yield from _unknown((*at, "report"), [need.source], "report", study.reports)


def _bad_patterns(study: Study) -> Faults:
    for name, systems in study.code_sets.items():
        for system, patterns in systems.items():
            for position, pattern in enumerate(patterns):
                try:
                    CodePattern.parse(pattern, system)
                except ValueError as error:
                    yield ("code_sets", name, system, position), str(error)


def _cycles(study: Study) -> Faults:
    for name, model in study.models.items():
        reached, frontier = set(), set(model.members)
        while frontier:
            reached |= frontier
            frontier = {member for other in frontier for member in study.models[other].members} - reached
        if name in reached:
            yield ("models", name), "is built from itself."
