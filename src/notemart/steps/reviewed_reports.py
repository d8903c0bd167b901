"""Brings a build's reports to the workbench, and the verdicts on their values into the next build."""

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from notemart.review.reports.references import reviewed_values
from notemart.review.reports.reports import Reports
from notemart.review.reports.samples import latest_sample
from notemart.review.reports.texts import TEXT_HASH
from notemart.review.reports.verdicts import ValueLog, standing_verdicts
from notemart.steps.build import Build

NOTES = f"""
    select report, note_id, patient_id, {TEXT_HASH} as text_hash, text
    from notemart__report_notes inner join notemart__report_patients using (note_id)
"""
VALUES = """
    select report, note_id, field, value_number, value_text, status, span_start, span_end
    from notemart__preferred_values
"""
DOUBTS = """
    select report, note_id, field, method, value, status, evidence
    from (select note_id, field, method, value, status, evidence, rank from notemart__extraction_disagreements)
    inner join notemart__study_report_fields using (field)
    semi join notemart__report_notes using (report, note_id)
    order by rank, method
"""
ACCURACY = """
    from notemart__extraction_accuracy
    where slice = 'random_sample' and method in (select method from notemart__study_methods where is_main)
    order by method
"""
VERDICT_VALUES = {
    **dict.fromkeys(("report", "note_id", "field", "source", "answer"), pl.String),
    "value_number": pl.Float64,
    "value_text": pl.String,
}


def read_reports(connection: DuckDBPyConnection, build: Build) -> dict[str, Reports]:
    if not build.study.reports:
        return {}
    tables = [connection.sql(query).pl() for query in (NOTES, VALUES, DOUBTS, ACCURACY)]
    return {
        name: Reports(name, settings.type, *(rows.filter(report=name).drop("report") for rows in tables))
        for name, settings in build.study.reports.items()
    }


def verdict_values(build: Build, reports: DuckDBPyRelation) -> pa.Table:
    """A row for each field of each report that was read, and one with the answer `changed` for a text that is gone."""
    entries = ValueLog(build.out).entries()
    hashes = reports.select(f"report, note_id, {TEXT_HASH} as text_hash").pl()
    rows: list[tuple[object, ...]] = []
    for name in sorted({entry.report for entry in entries}):
        notes = hashes.filter(report=name)
        current, set_aside = standing_verdicts(entries, name, notes)
        read_again = {verdict.note_id for verdict in current}
        changed = sorted({verdict.note_id for verdict in set_aside} - read_again)
        rows += [(name, note_id, None, None, "changed", None, None) for note_id in changed]
        if current:
            fields = build.study.reports[name].type.columns
            rows += [(name, *row) for row in reviewed_values(current, latest_sample(build.out, name, notes), fields)]
    return pl.DataFrame(rows, VERDICT_VALUES, orient="row").to_arrow()
