"""Puts a study's tasks and models into words, for the report."""

from collections.abc import Iterator, Mapping, Sequence

from notemart.core.errors import listed
from notemart.prediction.settings import Model, Threshold
from notemart.rules.settings import Rule
from notemart.study.follow_up import offset_in_words
from notemart.study.plan import Plan
from notemart.study.tasks import Task

KDIGO_OUTCOMES = {
    "stage": "The stage of acute kidney injury",
    "stage_2_or_more": "Acute kidney injury of stage 2 or 3",
    "any_stage": "Acute kidney injury of any stage",
    "any_creatinine_stage": "Acute kidney injury of any stage by creatinine",
    "creatinine_ratio": "The highest creatinine over its baseline",
    "hours_under_0_5": "Hours with urine under 0.5 mL/kg/h",
    "hours_under_0_3": "Hours with urine under 0.3 mL/kg/h",
}
METRICS = {"f1": "F1", "youden": "Youden's index", "ppv": "PPV", "auroc": "AUROC", "auprc": "AUPRC"}


def task_definition(plan: Plan, name: str) -> dict[str, str]:
    """What a reader must know of a task, under a heading each."""
    task = plan.study.tasks[name]
    definition = {"Label": " ".join(_label(plan, task))}
    if task.classes:
        definition["Classes"] = ", ".join(task.classes)
    if task.purpose == "prediction":
        definition["Predicted"] = f"At {offset_in_words(task.predict_at)}."
        window = task.at_risk_in_words()
        definition["At risk"] = f"F{window[1:]}." if window else "The study states no window at risk."
    if task.lost_if:
        definition["Lost to follow-up"] = f"At the end of a stay whose {_values(plan, task.lost_if, ' or ')}."
    definition["Eligible"] = " ".join(_eligibility(plan, task)) or "Every case of the input."
    return definition


def taken_as_known(plan: Plan, task: str) -> dict[str, list[str]]:
    """What a prediction's models read although it need have no date, by kind."""
    study, catalog = plan.study, plan.catalog
    models = [model for run_task, model in plan.runs() if run_task == task and model in study.models]
    scores = {member.imported.column for model in models for member in catalog.with_members(model) if member.imported}
    attributes = {name for model in models for name in catalog.attributes_read(model)}
    rules = {name for model in models for name in catalog.rules_read(model, task)}
    fields = {name for model in models for name in catalog.fields_read(model)}
    fields.update(field for name in rules for field in study.rules[name].fields)
    kinds = {
        "the covariates": attributes - scores,
        "the imported scores": scores,
        "undated text in": {name for name in fields if study.text[name].known_beforehand},
        "undated codes in": {name for name in rules if study.rules[name].known_beforehand},
    }
    return {kind: [_title(plan, name) for name in sorted(names)] for kind, names in kinds.items() if names}


def threshold_in_words(threshold: Threshold) -> str:
    if threshold.target:
        metric, level = threshold.target
        return f"To reach a {METRICS.get(metric, metric)} of {level:g} in the training folds"
    if threshold.best:
        return f"For the best {METRICS[threshold.best]} in the training folds"
    return "Fixed by the study"


def tuning_in_words(model: Model) -> str:
    if not model.features:
        return ""
    grids = [part.grid() for part in (*model.features.values(), model.learner)]
    searched = [f"{key} {' or '.join(map(_shown, values))}" for grid in grids for key, values in grid.items() if values[1:]]
    fixed = [f"{key} {_shown(values[0])}" for key, values in grids[-1].items() if len(values) == 1]
    if model.learner.learner.tunes_itself:
        searched.append("an L1 or L2 penalty and its strength")
    sentences = [f"Searched: {'; '.join(searched)}." if searched else "Nothing was searched."]
    if searched:
        sentences.append(f"Classes were tuned by {METRICS.get(model.tune_by, model.tune_by.replace('_', ' '))}.")
    if fixed:
        sentences.append(f"Fixed: {'; '.join(fixed)}.")
    if model.is_calibrated:
        sentences.append("Probabilities were calibrated by Platt scaling.")
    return " ".join(sentences)


def _label(plan: Plan, task: Task) -> Iterator[str]:
    if task.label is None:
        yield "Given with the data, or by a review of charts."
        return
    if task.label.rule:
        rule = plan.study.rules[task.label.rule]
        yield f"By the rule {task.label.rule}: {_rule(plan, rule)}."
        if rule.terms and task.purpose == "prediction":
            yield "It read only notes after the index time, and also ignored past and resolved conditions."
    elif task.label.kdigo:
        yield f"{KDIGO_OUTCOMES[task.label.kdigo]}, by KDIGO 2012 from the measurements."
    else:
        yield "The reference value of the report's field."
    yield "A label that was given for a case overrides this."


def _eligibility(plan: Plan, task: Task) -> Iterator[str]:
    study = plan.study
    if task.only:
        yield f"Only cases whose {_values(plan, task.only, ' and ')}."
    if task.first_case:
        yield "Only each patient's first case."
    of_staging = study.kdigo.exclude if study.kdigo and task.label and task.label.kdigo else []
    for name in dict.fromkeys([*task.exclude, *of_staging]):
        yield f"Not those that meet the rule {name}: {_rule(plan, study.rules[name])}."


def _values(plan: Plan, values: Mapping[str, Sequence[str]], joined_by: str) -> str:
    return joined_by.join(f"{_title(plan, name)} is {' or '.join(allowed)}" for name, allowed in values.items())


def _title(plan: Plan, name: str) -> str:
    return plan.study.titles.get(name) or name.replace("_", " ")


def _shown(setting: object) -> str:
    # An embedder's name can be a folder on this machine.
    return f"{setting:g}" if isinstance(setting, float) else str(setting).rstrip("/").rsplit("/", 1)[-1]


def _rule(plan: Plan, rule: Rule) -> str:
    clauses = [*(_terms(rule) if rule.terms else _codes(plan, rule))]
    if rule.min_count > 1:
        clauses.append(f"at least {rule.min_count} times{', on separate days' if rule.separate_dates else ''}")
    return "; ".join(clauses)


def _terms(rule: Rule) -> Iterator[str]:
    def quoted(terms: Sequence[str]) -> str:
        return ", ".join(f"“{term}”" for term in terms)

    yield f"any of {quoted(rule.terms)} in the field {rule.field}{', also misspelt' if rule.fuzzy else ''}"
    if rule.implied_by:
        yield f"or {quoted(rule.implied_by)}, even if denied"
    if rule.unless:
        yield f"not within {quoted(rule.unless)}"
    if rule.ignoring:
        yield f"ignoring mentions of the kinds {listed([kind.replace('_', ' ') for kind in rule.ignoring])}"


def _codes(plan: Plan, rule: Rule) -> Iterator[str]:
    def with_codes(name: str) -> str:
        systems = [f"{system}: {', '.join(codes)}" for system, codes in plan.all_code_sets[name].items()]
        return f"{name} ({'; '.join(systems)})".replace("index_at", "the index time")

    for words, sets, joined_by in (("a", rule.any, " or "), ("a", rule.all, " and of "), ("no", rule.none, " or ")):
        if sets:
            yield f"{words} code of {joined_by.join(map(with_codes, sets))}"
    days = [f"{word} day {day:g}" for word, day in (("from", rule.from_day), ("up to", rule.to_day)) if day is not None]
    if days:
        yield f"{' '.join(days)}, counted from the index time{', or undated' if rule.undated_counts else ''}"
