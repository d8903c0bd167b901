"""Gives the review of labels what it needs from a built warehouse."""

from pathlib import Path

import polars as pl

from notemart.core.errors import counted
from notemart.review.rounds import store_round
from notemart.review.sample_sheet import store_readings
from notemart.review.samples import stored_samples
from notemart.review.sheet import QUEUE_COLUMNS, check_sheet_name, write_sheet
from notemart.review.verdict_log import VerdictLog
from notemart.review.verdicts import ReviewedCases, read_verdicts
from notemart.steps.built_study import LABELS_INPUT
from notemart.steps.warehouse import opened

CASE_TEXTS = """
    select documents.case_id, tasks.task, string_agg(text, '' order by documents.field) as text
    from notemart__unmasked_documents as documents
    inner join notemart__study_tasks as tasks using (timeframe)
    group by all
"""


def export_queue(warehouse: Path, sheet: Path, top: int | None) -> str:
    """Writes the `top` most doubtful labels, or all, as a sheet. Returns what to tell the user."""
    check_sheet_name(sheet)
    with opened(warehouse) as connection:
        queue = connection.sql("from notemart__review_items order by rank, case_id").pl()[:top]
    write_sheet(queue, QUEUE_COLUMNS, sheet)
    return f"{sheet} holds {counted(queue.height, 'label')} to review. Type the right label under `verdict`."


def import_verdicts(warehouse: Path, sheet: Path, out: Path, reviewer: str | None = None) -> str:
    """Stores a sheet's verdicts with their validation sample, or else as a round. Returns what to tell the user."""
    with opened(warehouse) as connection:
        fingerprints = connection.sql("from notemart__case_fingerprints").pl()
        samples = stored_samples(out, fingerprints)
        cases = ReviewedCases(
            tasks=connection.sql("select task, kind, classes, labels from notemart__study_tasks").pl(),
            task_cases=connection.sql("select case_id, task from notemart__task_labels").pl(),
            fingerprints=fingerprints,
            ids_are_row_numbers=connection.sql("select numbers_its_cases from notemart__study").pl().item(),
            read_texts=lambda: connection.sql(CASE_TEXTS).pl(),
            samples=samples,
        )
        corrections, readings = read_verdicts(sheet, cases)
        last_round = connection.sql("select coalesce(max(round), 0) from notemart__label_corrections").pl().item()
        lines = []
        if readings.height:
            labels_input = connection.sql(LABELS_INPUT).pl()
            lines += store_readings(VerdictLog(out), readings, samples, labels_input, fingerprints, sheet, reviewer)
    if corrections.height:
        corrections = corrections.with_columns(pl.col("labeller").fill_null(pl.lit(reviewer, pl.String)))
        number = store_round(out, corrections, last_round)
        lines.append(f"Stored {counted(corrections.height, 'verdict')} as round {number}. The next build applies them.")
    return "\n".join(lines)
