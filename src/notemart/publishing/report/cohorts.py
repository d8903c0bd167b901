"""Counts of cases: in the study, in each cohort and at each stage of kidney injury."""

from collections.abc import Sequence

import polars as pl

from notemart.publishing.report.disclosure import Range, added, exact, hidden_if_small, is_small
from notemart.publishing.report.marts import Marts, confusion_of
from notemart.publishing.report.outline import StudyOutline, TaskOutline


def study_size(size: int, study: StudyOutline, mart: Marts) -> Range:
    """A task's classes and the cases that it left out add up to the study, so their small counts widen it.

    Where it left out more, its flow hides a small step behind a large one, or else hides the total.
    """
    widest = exact(size)
    hides_total = mart("case_flow").filter(step=0)["cases"].has_nulls()
    for name, task in study.tasks.items():
        steps = mart("attrition").filter(task=name, unit="case")["n"].to_list()
        left_out = steps if hides_total and not is_small(sum(steps)) else [sum(steps)]
        small = [*filter(is_small, left_out), *small_classes(task, mart)]
        widest = max(widest, known_size(size, small), key=_width)
    return widest


def small_classes(task: TaskOutline, mart: Marts) -> list[int]:
    """The sizes of those that have from 1 to 10 labelled cases."""
    if task.kind == "continuous":
        return []
    labelled = mart("predictions").filter(pl.col("label").is_not_null(), task=task.name)
    return list(filter(is_small, labelled.group_by("label").agg(pl.col("case_id").n_unique())["case_id"]))


def known_size(size: int, small_parts: Sequence[int]) -> Range:
    """A size, as far as it keeps the small counts within it hidden."""
    return (exact(size) - exact(sum(small_parts))) + added(map(hidden_if_small, small_parts))


def cohort_sizes(study: StudyOutline, mart: Marts) -> list[tuple[str, Range]]:
    sizes = mart("cohort_members").group_by("cohort").len().sort("cohort")
    return [(name, _cohort_size(name, size, study, mart)) for name, size in sizes.rows()]


def stage_counts(study: StudyOutline, cases: Range, mart: Marts) -> list[tuple[str, Range]]:
    """A small stage is merged with its neighbours, since a task's count of events would give it away."""
    stages = mart("kdigo_stages")["stage"]
    if stages.is_empty():
        return []
    if study.staging and study.staging.splits_at_stage_2:
        coarsest = {"None or stage 1": [0, 1], "Stage 2 or 3": [2, 3]}
    else:
        coarsest = {"None": [0], "Any stage": [1, 2, 3]}
    layouts = [
        {"None": [0], "Stage 1": [1], "Stage 2": [2], "Stage 3": [3]},
        {"None": [0], "Stage 1": [1], "Stage 2 or 3": [2, 3]},
        coarsest,
    ]
    for layout in layouts:
        counts = {title: int(stages.is_in(members).sum()) for title, members in layout.items()}
        _, *higher_stages = counts.values()
        if not any(map(is_small, higher_stages)):
            break
    counts["Excluded or not assessable"] = stages.null_count()
    known = {title: hidden_if_small(count) for title, count in counts.items() if count}
    # The largest count is known only as what the others leave of the study.
    largest = max(known, key=lambda title: counts[title])
    known[largest] = cases - added(count for title, count in known.items() if title != largest)
    return list(known.items())


def _cohort_size(name: str, size: int, study: StudyOutline, mart: Marts) -> Range:
    """Where a cohort is what a model flags, it is known no better than that model's confusion matrix."""
    sizes = []
    for task, model in study.cohort_models[name]:
        shown = confusion_of(study.tasks[task], model, mart).flagged("1")
        if not shown.is_exact:
            flagged = mart("confusion_matrices").filter(task=task, model=model, slice="all", predicted="1")["cases"]
            sizes.append(shown + exact(size) - exact(round(flagged.sum())))
    return max(sizes, key=_width, default=hidden_if_small(size))


def _width(known: Range) -> float:
    return known.high - known.low
