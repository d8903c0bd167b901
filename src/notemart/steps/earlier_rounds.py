"""Binds the corrections that release 0.1.0 stored to their cases' fingerprints."""

from contextlib import suppress
from pathlib import Path

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection

from notemart.review.fingerprints import FINGERPRINT_SCHEMA, case_fingerprints
from notemart.review.rounds import bind_round, unbound_rounds
from notemart.study.plan import Plan
from notemart.study.schema import Study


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
