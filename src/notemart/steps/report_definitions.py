"""Puts a study's tasks and models into words, for the report."""

from collections.abc import Iterator, Mapping, Sequence

from notemart.prediction.settings import Threshold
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
        definition["Lost to follow-up"] = f"At the end of a stay where {_values(plan, task.lost_if, ' or ')}."
    definition["Eligible"] = " ".join(_eligibility(plan, task)) or "The study states no criteria."
    return definition


def threshold_in_words(threshold: Threshold) -> str:
    if threshold.target:
        metric, level = threshold.target
        return f"To reach a {METRICS.get(metric, metric)} of {level:g} in the training folds"
    if threshold.best:
        return f"For the best {METRICS[threshold.best]} in the training folds"
    return "Fixed by the study"


def learner_in_words(plan: Plan, name: str) -> str:
    """A regression is called logistic or linear, unless its tasks make it both."""
    words, kinds = plan.study.models[name].learner.description, _kinds(plan, name)
    if "continuous" in kinds and len(kinds) > 1:
        return words
    return words.replace("logistic or linear", "linear" if "continuous" in kinds else "logistic")


def tuning_in_words(plan: Plan, name: str) -> str:
    model = plan.study.models[name]
    if not model.features:
        return ""
    tunes_itself = model.learner.learner.tunes_itself
    of_learner = {} if tunes_itself else model.learner.grid()
    settings = [*(each for feature in model.features.values() for each in feature.grid().items()), *of_learner.items()]
    searched = [f"{key} {' or '.join(map(_shown, values))}" for key, values in settings if len(values) > 1]
    if tunes_itself:
        searched.append("an L1 or L2 penalty, and its strength")
    kinds = _kinds(plan, name)
    has_classes = kinds != {"continuous"}
    criteria = [METRICS.get(model.tune_by, "log loss")] if has_classes else []
    if "continuous" in kinds:
        criteria.append("squared error")

    sentences = [
        f"Searched, by {' or '.join(criteria)}: {'; '.join(searched)}." if searched else "Nothing was searched."
    ]
    if fixed := [f"{key} {_shown(values[0])}" for key, values in of_learner.items() if len(values) == 1]:
        sentences.append(f"Fixed: {'; '.join(fixed)}.")
    if model.is_calibrated and has_classes:
        sentences.append("Probabilities were calibrated by Platt scaling.")
    return " ".join(sentences)


def _label(plan: Plan, task: Task) -> Iterator[str]:
    if task.label is None:
        yield "Given with the data, or by a review of charts." if task.is_reviewed else "Given with the data."
        return
    if task.label.rule:
        yield f"By the rule {task.label.rule.replace('_', ' ')}."
    elif task.label.kdigo:
        yield f"{KDIGO_OUTCOMES[task.label.kdigo]}, by KDIGO 2012 from the measurements."
    else:
        yield "The reference value of the report's field."
    yield "A label that was given for a case overrides this."


def _eligibility(plan: Plan, task: Task) -> Iterator[str]:
    study = plan.study
    if task.only:
        yield f"Only cases where {_values(plan, task.only, ' and ')}."
    if task.first_case:
        yield "Only each patient's first case."
    of_staging = study.kdigo.exclude if study.kdigo and task.label and task.label.kdigo else []
    if rules := [name.replace("_", " ") for name in dict.fromkeys([*task.exclude, *of_staging])]:
        yield f"Not those that meet the rule {' or '.join(rules)}."


def _values(plan: Plan, values: Mapping[str, Sequence[str]], joined_by: str) -> str:
    return joined_by.join(f"{_title(plan, name)} is {' or '.join(allowed)}" for name, allowed in values.items())


def _title(plan: Plan, name: str) -> str:
    return f"“{plan.study.titles[name]}”" if name in plan.study.titles else name.replace("_", " ")


def _kinds(plan: Plan, model: str) -> set[str]:
    return {plan.study.tasks[task].kind for task, run in plan.runs() if run == model}


def _shown(setting: object) -> str:
    # An embedder's name can be a folder on this machine.
    return f"{setting:g}" if isinstance(setting, float) else str(setting).rstrip("/").rsplit("/", 1)[-1]
