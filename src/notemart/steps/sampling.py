"""Draws validation samples from a built study, and stores them in its output folder."""

from functools import partial
from pathlib import Path

import polars as pl

from notemart.review.drawing import DrawPlan, plan_draw
from notemart.review.fingerprints import with_current_ids
from notemart.review.samples import Draw, Sample, store_draw, stored_samples
from notemart.review.strata import Words
from notemart.review.verdict_log import Verdict, VerdictLog, now
from notemart.review.word_matrix import case_words
from notemart.steps.built_study import BuiltStudy


def plan_sample(
    built: BuiltStudy, out: Path, task: str, size: int, is_new: bool = False, words: Words | None = None
) -> DrawPlan:
    """To start the task's sample, or grow it by `size` charts. `words` saves reading the notes again."""
    words = words or partial(case_words, built.charts)
    return plan_draw(built.task(task), words, task_samples(built, out, task), size, built.build.study.seed, is_new)


def store_sample(built: BuiltStudy, out: Path, plan: DrawPlan) -> Sample:
    drawn = plan.drawn
    log = VerdictLog(out)
    carried = _carried_verdicts(log, plan, drawn, built.fingerprints)
    draw = Draw(plan.task.name, now(), plan.seed, plan.task.rules)
    carried_cases, labelled = {verdict.case_id for verdict in carried}, plan.task.labels_input["case_id"]
    traits = built.charts.traits(drawn, plan.task)
    store_draw(
        out, plan.sample, plan.number, draw, plan.joined, drawn, built.fingerprints, carried_cases, labelled, traits
    )
    if carried:
        log.append(carried)
    return next(sample for sample in stored_samples(out, built.fingerprints) if sample.name == plan.sample)


def task_samples(built: BuiltStudy, out: Path, task: str) -> list[Sample]:
    """The oldest first."""
    name = built.task(task).name
    return [sample for sample in stored_samples(out, built.fingerprints) if sample.task == name]


def _carried_verdicts(log: VerdictLog, plan: DrawPlan, drawn: pl.Series, fingerprints: pl.DataFrame) -> list[Verdict]:
    """A chart that an earlier validation sample read, blind and for the same question, is not read again.

    The verdict takes the present rules' versions. They were fixed before this draw, so it measures them without bias.
    """
    earlier = [entry for entry in log.entries() if entry.use == "validate" and entry.task == plan.task.name]
    columns = dict.fromkeys(("sample", "case_id", "fingerprint"), pl.String)
    rows = pl.DataFrame([(entry.sample, entry.case_id, entry.fingerprint) for entry in earlier], columns, orient="row")
    again = with_current_ids(rows.with_row_index(), fingerprints).filter(pl.col("case_id").is_in(drawn.implode()))
    last_reading = again.filter(pl.col("sample") == pl.col("sample").last().over("case_id"))
    update = {"sample": plan.sample, "rules": plan.task.rules}
    return [
        earlier[index].model_copy(update=update | {"case_id": case_id})
        for index, case_id in last_reading.select("index", "case_id").iter_rows()
    ]
