"""Gives the review of labels what it needs from a built warehouse."""

from contextlib import suppress
from pathlib import Path

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection

from notemart.core.errors import counted
from notemart.review.fingerprints import FINGERPRINT_SCHEMA, case_fingerprints
from notemart.review.rounds import bind_round, store_round, unbound_rounds
from notemart.review.sample_sheet import store_readings
from notemart.review.samples import stored_samples
from notemart.review.sheet import QUEUE_COLUMNS, check_sheet_name, write_sheet
from notemart.review.verdict_log import VerdictLog
from notemart.review.verdicts import ReviewedCases, read_verdicts
from notemart.steps.built_study import LABELS_INPUT
from notemart.steps.warehouse import opened
from notemart.study.plan import Plan
from notemart.study.schema import Study

CASE_TEXTS = """
    select documents.case_id, tasks.task, string_agg(coalesce(unmasked_text, text), '' order by documents.field) as text
    from notemart__documents as documents
    inner join notemart__study_tasks as tasks using (purpose)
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


def bind_earlier_rounds(out: Path, study: Study, warehouse: DuckDBPyConnection | Path, schema: str = "main") -> None:
    """Release 0.1.0 stored no fingerprints with its verdicts. This takes them from its warehouse, before a rebuild."""
    rounds = unbound_rounds(out)
    if not rounds:
        return
    were_row_numbers, fingerprints = _first_release_build(warehouse, schema)
    if were_row_numbers is None:
        were_row_numbers = Plan(study).numbers_its_cases
    if were_row_numbers:
        for round_file in rounds:
            bind_round(round_file, fingerprints)


def _first_release_build(warehouse: DuckDBPyConnection | Path, schema: str) -> tuple[bool | None, pl.DataFrame]:
    """Whether a build of 0.1.0 had row numbers for ids, and its cases' fingerprints. None if there is no such build."""
    were_row_numbers, fingerprints = None, pl.DataFrame(schema=FINGERPRINT_SCHEMA)
    with suppress(duckdb.CatalogException, duckdb.IOException):  # it is missing, or its build did not get that far
        if isinstance(warehouse, Path):
            with duckdb.connect(warehouse, read_only=True) as connection:
                return _first_release_build(connection, schema)
        study_row = warehouse.sql(f'from "{schema}".notemart__study').pl()
        # A later release's warehouse has this column, and may already have other cases under the same numbers.
        if "numbers_its_cases" not in study_row.columns and study_row.height:
            were_row_numbers = Plan(Study.model_validate_json(study_row["settings"][0])).numbers_its_cases
        if were_row_numbers:
            fingerprints = case_fingerprints(
                cases=warehouse.sql(f'from "{schema}".notemart__cases'),
                notes=warehouse.sql(f'from "{schema}".notemart__case_notes'),
                attributes=warehouse.sql(f'from "{schema}".notemart__case_attributes'),
            )
    return were_row_numbers, fingerprints
