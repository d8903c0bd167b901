"""Checks that one part of a study fits the parts that it names."""

from collections.abc import Iterable, Iterator

from notemart.errors import nearest
from notemart.study.models import Embedding, Model
from notemart.study.schema import MAJORITY, Study

KeyPath = tuple[str | int, ...]
Faults = Iterator[tuple[KeyPath, str]]


def reference_faults(study: Study) -> Faults:
    faults = list(_unknown_names(study)) or list(_cycles(study))
    yield from faults or _mismatches(study)


def _unknown(path: KeyPath, names: Iterable[str], what: str, known: Iterable[str]) -> Faults:
    for position, name in enumerate(names):
        if name not in known:
            yield (*path, position), f"unknown {what} '{name}'. {nearest(name, known)}"


def _unknown_names(study: Study) -> Faults:
    for name, sources in study.inputs.items():
        for position, source in enumerate(sources):
            if source.wide and name not in ("notes", "labels", "reference_values"):
                yield ("inputs", name, position, "wide"), "applies only to notes, labels and reference_values."
    for name, model in study.models.items():
        if name == MAJORITY:
            yield ("models", name), "this name is taken by the built-in always-majority model."
        yield from _unknown_in_model(study, model, ("models", name))


def _unknown_in_model(study: Study, model: Model, path: KeyPath) -> Faults:
    yield from _unknown((*path, "tasks"), model.tasks, "task", study.tasks)
    yield from _unknown((*path, "average"), model.average, "model", study.models)
    for kind, block in model.features.text_blocks.items() if model.features else ():
        at = (*path, "features", kind)
        yield from _unknown((*at, "fields"), block.fields, "text field", study.text)
        if isinstance(block, Embedding):
            yield from _unknown((*at, "embedder"), [block.embedder], "embedder", ["default", *study.embedders])


def _cycles(study: Study) -> Faults:
    for name, model in study.models.items():
        reached, frontier = set(), set(model.members)
        while frontier:
            reached |= frontier
            frontier = {member for other in frontier for member in study.models[other].members} - reached
        if name in reached:
            yield ("models", name), "is built from itself."


def _mismatches(study: Study) -> Faults:
    for task, name in study.runs():
        kind = study.tasks[task].kind
        for part in study.parts(name):
            if part.imported and kind in ("multiclass", "ordinal"):
                yield ("models", name), f"one imported column cannot score the {kind} task '{task}'. Set `tasks`."
            for member in part.average:
                if study.score_kind(member, task) == "margin":
                    yield ("models", name), f"'{member}' gives margins, which cannot be averaged."
            if not part.enabled:
                yield ("models", name), "is built from a model that is switched off."
